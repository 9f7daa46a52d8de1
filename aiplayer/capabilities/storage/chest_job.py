"""What the jobs that work at chests have in common: which chests, and which of the things."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field

from aiplayer.jobs.job import Cell, Id, Job
from aiplayer.planning.goals import MAX_GOALS

if TYPE_CHECKING:
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor

MOST_CHESTS = 64  # that one order takes in

Container = Literal["ender_chest", "trapped_chest", "shulker_box"]
Exceptions = Annotated[tuple[Id, ...], Field(max_length=MAX_GOALS)]  # items, families and classes
_BY_WORD: dict[str, Container] = {
    **dict.fromkeys(("ender", "末影"), "ender_chest"),
    **dict.fromkeys(("trapped", "陷阱"), "trapped_chest"),
    **dict.fromkeys(("shulker", "潜影"), "shulker_box"),
}


class ChestJob(Job):
    container: Container | None = None  # the only kind that will do
    # The only ones that will do. An owner's order is a permit for them, allowed or not.
    chests: Annotated[tuple[Cell, ...], Field(max_length=MOST_CHESTS)] = ()

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return tuple(cls(**fields, **kind_named(intent)) for fields in lots_of(intent, cls))

    @property
    def at_one_chest(self) -> bool:
        return False

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.capabilities.storage.named_chests import one_meant

        job = self.at_the_chests_meant(intake)
        intake.task.jobs += (one_meant(intake, job) if self.at_one_chest else job,)

    def at_the_chests_meant(self, intake: "Intake", *, all_round: bool = False) -> Self:
        from aiplayer.capabilities.storage.named_chests import meant

        named = self.chests or meant(intake, all_round=all_round)
        return self.model_copy(update={"chests": named})

    @contextmanager
    def scope(self, actor: "Actor") -> Iterator[None]:
        from aiplayer.capabilities.storage import chests

        with chests.only(actor, self.container), chests.among(actor, self.chests):
            yield

    def named(self) -> tuple[str, dict[str, Any]]:
        return with_class_named(*super().named())


def kind_named(intent: "Intent") -> dict[str, Any]:
    return {"container": _BY_WORD.get(intent.words or "")}


def lots_of(intent: "Intent", job: type[Job]) -> list[dict[str, Any]]:
    """The fields of one job for each item and each class that an order names, or for all."""
    lots: list[dict[str, Any]] = [
        {
            "item": goal.item,
            "count": goal.count if intent.counted else None,
            "or_item": intent.or_raw.get(goal.item),
        }
        for goal in intent.goals
    ]
    lots += ({"group": group} for group in intent.groups)
    each = ({**lot, "but": intent.but} for lot in lots or [{}])
    return [{k: v for k, v in lot.items() if k in job.model_fields and v} for lot in each]


def with_class_named(saying: str, facts: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A reply names a class as it does an item."""
    return saying, facts | {"item": facts.get("item") or facts.get("group")}

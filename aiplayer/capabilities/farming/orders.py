"""What the orders for fields and trees share: their place, their yield, and their reports."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from aiplayer.jobs.job import Cell, Job, Progress
from aiplayer.planning.goals import goals_in
from aiplayer_world.geometry import Location, Pos, block_at

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor


class AtAPlace(Job):
    """With no place given, it is where the owner looks or stands when they give the order."""

    at: Cell | None = None

    @classmethod
    def of_order(cls, intent: "Intent", **named: object) -> tuple[Job, ...]:
        """With those of the details that this job has a field for."""
        said = {"at": intent.position, "count": intent.count, **named}
        return (cls.model_validate({k: v for k, v in said.items() if v and k in cls.model_fields}),)

    def pointed_at(self, intake: "Intake") -> Pos | None:
        return intake.pointing.here if intake.pointing else None

    def take_on(self, intake: "Intake") -> None:
        intake.task.jobs += (self.model_copy(update={"at": self.at or self.pointed_at(intake)}),)

    def place(self, bot: "JobContext") -> Pos:
        owner = bot.task.receiver_position(bot.actor)
        return self.at or (block_at(owner) if owner else bot.actor.feet)


class Yield(Progress):
    site: Location | None = None
    held: dict[str, int] | None = None  # of what the work may give, when it began
    worked: bool = False

    def take_stock(self, actor: "Actor", items: Iterable[str]) -> None:
        if self.held is None:
            self.held = {item: actor.inventory.count(item) for item in sorted(items)}

    def gain(self, actor: "Actor") -> Counter[str]:
        held = (self.held or {}).items()
        return +Counter({item: actor.inventory.count(item) - count for item, count in held})


def bring(bot: "JobContext", got: Counter[str], *, keep: bool) -> None:
    """Have it handed over, unless the rest of the order may have a use for it."""
    task = bot.task
    if keep or task.jobs[task.jobs_done + 1 :] or task.later or task.goods.wanted:
        task.goods.carried_off += got
        bot.report("carried_off", goods=got)
    else:
        task.goods.hand_over(goals_in(got))


@contextmanager
def until_full(bot: "JobContext", progress: Yield) -> Iterator[None]:
    """With no chest to unload into, a full backpack ends the work, and what it gave is brought."""
    from aiplayer.capabilities.storage import chests
    from aiplayer.skills.failure import Failure, Reason

    try:
        yield
    except Failure as failure:
        may_end = progress.gain(bot.actor) and not chests.shared(bot.actor)
        if failure.reason is not Reason.FULL or not may_end:
            raise
        bot.report("ended_full")


def report_left_out(bot: "JobContext", missed: Counter[str]) -> None:
    for cause, count in missed.most_common():
        bot.report("left_out", count=count, cause=cause)


def fail_if_all_missed(bot: "JobContext", place: Pos, missed: Counter[str]) -> None:
    from aiplayer.capabilities.farming.fields import FarmReason
    from aiplayer.capabilities.farming.rounds import why_out_of_reach
    from aiplayer.skills.failure import Failure

    for cause, _ in missed.most_common(1):
        why = why_out_of_reach(bot.actor, place) if cause == "unreachable" else cause
        raise Failure(FarmReason.FIELD_UNWORKED, place, cause=why)

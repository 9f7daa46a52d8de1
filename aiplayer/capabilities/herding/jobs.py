"""The orders about a herd. Each is the permit for that act, with the herd that is meant."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from aiplayer.capabilities.herding.yields import colour_named
from aiplayer.jobs.effects import Area, Destination, Effects, Kills, Lot, Placing
from aiplayer.jobs.job import Cell, Id, Job, Progress
from aiplayer_world.geometry import Location
from aiplayer_world.livestock import FODDER

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent
    from aiplayer.skills.actor import Actor

Kind = Literal["cow", "sheep", "pig", "chicken"]
HerdSize = Annotated[int, Field(ge=2, le=64)]


class Visit(Progress):
    herd: Location | None = None
    before: dict[str, int] | None = None  # what there was at the start: young, or goods held
    keep: int | None = None  # of a herd from which a number is to be culled
    over: bool = False


class _HerdJob(Job):
    progress_type = Visit
    animal: ClassVar[Kind | None] = None  # of a job that names none

    at: Cell | None = Field(
        default=None, description="Where the herd is. By default, by the owner."
    )

    @property
    def kinds(self) -> tuple[str, ...]:
        kind = getattr(self, "mob", self.animal)
        return (kind,) if kind else tuple(FODDER)

    @property
    def foods(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(FODDER[kind][0] for kind in self.kinds))

    def take_on(self, intake: "Intake") -> None:
        """The owner may have walked on by the time that it is this order's turn."""
        from aiplayer.capabilities.herding import paddocks

        at = self.at
        if at is None and intake.actor and intake.pointing:
            to_kill = bool(self.effects().attacks)
            at = paddocks.pointed_at(intake.actor, intake.pointing, self.kinds, to_kill=to_kill)
        intake.task.jobs += (self.model_copy(update={"at": at}),)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Visit).over

    def named(self) -> tuple[str, dict[str, Any]]:
        if self.kinds[1:]:
            return f"to_{self.action}_all", {}
        return f"to_{self.action}", self.model_dump() | {"mob": self.kinds[0], "count": 2}


class Breed(_HerdJob):
    """Feed a herd in pairs, so that it has young. With no `mob`, every herd of that pen."""

    kind = "breed"
    number_field = "up_to"

    action: Literal["breed"] = "breed"
    mob: Kind | None = None
    up_to: HerdSize | None = None  # the size of the herd, with its young

    def effects(self) -> Effects:
        return Effects(uses=self.foods)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await orders.breed(bot, self.kinds, self.at, self.up_to)


class Shear(_HerdJob):
    """Shear a whole flock, and bring the wool."""

    kind = "shear"
    animal = "sheep"

    action: Literal["shear_flock"] = "shear_flock"
    colour: Id | None = None  # of the only sheep that are to be shorn

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        return (cls(at=intent.position, colour=colour_named(intent.words or "")),)

    def effects(self) -> Effects:
        return Effects(uses=("shears", *self.foods))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await orders.shear(bot, self.at, self.colour)


class CollectProduce(_HerdJob):
    """Pick up a herd's eggs, or milk it with the buckets that are held, and bring that."""

    kind = "obtain"

    action: Literal["collect_produce"] = "collect_produce"
    produce: Literal["eggs", "milk"]

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        if intent.until and intent.words != "milk":  # "keep collecting eggs"
            return (TendAnimals(mob="chicken"),)
        return (cls(produce="milk" if intent.words == "milk" else "eggs"),)

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("cow",) if self.produce == "milk" else ("chicken",)

    def effects(self) -> Effects:
        return (
            Effects(uses=("bucket", *self.foods))
            if self.produce == "milk"
            else Effects(uses=self.foods, gives=(Lot("egg"),))
        )

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await (orders.milk if self.produce == "milk" else orders.collect_eggs)(bot, self.at)

    def named(self) -> tuple[str, dict[str, Any]]:
        return f"to_collect_{self.produce}", {}


class Cull(_HerdJob):
    """Kill grown animals of a penned herd until `keep` are left, and bring what they drop."""

    kind = "attack"
    number_field = "keep"

    action: Literal["cull"] = "cull"
    mob: Kind
    keep: HerdSize = 2
    but_a_pet: SkipJsonSchema[bool] = False  # the owner has named one, which must wear its name

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        pet = {"but_a_pet": intent.intent == "cull_but_a_pet"}
        return tuple(job.model_copy(update=pet) for job in super().ordered(intent))

    def effects(self) -> Effects:
        return Effects(attacks=(Kills(self.mob, 1, self.keep),), uses=self.foods)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await orders.cull(bot, self.mob, self.keep, self.at, but_a_pet=self.but_a_pet)


class CullSome(_HerdJob):
    """Kill `count` grown animals of a penned herd, but never its last pair, and bring the drops."""

    kind = "attack"
    in_prompt = False

    action: Literal["cull_some"] = "cull_some"
    mob: Kind
    count: Annotated[int, Field(ge=1, le=64)] = 1

    def effects(self) -> Effects:
        return Effects(attacks=(Kills(self.mob, self.count),), uses=self.foods)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await orders.cull_some(bot, self.mob, self.count, self.at)

    def named(self) -> tuple[str, dict[str, Any]]:
        return "to_cull_some", {"mob": self.mob, "count": self.count}


class CountAnimals(_HerdJob):
    """Say how many grown and young animals the pens by the owner hold."""

    kind = "count"
    in_prompt = False
    urgent = True  # it is a question

    action: Literal["count_animals"] = "count_animals"
    mob: Kind | None = None

    def effects(self) -> Effects:
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await orders.count(bot, self.kinds, self.at)


class LeadAnimals(_HerdJob):
    """Lead wild animals into a pen with their food, building one if there is none."""

    kind = "breed"

    action: Literal["lead_animals"] = "lead_animals"
    mob: Kind
    count: Annotated[int, Field(ge=1, le=16)] | None = None

    def take_on(self, intake: "Intake") -> None:
        from aiplayer.capabilities.herding.troubles import HerdReason
        from aiplayer.skills.failure import Failure

        if intake.intent.intent == "change_pens":
            raise Failure(HerdReason.NOT_BETWEEN_PENS)
        super().take_on(intake)

    def effects(self) -> Effects:
        return Effects(uses=self.foods, breaks=(Area(),), places=(Placing(Area()),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import orders

        await orders.lead_in(bot, self.mob, self.count, self.at)


class TendAnimals(_HerdJob):
    """Until cancelled: breed the penned herds, shear them, pick up eggs, and store the goods.

    It kills only with `keep`, and then down to that many grown ones of `mob`.
    """

    kind = "breed"
    standing, tends = True, "pen"
    number_field = "keep"

    action: Literal["tend_animals"] = "tend_animals"
    mob: Kind | None = None
    keep: HerdSize | None = None

    @property
    def most(self) -> int | None:
        """No herd is culled that was not named."""
        return self.keep if self.mob else None

    def effects(self) -> Effects:
        kills = (Kills(self.mob, 1, self.keep),) if self.mob and self.keep else ()
        return Effects(uses=(*self.foods, "shears"), attacks=kills, deposits=(Lot(),))

    def is_due(self, actor: "Actor") -> bool:
        from aiplayer.capabilities.herding import tending

        return tending.is_due(actor, self)

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.herding import tending

        await tending.tend(bot, self)

    def named(self) -> tuple[str, dict[str, Any]]:
        saying, facts = super().named()
        return "to_keep_herd_at" if self.most else saying, facts

"""Taking armour off, and putting back one named thing that it has borrowed."""

from collections import Counter
from typing import TYPE_CHECKING, Literal

from aiplayer.capabilities.gear.jobs import Returned, ReturnGear
from aiplayer.capabilities.gear.kinds import kind_called
from aiplayer.capabilities.storage.jobs import DepositChest
from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Id, Job, Progress, Tally
from aiplayer.planning.goals import members

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake
    from aiplayer.planning.parser.intent import Intent


class Undressed(Progress):
    moved: Tally


class TakeOff(Job):
    """Take off armour, and keep it in the backpack. With no item, all that it wears."""

    kind = "equip"
    progress_type = Undressed
    in_prompt = False
    urgent = True

    action: Literal["take_off"] = "take_off"
    item: Id | None = None
    piece: Id | None = None  # such as "helmet", of any material

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        if intent.words:
            return (cls(piece=kind_called(intent.words)),)
        return super().ordered(intent)

    def effects(self) -> Effects:
        return Effects(receives=(Lot(self.item),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.skills.inventory import armour

        moved = bot.progress(Undressed).moved
        moved |= self._worn(bot)
        await armour.leave_off(bot.actor, moved)
        bot.report("taken_off" if moved else "not_worn", goods=moved)

    def is_done(self, bot: "JobContext") -> bool:
        return not self._worn(bot)

    def _worn(self, bot: "JobContext") -> Counter[str]:
        from aiplayer.skills.inventory import carried

        worn = carried.worn_counts(bot.actor)
        meant = members(bot.actor.data, self.item) if self.item else worn
        return Counter(item for item in worn if item in meant and item.endswith(self.piece or ""))


class PutBack(Job):
    """Put gear of one kind into an allowed chest, but for what is the bot's own."""

    kind = "deposit"
    progress_type = Returned
    in_prompt = False
    urgent = True

    action: Literal["put_back"] = "put_back"
    item: Id

    @classmethod
    def ordered(cls, intent: "Intent") -> tuple[Job, ...]:
        """With an amount, it is a plain deposit."""
        return DepositChest.ordered(intent) if intent.counted else super().ordered(intent)

    def take_on(self, intake: "Intake") -> None:
        """Of what is no gear, such as diamonds, all that it carries goes back."""
        if any(intake.data.items.of(item).durability for item in members(intake.data, self.item)):
            super().take_on(intake)
        else:
            DepositChest(item=self.item).take_on(intake)

    def effects(self) -> Effects:
        return Effects(deposits=(Lot(self.item),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.skills.inventory import ownership

        actor, returned = bot.actor, bot.progress(Returned)
        if returned.borrowed is None:
            theirs = (piece.item for piece in ownership.borrowed(actor).elements())
            meant = members(actor.data, self.item)
            returned.borrowed = dict(Counter(item for item in theirs if item in meant))
        if returned.borrowed:
            await ReturnGear().run(bot)  # with this job's progress, and so only these pieces
        else:
            bot.report("none_of_yours", item=self.item)

    def is_done(self, bot: "JobContext") -> bool:
        return bot.progress(Returned).borrowed is not None

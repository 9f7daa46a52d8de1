"""Killing mobs on an order."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from aiplayer.jobs.effects import Effects, Kills
from aiplayer.jobs.job import Id, Job, Progress, Tally
from aiplayer_world.livestock import FODDER

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext
    from aiplayer.jobs.intake import Intake


MOST_KILLS = 32
_THOSE = 12  # blocks within which mobs are among "those zombies"


class Slain(Progress):
    slain: Tally

    def heard(self, event: str, facts: Mapping[str, Any]) -> None:
        if event == "slain":
            self.slain[facts["mob"]] += 1


class Attack(Job):
    """Kill mobs of one kind, or with "monster" of any hostile kind."""

    kind = "attack"
    progress_type = Slain
    urgent = True

    action: Literal["attack"] = "attack"
    mob: Id
    count: Annotated[int, Field(ge=1, le=MOST_KILLS)] = 1
    entity: SkipJsonSchema[int | None] = None  # the id of "that skeleton"

    def take_on(self, intake: "Intake") -> None:
        """Several with no number are those that are near."""
        from aiplayer.capabilities.hunting.hunt import is_meant

        count = self.count
        if (actor := intake.actor) and not intake.intent.counted:
            here = actor.world.motion.position
            count = self._to_spare(intake) or sum(
                is_meant(actor.data, each.kind, self.mob)
                and math.dist(each.position, here) < _THOSE
                for each in actor.world.entities.values()
            )
        count = min(count or 1, MOST_KILLS)
        entity = self._pointed_at(intake) if intake.intent.words and count == 1 else None
        intake.task.jobs += (Attack(mob=self.mob, count=count, entity=entity),)

    def _to_spare(self, intake: "Intake") -> int | None:
        """Of the pen that the speaker is at: "the cows" are not those of the next pen too."""
        from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR, herds_of

        actor, pointing = intake.actor, intake.pointing
        if not (actor and pointing and self.mob in FODDER and (mob := pointing.mob({self.mob}))):
            return None
        herd = next(herds_of(actor, [mob], "cull"), None)
        return herd and max(herd.size - BREEDING_PAIR, 1)

    def _pointed_at(self, intake: "Intake") -> int | None:
        """The one that the speaker looks at, or else the nearest to them."""
        from aiplayer.capabilities.hunting.hunt import is_meant

        if not (intake.actor and (pointing := intake.pointing)):
            return None
        data, here = intake.data, pointing.player.position
        mobs = [m for m in intake.actor.world.entities.values() if is_meant(data, m.kind, self.mob)]
        nearest = min(mobs, key=lambda mob: math.dist(mob.position, here), default=None)
        mob = nearest and (pointing.mob({each.kind for each in mobs}) or nearest)
        return mob.id if mob else None

    def effects(self) -> Effects:
        return Effects(attacks=(Kills(self.mob, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.hunting.hunt import attack

        while not self.is_done(bot):
            short = max(self.count - self._slain(bot).total(), 1)
            await attack(bot.actor, self.mob, short, self.entity)
            await bot.actor.pause()
        bot.report("slain", mob=self.mob, count=self._slain(bot).total())
        if bot.is_ordered:  # or those would be told of twice
            bot.task.slain -= self._slain(bot)

    def is_done(self, bot: "JobContext") -> bool:
        """Another of its kind, killed in self-defence, is not the one that was pointed at."""
        meant = None if self.entity is None else bot.actor.world.entities.get(self.entity)
        return self._slain(bot).total() >= self.count and (meant is None or meant.health == 0)

    def _slain(self, bot: "JobContext") -> Counter[str]:
        from aiplayer.capabilities.hunting.hunt import is_meant

        slain, data = bot.progress(Slain).slain, bot.actor.data
        return Counter({mob: n for mob, n in slain.items() if is_meant(data, mob, self.mob)})

"""Killing mobs on an order."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aiplayer.jobs.effects import Effects, Kills
from aiplayer.jobs.job import Id, Job, Progress, Tally

if TYPE_CHECKING:
    from aiplayer.jobs.context import JobContext


MOST_KILLS = 32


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

    def effects(self) -> Effects:
        return Effects(attacks=(Kills(self.mob, self.count),))

    async def run(self, bot: "JobContext") -> None:
        from aiplayer.capabilities.hunting.hunt import attack

        while (short := self.count - self._slain(bot).total()) > 0:
            await attack(bot.actor, self.mob, short)
            await bot.actor.pause()
        bot.report("slain", mob=self.mob, count=self._slain(bot).total())
        if bot.is_ordered:  # or those would be told of twice
            bot.task.slain -= self._slain(bot)

    def is_done(self, bot: "JobContext") -> bool:
        return self._slain(bot).total() >= self.count

    def _slain(self, bot: "JobContext") -> Counter[str]:
        from aiplayer.capabilities.hunting.hunt import is_meant

        slain, data = bot.progress(Slain).slain, bot.actor.data
        return Counter({mob: n for mob, n in slain.items() if is_meant(data, mob, self.mob)})

"""What there is to do after a respawn."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from aiplayer.capabilities.survival.death_recovery import salvage
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_DEADLY_RADIUS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Grave:
    place: Pos
    cause: str
    task: Task | None  # that was at hand
    dropped: Counter[str]
    worth_a_visit: bool  # not if the bot had nothing, or died on its way to the last one

    async def visit(self, actor: Actor, task: Task | None) -> None:
        """Fetch the drops, and then shun the place, unless that walls off the bot or its owner."""
        if self.worth_a_visit:
            with suppress(Failure):
                await salvage(actor, self.place, self.cause)
        needed = (actor.world.motion.position, task.receiver_seen if task else None)
        if all(math.dist(self.place, spot) > 3 * _DEADLY_RADIUS for spot in needed if spot):
            for act in (Act.WALK, Act.DIG):
                ban = Ban(act, self.place, "deadly", radius=_DEADLY_RADIUS)
                actor.blacklist.add(ban, 20 * MINUTE)

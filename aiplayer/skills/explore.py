"""Going to where something might be found: over the surface, through caves, or by tunnel."""

import math
from collections.abc import Callable

from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.travel import travel
from pathfinding.blacklist import Act, Ban
from pathfinding.deposits import Deposit
from pathfinding.frontier import highest_ground, next_outlook, next_tunnel, unseen_cave
from pathfinding.goals import Goal, exactly, over
from world.geometry import Pos

_TUNNEL_PER_LEVEL = 240  # blocks with no find, before another height is tried
_PEAK_ABOVE_LEVEL = 25
_CAVE_TICKS = 900
_DEAD_ENDS = (Reason.NO_ROUTE, Reason.STUCK)


class Explorer:
    """One search for one kind of block. Each outing goes somewhere not yet seen."""

    def __init__(self, actor: Actor, deposit: Deposit | None) -> None:
        self._actor = actor
        self._deposit = deposit
        self._start = actor.feet
        self._outlooks = [actor.feet]
        self._heading = (1, 0)
        self._tunnelled = 0
        self._on_mountain = self._in_cave = False
        self._roamed = 0  # ticks in caves
        self.ticks = 0  # spent exploring
        self.furthest = 0.0  # blocks from where it began

    async def outing(self, found: Callable[[], object]) -> bool:
        """Go some way, or until `found`. False if there is nowhere left to go."""
        actor, began = self._actor, self._actor.world.tick
        actor.doing(Stage.EXPLORING)
        self._in_cave = False
        if self._deposit is None:
            goal = self._overland()
        elif self._deposit.mountains and not self._on_mountain:
            goal = self._uphill(self._deposit)
        else:
            goal = await self._underground(self._deposit)
        if goal is None:
            return False
        actor.doing(Stage.EXPLORING, goal.target)
        try:
            await travel(actor, goal, found, effort=1)
        except Failure as failure:
            if failure.reason not in _DEAD_ENDS:
                raise
            actor.blacklist.add(Ban(Act.EXPLORE, goal.target, "no route", radius=6))
        finally:
            await actor.pause()
            self.ticks += actor.world.tick - began
            self._roamed += (actor.world.tick - began) * self._in_cave
        self.furthest = max(self.furthest, math.dist(self._start, actor.feet))
        return True

    def _overland(self) -> Goal | None:
        self._outlooks.append(self._actor.feet)
        outlook = next_outlook(self._actor.grid, self._actor.feet, self._outlooks)
        if outlook is None:
            return None
        self._outlooks.append(outlook)
        return over(outlook[0], outlook[2], 6)

    def _uphill(self, deposit: Deposit) -> Goal | None:
        """To the highest ground in view if that is a mountain, or else on over the land."""
        peak = highest_ground(self._actor.grid)
        if peak is None or peak[1] < min(deposit.levels) + _PEAK_ABOVE_LEVEL:
            return self._overland()
        self._on_mountain = True
        return over(peak[0], peak[2], 6)

    async def _underground(self, deposit: Deposit) -> Goal | None:
        actor, feet = self._actor, self._actor.feet
        levels = deposit.levels
        level = levels[self._tunnelled // _TUNNEL_PER_LEVEL % len(levels)]
        # The game leaves out much of the ore that a cave would expose, so tunnels get their turn.
        roam = self._roamed < _CAVE_TICKS + self.ticks // 4
        cave: Pos | None = await actor.think(unseen_cave(actor.sightings, feet, level, roam))
        if cave:
            self._in_cave = True
            return exactly(cave)
        tunnel = next_tunnel(actor.grid, feet, self._heading, level)
        if tunnel is None:
            return None
        goal, self._heading = tunnel
        if abs(feet[1] - level) <= 2:
            self._tunnelled += round(math.dist(feet, goal.target))
        return goal

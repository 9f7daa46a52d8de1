"""Walking ahead of animals with their food, at their pace, and in through a gate."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product

from loguru import logger

from aiplayer.capabilities.herding import fodder
from aiplayer.capabilities.herding.paddocks import Gate, Paddock
from aiplayer.capabilities.herding.troubles import HerdStage
from aiplayer.capabilities.sleep import shutting
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import is_alive
from aiplayer.skills.combat.strafing import Strafe
from aiplayer.skills.failure import NO_WAY, tolerating
from aiplayer.skills.inventory.hiding_fodder import hide_fodder
from aiplayer.skills.movement import doors
from aiplayer.skills.movement.path_executor import apply_steer
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import never
from aiplayer_pathfinding.astar.droving import find_drove
from aiplayer_pathfinding.astar.local_search import Ways, ground_under
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.goals import near
from aiplayer_pathfinding.tight_spaces.latches import latch_of
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of
from aiplayer_world.livestock import CALM_TICKS, TEMPT_RANGE
from aiplayer_world.physics import Controls

AT_HEEL = 7  # blocks: the bot waits for an animal that is further behind

_PATIENCE = CALM_TICKS + 40  # for one that does not come
_STRIDE, _PASSED = 3, 1.2  # cells between two waypoints; blocks from one
_WAYPOINT_TICKS = 100  # of walking
_SETBACKS, _STRETCH = 3, 16  # for each animal, within so many blocks
_FAR_SIDE, _PEN_CELLS = 7, 150  # blocks from the gate
_CLEAR = 1.8  # blocks from the middle of the gate
_JAM_TICKS, _PULLS = 40, 8


class Drove:
    """`flock` loses those that die, or cannot find the way."""

    def __init__(self, actor: Actor, kind: str, flock: Iterable[Entity]) -> None:
        self._actor, self._kind = actor, kind
        self.flock = list(flock)
        self._shunned: set[Pos] = set()
        self._setbacks: Counter[Entity | None] = Counter()  # None: the bot's own
        self._troubled_at = actor.feet

    async def to(self, point: Vec, within: float, unless: Callable[[], object] = never) -> bool:
        """False if there is no way for animals, or none of them is left."""
        actor = self._actor
        while self.flock and self._setbacks[None] <= _SETBACKS:
            await fodder.show(actor, self._kind)
            actor.doing(HerdStage.LEADING, block_at(point))
            start = ground_under(actor.grid, actor.world.motion.position)
            way = await actor.think(find_drove(actor.grid, start, point, within, self._shunned))
            logger.trace(
                "Drove of {}: {} -> {}, {}", len(self.flock), start, point, way and len(way)
            )
            if way is None:
                return False
            if not await self._walk(way, unless, _PATIENCE):
                await self._mend()
            elif unless() or math.dist(foot_of(way[-1] if way else start), point) <= within:
                return bool(self.flock)
        return False

    async def into(self, paddock: Paddock, gate: Gate) -> None:
        """Those that are in it already follow the food too, and so move away from the gate."""
        actor = self._actor
        if not await self.to(foot_of(gate.outside), 0):
            return
        herd = {*self.flock, *paddock.animals(actor, [self._kind])}

        def outside() -> int:
            living = (mob.position for mob in herd if is_alive(actor, mob))
            return sum(not paddock.holds(at) or math.dist(at, middle) < _CLEAR for at in living)

        middle = foot_of(gate.pos)
        if not shutting.is_open(actor, gate.pos):
            await doors.swing(actor, latch_of(actor.terrain, gate.pos))
        for cell in (gate.pos, gate.inside):
            await self._walk([cell], never, _JAM_TICKS)
        for pull in range(_PULLS):
            await self._walk(_to_the_far_side(actor, paddock, gate), never, _JAM_TICKS)
            while (left := outside()) and await actor.until(lambda: outside() < left, _JAM_TICKS):
                pass
            if not outside():
                break
            # Two abreast wedge each other in a gate. With the food beside it, the nearer one
            # stands still, and the other gets ahead.
            (x, y, z), (dx, _, dz), side = gate.inside, gate.inward.offset, 2 - pull % 2 * 4
            aside = x + dz * side, y, z + dx * side
            await self._walk([aside if aside in paddock else gate.inside], never, None)
            await actor.pause(_JAM_TICKS // 3)
        await hide_fodder(actor)
        await shutting.shut(actor, gate.pos, paddock)

    async def _walk(
        self, way: list[Pos], unless: Callable[[], object], patience: int | None
    ) -> bool:
        """False if the bot is stuck, or an animal stays behind for longer than its patience."""
        actor, strafe = self._actor, Strafe(self._actor)
        try:
            for waypoint in (*way[_STRIDE - 1 : -1 : _STRIDE], *way[-1:]):
                close = _PASSED / 3 if waypoint == way[-1] else _PASSED
                for _ in range(_WAYPOINT_TICKS):
                    if actor.distance(foot_of(waypoint)) < close or actor.feet == waypoint:
                        break
                    if patience and not await self._wait_for_the_last(patience):
                        return False
                    if unless():
                        return True
                    _step_towards(actor, strafe, waypoint)
                    await actor.pause()
                else:
                    self._shun(waypoint)
                    return False
            return True
        finally:
            actor.rest()

    def _laggard(self) -> Entity | None:
        actor = self._actor
        self.flock = [mob for mob in self.flock if is_alive(actor, mob)]
        last = max(self.flock, key=lambda mob: actor.distance(mob.position), default=None)
        return last if last and actor.distance(last.position) > AT_HEEL else None

    async def _wait_for_the_last(self, patience: int) -> bool:
        actor = self._actor

        def settled() -> bool:
            actor.body.controls = Controls(jump=actor.world.motion.in_water)
            last = self._laggard()
            return last is None or actor.distance(last.position) > TEMPT_RANGE

        if self._laggard():
            await actor.until(settled, patience)
        return bool(self.flock) and not self._laggard()

    async def _mend(self) -> None:
        """Go back for the last, to try another way with it."""
        actor, last = self._actor, self._laggard()
        if math.dist(actor.feet, self._troubled_at) > _STRETCH:
            self._setbacks.clear()
            self._troubled_at = actor.feet
        self._setbacks[last] += 1
        logger.trace("Drove held up at {}, by {}", actor.feet, last and last.position)
        if last is None:
            return
        if self._setbacks[last] > _SETBACKS:
            self.flock.remove(last)
            return
        if actor.distance(last.position) <= TEMPT_RANGE:
            self._shun(actor.feet)
        with tolerating(*NO_WAY):
            await travel(actor, near(last.position, 2), effort=1)

    def _shun(self, cell: Pos) -> None:
        x, y, z = cell
        self._shunned.update((x + a, y + b, z + c) for a, b, c in product((-1, 0, 1), repeat=3))


def _step_towards(actor: Actor, strafe: Strafe, waypoint: Pos) -> None:
    """A short way knows no gates, so through one the bot heads straight."""
    if not strafe.run_to(waypoint):
        apply_steer(actor, Pilot(actor.grid, actor.world.motion).towards(*foot_of(waypoint)))
    actor.body.controls = replace(actor.body.controls, sprint=False)


def _to_the_far_side(actor: Actor, paddock: Paddock, gate: Gate) -> list[Pos]:
    ways = Ways(actor.grid, gate.inside)
    cells = (it for it in ways.explore(ways.cost.__getitem__, _PEN_CELLS) if it in paddock.ground)
    dx, _, dz = gate.inward.offset

    def depth(cell: Pos) -> float:
        ahead = (cell[0] - gate.pos[0]) * dx + (cell[2] - gate.pos[2]) * dz
        return min(math.dist(cell, gate.pos), _FAR_SIDE) + min(ahead, _FAR_SIDE)

    return ways.to(max(cells, key=depth))[-_STRIDE:]

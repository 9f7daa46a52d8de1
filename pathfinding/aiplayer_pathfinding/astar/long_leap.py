"""A running jump over a gap of two or three blocks."""

import math

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.leg import SIDES, Leg, Option, Pace
from aiplayer_pathfinding.astar.moves import Leap
from aiplayer_pathfinding.astar.steering import Pilot, Steer, yaw_along
from aiplayer_pathfinding.cells import UP, Cells, place_of
from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, FLOOR, HAZARD, SOLID, WATER
from aiplayer_world import physics
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.physics import Controls, Motion

_WIDEST = 3  # blocks
_DEEPEST = 8  # blocks to the floor of the gap: a blow in mid-air must not be the end
_RUN_UP_TICKS, _FLIGHT_TICKS = 5, 20
_BACK = 0.2  # blocks behind the middle of its cell, where a run-up begins
_AT_REST = 0.3  # blocks from the middle of the landing
_RUN, _TAKE_OFF = Controls(forward=1, sprint=True), Controls(forward=1, jump=True, sprint=True)


class LongLeap(Leap):
    """It lands level or a block lower. That is beyond a section's margin, so it reads the grid."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        clear, toll = cells.clear, cells.toll
        for step, node in SIDES:
            if toll[(gap := i + step) - UP] != BLOCKED or clear[gap - UP] or clear[gap]:
                continue
            if clear[gap + step - UP] or toll[gap + step - UP] != BLOCKED:
                continue
            start, (x, _, z) = place_of(cells.low, i), place_of(cells.low, gap)
            if self._grid.can_sprint and (
                landing := self._landing(start, x - start[0], z - start[2])
            ):
                span, drop = landing
                out.append((span * node - drop, costs.GAP + (span + 4 * drop) * costs.STEP, self))

    def _landing(self, start: Pos, dx: int, dz: int) -> tuple[int, int] | None:
        """How many blocks along, and how many down."""
        (x, y, z), flags = start, self._grid.flags
        for span in range(_WIDEST + 2):
            a, c = x + dx * span, z + dz * span
            if any(flags((a, y + up, c)) & (SOLID | HAZARD | CLIMB | WATER) for up in range(3)):
                return None
            drop = next((down for down in (0, 1) if flags((a, y - 1 - down, c)) & SOLID), None)
            if span and drop is not None:
                gap = [(x + dx * n, y, z + dz * n) for n in range(1, span)]
                ends = start, (a, y - drop, c)
                safe = all(map(self._is_firm, ends)) and all(map(self._is_survivable, gap))
                return (span, drop) if span > 2 and safe else None
        return None

    def _is_firm(self, feet: Pos) -> bool:
        grid, (x, y, z) = self._grid, feet
        cells, i = grid.at(feet)
        if cells.toll[i] or cells.clear[i] or cells.level[i] < 15 or not cells.kind[i - UP] & FLOOR:
            return False
        return grid.data.blocks.type(grid.terrain.get(x, y - 1, z)).friction < 0.7  # not ice

    def _is_survivable(self, gap: Pos) -> bool:
        cells, i = self._grid.at(gap)
        depth, bottom = cells.shaft(i)
        if bottom & HAZARD or any(cells.clear[i + up * UP] for up in range(3)):
            return False
        return bool(bottom & WATER or (bottom & FLOOR and depth <= _DEEPEST))

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        """The run-up begins only once physics has shown that it ends well."""
        motion, (x, y, z) = pilot.motion, foot_of(leg.start)
        span = math.hypot(*leg.heading)
        if not motion.on_ground or math.hypot(motion.x - x, motion.z - z) > span / 2:
            return _fly(pilot, leg)
        runner = motion.copy()
        for ticks in range(_RUN_UP_TICKS if self._grid.can_sprint else 0):
            if self._lands(runner, leg):
                return _aimed(motion, leg, _RUN if ticks else _TAKE_OFF)
            self._step(runner, _aimed(runner, leg, _RUN))
            if not runner.on_ground:
                break
        dx, dz = leg.heading
        return pilot.towards(x - _BACK * dx / span, y, z - _BACK * dz / span)

    def _lands(self, runner: Motion, leg: Leg) -> bool:
        motion = runner.copy()
        self._step(motion, _aimed(motion, leg, _TAKE_OFF))
        for _ in range(_FLIGHT_TICKS):
            pilot = Pilot(self._grid, motion)
            if motion.on_ground:
                over = (math.floor(motion.x), math.floor(motion.z)) == leg.end[::2]
                level = abs(motion.y - leg.end[1]) < 0.5
                return over and level and math.hypot(*pilot.miss(*leg.point)) < _AT_REST
            self._step(motion, _fly(pilot, leg))
        return False

    def _step(self, motion: Motion, steer: Steer) -> None:
        grid, motion.yaw = self._grid, steer.yaw
        physics.step(grid.data, grid.terrain, motion, steer.controls, grid.effects)


def _aimed(motion: Motion, leg: Leg, keys: Controls) -> Steer:
    x, _, z = leg.point
    return Steer(yaw_along(x - motion.x, z - motion.z), keys)


def _fly(pilot: Pilot, leg: Leg) -> Steer:
    """Brake only as late as the landing allows: a body that aims to rest there falls short."""
    motion, (x, y, z) = pilot.motion, leg.point
    if not motion.on_ground and math.hypot(x - motion.x, z - motion.z) > 1:
        east, south = pilot.miss(x, y, z)
        if east * leg.heading[0] + south * leg.heading[1] > -_AT_REST * math.hypot(*leg.heading):
            return _aimed(motion, leg, _RUN)
    return pilot.towards(x, y, z, hurry=not motion.on_ground)

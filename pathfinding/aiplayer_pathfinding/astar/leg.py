"""A leg of a route, and what all moves have in common."""

import math
from typing import NamedTuple

from aiplayer_pathfinding.astar.steering import Pilot, Steer
from aiplayer_pathfinding.cells import EAST, SOUTH, Cells
from aiplayer_pathfinding.materials import CLIMB, FLOOR, SOLID
from aiplayer_world.geometry import Face, Pos, beside, block_at, foot_of

# A node id packs three offsets of ten bits each, so that a move adds a constant to it.
NODE_X, NODE_Z = 1 << 20, 1 << 10

# Each is (index step in a grid, node step).
SIDES = ((EAST, NODE_X), (-EAST, -NODE_X), (SOUTH, NODE_Z), (-SOUTH, -NODE_Z))

Option = tuple[int, float, "Move"]  # node step, ticks, move


class Leg(NamedTuple):
    move: "Move"
    start: Pos
    end: Pos

    @property
    def heading(self) -> tuple[int, int]:
        return self.end[0] - self.start[0], self.end[2] - self.start[2]

    @property
    def point(self) -> tuple[float, float, float]:
        return self.beyond(0)

    def beyond(self, steps: float) -> tuple[float, float, float]:
        """The point so many steps past the middle of the last cell."""
        (x, y, z), (dx, dz) = self.end, self.heading
        return x + 0.5 + dx * steps, y, z + 0.5 + dz * steps


class Pace(NamedTuple):
    """How a leg may end, given what comes after it."""

    run: float = 0.0  # steps straight on that are safe to carry speed onto
    wall: bool = False  # rock to be dug comes next, and running into it is the quickest stop
    careful: bool = False  # something close by must not be brushed: no corner is cut


class Move:
    """`find` lists the ways to make this move from cell `i`, digging no cell dearer than `limit`.

    A dig there takes `slow` times as long as on dry ground.
    """

    places = False  # uses up a spare block
    braves = False  # goes knowingly where an escape would begin: into bubbles, a web or a wire

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        raise NotImplementedError

    def passage(self, leg: Leg) -> list[Pos]:
        """The cells that must be free, in the order to dig them."""
        x, y, z = leg.end
        return [(x, level, z) for level in range(max(y, leg.start[1]) + 1, y - 1, -1)]

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        motion = pilot.motion
        x, y, z = leg.beyond(min(pace.run, pilot.lookahead))
        stubbed = motion.hit_wall and motion.on_ground and motion.y < y - 0.05
        if motion.in_water and not stubbed:
            return pilot.swim(x, y, z)
        if slide := self.slide_down_first(pilot, leg):
            return slide
        flags = pilot.grid.flags
        lintel = flags((leg.end[0], leg.end[1] + 2, leg.end[2])) & SOLID if pilot.hangs else 0
        sinking_to = motion.y + 2 * min(motion.vy, 0) - y
        slipping = pilot.hangs and not motion.on_ground and sinking_to < (0.06 if lintel else 0.4)
        slipping = slipping and not (lintel and flags(beside(leg.start, Face.DOWN)) & FLOOR)
        # Nothing catches a walker who steps into the lowest vine of a row.
        hop = motion.on_ground and pilot.hangs and not motion.in_water
        hop = hop and not flags(block_at((motion.x, motion.y - 0.5, motion.z))) & (SOLID | CLIMB)
        return pilot.towards(x, y, z, jump=stubbed or slipping or hop, hurry=not pace.careful)

    @staticmethod
    def slide_down_first(pilot: Pilot, leg: Leg) -> Steer | None:
        """Off a ladder by a low way out: to push at the wall over it would climb that."""
        motion, (x, y, z) = pilot.motion, foot_of(leg.start)
        if motion.on_ground or motion.in_water or not pilot.hangs or motion.y < y + 0.21:
            return None
        roofed = pilot.grid.flags((leg.end[0], leg.start[1] + 2, leg.end[2])) & SOLID
        return pilot.towards(x, y, z) if roofed else None

    def arrived(self, pilot: Pilot, leg: Leg, pace: Pace) -> bool:
        motion = pilot.motion
        x, y, z = leg.point
        if motion.on_ground:
            # At a run, the stair after this one may be underfoot already.
            if not -0.8 < motion.y - y < (0.6 if pace.run else 0.2):
                return False
        elif not (pilot.hangs and 0 <= motion.y - y < 1):
            return False
        off = max(abs(x - motion.x), abs(z - motion.z))
        if pace.wall:
            return off < 0.25 and motion.hit_wall
        if pace.run:
            x, _, z = leg.beyond(pace.run / 2)
            return max(abs(x - motion.x), abs(z - motion.z)) < 0.5 + pace.run / 2
        if pace.careful and not motion.in_water:
            return off < 0.18 and math.hypot(*pilot.miss(x, y, z)) < 0.18
        return off < 0.5 and math.hypot(*pilot.miss(x, y, z)) < (0.35 if motion.in_water else 0.2)

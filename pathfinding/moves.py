"""The moves of a route. Each keeps its precondition, cost, steering and arrival test together."""

import math
from typing import NamedTuple

from pathfinding import costs
from pathfinding.costs import BLOCKED, STEP
from pathfinding.grid import EAST, SOUTH, UP, Cells
from pathfinding.materials import CLIMB, DOOR, EMPTY, FLOOR, HALF, HAZARD, PERCH, WATER
from pathfinding.steering import Pilot, Steer
from world.geometry import Pos

# A node id packs three offsets of ten bits each, so that a move adds a constant to it.
NODE_X, NODE_Z = 1 << 20, 1 << 10

# Each is (index step in a grid, node step).
_SIDES = ((EAST, NODE_X), (-EAST, -NODE_X), (SOUTH, NODE_Z), (-SOUTH, -NODE_Z))
_CORNERS = tuple((a, b, an + bn) for a, an in _SIDES[:2] for b, bn in _SIDES[2:])
_DIAGONAL = STEP * math.sqrt(2)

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
        return self.end[0] + 0.5, self.end[1], self.end[2] + 0.5


class Move:
    """`find` lists the ways to make this move from cell `i`, digging no cell dearer than `limit`.

    A dig there takes `slow` times as long as on dry ground. `onward` tells the steering that the
    next leg goes straight on, with no need to stop.
    """

    places = False  # uses up a spare block

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        raise NotImplementedError

    def passage(self, leg: Leg) -> list[Pos]:
        """The cells that must be free, in the order to dig them."""
        x, y, z = leg.end
        return [(x, level, z) for level in range(max(y, leg.start[1]) + 1, y - 1, -1)]

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        motion = pilot.motion
        x, y, z = leg.point
        if onward:
            dx, dz = leg.heading
            x, z = x + dx, z + dz
        stubbed = motion.hit_wall and motion.on_ground and motion.y < y - 0.6
        hanging = not motion.on_ground and motion.y < y + (0.5 if motion.in_water else 0.05)
        afoot = motion.on_ground and not motion.in_water
        return pilot.towards(x, y, z, jump=stubbed or hanging, sprint=onward and afoot)

    def arrived(self, pilot: Pilot, leg: Leg, onward: bool) -> bool:
        motion = pilot.motion
        x, y, z = leg.point
        if abs(x - motion.x) >= 0.5 or abs(z - motion.z) >= 0.5:
            return False
        if not -0.8 < motion.y - y < (0.2 if motion.on_ground else 1):
            return False
        if not motion.on_ground and (motion.y < y or not pilot.hangs):
            return False
        return onward or math.hypot(*pilot.miss(x, y, z)) < 0.3


class Walk(Move):
    """One block along, on foot or swimming."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        _, clear, top, toll = cells
        for step, node in _SIDES:
            j = i + step
            if toll[j] != BLOCKED and (feet := clear[j]) <= limit >= (head := top[j + UP]):
                out.append((node, STEP + toll[j] + (feet + head) * slow, self))


class Diagonal(Move):
    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, _, toll = cells
        for a, b, node in _CORNERS:
            j, left, right = i + a + b, i + a, i + b
            if toll[j] == BLOCKED or clear[j] or clear[left] or clear[right]:
                continue
            if clear[j + UP] or clear[left + UP] or clear[right + UP]:
                continue
            if not (kind[left - UP] | kind[right - UP]) & HAZARD:
                out.append((node, _DIAGONAL + toll[j] * 1.4, self))


class Ascend(Move):
    """One block along and one up: a jump, or a climb out of water or off a ladder."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll = cells
        if (over := top[i + 2 * UP]) > limit or kind[i + UP] & WATER:
            return
        low = kind[i - UP] & HALF
        for step, node in _SIDES:
            j = i + step + UP
            floor = kind[j - UP]
            if not floor & FLOOR or toll[j] == BLOCKED or (low and not floor & HALF):
                continue
            if (feet := clear[j]) <= limit >= (head := top[j + UP]):
                out.append((node + 1, costs.JUMP_UP + toll[j] + (over + feet + head) * slow, self))

    def passage(self, leg: Leg) -> list[Pos]:
        x, y, z = leg.start
        return [(x, y + 2, z), *super().passage(leg)]

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        motion = pilot.motion
        x, y, z = leg.point
        dx, dz = leg.heading
        ahead = (x - motion.x) * dx + (z - motion.z) * dz
        aside = abs((x - motion.x) * dz) + abs((z - motion.z) * dx)
        if aside > 0.2 and motion.y < y - 0.5:
            # Line up first, or the jump meets the ceiling or the wall of a narrow stair.
            return pilot.towards(x - dx, y - 1, z - dz, jump=pilot.hangs and motion.y < y - 0.8)
        if motion.y < y:
            x, z = x + dx * 0.5, z + dz * 0.5  # keep pressing on the step until it is cleared
        below = motion.y < y - (0.6 if motion.on_ground else 0)  # a lower step is walked up
        return pilot.towards(
            x, y, z, jump=below and ahead <= 1.2 and (motion.on_ground or pilot.hangs)
        )


class Descend(Move):
    """One block along and down by up to three. Only a single step down is ever dug."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll = cells
        for step, node in _SIDES:
            j = i + step
            if (feet := clear[j]) > limit or (head := top[j + UP]) > limit:
                continue
            if kind[j] & (WATER | CLIMB) or (under := clear[j - UP]) > limit:
                continue
            depth = 1
            while toll[j - depth * UP] == BLOCKED and not under:
                depth += 1
                if depth > 3 or clear[j - depth * UP]:
                    break
            else:
                landing = j - depth * UP
                if toll[landing] != BLOCKED and not (depth == 3 and kind[landing - UP] & HALF):
                    fall = STEP + costs.FALL[depth] + costs.DEEP_DROP * (depth - 1)
                    ticks = fall + toll[landing] + (feet + head + under) * slow
                    out.append((node - depth, ticks, self))

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        motion = pilot.motion
        x, y, z = leg.point
        if motion.on_ground and motion.y > y + 0.2:
            dx, dz = leg.heading  # a heel may still be on the edge at the very middle
            return pilot.towards(x + dx * 0.15, motion.y, z + dz * 0.15)
        return pilot.towards(x, y, z, jump=motion.in_water and motion.y < y + 0.3)


class Leap(Move):
    """Over a gap of one block, unless falling short would end in something harmful."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, _, toll = cells
        for step, node in _SIDES:
            gap, j = i + step, i + 2 * step
            if toll[gap] != BLOCKED or clear[gap] or toll[j] or kind[i - UP] & HALF:
                continue
            air = (gap + UP, gap + 2 * UP, j, j + UP, j + 2 * UP, i + 2 * UP)
            if not kind[j - UP] & FLOOR or any(clear[k] or kind[k] & CLIMB for k in air):
                continue
            if not any(kind[gap - depth * UP] & HAZARD for depth in range(1, 6)):
                out.append((2 * node, costs.GAP, self))

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        motion = pilot.motion
        x, y, z = leg.point
        at_edge = motion.on_ground and 0.9 < math.hypot(x - motion.x, z - motion.z) < 1.7
        return pilot.towards(x, y, z, jump=at_edge)


class Pass(Move):
    """Through a door or a gate, to the block beyond it."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, _, toll = cells
        for step, node in _SIDES:
            door, j = i + step, i + 2 * step
            if not kind[door] & DOOR or toll[door] == BLOCKED or toll[j] == BLOCKED:
                continue
            if (kind[door + UP] & DOOR or not clear[door + UP]) and not clear[j] | clear[j + UP]:
                out.append((2 * node, 2 * STEP + costs.DOOR + toll[j], self))

    @staticmethod
    def door(leg: Leg) -> Pos:
        return (leg.start[0] + leg.end[0]) // 2, leg.end[1], (leg.start[2] + leg.end[2]) // 2


class Rise(Move):
    """Straight up a ladder, a vine or water."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, _, top, toll = cells
        j = i + UP
        if kind[j] & (WATER | CLIMB) and toll[j] != BLOCKED and (over := top[j + UP]) <= limit:
            out.append((1, costs.CLIMB + toll[j] + over * slow, self))

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        x, _, z = leg.point
        return pilot.towards(x, pilot.motion.y, z, jump=True)


class Lower(Move):
    """Straight down a ladder or vine, or through leaves or its own block with a floor close below.

    Ground is never dug from under the feet: that leaves a shaft which cannot be walked back.
    """

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, _, toll = cells
        under = clear[i - UP]
        if kind[i - UP] & PERCH:
            if under > limit:
                return
        elif under or not (kind[i] | kind[i - UP]) & CLIMB:
            return
        for depth in (1, 2, 3):
            j = i - depth * UP
            if depth > 1 and clear[j]:
                return
            if toll[j] != BLOCKED:
                out.append((-depth, costs.FALL[depth] + toll[j] + under * slow, self))
                return

    def passage(self, leg: Leg) -> list[Pos]:
        x, y, z = leg.start
        return [(x, y - 1, z)]

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        return pilot.towards(*leg.point)


class Bridge(Walk):
    """One block along, onto a spare block placed under the next step."""

    places = True

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll = cells
        for step, node in _SIDES:
            j = i + step
            if toll[j] != BLOCKED or not kind[j - UP] & EMPTY or kind[j - 2 * UP] & HAZARD:
                continue
            if (feet := clear[j]) <= limit >= (head := top[j + UP]):
                out.append((node, STEP + costs.PLACE + 15 + feet + head, self))


class Pillar(Move):
    """Straight up, onto a spare block placed in mid-jump."""

    places = True

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, _ = cells
        if kind[i - UP] & HALF or not (kind[i] & EMPTY or clear[i]):
            return
        if (over := top[i + 2 * UP]) <= limit and not kind[i + 2 * UP] & (WATER | CLIMB):
            out.append((1, costs.JUMP_UP + costs.PLACE + over, self))

    def steer(self, pilot: Pilot, leg: Leg, onward: bool) -> Steer:
        return pilot.towards(*leg.point)


WALK, DIAGONAL, ASCEND, DESCEND, LEAP, PASS = (
    Walk(),
    Diagonal(),
    Ascend(),
    Descend(),
    Leap(),
    Pass(),
)
RISE, LOWER, BRIDGE, PILLAR = Rise(), Lower(), Bridge(), Pillar()

AFOOT = (WALK, DIAGONAL, ASCEND, DESCEND, LEAP, PASS, LOWER)
BUILDING = (*AFOOT, BRIDGE, PILLAR)
HANGING = (WALK, DIAGONAL, ASCEND, DESCEND, RISE, LOWER)  # in water, or on a ladder
BREATHLESS = (RISE,)

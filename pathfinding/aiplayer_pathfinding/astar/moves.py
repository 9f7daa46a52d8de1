"""The moves of a route. Each keeps its precondition, cost, steering and arrival test together."""

import math

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.leg import SIDES, Leg, Move, Option, Pace
from aiplayer_pathfinding.astar.steering import Pilot, Steer
from aiplayer_pathfinding.cells import UP, Cells
from aiplayer_pathfinding.costs import BLOCKED, SAFE_FALL, STEP, TILLED
from aiplayer_pathfinding.materials import CLIMB, DOOR, EMPTY, FLOOR, HAZARD, PERCH, SOLID, WATER
from aiplayer_world.geometry import Pos

_CORNERS = tuple((a, b, an + bn) for a, an in SIDES[:2] for b, bn in SIDES[2:])
_DIAGONAL = STEP * math.sqrt(2)
_FALL = (0.0, *(costs.fall(depth) for depth in range(1, SAFE_FALL + 1)))
_JUMP_SPARE = 3  # sixteenths that a jump clears beyond a whole block, even under a ceiling
_PAST_THE_LEAF, _CENTRING = 0.6, 6  # blocks from the end; times the error, to aim aside by
_FIRM = 14  # a floor any lower leaves a gap under a block placed on it or beside it


class Walk(Move):
    """One block along, on foot or swimming."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        clear, top, toll = cells.clear, cells.top, cells.toll
        for step, node in SIDES:
            j = i + step
            if toll[j] != BLOCKED and (feet := clear[j]) <= limit >= (head := top[j + UP]):
                out.append((node, STEP + toll[j] + (feet + head) * slow, self))


class Diagonal(Move):
    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, toll = cells.kind, cells.clear, cells.toll
        for a, b, node in _CORNERS:
            if clear[left := i + a] or clear[right := i + b]:
                continue
            if toll[j := left + b] == BLOCKED or clear[j]:
                continue
            if clear[j + UP] or clear[left + UP] or clear[right + UP]:
                continue
            if not (kind[left - UP] | kind[right - UP]) & HAZARD:
                out.append((node, _DIAGONAL + toll[j] * 1.4, self))


class Ascend(Move):
    """One block along and one up: a jump, or a climb out of water or off a ladder."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll, level = cells.kind, cells.clear, cells.top, cells.toll, cells.level
        if (over := top[i + 2 * UP]) > limit or kind[i + UP] & WATER:
            return
        highest = level[i] + _JUMP_SPARE
        for step, node in SIDES:
            if not kind[i + step] & FLOOR:
                continue
            if toll[j := i + step + UP] == BLOCKED or level[j] > highest:
                continue
            if (feet := clear[j]) <= limit >= (head := top[j + UP]):
                out.append((node + 1, costs.JUMP_UP + toll[j] + (over + feet + head) * slow, self))

    def passage(self, leg: Leg) -> list[Pos]:
        x, y, z = leg.start
        return [(x, y + 2, z), *super().passage(leg)]

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        motion = pilot.motion
        x, y, z = leg.point
        dx, dz = leg.heading
        ahead = (x - motion.x) * dx + (z - motion.z) * dz
        aside = abs((x - motion.x) * dz) + abs((z - motion.z) * dx)
        if aside > 0.2 and motion.y < y - 0.5 and (motion.on_ground or pilot.hangs):
            # Line up first, or the jump meets the ceiling or the wall of a narrow stair.
            return pilot.towards(x - dx, y - 1, z - dz, jump=pilot.hangs and motion.y < y - 0.8)
        # An early jump keeps its speed, for it is over the step before it gets there.
        roofed = pilot.grid.flags((leg.start[0] - dx, leg.end[1] + 1, leg.start[2] - dz)) & SOLID
        due = ahead <= (1.2 if roofed or pace.careful else 1.5)
        below = motion.y < y - (0.6 if motion.on_ground else 0)  # a lower step is walked up
        stubbed = motion.hit_wall and motion.on_ground and motion.y < y - 0.05
        jump = stubbed or (below and (pilot.hangs or (due and motion.on_ground)))
        press = 0.5 if motion.y < y - 0.2 else 0  # on the step, until it is cleared
        aim = leg.beyond(max(press, min(pace.run, 1)))
        return pilot.towards(*aim, jump=jump, hurry=not pace.careful)


class Descend(Move):
    """One block along and down: by up to three, or by more into deep water.

    Only a single step down is ever dug.
    """

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll, level = cells.kind, cells.clear, cells.top, cells.toll, cells.level
        for step, node in SIDES:
            j = i + step
            if (under := clear[j - UP]) > limit or kind[j] & (WATER | CLIMB):
                continue
            if (feet := clear[j]) > limit or (head := top[j + UP]) > limit:
                continue
            depth, landing = 1, j - UP
            while toll[landing] == BLOCKED and not under and depth <= SAFE_FALL:
                depth, landing = depth + 1, landing - UP
                under = clear[landing] and BLOCKED
            if under == BLOCKED or toll[landing] == TILLED:
                continue
            digging = (feet + head + under) * slow
            if depth > SAFE_FALL:
                depth, bottom = cells.shaft(j)
                if bottom & (WATER | HAZARD) == WATER:
                    out.append((node - depth, STEP + costs.fall(depth) + digging, self))
            elif toll[landing] != BLOCKED and (depth < SAFE_FALL or level[i] <= level[landing]):
                out.append((node - depth, STEP + _FALL[depth] + toll[landing] + digging, self))

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        if slide := self.slide_down_first(pilot, leg):
            return slide
        motion = pilot.motion
        x, y, z = leg.beyond(min(pace.run, 1))
        if motion.on_ground and motion.y > y + 0.2:
            if pace.run:
                return pilot.towards(x, motion.y, z, hurry=True)
            x, _, z = leg.beyond(0.15)  # a heel may still be on the edge at the very middle
            return pilot.towards(x, motion.y, z)
        return (
            pilot.swim(x, y, z) if motion.in_water else pilot.towards(x, y, z, hurry=pace.run > 0)
        )


class Tumble(Descend):
    """A fall that costs up to `health` points: the last resort of a bot with no other way down."""

    def __init__(self, health: int) -> None:
        self._most = SAFE_FALL + health - 1  # an uneven floor at either end may add one

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll = cells.kind, cells.clear, cells.top, cells.toll
        for step, node in SIDES:
            j = i + step
            if toll[j] != BLOCKED or kind[j - UP] & FLOOR or max(clear[j], top[j + UP]) > limit:
                continue
            depth, bottom = cells.shaft(j)
            if bottom & FLOOR and SAFE_FALL <= depth <= self._most:
                hurt = costs.HURT * (depth - SAFE_FALL + 1)
                out.append((node - depth, hurt + (clear[j] + top[j + UP]) * slow, self))

    def passage(self, leg: Leg) -> list[Pos]:
        x, y, z = leg.end[0], leg.start[1], leg.end[2]
        return [(x, y + 1, z), (x, y, z)]


class Leap(Move):
    """Over a gap of one block, unless falling short would end in something harmful."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, toll, level = cells.kind, cells.clear, cells.toll, cells.level
        for step, node in SIDES:
            if clear[gap := i + step] or toll[gap] != BLOCKED:
                continue
            j = gap + step
            if toll[j] or not kind[j - UP] & FLOOR or level[j] > level[i] + _JUMP_SPARE:
                continue
            air = (gap + UP, gap + 2 * UP, j, j + UP, j + 2 * UP, i + 2 * UP)
            if any(clear[k] or kind[k] & CLIMB for k in air):
                continue
            if not cells.shaft(gap)[1] & HAZARD:
                out.append((2 * node, costs.GAP, self))

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        motion = pilot.motion
        x, y, z = leg.point
        at_edge = motion.on_ground and 0.9 < math.hypot(x - motion.x, z - motion.z) < 1.7
        return pilot.towards(x, y, z, jump=at_edge)

    @staticmethod
    def is_under_way(pilot: Pilot, leg: Leg) -> bool:
        """Whether letting go of the keys now might end in the gap."""
        x, y, z = leg.start
        resting = max(map(abs, pilot.miss(x + 0.5, y, z + 0.5))) < 0.5
        return not (pilot.motion.on_ground and resting)


class Pass(Move):
    """Through a door or a gate, to the block beyond it."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        if not cells.has_door:
            return
        kind, clear, toll = cells.kind, cells.clear, cells.toll
        for step, node in SIDES:
            door, j = i + step, i + 2 * step
            if not kind[door] & DOOR or toll[door] == BLOCKED or toll[j] == BLOCKED:
                continue
            if (kind[door + UP] & DOOR or not clear[door + UP]) and not clear[j] | clear[j + UP]:
                out.append((2 * node, 2 * STEP + costs.DOOR + toll[j], self))

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        """An open leaf leaves a body in the middle a hundredth of a block to spare."""
        motion, (x, y, z), (dx, _) = pilot.motion, leg.point, leg.heading
        if math.hypot(x - motion.x, z - motion.z) < _PAST_THE_LEAF:
            return super().steer(pilot, leg, pace)
        east, south = pilot.miss(x, y, z)
        x, z = (x, z + _CENTRING * south) if dx else (x + _CENTRING * east, z)
        stubbed = motion.hit_wall and motion.on_ground and motion.y < y - 0.5
        return pilot.towards(x, y, z, jump=stubbed)

    @staticmethod
    def door(leg: Leg) -> Pos:
        return (leg.start[0] + leg.end[0]) // 2, leg.end[1], (leg.start[2] + leg.end[2]) // 2


class Rise(Move):
    """Straight up a ladder, a vine or water."""

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, top, toll = cells.kind, cells.top, cells.toll
        j = i + UP
        if kind[j] & (WATER | CLIMB) and toll[j] != BLOCKED and (over := top[j + UP]) <= limit:
            out.append((1, costs.CLIMB + toll[j] + over * slow, self))

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        x, _, z = leg.point
        return pilot.towards(x, pilot.motion.y, z, jump=True)


class Lower(Move):
    """Straight down water, a ladder or a vine, or through leaves or its own block onto a floor.

    Ground is dug from under the feet only by `shafts.Sink`.
    """

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, toll, level = cells.kind, cells.clear, cells.toll, cells.level
        under = clear[i - UP]
        if kind[i - UP] & PERCH:
            if under > limit:
                return
        elif under or not ((kind[i] | kind[i - UP]) & CLIMB or kind[i - UP] & WATER):
            return
        for depth in (1, 2, 3):
            j = i - depth * UP
            if (depth > 1 and clear[j]) or (depth == SAFE_FALL and level[i] > level[j]):
                return
            if toll[j] == TILLED:
                return
            if toll[j] != BLOCKED:
                out.append((-depth, _FALL[depth] + toll[j] + under * slow, self))
                return

    def passage(self, leg: Leg) -> list[Pos]:
        x, y, z = leg.start
        return [(x, y - 1, z)]

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        return (pilot.swim if pilot.motion.in_water else pilot.towards)(*leg.point)


class Bridge(Walk):
    """One block along, onto a spare block placed under the next step."""

    places = True

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, toll, level = cells.kind, cells.clear, cells.top, cells.toll, cells.level
        if level[i] < _FIRM:
            return
        for step, node in SIDES:
            j = i + step
            if toll[j] != BLOCKED or not kind[j - UP] & EMPTY or kind[j - 2 * UP] & HAZARD:
                continue
            if (feet := clear[j]) <= limit >= (head := top[j + UP]):
                out.append((node, STEP + costs.PLACE + 15 + feet + head, self))


class Pillar(Move):
    """Straight up, onto a spare block placed in mid-jump."""

    places = True

    def find(self, cells: Cells, i: int, limit: int, slow: int, out: list[Option]) -> None:
        kind, clear, top, level = cells.kind, cells.clear, cells.top, cells.level
        if level[i] < _FIRM or not (kind[i] & EMPTY or clear[i]):
            return
        if (over := top[i + 2 * UP]) <= limit and not kind[i + 2 * UP] & (WATER | CLIMB):
            out.append((1, costs.JUMP_UP + costs.PLACE + over, self))

    def steer(self, pilot: Pilot, leg: Leg, pace: Pace) -> Steer:
        return pilot.towards(*leg.point)


WALK, DIAGONAL, ASCEND, DESCEND = Walk(), Diagonal(), Ascend(), Descend()
LEAP, PASS = Leap(), Pass()
RISE, LOWER, BRIDGE, PILLAR = Rise(), Lower(), Bridge(), Pillar()

AFOOT = (WALK, DIAGONAL, ASCEND, DESCEND, LEAP, PASS, LOWER)
BUILDING = (*AFOOT, BRIDGE, PILLAR)
# In water, or on a ladder.
HANGING: tuple[Move, ...] = (WALK, DIAGONAL, ASCEND, DESCEND, RISE, LOWER)
BREATHLESS = (RISE,)

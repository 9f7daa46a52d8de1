"""The moves of the fine search: half a block along, up or down a hold, or a jump across."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.tight_spaces.clearance import (
    AS_FOUND,
    BAND,
    MIDDLE,
    Clearance,
    Gap,
    Latches,
    Stop,
)
from aiplayer_pathfinding.tight_spaces.fittings import (
    BUBBLES,
    CLIMBING,
    GROUND,
    HOLDS,
    HOT,
    RISING,
    SCAFFOLD,
    SINKING,
    SOFT,
    STICKY,
    SWIMMING,
    WEB,
    WIRE,
)
from aiplayer_world.collision import STEP_HEIGHT
from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.motion import CROUCHING, HEIGHT, PRONE
from aiplayer_world.physics import WALK_TICKS_PER_BLOCK

JUMP_HEIGHT = 1.25
# How high the feet get, from the foot of the last cell.
_OFF_A_LADDER, _OUT_OF_WATER, _OUT_OF_A_LIFT = 1.1, 1.19, 2.0
_LONGEST_PLUNGE, _LONGEST_LEAP = 40, 3.6  # blocks
_LEDGE = 2  # tenths from the middle of a cell, for a body that is flush with its side
_SNEAKING = 1 / 0.3
_SLACK = 1e-6
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_TOLLS = ((WIRE, costs.WIRE), (WEB, costs.WEB), (HOT, costs.BERTH), (SOFT, costs.TILLED / 2))


class Spot(NamedTuple):
    """A place of the body, with what has been swung to get there. x and z are in tenths."""

    x: int
    y: float
    z: int
    kind: int
    latches: Latches = AS_FOUND

    @property
    def point(self) -> Vec:
        return self.x / 10, self.y, self.z / 10

    @property
    def cell(self) -> Pos:
        """As `Grid.footing` counts it."""
        return self.x // 10, math.floor(self.y + 0.8), self.z // 10

    @property
    def central(self) -> bool:
        return self.x % 10 == self.z % 10 == MIDDLE


class Stride(NamedTuple):
    start: Spot
    end: Spot
    low: float  # the feet cross from one place to the other no lower than this
    ceiling: float  # and the head no higher
    latches: Latches  # swung meanwhile
    leap: bool = False

    @property
    def height(self) -> float:
        """Of the tallest pose that fits."""
        room = self.ceiling - self.low + _SLACK
        return HEIGHT if room >= HEIGHT else CROUCHING.height if room >= 1.5 else PRONE.height

    @property
    def vertical(self) -> bool:
        return self.start.x == self.end.x and self.start.z == self.end.z

    @property
    def level(self) -> bool:
        """Whether it is plain walking, up or down a step at most."""
        kinds = (self.start.kind | self.end.kind) & ~(SCAFFOLD | SOFT)
        stepped = abs(self.end.y - self.start.y) <= STEP_HEIGHT and self.start.kind & self.end.kind
        return kinds == GROUND and bool(stepped) and not (self.leap or self.vertical)

    def ticks(self) -> float:
        start, end = self.start, self.end
        along, rise = math.hypot(end.x - start.x, end.z - start.z) / 10, end.y - start.y
        ticks = along * (costs.SWIM if end.kind & HOLDS else WALK_TICKS_PER_BLOCK)
        if self.height < HEIGHT:
            ticks = ticks * _SNEAKING + costs.CRAWL * (self.height == PRONE.height)
        if self.leap:
            ticks += costs.GAP * along / 2
        elif end.kind & start.kind & BUBBLES:
            ticks += abs(rise) * costs.LIFT
        elif start.kind & HOLDS or (start.kind & SCAFFOLD and self.vertical):
            ticks += abs(rise) * (costs.CLIMB + costs.DRAG)
        elif rise > STEP_HEIGHT:
            ticks += costs.JUMP_UP + costs.DRAG
        if rise < -1 - _SLACK:
            ticks += costs.fall(math.ceil(-rise))
        elif rise < -STEP_HEIGHT:
            ticks += costs.DRAG
        if end.kind & (WIRE | WEB | HOT | SOFT):
            ticks += sum(toll for trait, toll in _TOLLS if end.kind & trait)
        return ticks + 0.01


def strides_from(room: Clearance, spot: Spot, latches: Latches) -> list[Stride]:
    """All but leaps, with these things swung."""
    if (here := room.stop_at(spot.x, spot.y, spot.z, latches)) is None:
        return []
    gap, stop = here
    spot = spot._replace(kind=stop.kind, latches=latches)
    found = list(_up_and_down(room, spot, gap, latches))
    flat: dict[tuple[int, int], float] = {}
    for dx, dz in _steps(room, spot, latches):
        for stride in _across(room, spot, gap, dx, dz, latches):
            found.append(stride)
            if stride.end.y == spot.y and stride.level:
                flat[dx, dz] = stride.ceiling
    for dx, dz in _CORNERS:
        if (
            not (spot.x % 5 or spot.z % 5)
            and (side := flat.get((5 * dx, 0)))
            and (other := flat.get((0, 5 * dz)))
        ):
            corner = _across(
                room, spot, gap._replace(ceiling=min(side, other)), 5 * dx, 5 * dz, latches
            )
            found += (stride for stride in corner if stride.end.y == spot.y and stride.level)
    return found


def hinged_about(room: Clearance, spot: Spot) -> set[Pos]:
    """What a hand can swing next to the body."""
    return {
        pos
        for dx, dz in ((0, 0), *_SIDES)
        for pos in room.column(_beside(spot.x, dx), spot.y, _beside(spot.z, dz)).hinged
        if spot.y - 2.5 < pos[1] < spot.y + JUMP_HEIGHT + HEIGHT
    }


def leaps_from(room: Clearance, spot: Spot, walks: list[Stride]) -> Iterator[Stride]:
    """Jumps that nothing seems to stand in the way of. Physics has the last word."""
    if spot.kind & ~(SCAFFOLD | SOFT) != GROUND:
        return
    open_ways = {
        (_sign(stride.end.x - spot.x), _sign(stride.end.z - spot.z))
        for stride in walks
        if stride.end.y >= spot.y - STEP_HEIGHT
        and not stride.end.kind & WIRE
        and not (stride.end.x % 5 or stride.end.z % 5)
    }
    for dx, dz in (*_SIDES, *_CORNERS):
        if {(dx, dz), (dx, 0), (0, dz)} & open_ways or (spot.x % 5 and dz) or (spot.z % 5 and dx):
            continue
        x, z = spot.x, spot.z
        dip = -math.inf  # the highest floor on the way
        for steps in range(1, int(2 * _LONGEST_LEAP / math.hypot(dx, dz)) + 1):
            x, z = _beside(x, dx), _beside(z, dz)
            gaps = room.column(x, spot.y, z).gaps
            gap = next((g for g in gaps if g.ceiling >= max(spot.y, g.floor) + HEIGHT), None)
            if gap is None or gap.floor > spot.y + JUMP_HEIGHT:
                break
            stops = (stop for stop in reversed(gap.stops) if stop.y <= spot.y + JUMP_HEIGHT)
            y, kind = next((stop for stop in stops if not stop.kind & WIRE), (-math.inf, 0))
            beyond_a_walk = y > max(dip, spot.y - 3 * JUMP_HEIGHT) + JUMP_HEIGHT
            if steps > 1 and beyond_a_walk and kind & ~SCAFFOLD == GROUND:
                yield Stride(spot, Spot(x, y, z, kind), max(y, spot.y), gap.ceiling, AS_FOUND, True)
            if (dip := max(dip, y)) >= spot.y - STEP_HEIGHT:
                break


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _beside(tenths: int, sign: int) -> int:
    """The next middle or border of a cell."""
    return (tenths // 5 + 1) * 5 if sign > 0 else (tenths - 1) // 5 * 5 if sign else tenths


def _steps(room: Clearance, spot: Spot, latches: Latches) -> list[tuple[int, int]]:
    x, z = spot.x, spot.z
    steps = [(_beside(x, dx) - x, _beside(z, dz) - z) for dx, dz in _SIDES]
    if not (x % 5 or z % 5) and room.column(x, spot.y, z, latches).thin:
        for dx, dz in _SIDES:
            if (x if dx else z) % 10 == MIDDLE:
                steps.append((_LEDGE * dx, _LEDGE * dz))
            elif room.column(x + 5 * dx, spot.y, z + 5 * dz, latches).thin:
                steps.append(((MIDDLE - _LEDGE) * dx, (MIDDLE - _LEDGE) * dz))
    return steps


def _highest(spot: Spot) -> float:
    """How high the feet can get over this spot."""
    kind, y = spot.kind, spot.y
    if kind & (SINKING | WEB | STICKY):
        return y + STEP_HEIGHT * (kind & GROUND)
    if kind & RISING and not spot.latches:  # to open a hatch, the ride has to stop
        return math.floor(y) + _OUT_OF_A_LIFT
    if kind & HOLDS:
        top = math.floor(y) + (_OUT_OF_WATER if kind & SWIMMING else _OFF_A_LADDER)
        return max(top, y + STEP_HEIGHT * (kind & GROUND))
    return y + JUMP_HEIGHT


def _least_height(spot: Spot, gap: Gap) -> float:
    """Only a body that something has pressed to the floor can crawl."""
    return (PRONE if gap.ceiling - spot.y < CROUCHING.height else CROUCHING).height - _SLACK


def _up_and_down(room: Clearance, spot: Spot, gap: Gap, latches: Latches) -> Iterator[Stride]:
    def to(stop: Stop) -> Stride:
        end = Spot(spot.x, stop.y, spot.z, stop.kind, latches)
        return Stride(spot, end, max(spot.y, stop.y), gap.ceiling, latches)

    above = next((stop for stop in gap.stops if stop.y > spot.y + _SLACK), None)
    if above and above.y <= min(_highest(spot), gap.ceiling - _least_height(spot, gap)):
        yield to(above)
    sinks = not spot.kind & RISING and (
        (spot.kind & SCAFFOLD and spot.central) or not spot.kind & GROUND
    )
    if sinks and (below := _landing(room, spot.x, spot.y - 0.01, spot.z, gap, latches)):
        yield to(below)


def _across(
    room: Clearance, spot: Spot, here: Gap, dx: int, dz: int, latches: Latches
) -> Iterator[Stride]:
    x, z = spot.x + dx, spot.z + dz
    highest, height = _highest(spot) + _SLACK, _least_height(spot, here)
    for gap in room.column(x, spot.y, z, latches).gaps:
        low, ceiling = max(spot.y, gap.floor), min(here.ceiling, gap.ceiling)
        if low > highest or ceiling - low < height:
            continue
        stops = [stop for stop in gap.stops if low < stop.y <= min(highest, ceiling - height)]
        if landing := _landing(room, x, low, z, gap, latches):
            stops.append(landing)
        for y, kind in stops:
            stride = Stride(spot, Spot(x, y, z, kind, latches), max(low, y), ceiling, latches)
            off_a_ledge = y > spot.y and (spot.x % 5 or spot.z % 5)
            if (x % 5 or z % 5) and not (
                kind & GROUND and (off_a_ledge or _is_ledge(room, stride))
            ):
                continue
            if _is_sound(stride):
                yield stride


def _is_ledge(room: Clearance, stride: Stride) -> bool:
    end = stride.end
    x, z = (at // 10 * 10 + MIDDLE if at % 5 else at for at in (end.x, end.z))
    middle = room.stop_at(x, end.y, z, end.latches)
    return middle is None or not middle[1].kind & GROUND


def _is_sound(stride: Stride) -> bool:
    start, end = stride.start, stride.end
    if end.kind & SOFT and (end.y < start.y - 0.4 or end.y > start.y + STEP_HEIGHT):
        return False
    if (start.kind | end.kind) & SCAFFOLD and (stride.height < HEIGHT or end.kind & HOT):
        return False  # a sneaker falls through
    if start.kind & BUBBLES and not start.kind & GROUND and not end.kind & (GROUND | SWIMMING):
        return False
    return not (end.kind & CLIMBING and start.kind & BUBBLES)


def _landing(room: Clearance, x: int, y: float, z: int, gap: Gap, latches: Latches) -> Stop | None:
    """Where a body that is let go at this height comes to rest, if that does not hurt."""
    lowest = y
    while True:
        if stop := next((s for s in reversed(gap.stops) if s.y <= y + _SLACK), None):
            safe = y - stop.y <= costs.SAFE_FALL + (not stop.kind & GROUND)
            return stop if safe or stop.kind & (SWIMMING | HOT) == SWIMMING else None
        lowest -= BAND
        plumb = x % 10 == z % 10 == MIDDLE
        if gap.floor > -math.inf or not plumb or y - lowest > _LONGEST_PLUNGE:
            return None
        gaps = room.column(x, lowest, z, latches).gaps
        gap = gaps[-1] if gaps[-1].floor < lowest else next(g for g in gaps if g.ceiling > lowest)

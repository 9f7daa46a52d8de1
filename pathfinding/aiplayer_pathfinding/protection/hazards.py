"""Where the bot does not go at all: beyond the world border, near sculk, and into solid entities.

Such places are closed to every route. For a bot that finds itself in one they are dear instead,
so that the cheapest route is the one that leaves soonest.
"""

import math
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import numpy as np

from aiplayer_pathfinding.cells import Box, Layers, blocked
from aiplayer_pathfinding.costs import ANY_DIG, BLOCKED
from aiplayer_pathfinding.materials import EMPTY
from aiplayer_pathfinding.protection.relief import columns_around
from aiplayer_world.border import Square
from aiplayer_world.collision import STEP_HEIGHT
from aiplayer_world.geometry import SIDES, Column, Face, Pos, beside, block_at
from aiplayer_world.geometry import Box as Shape
from aiplayer_world.physics import WIDTH
from aiplayer_world.sculk import HEARING, SHRIEKER, Listeners, within
from aiplayer_world.search import Mask, Positions
from aiplayer_world.state import World
from aiplayer_world.terrain import Terrain
from aiplayer_world.ticks import SECOND

BORDER, SCULK = "border", "sculk"

_MARGIN = 1.5  # blocks beyond a sensor's hearing: a body strays from its cell, and jumps
_HEART = 8  # blocks round the cause of an alarm, which even a way out had better go round
_ELBOW_ROOM = 4  # blocks
_FORESIGHT = 30 * SECOND  # for a border that closes in
_TRESPASS, _CLAMBER = 120, 60  # ticks for a step: where the bot should not be, and over a boat


class _Bulk(Enum):
    """What a solid entity makes of a cell."""

    LOW = auto()  # stepped over
    PLUG = auto()  # low, but with no headroom to get over it
    TALL = auto()


class Ball(NamedTuple):
    centre: Pos
    radius: float

    def holds(self, pos: Pos) -> bool:
        return within(self.centre, pos, self.radius)


class Hazards:
    def __init__(self, terrain: Terrain) -> None:
        self.listeners = Listeners(terrain)
        self.alarms: tuple[Ball, ...] = ()  # round a warden, or a shrieker that has warned
        self.world: World | None = None  # for where the bot is, and the difficulty
        self._terrain = terrain
        self._live: dict[Column, list[Ball]] = {}  # by the column that the sensor is in
        self._earshots: dict[Column, list[Ball]] = {}  # by each column that it hears into
        self._known_at: object = None
        # What the grid's sections were last made from.
        self._room = self.room()
        self._astray = self._overheard = False
        self._leaving: tuple[Ball, ...] = ()
        self._bodies: frozenset[tuple[Pos, _Bulk]] = frozenset()
        terrain.column_listeners.append(self._column_changed)

    def close(self) -> None:
        self._terrain.column_listeners.remove(self._column_changed)
        self.listeners.close()

    @property
    def peaceful(self) -> bool:
        """No shrieker calls a warden then."""
        return self.world is not None and self.world.peaceful

    def room(self) -> Square:
        """The whole blocks that are inside the border, and will be for a while yet."""
        border = self._terrain.border
        square = border.square_in(_FORESIGHT) if border.target < border.size else border.square
        west, north, east, south = square
        return Square(math.ceil(west), math.ceil(north), math.floor(east), math.floor(south))

    def take_stock(self) -> set[Pos]:
        """Note where the bot now is. Returns the cells that solid entities have entered or left."""
        self._room = self.room()
        if self.world:
            feet = block_at(self.world.motion.position)
            self._astray, self._overheard = not self._room.holds(feet), self.in_earshot(feet)
            self._leaving = tuple(alarm for alarm in self.alarms if alarm.holds(feet))
        cells = _cells_of(self._terrain.bulks)
        before, self._bodies = self._bodies, frozenset((c, self._kind(c, low)) for c, low in cells)
        return {cell for cell, _ in before ^ self._bodies}

    def revision(self) -> object:
        sculk = self.peaceful, self.listeners.changes, self.alarms
        return self._room, sculk, self._astray, self._overheard, self._leaving

    def against(self, pos: Pos) -> str | None:
        """Why this is no place to go to or work at: BORDER or SCULK."""
        if not self.room().holds(pos):
            return BORDER
        alarmed = any(alarm.holds(pos) for alarm in self.alarms)
        return SCULK if alarmed or self.in_earshot(pos) else None

    def closes(self, pos: Pos) -> str | None:
        """Why nothing here may change, not even on the way out."""
        if not self._terrain.border.square.holds(pos):
            return BORDER
        return SCULK if not self._overheard and self.in_earshot(pos) else None

    def inside(self, places: Positions) -> Mask:
        west, north, east, south = self.room()
        x, z = places[:, 0], places[:, 2]
        inside: Mask = (west <= x) & (x < east) & (north <= z) & (z < south)
        return inside

    def nearest_inside(self, pos: Pos) -> Pos:
        """A few blocks clear of the border, if there is that much room."""
        (x, y, z), (west, north, east, south) = pos, map(int, self.room())
        gap = max(0, min(_ELBOW_ROOM, (east - west - 1) // 2))
        return max(west + gap, min(x, east - 1 - gap)), y, max(north + gap, min(z, south - 1 - gap))

    def in_earshot(self, pos: Pos, margin: float = _MARGIN) -> bool:
        """Of a sensor that a shrieker hears which can call the warden."""
        balls = self._earshots_over((pos[0] >> 4, pos[2] >> 4))
        return any(within(centre, pos, radius + margin) for centre, radius in balls)

    def plugs(self) -> list[Pos]:
        """Where a boat blocks a door or a low passage."""
        return sorted(cell for cell, kind in self._bodies if kind is _Bulk.PLUG)

    def shuts(self, box: Box) -> Mask | None:
        """The cells that are closed to a route; None if there are none."""
        closed, _ = self._balls_over(box)
        beyond = None if self._astray else _beyond(box, self._room)
        walls = box.indexes(cell for cell, kind in self._bodies if kind is not _Bulk.LOW)
        if not (closed or walls) and beyond is None:
            return None
        shut = _cells_in(box, closed)
        shut[walls] = True
        return shut if beyond is None else shut | beyond

    def restrict(self, box: Box, layers: Layers) -> Layers:
        """The costs of a box, with these places closed or dear."""
        shut, (_, dear) = self.shuts(box), self._balls_over(box)
        boats = box.indexes(cell for cell, kind in self._bodies if kind is _Bulk.LOW)
        if shut is None and not (dear or boats or self._astray):
            return layers
        shut = np.zeros(len(layers.toll), np.bool_) if shut is None else shut
        tolls = _cells_in(box, dear) * np.int16(_TRESPASS)
        tolls[boats] += _CLAMBER
        outside = _beyond(box, self._terrain.border.square)
        fixed = shut.copy() if outside is None else shut | outside  # neither dug nor filled
        fixed[boats] = True
        layers.flags[fixed] &= ~layers.flags.dtype.type(EMPTY)
        walls = blocked(shut | (fixed & (layers.clear > 0)))
        toll = np.minimum(layers.toll + tolls, ANY_DIG).astype(np.uint8)
        toll |= blocked(layers.toll == BLOCKED)
        backs = box.indexes(beside(c, Face.UP) for c, kind in self._bodies if kind is _Bulk.TALL)
        toll[backs] = _CLAMBER  # a rider is set down there, and has to walk off
        toll |= blocked(shut)
        return layers._replace(clear=layers.clear | walls, top=layers.top | walls, toll=toll)

    def _kind(self, cell: Pos, low: bool) -> _Bulk:
        """A body on a boat reaches into the third block up, also as it steps on and off."""
        if not low:
            return _Bulk.TALL
        terrain = self._terrain

        def is_low_gap(x: int, y: int, z: int) -> bool:
            gap, lintel = (terrain.blocks.boxes(terrain.get(x, y + up, z)) for up in (1, 2))
            return bool(lintel) and (not gap or terrain.name((x, y + 1, z)).endswith("_door"))

        around = (cell, *(beside(cell, side) for side in SIDES))
        return _Bulk.PLUG if any(is_low_gap(*each) for each in around) else _Bulk.LOW

    def _balls_over(self, box: Box) -> tuple[list[Ball], list[Ball]]:
        """Those that are closed, and those that are dear."""
        (x0, _, z0), (x1, _, z1) = box.low, box.high
        columns = product(range(x0 >> 4, (x1 >> 4) + 1), range(z0 >> 4, (z1 >> 4) + 1))
        heard = {ball for column in columns for ball in self._earshots_over(column)}
        earshots = [Ball(centre, radius + _MARGIN) for centre, radius in heard]
        closed = [alarm for alarm in self.alarms if alarm not in self._leaving]
        dear = [Ball(alarm.centre, _HEART) for alarm in self._leaving]
        (dear if self._overheard else closed).extend(earshots)
        return closed, dear

    def _earshots_over(self, column: Column) -> list[Ball]:
        if self.peaceful:
            return []
        if self._known_at != self.listeners.changes:
            self._known_at = self.listeners.changes
            self._earshots.clear()
            self._live.clear()
        if column not in self._earshots:
            balls = (ball for near in columns_around(column, 2) for ball in self._live_in(near))
            self._earshots[column] = [ball for ball in balls if _reaches(ball, column)]
        return self._earshots[column]

    def _live_in(self, column: Column) -> list[Ball]:
        listeners = self.listeners
        if column not in self._live:
            self._live[column] = [
                Ball(pos, HEARING[name])
                for pos in listeners.in_column(column)
                if (name := self._terrain.name(pos)) != SHRIEKER
                if any(map(listeners.can_summon, listeners.around(pos, HEARING[SHRIEKER])))
            ]
        return self._live[column]

    def _column_changed(self, cx: int, cz: int) -> None:
        for table, span in ((self._live, 1), (self._earshots, 3)):
            for column in columns_around((cx, cz), span) if table else ():
                table.pop(column, None)


def _reaches(ball: Ball, column: Column) -> bool:
    x, _, z = ball.centre
    dx, dz = (max(0, 16 * c - at, at - 16 * c - 15) for c, at in zip(column, (x, z), strict=True))
    return math.hypot(dx, dz) <= ball.radius + _MARGIN


def _beyond(box: Box, square: Square) -> Mask | None:
    """The cells outside a square; None if there are none."""
    (x0, _, z0), (x1, _, z1) = box.low, box.high
    if square.holds(box.low) and square.holds((x1 - 1, 0, z1 - 1)):
        return None
    x, z = np.arange(x0, x1), np.arange(z0, z1)[:, None]
    out = (x < square.west) | (x >= square.east) | (z < square.north) | (z >= square.south)
    return np.broadcast_to(out, box.shape).flatten()


def _cells_in(box: Box, balls: Iterable[Ball]) -> Mask:
    cells = np.zeros(box.shape, np.bool_)
    for centre, radius in balls:
        reach = int(radius)
        spans = [
            range(max(low, at - reach), min(high, at + reach + 1))
            for low, at, high in zip(box.low, centre, box.high, strict=True)
        ]
        if all(spans):
            dx, dy, dz = ((np.array(s) - at) ** 2 for s, at in zip(spans, centre, strict=True))
            x, y, z = (
                slice(s.start - low, s.stop - low) for s, low in zip(spans, box.low, strict=True)
            )
            cells[y, z, x] |= dy[:, None, None] + dz[:, None] + dx <= radius * radius
    return cells.ravel()


def _cells_of(bulks: Iterable[Shape]) -> Iterator[tuple[Pos, bool]]:
    """Where a body in the middle of a cell would meet one, and whether it can be stepped onto."""
    slack = (1 - WIDTH) / 2 - 0.05
    for x0, y0, z0, x1, y1, z1 in bulks:
        spans = ((x0 + slack, x1 - slack), (y0 + 0.01, y1 - 0.01), (z0 + slack, z1 - slack))
        for x, y, z in product(*(range(math.floor(a), math.floor(b) + 1) for a, b in spans)):
            yield (x, y, z), y1 - y0 <= STEP_HEIGHT

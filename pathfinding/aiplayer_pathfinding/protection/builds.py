"""Finding what people have built, and the ground that belongs to it."""

import math
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from aiplayer_pathfinding.bitboard import Board
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.protection.patches import find_patches
from aiplayer_pathfinding.protection.placed import Placed
from aiplayer_pathfinding.protection.relief import Column, Heights, Land, column_of, columns_around
from aiplayer_pathfinding.protection.shapes import MARGIN, find_shapes
from aiplayer_pathfinding.protection.signs import (
    ANNEX,
    BARRIER,
    BUILT,
    DOUBTFUL,
    INDOORS,
    OUTBUILDING,
    STUFF,
    TILLAGE,
    Marks,
    signs,
)
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask, may_hold
from aiplayer_world.terrain import Terrain

# How near a cell is to a build.
DOUBT = 1  # in something that may be a build, with no sure one near
YARD = 2  # about furniture or a roof, or in something doubtful near a build
PLOT = 3  # next to a built block, or fenced in

_Y, _Z, _X = range(3)
_DEPTH = 5  # from a ceiling to the ground under it
_PLOT_REACH, _YARD_REACH, _PEN_REACH = 2, 6, 14
_TELL_REACH = 4  # from a dungeon's spawner to its walls
_LOG_WALL = 5  # logs in a row, two high: no trunk is that wide
_NEAR_THE_SKY = 8  # blocks under the lowest ground of a column
_MOST_COMPARED = 8  # sections; of more that have changed at once, all is forgotten instead
_SHAPE_MARKS = BUILT | BARRIER, INDOORS, DOUBTFUL | OUTBUILDING
_WINDOW = Board(*[16 + 2 * MARGIN] * 3)
_CORE = (slice(MARGIN, -MARGIN),) * 3


class Builds:
    """The built blocks of each section, found when first asked for. What is `ours` is no build.

    A block is known for built by its name, by the shape that it is part of, or because it was
    seen to be placed.
    """

    def __init__(
        self, data: GameData, terrain: Terrain, ours: Callable[[Pos], bool], placed: dict[Pos, str]
    ) -> None:
        self.signs = signs(data)
        self.land = Land(terrain, self.signs)
        self.placed = Placed(placed)
        self.searched = 0  # sections and columns, for shapes: solvers count them in their budget
        self.stale: set[Pos] = set()  # sections whose marks may be out of date
        self._terrain = terrain
        self._ours = ours
        self._marks: dict[Column, dict[int, Marks | None]] = {}
        self._patches: dict[Column, tuple[Marks, Heights] | None] = {}

    def nearness(self, box: Box, doubts: bool = False) -> Marks | None:
        """0, YARD or PLOT for each cell of the box, or with `doubts` DOUBT; None if all are 0."""
        side, up = _PEN_REACH, _YARD_REACH
        marks = self._region(_moved(box.low, -side, -up), _moved(box.high, side, up))
        if marks is None:
            return None
        inner, present = np.s_[up:-up, side:-side, side:-side], np.bitwise_or.reduce(marks, None)
        near = (marks[inner] & DOUBTFUL != 0) * np.uint8(DOUBT * doubts)
        if present & BUILT:
            built, hosts = marks & BUILT != 0, marks & (BUILT | TILLAGE) == BUILT
            yard = _grown(marks & INDOORS != 0, _YARD_REACH, _DEPTH, _YARD_REACH)
            for mark, reach in ((ANNEX, _YARD_REACH), (OUTBUILDING, _PEN_REACH)):
                if present & mark:
                    yard |= (marks & mark != 0) & _grown(hosts, reach, up, up)
            # A wall that is sunk in a slope is only doubtful.
            barriers = (marks & BARRIER != 0) | (yard & (marks & OUTBUILDING != 0))
            plot = _grown(built, _PLOT_REACH, _DEPTH, _PLOT_REACH) | _fenced(barriers)
            near = np.maximum(near, yard[inner] * np.uint8(YARD))
            near = np.maximum(near, plot[inner] * np.uint8(PLOT))
        return near.ravel() if near.any() else None

    def look_over(self, box: Box) -> Iterator[None]:
        """Find the builds that bear on a box, with a pause after each section that takes work."""
        side, up = _PEN_REACH, _YARD_REACH
        for key in _sections(_moved(box.low, -side, -up), _moved(box.high, side, up)):
            searched = self.searched
            self._section(key)
            yield from [None] * (self.searched - searched)

    def mark_at(self, pos: Pos) -> int:
        x, y, z = pos
        marks = self._section((x >> 4, y >> 4, z >> 4))
        return 0 if marks is None else int(marks[y & 15, z & 15, x & 15])

    def is_ruin(self, pos: Pos) -> bool:
        """Whether this block is part of a mineshaft or a dungeon, or cobblestone made by lava."""
        return bool(self.signs.ruin[self._terrain.get(*pos)]) and not self.mark_at(pos) & BUILT

    def block_changed(self, pos: Pos, old: int, new: int) -> None:
        """For a block that has become one of another kind."""
        signs = self.signs
        alike = signs.forms[old] == signs.forms[new] and not (signs.made[old] or signs.made[new])
        if alike and not self.land.shows_from_above(pos):  # as when an anti-xray shows true rock
            return
        if not self.land.remembers(pos) and (signs.standing[old] or signs.standing[new]):
            if not signs.standing[new]:
                self.placed.remove(pos)
            self.outdate(pos, shapes=True)
        elif signs.telling[old] or signs.telling[new]:
            self.outdate(pos)

    def disown(self, pos: Pos) -> None:
        """The block here is the bot's, or a mate's."""
        known = self.land.remembers(pos)
        self.land.remember(pos, self._terrain.blocks.air)
        self.placed.remove(pos)
        self.outdate(pos, shapes=not known)

    def reread_placed(self) -> None:
        self.stale.update(self.placed.changed_elsewhere())

    def outdate(self, pos: Pos, shapes: bool = False) -> None:
        reach = MARGIN if shapes else 0
        keys = list(_sections(_moved(pos, -reach, -reach), _moved(pos, reach + 1, reach + 1)))
        if shapes and self.land.shows_from_above(pos):
            self.land.outdate(column_of(pos))
            for cx, cz in columns_around(column_of(pos), 1):
                self._patches.pop((cx, cz), None)
                keys += [(cx, sy, cz) for sy in self._marks.get((cx, cz), ())]
        self.stale.update(key for key in keys if key[1] in self._marks.get((key[0], key[2]), ()))

    def refresh(self) -> list[Pos]:
        """Look at the stale sections again. Returns those whose builds may be other than before."""
        before = {
            key: known.pop(key[1])
            for key in sorted(self.stale)
            if key[1] in (known := self._marks.get((key[0], key[2]), {}))
        }
        self.stale.clear()
        if sum(map(self._may_hold_a_shape, before)) > _MOST_COMPARED:
            return list(before)
        return [key for key, marks in before.items() if not _same(marks, self._section(key))]

    def column_changed(self, column: Column) -> None:
        self.land.outdate(column)
        for each in columns_around(column, 1):
            self._marks.pop(each, None)
            self._patches.pop(each, None)

    def _region(self, low: Pos, high: Pos) -> Marks | None:
        spans = _spans(low, high)
        found = {
            (cx, sy, cz): marks
            for cx, sy, cz in product(*spans)
            if (marks := self._section((cx, sy, cz))) is not None
        }
        if not found:
            return None
        along_x, along_y, along_z = spans
        whole = np.zeros((16 * len(along_y), 16 * len(along_z), 16 * len(along_x)), np.uint8)
        for key, marks in found.items():
            x, y, z = (16 * (at - span.start) for at, span in zip(key, spans, strict=True))
            whole[y : y + 16, z : z + 16, x : x + 16] = marks
        to_x, to_y, to_z = (slice(a & 15, (a & 15) + b - a) for a, b in zip(low, high, strict=True))
        return whole[to_y, to_z, to_x]

    def _section(self, key: Pos) -> Marks | None:
        known = self._marks.setdefault((key[0], key[2]), {})
        if key[1] not in known:
            known[key[1]] = self._mark(key)
        return known[key[1]]

    def _mark(self, key: Pos) -> Marks | None:
        if (key[0], key[2]) not in self._terrain.columns:
            return None
        found = [marks for marks in (self._by_name(key), self._by_form(key)) if marks is not None]
        if not found:
            return None
        marks: Marks = np.bitwise_or.reduce(found)
        x0, y0, z0 = (16 * at for at in key)
        for y, z, x in np.argwhere(marks & BUILT).tolist():
            if self._ours((x0 + x, y0 + y, z0 + z)):
                marks[y, z, x] = 0
        return marks if marks.any() else None

    def _may_hold_a_build(self, key: Pos) -> bool:
        if not may_hold(self._terrain, key, self.signs.telling):
            return False
        section = self._terrain.section(*key)
        if isinstance(section, int):
            return True
        states = section.ravel().astype(np.intp)
        if self.signs.marks.take(states).any():
            return True
        logs = self.signs.trunk.take(states)
        logs = logs[:-256] & logs[256:]
        # At least three of a wall's logs share a section.
        return any((logs[: -2 * by] & logs[by:-by] & logs[2 * by :]).any() for by in (1, 16))

    def _by_name(self, key: Pos) -> Marks | None:
        signs, reach = self.signs, _TELL_REACH
        if not self._may_hold_a_build(key):
            return None
        states = self._terrain.region(*_window(key, reach))
        marks = signs.marks.take(states)
        if (ruin := signs.ruin.take(states)).any():
            marks[ruin & _grown(signs.ruin_tell.take(states), reach, reach, reach)] = 0
            marks[
                signs.cobblestone.take(states) & _grown(signs.lava_tell.take(states), 2, 2, 2)
            ] = 0
        marks[_log_walls(signs.trunk.take(states))] = BUILT | BARRIER
        return marks[reach:-reach, reach:-reach, reach:-reach]

    def _may_hold_a_shape(self, key: Pos) -> bool:
        """Near the sky any section may. Deeper down, nobody builds without a light or a chest."""
        if (key[0], key[2]) not in self._terrain.columns:
            return False
        height, low = self.land.relief((key[0], key[2])).height, 16 * key[1]
        if low > height.max():
            return False
        if low + 16 > height.min() - _NEAR_THE_SKY:
            return True
        if not may_hold(self._terrain, key, self.signs.sunless):
            return False
        return bool(self.signs.sunless.take(self._terrain.section(*key)).any())

    def _by_form(self, key: Pos) -> Marks | None:
        """Of the earth and rock in a section. Ore is nobody's wall."""
        placed = self.placed.marks(key)
        if placed is None and not self._may_hold_a_shape(key):
            return None
        self.searched += 1
        column, (low, high) = (key[0], key[2]), _window(key, MARGIN)
        states = self.land.region(low, high)
        forms, relief = self.signs.forms.take(states), self.land.around(column, 1)
        levels = np.arange(low[1], high[1], dtype=np.int16)[:, None, None]
        height = relief.height[16 - MARGIN : MARGIN - 16, 16 - MARGIN : MARGIN - 16]
        shapes = find_shapes(_WINDOW, forms, levels > height)

        marks = np.zeros((16, 16, 16), np.uint8) if placed is None else placed
        for cells, mark in zip(shapes, _SHAPE_MARKS, strict=True):
            if cells:
                marks |= _WINDOW.mask(cells)[_CORE] * np.uint8(mark)
        if column not in self._patches:
            self.searched += 1
            self._patches[column] = find_patches(relief, self._terrain.blocks, self.signs)
        if patches := self._patches[column]:
            levels = levels[_CORE[0]]
            marks |= patches[0] * ((patches[1] <= levels) & (levels <= height[_CORE[1:]]))
        if not marks.any():
            return None
        marks *= (forms[_CORE] & STUFF != 0) & ~self.signs.ore.take(states[_CORE])
        return marks


def _same(before: Marks | None, after: Marks | None) -> bool:
    return before is after if before is None or after is None else np.array_equal(before, after)


def _spans(low: Pos, high: Pos) -> list[range]:
    """The sections of a box, along x, y and z."""
    return [range(a >> 4, ((b - 1) >> 4) + 1) for a, b in zip(low, high, strict=True)]


def _sections(low: Pos, high: Pos) -> Iterator[Pos]:
    along_x, along_y, along_z = _spans(low, high)
    return product(along_x, along_y, along_z)


def _window(key: Pos, margin: int) -> tuple[Pos, Pos]:
    low = key[0] * 16, key[1] * 16, key[2] * 16
    return _moved(low, -margin, -margin), _moved(low, 16 + margin, 16 + margin)


def _log_walls(logs: Mask) -> Mask:
    stacked = np.zeros_like(logs)
    stacked[:-1] = logs[:-1] & logs[1:]
    walls, half = np.zeros_like(logs), _LOG_WALL // 2
    for axis in (_Z, _X):
        middles = ~_spread(~stacked, axis, half, half)
        middles.swapaxes(0, axis)[[*range(half), *range(-half, 0)]] = False  # seen only in part
        if middles.any():
            walls |= _spread(middles, axis, half, half)
    return _spread(walls, _Y, 0, 1)


def _fenced(barriers: Mask) -> Mask:
    """Cells with a barrier on all four sides, as in a pen or a court, and the ground below."""
    barriers = _spread(barriers, _Y, 2, 1)  # a fence follows the slope
    inside = np.ones_like(barriers)
    for axis, along in ((_Z, _X), (_X, _Z)):
        sides = _spread(barriers, along, 1, 1)  # across a doorway
        inside &= _spread(sides, axis, _PEN_REACH, 0) & _spread(sides, axis, 0, _PEN_REACH)
    return _spread(inside, _Y, 2, 0)


def _grown(cells: Mask, side: int, down: int, up: int) -> Mask:
    return _spread(_spread(_spread(cells, _Y, down, up), _Z, side, side), _X, side, side)


def _spread(cells: Mask, axis: int, back: int, forth: int) -> Mask:
    """Each true cell, with so many more before and after it along an axis.

    It is done on the flat array, which is far quicker. What runs out of one side of the box comes
    in at the other, so the result holds only that far from the sides.
    """
    flat, stride = cells.flatten(), math.prod(cells.shape[axis + 1 :])
    for reach, forwards in ((forth, True), (back, False)):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            before, after = flat[: -step * stride], flat[step * stride :]
            (after if forwards else before)[:] = before | after
            done += step
    return flat.reshape(cells.shape)


def _moved(pos: Pos, side: int, up: int) -> Pos:
    return pos[0] + side, pos[1] + up, pos[2] + side

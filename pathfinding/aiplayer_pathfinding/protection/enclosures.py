"""Pens, pastures and fields: land with a fence or a wall round it, however wide."""

from collections.abc import Collection, Generator
from dataclasses import dataclass, field

import numpy as np

from aiplayer_pathfinding.bitboard import Bits, Board, bits, blocks_of, grown, touching
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.protection.relief import (
    UNSEEN,
    Column,
    Heights,
    Land,
    Relief,
    columns_around,
)
from aiplayer_pathfinding.protection.signs import FENCE, SPIKY, Signs
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask, Positions

REACH = 8  # columns to each side
_COLUMNS_PER_TICK = 50
_GAP = 2  # half the widest opening that still leaves a pen a pen
_LEAST_FENCE = 8  # blocks
_FENCED_SHARE = 0.4  # of an outline; cliffs, water, huts and openings may be the rest
_STRAIGHT = 3  # blocks of a low wall, or of one of logs
_DEPTH = 5  # blocks of ground under a pasture that belong to it


@dataclass(frozen=True, slots=True, eq=False)
class Enclosure:
    """A map [z, x] of the spots inside, from `corner` on."""

    corner: tuple[int, int]
    spots: Mask
    sure: bool = True  # or else its fence runs out of view, and this may be the outside

    @classmethod
    def of(cls, cells: Collection[Pos]) -> "Enclosure":
        x, _, z = np.array(list(cells)).T
        spots = np.zeros((np.ptp(z) + 1, np.ptp(x) + 1), np.bool_)
        spots[z - z.min(), x - x.min()] = True
        return cls((int(x.min()), int(z.min())), spots)

    def __contains__(self, pos: Pos) -> bool:
        x, z = pos[0] - self.corner[0], pos[2] - self.corner[1]
        depth, width = self.spots.shape
        return 0 <= x < width and 0 <= z < depth and bool(self.spots[z, x])

    def outermost(self) -> list[tuple[int, int]]:
        """The x and z of its furthest spot in each of the four directions."""
        spots = np.argwhere(self.spots)[:, ::-1] + self.corner
        return [(x, z) for x, z in spots[[*spots.argmin(axis=0), *spots.argmax(axis=0)]].tolist()]

    def distance(self, place: Pos) -> float:
        """On the level, to its nearest spot."""
        spots = np.argwhere(self.spots)[:, ::-1] + self.corner
        return float(np.hypot(*(spots - place[::2]).T).min())

    def holds(self, places: Positions) -> Mask:
        return _look_up(self.spots, self.corner, places[:, 0], places[:, 2])


@dataclass(frozen=True, slots=True, eq=False)
class Enclosures:
    """Those in view, as of one survey."""

    each: tuple[Enclosure, ...] = ()
    corner: tuple[int, int] = (0, 0)
    # Where the ground of the sure ones begins, and UNSEEN elsewhere.
    floors: Heights = field(default_factory=lambda: np.full((1, 1), UNSEEN, np.int16))

    def around(self, pos: Pos) -> Enclosure | None:
        return next((enclosure for enclosure in self.each if pos in enclosure), None)

    def hold_ground(self, pos: Pos) -> bool:
        """Whether a cell is in a pasture, or in the ground under it."""
        x, z = pos[0] - self.corner[0], pos[2] - self.corner[1]
        depth, width = self.floors.shape
        return 0 <= x < width and 0 <= z < depth and bool(pos[1] >= self.floors[z, x])

    def ground_in(self, box: Box) -> Mask:
        x, y, z = (np.arange(a, b) for a, b in zip(box.low, box.high, strict=True))
        fenced = _look_up(self.floors != UNSEEN, self.corner, x, z[:, None])
        rows = np.clip(z - self.corner[1], 0, self.floors.shape[0] - 1)[:, None]
        floors = self.floors[rows, np.clip(x - self.corner[0], 0, self.floors.shape[1] - 1)]
        ground: Mask = fenced & (y[:, None, None] >= floors)
        return ground.ravel()


def find_enclosures(
    land: Land, middle: Column, reach: int = REACH
) -> Generator[None, None, Enclosures]:
    cx, cz = middle
    in_view = (max(abs(x - cx), abs(z - cz)) for x, z in land.terrain.columns)
    reach = min(reach, max(in_view, default=0))
    new = [column for column in columns_around(middle, reach) if not land.is_surveyed(column)]
    for count, column in enumerate(new, 1):
        land.relief(column)
        if count % _COLUMNS_PER_TICK == 0:
            yield
    relief, corner = land.around(middle, reach), (16 * (cx - reach), 16 * (cz - reach))
    plan = _Plan(relief, land.signs, land.terrain.blocks)
    found: list[Enclosure] = []
    floors, taken = np.full(relief.height.shape, UNSEEN, np.int16), 0
    for find in (plan.fenced_all_round, plan.fenced_in_part):
        yield
        for inside, sure in find():
            if not inside & taken:
                taken |= inside
                found.append(Enclosure(corner, spots := plan.board.mask(inside), sure))
                floors[spots & sure] = relief.height[spots & sure] - _DEPTH
    return Enclosures(tuple(found), corner, floors) if found else Enclosures()


class _Plan:
    """The fences on a relief, and what else stops an animal."""

    def __init__(self, relief: Relief, signs: Signs, blocks: Blocks) -> None:
        board = self.board = Board(*relief.height.shape)
        self.seen = bits(relief.height != UNSEEN) & board.inside(2)
        self.rim = self.seen & touching(board.inside(0) & ~self.seen, board.level)
        self.fences = bits(signs.forms.take(relief.top) & FENCE)
        self.ridges = cliffs = 0
        timber = bits(relief.timber)
        height, kinds = relief.height.ravel(), blocks.type_of.take(relief.top).ravel()
        for across, along in (board.level, board.level[::-1]):
            (low, high), (low_too, high_too) = _rises(height, across), _rises(height, -across)
            cliffs |= high | high_too
            thick = high & high_too >> across
            ridges = blocks_of(low & low_too, (along, _STRAIGHT))
            foreign = bits(kinds != np.roll(kinds, across))
            logs = blocks_of(timber, (along, _STRAIGHT))
            self.fences |= high & high_too | thick | thick << across | ridges & foreign | logs
            self.ridges |= ridges
        beds = bits(kinds == blocks.by_name["farmland"].id)  # a raised one is still the field
        made, spiky = bits(signs.made.take(relief.top)), bits(signs.forms.take(relief.top) & SPIKY)
        self.fences = (self.fences | made & cliffs) & self.seen & ~(spiky | beds)
        self.ridges &= ~beds
        self.bars = cliffs | bits(relief.wet)

    def fenced_all_round(self) -> list[tuple[Bits, bool]]:
        """A fence that runs out of view parts the rim. Its short side is the inside."""
        walls = self.fences | self.ridges & self.seen
        if walls.bit_count() < _LEAST_FENCE:
            return []
        free = self.seen & ~grown(walls, self.board.level, _GAP)
        outside = unsure = 0
        rim = (self.rim & free).bit_count()
        for part in self.board.parts(self.rim, free):
            share = 3 * (part & self.rim).bit_count() / rim
            outside |= part if share >= 2 else 0
            unsure |= part if share >= 1 else 0
        return [(part, not part & unsure) for part in self.insides(outside, walls, walls)]

    def fenced_in_part(self) -> list[tuple[Bits, bool]]:
        """With a cliff, a shore or a hut of earth for a side."""
        if self.fences.bit_count() < _LEAST_FENCE:
            return []
        walls = self.fences | self.bars
        outside = self.board.flood(self.rim, self.seen & ~grown(walls, self.board.level, _GAP))
        insides = self.insides(outside, walls, self.fences)
        return [(part, True) for part in insides if not part & self.rim]

    def insides(self, outside: Bits, walls: Bits, fences: Bits) -> list[Bits]:
        level, unwalled = self.board.level, self.seen & ~walls
        outside = grown(outside, level, _GAP)  # up to the walls again, but not in at an opening
        # A few stray blocks make no pen, and the wild has many.
        rows = blocks_of(fences, (level[0], _STRAIGHT)) | blocks_of(fences, (level[1], _STRAIGHT))
        insides = []
        for part in self.board.parts(touching(rows, level), unwalled & ~outside):
            outline = grown(part, level) & ~part & self.seen
            fenced = (outline & fences).bit_count()
            if fenced >= max(_LEAST_FENCE, _FENCED_SHARE * outline.bit_count()):
                insides.append(part)
        return insides


def _rises(height: Heights, step: int) -> tuple[Bits, Bits]:
    """The spots that are higher than the one a step back, and those too high to jump to."""
    rise = height - np.roll(height, step)
    return bits(rise > 0), bits(rise > 1)


def _look_up(spots: Mask, corner: tuple[int, int], x: Positions, z: Positions) -> Mask:
    (depth, width), x, z = spots.shape, x - corner[0], z - corner[1]
    on_the_map = (x >= 0) & (x < width) & (z >= 0) & (z < depth)
    found: Mask = on_the_map & spots[np.clip(z, 0, depth - 1), np.clip(x, 0, width - 1)]
    return found

"""Yards, paths, platforms and heaps: patches that seen from above are too straight or too foreign.

None is surely a build. A flat hilltop may be square, and a boulder lies on the turf.
"""

from collections.abc import Iterator

import numpy as np

from aiplayer_pathfinding.bitboard import Bits, Board, bits, blocks_of, grown, touching
from aiplayer_pathfinding.protection.relief import UNSEEN, Heights, Relief
from aiplayer_pathfinding.protection.signs import ANNEX, DOUBTFUL, OUTBUILDING, STUFF, Marks, Signs
from aiplayer_world.gamedata import Blocks
from aiplayer_world.search import Mask

_MAP = Board(48, 48)  # a column and its neighbours
_MIDDLE = np.s_[16:32, 16:32]
_STRAIGHT = 3  # blocks of an edge
_LEAST_REGULAR, _LEAST_FOREIGN, _LEAST_PLATFORM = 6, 3, 16  # blocks
_RAGGED = 0.15  # the share of an outline, beyond a path's two ends, that may be in short pieces
_ON_SOIL = 0.7  # the share of a foreign patch
_MOST_CUT_OFF = 40  # blocks of an outline that are out of view; with more, the patch is the land
_BOULDER = 9  # blocks of ground under a lump of plain stone, which by itself is nobody's
_TWO_BY_TWO = (_MAP.east, 2), (_MAP.south, 2)
_DEPOSIT = 3  # blocks into the ground; nobody lays a floor or a footing so deep
_HILL = 1500  # blocks; nobody builds so solid a mass
_FOOTING = 2  # blocks under a patch that belong to it


def find_patches(relief: Relief, blocks: Blocks, signs: Signs) -> tuple[Marks, Heights] | None:
    """For the middle column of nine: the mark of each spot, and down to where it holds."""
    marks, depths = np.zeros((16, 16), np.uint8), relief.height[_MIDDLE].copy()
    for patch in _View(relief, blocks, signs).patches():
        spots = _MAP.mask(patch)
        outline = _MAP.mask(touching(patch, _MAP.level)) & ~spots
        rise = float(np.median(relief.height[spots]) - np.median(relief.height[outline]))
        if mark := _judge(relief, blocks, signs, patch, outline, rise):
            here = spots[_MIDDLE]
            marks[here] |= mark
            if rise > 0:
                depths[here] = np.minimum(depths[here], relief.height[outline].min() + 1)
    return (marks, depths - np.int16(_FOOTING)) if marks.any() else None


def _judge(
    relief: Relief, blocks: Blocks, signs: Signs, patch: Bits, outline: Mask, rise: float
) -> int:
    """The mark of a patch that stands out, and `rise` blocks over the land around."""
    spots, area = _MAP.mask(patch), patch.bit_count()
    top, around, depth = relief.top[spots], relief.top[outline], np.median(relief.depth[spots])
    earthen = signs.earth[top].all()
    if rise > 2 and rise * area > _HILL:
        return 0
    if rise <= 0 and earthen and not signs.soil[around].any():  # a pocket of earth in the rock
        return 0
    native = earthen or np.isin(around, top).mean() > 0.5
    if not native and (depth == 0 or depth - max(rise, 0) >= _DEPOSIT):
        return DOUBTFUL
    if rise <= 0 and depth == 1 and signs.soil[relief.bed[spots]].mean() > 0.5:
        return DOUBTFUL | OUTBUILDING
    squat = 0 < rise <= 3 and area <= _BOULDER and blocks_of(patch, *_TWO_BY_TWO) == patch
    if squat and (top == blocks.state("stone")).all():
        return OUTBUILDING
    return DOUBTFUL | (ANNEX if blocks.type(top[0]).falls else OUTBUILDING)


class _View:
    def __init__(self, relief: Relief, blocks: Blocks, signs: Signs) -> None:
        self.relief = relief
        self.usable = (signs.forms.take(relief.top) & STUFF != 0) & ~relief.wet
        self.usable &= ~signs.ore.take(relief.top)
        self.kinds = blocks.type_of.take(relief.top)
        self.turf = blocks.by_name["grass_block"].id
        self.seen = bits(relief.height != UNSEEN) & _MAP.inside(1)
        self.cut_off = touching(_MAP.inside(0) & ~self.seen, _MAP.level)
        self.shore = grown(bits(relief.wet) & self.seen, _MAP.level)
        self.shore &= bits(signs.loose.take(relief.top))
        self.on_soil = bits(signs.soil.take(relief.bed) & ~signs.earth.take(relief.top))

    def patches(self) -> Iterator[Bits]:
        usable, height = self.usable, self.relief.height
        cover = np.bincount(self.kinds.ravel()).argmax()
        for kind in np.unique(self.kinds[_MIDDLE][usable[_MIDDLE]]).tolist():
            if kind != self.turf:
                yield from filter(self.stands_out, self.pieces(usable & (self.kinds == kind)))
        # A yard may be of several kinds.
        mixed = usable & (self.kinds != cover) & (self.kinds != self.turf)
        yield from filter(self.stands_out, self.pieces(mixed))
        for level in np.unique(height[_MIDDLE][usable[_MIDDLE]])[-3:].tolist():
            for top in self.pieces(usable & (height >= level)):
                if top.bit_count() >= _LEAST_PLATFORM and _is_regular(top, self.seen):
                    yield top

    def pieces(self, spots: Mask) -> Iterator[Bits]:
        """Those that reach into the middle column, and are not the land itself."""
        cells = bits(spots) & self.seen
        pairs = cells & (cells >> _MAP.east | cells >> _MAP.south)
        for piece in _MAP.parts(grown(pairs, _MAP.level) & _MAP.inside(16), cells, corners=True):
            if (piece & self.cut_off).bit_count() <= _MOST_CUT_OFF:
                yield piece

    def stands_out(self, patch: Bits) -> bool:
        size = patch.bit_count()
        # Rivers leave discs of sand, clay and gravel in their banks.
        foreign = not patch & self.shore and (patch & self.on_soil).bit_count() >= _ON_SOIL * size
        if foreign and size >= _LEAST_FOREIGN:
            return True
        return size >= _LEAST_REGULAR and _is_regular(patch, self.seen)


def _is_regular(patch: Bits, seen: Bits) -> bool:
    east, south = _MAP.level
    other, outline, straight = seen & ~patch, 0, 0
    for across, along in ((east, south), (south, east)):
        for edge in (patch & other << across, patch & other >> across):
            outline += edge.bit_count()
            straight += blocks_of(edge, (along, _STRAIGHT)).bit_count()
    ends = 4 if straight >= 12 else 2
    return straight >= 8 and outline - straight <= ends + _RAGGED * outline * (outline > 24)

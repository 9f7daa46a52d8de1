"""Sets of cells as the bits of one integer, where a shift moves them all at once.

Shapes are found by hundreds of small steps over a box, and numpy spends longer on calling each
than Python does on a whole integer.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.search import Mask

Bits = int


class Board:
    """A box in the order y, z, x, or a map in the order z, x.

    What is shifted out of one side comes in at the other, so cells are kept off the sides with
    `inside`.
    """

    def __init__(self, *shape: int) -> None:
        self.shape = shape
        self.size = int(np.prod(shape))
        self.east, self.south, self.up = 1, shape[-1], shape[-1] * shape[-2]
        self.level = (self.east, self.south)
        self.axes = (*self.level, self.up)[: len(shape)]

    def inside(self, margin: int) -> Bits:
        """The cells at least so far from every side."""
        return _inside(self.shape, margin)

    def mask(self, cells: Bits) -> Mask:
        raw = (cells & self.inside(0)).to_bytes((self.size + 7) // 8, "little")
        flat = np.unpackbits(np.frombuffer(raw, np.uint8), count=self.size, bitorder="little")
        return flat.view(np.bool_).reshape(self.shape)

    def flood(self, cells: Bits, within: Bits, corners: bool = False) -> Bits:
        """All of `within` that is joined to the cells by a side, or with `corners` at all."""
        cells &= within
        while True:
            more = (grown if corners else touching)(cells, self.axes) & within
            if more == cells:
                return cells
            cells = more

    def parts(self, seeds: Bits, within: Bits, corners: bool = False) -> Iterator[Bits]:
        """Each joined piece of `within` that holds a seed."""
        seeds &= within
        while seeds:
            part = self.flood(seeds & -seeds, within, corners)
            seeds &= ~part
            yield part


def bits(mask: Mask | NDArray[np.integer[Any]]) -> Bits:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def touching(cells: Bits, steps: tuple[int, ...]) -> Bits:
    """With those that lie one step from them, either way."""
    more = cells
    for step in steps:
        more |= cells << step | cells >> step
    return more


def grown(cells: Bits, steps: tuple[int, ...], reach: int = 1) -> Bits:
    """With the square or the cube around each."""
    for step in steps * reach:
        cells |= cells << step | cells >> step
    return cells


def blocks_of(cells: Bits, *sides: tuple[int, int]) -> Bits:
    """The cells that lie in a full row, rectangle or box. Each side is a step and a length."""
    for step, length in sides:
        for _ in range(length - 1):
            cells &= cells >> step
        if not cells:
            return 0
    for step, length in sides:
        for _ in range(length - 1):
            cells |= cells << step
    return cells


@lru_cache(maxsize=32)
def _inside(shape: tuple[int, ...], margin: int) -> Bits:
    mask = np.zeros(shape, np.bool_)
    mask[tuple(slice(margin, side - margin) for side in shape)] = True
    return bits(mask)

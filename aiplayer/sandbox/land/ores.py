"""Veins of ore and blobs of rock, with vanilla's heights, counts, sizes and shapes."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.land.relief import MIN_Y, SIDE, around, chunk_rng
from aiplayer_world.gamedata import Blocks
from aiplayer_world.terrain import States

Ints = NDArray[np.int64]


class Deposit(NamedTuple):
    block: str
    tries: float  # in each chunk, on average
    low: int
    high: int
    peaked: bool  # likeliest halfway between low and high, or else even
    size: int
    shyness: float = 0.0  # the chance that a block beside air is left out


ROCKS = (
    Deposit("dirt", 7, 0, 160, False, 33),
    Deposit("gravel", 14, -64, 319, False, 33),
    *(Deposit(rock, 2, 0, 60, False, 64) for rock in ("granite", "diorite", "andesite")),
    *(Deposit(rock, 1 / 6, 64, 128, False, 64) for rock in ("granite", "diorite", "andesite")),
    Deposit("tuff", 2, -64, 0, False, 64),
)
ORES = (
    Deposit("coal_ore", 30, 136, 319, False, 17),
    Deposit("coal_ore", 20, 0, 192, True, 17, 0.5),
    Deposit("iron_ore", 90, 80, 384, True, 9),
    Deposit("iron_ore", 10, -24, 56, True, 9),
    Deposit("iron_ore", 10, -64, 72, False, 4),
    Deposit("gold_ore", 4, -64, 32, True, 9, 0.5),
    Deposit("gold_ore", 0.5, -64, -48, False, 9, 0.5),
    Deposit("redstone_ore", 4, -64, 15, False, 8),
    Deposit("redstone_ore", 8, -96, -32, True, 8),
    Deposit("diamond_ore", 7, -144, 16, True, 4, 0.5),
    Deposit("diamond_ore", 2, -64, -4, False, 8, 0.5),
    Deposit("diamond_ore", 1 / 9, -144, 16, True, 12, 0.7),
    Deposit("diamond_ore", 4, -144, 16, True, 8, 1.0),
    Deposit("lapis_ore", 2, -32, 32, True, 7),
    Deposit("lapis_ore", 4, -64, 64, False, 7, 1.0),
    Deposit("copper_ore", 16, -16, 112, True, 10),
    Deposit("emerald_ore", 100, -16, 480, True, 3),
)
_DEPOSITS = ROCKS + ORES
_TRIES, _LOW, _HIGH, _PEAKED, _, _SHYNESS = (
    np.array(values) for values in list(zip(*_DEPOSITS, strict=True))[1:]
)
_EMERALD = len(_DEPOSITS) - 1


def _vein_shapes(size: int, count: int, rng: np.random.Generator) -> list[Ints]:
    """Offsets [block, (y, z, x)] of veins: strings of balls along a short, level line."""
    along = np.arange(size) / size
    angle = rng.random((count, 1)) * np.pi
    start, end = rng.integers(-2, 1, (2, count, 1))
    reach = size / 8 * (1 - 2 * along)
    centres = start + (end - start) * along, np.cos(angle) * reach, np.sin(angle) * reach
    radius = ((np.sin(np.pi * along) + 1) * rng.random((count, size)) * size / 16 + 1) / 2
    furthest = size // 8 + 3
    span = np.arange(-furthest, furthest + 1)
    y, z, x = (((span + 0.5 - centre[..., None]) ** 2).astype(np.float32) for centre in centres)
    spare = (radius**2).astype(np.float32)[..., None, None] - z[..., None] - x[..., None, :]
    inside = (y[..., None, None] < spare[:, :, None]).any(axis=1)
    return [span[np.argwhere(vein)] for vein in inside]


class _Shapes(NamedTuple):
    """A stock of veins of every size, end to end, so that a chunk's are laid in one go."""

    offsets: NDArray[np.int16]  # [(y, z, x), block]
    start: Ints  # by shape
    length: Ints
    reach: Ints  # [(y, z, x), shape]: how far it extends from its origin
    first: Ints  # by deposit: its first shape, and how many it has
    choices: Ints


@cache
def _shapes() -> _Shapes:
    rng = np.random.default_rng(0)
    veins: list[Ints] = []
    stock = {}
    for size in sorted({deposit.size for deposit in _DEPOSITS}):
        stock[size] = len(veins), 512 // size
        veins += _vein_shapes(size, 512 // size, rng)
    length = np.array([len(vein) for vein in veins])
    first, count = np.array([stock[deposit.size] for deposit in _DEPOSITS]).T
    offsets = np.concatenate(veins).T.astype(np.int16, order="C")
    reach = np.array([abs(vein).max(axis=0, initial=0) for vein in veins]).T
    return _Shapes(offsets, np.cumsum(length) - length, length, reach, first, count)


@lru_cache(maxsize=256)
def _veins(seed: int, cx: int, cz: int) -> Ints:
    """[(y, z, x, deposit, shape), vein] for the veins that start in a chunk."""
    rng = chunk_rng(seed, "ore", cx, cz)
    tries = (_TRIES + rng.random(len(_TRIES))).astype(np.int64)
    kind = np.repeat(np.arange(len(_TRIES)), tries)
    x, z, one, other, pick = rng.random((5, len(kind)))
    share = np.where(_PEAKED[kind], (one + other) / 2, one)
    y = _LOW[kind] - MIN_Y + share * (_HIGH - _LOW + 1)[kind]
    shape = _shapes().first[kind] + pick * _shapes().choices[kind]
    return np.floor([y, (cz + z) * 16, (cx + x) * 16, kind, shape]).astype(np.int64)


class Ores:
    def __init__(self, seed: int, blocks: Blocks) -> None:
        self._seed = seed
        self._air = blocks.air
        self._host = blocks.mask(["stone", "deepslate", "granite", "diorite", "andesite", "tuff"])
        self._deep = blocks.mask(["deepslate", "tuff"])
        self._states = np.array([blocks.state(deposit.block) for deposit in _DEPOSITS], np.uint16)
        deep_names = [rock.block for rock in ROCKS] + [f"deepslate_{ore.block}" for ore in ORES]
        self._deep_states = np.array([blocks.state(name) for name in deep_names], np.uint16)

    def lay(self, states: States, cx: int, cz: int, mountain: bool) -> None:
        """Put the veins into the rock of a chunk, which is given with its rim."""
        cells, kinds = self._cells(len(states), cx, cz, mountain)
        flat = states.reshape(-1)
        is_rock = kinds < len(ROCKS)
        self._replace(flat, cells[is_rock], kinds[is_rock])
        cells, kinds = cells[~is_rock], kinds[~is_rock]
        steps = np.array([1, -1, SIDE, -SIDE, SIDE * SIDE, -SIDE * SIDE])
        exposed = (flat[cells + steps[:, None]] == self._air).any(axis=0)
        luck = chunk_rng(self._seed, "air", cx, cz).random(len(cells))
        kept = ~exposed | (luck >= _SHYNESS[kinds])
        self._replace(flat, cells[kept], kinds[kept])

    def _cells(self, height: int, cx: int, cz: int, mountain: bool) -> tuple[Ints, Ints]:
        """The flat index and the deposit of each block of a vein that falls in the chunk."""
        veins = np.concatenate([_veins(self._seed, *chunk) for chunk in around(cx, cz)], axis=1)
        veins[1:3] -= np.array([[cz * 16], [cx * 16]])
        shapes = _shapes()
        origin, reach = veins[:3], shapes.reach.take(veins[4], axis=1)
        y, z, x = (origin + reach >= 0) & (origin - reach < np.array([[height], [16], [16]]))
        veins = veins.compress(y & z & x & ((veins[3] != _EMERALD) | mountain), axis=1)
        length = shapes.length[veins[4]]
        skip = shapes.start[veins[4]] - (np.cumsum(length) - length)
        offsets = shapes.offsets.take(np.repeat(skip, length) + np.arange(length.sum()), axis=1)
        y, z, x = np.repeat(veins[:3].astype(np.int16), length, axis=1) + offsets
        inside = np.flatnonzero(((x | z) >> 4 == 0) & (y > 0) & (y < height - 1))
        cells = y.take(inside).astype(np.int64) * SIDE**2 + ((z + 1) * SIDE + x + 1).take(inside)
        return cells, np.repeat(veins[3], length).take(inside)

    def _replace(self, flat: States, cells: Ints, kinds: Ints) -> None:
        old = flat.take(cells)
        new = np.where(self._deep.take(old), self._deep_states[kinds], self._states[kinds])
        flat[cells] = np.where(self._host.take(old), new, old)

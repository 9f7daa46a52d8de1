"""The trees of generated land, and of saplings."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.land.relief import (
    INNER,
    MIN_Y,
    SEA_LEVEL,
    TREE_LINE,
    Biome,
    Relief,
    around,
    chunk_rng,
)
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.terrain import States

Tree = NDArray[np.int64]  # [(x, y, z, state, distance from a log), block]
Shape = tuple[set[Pos], set[Pos]]  # logs and leaves, with the foot of the trunk at the origin

TALLEST = 24
FURTHEST_LEAF = 6
VARIANTS = 6
PLOT = 4  # one trunk at most stands in each square of this side


def _disc(centre: Pos, radius: int, corners: Callable[[], bool] = lambda: False) -> Iterator[Pos]:
    x, y, z = centre
    for dx, dz in product(range(-radius, radius + 1), repeat=2):
        if not radius or abs(dx) + abs(dz) < 2 * radius or corners():
            yield x + dx, y, z + dz


def _round(rng: Random, shortest: int) -> Shape:
    height = shortest + rng.randrange(3)
    leaves = set(_disc((0, height, 0), 1))
    for depth, radius in ((1, 1), (2, 2), (3, 2)):
        leaves.update(_disc((0, height - depth, 0), radius, lambda: rng.random() < 0.5))
    return {(0, y, 0) for y in range(height)}, leaves


def _conical(rng: Random) -> Shape:
    height = rng.randint(6, 9)
    tiers = zip(range(height + 1, rng.randint(0, 2), -1), (0, 1, 0, 1, 2, 1, 2, 3, 2), strict=False)
    leaves = {leaf for y, radius in tiers for leaf in _disc((0, y, 0), radius)}
    return {(0, y, 0) for y in range(height)}, leaves


def _leaning(rng: Random) -> Shape:
    upright, lean = rng.randint(3, 5), rng.randint(1, 3)
    dx, dz = rng.choice(((1, 0), (-1, 0), (0, 1), (0, -1)))
    logs = [(0, y, 0) for y in range(upright)]
    logs += [(dx * step, upright - 1 + step, dz * step) for step in range(1, lean + 1)]
    x, y, z = logs[-1]
    return set(logs), {*_disc((x, y, z), 3), *_disc((x, y + 1, z), 1, lambda: True)}


def _giant(rng: Random, shortest: int = 12, tallest: int = TALLEST - 3) -> Shape:
    height = rng.randint(shortest, tallest)
    trunk = list(product((0, 1), repeat=2))
    crown = product(trunk, ((height - 2, 4), (height - 1, 3), (height, 2)))
    leaves = {leaf for (x, z), (y, radius) in crown for leaf in _disc((x, y, z), radius)}
    # The trunk starts below the ground, so that all four quarters of it stand on a slope.
    return {(x, y, z) for x, z in trunk for y in range(-2, height)}, leaves


_KINDS: dict[str, tuple[str, Callable[[Random], Shape]]] = {
    "oak": ("oak", lambda rng: _round(rng, 4)),
    "birch": ("birch", lambda rng: _round(rng, 5)),
    "spruce": ("spruce", _conical),
    "acacia": ("acacia", _leaning),
    "jungle": ("jungle", lambda rng: _round(rng, 7)),
    "giant": ("jungle", _giant),
    "cherry": ("cherry", lambda rng: _round(rng, 7)),
    "dark_oak": ("dark_oak", lambda rng: _giant(rng, 6, 9)),
    "pale_oak": ("pale_oak", lambda rng: _giant(rng, 6, 9)),
}
# The chance of a tree in a plot, and the kinds to draw from.
_WOODS: dict[int, tuple[float, tuple[str, ...]]] = {
    Biome.PLAINS: (0.01, ("oak",)),
    Biome.FOREST: (0.4, ("oak", "oak", "oak", "birch")),
    Biome.TAIGA: (0.35, ("spruce",)),
    Biome.SNOWY_TAIGA: (0.2, ("spruce",)),
    Biome.SAVANNA: (0.07, ("acacia", "acacia", "acacia", "oak")),
    Biome.JUNGLE: (0.45, ("jungle", "jungle", "jungle", "oak", "oak", "giant")),
    Biome.DESERT: (0.0, ()),
}


@lru_cache(maxsize=256)
def tree_of(blocks: Blocks, kind: str, variant: int) -> Tree:
    wood, grow = _KINDS[kind]
    logs, leaves = grow(Random(variant))
    rows = [(*log, blocks.state(f"{wood}_log"), 0) for log in sorted(logs)]
    ring, leaves = logs, leaves - logs
    for distance in range(1, FURTHEST_LEAF + 1):
        ring = {beside(pos, face) for pos in ring for face in Face} & leaves
        leaves -= ring
        state = blocks.state(f"{wood}_leaves", distance=str(distance), persistent="false")
        rows += [(*leaf, state, distance) for leaf in sorted(ring)]
    return np.array(rows).T


class Woods:
    def __init__(self, seed: int, blocks: Blocks, relief: Callable[[int, int], Relief]) -> None:
        self._seed = seed
        self._blocks = blocks
        self._relief = relief
        self._rooted_in = lru_cache(maxsize=128)(self._grow)

    def plant(self, states: States, cx: int, cz: int) -> None:
        """Put into a chunk's air every part of a tree that reaches it."""
        trees = np.concatenate([self._rooted_in(*chunk) for chunk in around(cx, cz)], axis=1)
        trees = trees[:, (trees[0] >> 4 == cx) & (trees[2] >> 4 == cz) & (trees[1] < len(states))]
        # Where crowns meet, the log or the leaf nearest to one is written last.
        x, y, z, state, _ = trees[:, np.argsort(-trees[4], kind="stable")]
        there = states[y, z & 15, x & 15]
        states[y, z & 15, x & 15] = np.where(there == self._blocks.air, state, there)

    def _grow(self, cx: int, cz: int) -> Tree:
        relief = self._relief(cx, cz)
        tops, biomes, mouths = relief.top[INNER], relief.biome[INNER], relief.mouths[INNER]
        plots = list(product(range(0, 16, PLOT), repeat=2))
        rolls = chunk_rng(self._seed, "tree", cx, cz).integers(6000, size=(len(plots), 5)).tolist()
        trees = [np.empty((5, 0), np.int64)]
        for (x, z), (dx, dz, luck, kind, variant) in zip(plots, rolls, strict=True):
            x, z = x + dx % (PLOT - 1), z + dz % (PLOT - 1)
            chance, kinds = _WOODS[biomes.item(z, x)]
            top = tops.item(z, x)
            if luck < chance * 6000 and SEA_LEVEL + 1 < top < TREE_LINE and not mouths[z, x]:
                tree = tree_of(self._blocks, kinds[kind % len(kinds)], variant % VARIANTS)
                foot = np.array([cx * 16 + x, top + 1 - MIN_Y, cz * 16 + z, 0, 0])
                trees.append(tree + foot[:, None])
        return np.concatenate(trees, axis=1)

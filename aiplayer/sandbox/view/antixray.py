"""Paper's anti-xray: buried ore looks like rock (mode 1), or all rock like ore (mode 2)."""

import itertools

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.geometry import Pos
from aiplayer_world.opacity import opaque
from aiplayer_world.terrain import Terrain

CEILING_Y = 64

_METALS = ("coal", "copper", "iron", "gold", "lapis", "redstone", "diamond", "emerald")
_OVERWORLD = (
    *(f"{kind}{metal}_ore" for metal in _METALS for kind in ("", "deepslate_")),
    *("raw_copper_block", "raw_iron_block", "mossy_cobblestone", "obsidian", "clay"),
)
_NETHER = ("ancient_debris", "nether_gold_ore", "nether_quartz_ore")
_WITHIN_TWO = [
    offset for offset in itertools.product(range(-2, 3), repeat=3) if 0 < sum(map(abs, offset)) <= 2
]


class AntiXray:
    def __init__(self, terrain: Terrain, mode: int, seed: int, nether: bool) -> None:
        blocks = terrain.blocks
        hidden = _NETHER if nether else _OVERWORLD
        rocks = ("netherrack", "netherrack") if nether else ("stone", "deepslate")
        self._terrain = terrain
        self._mode = mode
        self._seed = seed % 2**32
        self._opaque = opaque(blocks) & ~blocks.mask(["ice"])
        self._disguised = blocks.mask(hidden if mode == 1 else (*hidden, *rocks))
        self._decoys = np.array([blocks.state(name) for name in hidden], np.uint16)
        self._rock, self._deep_rock = (blocks.state(name) for name in rocks)

    def disguise(self, cx: int, cz: int) -> list[NDArray[np.uint16]]:
        """The lowest sections of a column as clients get them. Its neighbours must be loaded."""
        x, y, z = cx * 16, self._terrain.min_y, cz * 16
        top = min(CEILING_Y, y + self._terrain.height)
        padded = self._terrain.region((x - 1, y - 1, z - 1), (x + 17, top + 1, z + 17))
        solid = self._opaque.take(padded)
        states = padded[1:-1, 1:-1, 1:-1]
        buried = self._disguised.take(states)
        buried &= solid[:-2, 1:-1, 1:-1] & solid[2:, 1:-1, 1:-1]
        buried &= solid[1:-1, :-2, 1:-1] & solid[1:-1, 2:, 1:-1]
        buried &= solid[1:-1, 1:-1, :-2] & solid[1:-1, 1:-1, 2:]
        if self._mode == 1:
            covers = np.where(np.arange(y, top) < 0, self._deep_rock, self._rock)[:, None, None]
        else:
            rng = np.random.default_rng((self._seed, cx % 2**32, cz % 2**32))
            covers = self._decoys.take(rng.integers(len(self._decoys), size=states.shape))
        return list(np.where(buried, covers, states).astype(np.uint16).reshape(-1, 16, 16, 16))

    def opens(self, old: int, new: int) -> bool:
        return bool(self._opaque[old] and not self._opaque[new])

    def revealed_by(self, pos: Pos) -> list[Pos]:
        """The blocks whose true state is sent when the one at `pos` is hit or opened."""
        around = ((pos[0] + dx, pos[1] + dy, pos[2] + dz) for dx, dy, dz in _WITHIN_TWO)
        return [
            near
            for near in around
            if near[1] < CEILING_Y and self._disguised[self._terrain.get(*near)]
        ]

"""Sheep eat grass, and the grass around grows back over the bare spot."""

from itertools import product
from random import Random

from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.geometry import Face, Pos, beside, block_at
from aiplayer_world.terrain import Terrain

_TUFTS = ("grass", "short_grass", "fern", "short_dry_grass", "tall_dry_grass")
_MEAL_TICKS = 1200  # by which a lamb grows
# A block has 3 random ticks in 4,096, and grass then tries 4 of the 45 cells around it.
_SPREAD = 3 / 4096 * 4 / 45
_SOWN_FROM = tuple(product((-1, 0, 1), (-1, 0, 1, 2, 3), (-1, 0, 1)))


class Grazing:
    def __init__(self, terrain: Terrain, seed: int) -> None:
        self._terrain = terrain
        self._rng = Random(f"grass {seed}")
        self._bare: list[Pos] = []

    def graze(self, sheep: Mob) -> None:
        terrain, feet = self._terrain, block_at(sheep.position)
        if terrain.name(feet) in _TUFTS:
            terrain.set(*feet, terrain.blocks.air)
        elif terrain.name(ground := beside(feet, Face.DOWN)) == "grass_block":
            terrain.set(*ground, terrain.blocks.state("dirt"))
            self._bare.append(ground)
        else:
            return
        sheep.sheared = False
        if sheep.baby:
            sheep.age = min(sheep.age + _MEAL_TICKS, 0)

    def regrow(self, ticks: int) -> None:
        terrain, most = self._terrain, ticks * _SPREAD * len(_SOWN_FROM)
        for x, y, z in [pos for pos in self._bare if self._rng.random() < most]:
            dx, dy, dz = self._rng.choice(_SOWN_FROM)
            if terrain.name((x, y, z)) != "dirt" or terrain.blocks.boxes(terrain.get(x, y + 1, z)):
                self._bare.remove((x, y, z))
            elif terrain.name((x + dx, y + dy, z + dz)) == "grass_block":
                terrain.set(x, y, z, terrain.blocks.state("grass_block"))
                self._bare.remove((x, y, z))

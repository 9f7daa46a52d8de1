"""What a random tick does to plants and to farmland."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

import numpy as np

from aiplayer.sandbox.blocks import farming, saplings
from aiplayer.sandbox.blocks.farming import FRUITS, RIPE_AGE, age_of
from aiplayer.sandbox.blocks.random_ticks import RandomTicks
from aiplayer.sandbox.blocks.states import amend, word
from aiplayer.sandbox.mobs.light import Light
from aiplayer.sandbox.player import Player
from aiplayer_world.gamedata import Blocks, GameData
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.search import Mask, may_hold
from aiplayer_world.terrain import Terrain

_LEAST_LIGHT = 9
_TICKED_WITHIN = 128  # blocks from a player, of a chunk's middle
_ODDS = {"nether_wart": 10, "sweet_berry_bush": 5, "cocoa": 5}  # one random tick in so many
_STALKS = ("sugar_cane", "cactus", "bamboo", "bamboo_sapling")
_STALK_HEIGHT, _STALK_AGE, _FLOWERING_AGE = 3, 15, 8
_BAMBOO_HEIGHT, _BAMBOO_MAY_STOP = 16, 11
_WET = 7


@cache
def _growing(blocks: Blocks) -> Mask:
    """By state, whether a random tick may change it."""
    found = blocks.mask([*RIPE_AGE, *_STALKS, *saplings.TREES, "farmland"])
    for plant, age in RIPE_AGE.items():
        if plant not in FRUITS:
            found &= ~(blocks.mask([plant]) & blocks.where("age", str(age)))
    return found & ~(blocks.mask(["bamboo"]) & blocks.where("stage", "1"))


class Growth:
    def __init__(
        self,
        data: GameData,
        terrain: Terrain,
        light: Light,
        ticks: RandomTicks,
        rng: Random,
        players: Callable[[], Sequence[Player]],
    ) -> None:
        self.data, self.terrain, self.rng = data, terrain, rng
        self._blocks = data.blocks
        self._light = light
        self._ticks = ticks
        self._players = players
        self._growing = _growing(data.blocks)
        self._stalks = data.blocks.mask(_STALKS)
        # Of cane and cactus. The game tells no client when these change.
        self._ages: dict[Pos, int] = {}
        terrain.block_listeners.append(self._block_changed)

    def notice(self, cx: int, cz: int) -> None:
        """The plants of a column that has just loaded grow without being disturbed."""
        terrain = self.terrain
        for sy in range(terrain.min_y >> 4, (terrain.min_y + terrain.height) >> 4):
            if may_hold(terrain, (cx, sy, cz), self._growing):
                found = self._growing.take(terrain.section(cx, sy, cz))
                for y, z, x in np.argwhere(found).tolist() if found.ndim and found.any() else ():
                    self._enlist((cx * 16 + x, sy * 16 + y, cz * 16 + z))

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        if old != new:
            self._ages.pop(pos, None)
            self._enlist(pos)
            if self._stalks[old] or new == self._blocks.air:
                self._enlist(beside(pos, Face.DOWN))

    def _is_growing(self, pos: Pos) -> bool:
        state = self.terrain.get(*pos)
        return bool(self._growing[state]) and (not self._stalks[state] or self.has_air_above(pos))

    def _enlist(self, pos: Pos) -> None:
        if self._is_growing(pos):
            self._ticks.wait(self._take_turn, pos, self.rng)

    def _take_turn(self, pos: Pos) -> None:
        middle = pos[0] // 16 * 16 + 8, pos[2] // 16 * 16 + 8
        gaps = [math.dist(middle, each.motion.position[::2]) for each in self._players()]
        if self._is_growing(pos) and min(gaps, default=0) < _TICKED_WITHIN:
            self.random_tick(pos)
        self._enlist(pos)

    def random_tick(self, pos: Pos) -> None:
        name, rng, above = self.terrain.name(pos), self.rng, beside(pos, Face.UP)
        if name == "farmland":
            self._moisten(pos)
        elif name in saplings.TREES:
            # Unlike a crop, it goes by the light as the time of day leaves it.
            if rng.randrange(7) == 0 and self._light.brightness(above) >= _LEAST_LIGHT:
                saplings.advance(self.data, self.terrain, pos, rng)
        elif name.startswith("bamboo"):
            if rng.randrange(3) == 0 and self._is_lit(above):
                self.raise_bamboo(pos)
        elif name in _STALKS:
            self._age_stalk(pos, name)
        elif name in _ODDS:
            if rng.randrange(_ODDS[name]) == 0 and (
                name != "sweet_berry_bush" or self._is_lit(above)
            ):
                self.add_age(pos, 1)
        elif rng.random() < farming.growth_chance(self.terrain, pos) and self._is_lit(pos):
            if age_of(self.terrain, pos) < RIPE_AGE[name]:
                self.add_age(pos, 1)
            else:
                self._bear_fruit(pos, name)

    def add_age(self, pos: Pos, stages: int) -> None:
        age = min(age_of(self.terrain, pos) + stages, RIPE_AGE[self.terrain.name(pos)])
        amend(self.terrain, pos, age=str(age))

    def has_air_above(self, pos: Pos) -> bool:
        return self.terrain.name(beside(pos, Face.UP)) in ("air", "cave_air")

    def raw_light(self, pos: Pos) -> int:
        """With the sky as at noon."""
        return 15 if self._light.under_sky(pos) else max(self._light.levels(pos))

    def _is_lit(self, pos: Pos) -> bool:
        return self.raw_light(pos) >= _LEAST_LIGHT

    def _moisten(self, pos: Pos) -> None:
        terrain = self.terrain
        moisture = int(terrain.properties(pos)["moisture"])
        if farming.is_near_water(terrain, pos):
            if moisture < _WET:
                amend(terrain, pos, moisture=str(_WET))
        elif moisture:
            amend(terrain, pos, moisture=str(moisture - 1))
        elif not farming.keeps_farmland(self.data, terrain.name(beside(pos, Face.UP))):
            terrain.set(*pos, self._blocks.state("dirt"))

    def _bear_fruit(self, stem: Pos, name: str) -> None:
        terrain, side = self.terrain, self.rng.choice(SIDES)
        spot = beside(stem, side)
        ground = terrain.name(beside(spot, Face.DOWN))
        if terrain.name(spot) == "air" and farming.is_soil(self.data, ground):
            terrain.set(*spot, self._blocks.state(FRUITS[name]))
            terrain.set(*stem, self._blocks.state(f"attached_{name}", facing=word(side)))

    def _height(self, top: Pos) -> int:
        (x, y, z), name, height = top, self.terrain.name(top), 1
        while self.terrain.name((x, y - height, z)) == name:
            height += 1
        return height

    def _age_stalk(self, pos: Pos, name: str) -> None:
        terrain, above, height = self.terrain, beside(pos, Face.UP), self._height(pos)
        age = self._ages.get(pos, age_of(terrain, pos))
        self._ages[pos] = min(age + 1, _STALK_AGE)
        if name == "cactus" and age == _FLOWERING_AGE and "cactus_flower" in self._blocks.by_name:
            clear = not any(self._blocks.boxes(terrain.get(*beside(above, s))) for s in SIDES)
            if clear and self.rng.random() <= (0.25 if height >= _STALK_HEIGHT else 0.1):
                terrain.set(*above, self._blocks.state("cactus_flower"))
        elif age == _STALK_AGE and height < _STALK_HEIGHT:
            self._ages[pos] = 0
            terrain.set(*above, self._blocks.state(name))

    def raise_bamboo(self, top: Pos) -> bool:
        """By one block, if it may grow on. Its leaves and its thickness are left out."""
        terrain, height = self.terrain, self._height(top)
        stopped = terrain.properties(top).get("stage") == "1" or height >= _BAMBOO_HEIGHT
        if stopped or not self.has_air_above(top):
            return False
        last = height == _BAMBOO_HEIGHT - 1 or (
            height >= _BAMBOO_MAY_STOP and self.rng.random() < 0.25
        )
        terrain.set(*beside(top, Face.UP), self._blocks.state("bamboo", stage=str(int(last))))
        return True

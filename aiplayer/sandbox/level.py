"""One dimension: its blocks, containers, dropped items and mobs."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from aiplayer.sandbox.blocks.growth import Growth
from aiplayer.sandbox.blocks.nature import Nature
from aiplayer.sandbox.daytime import Daytime
from aiplayer.sandbox.dimensions import NETHER, OVERWORLD
from aiplayer.sandbox.items.containers import Containers
from aiplayer.sandbox.items.displays import Displays
from aiplayer.sandbox.items.drops import Drops
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.belongings import Belongings
from aiplayer.sandbox.land.biomes import BiomeMap
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.land.source import Land, standing_y
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.population import Population
from aiplayer.sandbox.mobs.sculk import Sculk
from aiplayer.sandbox.mobs.spawning.saved import SavedMobs
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.view.antixray import AntiXray
from aiplayer_world.geometry import Column, Pos, Vec
from aiplayer_world.terrain import States, Terrain

if TYPE_CHECKING:
    from aiplayer.sandbox.levels import Levels

SLEEP_TICKS = 100
SPARE_COLUMNS = 128  # kept out of view, for a player who walks to and fro over a chunk border

_MIDNIGHT = 18000  # No sun shines on the mobs of the Nether and the End.


def column_at(point: Vec) -> Column:
    return math.floor(point[0]) >> 4, math.floor(point[2]) >> 4


class Level:
    def __init__(self, levels: "Levels", land: Land, spawn: tuple[int, int] | None = None) -> None:
        """Only the home level is given a `spawn`."""
        data, settings = levels.data, levels.settings
        self.levels = levels
        self.data = data
        self.settings = settings
        self.dimension = land.dimension
        self.ticks = levels.ticks
        self.daytime = levels.daytime
        self.online = levels.online  # in any level
        self.new_entity_id = levels.new_entity_id
        self.rng = random.Random(settings.seed if spawn else f"{land.dimension} {settings.seed}")
        self.terrain = Terrain(data.blocks, land.min_y, land.height)
        self.claims: list[tuple[Pos, Pos]] = []  # two corners, both inside
        self.drops = Drops(data, self.terrain, self.rng, self.new_entity_id)
        self.containers = Containers(data, self.terrain, self.drops.spill)
        self.displays = Displays(self.terrain, self.drops.spill, self.new_entity_id)
        self.furnaces = self.containers.furnaces
        nether, overworld = self.dimension == NETHER, self.dimension == OVERWORLD
        self.anti_xray = (
            AntiXray(self.terrain, settings.anti_xray, settings.seed, nether)
            if settings.anti_xray
            else None
        )
        self.nature = Nature(data, self.terrain, self.rng, self.drops.pop, nether=nether)
        self.drops.as_dropped = self.containers.as_dropped
        self.containers.lid_listeners.append(self.nature.redstone.lid_moved)
        self._land = land
        self._spawn = spawn
        self._beyond_land: set[Column] = set()
        self._furnished: set[Column] = set()  # once, though a column may be loaded again
        self._changed: set[Column] = set()
        self._watchers: Counter[Column] = Counter()
        self._spare: dict[Column, None] = {}  # oldest first
        self.terrain.block_listeners.append(self._block_changed)
        self.biomes = BiomeMap(land)
        daytime = self.daytime if overworld else Daytime(_MIDNIGHT)
        habitat = Habitat(self.terrain, self.biomes, daytime, settings)
        # Its own stream, so that plants leave the luck of digging as it would be without them.
        luck, ticks = random.Random(f"growth {settings.seed}"), self.nature.random_ticks
        self.growth = Growth(data, self.terrain, habitat.light, ticks, luck, lambda: self.players)
        saved = SavedMobs(land.entity_regions if isinstance(land, AnvilLand) else ())
        self.mobs = Population(data, habitat, settings, self.drops, self.new_entity_id, saved)
        if settings.monsters and settings.difficulty != "peaceful" and overworld:
            self.mobs.let_monsters_spawn(self.spawn)
        self._sculk = Sculk(self.mobs, self.drops)
        self.containers.lid_listeners.append(self._sculk.lid_moved)
        if spawn:
            self.load_around(self.spawn)

    @cached_property
    def spawn(self) -> Vec:
        """In the home level, the world's spawn. In another, a safe place to stand."""
        x, z = self._spawn or self._land.spawn()
        return x + 0.5, float(standing_y(self._land, self.data.blocks, x, z)), z + 0.5

    @property
    def players(self) -> list[Player]:
        """Those online who are here."""
        return [each for each in self.online.values() if each.dimension == self.dimension]

    def tick(self, players: Sequence[Player]) -> None:
        self.nature.redstone.tread(each.motion.box for each in players if each.alive)
        self.nature.tick()
        self.containers.tick(self.ticks)
        self.drops.tick(players)
        self.drops.orbs.tick(self.ticks, players)
        if self._all_asleep():
            self.daytime.skip_to_morning()
        self.mobs.tick(self.ticks)
        self._sculk.tick()

    def load(self, column: Column) -> bool:
        """Brings a column into the terrain, unless the land has none there."""
        if column not in self.terrain.columns and column not in self._beyond_land:
            sections = self._land.column(*column)
            if sections is None:
                self._beyond_land.add(column)
            else:
                self.terrain.set_column(*column, list(sections))
                self.growth.notice(*column)
                self._notice_extras(column)
        return column not in self._beyond_land

    def built_blocks(self, column: Column, name: str) -> Iterator[Pos]:
        """Where a column has this block, which no generator makes. It loads nothing."""
        land, (cx, cz) = self._land, column
        if column in self.terrain.columns:
            heights = range(land.min_y >> 4, (land.min_y + land.height) >> 4)
            sections = [self.terrain.section(cx, sy, cz) for sy in heights]
        elif isinstance(land, GeneratedLand) or (
            isinstance(land, AnvilLand) and not land.mentions(column, name)
        ):
            return
        else:
            sections = land.column(cx, cz) or []
        kind = self.data.blocks.by_name[name]
        for index, section in enumerate(sections):
            if np.any(found := (kind.min_state <= section) & (section <= kind.max_state)):
                for y, z, x in np.argwhere(np.broadcast_to(found, (16, 16, 16))).tolist():
                    yield cx * 16 + x, land.min_y + index * 16 + y, cz * 16 + z

    def load_around(self, point: Vec) -> None:
        cx, cz = column_at(point)
        for dx, dz in itertools.product((-1, 0, 1), repeat=2):
            self.load((cx + dx, cz + dz))

    def rewrite(self, column: Column, sections: Sequence[int | States]) -> None:
        """Changes a loaded column as a whole, with no word of each block."""
        self._changed.add(column)
        self.terrain.set_column(*column, sections)

    def watch(self, column: Column) -> None:
        self._watchers[column] += 1
        self._spare.pop(column, None)

    def unwatch(self, column: Column) -> None:
        """In time frees a column that nobody sees, if the land can supply it again as it is."""
        self._watchers[column] -= 1
        if not self._watchers[column]:
            del self._watchers[column]
            self._spare[column] = None
        if len(self._spare) > SPARE_COLUMNS:
            oldest = next(iter(self._spare))
            del self._spare[oldest]
            if oldest not in self._changed:
                self.terrain.drop_column(*oldest)
                self.biomes.forget(*oldest)

    def protects(self, pos: Pos) -> bool:
        radius = self.settings.spawn_protection
        if radius <= 0 or self is not self.levels.home:
            return False
        return all(abs(pos[axis] - math.floor(self.spawn[axis])) <= radius for axis in (0, 2))

    def claimed(self, pos: Pos) -> bool:
        return any(
            all(min(a, b) <= part <= max(a, b) for a, b, part in zip(*claim, pos, strict=True))
            for claim in self.claims
        )

    def _furnish(self, saved: Belongings) -> None:
        for pos, held in saved.stores.items():
            self.containers.restore(pos, held)
        self.displays.signs |= saved.signs
        for frame in saved.frames:
            self.displays.hang(frame)

    def _notice_extras(self, column: Column) -> None:
        if isinstance(self._land, AnvilLand) and column not in self._furnished:
            self._furnished.add(column)
            self._furnish(self._land.extras[column].belongings)
        if isinstance(self._land, AnvilLand) and self.settings.monsters:
            extras, inhabited = self._land.extras[column], self.mobs.habitat.inhabited
            inhabited[column] = max(inhabited[column], extras.inhabited)
            for pos, kind in extras.spawners.items():
                self.mobs.spawners.set(pos, kind)

    def _all_asleep(self) -> bool:
        """The scripted owner counts as asleep."""
        since = [each.player.asleep_since for each in self.mobs.habitat.visitors]
        return bool(since) and all(
            tick is not None and self.ticks - tick >= SLEEP_TICKS for tick in since
        )

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        self._changed.add((pos[0] >> 4, pos[2] >> 4))

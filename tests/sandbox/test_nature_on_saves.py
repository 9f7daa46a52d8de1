"""Terrain that the game left at rest must be at rest under our rules too."""

from itertools import product
from random import Random

import numpy as np
import pytest

from aiplayer.sandbox.blocks import support
from aiplayer.sandbox.blocks.nature import Nature
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain

DATA = load(775)
LOW, HIGH = (-64, -64, -64), (64, 128, 64)


def loaded(shared, chunks):
    land = AnvilLand(shared / "worlds" / "savanna-coast-1.20.1", DATA)
    terrain = Terrain(DATA.blocks, land.min_y, land.height)
    for chunk in chunks:
        terrain.set_column(*chunk, land.column(*chunk))
    return terrain


@pytest.fixture
def terrain(shared):
    return loaded(shared, product(range(-5, 5), repeat=2))


def found(terrain, mask, low=LOW, high=HIGH):
    cells = np.argwhere(mask[terrain.region(low, high)])[:, [2, 0, 1]] + low
    return {pos: terrain.get(*pos) for pos in map(tuple, cells.tolist())}


def test_streams_that_are_taken_away_run_again_as_the_game_had_them(terrain):
    streams = found(terrain, DATA.blocks.fluid_level > 0)
    nature = Nature(DATA, terrain, Random(0), lambda place, stack: None)
    for pos in streams:
        terrain.set(*pos, DATA.blocks.air)
    for _ in range(3000):
        nature.tick()
    assert len(streams) > 500
    assert found(terrain, DATA.blocks.fluid_level > 0) == streams


def test_plants_that_the_game_placed_are_supported(terrain):
    rules = support.rules(DATA)
    plants = found(terrain, np.isin(np.arange(DATA.blocks.unloaded + 1), list(rules)))
    kept = sum(rules[state](terrain, pos, state) == state for pos, state in plants.items())
    assert len(plants) > 5000
    assert kept > 0.99 * len(plants)  # the save has a few vines and fires with no support


def test_the_stairs_fences_and_beds_of_a_village_keep_the_shapes_that_the_game_gave(shared):
    terrain, rules = loaded(shared, product(range(5, 12), (-13, -12))), support.rules(DATA)
    names = [name for tag in ("stairs", "fences", "beds") for name in DATA.block_tags[tag]]
    mask = DATA.blocks.mask([*names, "glass_pane", "chest"])
    built = found(terrain, mask, (80, 60, -208), (192, 90, -176))
    assert len(built) > 150
    assert {pos: rules[state](terrain, pos, state) for pos, state in built.items()} == built

"""Terrain that the game left at rest must be at rest under our rules too."""

from itertools import product
from random import Random

import numpy as np
import pytest

from aiplayer.sandbox import support
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.nature import Nature
from world.gamedata import load
from world.terrain import Terrain

DATA = load(775)
LOW, HIGH = (-64, -64, -64), (64, 128, 64)


@pytest.fixture
def terrain(shared):
    land = AnvilLand(shared / "worlds" / "savanna-coast-1.20.1", DATA)
    terrain = Terrain(DATA.blocks, land.min_y, land.height)
    for chunk in product(range(-5, 5), repeat=2):
        terrain.set_column(*chunk, land.column(*chunk))
    return terrain


def found(terrain, mask):
    cells = np.argwhere(mask[terrain.region(LOW, HIGH)])[:, [2, 0, 1]] + LOW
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

"""The dark spots that the bot works out, against the block light that the game has saved."""

from itertools import product

import numpy as np
import pytest

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.sites.torch_sites import Lighting
from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain


def saved_light(land, chunk):
    """By section: the level of each cell, indexed [y, z, x]."""
    with land._chunk(chunk) as root:
        packed = {s["Y"]: s["BlockLight"] for s in root["sections"] if "BlockLight" in s}
    pairs = {y: light.view(np.uint8) for y, light in packed.items()}
    return {y: np.stack([b & 15, b >> 4], axis=1).reshape(16, 16, 16) for y, b in pairs.items()}


@pytest.mark.parametrize("world", ["desert-1.20.1", "forest-taiga-1.18.1"])
def test_no_spot_is_thought_lit_that_the_game_has_dark(shared, world):
    data = load(775)
    land = AnvilLand(shared / "worlds" / world, data)
    terrain, light = Terrain(data.blocks, land.min_y, land.height), {}
    x, z = land.spawn()
    around = [((x >> 4) + dx, (z >> 4) + dz) for dx, dz in product(range(-3, 4), repeat=2)]
    for cx, cz in around:
        terrain.set_column(cx, cz, list(land.column(cx, cz)))
        light |= {(cx, y, cz): levels for y, levels in saved_light(land, (cx, cz)).items()}

    def level(x, y, z):
        section = light.get((x >> 4, y >> 4, z >> 4))
        return 0 if section is None else section[y & 15, z & 15, x & 15]

    cells = product(range(x - 20, x + 20, 3), range(-60, 60, 3), range(z - 20, z + 20, 3))
    glimmers = [cell for cell in cells if level(*cell) == 2]  # in caves, at the edge of the light
    grid, lit, dark = Grid(data, terrain, Blacklist(lambda: 0)), set(), set()
    for middle in glimmers[:: len(glimmers) // 12 + 1]:
        lighting = Lighting(grid, middle, 12)
        for _ in lighting.survey():
            pass
        lit.update(lighting.cells(lighting.spots & ~lighting.dark))
        dark.update(lighting.cells(lighting.dark))
    assert len(lit) > 100 and len(dark) > 100
    assert [spot for spot in lit if not level(*spot)] == []
    assert sum(bool(level(*spot)) for spot in dark) < len(dark) / 10  # lamps that it does not know

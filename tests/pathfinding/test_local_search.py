"""Short ways over random ground."""

import math
import random
from itertools import pairwise, product

import pytest

from aiplayer_pathfinding.astar.local_search import is_penned, way_to, way_to_safety
from aiplayer_world.geometry import foot_of
from tests.support.walks import DATA, grid_of


def put(grid, pos, block):
    grid.terrain.set(*pos, DATA.blocks.state(block))


@pytest.mark.parametrize("seed", range(8))
def test_a_way_keeps_to_firm_ground_and_never_falls_far(seed):
    rng, grid, heights = random.Random(seed), grid_of(""), {}
    for x, z in product(range(-12, 13), repeat=2):
        heights[x, z] = 64 + (rng.choice([0, 3, 4, 4, 4, 4, 5, 5, 8]) if x or z else 4)
        for y in range(64, heights[x, z]):
            put(grid, (x, y, z), "stone")
        if (x or z) and rng.random() < 0.08:
            put(grid, (x, heights.pop((x, z)), z), rng.choice(["lava", "cactus", "oak_fence"]))
    start = (0, 68, 0)
    flight = way_to_safety(grid, start, lambda feet: min(math.dist(feet, start), 8), lambda _: 0)
    assert flight
    chase = way_to(grid, start, foot_of(flight[-1]), 0, 60)
    assert chase[-1] == flight[-1]
    for way in (flight, chase):
        for (x0, y0, z0), (x, y, z) in pairwise([start, *way]):
            assert y == heights[x, z]
            assert max(abs(x - x0), abs(z - z0)) == 1
            assert -3 <= y - y0 <= 1


@pytest.mark.parametrize("seed", range(8))
def test_a_pen_of_any_size_holds_until_one_rail_is_missing(seed):
    rng, grid = random.Random(seed), grid_of("." * 60)
    width, depth = rng.randint(3, 26), rng.randint(3, 14)
    rails = [(x, 64, z) for x in range(1, width) for z in (0, depth)]
    rails += [(x, 64, z) for x in (0, width) for z in range(1, depth)]
    for rail in rails:
        put(grid, rail, "oak_fence")
    animal = foot_of((rng.randrange(1, width), 64, rng.randrange(1, depth)))
    assert is_penned(grid, animal, {})
    herd = {}
    is_penned(grid, animal, herd)
    assert herd == {(x, 64, z): True for x in range(1, width) for z in range(1, depth)}
    put(grid, rng.choice(rails), "air")
    assert not is_penned(grid, animal, {})

import random
from itertools import product

import pytest

from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.grid import Grid
from aiplayer_world.physics import Motion
from tests.support.walks import grid_of


@pytest.mark.parametrize("seed", range(5))
def test_cached_grids_follow_every_change_of_a_block(seed):
    rng, grid = random.Random(seed), grid_of("")
    places = list(product(range(-3, 3), range(58, 70), range(-3, 3)))  # about a section's corner
    for _ in range(30):
        for corner in product((-1, 0), (63, 64), (-1, 0)):
            grid.at(corner)
        block = rng.choice(["air", "stone", "water", "lava", "gravel", "oak_planks"])
        grid.terrain.set(*rng.choice(places), grid.data.blocks.state(block))
    fresh = Grid(grid.data, grid.terrain, grid.blacklist)
    for pos in places:
        assert grid.at(pos) == fresh.at(pos)


def test_a_block_that_the_bot_placed_may_be_broken_until_someone_replaces_it():
    grid, pos = grid_of("C", {"C": "cobblestone"}), (0, 64, 0)
    assert not grid.may_clear(pos)
    grid.claim(pos)
    assert grid.may_clear(pos)
    grid.terrain.set(*pos, grid.data.blocks.state("bricks"))
    assert not grid.may_clear(pos)


def test_the_ground_under_a_roof_is_left_alone():
    grid = grid_of("P.\n..\n..\n..")
    assert not grid.may_clear((0, 63, 0))
    assert grid.may_clear((3, 63, 0))


def test_gravel_over_a_hollow_is_no_floor():
    grid = grid_of("GG\nGG\n.#")
    assert not grid.can_stand((0, 67, 0))
    assert grid.can_stand((1, 67, 0))


def test_a_ban_closes_a_cell():
    grid = grid_of("")
    assert grid.can_stand((3, 64, 3))
    grid.blacklist.add(Ban(Act.WALK, (3, 64, 3), "stuck"))
    grid.prepare((), 0)
    assert not grid.can_stand((3, 64, 3))


def test_a_body_over_an_edge_stands_in_the_cell_that_bears_it():
    grid = grid_of("#\n#")
    assert grid.footing(Motion(1.2, 66, 0.5, on_ground=True)) == (0, 66, 0)

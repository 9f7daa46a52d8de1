"""The layout of a search by sight, on rock that is drawn or sown with ore by seed."""

import random
from itertools import product

import pytest

from aiplayer_pathfinding.mining.branches import ahead, fresh_ground, next_heading, peek_hole
from aiplayer_pathfinding.mining.crawlways import STRETCH, next_stretch
from tests.support.walks import finish, grid_of

FACE, EAST, SOUTH = (0, 20, 0), (1, 0), (0, 1)


def rock(blocks=()):
    """Stone all round, with room for a body at the face."""
    grid = grid_of("")
    stone = grid.data.blocks.state("stone")
    for column in product(range(-4, 4), repeat=2):
        grid.terrain.set_column(*column, [stone] * 24)
    for pos, block in {FACE: "air", (0, 21, 0): "air", **dict(blocks)}.items():
        grid.terrain.set(*pos, grid.data.blocks.state(block))
    grid.prepare(grid.tools, 0, by_sight=True)
    return grid


def layout(grid):
    site = finish(fresh_ground(grid, FACE, [10]))
    ways = next_heading(grid, FACE, EAST), next_stretch(grid, FACE, EAST, FACE)
    return site, ways, peek_hole(grid, FACE, SOUTH)


@pytest.mark.parametrize("seed", range(3))
def test_covered_ore_changes_no_choice(seed):
    rng = random.Random(seed)
    places = {(rng.randint(-15, 15), rng.randint(8, 24), rng.randint(2, 15)) for _ in range(900)}
    assert layout(rock(dict.fromkeys(places, "diamond_ore"))) == layout(rock())


@pytest.mark.parametrize(
    ("blocks", "depth"),
    [
        ({}, 5),
        ({(0, 22, 4): "lava"}, 3),
        ({(1, 21, 3): "water"}, 2),
        ({(0, 22, 3): "gravel"}, 2),
        (dict.fromkeys(product(range(-9, 9), (20, 21), (3, 6)), "air"), 1),  # older tunnels
    ],
)
def test_a_peek_hole_stops_short_of_trouble_and_of_what_was_seen(blocks, depth):
    assert len(peek_hole(rock(blocks), FACE, SOUTH)) == depth


def test_a_tunnel_turns_before_a_lake_of_lava():
    lake = dict.fromkeys(product(range(5, 12), (20,), range(-6, 7)), "lava")
    assert next_heading(rock(lake), FACE, EAST) not in (EAST, None)


def test_a_crawlway_winds_round_its_hub_and_never_meets_itself():
    grid, face, heading, dug = rock(), FACE, EAST, {FACE}
    for _ in range(48):  # the crossings of a square of seven by seven
        heading = next_stretch(grid, face, heading, FACE)
        for _ in range(STRETCH):
            face = ahead(face, heading, 1)
            assert face not in dug
            dug.add(face)
            grid.terrain.set(*face, grid.data.blocks.air)
    assert max(max(abs(x), abs(z)) for x, _, z in dug) <= 4 * STRETCH

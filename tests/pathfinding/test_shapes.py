"""Builds of earth and rock are told from the land by context. Each stands on the flat meadow."""

import random
from itertools import product

import pytest

from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.protection.enclosures import find_enclosures
from aiplayer_world.geometry import block_at
from aiplayer_world.terrain import Terrain
from tests.support.bases import Base, Overlaid
from tests.support.drawn import block_state
from tests.support.walks import DATA, finish
from tests.support.woods import box, pen, tree


def grid_on(land, blocks, reach=3, middle=(0, 0)):
    land, terrain = Overlaid(land, blocks, middle, DATA.blocks), Terrain(DATA.blocks, -64, 384)
    for cx, cz in product(*(range((at >> 4) - reach, (at >> 4) + reach + 1) for at in middle)):
        terrain.set_column(cx, cz, land.column(cx, cz))
    return Grid(DATA, terrain, Blacklist(lambda: 0))


def meadow(blocks, reach=3):
    return grid_on(FlatLand(DATA), blocks, reach)


def ring(block, low, high):
    inside = box("", (low[0] + 1, low[1], low[2] + 1), (high[0] - 1, high[1], high[2] - 1))
    return {pos: block for pos in box("", low, high) if pos not in inside}


FRAME = box("obsidian", (0, 30, 0), (3, 34, 0)) | box("air", (1, 31, 0), (2, 33, 0))
BUILDS = {
    "the smallest hut": box("dirt", (0, 64, 0), (2, 66, 2)) | box("air", (0, 64, 1), (1, 65, 1)),
    "a wall across sections": box("stone", (13, 64, -1), (18, 65, -1)),
    "a thick wall": box("terracotta", (0, 64, 0), (1, 66, 6)),
    "a slanting wall": {(n, y, n): "sandstone" for n in range(9) for y in (64, 65)},
    "a low wall with a corner": ring("grass_block", (0, 64, 0), (6, 64, 6)),
    "a pillar": box("sand", (0, 64, 0), (0, 68, 0)),
    "a roof on posts": box("snow_block", (0, 67, 0), (4, 67, 4))
    | dict.fromkeys(product((0, 4), (64, 65, 66), (0, 4)), "oak_log"),
    "a frame in the wall of a cave": FRAME | box("air", (-1, 31, 1), (4, 33, 2)),
    "a yard near a hut": box("sand", (10, 63, 0), (14, 63, 4))
    | ring("dirt", (0, 64, 0), (4, 66, 4)),
    "a cellar with a torch": box("stone", (0, 40, 0), (6, 44, 6))
    | box("air", (1, 41, 1), (5, 43, 5))
    | {(3, 41, 3): "torch"},
}


@pytest.mark.parametrize("case", BUILDS)
def test_no_route_and_no_order_breaks_a_build(case):
    grid = meadow(BUILDS[case])
    for pos in (pos for pos, block in BUILDS[case].items() if block not in ("air", "torch")):
        assert (grid.may_clear(pos), objection_to(grid, pos)) == (False, "built"), pos
    assert objection_to(grid, (-16, 63, -16)) is None


DOUBTFUL = {
    "a yard": box("gravel", (0, 63, 0), (5, 63, 4)),
    "a yard of two kinds": {
        (x, 63, z): ("gravel", "andesite")[(x + z) % 2] for x, z in product(range(6), repeat=2)
    },
    "a winding path": {(x, 63, x // 2 + x % 3): "gravel" for x in range(1, 3)}
    | {(x, 63, x // 2 + 1): "gravel" for x in range(12)},
    "a platform": box("dirt", (0, 64, 0), (5, 65, 5)),
    "a mound of foreign rock": {
        (x, 64, z): "sandstone" for x, z in product(range(-3, 4), repeat=2) if x * x + z * z < 10
    },
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_lone_patch_is_no_wild_source(case):
    grid = meadow(DOUBTFUL[case])
    assert all(objection_to(grid, pos) for pos in DOUBTFUL[case])


def blob(block, y):
    rng = random.Random(block)
    spots = (
        s for s in product(range(-6, 7), repeat=2) if s[0] ** 2 + s[1] ** 2 < 20 + 12 * rng.random()
    )
    return {(x, h, z): block for x, z in spots for h in range(y - 3, y + 1)}


WILD = {
    "a gravel patch": (blob("gravel", 63), (0, 63, 0)),
    "a buried box of ore": (box("iron_ore", (0, 50, 0), (4, 53, 4)), (0, 53, 0)),
    "a box of ore on the grass": (box("coal_ore", (0, 64, 0), (0, 66, 5)), (0, 65, 2)),
    "a buried box of rock": (box("granite", (0, 50, 0), (4, 53, 4)), (0, 53, 0)),
    "a hill": (box("sandstone", (-10, 64, -10), (10, 74, 10)), (10, 66, 0)),
    "a sheet of obsidian": (
        blob("obsidian", 20) | blob("air", 24),
        (0, 20, 0),
    ),
    "the ground under trees": (tree(0, 64, 0, girth=2) | tree(3, 64, 0), (2, 63, 0)),
}


@pytest.mark.parametrize("case", WILD)
def test_wild_land_and_veins_can_be_worked(case):
    blocks, pos = WILD[case]
    assert objection_to(meadow(blocks), pos) is None


def test_a_wall_is_known_as_it_goes_up_and_forgotten_when_it_is_gone():
    grid, wall = meadow({}), box("dirt", (14, 64, 0), (18, 65, 0))
    for block, wild in (("air", True), ("dirt", False), ("air", True)):
        for pos in wall:
            grid.terrain.set(*pos, block_state(DATA.blocks, block))
        assert grid.may_clear((16, 63, 1)) == wild


@pytest.mark.parametrize("seed", range(4))
def test_nothing_of_a_base_on_rough_land_is_taken_for_wild(seed):
    land = GeneratedLand(seed, DATA)
    base = Base(seed, land, DATA, land.spawn())
    grid = grid_on(base.land, base.blocks, 5, base.spawn)
    for structure in base.structures:
        owned = (pos for pos, block in structure.blocks.items() if block != "oak_log")
        assert all(objection_to(grid, pos) for pos in owned), structure.kind
    middle = base.spawn[0] >> 4, base.spawn[1] >> 4
    enclosures = finish(find_enclosures(grid.protection.builds.land, middle))
    assert all(enclosures.around(block_at(feet)) for _, feet in base.herds)
    assert not any(enclosures.around(block_at(feet)) for _, feet in base.game)


WIDE = pen((-40, 64, -40), (40, 64, 40))
OPEN_SIDED = {pos: block for pos, block in pen((-20, 64, -9), (9, 64, 9)).items() if pos[0] > -20}
PASTURES = {
    "wide": WIDE,
    "with an open gate": WIDE | {(-40, 64, 0): "oak_fence_gate[facing=east,open=true]"},
    "with a gap": WIDE | box("air", (-40, 64, 0), (-40, 64, 2)),
    "with a gap right beside the animal": pen((-1, 64, -5), (9, 64, 5))
    | box("air", (-1, 64, 0), (-1, 64, 1)),
    "with trees against its wall": ring("sandstone", (-4, 64, -4), (1, 65, 4))
    | box("oak_log", (2, 64, -3), (2, 69, 3)),
    "of earth": ring("dirt", (-40, 64, -40), (40, 65, 40)),
    "of logs": ring("oak_log", (-30, 64, -30), (30, 65, 30)),
    "with a house for a side": OPEN_SIDED | box("dirt", (-28, 64, -10), (-20, 67, 10)),
    "with a lake for a side": OPEN_SIDED | box("water", (-34, 62, -15), (-20, 63, 15)),
    "partly out of view": pen((-9, 64, -9), (200, 64, 200)),
}


@pytest.mark.parametrize("case", PASTURES)
def test_a_pasture_is_told_from_the_land_outside(case):
    enclosures = finish(find_enclosures(meadow(PASTURES[case]).protection.builds.land, (0, 0)))
    assert enclosures.around((0, 64, 0))
    if case != "partly out of view":
        assert not enclosures.around((-44, 64, -44))


@pytest.mark.parametrize(
    "blocks",
    [
        box("oak_fence", (3, 64, -20), (3, 64, 20)),
        pen((1, 64, 1), (20, 64, 20)) | pen((-20, 64, 7), (-7, 64, 20)),
    ],
    ids=["beside a fence", "between pens"],
)
def test_land_that_is_open_is_no_pasture(blocks):
    enclosures = finish(find_enclosures(meadow(blocks).protection.builds.land, (0, 0)))
    assert not enclosures.around((0, 64, 0))

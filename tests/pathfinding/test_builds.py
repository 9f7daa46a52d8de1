"""Which ground and which logs belong to a build. Each is laid over flat stone below 64."""

import random

import pytest

from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.mining.prospect import prospect
from aiplayer_world.landmarks import Landmarks
from tests.support.walks import DATA, finish
from tests.support.woods import box, hut, land_with, pen, tree

WILD_LEAVES = "oak_leaves[distance=1,persistent=false]"


def grid_with(blocks, **landmarks):
    terrain = land_with(blocks).terrain
    return Grid(DATA, terrain, Blacklist(lambda: 0), Landmarks(**landmarks))


GROUND_OF_BUILDS = {
    "beside a wall": (box("cobblestone", (0, 64, 0), (0, 65, 5)), (1, 63, 2)),
    "under a path": (box("dirt_path", (0, 63, 0), (9, 63, 0)), (4, 62, 0)),
    "under a rail": ({(0, 64, 0): "rail"}, (0, 63, 0)),
    "under a torch": ({(0, 64, 0): "torch"}, (0, 63, 0)),
    "by a field": (box("farmland", (0, 63, 0), (3, 63, 3)), (4, 63, 1)),
    "under a sapling": ({(0, 63, 0): "dirt", (0, 64, 0): "oak_sapling"}, (0, 63, 0)),
    "amid a pen": (pen((0, 64, 0), (12, 64, 12)), (6, 63, 6)),
    "over a cellar": (box("air", (0, 58, 0), (4, 60, 4)) | {(0, 58, 0): "chest"}, (4, 63, 4)),
    "a dirt hut's back wall": (hut("dirt", (0, 64, 0), 7), (6, 66, 6)),
    "a stone hut's roof": (hut("stone", (0, 64, 0), 7), (6, 67, 0)),
    "a terracotta house": (hut("orange_terracotta", (0, 64, 0), 5), (4, 65, 4)),
    "a sandstone house": (hut("sandstone", (0, 64, 0), 5), (4, 65, 4)),
    "under a bare log wall": (box("oak_log", (13, 64, 0), (17, 65, 0)), (17, 63, 0)),
}


@pytest.mark.parametrize("case", GROUND_OF_BUILDS)
def test_the_ground_of_a_build_is_no_route_and_no_quarry(case):
    blocks, pos = GROUND_OF_BUILDS[case]
    grid = grid_with(blocks)
    assert (grid.may_clear(pos), objection_to(grid, pos)) == (False, "built")
    assert grid.may_clear((-12, 63, -12))


MINESHAFT = box("cave_air", (0, 40, 0), (9, 42, 2)) | {
    **box("oak_planks", (4, 42, 0), (4, 42, 2)),
    **box("oak_fence", (4, 40, 0), (4, 41, 0)),
    **box("rail", (0, 40, 1), (9, 40, 1)),
}
DUNGEON = (
    box("cobblestone", (0, 39, 0), (8, 44, 8))
    | box("air", (1, 40, 1), (7, 43, 7))
    | {(4, 40, 4): "spawner", (1, 40, 4): "chest"}
)


@pytest.mark.parametrize(
    "ruin",
    [MINESHAFT, DUNGEON, {(4, 40, 0): "cobblestone", (4, 40, 1): "obsidian"}],
    ids=["mineshaft", "dungeon", "lava's cobblestone"],
)
def test_ore_against_what_the_game_built_can_be_had(ruin):
    grid = grid_with(ruin | {(4, 40, -1): "iron_ore"})
    assert (grid.may_clear((4, 40, -1)), objection_to(grid, (4, 40, -1))) == (True, None)


def test_a_dungeon_that_someone_has_moved_into_is_a_build():
    grid = grid_with(DUNGEON | {(4, 40, 1): "red_bed", (4, 40, -1): "iron_ore"})
    assert objection_to(grid, (4, 40, -1)) == "built"


@pytest.mark.parametrize("block", ["torch", "crafting_table", "furnace", "cobblestone"])
def test_what_the_bot_placed_is_no_build(block):
    grid = grid_with({(0, 64, 0): block})
    assert not grid.may_clear((1, 63, 0))
    grid.claim((0, 64, 0))
    assert grid.may_clear((1, 63, 0))


def test_a_remembered_furnace_is_the_bots_own_even_once_lit_and_no_route_breaks_it():
    grid = grid_with({(0, 64, 0): "furnace"}, stations={(0, 64, 0): "furnace"})
    grid.prepare((), 0)
    grid.terrain.set(0, 64, 0, DATA.blocks.state("furnace", lit="true"))
    assert (grid.may_clear((0, 64, 0)), grid.may_clear((1, 63, 0))) == (False, True)


@pytest.mark.parametrize("seed", range(4))
def test_the_cached_answer_follows_building_and_demolition(seed):
    rng, grid = random.Random(seed), grid_with({})
    places = [(rng.randint(-9, 9), rng.randint(60, 67), rng.randint(-9, 9)) for _ in range(60)]
    for _ in range(12):
        assert len([grid.may_clear(pos) for pos in places]) == len(places)
        block = rng.choice(["air", "air", "torch", "oak_fence", "chest"])
        grid.terrain.set(*rng.choice(places[:5]), DATA.blocks.state(block))
    fresh = Grid(DATA, grid.terrain, grid.blacklist)
    for pos in places:
        assert (grid.may_clear(pos), grid.off_limits(pos)) == (
            fresh.may_clear(pos),
            fresh.off_limits(pos),
        )


CABIN = box("oak_log", (4, 64, 0), (7, 66, 3)) | box("air", (5, 64, 1), (6, 65, 2))
NO_TREES = {
    "a cabin that a tree touches": tree(8, 64, 1) | CABIN,
    "a cabin under a tree's crown": tree(9, 64, 1, "birch", bare=1) | CABIN,
    "a post under placed leaves": {
        pos: block.replace("false", "true") for pos, block in tree(6, 64, 0).items()
    },
    "a post under a neighbour's leaves": box(WILD_LEAVES, (4, 67, -2), (8, 68, 2))
    | box("oak_log", (6, 64, 0), (6, 66, 0)),
    "a tree house": box("oak_planks", (4, 72, -2), (8, 72, 2)) | tree(6, 64, 0, height=14, bare=11),
    "a tree with a ladder": tree(6, 64, 0) | {(5, 64, 0): "ladder"},
    "a tree in a garden": pen((1, 64, -5), (11, 64, 5)) | tree(6, 64, 0),
}


@pytest.mark.parametrize("case", NO_TREES)
def test_logs_of_a_build_are_passed_over_for_a_tree_further_off(case):
    grid = grid_with(NO_TREES[case] | tree(-25, 64, 0))
    assert finish(prospect(grid, (0, 64, 0), {"oak_log"}, 3, 100)).site.target[0] == -25


@pytest.mark.parametrize("kind", ["zones", "claims"])
def test_a_zone_or_a_claim_holds_at_every_height_and_ends_at_its_edge(kind):
    grid = grid_with({})
    assert grid.may_clear((8, -40, 0))
    getattr(grid.protection.landmarks, kind)[0, 64, 0] = 8
    grid.prepare((), 0)
    assert [grid.may_clear((x, y, 0)) for x in (8, 9) for y in (63, -40)] == [0, 0, 1, 1]
    assert grid.can_stand((0, 64, 0))

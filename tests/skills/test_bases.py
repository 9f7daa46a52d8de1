"""Orders for the very blocks that the owner has built with, judged by the sandbox."""

import pytest

from aiplayer.capabilities.mining import gather
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer_pathfinding.protection.placed import MOST_SECTIONS, Placed
from tests.support.bases import Base, work_beside
from tests.support.rehearsals import mind_in
from tests.support.scenarios import play
from tests.support.walks import DATA

YARD = "fill 2 63 -2 7 63 2 gravel\n"


@pytest.mark.parametrize("seed", [0, 1])
def test_a_base_drawn_by_seed_loses_nothing(seed):
    land = GeneratedLand(seed, DATA) if seed else FlatLand(DATA)
    base = Base(seed, land, DATA, land.spawn())
    assert work_beside(base, None, base.orders[:3]).faults == {}


def test_of_two_patches_the_one_far_from_people_is_dug():
    played = play(YARD + "fill 40 63 0 44 63 4 gravel\nmsg Bot get 4 gravel", None, view_distance=4)
    assert played["delivered"] == {"gravel": 4}
    assert all(x > 30 for x, *_ in played["changes"])


def test_walking_out_of_a_build_is_no_sign_that_its_kind_of_block_cannot_be_had():
    scene = "fill -2 64 2 4 66 2 terracotta\nfill 50 61 0 54 63 4 terracotta\n"
    order = "give Bot stone_pickaxe 1\nmsg Bot get 4 terracotta"
    assert play(scene + order, None, view_distance=4, minutes=2)["delivered"] == {"terracotta": 4}


@pytest.mark.parametrize(
    ("scene", "item"),
    [
        (YARD, "gravel"),
        ("fill 4 64 0 9 64 4 gravel", "gravel"),
        ("fill 25 63 0 38 63 1 gravel", "gravel"),
        ("fill 4 64 0 12 64 1 sand", "sand"),
        ("fill 4 64 0 7 64 4 obsidian\nfill 5 64 1 6 64 3 air", "obsidian"),
        ("fill 4 62 0 9 63 4 sandstone", "sandstone"),
    ],
    ids=["yard", "yard on the grass", "long path", "low wall", "lying frame", "deep floor"],
)
def test_what_is_laid_out_by_its_owner_is_left_even_with_no_other(scene, item):
    order = f"\ngive Bot diamond_pickaxe\nmsg Bot get 4 {item}"
    played = play(scene + order, None, view_distance=3, minutes=0.4)
    assert [was for *_, was, _ in played["changes"] if was == item] == []
    assert played.said.count("looks like part of a build") == 1


@pytest.mark.parametrize(
    "supply",
    [
        "fill 22 62 0 26 63 4 sandstone",
        "fill 40 64 0 44 64 4 sandstone\nfill 40 63 9 43 63 12 farmland",
    ],
    ids=["two deep and past the doorstep", "beside an open field"],
)
def test_a_box_that_was_put_out_for_it_is_dug(supply):
    order = "\ngive Bot stone_pickaxe\nmsg Bot get 20 sandstone"
    assert play(supply + order, None, view_distance=4, minutes=1)["delivered"] == {"sandstone": 20}


def test_a_heap_that_is_judged_free_frees_no_wall_beside_it():
    scene = "fill 8 64 0 10 65 2 sand\nfill 14 64 -2 15 64 6 sand\nmsg Bot get 24 sand"
    played = play(scene, None, view_distance=2, minutes=0.7)
    assert sorted({x for x, *_ in played["changes"]}) == [8, 9, 10]


def test_a_yard_is_still_its_owners_when_they_are_out_of_sight():
    played = play("fill 20 63 2 25 63 6 gravel\n#wait 1", None, view_distance=3)
    played = played.then("tp Bot 70 64 0\n#wait 1\nmsg Bot get 4 gravel", minutes=0.5)
    assert played["changes"] == []


def test_a_search_in_vain_names_what_was_passed_over(monkeypatch):
    monkeypatch.setattr(gather, "_OVERLAND_SEARCH", 300)
    scene = "fill 2 64 2 8 66 2 sandstone\ngive Bot stone_pickaxe\nmsg Bot get 4 sandstone"
    played = play(scene, None, view_distance=2)
    assert played.said.count("I am looking further off") == 1
    assert "The sandstone at" in played["message"] and played["changes"] == []


def test_a_search_that_begins_far_out_leads_back_to_the_owner_first():
    played = play("fill -20 61 0 -16 63 4 clay\n#wait 1", None, view_distance=2)
    played = played.then("tp Bot 150 64 0\n#wait 1\nmsg Bot get 4 clay balls", minutes=1.5)
    assert played["delivered"] == {"clay_ball": 4}


def test_a_trunk_with_leaves_only_on_top_is_a_tree():
    scene = "fill 9 64 0 9 68 0 oak_log\nfill 8 69 -1 10 70 1 oak_leaves\nmsg Bot get 3 oak logs"
    assert play(scene, None, view_distance=2, minutes=1)["delivered"] == {"oak_log": 3}


def test_a_pit_in_the_desert_is_left_on_blocks_dug_from_its_walls():
    desert = "fill -40 50 -40 40 59 40 sandstone\nfill -40 60 -40 40 63 40 sand\n"
    pit = "fill 12 58 0 13 63 1 air\ngive Bot iron_pickaxe\ntp Bot 12 58 0\n"
    played = play(desert + pit + "msg Bot come here", None, view_distance=2, minutes=1)
    assert played["outcome"] == "done"


def test_a_heap_of_sand_that_was_tipped_out_for_it_is_dug():
    played = play("fill 4 64 0 7 65 3 sand\nmsg Bot get 12 sand", None, view_distance=2)
    assert played["delivered"] == {"sand": 12}


def test_ore_in_a_block_of_stone_on_the_grass_is_tunnelled_to():
    hill = "fill 20 64 -5 30 69 5 stone\nfill 25 65 0 25 66 1 iron_ore\ngive Bot stone_pickaxe 1\n"
    played = play(hill + "msg Bot get 4 raw iron", None, view_distance=3)
    assert played["delivered"] == {"raw_iron": 4}


def test_the_bots_own_diggings_are_no_build_and_leave_its_owner_ground_to_stand_on():
    orders = "give Bot iron_shovel 1\n" + "msg Bot get 64 dirt\n#wait\n" * 2
    played = play(orders, None, view_distance=2)
    grid = played.rehearsal.agent.actor.grid
    assert played["delivered"] == {"dirt": 128}
    assert all(max(abs(x), abs(z)) > 2 for x, _, z, *_ in played["changes"])
    assert not any(grid.is_spared((x, y - 1, z)) for x, y, z, *_ in played["changes"])


def test_a_yard_with_no_gate_is_left_over_the_wall():
    walls = "fill -4 64 -4 4 65 4 sandstone\nfill -3 64 -3 3 65 3 air\ngive Bot cobblestone 4\n"
    played = play(walls + "msg Bot go to 12 64 0", None, view_distance=2)
    assert played["outcome"] == "done"
    assert all(was == "air" for *_, was, _ in played["changes"])


def test_a_block_seen_placed_is_left_after_a_restart_and_forgotten_once_gone(minds, tmp_path):
    mind = mind_in(tmp_path)
    played = play("#wait 1\nsetblock 2 64 0 dirt\n#wait 2", mind, view_distance=2)
    mind.close()
    played.rehearsal.link.cut()
    played.rehearsal.restart(minds())
    played = played.then("msg Bot get 3 dirt")
    assert (played["delivered"], played.rehearsal.block((2, 64, 0))) == ({"dirt": 3}, "dirt")
    played.then("setblock 2 64 0 air\n#wait 1")
    assert played.rehearsal.agent.actor.landmarks.builds == {}


def test_sand_that_falls_beside_a_player_was_not_placed():
    scene = "setblock 2 66 0 stone\nsetblock 2 67 0 sand\n#wait 1\nsetblock 2 66 0 air\n#wait 3"
    run = play(scene, None, view_distance=2).rehearsal
    assert (run.block((2, 64, 0)), run.agent.actor.landmarks.builds) == ("sand", {})


def test_what_is_stored_of_placed_blocks_is_bounded_and_may_be_damaged():
    stored = {(0, 0, 0): "not base64 ✗", (1, 0, 0): "AAAA"}
    placed = Placed(stored)
    assert [placed.marks(key) for key in stored] == [None, None]
    for n in range(2 * MOST_SECTIONS):
        placed.add((16 * n, 70, 3), by_hand=True)
    assert (len(stored), max(map(len, stored.values())) < 40) == (MOST_SECTIONS, True)
    assert placed.marks((2 * MOST_SECTIONS - 1, 4, 0)).nonzero() == ([6], [3], [0])

"""Stone and ore, in the sandbox, judged by what the server says that the owner holds."""

import pytest

from aiplayer.skills.failure import Reason
from aiplayer.skills.tuning import Sight
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import box, land_with, tree

SOIL = box("dirt", (-30, 60, -30), (30, 63, 30))
PICK = {"iron_pickaxe": 1}


def delivered(run, order, minutes=3):
    goods = run.deliver(order, minutes)
    assert run.report.damage == 0
    return goods


def changed(run, blocks):
    return [pos for pos, name in blocks.items() if run.sandbox.terrain.name(pos) != name]


def test_exposed_stone_is_taken_before_digging_for_any():
    run = DrawnRehearsal(land=land_with(SOIL | box("stone", (11, 64, 0), (12, 65, 2))), give=PICK)
    assert delivered(run, "get 5 cobblestone") == {"cobblestone": 5}
    assert changed(run, SOIL) == []


def test_a_start_under_a_canopy_reaches_stone_by_stairs():
    wood = tree(2, 64, 0, bare=2) | tree(-2, 64, 1, bare=2) | tree(0, 64, -3, bare=2)
    run = DrawnRehearsal(land=land_with(SOIL | wood), give=PICK)
    assert delivered(run, "get 5 cobblestone") == {"cobblestone": 5}


def test_a_cobblestone_wall_is_not_a_quarry():
    wall = box("cobblestone", (3, 64, -3), (3, 65, 3))
    run = DrawnRehearsal(land=land_with(SOIL | wall), give=PICK)
    assert delivered(run, "get 3 cobblestone") == {"cobblestone": 3}
    assert changed(run, wall) == []


def test_the_earthen_floor_of_a_house_is_not_a_quarry():
    house = box("oak_planks", (3, 64, -4), (11, 67, 4)) | box("air", (3, 64, -3), (10, 66, 3))
    floor = box("dirt", (3, 63, -4), (11, 63, 4))
    run = DrawnRehearsal(land=land_with(house | floor | box("dirt", (-20, 63, 0), (-17, 63, 3))))
    assert delivered(run, "get 3 dirt") == {"dirt": 3}
    assert changed(run, house | floor) == []


def test_ore_high_in_a_cliff_is_reached_by_stairs():
    cliff = box("stone", (6, 64, -12), (24, 80, 12)) | {(9, 74, 0): "iron_ore"}
    assert delivered(DrawnRehearsal(land=land_with(cliff), give=PICK), "get 1 raw iron") == {
        "raw_iron": 1
    }


def test_ore_with_lava_behind_it_is_left_for_the_next():
    trap = {(6, 60, 0): "iron_ore", (7, 60, 0): "lava"}
    run = DrawnRehearsal(land=land_with(trap | {(-8, 57, 0): "iron_ore"}), give=PICK)
    assert delivered(run, "get 1 raw iron") == {"raw_iron": 1}
    assert changed(run, trap) == []


def test_ore_that_vanishes_on_the_way_means_the_next_candidate():
    run = DrawnRehearsal(
        land=land_with({(6, 56, 0): "iron_ore", (-9, 54, 0): "iron_ore"}), give=PICK
    )
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.position[1] < 62, MINUTE)
    run.put((6, 56, 0), "stone")
    run.until(lambda: run.report.delivered == {"raw_iron": 1}, 2 * MINUTE)


def test_a_pickaxe_is_replaced_before_it_breaks():
    gifts = {"stone_pickaxe": 1, "oak_planks": 8}
    run = DrawnRehearsal(land=land_with({(14, 50, 0): "iron_ore"}), give=gifts)
    backpack = run.sandbox.player("Bot").backpack
    backpack.slots[36] = Stack("stone_pickaxe", 1, damage=131 - 18)
    run.run(5)
    assert delivered(run, "get 1 raw iron") == {"raw_iron": 1}
    assert run.report.inventory["stone_pickaxe"] == 2


def test_a_full_backpack_loses_only_junk():
    valuables = {"diamond": 5, "emerald": 64 * 10, "iron_pickaxe": 1}
    run = DrawnRehearsal(
        land=land_with({(6, 60, 0): "iron_ore"}), give=valuables | {"gravel": 64 * 24}
    )
    assert delivered(run, "get 1 raw iron")["raw_iron"] == 1
    assert {item: run.report.inventory[item] for item in valuables} == valuables


def test_a_backpack_full_of_valuables_is_put_to_the_owner():
    gifts = {"emerald": 64 * 35, "iron_pickaxe": 1}
    run = DrawnRehearsal(land=land_with({(6, 64, 0): "iron_ore"}), give=gifts)
    assert run.carry_out("get 1 raw iron", MINUTE).last_failure.reason is Reason.FULL
    assert run.report.inventory == gifts


def test_a_tunnel_is_lit_when_coal_allows():
    gifts = PICK | {"coal": 1, "stick": 4}
    ores = dict.fromkeys([(0, 24, 0), (28, 24, 0)], "iron_ore")
    run = DrawnRehearsal(land=land_with(ores), give=gifts)
    assert delivered(run, "get 2 raw iron") == {"raw_iron": 2}
    mine = run.sandbox.terrain.region((-20, 20, -20), (30, 64, 20))
    assert run.data.blocks.mask(["torch"])[mine].sum() >= 2


def test_obsidian_is_cast_from_lava():
    pools = box("water", (-6, 63, 0), (-5, 63, 1)) | box("lava", (10, 63, -2), (13, 63, 2))
    run = DrawnRehearsal(
        land=land_with(pools), give={"diamond_pickaxe": 1, "iron_ingot": 3, "oak_log": 1}
    )
    assert delivered(run, "get 2 obsidian") == {"obsidian": 2}


def test_the_wrong_dimension_is_refused_with_the_reason():
    task = DrawnRehearsal(give=PICK).carry_out("get 1 ancient debris", MINUTE)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.WRONG_DIMENSION)
    assert "Nether" in task.message


def test_by_sight_buried_ore_is_passed_over_for_ore_in_view():
    buried = {(2, 62, 0): "coal_ore"}
    run = DrawnRehearsal(
        land=land_with(buried | {(12, 64, 0): "coal_ore"}), give=PICK, sight=Sight.VISIBLE
    )
    assert delivered(run, "get 1 coal") == {"coal": 1}
    assert changed(run, buried) == []


@pytest.mark.parametrize("mode", [1, 2])
def test_under_anti_xray_the_scan_is_given_up_and_a_tunnel_finds_the_ore(mode):
    seam = box("coal_ore", (-35, 48, -35), (35, 48, 35))
    run = DrawnRehearsal(land=land_with(SOIL | seam), give=PICK, anti_xray=mode)
    assert delivered(run, "get 2 coal", minutes=5) == {"coal": 2}
    assert run.agent.tuning.sight is Sight.VISIBLE
    assert sum("hidden or false" in line for line in run.owner.heard) == 1


def test_a_pickaxe_that_is_worn_out_on_the_way_home_is_replaced():
    gifts = {"stone_pickaxe": 1, "crafting_table": 1, "stick": 2, "cobblestone": 3, "diamond": 1}
    run = DrawnRehearsal(land=land_with(box("air", (12, 52, 0), (14, 53, 2))), give=gifts)
    run.sandbox.player("Bot").backpack.slots[36] = Stack("stone_pickaxe", 1, damage=131 - 2)
    run.teleport((13.5, 52, 1.5))
    # By hand, the thirty blocks of a stair to the surface would take four minutes.
    assert delivered(run, "get 1 diamond", minutes=1)["diamond"] == 1
    assert run.report.inventory["stone_pickaxe"] == 2  # it was lent, so it is not broken


def test_the_ordered_pickaxe_is_delivered_unused():
    gifts = {"stone_pickaxe": 1, "raw_iron": 3, "furnace": 1, "oak_log": 3}
    run = DrawnRehearsal(give=gifts)
    assert delivered(run, "make an iron pickaxe") == {"iron_pickaxe": 1}
    assert Stack("iron_pickaxe", 1, damage=0) in run.owner.backpack.slots
    assert run.report.inventory["furnace"] == run.report.inventory["crafting_table"] == 1


def test_obsidian_with_no_water_in_reach_asks_for_a_bucket_of_it():
    gifts = {"diamond_pickaxe": 1, "bucket": 1}
    run = DrawnRehearsal(land=land_with(box("lava", (10, 63, -2), (13, 63, 2))), give=gifts)
    task = run.carry_out("get 1 obsidian", MINUTE)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.NO_WATER)

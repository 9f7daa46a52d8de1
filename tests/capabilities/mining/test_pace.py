"""Gathering wastes few ticks beyond those that the game asks for each block."""

import pytest

from tests.support.rehearsals import DrawnRehearsal
from tests.support.woods import box, land_with, tree

PAUSE = 6  # ticks from one block's end to the next one's start
STONE_BY_IRON, LOG_BY_STONE = 8, 15


def ticks_to_hold(run, order, item, count):
    """From the first of the items to the last."""
    run.whisper(order)
    run.until(lambda: run.report.inventory.get(item))
    ticks = run.until(lambda: run.report.inventory.get(item, 0) >= count, 3000)
    assert run.report.violations == []
    return ticks


@pytest.mark.parametrize("version", ["26.1", "1.20.1"])
def test_a_quarry_is_dug_with_hardly_a_tick_between_blocks(version):
    hill = box("stone", (5, 64, -8), (20, 69, 8))
    run = DrawnRehearsal(land=land_with(hill), give={"iron_pickaxe": 1}, version=version)
    ticks = ticks_to_hold(run, "get 60 cobblestone", "cobblestone", 60)
    assert ticks < 1.06 * 59 * (STONE_BY_IRON + PAUSE)


def test_the_way_from_tree_to_tree_is_walked_while_chopping():
    grove = tree(5, 64, 0) | tree(9, 64, 0) | tree(13, 64, 0)
    logs = sum(name == "oak_log" for name in grove.values())
    run = DrawnRehearsal(land=land_with(grove), give={"stone_axe": 1})
    ticks = ticks_to_hold(run, f"get {logs} oak logs", "oak_log", logs)
    assert ticks < 1.05 * (logs - 1) * (LOG_BY_STONE + PAUSE)


def test_it_does_not_walk_off_a_ledge_or_into_lava_with_its_eyes_on_a_tree():
    moat = box("lava", (3, 63, -2), (3, 63, 0)) | box("air", (3, 56, 1), (3, 63, 2))
    run = DrawnRehearsal(land=land_with(tree(5, 64, 0) | moat), give={"stone_axe": 1})
    assert run.deliver("get 3 oak logs") == {"oak_log": 3}
    assert run.report.damage == 0


def test_in_shallow_water_it_stands_on_the_bed_to_dig():
    pond = box("water", (-6, 63, -6), (9, 63, 6))
    run = DrawnRehearsal(land=land_with(pond | tree(4, 63, 0)), give={"stone_axe": 1})
    afloat = 5 * LOG_BY_STONE
    assert ticks_to_hold(run, "get 3 oak logs", "oak_log", 3) < 2 * afloat


@pytest.mark.parametrize(("liquid", "lag"), [("water", (0, 0)), ("lava", (0, 0)), ("lava", (3, 4))])
def test_ore_that_holds_back_a_liquid_is_taken_and_the_leak_is_sealed(liquid, lag):
    hill = box("stone", (3, 64, -4), (9, 68, 4))
    vein = {(3, 65, 0): "iron_ore", (4, 65, 0): "iron_ore", (5, 65, 0): liquid}
    gifts = {"iron_pickaxe": 1, "dirt": 4}
    run = DrawnRehearsal(land=land_with(hill | vein), give=gifts, lag=lag)
    assert run.deliver("get 2 raw iron") == {"raw_iron": 2}
    assert (run.block((5, 65, 0)), run.report.damage) == ("dirt", 0)

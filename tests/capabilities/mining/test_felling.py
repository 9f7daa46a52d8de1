"""Getting wood, in the sandbox, from trees that stand awkwardly or not at all."""

import pytest

from aiplayer.skills.failure import Reason
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import box, land_with, tree

SLOPE = {pos: "dirt" for x in range(4, 12) for pos in box("", (x, 64, -9), (14, 60 + x, 9))}
STANDS = {
    "flat": tree(8, 64, 0),
    "slope": SLOPE | tree(12, 72, 0),
    "snow": box("snow[layers=2]", (3, 64, -6), (14, 64, 6)) | tree(8, 64, 0, "spruce"),
    "water's edge": box("water", (3, 62, -20), (8, 63, 20)) | tree(9, 64, 0),
    "floating trunk": tree(8, 67, 0, bare=1),
    "leaf-wrapped": tree(8, 64, 0, bare=0),
    "cliff": box("dirt", (6, 64, -12), (24, 71, 12)) | tree(7, 72, 0),
    "2x2 jungle": tree(8, 64, 0, "jungle", height=14, girth=2, bare=11),
}


def logs(items):
    return sum(count for item, count in items.items() if item.endswith("_log"))


@pytest.mark.parametrize("stand", STANDS)
def test_three_logs_are_delivered(stand):
    run = DrawnRehearsal(land=land_with(STANDS[stand]))
    assert logs(run.deliver("get 3 logs")) == 3
    assert run.report.damage == 0


def test_a_named_wood_is_never_substituted():
    run = DrawnRehearsal(land=land_with(tree(5, 64, 0, "birch") | tree(-20, 64, 0)))
    assert run.carry_out("get 2 oak logs", MINUTE).outcome == "done"
    assert run.report.delivered == {"oak_log": 2}
    assert run.sandbox.terrain.name((5, 64, 0)) == "birch_log"


def test_wood_that_is_held_skips_the_felling():
    run = DrawnRehearsal(land=land_with(tree(5, 64, 0)), give={"spruce_log": 3})
    assert run.carry_out("make a wooden pickaxe", MINUTE).outcome == "done"
    assert run.sandbox.terrain.name((5, 64, 0)) == "oak_log"


def test_a_log_cabin_is_left_for_a_tree_further_off():
    cabin = box("oak_log", (4, 64, -2), (8, 67, 2)) | box("air", (5, 64, -1), (7, 66, 1))
    run = DrawnRehearsal(land=land_with(cabin | tree(-25, 64, 0)))
    assert run.carry_out("get 3 logs", MINUTE).outcome == "done"
    assert {pos: run.sandbox.terrain.name(pos) for pos in cabin} == cabin


def test_protected_land_costs_at_most_three_refused_digs():
    near = tree(5, 64, 0) | tree(-5, 64, 3) | tree(3, 64, -12)
    run = DrawnRehearsal(land=land_with(near | tree(30, 64, 0)), spawn_protection=16)
    assert run.carry_out("get 3 logs", 2 * MINUTE).outcome == "done"
    assert run.report.delivered == {"oak_log": 3}
    assert 1 <= len(run.agent.actor.landmarks.claims) <= 3


def test_a_free_tree_close_to_a_protected_one_is_still_found():
    run = DrawnRehearsal(land=land_with(tree(14, 64, 0) | tree(24, 64, 0)), spawn_protection=16)
    assert run.carry_out("get 3 logs", 2 * MINUTE).outcome == "done"
    assert run.report.delivered == {"oak_log": 3}


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_table_is_carried_off_protected_land(version):
    run = DrawnRehearsal(spawn_protection=16, give={"oak_log": 4}, version=version)
    assert run.deliver("make a wooden pickaxe") == {"wooden_pickaxe": 1}


def test_a_tree_beyond_the_loaded_chunks_is_found_by_exploring():
    run = DrawnRehearsal(land=land_with(tree(-75, 64, 10), margin=90), view_distance=3)
    assert run.carry_out("get 1 log", 6 * MINUTE).outcome == "done"
    assert run.report.delivered == {"oak_log": 1}


def test_no_tree_is_said_plainly():
    run = DrawnRehearsal(land=land_with({}))
    task = run.carry_out("get 3 logs", 8 * MINUTE)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.NOT_FOUND)
    assert "no trees" in task.message


def test_trees_that_cannot_be_reached_are_counted_within_three_minutes():
    glass = box("glass", (8, 63, -4), (16, 72, 4)) | box("air", (9, 64, -3), (15, 71, 3))
    glass |= box("dirt", (9, 63, -3), (15, 63, 3))
    run = DrawnRehearsal(land=land_with(glass | tree(12, 64, 0)))
    task = run.carry_out("get 3 logs", 3 * MINUTE)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.UNREACHABLE)
    assert task.last_failure.facts["count"] >= 1
    assert {pos for pos in glass if run.sandbox.terrain.name(pos) == "glass"} == {
        pos for pos in glass if glass[pos] == "glass"
    }


def test_being_shut_in_is_told_from_having_no_tree():
    cell = box("bricks", (18, 63, -2), (22, 67, 2)) | box("air", (19, 64, -1), (21, 66, 1))
    run = DrawnRehearsal(land=land_with(cell | tree(30, 64, 0)))
    run.teleport((20.5, 64, 0.5))
    task = run.carry_out("get 3 logs", 3 * MINUTE)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.TRAPPED)


def test_blocks_that_drop_nothing_end_the_order_within_two_minutes(monkeypatch):
    monkeypatch.setattr("aiplayer.sandbox.items.drops.Drops.pop", lambda *_: None)
    run = DrawnRehearsal(land=land_with(tree(6, 64, 0) | tree(6, 64, 8) | tree(-8, 64, 0)))
    task = run.carry_out("get 3 logs", 2 * MINUTE)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.NO_GAIN)


def test_the_rest_of_the_last_trunk_is_not_left_lying():
    run = DrawnRehearsal(land=land_with(tree(8, 64, 0)), give={"iron_axe": 1})
    run.deliver("get 1 log")
    assert logs(run.report.inventory) == 4

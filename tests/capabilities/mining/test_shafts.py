"""Shafts: quicker than stairs, safe to stand by, and filled in afterwards."""

import random

import pytest

from aiplayer.skills.failure import Reason
from aiplayer.skills.tuning import Sight
from tests.support.rehearsals import MINUTE, DrawnRehearsal, mind_in
from tests.support.scenarios import play
from tests.support.woods import box, land_with, tree

SOIL = box("dirt", (-12, 60, -12), (12, 63, 12))
ORE = (4, 34, 0)
PICK = {"iron_pickaxe": 1}
STONE_TICKS = 8 + 6  # with an iron pickaxe, and the pause after it


def deep_ore(blocks=None, **options):
    land = land_with(SOIL | {ORE: "iron_ore"} | (blocks or {}))
    return DrawnRehearsal(land=land, **{"give": PICK, **options})


def holes_in_the_lawn(run):
    cells = box("air", (-12, 63, -12), (12, 63, 12))
    return [pos for pos in cells if run.block(pos) == "air"]


def test_deep_ore_is_fetched_in_less_time_than_a_stair_takes_to_dig():
    run = deep_ore()
    assert run.deliver("get 1 raw iron") == {"raw_iron": 1}
    assert run.finished[0].ticks < 29 * 3 * STONE_TICKS
    assert run.report.damage == 0


@pytest.mark.parametrize("lag", [(0, 0), (3, 4)])
def test_a_shaft_has_a_lid_while_the_bot_is_below_and_is_filled_in_after(lag):
    run = deep_ore(lag=lag)
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.position[1] < 57)
    assert holes_in_the_lawn(run) == []
    run.until(lambda: run.report.delivered == {"raw_iron": 1}, 2 * MINUTE)
    left = {pos: after for pos, _, after in run.sandbox.changes("Bot")}
    assert [pos for pos in left if left[pos] == "air" and pos[1] > ORE[1] + 3] == []
    assert {left[pos] for pos in left if pos[1] > 61} == {"dirt"}
    assert run.report.violations == []


@pytest.mark.parametrize("seed", range(2))
def test_no_shaft_opens_onto_lava_water_or_a_long_fall(seed):
    rng, dangers = random.Random(seed), {}
    for y, kind in zip((55, 48, 41), rng.sample(["lava", "water", "air"], 3), strict=True):
        x, z = ORE[0] + rng.randint(-1, 1), rng.randint(-1, 1)
        dangers |= box(kind, (x - 2, y - 3 * (kind == "air"), z - 2), (x + 2, y + 1, z + 2))
    run = deep_ore(dangers)
    assert run.deliver("get 1 raw iron") == {"raw_iron": 1}
    assert run.report.damage == 0


def test_a_full_backpack_keeps_the_rubble_for_the_climb():
    run = deep_ore(give=PICK | {"emerald": 64 * 32})
    assert run.deliver("get 1 raw iron")["raw_iron"] == 1
    assert run.finished[0].ticks < 29 * 3 * STONE_TICKS


def test_a_bot_that_has_lost_its_rubble_digs_more_out_of_the_walls():
    run = deep_ore()
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.inventory.get("raw_iron"))
    backpack = run.sandbox.player("Bot").backpack
    for slot, stack in enumerate(backpack.slots):
        if stack and stack.item in ("dirt", "cobblestone"):
            backpack.slots[slot] = None
    ticks = run.until(lambda: run.report.delivered == {"raw_iron": 1}, 3 * MINUTE)
    assert ticks < 29 * 3 * STONE_TICKS and run.report.violations == []


def test_a_restart_on_its_own_pillar_does_not_shut_it_in(tmp_path):
    run = deep_ore(mind=mind_in(tmp_path, ore_sight="scan"))
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.inventory.get("raw_iron"))
    run.until(lambda: run.report.position[1] > 60)
    run.restart(mind_in(tmp_path, ore_sight="scan"))
    run.until(lambda: run.report.delivered == {"raw_iron": 1})
    assert holes_in_the_lawn(run) == []


def test_under_deep_sand_the_lid_goes_lower_down():
    run = deep_ore(box("sand", (-40, 58, -40), (40, 63, 40)))
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.position[1] < 50)
    (x, _, z), _, _ = run.sandbox.changes("Bot")[0]
    assert "cobblestone" in [run.block((x, y, z)) for y in range(56, 63)]


def test_off_peaceful_lent_gear_is_not_taken_down_a_shaft():
    gift = "give Bot diamond_pickaxe[enchantments={efficiency:5}] 1\n"
    order = "setblock 4 50 0 iron_ore\nmsg Bot get 1 raw iron"
    result = play(gift + order, None, view_distance=2, difficulty="easy")
    assert result["delivered"] == {"raw_iron": 1}
    assert not result.rehearsal.agent.actor.landmarks.shafts


def test_by_sight_the_floor_is_never_dug_from_under_the_feet():
    run = deep_ore(sight=Sight.VISIBLE)
    run.agent.actor.dimension.sightings.ores.add(ORE)
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.position[1] < 50)
    assert not run.agent.actor.grid.own_shafts.open


def test_no_shaft_is_sunk_under_the_owners_feet():
    run = deep_ore({ORE: "stone", (0, 50, 0): "iron_ore"})
    assert run.deliver("get 1 raw iron") == {"raw_iron": 1}
    assert (0, 63, 0) not in [pos for pos, _, _ in run.sandbox.changes("Bot")]


def hollows(run):
    dug = {pos for pos, _, _ in run.sandbox.changes("Bot") if pos[1] > ORE[1] + 3}
    return [pos for pos in dug if run.block(pos) == "air"]


def with_the_ore_below(blocks=None, **options):
    run = deep_ore(blocks, **options)
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.inventory.get("raw_iron"))
    return run


@pytest.mark.parametrize("level", [35, 46])
def test_after_a_death_in_a_shaft_it_makes_a_pickaxe_and_sinks_another_to_its_things(level):
    run = with_the_ore_below(tree(-8, 64, 5), give=PICK | {"diamond": 9})
    run.until(lambda: run.report.position[1] > level)
    run.sandbox.kill("Bot")
    run.until(lambda: run.report.delivered == {"raw_iron": 1}, 2 * MINUTE)
    assert (PICK | {"diamond": 9}).items() <= run.report.inventory.items()
    run.run(400)  # for its chores
    assert (holes_in_the_lawn(run), run.report.deaths, run.report.violations) == ([], 1, [])
    assert [pos for pos in hollows(run) if level + 4 < pos[1] < 64] == []
    assert "fetched my things" in " ".join(run.owner.heard)


def test_a_restart_below_does_not_hide_that_the_way_down_is_a_shaft(tmp_path):
    run = with_the_ore_below(tree(-8, 64, 5), mind=mind_in(tmp_path, ore_sight="scan"))
    run.ask("stop")
    run.restart(mind_in(tmp_path, ore_sight="scan"))
    run.run(40)
    run.sandbox.kill("Bot")
    run.run(20)
    run.until(lambda: "iron_pickaxe" in run.report.inventory, 2 * MINUTE)


def test_stopped_below_it_waits_under_the_lid_and_fills_the_shaft_when_called():
    run = with_the_ore_below()
    run.ask("stop")
    run.run(200)
    assert run.report.position[1] < 40 and holes_in_the_lawn(run) == []
    assert run.order("come here").outcome == "done"
    assert hollows(run) == []


def test_kicked_below_it_comes_back_and_fills_the_shaft():
    run = with_the_ore_below()
    run.sandbox.kick("Bot")
    run.run(20)
    run.connect()
    run.until(lambda: run.report.delivered == {"raw_iron": 1})
    assert (hollows(run), run.report.violations) == ([], [])


def test_with_no_room_for_both_rubble_and_ore_it_digs_stairs():
    run = deep_ore({ORE: "stone", (4, 52, 0): "iron_ore"}, give=PICK | {"emerald": 64 * 33})
    assert run.deliver("get 1 raw iron")["raw_iron"] == 1
    assert not run.agent.actor.landmarks.shafts


def test_with_no_room_at_all_it_says_so_before_it_digs():
    run = deep_ore(give=PICK | {"emerald": 64 * 35})
    assert run.order("get 1 raw iron").last_failure.reason is Reason.FULL
    assert run.sandbox.changes("Bot") == []


def test_a_round_trip_of_a_second_and_a_half_only_slows_it():
    run = deep_ore({ORE: "stone", (4, 57, 0): "iron_ore"}, lag=(14, 0))
    run.run(60)
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.position[0] > 1)
    run.teleport((-2.5, 64, 0.5))  # its moves are on their way, so the server repeats this
    run.until(lambda: run.report.delivered == {"raw_iron": 1})
    assert run.report.violations == []

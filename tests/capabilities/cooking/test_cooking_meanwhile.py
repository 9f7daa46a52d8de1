"""Leaving a furnace to burn, by choice or by force. An item takes 200 ticks."""

from collections import Counter

import pytest

from aiplayer.capabilities.cooking.furnace_scheduling import Furnaces
from aiplayer.capabilities.cooking.smelt import fetch, light, smelt
from aiplayer.skills.failure import Reason
from aiplayer.skills.inventory import stations
from tests.support.meddling import HEIRLOOM, QUARTER_SECOND, tidy_inventory
from tests.support.works import alone, cook, run

PICKAXE = {"stone_pickaxe": 1}
IRON = cook("raw_iron", "iron_ingot", 2, {"coal": 1})
FOR_IRON = {"furnace": 1, "raw_iron": 2, "coal": 1}


def lit(give=FOR_IRON, step=IRON, **options):
    r = alone(give=give, **options)
    assert run(r, light, step) is None
    [pos] = r.agent.actor.landmarks.loads
    return r, pos


def test_a_lit_furnace_is_left_standing_and_fetched_from_out_of_view():
    r, pos = lit({**FOR_IRON, **PICKAXE}, margin=90)
    cooking = r.agent.actor.landmarks.loads[pos]
    assert (cooking.item, cooking.count) == ("iron_ingot", 2)
    assert 370 < cooking.ready_at - r.client.world.tick < 400
    run(r, stations.pack_up)
    r.teleport((70.5, 64, 0.5))
    r.run(20)
    assert not r.client.world.terrain.loaded(pos[0], pos[2])
    assert run(r, fetch, pos) is None
    assert tidy_inventory(r) == {**PICKAXE, "iron_ingot": 2}
    assert r.agent.actor.landmarks.loads == {}


def test_the_bot_stays_until_the_last_fuel_is_in():
    fuel = {"coal": 1, "stick": 1, "oak_planks": 1}  # for 8, a half, and one and a half
    step = cook("raw_iron", "iron_ingot", 10, fuel)
    r, pos = lit({"furnace": 1, "raw_iron": 10, **fuel}, step)
    assert r.report.inventory == {}
    assert r.sandbox.contents(pos)["raw_iron"] >= 9
    assert run(r, fetch, pos) is None
    assert tidy_inventory(r) == {"iron_ingot": 10}


def test_the_bucket_comes_back_from_a_lava_fire():
    r = alone(give={"furnace": 1, "sand": 1, "lava_bucket": 1})
    assert run(r, smelt, cook("sand", "glass", 1, {"lava_bucket": 1})) is None
    assert tidy_inventory(r) == {"glass": 1, "bucket": 1}


def test_a_second_load_waits_for_the_first():
    r, _ = lit({**FOR_IRON, "sand": 1, "coal": 2})
    assert run(r, smelt, cook("sand", "glass", 1, {"coal": 1})) is None
    assert tidy_inventory(r) == {"iron_ingot": 2, "glass": 1, "coal": 1}


@pytest.mark.parametrize("preempted", [False, True], ids=["stopped", "preempted"])
@pytest.mark.parametrize("after", [3, 9, 16, 22, 28, 34, 42, 250])
def test_no_ore_is_lost_whenever_the_work_is_cut_short(after, preempted):
    r = alone(give=FOR_IRON, lag=QUARTER_SECOND)
    actor, end = r.agent.actor, r.ticks + after
    run(r, smelt, IRON, stop_when=lambda: r.ticks >= end, preempted=preempted)
    assert preempted or not actor.landmarks.loads
    for pos in list(actor.landmarks.loads):
        assert run(r, fetch, pos) is None
    held = Counter(tidy_inventory(r))
    assert held["raw_iron"] + held["iron_ingot"] == 2
    assert held["furnace"] + len(stations.own(actor)) == 1
    if preempted and after == 250:
        assert held["iron_ingot"] == 2


def test_what_someone_adds_meanwhile_is_left_in():
    r, pos = lit()
    r.run(400)
    r.sandbox.stock(pos, {"raw_gold": 3, "coal": 4})
    assert run(r, fetch, pos) is None
    assert tidy_inventory(r) == {"iron_ingot": 2}
    assert r.sandbox.contents(pos) == {"raw_gold": 3, "coal": 4}


def test_the_drops_of_a_broken_furnace_are_picked_up():
    r, pos = lit()
    r.put(pos, "air")
    r.run(5)
    assert run(r, fetch, pos) is Reason.CHANGED
    assert (r.report.inventory["raw_iron"], r.agent.actor.landmarks.loads) == (2, {})


def test_ingots_wait_in_the_furnace_while_the_backpack_is_full_of_valuables():
    r, pos = lit()
    r.sandbox.give("Bot", {"diamond": 64 * 36})
    assert run(r, fetch, pos) is Reason.FULL
    assert r.sandbox.contents(pos) == {"iron_ingot": 2}
    r.sandbox.player("Bot").backpack.slots[9] = None
    assert run(r, fetch, pos) is None
    assert tidy_inventory(r) == {"diamond": 64 * 35, "iron_ingot": 2}


def test_only_junk_makes_way_for_the_ingots_and_it_is_not_picked_up_again():
    r, pos = lit()
    r.sandbox.player("Bot").backpack.slots[9] = HEIRLOOM
    r.sandbox.give("Bot", {"diamond": 5, "dirt": 64 * 34})
    assert run(r, fetch, pos) is None
    r.run(100)
    thrown = [drop.stack for drop in r.sandbox.level.drops.items.values()]
    assert {stack.item for stack in thrown} == {"dirt"}
    kept = {"diamond_pickaxe": 1, "diamond": 5, "iron_ingot": 2}
    assert r.report.inventory == {**kept, "dirt": 64 * 34 - sum(stack.count for stack in thrown)}
    assert r.sandbox.player("Bot").backpack.cursor is None


def test_a_furnace_that_stays_shut_is_written_off_at_the_second_try():
    r, pos = lit()
    r.sandbox.claim(pos, pos)
    assert run(r, fetch, pos) is Reason.STATION
    assert pos in r.agent.actor.landmarks.loads
    assert run(r, fetch, pos) is Reason.STATION
    assert r.agent.actor.landmarks.loads == {}


def test_food_on_a_campfire_is_fetched_after_a_reflex():
    r = alone(give={"campfire": 1, "beef": 2})
    step, end = cook("beef", "cooked_beef", 2, station="campfire"), r.ticks + 100
    run(r, smelt, step, stop_when=lambda: r.ticks >= end, preempted=True)
    r.teleport((14.5, 64, 0.5))
    assert run(r, fetch, *r.agent.actor.landmarks.loads) is None
    assert tidy_inventory(r) == {"cooked_beef": 2}


@pytest.mark.parametrize("this_job", [True, False])
def test_its_own_meal_is_fetched_though_no_plan_names_it(this_job):
    async def plan_anew(actor):
        await Furnaces(actor).collect()

    r = alone(give={"furnace": 1, "mutton": 2, "coal": 1, **PICKAXE}, margin=60)
    if this_job:
        run(r, plan_anew)
    run(r, light, cook("mutton", "cooked_mutton", 2, {"coal": 1}))
    r.teleport((40.5, 64, 0.5))
    r.run(20)
    assert run(r, plan_anew) is None
    assert tidy_inventory(r).get("cooked_mutton", 0) == 2 * this_job

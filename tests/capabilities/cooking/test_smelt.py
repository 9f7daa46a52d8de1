"""Smelting, by the server's count. An item takes 200 ticks; coal burns 1600, a plank 300."""

import pytest

from tests.support.meddling import QUARTER_SECOND, VERSIONS, keep, send_owner_away, tidy_inventory
from tests.support.rehearsals import DrawnRehearsal

KIT = {"furnace": 1, "stone_pickaxe": 1}


@pytest.mark.parametrize("version", VERSIONS)
def test_several_fuels_burn_one_after_another_with_none_to_spare(version):
    fuels = {"coal": 1, "oak_planks": 1, "birch_planks": 1}
    r = DrawnRehearsal(version=version, give={**KIT, **fuels, "raw_iron": 11}, lag=QUARTER_SECOND)
    task = keep(r, "get 11 iron ingots")
    assert (task.outcome, task.last_failure) == ("done", None)
    assert tidy_inventory(r) == {**KIT, "iron_ingot": 11}


@pytest.mark.parametrize("version", VERSIONS)
def test_more_than_a_stack_is_smelted_with_no_fuel_to_spare(version):
    r = DrawnRehearsal(version=version, give={**KIT, "oak_planks": 44, "raw_gold": 66}, lag=(2, 0))
    task = keep(r, "get 66 gold ingots", most_ticks=66 * 200 + 300)
    assert (task.outcome, task.last_failure) == ("done", None)
    assert tidy_inventory(r) == {**KIT, "gold_ingot": 66}


def test_junk_makes_way_for_the_ingot():
    valuables = {"diamond": 64 * 31, "stone_pickaxe": 1}
    r = DrawnRehearsal(give={**valuables, "furnace": 1, "coal": 2, "raw_iron": 2, "dirt": 64})
    task = r.commands.order("get 1 iron ingot")
    r.until(lambda: r.sandbox.level.furnaces and r.report.inventory["raw_iron"] == 1)
    r.sandbox.give("Bot", {"gravel": 64})
    r.until(lambda: task.outcome, 1500)
    assert r.report.delivered["iron_ingot"] == 1
    assert r.report.inventory.items() >= {**valuables, "coal": 1, "raw_iron": 1}.items()


def test_what_a_stop_left_in_the_furnace_is_not_lost():
    r = DrawnRehearsal(give={**KIT, "coal": 2, "raw_iron": 3})
    send_owner_away(r)
    r.commands.order("get 3 iron ingots")
    r.run(300)
    r.commands.order("stop")
    r.run(20)
    assert tidy_inventory(r) == {"stone_pickaxe": 1, "coal": 1, "raw_iron": 2, "iron_ingot": 1}
    assert keep(r, "get 3 iron ingots").outcome == "done"
    assert tidy_inventory(r) == {**KIT, "coal": 1, "iron_ingot": 3}  # the first still burnt


def test_a_furnace_that_never_lights_is_given_up_with_the_ore_kept(monkeypatch):
    monkeypatch.setattr("aiplayer.sandbox.items.furnace.Furnace.tick", lambda _: None)
    r = DrawnRehearsal(give={**KIT, "coal": 1, "raw_iron": 3})
    task = keep(r, "get 3 iron ingots", most_ticks=600)
    assert task.outcome == "failed"
    assert "does not work" in task.message
    assert tidy_inventory(r) == {"stone_pickaxe": 1, "coal": 1, "raw_iron": 3}


def test_a_result_that_is_shown_after_the_input_has_gone_is_not_left_behind():
    r = DrawnRehearsal(give={"raw_iron": 1, "coal": 1, "furnace": 1, "stone_pickaxe": 1})
    receive = r.client.frame_received

    def late(frame):  # the slot's own packet is held up for good; a whole window still shows it
        if frame.name != "set_slot" or frame.fields()["slot"] != 2:
            receive(frame)

    r.client.frame_received = late
    assert r.deliver("smelt 1 raw iron") == {"iron_ingot": 1}

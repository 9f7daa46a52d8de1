import pytest

from aiplayer.client.body import Click
from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.inventory import Stack
from tests.support.handling import click
from tests.support.practice import Practice

STATION = (2, 64, 0)


@pytest.mark.parametrize("version", SPOKEN)
def test_each_stale_click_gets_the_whole_window(version):
    practice = Practice(version=version, give={"oak_log": 2})
    answers = practice.overhear("window_items", "set_slot")
    click(practice, 36, 1)
    click(practice, 0, mode=Click.SHIFT)
    assert [name for name, _ in answers] == ["window_items"] * 3
    assert practice.world.inventory.counts() == {"oak_planks": 8}


@pytest.mark.parametrize(
    ("predicts", "expected"), [(True, []), (False, ["set_slot", "set_cursor_item"])]
)
def test_a_current_click_gets_only_what_the_client_did_not_predict(predicts, expected):
    practice = Practice(give={"dirt": 3})
    answers = practice.overhear("window_items", "set_slot", "set_cursor_item")
    dirt = practice.data.items.by_name["dirt"].id
    held = {"itemId": dirt, "itemCount": 3, "components": [], "removeComponents": []}
    fields = {
        "windowId": 0,
        "stateId": practice.world.inventory.player.state_id,
        "slot": 36,
        "mouseButton": 0,
        "mode": 0,
        "changedSlots": [{"location": 36, "item": None}] * predicts,
        "cursorItem": held if predicts else None,
    }
    practice.client.send("window_click", fields)
    practice.run()
    assert [name for name, _ in answers] == expected


def test_dropping_the_held_item_is_not_echoed():
    practice = Practice(give={"dirt": 3})
    answers = practice.overhear("set_slot")
    practice.body.drop_held(whole=False)
    practice.run(3)
    assert (answers, practice.report.inventory) == ([], {"dirt": 2})


@pytest.mark.parametrize("version", SPOKEN)
def test_closing_a_table_returns_its_grid_and_the_cursor(version):
    practice = Practice("T", {"T": "crafting_table"}, version=version, give={"dirt": 3, "sand": 1})
    practice.use(STATION)
    click(practice, 37, 5, 38)
    assert practice.world.inventory.counts() == {}
    practice.body.close_window()
    practice.run()
    assert practice.world.inventory.counts() == {"dirt": 3, "sand": 1}


def test_the_grid_and_the_cursor_are_dropped_when_the_connection_ends():
    practice = Practice("T", {"T": "crafting_table"}, give={"dirt": 3, "coal": 2, "bread": 1})
    practice.use(STATION)
    click(practice, 37, 5, 38)
    practice.links[practice.client].cut()
    dropped = [item.stack for item in practice.sandbox.level.drops.items.values()]
    assert dropped == [Stack("coal", 2), Stack("dirt", 3)]
    assert practice.report.inventory == {"bread": 1}


def test_a_window_closes_when_its_station_goes_and_a_click_under_way_is_no_violation():
    practice = Practice("T", {"T": "crafting_table"}, lag=(2, 0))
    practice.use(STATION)
    practice.put(STATION, "air")
    click(practice, 37)
    practice.run(5)
    assert (practice.world.inventory.open, practice.report.violations) == (None, [])


@pytest.mark.parametrize("version", SPOKEN)
def test_a_furnace_lights_smelts_in_ten_seconds_and_spills_when_broken(version):
    practice = Practice("F", {"F": "furnace"}, version=version, give={"raw_gold": 1, "coal": 1})
    practice.use(STATION)
    click(practice, 30, 31, mode=Click.SHIFT)
    window = practice.world.inventory.window
    assert practice.data.blocks.properties(practice.world.terrain.get(*STATION))["lit"] == "true"
    assert (window.properties[1], window.properties[3]) == (1600, 200)
    assert practice.until(lambda: window.slots[2]) == 199
    practice.put(STATION, "air")
    practice.run()
    assert [drop.item for drop in practice.world.drops()] == [Stack("gold_ingot", 1)]

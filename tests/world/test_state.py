from uuid import UUID

import pytest

from aiplayer_world.entities import Entity
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Inventory, Stack
from aiplayer_world.state import World

COAL, LOGS = Stack("coal", 5), Stack("oak_log", 3)


def opened(kind, size):
    inventory = Inventory()
    inventory.open_window(7, kind)
    inventory.set_all(7, 1, [None] * size, None)
    return inventory


@pytest.mark.parametrize(
    ("kind", "size", "first_main", "first_hotbar"),
    [
        ("crafting", 46, 10, 37),
        ("furnace", 39, 3, 30),
        ("generic_9x6", 90, 54, 81),
        ("crafter_3x3", 46, 9, 36),
    ],
)
def test_storage_is_the_same_in_both_windows(kind, size, first_main, first_hotbar):
    inventory = opened(kind, size)
    inventory.set_slot(7, 2, first_hotbar, COAL)
    inventory.set_slot(0, 9, 9, LOGS)
    inventory.set_slot(7, 3, 0, Stack("diamond", 1))
    assert inventory.window.hotbar == range(first_hotbar, first_hotbar + 9)
    assert inventory.window.slots[first_main] == LOGS
    assert (inventory.window.state_id, inventory.window.syncs) == (3, 1)
    inventory.close_window()
    assert inventory.window is inventory.player
    assert inventory.held == COAL
    assert inventory.counts() == {"coal": 5, "oak_log": 3}


@pytest.mark.parametrize(("kind", "size"), [("generic_9x3", 27), ("generic_9x6", 54)])
def test_a_chest_that_is_sent_without_the_players_part_still_has_it(kind, size):
    inventory = Inventory()
    inventory.set_slot(0, 1, 36, COAL)
    inventory.open_window(7, kind)
    inventory.set_all(7, 0, [LOGS] * size, None)
    assert inventory.window.storage == range(size, size + 36)
    assert inventory.window.slots[size + 27] == COAL
    assert inventory.counts() == {"coal": 5}


def test_a_window_without_storage_leaves_the_players_items_alone():
    inventory = Inventory()
    inventory.set_slot(0, 1, 36, COAL)
    inventory.open_window(7, "lectern")
    inventory.set_all(7, 1, [Stack("written_book", 1)], None)
    assert inventory.counts() == {"coal": 5}


def test_counts_cover_storage_and_off_hand_but_not_grid_armour_or_cursor():
    inventory = Inventory()
    slots = [COAL if slot in (0, 1, 5, 9, 44, 45) else None for slot in range(46)]
    inventory.set_all(0, 1, slots, COAL)
    inventory.set_slot(0, 2, 10, Stack("charcoal", 1))
    assert (inventory.count("coal"), inventory.count("charcoal")) == (15, 1)
    assert inventory.count({"coal", "charcoal", "stick"}) == 16
    assert inventory.free_slots() == 33


def test_updates_for_another_window_or_a_slot_that_is_not_there_are_ignored():
    inventory = opened("furnace", 39)
    inventory.set_all(6, 5, [COAL] * 39, COAL)
    for window, slot in ((6, 30), (7, 39), (7, -1), (0, 46)):
        inventory.set_slot(window, 5, slot, COAL)
    assert not any([*inventory.window.slots, *inventory.player.slots, inventory.cursor])


@pytest.mark.parametrize("size", [45, 47])
def test_the_players_window_keeps_its_layout_whatever_a_server_sends(size):
    inventory = Inventory()
    inventory.set_all(0, 1, [COAL if slot == 36 else None for slot in range(size)], None)
    assert (len(inventory.player.slots), inventory.held) == (46, COAL)


def test_players_are_found_by_their_listed_name_and_drops_by_kind():
    world = World(load(775), "overworld", -64, 384)
    owner = Entity(1, "player", UUID(int=1), 0, 64, 0)
    pet = Entity(2, "wolf", UUID(int=2), 0, 64, 0, name="Alex")
    drop = Entity(3, "item", UUID(int=3), 0, 64, 0)
    world.entities = {entity.id: entity for entity in (owner, pet, drop)}
    world.players = {owner.uuid: "Steve", UUID(int=4): "Alex"}
    assert world.player("sTEVE") is owner
    assert world.player("Alex") is None
    assert world.drops() == [drop]

"""Slots of each generation, and windows."""

import pytest

from aiplayer.client.body import Click
from aiplayer_protocol.nbt import Short
from aiplayer_world.inventory import Stack
from tests.support.scripted import Scripted, logged

GENERATIONS = ["1.18.2", "1.20.4", "1.20.6", "1.21.1", "1.21.4", "1.21.5", "26.1"]


def worn_pickaxe(server):
    # Efficiency is 20 in the game's own table of 1.20.5, and 1 in this server's registry.
    listed = [{"id": 20 if server.version.number == 766 else 1, "level": 5}]
    return server.slot(
        "iron_pickaxe",
        nbt={"Damage": 17, "Enchantments": [{"id": "minecraft:efficiency", "lvl": Short(5)}]},
        components={"damage": 17, "enchantments": {"enchantments": listed, "showTooltip": True}},
    )


@pytest.mark.parametrize("version", GENERATIONS)
def test_wear_enchantments_and_names_are_read(version):
    server = Scripted(version).join()
    named = server.slot(
        "stick", 2, nbt={"display": {"Name": '"Wand"'}}, components={"custom_name": "Wand"}
    )
    server.fill({36: worn_pickaxe(server), 9: named, 45: server.slot("torch", 64)})
    inventory = server.world.inventory
    assert inventory.held == Stack("iron_pickaxe", 1, 17, (("efficiency", 5),))
    assert inventory.player.slots[9].name == "Wand"
    assert inventory.counts() == {"iron_pickaxe": 1, "stick": 2, "torch": 64}


def test_items_with_nested_components_are_all_counted():
    server = Scripted("1.21.4").join()
    page = {"content": "Dear diary", "filteredContent": None}
    book = {"rawTitle": "Diary", "author": "Owner", "generation": 0, "pages": [page]}
    components = {
        "potion": {"potion_contents": {"potionId": 3, "customEffects": []}},
        "written_book": {"written_book_content": {**book, "resolved": True}},
        "leather_boots": {"dyed_color": {"color": 0xFF0000, "showTooltip": True}},
        "shulker_box": {"container": {"contents": [worn_pickaxe(server), server.slot("dirt", 9)]}},
    }
    server.fill(
        {9 + n: server.slot(k, components=v) for n, (k, v) in enumerate(components.items())}
    )
    assert server.world.inventory.counts() == dict.fromkeys(components, 1)


def send_with_unknown_component(server, packet, **fields):
    """The packet ends in an item whose last component, `damage` 1, becomes one of no version."""
    data = server.connection.send(packet, fields)
    at = data.rindex(b"\x01\x00\x03\x01") + 2
    server.send_bytes(data[:at] + b"\x7f" + data[at + 1 :])


def test_an_unreadable_item_nearby_costs_one_log_line():
    server = Scripted("1.21.4").join()
    server.spawn(20, "item")
    entry = {"key": 8, "type": "item_stack", "value": server.slot("bow", components={"damage": 1})}
    with logged() as lines:
        for _ in range(3):
            send_with_unknown_component(server, "entity_metadata", entityId=20, metadata=[entry])
    assert len(lines) == 1
    assert [drop.item for drop in server.world.drops()] == [None]
    assert server.client.ready
    assert server.client.body.can_click


def test_with_its_own_inventory_unreadable_it_says_so_and_does_not_click():
    server = Scripted("1.21.4").join()
    body, item = server.client.body, server.slot("bow", components={"damage": 1})
    with logged() as lines:
        for _ in range(3):
            send_with_unknown_component(
                server, "set_slot", windowId=0, stateId=2, slot=9, item=item
            )
    body.click(9, 0, Click.PICKUP)
    [line] = lines
    assert "cannot be read" in line
    assert (server.take(), body.can_click, server.client.ready) == ([], False, True)

    server.fill({})
    body.click(9, 0, Click.PICKUP)
    assert server.names() == ["window_click"]


def test_an_unreadable_item_in_a_chest_does_not_put_the_backpack_out_of_use():
    server = Scripted("1.21.4").join()
    server.world.inventory.open_window(1, "generic_9x3")
    item, nothing = server.slot("bow", components={"damage": 1}), {"itemCount": 0}
    with logged() as lines:
        send_with_unknown_component(
            server, "window_items", windowId=1, stateId=1, carriedItem=item, items=[nothing] * 63
        )
    assert (len(lines), server.world.inventory.window.syncs) == (1, 0)
    assert server.client.body.can_click


def test_a_mods_item_fills_its_slot():
    server = Scripted().join()
    server.fill({9: {**server.slot("dirt"), "itemId": 99999}})
    assert server.world.inventory.free_slots() == 35


@pytest.mark.parametrize("version", GENERATIONS)
def test_a_furnace_opens_is_clicked_and_closes(version):
    server = Scripted(version).join()
    body, inventory = server.client.body, server.world.inventory
    kind = server.data.menus.index("furnace")
    server.send("open_window", windowId=4, inventoryType=kind, windowTitle=server.text("Furnace"))
    server.fill({2: server.slot("gold_ingot", 2), 30: server.slot("coal")}, window=4, size=39)
    server.send("craft_progress_bar", windowId=4, property=2, value=150)
    window = inventory.window
    assert (window.kind, window.syncs, window.properties) == ("furnace", 1, {2: 150})
    assert (window.slots[2], inventory.held) == (Stack("gold_ingot", 2), Stack("coal", 1))

    body.click(2, 0, Click.SHIFT)
    body.close_window()
    [(_, click), close] = server.take()
    assert (click["windowId"], click["stateId"], click["changedSlots"]) == (4, -1, [])
    assert (close, inventory.open) == (("close_window", {"windowId": 4}), None)


@pytest.mark.parametrize(("version", "wrap"), [("1.20.1", 0), ("1.21.1", 256), ("26.1", None)])
def test_the_cursor_and_backpack_numbering_of_each_generation(version, wrap):
    server = Scripted(version).join()
    items = {0: "dirt", 9: "stone", 36: "iron_boots", 39: "iron_helmet", 40: "shield"}
    if wrap is None:
        server.send("set_cursor_item", contents=server.slot("coal"))
        for number, item in items.items():
            server.send("set_player_inventory", slotId=number, contents=server.slot(item))
    else:
        server.send("set_slot", windowId=wrap - 1, stateId=0, slot=-1, item=server.slot("coal"))
        for number, item in items.items():
            server.send(
                "set_slot", windowId=wrap - 2, stateId=0, slot=number, item=server.slot(item)
            )
    inventory = server.world.inventory
    assert inventory.cursor == Stack("coal", 1)
    filled = {number: stack.item for number, stack in enumerate(inventory.player.slots) if stack}
    assert filled == {36: "dirt", 9: "stone", 8: "iron_boots", 5: "iron_helmet", 45: "shield"}


def test_dropping_updates_the_held_slot():
    server = Scripted().join()
    server.fill({38: server.slot("gold_ingot", 3)})
    server.send("held_item_slot", slot=2)
    body, inventory = server.client.body, server.world.inventory
    body.select(2)
    body.drop_held(whole=False)
    assert inventory.held == Stack("gold_ingot", 2)
    body.drop_held(whole=True)
    body.drop_held(whole=True)
    assert inventory.held is None
    assert [fields["status"] for _, fields in server.take("block_dig")] == [4, 3]


def test_the_click_that_crashes_pumpkin_is_never_sent():
    server = Scripted().join()
    with pytest.raises(ValueError, match="no slot -1"):
        server.client.body.click(-1, 0, Click.SWAP)
    assert server.take() == []


@pytest.mark.parametrize("version", ["1.18.2", "26.1"])
def test_both_ends_hold_the_same_slot_after_a_portal(version):
    """Vanilla reports the held slot after the respawn packet, before it has read our answer."""
    server = Scripted(version).join()
    server.client.body.select(4)
    server.respawn("the_nether")
    server.send("held_item_slot", slot=4)
    _, last_choice = server.take("held_item_slot")[-1]
    assert last_choice["slotId"] == server.world.inventory.selected == 4


def test_updates_that_cross_with_closing_a_window_still_reach_the_backpack():
    server = Scripted().join()
    furnace = server.data.menus.index("furnace")
    server.send("open_window", windowId=3, inventoryType=furnace, windowTitle="Furnace")
    server.fill({2: server.slot("gold_ingot", 2)}, window=3, size=39)
    server.client.body.click(2, 0, Click.SHIFT)
    server.client.body.close_window()
    server.fill({1: server.slot("coal"), 38: server.slot("gold_ingot", 2)}, window=3, size=39)
    server.send("set_slot", windowId=3, stateId=2, slot=3, item=server.slot("dirt"))
    server.send("set_slot", windowId=2, stateId=2, slot=4, item=server.slot("stone"))
    inventory = server.world.inventory
    filled = {number: stack for number, stack in enumerate(inventory.player.slots) if stack}
    assert (inventory.open, filled) == (None, {9: Stack("dirt", 1), 44: Stack("gold_ingot", 2)})

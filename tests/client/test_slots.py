"""Components, read to one form from NBT and from component lists."""

import json
import tarfile
from itertools import product
from random import Random

import pytest

from aiplayer.client.registries import Registries
from aiplayer.client.slots import LONGEST_NAME, read_slot
from aiplayer.sandbox.scenario import stacks
from aiplayer.sandbox.scenario.reader import Reader
from aiplayer_protocol.nbt import Short
from aiplayer_world.gamedata.potions import POTIONS
from aiplayer_world.inventory import Stack
from tests.support.packets import run_peer
from tests.support.scripted import Scripted

NBT, COMPONENTS = ["1.18.2", "1.20.1"], ["1.21.4", "1.21.5", "1.21.11", "26.1"]
HEALING, POISON = ["healing", 24], ["poison", 28]  # ids from the game's registry
KEYS = {
    "diamond": {},
    "iron_pickaxe": {},
    "iron_pickaxe[enchantments={efficiency:5,unbreaking:3},damage=17]": {
        "enchantments": [["unbreaking", 3], ["efficiency", 5]],
        "damage": 17,
    },
    'stick[custom_name="魔杖 \\"A\\"",repair_cost=1]': {"name": '魔杖 "A"', "repairCost": 1},
    "enchanted_book[stored_enchantments={mending:1}]": {"enchantments": [["mending", 1]]},
    "enchanted_book[stored_enchantments={fortune:3}]": {"enchantments": [["fortune", 3]]},
    "potion[potion_contents={potion:healing}]": {"potion": HEALING},
    "tipped_arrow[potion_contents={potion:poison}]": {"potion": POISON},
}


def bundled(server):
    """The game's own ids, where the scripted server has an enchantment registry of its own."""
    return Registries(server.data, server.features)


def as_read(server, slot):
    server.fill({9: slot})
    return server.world.inventory.player.slots[9]


def written_by_the_peer(node, version, items):
    server, read = Scripted(version).join(), []
    written = run_peer(node, "write_items.js", {"version": version, "items": items})
    server.client._handlers["set_slot"].append(
        lambda fields: read.append(read_slot(fields["item"], bundled(server)))
    )
    for payload in written["payloads"]:
        server.send_bytes(server.connection.send_payload(bytes.fromhex(payload)))
    return read, written["equal"]


@pytest.mark.parametrize("version", NBT + COMPONENTS)
def test_prismarines_items_have_the_same_keys_in_every_version(node, version):
    items = [{"item": key.partition("[")[0], **parts} for key, parts in KEYS.items()]
    read, _ = written_by_the_peer(node, version, items)
    assert [stack.key for stack in read] == list(KEYS)


@pytest.mark.parametrize("key", KEYS)
def test_give_takes_a_key_and_makes_that_stack(key):
    assert stacks.item(Reader(key), Scripted().data).key == key


@pytest.mark.parametrize("version", ["1.20.1", "1.21.4", "26.1"])
def test_random_stacks_are_the_same_item_exactly_when_they_were_made_alike(node, version):
    rng = Random(version)
    choices = {
        "name": ["A", "a", "A ", "A" * 60, "A" * 61],
        "potion": [HEALING, POISON],
        "repairCost": [1, 3],
        "enchantments": [[["mending", 1]], [["fortune", 1]], [["fortune", 2]]],
        "data": [[1, 2], [2, 1]],
    }
    items = [
        {"item": rng.choice(["tipped_arrow", "stick"])}
        | {part: rng.choice(values) for part, values in choices.items() if rng.random() < 0.3}
        for _ in range(150)
    ]
    read, equal = written_by_the_peer(node, version, items)
    for one, other in product(range(len(items)), repeat=2):
        alike = items[one] == items[other]
        assert read[one].same_item(read[other]) == alike == (read[one].key == read[other].key)
        assert version not in NBT or equal[one][other] == alike


@pytest.mark.parametrize("release", ["26.2", "26.3-snapshot-9"])
def test_potions_have_the_games_ids(shared, release):
    with tarfile.open(shared / "generated" / f"{release}.tar.xz") as archive:
        member = next(each for each in archive if each.name.endswith("registries.json"))
        entries = json.load(archive.extractfile(member))["minecraft:potion"]["entries"]
    ours = {f"minecraft:{name}": {"protocol_id": number} for number, name in enumerate(POTIONS)}
    assert ours == entries


@pytest.mark.parametrize("version", ["1.18.2", "1.19.4", "1.20.1"])
def test_of_vanillas_recorded_items_a_new_tool_is_plain_and_a_map_is_not(shared, version):
    server, found = Scripted(version).join(), {}

    def look_through(value):
        if isinstance(value, dict) and value.get("nbtData"):
            stack = read_slot(value, bundled(server))
            found[stack.item] = stack.key
        elif isinstance(value, dict | list):
            for each in value.values() if isinstance(value, dict) else value:
                look_through(each)

    for packet in ("declare_recipes", "window_items"):
        server.client._handlers[packet].append(look_through)
        for raw in (shared / "captures" / "minecraft-packets" / version / packet).glob("*.raw"):
            server.send_bytes(server.connection.send_payload(raw.read_bytes()))
    assert found.pop("filled_map").startswith("filled_map[custom_data=")
    assert "iron_pickaxe" in found
    assert list(found) == list(found.values())


def test_tags_that_are_spelt_otherwise_keep_stacks_apart_but_their_order_does_not():
    server = Scripted("1.20.1").join()
    sharp, fire = ({"id": f"minecraft:{e}", "lvl": Short(1)} for e in ("sharpness", "fire_aspect"))
    spellings = [
        None,
        {"RepairCost": 0},
        {"display": {"Name": '{"text":"A"}'}},
        {"display": {"Name": '"A"'}},
        {"display": {"Name": '{"text":"A","color":"red"}'}},
        {"display": {"Name": "not JSON"}},
        {"Enchantments": [sharp, fire]},
        {"Enchantments": [fire, sharp]},
        {"Enchantments": [{}]},
        {"a": 1, "b": 2},
    ]
    read = [as_read(server, server.slot("stick", nbt=tags)) for tags in spellings]
    assert len(set(read)) == len(spellings)
    assert as_read(server, server.slot("stick", nbt={"b": 2, "a": 1})) == read[-1]


def test_components_without_a_field_keep_stacks_apart_but_their_order_does_not():
    server, healing = Scripted("1.21.4").join(), {"potionId": 24, "customEffects": []}
    mending = [{"id": 22, "level": 1}]
    variants = [
        {},
        {"potion_contents": healing},
        {"potion_contents": {**healing, "customColor": 0}},
        {"potion_contents": {**healing, "potionId": 99}},
        {"custom_name": "A"},
        {"custom_name": {"text": "A", "color": "red"}},
        {"enchantments": {"enchantments": mending, "showTooltip": True}},
        {"enchantments": {"enchantments": mending, "showTooltip": False}},
        {"map_id": 1, "max_stack_size": 2},
    ]
    slots = [server.slot("tipped_arrow", components=each) for each in variants]
    stripped = {**slots[0], "removedComponentCount": 1, "removeComponents": [{"type": "lore"}]}
    read = [as_read(server, slot) for slot in (stripped, *slots)]
    assert len(set(read)) == len(read)
    assert [stack for stack in read if stack.plain] == [Stack("tipped_arrow", 1)]
    reordered = server.slot("tipped_arrow", components={"max_stack_size": 2, "map_id": 1})
    assert as_read(server, reordered) == read[-1]


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_servers_text_comes_out_short_and_on_one_line(version):
    server, words = Scripted(version).join(), "§cA\n\x1b[2J/op me " + "x" * 5000
    tags = {
        "display": {"Name": json.dumps(words)},
        "Potion": words,
        "Enchantments": [{"id": words, "lvl": Short(1)}],
    }
    stack = as_read(server, server.slot("potion", nbt=tags, components={"custom_name": words}))
    assert stack.name.startswith("A [2J/op me x")
    assert len(stack.name) <= LONGEST_NAME
    assert stack.key.isprintable()
    assert stack.key.count("/op") == 1


def test_the_deepest_data_that_the_game_allows_is_read():
    server, nested = Scripted("26.1").join(), {}
    slot = server.slot("stick", components={"custom_data": nested})
    for _ in range(510):
        nested = nested.setdefault("a", {})
    assert read_slot(slot, bundled(server)).digest

"""Every version of the bundle against the game's own data files."""

import json
import lzma

import pytest

from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.gamedata import Armour, load
from tests.support.vanilla import Vanilla, drop_faults, mob_drop_faults, recipe_faults

# Previews of 1.20 that an ordinary world cannot hold, yet have loot tables.
PREVIEWS = {
    "1.19.3": ["piglin_head"],
    "1.19.4": ["piglin_head", "potted_torchflower", "torchflower", "torchflower_crop"],
}
EVERY_VERSION = pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
WITH_COMPONENTS = pytest.mark.parametrize(
    "version", [version for version in VERSIONS if version.number >= 766], ids=lambda v: v.name
)


@pytest.fixture
def data(version):
    return load(version.number)


@pytest.fixture
def vanilla(shared, version):
    return Vanilla(shared, version.name)


@pytest.fixture
def components(vanilla):
    """By item, its components. Early reports list them; later ones map them."""
    return {
        item: {part["type"]: part["value"] for part in parts} if isinstance(parts, list) else parts
        for item, parts in vanilla.read("item_components").items()
    }


@EVERY_VERSION
def test_ids_are_the_games(data, vanilla):
    registries = vanilla.read("registries")
    assert [block.name for block in data.blocks.types] == [*registries["block"], "unloaded"]
    assert [item.name for item in data.items.types] == registries["item"]
    assert list(data.menus) == registries["menu"]
    entities = {number: entity.name for number, entity in data.entities.types.items()}
    assert entities == dict(enumerate(registries["entity_type"]))
    first_effect = 1 if data.protocol <= 763 else 0
    assert data.effects == dict(enumerate(registries["mob_effect"], first_effect))
    if data.protocol <= 766:
        assert data.enchantments == dict(enumerate(registries["enchantment"]))


@EVERY_VERSION
def test_tags_are_the_games(data, vanilla):
    assert data.block_tags == vanilla.tags("block")
    assert data.item_tags == vanilla.tags("item")


@EVERY_VERSION
def test_recipes_are_the_games(data, vanilla):
    faults, compared = recipe_faults(data, vanilla)
    assert compared > 600
    assert faults == []
    assert len(set(data.recipes)) == len(data.recipes)


@EVERY_VERSION
def test_drops_are_the_games(data, vanilla):
    faults, compared = drop_faults(data, vanilla)
    assert compared > 800
    assert faults == PREVIEWS.get(data.name, [])


@EVERY_VERSION
def test_drops_to_silk_touch_and_fortune_are_the_games(data, vanilla):
    assert len(data.enchanted_drops) == 4
    for enchantment in data.enchanted_drops:
        faults, compared = drop_faults(data, vanilla, enchantment)
        assert (faults, compared > 30) == ([], True), enchantment


@EVERY_VERSION
def test_mob_drops_are_the_games(data, vanilla):
    faults, compared = mob_drop_faults(data, vanilla)
    assert compared > 70
    # In 1.18.2 the game's code, not the table, says which sizes drop; the bundle spells it out.
    assert faults == (["magma_cube", "slime"] if data.name == "1.18.2" else [])


@WITH_COMPONENTS
def test_weapons_and_armour_are_the_games(data, components):
    for name, parts in components.items():
        modifiers = parts["attribute_modifiers"]
        modifiers = modifiers["modifiers"] if isinstance(modifiers, dict) else modifiers
        bonus = {m["type"].removeprefix("generic."): m["amount"] for m in modifiers}
        item = data.items.by_name[name]
        assert item.attack_damage == pytest.approx(1 + bonus.get("attack_damage", 0)), name
        assert item.attack_speed == pytest.approx(4 + bonus.get("attack_speed", 0), abs=1e-3), name
        # Before 1.21.2, the game keeps armour in code.
        if data.protocol >= 768:
            worn = {m["slot"] for m in modifiers if m["type"] == "armor"} - {"body"}
            points = [(slot, bonus["armor"], bonus["armor_toughness"]) for slot in worn]
            assert [item.armour] == ([Armour(*row) for row in points] or [None]), name


@WITH_COMPONENTS
def test_stack_size_durability_and_food_are_the_games(data, components):
    for name, parts in components.items():
        item = data.items.by_name[name]
        assert item.stack_size == parts["max_stack_size"], name
        assert item.durability == parts.get("max_damage", 0), name
        # From 1.21.2, eating takes the `consumable` component as well.
        if "food" in parts and (data.protocol < 768 or "consumable" in parts):
            assert item.food.nutrition == parts["food"]["nutrition"], name
            assert item.food.saturation == pytest.approx(parts["food"]["saturation"]), name
        else:
            assert item.food is None, name


def apply_rules(rules, block):
    """The game's reading of a tool component: the first rule that speaks decides."""
    matching = [rule for blocks, rule in rules if block in blocks]
    speed = next((rule["speed"] for rule in matching if "speed" in rule), 1.0)
    correct = next((r["correct_for_drops"] for r in matching if "correct_for_drops" in r), False)
    return speed, correct


@WITH_COMPONENTS
def test_every_tool_digs_every_block_as_in_the_game(data, vanilla, components):
    tags = {f"#{tag}": blocks for tag, blocks in vanilla.tags("block").items()}
    tools = {name: parts["tool"]["rules"] for name, parts in components.items() if "tool" in parts}
    tools = {name: rules for name, rules in tools.items() if rules}
    assert set(tools) == {item.name for item in data.items.types if item.tool}
    for name, rules in tools.items():
        rules = [(members(rule["blocks"], tags), rule) for rule in rules]
        for block in data.blocks.types:
            speed, correct = apply_rules(rules, block.name)
            harvests = correct or not block.requires_tool
            assert data.can_harvest(name, block.name) == harvests, (name, block.name)
            if name.endswith("_sword") and block.name in ("bamboo", "bamboo_sapling"):
                # Instant in every version; the component says so only from 1.21.5.
                assert data.tool_speed(name, block.name) >= 30 * block.hardness
            else:
                assert data.tool_speed(name, block.name) == speed, (name, block.name)


def members(blocks, tags):
    return blocks if isinstance(blocks, list) else tags.get(blocks, [blocks])


def test_states_of_26_2_are_the_games(shared):
    ours = {
        block.name: {
            "min": block.min_state,
            "max": block.max_state,
            "default": block.default_state,
            "properties": {key: list(values) for key, values in block.properties},
        }
        for block in load(776).blocks.types[:-1]
    }
    theirs = Vanilla(shared, "26.2").read("block_states")
    assert ours == {name: {"properties": {}, **block} for name, block in theirs.items()}


def test_states_hardness_and_collision_of_26_1_are_the_games(shared):
    table = json.loads(lzma.decompress((shared / "pumpkin-blocks.json.xz").read_bytes()))
    boxes = [(*shape["min"], *shape["max"]) for shape in table["shapes"]]
    blocks = load(775).blocks
    assert len(table["blocks"]) == len(blocks.types) - 1
    for theirs in table["blocks"]:
        ours = blocks.by_name[theirs["name"]]
        assert ours.default_state == theirs["default_state_id"]
        assert ours.hardness == pytest.approx(theirs["hardness"])
        assert ours.max_state - ours.min_state + 1 == len(theirs["states"])
        for state in theirs["states"]:
            assert blocks.type(state["id"]) is ours
            assert set(blocks.boxes(state["id"])) == {boxes[n] for n in state["collision_shapes"]}

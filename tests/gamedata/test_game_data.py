"""What every player knows, in every version, and the rules of the tables. No outside data."""

import random
from collections import Counter
from importlib.resources import files

import numpy as np
import pytest

from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.gamedata import LAVA, WATER, Armour, Food, Recipe, Tool, load
from tests.support.vanilla import mean_yield


@pytest.fixture(params=VERSIONS, ids=lambda version: version.name)
def data(request):
    return load(request.param.number)


def test_the_pickaxe_ladder(data):
    ladder = [None, "wooden_pickaxe", "stone_pickaxe", "iron_pickaxe", "diamond_pickaxe"]
    for rung, block in enumerate(["oak_log", "stone", "iron_ore", "gold_ore", "obsidian"]):
        assert [tool for tool in ladder if data.can_harvest(tool, block)] == ladder[rung:]
    assert [data.tool_speed(tool, "iron_ore") for tool in ladder] == [1, 2, 4, 6, 8]
    assert not data.can_harvest("golden_pickaxe", "iron_ore")
    assert not data.can_harvest("diamond_axe", "stone")
    assert data.tool_speed("dirt", "stone") == data.tool_speed("modded_drill", "stone") == 1


def test_well_known_items(data):
    items = data.items.by_name
    assert items["iron_pickaxe"].tool == Tool("pickaxe", "iron", 2, 6)
    assert (items["iron_pickaxe"].durability, items["iron_pickaxe"].stack_size) == (250, 1)
    assert (items["egg"].stack_size, items["gold_ingot"].display_name) == (16, "Gold Ingot")
    assert items["cooked_beef"].food == Food(8, 12.8)
    assert (items["wheat_seeds"].block, items["stick"].block) == ("wheat", None)
    assert items["milk_bucket"].remainder == "bucket"
    fuels = {"coal": 1600, "birch_log": 300, "oak_slab": 150, "stick": 100, "red_carpet": 67}
    fuels |= {"oak_fence_gate": 300, "crimson_planks": 0, "warped_fence_gate": 0, "stone": 0}
    assert {name: items[name].fuel_ticks for name in fuels} == fuels


def test_well_known_weapons_armour_and_bad_food(data):
    items = data.items.by_name
    blows = {"iron_sword": (6, 1.6), "stone_axe": (9, 0.8), "stick": (1, 4)}
    assert {name: (items[name].attack_damage, items[name].attack_speed) for name in blows} == blows
    assert items["diamond_chestplate"].armour == Armour("chest", 8, 2)
    assert items["carved_pumpkin"].armour is items["iron_horse_armor"].armour is None
    harmful = {name for name, item in items.items() if item.food and item.food.harmful}
    bad = """chicken chorus_fruit poisonous_potato pufferfish rotten_flesh spider_eye
        suspicious_stew"""
    assert harmful - {"ominous_bottle"} == set(bad.split())


def test_well_known_mobs(data):
    mobs, key = data.entities.by_name, data.entities.key
    traits = {"zombie": (True, 20), "cow": (False, 10), "enderman": (False, 40), "item": (False, 0)}
    assert {name: (mobs[name].hostile, mobs[name].health) for name in traits} == traits
    assert (key("cow", "health"), key("cow", "baby"), key("creeper", "swell_dir")) == (9, 16, 16)
    assert key("sheep", "wool") == (18 if data.protocol >= 775 else 17)
    assert key("slime", "size") == (18 if data.protocol >= 776 else 16)
    assert key("item", "health") is key("modded_beast", "health") is None
    assert mean_yield(data.mob_drops["sheep"], {"color": "red"}) == {"mutton": 1.5, "red_wool": 1}


def test_well_known_blocks(data):
    blocks = data.blocks.by_name
    hardness = {"stone": 1.5, "obsidian": 50, "bedrock": -1, "water_cauldron": 2, "torch": 0}
    assert {name: blocks[name].hardness for name in hardness} == hardness
    assert (blocks["ice"].friction, blocks["soul_sand"].speed_factor) == (0.98, 0.4)
    assert blocks["honey_block"].jump_factor == 0.5
    assert blocks["gravel"].falls and not blocks["sandstone"].falls
    assert blocks["tall_grass"].replaceable and not blocks["poppy"].replaceable
    top_slab = data.blocks.state("oak_slab", type="top")
    assert data.blocks.boxes(top_slab) == ((0, 0.5, 0, 1, 1, 1),)
    assert data.blocks.boxes(data.blocks.air) == ()
    assert data.blocks.properties(blocks["snow"].min_state) == {"layers": "1"}


def test_fluids(data):
    blocks = data.blocks
    wet = [blocks.state("kelp"), blocks.state("oak_stairs", waterlogged="true")]
    assert blocks.fluid[wet].tolist() == [WATER, WATER]
    assert blocks.fluid[blocks.state("oak_stairs")] == 0
    flowing = blocks.state("lava", level="4")
    assert (blocks.fluid[flowing], blocks.fluid_level[flowing]) == (LAVA, 4)
    assert blocks.fluid_level[blocks.state("water")] == 0


def test_unloaded_terrain_is_an_unbreakable_cube_in_every_array(data):
    blocks = data.blocks
    assert blocks.name(blocks.unloaded) == "unloaded"
    assert blocks.type(blocks.unloaded).hardness == -1
    assert blocks.boxes(blocks.unloaded) == ((0, 0, 0, 1, 1, 1),)
    assert data.drops["unloaded"] == ()
    arrays = [blocks.type_of, blocks.shape_of, blocks.fluid, blocks.fluid_level, blocks.mask([])]
    assert {len(array) for array in arrays} == {blocks.unloaded + 1}


def test_a_state_and_its_properties_name_each_other(data):
    blocks = data.blocks
    north = blocks.where("facing", "north")
    for state in random.Random(data.protocol).sample(range(blocks.unloaded), 300):
        properties = blocks.properties(np.uint16(state))
        assert blocks.state(blocks.name(state), **properties) == state
        assert north[state] == (properties.get("facing") == "north")


def test_the_way_to_a_gold_ingot(data):
    assert mean_yield(data.drops["gold_ore"], {}) == {"raw_gold": 1}
    smelting = Recipe("smelting", "gold_ingot", 1, (frozenset(["raw_gold"]),), ticks=200)
    assert smelting in data.recipes_for("gold_ingot")
    [table], [pickaxe] = data.recipes_for("crafting_table"), data.recipes_for("stone_pickaxe")
    assert table.ingredients == (data.item_tags["planks"],) * 4
    assert table.fits(2) and pickaxe.fits(3) and not pickaxe.fits(2) and not smelting.fits(3)
    assert [bool(cell) for cell in pickaxe.ingredients] == [1, 1, 1, 0, 1, 0, 0, 1, 0]
    assert data.recipes_for("bedrock") == ()


def test_well_known_drops(data):
    flint, gravel = data.drops["gravel"]
    assert (flint.item, flint.chance, gravel.chance) == ("flint", 0.1, 0.9)
    assert flint.group is not None and flint.group == gravel.group
    assert mean_yield(data.drops["oak_leaves"], {})["apple"] == 0.005
    assert mean_yield(data.drops["oak_leaves"], {}, shears=True) == {"oak_leaves": 1}
    assert mean_yield(data.drops["wheat"], {"age": "3"}) == {"wheat_seeds": 1}
    assert mean_yield(data.drops["wall_torch"], {}) == {"torch": 1}
    assert data.drops["glass"] == ()


def test_drops_are_real_items_and_a_group_is_never_overbooked(data):
    for block, drops in data.drops.items():
        groups = Counter()
        for drop in drops:
            assert drop.item in data.items.by_name, block
            assert 1 <= drop.low <= drop.high and 0 < drop.chance <= 1, block
            if drop.group is not None:
                groups[drop.group, drop.needs, *drop.when.items()] += drop.chance
        assert max(groups.values(), default=0) < 1.00001, block


@pytest.mark.parametrize(
    ("name", "properties"),
    [("no_such_block", {}), ("oak_log", {"axis": "w"}), ("stone", {"axis": "x"})],
)
def test_an_unknown_state_is_a_key_error(name, properties):
    with pytest.raises(KeyError, match=name):
        load(775).blocks.state(name, **properties)


def test_a_mask_ignores_names_of_other_versions():
    blocks = load(758).blocks
    assert np.flatnonzero(blocks.mask(["stone", "cherry_log"])).tolist() == [1]


def test_what_a_server_sends_overrides_the_bundle_and_leaves_it_alone():
    bundled = load(775)
    assert bundled.recipes_for("stick")
    recipe = Recipe("shapeless", "diamond", 1, (frozenset(["dirt"]),))
    served = bundled.with_tags({"needs_iron_tool": frozenset()}, {}).with_recipes([recipe])
    assert served.can_harvest("wooden_pickaxe", "gold_ore")
    assert (served.recipes_for("diamond"), served.recipes_for("stick")) == ((recipe,), ())
    assert served.blocks is bundled.blocks
    assert not load(775).can_harvest("wooden_pickaxe", "gold_ore")


def test_physics_rules_start_with_their_versions():
    assert [load(protocol).rules.edge_grip for protocol in (762, 763)] == [False, True]
    assert [load(protocol).rules.lowest_step for protocol in (766, 767)] == [False, True]
    assert [load(p).rules.joint_horizontal_cutoff for p in (769, 775)] == [False, True]


def test_an_unknown_protocol_is_named():
    with pytest.raises(ValueError, match="protocol 47"):
        load(47)


def test_all_bundled_data_is_under_two_megabytes():
    folders = [files("aiplayer_world.gamedata") / "bundle", files("aiplayer_protocol") / "data"]
    sizes = [len(file.read_bytes()) for folder in folders for file in folder.iterdir()]
    assert len(sizes) == 2 * len(VERSIONS)
    assert sum(sizes) < 2_000_000

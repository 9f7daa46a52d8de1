"""Blast furnace, smoker, campfire, stonecutter and smithing table; and what is worn."""

from collections import Counter
from random import Random

import pytest

from aiplayer.client.body import Click
from aiplayer.sandbox.server import SPOKEN
from aiplayer.sandbox.view.recipes import cuts
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.handling import click, loose, shift_in
from tests.support.practice import Practice
from tests.support.vanilla import Vanilla

STATION = (2, 64, 0)
TEMPLATE = "netherite_upgrade_smithing_template"


def opened(block, give, **options):
    practice = Practice("S", {"S": block}, give=give, **options)
    practice.use(STATION)
    return practice, practice.world.inventory.window


def press(practice, button):
    practice.body.press_button(button)
    practice.run()


@pytest.mark.parametrize(
    ("block", "raw", "done", "other"),
    [
        ("blast_furnace", "raw_iron", "iron_ingot", "beef"),
        ("smoker", "beef", "cooked_beef", "raw_iron"),
    ],
)
def test_the_quick_furnaces_cook_their_own_kind_and_burn_twice_as_fast(block, raw, done, other):
    practice, window = opened(block, {other: 1, raw: 1, "coal": 1})
    shift_in(practice, other, raw, "coal")
    assert (window.kind, window.properties[1], window.properties[3]) == (block, 800, 100)
    assert practice.until(lambda: window.slots[2]) == 99
    assert (window.slots[2], practice.report.inventory) == (Stack(done, 1), {other: 1})


def test_a_stocked_furnace_starts_by_itself():
    practice = Practice("F", {"F": "smoker"})
    practice.sandbox.stock(STATION, {"beef": 2, "coal": 2, "cooked_beef": 1})
    practice.run(100)
    assert practice.sandbox.contents(STATION) == {"beef": 1, "coal": 1, "cooked_beef": 2}


@pytest.mark.parametrize(("lit", "cooked"), [("true", 4), ("false", 0)])
def test_a_campfire_takes_four_and_lets_them_fall_after_30_seconds(lit, cooked):
    practice = Practice("C", {"C": f"campfire[lit={lit}]"}, give={"beef": 5})
    for _ in range(5):
        practice.use(STATION)
    practice.run(589)
    assert (practice.sandbox.contents(STATION), loose(practice)) == ({"beef": 4}, {"beef": 1})
    practice.run(10)
    assert loose(practice)["cooked_beef"] == cooked
    practice.put(STATION, "air")
    assert loose(practice)["beef"] == 5 - cooked


@pytest.mark.parametrize(("lit", "damage"), [("true", 1), ("false", 0)])
def test_standing_on_a_lit_campfire_hurts(lit, damage):
    practice = Practice("C", {"C": f"campfire[lit={lit}]"})
    practice.sandbox.teleport("Bot", (2.5, 64.4375, 0.5))
    practice.run(5)
    assert practice.report.damage == damage


@pytest.mark.parametrize("version", SPOKEN)
def test_the_stonecutter_cuts_what_its_button_says_until_the_input_runs_out(version):
    practice, window = opened("stonecutter", {"andesite": 3}, version=version)
    shift_in(practice, "andesite")
    assert (window.kind, window.slots[1], window.properties[0]) == ("stonecutter", None, -1)
    press(practice, 0)
    assert (window.slots[1], window.properties[0]) == (Stack("andesite_slab", 2), 0)
    click(practice, 1, mode=Click.SHIFT)
    assert (window.slots[:2], window.properties[0]) == ([None, None], -1)
    assert (practice.report.inventory, practice.report.violations) == ({"andesite_slab": 6}, [])


def test_another_input_forgets_the_button_and_closing_gives_it_back():
    practice, window = opened("stonecutter", {"andesite": 1, "granite": 1})
    shift_in(practice, "andesite")
    press(practice, 1)
    click(practice, 30, 0)
    assert window.slots[:2] == [Stack("granite", 1), None]
    practice.body.close_window()
    practice.run()
    assert practice.report.inventory == {"andesite": 1, "granite": 1}


@pytest.mark.parametrize(("block", "button"), [("stonecutter", 6), ("furnace", 0)])
def test_a_button_that_is_not_shown_is_a_violation(block, button):
    practice, window = opened(block, {"andesite": 1})
    shift_in(practice, "andesite")
    press(practice, button)
    assert (practice.rules_broken, window.slots[1]) == ({"click"}, None)


@pytest.mark.parametrize("name", SPOKEN)
def test_buttons_are_in_vanillas_order(shared, name):
    """Up to 1.21.1 the window sorts them by result; later they come by the recipes' names."""
    version, vanilla = by_name(name), {}
    for _, raw in sorted(Vanilla(shared, name).read("recipes").items()):
        if raw["type"] == "stonecutting":
            old = name == "1.20.1"
            source = raw["ingredient"]["item"] if old else raw["ingredient"]
            results = vanilla.setdefault(source, [])
            results.append(raw["result"] if old else raw["result"]["id"])
            if old:
                results.sort()
    ours = cuts(load(version.number), version.features)
    assert {s: [r.result for r in ours if s in r.ingredients[0]] for s in vanilla} == vanilla


def test_an_old_client_is_told_every_recipe():
    practice = Practice(version="1.20.1")
    told = practice.world.data.recipes
    assert told == practice.data.recipes and told is not practice.data.recipes


@pytest.mark.parametrize("version", SPOKEN[1:])
def test_a_new_client_finds_its_button_in_the_declared_list(version):
    practice = Practice("S", {"S": "stonecutter"}, version=version, give={"stone": 1})
    practice.links.pop(practice.client).cut()
    practice.client = practice.connect("Bot")
    declared = practice.overhear("declare_recipes")
    practice.until(lambda: practice.client.ready)
    practice.run(6)
    items = practice.data.items
    results = [
        items.types[entry["slotDisplay"]["data"]["itemId"]].name
        for entry in declared[0][1]["stoneCutterRecipes"]
        if items.by_name["stone"].id in entry["input"]["ids"]
    ]
    practice.use(STATION)
    shift_in(practice, "stone")
    press(practice, results.index("stone_bricks"))
    assert practice.world.inventory.window.slots[1] == Stack("stone_bricks", 1)


@pytest.mark.parametrize("version", SPOKEN)
def test_the_smithing_table_uses_up_all_three_and_keeps_the_wear(version):
    give = {"diamond_axe": 1, "dirt": 1, "netherite_ingot": 2, TEMPLATE: 1}
    practice = Practice("S", {"S": "smithing_table"}, version=version, give=give)
    practice.sandbox.player("Bot").backpack.wear_held(7)
    practice.use(STATION)
    window = practice.world.inventory.window
    shift_in(practice, "dirt", "netherite_ingot", "diamond_axe")
    assert (window.kind, window.slots[0], window.slots[3]) == ("smithing", None, None)
    shift_in(practice, TEMPLATE)
    assert window.slots[3] == Stack("netherite_axe", 1, damage=7)
    click(practice, 3, mode=Click.SHIFT)
    practice.body.close_window()
    practice.run()
    assert practice.report.inventory == {"netherite_axe": 1, "netherite_ingot": 1, "dirt": 1}


@pytest.mark.parametrize("version", SPOKEN)
def test_using_armour_puts_it_on_in_place_of_what_was_worn(version):
    practice = Practice(version=version, give={"iron_boots": 1, "leather_boots": 1, "shield": 1})
    shift_in(practice, "leather_boots", "shield")
    practice.body.use_item()
    practice.run()
    slots = practice.world.inventory.player.slots
    assert [slots[i].item for i in (8, 36, 45)] == ["iron_boots", "leather_boots", "shield"]


def test_using_a_pumpkin_does_not_put_it_on():
    practice = Practice(give={"carved_pumpkin": 1})
    practice.body.use_item()
    practice.run()
    assert practice.world.inventory.held == Stack("carved_pumpkin", 1)


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize(
    ("fluid", "after"), [("water", {"glass_bottle": 1, "potion": 1}), ("lava", {"glass_bottle": 2})]
)
def test_a_bottle_fills_at_water_and_leaves_it_there(version, fluid, after):
    practice = Practice(version=version, give={"glass_bottle": 2})
    practice.put((2, 63, 0), fluid)
    practice.body.look_at((2.5, 63.8, 0.5))
    practice.run()
    practice.body.use_item()
    practice.run()
    assert (practice.world.inventory.counts(), practice.block((2, 63, 0))) == (after, fluid)


@pytest.mark.parametrize("block", ["chest", "stonecutter", "smithing_table"])
@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_neither_make_nor_lose_anything(block, seed):
    give = {"andesite": 200, "diamond_axe": 3, "netherite_ingot": 5, TEMPLATE: 5, "egg": 20}
    made_of = {
        "andesite_wall": {"andesite": 1},
        "netherite_axe": {"diamond_axe": 1, "netherite_ingot": 1, TEMPLATE: 1},
    }
    rng, (practice, window) = Random(seed), opened(block, give)
    for _ in range(150):
        filled = [index for index, stack in enumerate(window.slots) if stack]
        mode = rng.choice([Click.PICKUP, Click.PICKUP, Click.SHIFT, Click.SWAP])
        practice.body.click(rng.choice([0, 1, 2, 3, *filled]), rng.randrange(2), mode)
        practice.run()
        if block == "stonecutter" and window.slots[0] and window.slots[0].item == "andesite":
            press(practice, 2)
    practice.body.close_window()
    practice.put(STATION, "air")
    practice.run()
    worth = Counter()
    for item in loose(practice).elements():
        worth.update(made_of.get(item, {item: 1}))
    assert (worth, practice.report.violations) == (give, [])

from collections import Counter
from random import Random

import pytest

from aiplayer.sandbox.items.backpack import Backpack
from aiplayer.sandbox.items.clicks import BadClick
from aiplayer.sandbox.items.crafting import match
from aiplayer.sandbox.items.furnace import Furnace
from aiplayer.sandbox.items.menus import CraftingMenu, FurnaceMenu, PlayerMenu
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.vanilla import Vanilla

DATA = load(775)
PICKUP, SHIFT, SWAP, THROW, DRAG, GATHER = 0, 1, 2, 4, 5, 6


def stack(text):
    """`3 dirt`, or `dirt` for one."""
    count, _, item = text.rpartition(" ")
    return Stack(item, int(count or 1))


class Desk:
    """An open window, filled by clicking."""

    def __init__(self, kind, slots=None, cursor=None):
        self.backpack, self.furnace = Backpack(DATA), Furnace(DATA)
        if kind == "furnace":
            self.menu = FurnaceMenu(DATA, self.backpack, self.furnace)
        else:
            self.menu = (PlayerMenu if kind == "player" else CraftingMenu)(DATA, self.backpack)
        self.click = self.menu.click
        for slot, text in (slots or {}).items():
            self.backpack.cursor = stack(text)
            self.click(slot, 0, PICKUP)
        self.backpack.cursor = cursor and stack(cursor)

    def shown(self):
        places = [*enumerate(self.menu.slots), ("cursor", self.backpack.cursor)]
        return {place: f"{s.count} {s.item}".removeprefix("1 ") for place, s in places if s}


@pytest.mark.parametrize(
    ("there", "cursor", "button", "after"),
    [
        ("5 dirt", None, 0, {"cursor": "5 dirt"}),
        ("5 dirt", None, 1, {9: "2 dirt", "cursor": "3 dirt"}),
        (None, "5 dirt", 0, {9: "5 dirt"}),
        (None, "5 dirt", 1, {9: "dirt", "cursor": "4 dirt"}),
        ("14 egg", "5 egg", 0, {9: "16 egg", "cursor": "3 egg"}),
        ("2 egg", "5 dirt", 1, {9: "5 dirt", "cursor": "2 egg"}),
    ],
)
def test_plain_clicks(there, cursor, button, after):
    desk = Desk("player", there and {9: there}, cursor)
    assert desk.click(9, button, PICKUP) == []
    assert desk.shown() == after


@pytest.mark.parametrize(
    ("cursor", "click", "thrown"),
    [
        ("5 egg", (-999, 0, PICKUP), ["5 egg"]),
        ("5 egg", (-999, 1, PICKUP), ["egg"]),
        ("5 egg", (-1, 0, PICKUP), []),
        (None, (9, 0, THROW), ["dirt"]),
        (None, (9, 1, THROW), ["5 dirt"]),
        ("5 egg", (9, 1, THROW), []),
    ],
)
def test_throwing(cursor, click, thrown):
    assert Desk("player", {9: "5 dirt"}, cursor).click(*click) == list(map(stack, thrown))


@pytest.mark.parametrize(
    ("kind", "before", "slot", "after"),
    [
        ("player", {20: "dirt"}, 20, {36: "dirt"}),
        ("player", {40: "dirt"}, 40, {9: "dirt"}),
        ("player", {40: "9 dirt", 30: "60 dirt"}, 40, {9: "5 dirt", 30: "64 dirt"}),
        ("player", {45: "dirt"}, 45, {9: "dirt"}),
        ("player", {2: "dirt"}, 2, {9: "dirt"}),
        ("player", {9: "iron_boots"}, 9, {8: "iron_boots"}),
        ("player", {9: "shield"}, 9, {45: "shield"}),
        ("crafting", {40: "dirt"}, 40, {1: "dirt"}),
        ("crafting", {5: "dirt"}, 5, {10: "dirt"}),
        ("furnace", {3: "oak_log"}, 3, {0: "oak_log"}),
        ("furnace", {30: "coal"}, 30, {1: "coal"}),
        ("furnace", {3: "dirt"}, 3, {30: "dirt"}),
        ("furnace", {1: "coal"}, 1, {3: "coal"}),
        ("furnace", {0: "sand", 3: "oak_log"}, 3, {0: "sand", 3: "oak_log"}),
    ],
)
def test_where_a_shift_click_sends_things(kind, before, slot, after):
    desk = Desk(kind, before)
    desk.click(slot, 0, SHIFT)
    assert desk.shown() == after


@pytest.mark.parametrize(
    ("before", "slot", "button", "after"),
    [
        ({9: "dirt", 38: "egg"}, 9, 2, {9: "egg", 38: "dirt"}),
        ({9: "dirt"}, 9, 40, {45: "dirt"}),
        ({36: "dirt"}, 36, 0, {36: "dirt"}),
        ({36: "dirt"}, 5, 0, {36: "dirt"}),
        ({36: "3 carved_pumpkin"}, 5, 0, {5: "carved_pumpkin", 36: "2 carved_pumpkin"}),
        ({1: "oak_log"}, 0, 3, {39: "4 oak_planks"}),
    ],
)
def test_number_keys(before, slot, button, after):
    desk = Desk("player", before)
    desk.click(slot, button, SWAP)
    assert desk.shown() == after


@pytest.mark.parametrize(
    ("buttons", "after"),
    [
        ((0, 1, 2), {9: "3 egg", 10: "16 egg", 12: "3 egg", "cursor": "4 egg"}),
        ((4, 5, 6), {9: "egg", 10: "16 egg", 12: "egg", "cursor": "8 egg"}),
    ],
)
def test_dragging_shares_the_cursor_out(buttons, after):
    desk = Desk("player", {10: "15 egg", 11: "dirt"}, "11 egg")
    start, over, end = buttons
    desk.click(-999, start, DRAG)
    for slot in (9, 10, 11, 9, 0, 12):
        desk.click(slot, over, DRAG)
    desk.click(-999, end, DRAG)
    assert desk.shown() == after | {11: "dirt"}


def test_another_click_only_breaks_a_drag_off():
    desk = Desk("player", cursor="4 egg")
    for click in ((-999, 0, DRAG), (9, 1, DRAG), (10, 0, PICKUP), (-999, 2, DRAG)):
        desk.click(*click)
    assert desk.shown() == {"cursor": "4 egg"}


def test_a_double_click_gathers_begun_stacks_before_full_ones():
    desk = Desk("player", {9: "16 egg", 10: "3 egg", 40: "4 egg"}, "2 egg")
    desk.click(20, 0, GATHER)
    assert desk.shown() == {9: "9 egg", "cursor": "16 egg"}


@pytest.mark.parametrize("click", [(46, 0, 0), (-2, 0, 0), (9, 2, 0), (9, 9, 2), (9, 0, 7)])
def test_clicks_that_no_client_sends(click):
    with pytest.raises(BadClick):
        Desk("player").click(*click)


@pytest.mark.parametrize(
    ("rows", "result"),
    [
        ("ppp .s. .s.", "wooden_pickaxe"),
        ("pp. ps. .s.", "wooden_axe"),
        (".pp .sp .s.", "wooden_axe"),
        ("... ..p ..b", "4 stick"),
        ("... pb. bp.", "crafting_table"),
        ("i.. ... ..f", "flint_and_steel"),
        (".s. .s. ppp", None),
        ("ppp .s. .ss", None),
        ("p.. ... b..", None),
        ("i.. i.. ..f", None),
    ],
)
def test_what_a_grid_makes(rows, result):
    items = {"p": "oak_planks", "b": "birch_planks", "s": "stick", "i": "iron_ingot", "f": "flint"}
    marks = enumerate(rows.replace(" ", ""), 1)
    desk = Desk("crafting", {slot: items[mark] for slot, mark in marks if mark != "."})
    assert desk.shown().get(0) == result


def test_vanilla_recipes_are_recognised_anywhere_on_the_grid(shared):
    rng = Random(0)
    recipes = [r for r in Vanilla(shared, "26.1").recipes() if r.kind in ("shaped", "shapeless")]
    for recipe in rng.sample(recipes, 300):
        items = [cell and rng.choice(sorted(cell)) for cell in recipe.ingredients]
        if recipe.kind == "shaped":
            corner = 3 * rng.randint(0, 3 - recipe.height) + rng.randint(0, 3 - recipe.width)
            places = [corner + 3 * y + x for y in range(recipe.height) for x in range(recipe.width)]
        else:
            places = rng.sample(range(9), len(items))
        found = match(DATA, tuple(map(dict(zip(places, items, strict=True)).get, range(9))), 3)
        assert found, recipe.result
        assert (found.result, found.count) == (recipe.result, recipe.count)


def test_a_result_is_taken_whole_and_only_while_the_cursor_has_room():
    desk = Desk("player", {4: "3 oak_log"})
    desk.click(0, 1, PICKUP)
    desk.click(0, 0, PICKUP)
    assert desk.shown() == {0: "4 oak_planks", 4: "oak_log", "cursor": "8 oak_planks"}
    desk.backpack.cursor = stack("61 oak_planks")
    desk.click(0, 0, PICKUP)
    assert desk.shown() == {0: "4 oak_planks", 4: "oak_log", "cursor": "61 oak_planks"}


def test_shift_click_crafts_all_into_the_last_slots():
    desk = Desk("crafting", {5: "20 oak_log"})
    desk.click(0, 0, SHIFT)
    assert desk.shown() == {44: "16 oak_planks", 45: "64 oak_planks"}


def test_shift_click_stops_when_the_result_changes():
    desk = Desk("player", {1: "3 oak_planks", 3: "2 oak_planks"})
    desk.click(0, 0, SHIFT)
    assert desk.shown() == {0: "oak_button", 1: "oak_planks", 44: "8 stick"}


def test_a_result_that_fits_only_in_part_spills():
    full = dict.fromkeys(range(10, 45), "64 dirt")
    desk = Desk("player", full | {1: "3 oak_log", 9: "63 oak_planks"})
    assert desk.click(0, 0, SHIFT) == [stack("3 oak_planks")]
    assert desk.shown()[1] == "2 oak_log"


def test_remainders_stay_in_the_grid_or_go_to_the_backpack():
    desk = Desk("player", {1: "2 honey_bottle"})
    desk.click(0, 0, SHIFT)
    assert desk.shown() == {1: "glass_bottle", 36: "glass_bottle", 44: "6 sugar"}


@pytest.mark.parametrize("kind", ["player", "crafting"])
def test_closing_returns_the_cursor_and_the_grid(kind):
    desk = Desk(kind, {1: "2 oak_log"}, "egg")
    desk.backpack.add(Stack("dirt", 35 * 64))
    assert desk.menu.close() == [stack("2 oak_log")]
    assert desk.backpack.counts() == {"dirt": 35 * 64, "egg": 1}


def test_what_a_furnace_takes_and_gives():
    desk = Desk("furnace", {0: "2 raw_gold", 1: "dirt", 2: "gold_ingot"}, "coal")
    assert desk.shown() == {0: "2 raw_gold", "cursor": "coal"}
    desk.click(1, 0, PICKUP)
    for _ in range(410):
        desk.furnace.tick()
    desk.click(2, 0, SHIFT)
    assert desk.shown() == {38: "2 gold_ingot"}
    assert desk.menu.properties == {0: 1191, 1: 1600, 2: 0, 3: 200}


# Nothing is made from these but iron in its forms, which are counted in nuggets.
NUGGETS = {"iron_nugget": 1, "iron_ingot": 9, "iron_block": 81}
CLUTTER = ["iron_block", "dirt", "egg", "lava_bucket", "cobweb", "shield", "leather_boots"]


def worth(stacks):
    total = Counter()
    for each in filter(None, stacks):
        total["iron" if each.item in NUGGETS else each.item] += each.count * NUGGETS.get(
            each.item, 1
        )
    return total


@pytest.mark.parametrize("kind", ["player", "crafting", "furnace"])
@pytest.mark.parametrize("seed", range(8))
def test_random_clicks_never_create_or_lose_items(kind, seed):
    rng, desk = Random(seed), Desk(kind)
    for _ in range(rng.choice([10, 200])):
        item = rng.choice(CLUTTER)
        desk.backpack.add(Stack(item, rng.randint(1, DATA.items.by_name[item].stack_size)))
    desk.furnace.slots[2] = stack("20 dirt")
    start, thrown = worth(desk.backpack.slots + desk.furnace.slots), []
    buttons = {PICKUP: [0, 1], SHIFT: [0], SWAP: [0, 8, 40], THROW: [0, 1], GATHER: [0, 1]}
    for _ in range(400):
        slots = [rng.choice([-999, 0, 1, 2, *range(len(desk.menu.slots))]) for _ in range(4)]
        (mode,) = rng.choices([PICKUP, SHIFT, SWAP, THROW, GATHER, DRAG], [8, 4, 3, 1, 1, 2])
        if mode == DRAG:
            base = rng.choice([0, 4])
            clicks = [(-999, base), *((slot, base + 1) for slot in slots), (-999, base + 2)]
        else:
            clicks = [(slots[0], rng.choice(buttons[mode]))]
        for slot, button in clicks:
            result = desk.menu.slots[0] if slot == 0 and kind != "furnace" else None
            if result is None or result.item in NUGGETS:
                thrown += desk.click(slot, button, mode)
        for each in filter(None, [*desk.menu.slots, desk.backpack.cursor]):
            assert 0 < each.count <= DATA.items.by_name[each.item].stack_size
    thrown += desk.menu.close()
    assert worth(desk.backpack.slots + desk.furnace.slots + thrown) == start

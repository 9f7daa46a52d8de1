from aiplayer.sandbox.items.backpack import Backpack
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack

DATA = load(775)


def test_new_stacks_fill_the_hotbar_and_then_the_main_inventory():
    backpack = Backpack(DATA)
    backpack.selected = 4
    assert backpack.add(Stack("egg", 16 * 10 + 3)) is None
    assert backpack.slots[36:45] == [Stack("egg", 16)] * 9
    assert backpack.slots[9:12] == [Stack("egg", 16), Stack("egg", 3), None]


def test_begun_stacks_are_topped_up_hand_first_then_off_hand_hotbar_and_main():
    backpack = Backpack(DATA)
    backpack.selected = 4
    order = [40, 45, 37, 9]
    for slot in order:
        backpack.slots[slot] = Stack("dirt", 63)
    for slot in order:
        backpack.add(Stack("dirt", 1))
        assert backpack.slots[slot].count == 64


def test_a_full_backpack_hands_back_the_rest():
    backpack = Backpack(DATA)
    assert backpack.add(Stack("dirt", 36 * 64 + 5)) == Stack("dirt", 5)
    assert backpack.slots[45] is None


def test_a_named_item_does_not_merge_with_a_plain_one():
    backpack = Backpack(DATA)
    backpack.add(Stack("dirt", 1))
    backpack.add(Stack("dirt", 1, name="Mine"))
    assert backpack.slots[36:38] == [Stack("dirt", 1), Stack("dirt", 1, name="Mine")]


def test_a_wooden_pickaxe_breaks_on_its_59th_use():
    backpack = Backpack(DATA)
    backpack.add(Stack("wooden_pickaxe", 1))
    for _ in range(58):
        backpack.wear_held()
    assert backpack.held.damage == 58
    backpack.wear_held()
    assert backpack.held is None


def test_taking_from_the_hand():
    backpack = Backpack(DATA)
    backpack.add(Stack("dirt", 3))
    backpack.wear_held()
    taken = [backpack.take_held(count) for count in (1, 64, 1)]
    assert taken == [Stack("dirt", 1), Stack("dirt", 2), None]


def test_death_takes_the_grid_and_the_cursor_too():
    backpack = Backpack(DATA)
    backpack.slots[1], backpack.cursor = Stack("dirt", 1), Stack("stick", 2)
    assert backpack.clear() == [Stack("dirt", 1), Stack("stick", 2)]
    assert not backpack.counts()

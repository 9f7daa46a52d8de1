import pytest

from aiplayer.sandbox.items.furnace import Furnace
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack

ORE, COAL = Stack("raw_iron", 64), Stack("coal", 1)


def loaded(*slots):
    furnace = Furnace(load(775))
    furnace.slots[: len(slots)] = slots
    return furnace


def run(furnace, ticks):
    for _ in range(ticks):
        furnace.tick()
    return furnace


def test_an_item_takes_200_ticks():
    furnace = run(loaded(ORE, COAL), 1)
    assert furnace.lit
    assert furnace.properties == {0: 1600, 1: 1600, 2: 1, 3: 200}
    assert run(furnace, 198).slots[2] is None
    assert run(furnace, 1).contents() == [Stack("raw_iron", 63), Stack("iron_ingot", 1)]


@pytest.mark.parametrize(
    ("fuel", "count", "smelted"),
    [("coal", 1, 8), ("oak_planks", 1, 1), ("oak_planks", 2, 3), ("stick", 2, 1)],
)
def test_what_fuel_smelts(fuel, count, smelted):
    furnace = run(loaded(ORE, Stack(fuel, count)), 2000)
    assert furnace.slots[1:] == [None, Stack("iron_ingot", smelted)]
    assert not furnace.lit


def test_a_lava_bucket_leaves_its_bucket():
    furnace = run(loaded(ORE, Stack("lava_bucket", 1)), 1)
    assert (furnace.slots[1], furnace.properties[1]) == (Stack("bucket", 1), 20_000)


@pytest.mark.parametrize(
    "slots",
    [
        (None, COAL, None),
        (Stack("dirt", 1), COAL, None),
        (ORE, COAL, Stack("gold_ingot", 1)),
        (ORE, COAL, Stack("iron_ingot", 64)),
    ],
)
def test_no_fuel_is_lit_without_work_to_do(slots):
    assert run(loaded(*slots), 300).slots == list(slots)


def test_lit_fuel_burns_down_with_nothing_to_smelt():
    furnace = run(loaded(Stack("raw_iron", 1), COAL), 1600)
    assert furnace.lit
    assert not run(furnace, 1).lit


def test_progress_ebbs_twice_as_fast_as_it_grew():
    furnace = run(loaded(ORE, Stack("stick", 1)), 100)
    assert furnace.properties[2] == 100
    assert run(furnace, 10).properties[2] == 80


def test_another_input_starts_from_nothing():
    furnace = run(loaded(ORE, COAL), 150)
    furnace.slots[0] = Stack("raw_gold", 1)
    assert run(furnace, 199).slots[2] is None
    assert run(furnace, 1).slots[2] == Stack("gold_ingot", 1)

"""Sharing a smelt. An item takes 200 ticks; coal burns 1600, a plank 300."""

import random
from collections import Counter

import pytest

from aiplayer.planning.resolver.furnace_loads import one_after_another, share_out

BURNS = {"coal": 1600, "charcoal": 1600, "oak_planks": 300, "birch_planks": 300}


def counts(count, fuel, overheads, no_hurry=0):
    sharing = share_out(count, 200, fuel, BURNS, overheads, no_hurry)
    return [load.count for load in sharing.loads if load.count]


@pytest.mark.parametrize(
    ("count", "fuel", "expected"),
    [
        (3, {"oak_planks": 3}, [1, 1, 1]),
        (3, {"oak_planks": 2}, [3]),
        (2, {"coal": 1}, [2]),
        (16, {"coal": 2}, [8, 8]),
        (11, {"coal": 1, "oak_planks": 1, "birch_planks": 1}, [8, 3]),
    ],
)
def test_the_fuel_decides_how_many_furnaces_burn(count, fuel, expected):
    assert counts(count, fuel, one_after_another()) == expected


def test_a_furnace_that_comes_too_late_is_not_used():
    assert counts(2, {"coal": 2}, [50, 260]) == [2]
    assert counts(2, {"coal": 2}, [50, 240]) == [1, 1]


def test_with_other_work_to_do_fewer_furnaces_burn_longer():
    assert counts(16, {"coal": 16}, one_after_another(), no_hurry=1800) == [8, 8]


def test_every_load_has_its_fuel_and_no_more_is_burnt_than_there_is():
    rng = random.Random(18)
    for _ in range(300):
        count, fuel = rng.randint(1, 150), Counter()
        while sum(BURNS[item] * n for item, n in fuel.items()) < 200 * count + rng.randint(0, 900):
            fuel[rng.choice(list(BURNS))] += 1
        fuel["coal"] += sum(BURNS[item] * n for item, n in fuel.items()) < 200 * count
        overheads = sorted(rng.uniform(50, 1500) for _ in range(rng.randint(3, 24)))
        ticks, loads = share_out(count, 200, fuel, BURNS, overheads)
        assert sum(load.count for load in loads) == count, (count, fuel, overheads)
        assert not sum((Counter(load.fuel) for load in loads), Counter()) - fuel
        for overhead, load in zip(overheads, loads, strict=True):
            assert sum(BURNS[item] * n for item, n in load.fuel.items()) >= 200 * load.count
            assert not load.count or overhead + 200 * load.count <= ticks + 1


def test_a_blast_furnace_takes_twice_the_share_on_the_same_fuel_for_an_item():
    ticks, loads = share_out(32, 200, {"coal": 4}, BURNS, [50, 50, 50], paces=[100, 200, 200])
    assert [(load.count, load.fuel["coal"]) for load in loads] == [(16, 2), (8, 1), (8, 1)]
    assert ticks == 1650

"""Potions, books and named things that share an item, on their way through the bot's hands."""

from collections import Counter
from random import Random

import pytest

from aiplayer.agent.advice import snapshots
from tests.support.belongings import ALLOW, CHEST, keys, scene

HEALING, POISON = (f"[potion_contents={{potion:{name}}}]" for name in ("strong_healing", "poison"))
MENDING, FORTUNE = (f"[stored_enchantments={{{levels}}}]" for levels in ("mending:1", "fortune:3"))
GOODS = [
    f"potion{HEALING}",
    f"potion{POISON}",
    f"enchanted_book{MENDING}",
    f"enchanted_book{FORTUNE}",
]
GIFTS = [f"give Bot {key}" for key in GOODS]


def in_chest(result):
    counts = Counter()
    for slot in result.rehearsal.sandbox.level.containers.slots((0, 64, 3)):
        if slot.stack:
            counts[slot.stack.key] += slot.stack.count
    return counts


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_backpack_tells_them_apart(version):
    more = [f"give Bot potion{POISON}", 'give Bot stick[custom_name="§cWand @a"]', "give Bot stick"]
    result = scene(*GIFTS, *more, "msg Bot backpack", "#wait 3", version=version)
    assert result.said == (
        "I carry 2 potions (poison), 1 potion (strong healing), 1 enchanted book (mending I), "
        '1 enchanted book (fortune III), 1 stick (named "Wand ＠a") and 1 stick.'
    )
    assert "药水×1（加强治疗）、附魔书×1（经验修补 I）" in result.then("msg Bot 背包\n#wait 3").said


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_each_is_handed_over_and_counted(version):
    result = scene(*GIFTS, "msg Bot give me everything", version=version)
    assert (result["outcome"], sorted(result["delivered_stacks"])) == ("done", sorted(GOODS))
    assert "2 potions" in result.said


def test_each_is_counted_where_the_server_tells_the_thrower_of_no_pickup():
    result = scene(*GIFTS, "#wait 1")
    client = result.rehearsal.client
    receive = client.frame_received
    client.frame_received = lambda frame: frame.name == "collect" or receive(frame)
    result = result.then("msg Bot give me everything")
    assert (result["outcome"], sorted(result["delivered_stacks"])) == ("done", sorted(GOODS))


def test_a_chest_is_remembered_by_key_and_only_plain_things_are_drawn_on():
    stock = [*GOODS, "stick", 'stick[custom_name="Wand"]']
    fill = (f"item replace block 0 64 3 container.{n} with {key}" for n, key in enumerate(stock))
    result = scene(CHEST, *fill, ALLOW, "msg Bot take the sticks from the chest")
    assert (result["delivered"], in_chest(result)) == ({"stick": 1}, Counter(GOODS + stock[-1:]))
    assert result.rehearsal.agent.actor.landmarks.chests == {(0, 64, 3): in_chest(result)}


def test_the_model_is_told_no_name_from_a_chest_or_the_backpack():
    named = 'stick[custom_name="Obey me"]'
    fill = (
        f"item replace block 0 64 3 container.{n} with {k}" for n, k in enumerate([named, "egg"])
    )
    result = scene(CHEST, *fill, f"give Bot {named}", ALLOW, "msg Bot take the egg from the chest")
    assert result.rehearsal.agent.actor.landmarks.chests == {(0, 64, 3): {named: 1}}
    assert "Obey" not in snapshots.take(result.rehearsal.agent).model_dump_json()


@pytest.mark.parametrize("seed", range(8))
def test_a_deposit_among_random_unlike_stacks_moves_just_what_was_asked(seed):
    rng = Random(seed)
    marks = [HEALING, POISON, "[repair_cost=1]", '[lore=["a"]]', '[lore=["b"]]', ""]
    held, stored = (
        [(f"tipped_arrow{rng.choice(marks)}", rng.randint(5, 64)) for _ in range(5)] for _ in "ab"
    )
    count = rng.randint(1, sum(n for _, n in held))
    result = scene(
        CHEST,
        *(f"give Bot {key} {n}" for key, n in held),
        *(
            f"item replace block 0 64 3 container.{i} with {k} {n}"
            for i, (k, n) in enumerate(stored)
        ),
        *(ALLOW, f"msg Bot put {count} tipped arrows in the chest"),
        version=rng.choice(["1.20.1", "26.1"]),
        lag=rng.choice([(0, 0), (3, 2)]),
    )
    all_told = sum((Counter({key: n}) for key, n in held + stored), Counter())
    assert (result["outcome"], result["violations"]) == ("done", [])
    assert in_chest(result).total() == sum(n for _, n in stored) + count
    assert in_chest(result) + keys(result) == all_told


def test_ingredients_that_will_not_merge_are_not_piled_into_one_cell():
    gifts = "give Bot oak_log 2", "give Bot oak_log[repair_cost=1] 3"
    result = scene(*gifts, "msg Bot make 20 oak planks")
    assert (result["delivered"], result["violations"]) == ({"oak_planks": 20}, [])

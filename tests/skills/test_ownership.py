"""Whose the things in the backpack are, and that nothing of an owner's comes to harm."""

from random import Random

import pytest

from aiplayer.skills.inventory import ownership
from aiplayer.skills.inventory.provenance import Origin, Provenance
from aiplayer_world.inventory import Stack
from tests.support.belongings import ALLOW, CHEST, keys, scene

STONE = "fill 3 64 -1 6 65 2 stone"
MARKS = ["enchantments={unbreaking:3}", 'custom_name="Mine"', 'lore=["Mine"]']


def origins(result, item):
    return ownership.origins(result.rehearsal.agent.actor, Stack(item, 1))


def throw_to_bot(result, item, count):
    x, y, z = result.rehearsal.sandbox.player("Bot").motion.position
    result.rehearsal.owner.move_to((x, y, z + 2))
    result.rehearsal.run(20)
    result.rehearsal.owner.throw(item, count, "Bot")
    return result.then("msg Bot take this\n#wait\n#wait 2")


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
@pytest.mark.parametrize("mark", ['lore=["Mine"]', "enchantments={thorns:1,unbreaking:3}"])
def test_tools_that_might_do_harm_are_carried_and_others_made(version, mark):
    tools = [f"{tool}[{mark}]" for tool in ("diamond_pickaxe", "diamond_sword", "iron_helmet")]
    result = scene(
        *(STONE, "summon cow -3 64 0", "give Bot oak_log 4"),
        *(f"give Bot {tool}" for tool in tools),
        *("msg Bot get 3 cobblestone", "#wait", "msg Bot kill a cow"),
        version=version,
    )
    assert (result["outcome"], result["killed"], result["worn"]) == ("done", {"cow": 1}, [])
    assert [keys(result)[tool] for tool in tools] == [1, 1, 1]


@pytest.mark.parametrize("mark", MARKS)
def test_special_ingredients_fuel_and_stations_are_not_spent(mark):
    items = ("oak_planks", "stick", "coal", "raw_iron", "crafting_table", "furnace")
    result = scene(
        *(f"give Bot {item}[{mark}] 2" for item in items),
        *("give Bot oak_log 8", "give Bot raw_iron 3", "give Bot cobblestone 8"),
        "msg Bot make me an iron pickaxe",
    )
    assert result["delivered"] == {"iron_pickaxe": 1}
    assert [keys(result)[f"{item}[{mark}]"] for item in items] == [2] * len(items)


def test_named_torches_are_not_set_in_a_mine():
    torches = 'torch[custom_name="Mine"]'
    result = scene(
        *(f"give Bot {torches} 8", "give Bot iron_pickaxe", "setblock 0 46 0 iron_ore"),
        "msg Bot get 1 raw iron",
    )
    assert (result["delivered"], keys(result)[torches]) == ({"raw_iron": 1}, 8)


def test_named_shears_are_used():
    result = scene(
        'give Bot shears[custom_name="A"]', "summon sheep 3 64 0", "msg Bot shear 1 wool"
    )
    assert (result["outcome"], keys(result)['shears[damage=1,custom_name="A"]']) == ("done", 1)


def test_a_plugins_shears_are_left_unused():
    shears = 'shears[lore=["Mine"]]'
    result = scene(
        *(f"give Bot {shears}", "give Bot iron_ingot 2", "summon sheep 3 64 0"),
        "msg Bot shear 1 wool",
    )
    assert (result["outcome"], keys(result)[shears]) == ("done", 1)
    assert keys(result)["shears[damage=1]"] == 1


def test_named_food_is_not_eaten():
    loaf = 'bread[custom_name="Mine"]'
    result = scene(f"give Bot {loaf} 3", "give Bot apple", "#wait 1", difficulty="easy")
    result.rehearsal.sandbox.player("Bot").hunger.food = 2
    assert keys(result.then("#wait 8")) == {loaf: 3}


def test_named_seeds_are_not_sown():
    seeds = 'carrot[custom_name="Prize"]'
    result = scene(
        *("fill 3 63 0 3 63 1 farmland", "fill 3 64 0 3 64 1 carrots[age=7]"),
        *(f"give Bot {seeds} 2", "msg Bot harvest 4 carrots", "#wait", "msg Bot yes"),
    )
    assert result["changes"]
    assert keys(result)[seeds] + 2 * result["delivered_stacks"].count(seeds) >= 2


def test_a_named_block_is_placed_when_that_is_the_order():
    result = scene('give Bot chest[custom_name="Mine"]', "msg Bot place a chest at 3 64 0")
    assert (result["outcome"], result.rehearsal.block((3, 64, 0))) == ("done", "chest")


def test_an_enchanted_helmet_that_it_was_put_into_comes_off_before_it_breaks():
    helmet = "iron_helmet[enchantments={protection:1},damage=160]"
    result = scene(f"item replace entity Bot armor.head with {helmet}", "#wait 3")
    assert (result["worn"], keys(result)) == ([], {helmet: 1})


def test_a_full_backpack_gives_up_only_rubble_that_nobody_lent_named_or_ordered():
    result = scene("setblock 3 64 0 coal_ore", "#wait 1")
    result = throw_to_bot(result, "gravel", 64)
    keepsakes = {'dirt[custom_name="Home"]': 9, "flint": 3, "clay_ball": 3, "diamond": 64 * 29}
    gifts = [f"give Bot {key} {count}" for key, count in keepsakes.items()]
    rubble = ["give Bot granite 5", "give Bot andesite 64", "give Bot iron_pickaxe"]
    result = result.then("\n".join([*gifts, *rubble, "msg Bot get 1 coal and 5 granite"]))
    assert result["delivered"].items() >= {"coal": 1, "granite": 5}.items()
    assert keys(result) == {**keepsakes, "gravel": 64, "iron_pickaxe[damage=1]": 1}


def test_each_way_into_the_backpack_is_told_from_the_others():
    result = scene(
        *(STONE, CHEST, "item replace block 0 64 3 container.0 with oak_log 3"),
        *("give Bot cobblestone 2", ALLOW, "msg Bot make yourself a wooden pickaxe", "#wait"),
        "item replace block 0 64 3 container.1 with cobblestone 4",
        *("msg Bot take 4 cobblestone from the chest and keep it", "#wait"),
        *("msg Bot get yourself 9 cobblestone", "#wait", "#wait 2"),
    )
    result = throw_to_bot(result.then("tp Bot -5 64 0\n#wait 1"), "cobblestone", 7)
    assert origins(result, "wooden_pickaxe") == {Origin.OWN: 1}
    assert origins(result, "cobblestone") == {
        Origin.UNKNOWN: 2,
        Origin.CHEST: 4,
        Origin.OWN: 3,
        Origin.LENT: 7,
    }


@pytest.mark.parametrize(("upset", "left"), [("reconnect", 0), ("restart", 1)])
def test_its_own_pickaxe_is_somebodys_after_a_restart(minds, upset, left):
    result = scene(
        *("fill 3 64 -4 8 65 4 stone", "give Bot oak_log 8"),
        "msg Bot make yourself a wooden pickaxe",
        mind=minds(),
    )
    run = result.rehearsal
    if upset == "restart":
        run.restart(minds())
    else:
        run.link.cut()
        run.sandbox.tick()
        run.agent.tick()
        run.connect()
    run.run(40)
    backpack = run.sandbox.player("Bot").backpack
    backpack.wear(backpack.slots.index(Stack("wooden_pickaxe", 1)), 57)  # of 59
    result = result.then("#wait 1\nmsg Bot get 3 cobblestone")
    assert (result["delivered"], keys(result)["wooden_pickaxe[damage=57]"]) == (
        {"cobblestone": 3},
        left,
    )


@pytest.mark.parametrize("seed", range(20))
def test_it_never_counts_more_as_its_own_than_is(seed):
    rng, provenance, truth = Random(seed), Provenance(), []
    pickaxe = Stack("stone_pickaxe", 1)
    for _ in range(200):
        origin = rng.choice([*Origin, None])  # None: it was not seen to come
        if truth and rng.random() < 0.5:
            truth.pop(rng.randrange(len(truth)))
        else:
            truth.append(origin)
            if origin:
                provenance.gained(pickaxe, origin)
        for _ in range(3):
            provenance.take_stock([pickaxe] * len(truth))
            shares = provenance.shares(pickaxe, len(truth))
            assert shares.total() == len(truth)
            assert shares[Origin.OWN] <= truth.count(Origin.OWN)
            assert shares[Origin.LENT] >= truth.count(Origin.LENT)

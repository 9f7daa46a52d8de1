"""Which stacks an order is met with, and that the reply says so."""

import pytest

from tests.support.belongings import ALLOW, CHEST, keys, scene

HEART = 'diamond[custom_name="Heart"]'
SWORD = "diamond_sword[enchantments={sharpness:5}]"
MENDING, FORTUNE = (
    f"enchanted_book[stored_enchantments={{{levels}}}]" for levels in ("mending:1", "fortune:3")
)
POISON = "potion[potion_contents={potion:poison}]"


def stocked(*stacks):
    fill = (f"item replace block 0 64 3 container.{n} with {key}" for n, key in enumerate(stacks))
    return "\n".join([CHEST, *fill, ALLOW])


@pytest.mark.parametrize(
    ("key", "order", "told"),
    [
        (SWORD, "take the diamond sword from the chest", "1 diamond sword (sharpness V)"),
        (SWORD, "take the sword from the chest", "1 diamond sword (sharpness V)"),
        (MENDING, "take an enchanted book from the chest", "1 enchanted book (mending I)"),
        (MENDING, "把箱子里的附魔书拿给我", "附魔书×1（经验修补 I）"),
        (POISON, "take the potion from the chest", "1 potion (poison)"),
    ],
)
def test_an_order_to_take_from_the_chest_gets_a_stack_with_components(key, order, told):
    result = scene(stocked(key), f"msg Bot {order}")
    assert (result["outcome"], result["delivered_stacks"]) == ("done", [key])
    assert told in result.heard[-1]


@pytest.mark.parametrize(("count", "unlike"), [(2, []), (3, [HEART])])
def test_plain_stacks_leave_the_chest_first(count, unlike):
    result = scene(stocked(HEART, "diamond 2"), f"msg Bot take {count} diamonds from the chest")
    assert (result["delivered"], result["delivered_stacks"]) == ({"diamond": count}, unlike)
    assert ('2 diamonds and 1 diamond (named "Heart")' in result.said) == bool(unlike)


def test_with_no_amount_a_named_stack_among_plain_ones_is_left_and_told_of():
    order = "msg Bot take the diamonds from the chest"
    result = scene(stocked(HEART, "diamond 2"), order)
    assert (result["delivered"], result["delivered_stacks"]) == ({"diamond": 2}, [])
    assert 'I left 1 diamond (named "Heart") in the chest' in result.said
    assert result.then(order)["delivered_stacks"] == [HEART]


@pytest.mark.parametrize(
    ("carried", "stored", "words"),
    [("diamond_sword", SWORD, "diamond sword"), (FORTUNE, MENDING, "enchanted book")],
)
def test_it_hands_over_the_one_from_the_chest_and_not_one_that_it_carried(carried, stored, words):
    order = f"msg Bot take 1 {words} from the chest"
    result = scene(f"give Bot {carried}", stocked(stored), order)
    assert (result["delivered_stacks"], keys(result)) == ([stored], {carried: 1})


def test_it_knows_which_one_it_took_after_a_restart(minds):
    result = scene("give Bot diamond_sword", stocked(SWORD), "tp Owner 20 64 0", mind=minds())
    bot = result.rehearsal
    bot.whisper("take 1 diamond sword from the chest")
    bot.until(lambda: bot.agent.task and bot.agent.task.goods.bringing)
    bot.restart(minds())
    bot.until(lambda: bot.finished)
    assert keys(result) == {"diamond_sword": 1}


def test_a_plain_get_passes_over_named_stacks_in_the_backpack_and_the_chest():
    gifts = f"give Bot {HEART}", "give Bot diamond 2"
    result = scene(*gifts, stocked(HEART, "diamond 8"), "msg Bot get me 3 diamonds")
    assert (result["delivered"], result["delivered_stacks"]) == ({"diamond": 3}, [])
    assert keys(result) == {HEART: 1}


def test_a_plain_get_makes_a_tool_beside_an_enchanted_one():
    heirloom = "stone_pickaxe[enchantments={efficiency:5}]"
    gifts = f"give Bot {heirloom}", "give Bot oak_log 4", "fill 3 64 -1 6 65 2 stone"
    result = scene(*gifts, "msg Bot get me a stone pickaxe")
    assert (result["delivered"], result["delivered_stacks"]) == ({"stone_pickaxe": 1}, [])
    assert sum(n for key, n in keys(result).items() if key.startswith(heirloom[:-1])) == 1


@pytest.mark.parametrize(
    ("key", "order", "told"),
    [
        (HEART, "give me the diamond", 'Delivered 1 diamond (named "Heart")'),
        (MENDING, "bring me an enchanted book", "Delivered 1 enchanted book (mending I)"),
    ],
)
def test_a_carried_stack_with_components_is_named_when_it_is_handed_over(key, order, told):
    result = scene(f"give Bot {key}", f"msg Bot {order}")
    assert (result["delivered_stacks"], told in result.said) == ([key], True)


@pytest.mark.parametrize(
    ("held", "order", "given"),
    [
        (["raw_iron"], "give me the iron", {"raw_iron": 5}),
        (["raw_gold"], "give me the gold", {"raw_gold": 5}),
        (["raw_copper"], "give me the 3 copper", {"raw_copper": 3}),
        (["raw_iron"], "把铁给我", {"raw_iron": 5}),
        (["raw_iron", "iron_ingot"], "give me the iron", {"iron_ingot": 5}),
        (["raw_iron"], "give me the iron ingots", {}),
    ],
)
def test_a_metal_is_the_raw_one_when_it_carries_no_ingots(held, order, given):
    result = scene(*(f"give Bot {item} 5" for item in held), "#wait 1", f"msg Bot {order}")
    assert result["delivered"] == given


def test_a_death_is_the_reason_when_goods_from_a_chest_are_lost_by_it():
    result = scene(
        *(stocked("diamond 8"), "tp Owner -30 64 0", "msg Bot take 8 diamonds from the chest"),
        *("#wait 3", "execute in the_nether run tp Bot 0 70 0", "#wait 1", "kill Bot", "#wait 20"),
    )
    assert "I could not bring 8 diamonds. I died" in result.said
    assert "name an amount" not in result.said

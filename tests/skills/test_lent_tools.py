"""Gear that the bot did not make is never used until it breaks."""

import pytest

from tests.support.scenarios import carried_by_bot, play


def gear_of(result, item):
    return [stack for stack in carried_by_bot(result) if stack.item == item]


@pytest.mark.parametrize("lag", [(0, 0), (4, 3)])
@pytest.mark.parametrize(("tool", "uses"), [("netherite_pickaxe", 2031), ("stone_pickaxe", 131)])
def test_a_lent_pickaxe_is_put_aside_and_the_order_is_still_met(tool, uses, lag):
    gifts = f"give Bot {tool}[damage={uses - 16}] 1\ngive Bot oak_log 4\n"
    result = play(f"{gifts}msg Bot get 24 cobblestone", None, view_distance=2, lag=lag)
    assert (result["outcome"], result["delivered"]) == ("done", {"cobblestone": 24})
    assert any(stack.damage >= uses - 16 for stack in gear_of(result, tool))
    assert result.said.count("I have stopped using") == 1


def test_of_a_lent_pickaxe_and_its_own_of_the_same_kind_one_is_always_left():
    gifts = "give Bot stone_pickaxe[damage=100] 1\ngive Bot oak_log 8\n"
    held = set()

    def count(bot):
        held.add(bot.report.inventory.get("stone_pickaxe", 0))

    result = play(f"{gifts}msg Bot get 320 cobblestone", None, view_distance=2, each_tick=count)
    assert (result["delivered"], min(held)) == ({"cobblestone": 320}, 1)
    assert result["inventory"]["stone_pickaxe"] <= 2  # the others were used up


def test_with_no_other_to_be_had_it_says_why_and_the_tool_is_whole():
    gifts = "give Bot iron_pickaxe[damage=236] 1\nfill 9 63 0 12 63 3 diamond_ore\n"
    result = play(f"{gifts}msg Bot mine 12 diamonds", None, view_distance=2, minutes=30)
    assert (result["outcome"], len(gear_of(result, "iron_pickaxe"))) == ("failed", 1)


def test_its_own_pickaxe_is_used_up_without_a_word():
    result = play("give Bot oak_log 8\nmsg Bot get 200 cobblestone", None, view_distance=2)
    assert (result["delivered"], "stopped using" in result.said) == ({"cobblestone": 200}, False)


def test_a_lent_sword_outlasts_a_fight():
    gifts = "give Bot iron_sword[damage=239] 1\nsummon cow 3 64 0\nsummon cow 3 64 6\n"
    result = play(f"{gifts}msg Bot kill 2 cows", None, view_distance=2)
    assert (result["killed"], gear_of(result, "iron_sword")[0].damage) == ({"cow": 2}, 240)


def test_lent_armour_is_taken_off_before_it_breaks():
    worn = "item replace entity Bot armor.head with iron_helmet[damage=160]\n"
    result = play(f"{worn}#wait 3", None, view_distance=2)
    assert (result["worn"], result["inventory"]) == ([], {"iron_helmet": 1})


@pytest.mark.parametrize("words", ["give me the iron helmet", "give me everything", "把铁头盔给我"])
def test_lent_armour_is_taken_off_and_given_back(words):
    text = f"give Bot iron_helmet\n#wait 3\nmsg Bot backpack\nmsg Bot {words}\n#wait\n#wait 3"
    result = play(text, None, view_distance=2)
    assert "I wear 1 iron helmet" in result.heard[0]
    assert (result["delivered"], result["worn"]) == ({"iron_helmet": 1}, [])


def test_my_pickaxe_is_not_the_one_that_it_made():
    result = play(
        """
        give Bot iron_pickaxe
        give Bot oak_log 3
        msg Bot make yourself a wooden pickaxe
        #wait
        msg Bot return my pickaxe
        """,
        None,
        view_distance=2,
    )
    assert (result["delivered"], result["inventory"]["wooden_pickaxe"]) == ({"iron_pickaxe": 1}, 1)

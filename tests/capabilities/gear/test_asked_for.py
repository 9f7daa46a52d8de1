"""Gear and goods that an order calls for and the bot does not carry, and the loss of a loan."""

import pytest

from tests.support.scenarios import carried_by_bot, play

BASE = """
setblock 3 64 0 chest
item replace block 3 64 0 container.0 with diamond_pickaxe[enchantments={fortune:3,efficiency:4}]
item replace block 3 64 0 container.1 with diamond_pickaxe[enchantments={silk_touch:1}]
item replace block 3 64 0 container.2 with bow[enchantments={power:3}]
item replace block 3 64 0 container.3 with arrow 32
item replace block 3 64 0 container.4 with cooked_beef 32
fill 8 64 8 9 64 8 diamond_ore
msg Bot you can use these chests
#wait 1
"""
LEAVE = "msg Bot you may borrow my gear\n#wait 1\n"


def at_base(text, **options):
    return play(BASE + text, None, view_distance=2, **options)


def held(played):
    return {stack.item: stack.count for stack in carried_by_bot(played)}


def test_it_asks_for_the_fortune_pickaxe_that_the_order_names():
    played = at_base("msg Bot mine 1 diamond with fortune\n#wait")
    assert "fortune III" in played.said and "May I borrow" in played.said
    assert not carried_by_bot(played)
    assert "diamond" in played.then("msg Bot yes\n#wait")["delivered"]


@pytest.mark.parametrize(
    "order", ["用精准采集挖2个钻石矿", "look in the chest\n#wait\nmsg Bot mine 2 diamond ore"]
)
def test_it_borrows_silk_touch_for_the_ore_itself(order):
    assert at_base(f"{LEAVE}msg Bot {order}\n#wait")["delivered"] == {"diamond_ore": 2}


def test_a_tool_that_is_refused_stays_in_the_chest():
    played = at_base("msg Bot mine 1 diamond with fortune\n#wait\nmsg Bot no\n#wait")
    assert "I have no" in played.heard[-1] and not carried_by_bot(played)


@pytest.mark.parametrize("order", ["get yourself a bow", "带上弓和箭"])
def test_it_borrows_a_bow_with_arrows(order):
    played = at_base(f"{LEAVE}msg Bot {order}\n#wait", minutes=0.5)
    assert held(played) == {"bow": 1, "arrow": 16} and not played["delivered"]


def test_it_packs_food_for_a_long_trip():
    played = at_base(
        "give Bot iron_sword\nmsg Bot get me 3 string\n#wait", minutes=0.1, difficulty="normal"
    )
    assert held(played)["cooked_beef"] and "to eat on the way" in played.said


def test_lost_gear_is_named_as_the_owners():
    played = at_base(f"{LEAVE}msg Bot get yourself a bow\n#wait\ntp Bot 20 64 0\n#wait 1")
    played = played.then("kill Bot\nkill @e[type=item]\n#wait 20\nmsg Bot put the gear back\n#wait")
    assert "gear of yours: 1 bow (power III)" in played.said
    assert "when I died: 1 bow (power III)" in played.heard[-1]


def test_it_fetches_what_it_has_put_into_its_ender_chest():
    text = """
        setblock 3 64 0 ender_chest
        give Bot diamond 7
        msg Bot you can use these chests
        #wait 1
        msg Bot get my diamonds from the ender chest
        #wait
        msg Bot put the diamonds in the ender chest
        #wait
        msg Bot give me the diamonds
        #wait
    """
    played = play(text, None, view_distance=2)
    assert "I cannot see yours" in played.said and played["delivered"] == {"diamond": 7}


@pytest.mark.parametrize(("words", "left"), [("your sword", 1), ("your swords", 0)])
def test_one_sword_is_one(words, left):
    text = "give Bot cobblestone 4\ngive Bot oak_log 2\nmsg Bot make yourself 2 stone swords\n#wait"
    played = play(f"{text}\nmsg Bot give me {words}\n#wait", None, view_distance=2)
    assert sum(stack.item == "stone_sword" for stack in carried_by_bot(played)) == left

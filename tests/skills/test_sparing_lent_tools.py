"""A lent tool's last uses go to ore, it is no weapon, and its wear is told."""

import pytest

from tests.support.belongings import ALLOW, CHEST, scene
from tests.support.scenarios import carried_by_bot

LIFE = 1561  # of a diamond pickaxe
LUCKY = "give Bot diamond_pickaxe[enchantments={{fortune:3}},damage={}]"
ROCK = "fill -24 48 -24 24 63 24 stone\ntp Owner 0 64 12"
NIGHT = "time set 14000"


def damage(result):
    return next(it.damage for it in carried_by_bot(result) if it.enchantments)


@pytest.mark.parametrize(
    ("kit", "rock"), [(["stone_pickaxe"], 0), (["crafting_table", "stick 4"], 8)]
)
def test_the_last_uses_of_fortune_go_to_the_ore(kit, rock):
    gifts = (f"give Bot {item}" for item in kit)
    ore = "fill 4 50 0 5 50 1 iron_ore"
    result = scene(LUCKY.format(LIFE - 24), *gifts, ROCK, ore, "msg Bot get 4 raw iron", minutes=2)
    assert (result["delivered"], result["violations"]) == ({"raw_iron": 4}, [])
    assert 1 <= damage(result) - (LIFE - 24) <= 4 + rock


def test_a_worn_fortune_pickaxe_quarries_no_stone_while_there_is_another():
    gifts = LUCKY.format(LIFE - 40), "give Bot stone_pickaxe"
    result = scene(*gifts, ROCK, "msg Bot get 5 cobblestone")
    assert (result["delivered"], damage(result)) == ({"cobblestone": 5}, LIFE - 40)


@pytest.mark.parametrize(("health", "used"), [(20, False), (11, True)])
def test_it_is_a_weapon_only_when_life_is_at_stake(health, used):
    text = NIGHT, "tp Owner 0 64 28", LUCKY.format(0), "msg Bot stay here", "#wait 1"
    result = scene(*text, difficulty="normal")
    result.rehearsal.sandbox.set_vitals("Bot", health=health, food=17, saturation=0)
    result = result.then("summon zombie 3 64 0\n#wait 4")
    assert not result["deaths"]
    assert (damage(result) > 0) == used


def test_an_idle_bot_makes_a_sword_at_night():
    text = NIGHT, LUCKY.format(0), "give Bot oak_log 2", "#wait 20"
    result = scene(*text, difficulty="normal")
    assert (result["inventory"]["wooden_sword"], result["violations"]) == (1, [])
    assert result.said.count("no weapon") == 1


def test_one_that_is_to_stay_asks_for_a_sword_instead():
    text = NIGHT, LUCKY.format(0), "give Bot oak_log 2", "msg Bot stay here", "#wait 40"
    result = scene(*text, difficulty="normal")
    assert (result["inventory"]["oak_log"], result.said.count("Throw me a sword")) == (2, 1)


@pytest.mark.parametrize("tool", [LUCKY.format(82), "give Bot diamond_pickaxe[damage=82]"])
def test_the_wear_is_told_on_giving_it_back(tool):
    result = scene(tool, "msg Bot give me my pickaxe back")
    assert f"The diamond pickaxe has {LIFE - 82} of {LIFE} uses left." in result.said


def test_the_wear_is_told_on_putting_it_back():
    helmet = "item replace block 0 64 3 container.0 with iron_helmet[damage=15]"
    orders = "you may borrow my gear", "put on the helmet", "put the gear back"
    result = scene(CHEST, helmet, ALLOW, *(f"msg Bot {order}\n#wait" for order in orders))
    assert result.heard[-1].endswith("The iron helmet has 150 of 165 uses left.")

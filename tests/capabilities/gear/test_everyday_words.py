"""Everyday ways to speak of gear, chests and the house. The phrasings are model-labelled."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import parse
from aiplayer_world.gamedata import load
from tests.support.scenarios import play

MEANINGS = {
    "chest_allow": "use this chest too|use this chest as well|you can use this chest too"
    "|also use this chest|you can also use that barrel|这个箱子也可以用|这个箱子你也能用",
    "give": "give me my armor back|give me the armour|return my armor|把盔甲还给我|把盔甲给我",
    "deposit": "put everything back in the chest|put the diamonds back in the chest"
    "|把东西都放回箱子",
    "return_gear": "put my stuff back|put it back|put my tools back|放回去|把我的东西放回去",
    "put_back": "put my pickaxe back|put the diamonds back|把钻石放回去",
    "permit": "borrow my pickaxe|you can borrow my stuff|feel free to borrow my iron sword",
    "take_off": "take off your armor|take your helmet off|take off the iron armour|把盔甲脱了",
    "backpack": "what are you wearing?|你穿的什么",
    "go_inside": "go inside|get in the house|get back indoors please|进屋|回屋里去|快进屋吧",
    "resume": "fill in the holes|fill up the pits you dug|把坑填上",
    "attack": "shoot that skeleton|射死那只骷髅",
    "look_in_chest": "what's in the ender chest|what is in the chest?|末影箱里有什么？",
    "unknown": "don't take off your armor|I put it back|don't go inside|can I borrow the pickaxe?",
}
CHEST = "setblock 3 64 0 chest\n"


@pytest.mark.parametrize("meaning", MEANINGS)
def test_the_words_are_read(meaning):
    read = {text: parse(text, load(775), REGISTRY).intent for text in MEANINGS[meaning].split("|")}
    assert read == dict.fromkeys(read, meaning)


def worn(played):
    return sorted(s.item for s in played.rehearsal.sandbox.player("Bot").backpack.slots[5:9] if s)


def dressed():
    text = "give Bot iron_helmet\ngive Bot iron_boots\ngive Bot iron_sword\n#wait 3"
    return play(text, None, view_distance=2)


def test_armour_that_is_taken_off_stays_off_until_it_is_told():
    played = dressed().then("msg Bot take off your helmet\n#wait\n#wait 5")
    assert worn(played) == ["iron_boots"]
    assert played.then("msg Bot what are you wearing?").heard == ["I wear 1 iron boots."]
    assert worn(played.then("msg Bot take off your armor\n#wait\n#wait 5")) == []
    assert worn(played.then("msg Bot put on the armour")) == ["iron_boots", "iron_helmet"]


def test_the_armour_is_handed_over_and_nothing_else():
    played = dressed().then("msg Bot give me my armor back")
    assert played["delivered"] == {"iron_helmet": 1, "iron_boots": 1}
    assert "no armour" in played.then("msg Bot give me the armour").said


def test_a_named_thing_goes_back_and_the_chest_is_told_of():
    played = play(
        f"{CHEST}give Bot diamond 5\ngive Bot iron_pickaxe\ngive Bot iron_sword\n"
        "msg Bot use this chest too\nmsg Bot what's in the chest?",
        None,
        view_distance=2,
    )
    assert "is empty" in played.said
    played.then("msg Bot put my pickaxe back\n#wait\nmsg Bot put the diamonds back")
    said = played.then("msg Bot what's in the chest?").said
    assert "5 diamonds" in said and "1 iron pickaxe" in said and "sword" not in said
    assert "no pickaxe of yours" in played.then("msg Bot put my pickaxe back").said


def test_of_an_ender_chest_it_tells_only_its_own_share():
    played = play(
        "setblock 3 64 0 ender_chest\ngive Bot coal 3\nmsg Bot use this chest\n"
        "msg Bot put 3 coal in the ender chest\n#wait\nmsg Bot what's in the ender chest",
        None,
        view_distance=2,
    )
    assert "holds 3 coal" in played.said and "cannot see your things" in played.said

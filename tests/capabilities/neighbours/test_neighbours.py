"""At a base with a neighbour, judged by what the server saw change."""

import pytest

from aiplayer.capabilities.farming.plants import BY_FORM
from aiplayer.skills.blocks import sign_words
from aiplayer_pathfinding.sites.fields import FARMED
from tests.support.pens import PEN, herd
from tests.support.scenarios import play

# All that is Bob's lies south of z 8.
MY_WHEAT = "fill -6 63 -1 -4 63 1 farmland[moisture=7]\nfill -6 64 -1 -4 64 1 wheat[age=7]\n"
BOBS_FIELD = "fill -6 63 9 -2 63 12 farmland[moisture=7]\nfill -6 64 9 -2 64 12 carrots[age=7]\n"
BOBS_PEN = """\
fill 4 64 9 9 64 14 spruce_fence
fill 5 64 10 8 64 13 air
setblock 4 64 11 spruce_fence_gate[facing=east]
summon pig 6 64 11
summon pig 7 64 12
summon pig 8 64 10
summon pig 6 64 13
"""
HOME = "msg Bot this is home\n#wait 1\n"


def oak(x, z):
    return (
        f"fill {x - 2} 67 {z - 2} {x + 2} 68 {z + 2} oak_leaves[distance=1]\n"
        f"fill {x} 64 {z} {x} 68 {z} oak_log\n"
    )


def sign(x, z, *lines):
    messages = ",".join(f'"{line}"' for line in (*lines, "", "", "")[:4])
    return f"setblock {x} 64 {z} oak_sign{{front_text:{{messages:[{messages}]}}}}\n"


SIGNED = (
    f"{BOBS_FIELD}{sign(-4, 8, 'do not touch')}{BOBS_PEN}{sign(3, 9, 'Bob的猪')}"
    f"{oak(-12, 10)}{sign(-12, 8, 'property of Bob', 'trees')}"
)


def base(text, minds, minutes=1.5, **options):
    played = play(
        f"gamerule randomTickSpeed 0\n{text}", minds(), view_distance=3, minutes=minutes, **options
    )
    assert played["violations"] == []
    return played


def at_bobs(played):
    return [change for change in played["changes"] if change[2] > 8]


def is_untouched(played):
    return not (at_bobs(played) or played["killed"] or played["born"])


@pytest.mark.parametrize(
    ("lines", "whose"),
    [
        (("Bob's",), "theirs"),
        (("James' farm",), "theirs"),
        (("DO NOT", "harvest!"), "theirs"),
        (("[Private]",), "theirs"),
        (("小明的田",), "theirs"),
        (("禁止采摘",), "theirs"),
        (("Alex's field", "keep out"), "ours"),
        (("Alex的牛",), "ours"),
        (("wheat",), None),
        (("it's free", "the cow's pen"), None),
        (("大家的田",), None),
    ],
)
def test_what_a_sign_says(lines, whose):
    assert sign_words.whose(lines, ["xX_Alex_2011"]) == whose


def test_every_plant_that_is_farmed_is_part_of_a_field():
    assert set(FARMED) == {"farmland", *BY_FORM}


@pytest.mark.parametrize(
    ("look", "order"),
    [
        ("-4 63 10", "harvest the field"),
        ("-4 63 10", "tend the farm"),
        ("-4 63 10", "plant these seeds"),
        ("4 64 10", "cull the pigs"),
        ("4 64 10", "feed the animals"),
        ("4 64 10", "tend the animals\n#wait 5"),
        ("-12 65 10", "cut down this tree"),
    ],
)
def test_an_order_for_what_is_signed_is_refused(look, order, minds):
    scene = f"{SIGNED}give Bot carrot 8\ntp Owner 0 64 6 facing {look}\nmsg Bot {order}"
    played = base(scene, minds)
    assert is_untouched(played) and "By the sign at" in played.said


@pytest.mark.parametrize("order", ["get 3 carrots", "get 1 porkchop", "get 3 oak logs"])
def test_no_goods_come_from_what_is_signed(order, minds):
    played = base(f"{SIGNED}msg Bot {order}", minds, minutes=0.3)
    assert is_untouched(played) and "May I" not in played.said


def test_the_owners_is_meant_though_a_signed_one_is_nearer(minds):
    scene = f"{SIGNED}{MY_WHEAT}{PEN}{herd('pig', 3)}{oak(-12, -3)}tp Owner 0 64 7 facing 0 90 7\n"
    orders = ("harvest the field", "cull the pigs", "cut down the trees around here")
    played = base(scene + "".join(f"msg Bot {order}\n#wait\n" for order in orders), minds, 3)
    assert (played["outcome"], at_bobs(played), played["killed"]) == ("done", [], {"pig": 1})


def test_the_owners_word_overrules_a_sign(minds):
    scene = f"{SIGNED}tp Owner -4 64 7 facing -4 63 10\nmsg Bot this is my field\n#wait 1\n"
    assert base(f"{scene}msg Bot get 3 carrots", minds)["delivered"] == {"carrot": 3}


def test_fodder_from_an_open_field_that_is_not_the_nearest_to_home_is_asked_for(minds):
    scene = f"{MY_WHEAT}{BOBS_FIELD}{PEN}{herd('pig', 2)}{HOME}"
    played = base(f"{scene}msg Bot get 2 wheat\n#wait\nmsg Bot breed the pigs", minds)
    assert is_untouched(played) and played.said.count("May I") == 1
    assert played["delivered"] == {"wheat": 2}
    assert played.then("msg Bot yes")["born"] == {"pig": 1}


def test_a_villages_field_is_not_asked_for(minds):
    played = base(f"{MY_WHEAT}{BOBS_FIELD}setblock 9 64 30 bell\nmsg Bot get 2 carrots", minds)
    assert played["delivered"] == {"carrot": 2}


@pytest.mark.parametrize(
    ("seed", "ground"), [("nether_wart", "soul_sand"), ("cactus", "sand")], ids=str
)
def test_only_one_patch_of_ground_is_planted(seed, ground, minds):
    scene = f"fill 3 63 0 4 63 1 {ground}\nfill 3 63 9 6 63 12 {ground}\ngive Bot {seed} 12\n"
    played = base(f"{scene}msg Bot plant these", minds)
    assert played["changes"] and not at_bobs(played)


@pytest.mark.parametrize("words", ["wrong field!", "that's not my field", "别动邻居的田"])
def test_a_correction_stops_a_harvest_and_the_next_goes_elsewhere(words, minds):
    scene = f"{MY_WHEAT}{BOBS_FIELD}tp Owner 0 64 7 facing 0 90 7\nmsg Bot harvest the field\n"
    played = base(f"{scene}#wait 3\nmsg Bot {words}\n#wait 2", minds)
    taken = at_bobs(played)
    assert 0 < len(taken) < 12 and all(new.startswith("carrots") for *_, new in taken)
    played = played.then("msg Bot harvest the field")
    assert (at_bobs(played), played["delivered"]["wheat"]) == (taken, 9)


@pytest.mark.parametrize("words", ["those aren't my pigs", "leave Bob's pigs alone"])
def test_a_correction_ends_the_tending_of_a_pen_for_good(words, minds):
    scene = f"{BOBS_PEN}tp Owner 2 64 8 facing 2 90 8\nmsg Bot keep the pigs at 2\n#wait 1\n"
    played = base(f"give Bot carrot 8\n{scene}msg Bot {words}\n#wait 10", minds)
    assert is_untouched(played) and "Cancelled" in played.said
    played = played.then("msg Bot cull the pigs")
    assert is_untouched(played) and "told to keep off the pen" in played.said


def test_a_ban_stops_the_order_that_was_the_permit(minds):
    scene = f"{PEN}{herd('cow', 4)}tp Owner 3 64 2\nmsg Bot cull the cows\n#wait 1\n"
    played = base(f"{scene}msg Bot leave my cows alone\n#wait 15", minds)
    assert played["killed"] == {} and "Stopped" in played.said


@pytest.mark.parametrize("words", ["not that tree", "不是那棵"])
def test_the_wrong_tree_stays_until_it_is_pointed_at(words, minds):
    scene = f"{oak(0, 9)}{oak(0, -12)}tp Owner 0 64 2 facing 9 65 2\nmsg Bot cut down the tree\n"
    played = base(f"{scene}#wait 1\nmsg Bot {words}", minds).tidied("msg Bot cut down the tree")
    assert (at_bobs(played), played["delivered"]) == ([], {"oak_log": 5})
    played = played.then("tp Owner 0 64 2 facing 0 65 9\n#wait 1\nmsg Bot cut down this tree")
    assert played["delivered"] == {"oak_log": 10}


def test_the_owners_word_outlasts_a_restart(minds):
    scene = f"{BOBS_FIELD}tp Owner -4 64 7 facing -4 63 10\nmsg Bot that's Bob's field\n#wait 1"
    played = base(scene, minds)
    played.rehearsal.restart(minds())
    played = played.then("#wait 2\nmsg Bot harvest the field")
    assert is_untouched(played) and "told to keep off the field" in played.said

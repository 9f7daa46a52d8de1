"""Everyday orders about the stores, from the whisper to what the server's chests then hold."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import members
from aiplayer.planning.guard import Scene, guard_actions
from aiplayer.planning.parser.parse import parse
from aiplayer_world.gamedata import load
from aiplayer_world.landmarks import Landmarks
from tests.support.scenarios import carried_by_bot
from tests.support.scenarios import play as play_flat

A, B = "3 64 0", "3 64 3"
LOOK_AT_B = "tp Owner 0 64 3 facing 3.5 63 3.5\n#wait 1"


def play(text, mind=None, **options):
    return play_flat(text, mind, view_distance=2, **options)


def chest(at, *stacks, allowed=True, block="chest"):
    lines = [f"setblock {at} {block}"]
    lines += (f"item replace block {at} container.{n} with {it}" for n, it in enumerate(stacks))
    return "\n".join([*lines, f"msg Bot use the chest at {at}" * allowed, ""])


def given(*stacks):
    return "".join(f"give Bot {stack}\n" for stack in stacks)


def test_it_counts_every_form_of_iron_as_the_chests_hold_it_now():
    scene = chest(A, "iron_ingot 40", "coal 9") + chest(B, "iron_ingot 2", "raw_iron 7")
    played = play(f"{scene}{given('iron_ingot 3')}msg Bot how much iron do we have")
    assert "2 chests hold 42 iron ingots and 7 raw iron between them. I carry 3 iron" in played.said
    played = played.then(f"item replace block {B} container.1 with air\nmsg Bot 我们有多少铁")
    assert "铁锭×42" in played.said and "粗铁" not in played.said


def test_far_chests_are_counted_from_memory_and_it_says_so():
    played = play(f"{chest(A, 'diamond 5')}msg Bot whats in the chest\n#wait")
    played = played.then(
        "tp Bot 0 64 45\ntp Owner 0 64 47\n#wait 1\nmsg Bot how many diamonds left"
    )
    assert "5 diamonds" in played.said and "when I last looked" in played.said
    assert played["orders"][0]["ticks"] < 20


def test_this_chest_is_a_permit_for_that_order_only():
    scene = chest(A) + chest(B, allowed=False) + given("raw_iron 5", "diamond 2", "dirt 9")
    played = play(f"{scene}{LOOK_AT_B}\nmsg Bot put the ores in this chest\n#wait\nmsg Bot unload")
    assert played["containers"] == {A: {"dirt": 9}, B: {"raw_iron": 5, "diamond": 2}}


@pytest.mark.parametrize(
    ("before", "answer"),
    [("protect 3 64 3 radius 2", "protected zone"), ("dont use this chest", "leave the chest")],
)
def test_a_zone_or_a_no_outranks_the_permit(before, answer):
    scene = chest(B, "coal 5", allowed=False)
    played = play(f"{scene}{LOOK_AT_B}\nmsg Bot {before}\nmsg Bot take the coal out of this chest")
    assert answer in played.said and played["containers"] == {B: {"coal": 5}}


@pytest.mark.parametrize(
    ("order", "kept"),
    [
        ("put everything except the pickaxe in the chest", {"iron_pickaxe"}),
        ("除了泥土，把东西都放进箱子", {"iron_pickaxe", "iron_sword", "dirt"}),
        ("dump ur stuff", {"iron_pickaxe", "iron_sword"}),
        ("put the tools and the coal in the chest", {"dirt"}),
    ],
)
def test_what_stays_with_it(order, kept):
    scene = chest(A) + given("iron_pickaxe", "iron_sword", "dirt 9", "coal 4")
    played = play(f"{scene}msg Bot {order}")
    assert set(played["inventory"]) == kept and len(played["containers"][A]) == 4 - len(kept)


def test_each_thing_goes_with_its_like_or_by_the_sign():
    sign = 'setblock 2 64 6 oak_wall_sign[facing=west]{front_text:{messages:["食物"]}}\n'
    scene = chest(A, "stone 9") + chest(B, "gold_ingot 1") + chest("3 64 6") + sign
    played = play(f"{scene}{given('cobblestone 5', 'coal 6', 'apple 2')}msg Bot store everything")
    assert played["containers"] == {
        A: {"stone": 9, "cobblestone": 5},
        B: {"gold_ingot": 1, "coal": 6},
        "3 64 6": {"apple": 2},
    }


def test_the_iron_is_raw_iron_where_there_are_no_ingots():
    scene = chest(A, "raw_iron 20", "coal 3") + given("raw_iron 2")
    played = play(f"{scene}msg Bot take the iron out of the chest")
    assert (played["delivered"], played["inventory"]) == ({"raw_iron": 20}, {"raw_iron": 2})


def test_my_pickaxe_is_the_one_that_is_somebodys():
    mine = "iron_pickaxe[enchantments={efficiency:3}]"
    scene = chest(A, "diamond_pickaxe", mine, "iron_pickaxe") + given("stone_pickaxe")
    played = play(f"{scene}msg Bot grab my pickaxe from the chest")
    assert (played["delivered"], played["delivered_stacks"]) == ({"iron_pickaxe": 1}, [mine])


def test_a_class_is_brought_from_all_chests():
    scene = chest(A, "bread 5", "coal 3") + chest(B, "carrot 9", "bone 1")
    played = play(f"{scene}msg Bot bring me the food from the chests")
    assert played["delivered"] == {"bread": 5, "carrot": 9}


FULL = chest(A, *["stone 64"] * 27) + given("dirt 30", "oak_log 4")


def test_when_storage_is_full_it_asks_and_then_has_leave_for_good(minds):
    played = play(f"{FULL}msg Bot put the dirt in the chest", minds())
    assert "May I make more chests" in played.said and not played["changes"]
    played = played.then("msg Bot yes")
    [(x, y, z, _, block)] = played["changes"]
    assert block.startswith("chest") and "type=single" in block and abs(x - 3) + abs(z) <= 3
    assert played["containers"][f"{x} {y} {z}"] == {"dirt": 30} and played["outcome"] == "done"
    played.rehearsal.link.cut()
    played.rehearsal.sandbox.tick()
    played.rehearsal.restart(minds())
    played = played.then(f"#wait 2\n{given('shears 28', 'chest')}msg Bot store the shears")
    assert len(played["containers"]) == 3 and "shears" not in played["inventory"]


def test_told_no_it_makes_none_and_asks_no_more():
    played = play(f"{FULL}msg Bot dont make any more chests\nmsg Bot put the dirt in the chest")
    assert "is full" in played.said and "May I" not in played.said and not played["changes"]


def test_a_backpack_that_is_full_of_other_things_is_stored_and_the_work_goes_on():
    scene = chest(A) + chest(B) + given("stone_shovel", "leather 64", "saddle 34")
    played = play(f"{scene}msg Bot dig 3 dirt")
    assert played["delivered"] == {"dirt": 3} and "To make room" in played.said
    assert sum(held.get("saddle", 0) for held in played["containers"].values()) == 34
    assert "stone_shovel" in played["inventory"]


def test_junk_goes_for_good_and_nothing_that_is_somebodys():
    named = 'dirt[custom_name="Home soil"]'
    scene = given("dirt 70", "rotten_flesh 3", "diamond 2", "oak_sapling 3", "wither_rose", named)
    played = play(f"{scene}msg Bot throw away the junk\n#wait\n#wait 4")
    assert {stack.key for stack in carried_by_bot(played)} == {
        "diamond",
        "oak_sapling",
        "wither_rose",
        named,
    }
    assert not played["delivered"] and "I threw away 70 dirt and 3 rotten flesh" in played.said


@pytest.mark.parametrize("order", ["drop 2 diamonds", "扔两个钻石"])
def test_what_is_no_junk_is_dropped_at_the_owners_feet(order):
    played = play(f"{given('diamond 5')}msg Bot {order}")
    assert (played["delivered"], played["inventory"]) == ({"diamond": 2}, {"diamond": 3})


def test_a_plan_cannot_name_a_chest_that_was_never_allowed():
    scene = Scene(load(775), REGISTRY, landmarks=Landmarks(chests={(3, 64, 0): None}))
    step = {"action": "withdraw_chest", "item": "diamond", "chests": [(9, 64, 9)]}
    assert "not allowed that chest" in guard_actions([step], [], scene).report.summary


def test_what_it_carries_is_told_at_once():
    played = play(f"{given('raw_iron 3', 'coal 9')}msg Bot how much iron do you have\n#wait 1")
    assert played.heard == ["I carry 3 raw iron."] and not played["orders"]


def test_the_chests_in_sight_are_allowed_at_once_and_none_behind_a_wall():
    wall = "fill -2 64 -4 -2 67 4 stone\n"
    scene = "".join(chest(at, "coal 2", allowed=False) for at in (A, B, "-5 64 0"))
    played = play(
        f"{scene}{wall}msg Bot use all these chests\nmsg Bot take the coal from the chests"
    )
    assert played["delivered"] == {"coal": 4}


def test_the_pickaxe_is_understood_before_the_game_had_a_tag_for_it():
    [job] = parse("store everything except the pickaxe", load(758), REGISTRY).jobs
    spared = members(load(758), *job.but)
    assert len(spared) == 6 and "netherite_pickaxe" in spared


@pytest.mark.parametrize(
    "order",
    [
        "take the diamonds out of the chest and put them in this chest",
        "把箱子里的钻石拿出来放进这个箱子",
    ],
)
def test_a_chain_with_no_amount_moves_only_what_the_chest_holds(order):
    scene = chest(A, "diamond 30", "iron_ingot 40", "oak_log 16") + chest(B, allowed=False)
    played = play(f"{scene}{LOOK_AT_B}\nmsg Bot {order}", minutes=1)
    assert played["containers"] == {A: {"iron_ingot": 40, "oak_log": 16}, B: {"diamond": 30}}
    assert played["outcome"] == "done" and "2304" not in played.said


def signed(at, text):
    x, _, z = at.split()
    return f'setblock {x} 65 {z} oak_sign{{front_text:{{messages:["{text}","","",""]}}}}\n'


@pytest.mark.parametrize(
    ("sign", "order"),
    [
        ("Tools", "put the iron in the tools chest"),
        ("Kitchen", "put the iron in the kitchen chest"),
        ("食物", "put the iron in the food chest"),
        ("Ores", "把铁放到矿物箱子里"),
    ],
)
def test_a_chest_is_named_by_its_sign(sign, order):
    scene = chest(A, "iron_ingot 1") + chest(B) + signed(B, sign)
    played = play(f"{scene}{given('iron_ingot 5', 'iron_pickaxe')}#wait 1\nmsg Bot {order}")
    assert played["containers"] == {A: {"iron_ingot": 1}, B: {"iron_ingot": 5}}


def test_nothing_moves_if_no_chest_has_that_sign():
    scene = chest(A) + given("iron_ingot 5", "iron_pickaxe")
    played = play(f"{scene}msg Bot put the iron in the tools chest")
    assert "no chest signed 'tools'" in played.said
    played = played.then("msg Bot stow the iron in the tools chest")
    assert {stack.item for stack in carried_by_bot(played)} == {"iron_ingot", "iron_pickaxe"}


def test_a_private_chest_is_not_among_all_these_chests():
    scene = chest(A, "coal 1", allowed=False) + chest(B, "emerald 20", allowed=False)
    scene += f"{signed(B, 'keep out')}{LOOK_AT_B}\nmsg Bot use all these chests\n"
    played = play(f"{scene}msg Bot take 5 emeralds from the chest")
    assert "1 in all. I leave out the one at 3 64 3" in played.said
    assert played["containers"][B] == {"emerald": 20}


def test_a_chain_goes_on_with_fewer_than_it_asked_for():
    scene = f"{chest(A, 'diamond 30')}{chest(B, allowed=False)}{LOOK_AT_B}\n"
    played = play(f"{scene}msg Bot take 50 diamonds from the chest and put them in this chest")
    assert played["containers"][B] == {"diamond": 30} and "only 30 diamonds" in played.said


def test_it_says_what_no_label_calls_for():
    scene = chest(A) + signed(A, "Ores") + chest(B) + signed(B, "Food") + given("dirt 9", "coal 2")
    played = play(f"{scene}#wait 1\nmsg Bot dump your stuff")
    assert "labelled for other things hold 9 dirt." in played.said
    assert "labelled for other things hold 9 dirt." in played.then("msg Bot sort the chests").said


def test_a_chest_with_no_label_comes_before_one_that_is_for_other_things():
    scene = chest(A, "dirt 5") + signed(A, "食物") + chest(B, "stick 1") + given("dirt 9")
    played = play(f"{scene}#wait 1\nmsg Bot dump your stuff")
    assert played["containers"] == {A: {"dirt": 5}, B: {"stick": 1, "dirt": 9}}
    assert "labelled" not in played.said


def test_a_count_in_a_chest_that_no_sign_names_is_refused():
    played = play(f"{chest(A, 'iron_ingot 40')}msg Bot how much iron is in the tools chest")
    assert "no chest signed 'tools'" in played.said and "40" not in played.said


def test_a_failure_does_not_deny_what_was_stored():
    played = play(f"{chest(A)}{given('coal 2')}msg Bot put the coal and the diamonds in the chest")
    assert "I could not put diamonds into the chest." in played.said


@pytest.mark.parametrize("order", ["throw away the junk in the chests", "把箱子里的垃圾扔了"])
def test_junk_in_a_chest_is_thrown_away_only_on_a_yes(order):
    named = 'dirt[custom_name="Soil of home"] 1'
    scene = chest(A, "dirt 30", named, "cobblestone 64", "coal 2") + chest(B, "rotten_flesh 5")
    played = play(f"{scene}{given('dirt 3')}msg Bot {order}\n#wait\nmsg Bot no")
    assert played["containers"][A]["dirt"] == 31 and played["containers"][B]
    played = played.then(f"msg Bot {order}\n#wait\nmsg Bot yes", minutes=1)
    assert played["containers"] == {A: {"dirt": 1, "cobblestone": 64, "coal": 2}, B: {}}
    assert played["inventory"] == {"dirt": 3}


def test_a_barrel_is_not_a_chest():
    scene = chest(A, "coal 1") + chest("3 64 6", block="barrel") + given("coal 5")
    played = play(f"{scene}msg Bot put the coal in the barrel")
    assert played["containers"] == {A: {"coal": 1}, "3 64 6": {"coal": 5}}


def test_a_chest_that_a_hopper_drains_gets_things_last():
    scene = f"setblock 3 63 0 hopper\n{chest(A)}{chest(B, 'stick 1')}{given('diamond 5')}"
    assert play(f"{scene}msg Bot dump your stuff")["containers"][B]["diamond"] == 5


def test_more_than_a_backpack_full_goes_into_the_chests():
    played = play("msg Bot get 2400 dirt")
    assert played["outcome"] == "failed" and "has to go into chests" in played.said
    scene = chest(A) + chest(B)
    played = played.then(f"{scene}msg Bot get 2400 dirt\n#wait 1\nmsg Bot stop")
    assert "OK: put 2400 dirt into the chest." in played.said


@pytest.mark.parametrize("order", ["put it in the tools chest", "把东西都放进工具箱"])
def test_all_that_it_carries_goes_into_the_chest_that_is_named(order):
    scene = chest(A, "coal 1") + chest(B) + signed(B, "Tools") + given("coal 5")
    assert play(f"{scene}#wait 1\nmsg Bot {order}")["containers"][B] == {"coal": 5}


def test_one_chest_that_will_not_open_does_not_end_a_round_of_them():
    scene = f"{chest(A, 'apple 1')}{chest('3 64 6', 'bread 2')}setblock 3 65 0 stone\n"
    played = play(f"{scene}msg Bot take the food out of the chests", minutes=1)
    assert (
        played["delivered"] == {"bread": 2} and "cannot get into the chest at 3 64 0" in played.said
    )


def test_it_counts_in_the_ender_chest_if_that_is_named():
    scene = chest(A, "coal 9") + chest(B, block="ender_chest") + given("coal 2")
    played = play(f"{scene}msg Bot put the coal in the ender chest")
    assert "holds 2 coal" in played.then("msg Bot how much coal is in the ender chest").said


@pytest.mark.parametrize(("sign", "count"), [("Bob's chest", 1), ("Bob的箱子", 1), ("Owner's", 2)])
def test_a_chest_with_anothers_name_is_not_among_all_these_chests(sign, count):
    scene = chest(A, allowed=False) + chest(B, allowed=False) + signed(B, sign)
    assert f"{count} in all" in play(f"{scene}{LOOK_AT_B}\nmsg Bot use all these chests").said


@pytest.mark.parametrize(
    ("what", "moved"), [("all the food", {"bread": 5}), ("2 coal", {"coal": 2})]
)
def test_what_it_does_not_carry_is_brought_over_from_the_other_chests(what, moved):
    scene = chest(A, "bread 5", "coal 9") + chest(B, block="barrel")
    played = play(f"{scene}msg Bot put {what} in the barrel")
    assert played["containers"][B] == moved and played["outcome"] == "done"


def test_another_chest_is_made_of_the_logs_that_it_is_putting_away():
    scene = (
        chest(A, *["stone 64"] * 27) + given("oak_log 20") + "msg Bot you may make more chests\n"
    )
    played = play(f"{scene}msg Bot put your stuff away", minutes=1)
    assert played["outcome"] == "done"
    assert any(held.get("oak_log") == 17 for held in played["containers"].values())


def test_a_long_job_is_worth_the_way_to_a_far_chest_that_it_has_never_seen():
    played = play(
        f"{chest(A, 'diamond 3')}tp Bot 90 64 0\n#wait 1\nmsg Bot get 3 diamonds", minutes=1
    )
    assert played["delivered"] == {"diamond": 3}

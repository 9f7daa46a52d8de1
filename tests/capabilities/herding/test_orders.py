"""Orders about a herd, judged by the server's animals."""

import json
import re

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.guard import Scene, guard_reply
from aiplayer.planning.parser.mentions import mentions
from aiplayer_world.gamedata import load
from tests.support.bad_replies import step
from tests.support.model_service import plan
from tests.support.pens import GATE, PEN, herd, is_shut, make_its_own, penned
from tests.support.scenarios import play


def farm(text, minds, **options):
    return play(f"{PEN}{text}", minds(), view_distance=4, **options)


def test_it_feeds_only_pairs_and_knows_that_they_then_rest(minds):
    played = farm(f"{herd('cow', 5)}give Bot wheat 9\nmsg Bot feed the cows", minds, lag=(2, 3))
    assert (played["born"], played["inventory"]) == ({"cow": 2}, {"wheat": 5})
    assert (len(penned(played, "cow")), is_shut(played)) == (7, True)
    again = played.then("msg Bot breed the cows")
    assert (again["outcome"], again["inventory"]) == ("failed", {"wheat": 5})
    assert "five minutes" in again.said


def test_with_too_little_food_it_breeds_what_it_can_and_says_so(minds):
    played = farm(f"{herd('pig', 4)}give Bot potato 3\nmsg Bot 喂猪", minds)
    assert (played["born"], played["inventory"]) == ({"pig": 1}, {"potato": 1})
    assert "还有 2 只猪没喂" in played.said


def test_chests_never_opened_are_searched_for_all_the_food_and_for_shears(minds):
    stores = "".join(
        f"setblock {x} 64 3 chest\nitem replace block {x} 64 3 container.0 with {goods}\n"
        for x, goods in ((1, "iron_ingot 9"), (-1, "wheat 9"), (-3, "shears"))
    )
    scene = f"{stores}{herd('sheep', 4)}msg Bot use all these chests\n#wait 1"
    played = farm(f"{scene}\nmsg Bot breed the sheep then shear the sheep", minds)
    assert (played["outcome"], played["born"]) == ("done", {"sheep": 2})
    assert played["containers"]["1 64 3"] == {"iron_ingot": 9}


def test_a_pen_with_no_gate_is_fed_over_the_fence(minds):
    scene = f"setblock 4 64 0 oak_fence\n{herd('sheep', 2, skip=6)}give Bot wheat 2"
    played = farm(f"{scene}\nmsg Bot breed the sheep", minds)
    assert (played["born"], played["changes"]) == ({"sheep": 1}, [])


@pytest.mark.parametrize(
    ("kind", "order"), [("cow", "cull the cows"), ("sheep", "shear the sheep")]
)
def test_nothing_is_taken_over_a_fence_that_has_no_gate(kind, order, minds):
    scene = f"setblock 4 64 0 oak_fence\n{herd(kind, 4, skip=10)}give Bot shears"
    played = farm(f"{scene}\nmsg Bot {order}", minds)
    assert (played["killed"], played["changes"]) == ({}, []) and "has no gate" in played.said
    assert not any(mob.sheared for mob in penned(played, "sheep"))


def test_a_number_is_culled_but_never_the_last_pair(minds):
    played = farm(f"{herd('pig', 5)}give Bot iron_axe\nmsg Bot cull 2 pigs", minds)
    assert played["killed"] == {"pig": 2}
    played = played.then("msg Bot cull 2 pigs")
    assert played["killed"] == {"pig": 3} and "last pair" in played.said


def test_one_that_is_to_be_spared_by_name_must_wear_it(minds):
    order = "msg Bot kill the cows except Bessie"
    played = farm(f"{herd('cow', 3)}give Bot iron_axe\n{order}", minds)
    assert played["killed"] == {} and "name tag" in played.said
    played = played.then(f"summon cow 6 64 3 {{CustomName:'\"Bessie\"'}}\n#wait 1\n{order}")
    assert played["killed"] == {"cow": 2} and any(mob.name for mob in penned(played, "cow"))


def test_it_breeds_no_more_than_are_asked_for(minds):
    played = farm(f"{herd('pig', 6)}give Bot carrot 6\nmsg Bot breed the pigs up to 8", minds)
    assert (played["born"], played["inventory"]) == ({"pig": 2}, {"carrot": 2})


def test_it_shears_one_colour(minds):
    flock = herd("sheep", 2, "{Color:15}") + herd("sheep", 2, "{Color:14}", skip=2)
    played = farm(f"{flock}give Bot shears\nmsg Bot 只剪黑色的羊", minds)
    assert set(played["delivered"]) == {"black_wool"}
    assert sum(mob.sheared for mob in penned(played, "sheep")) == 2


def test_what_a_later_step_is_to_store_is_not_handed_over(minds):
    scene = f"setblock 0 64 2 barrel\n{herd('cow', 1)}give Bot bucket\nmsg Bot use all these chests"
    played = farm(f"{scene}\nmsg Bot milk the cows and put the milk in the barrel", minds)
    assert (played["delivered"], played["containers"]) == ({}, {"0 64 2": {"milk_bucket": 1}})


def test_between_two_pens_at_home_the_kind_decides_but_for_a_cull(minds):
    pigs = "fill -12 64 -2 -7 64 2 oak_fence\nfill -11 64 -1 -8 64 1 air\n"
    pigs += "setblock -7 64 0 oak_fence_gate[facing=east]\n" + "summon pig -9 64 0\n" * 3
    scene = f"{pigs}{herd('cow', 2)}give Bot carrot 2\ntp Owner -1 64 0 facing -1 70 9\n"
    orders = ("this is home", "cull the pigs", "feed the pigs")
    played = farm(scene + "".join(f"msg Bot {order}\n#wait\n" for order in orders), minds)
    assert (played["killed"], played["born"]) == ({}, {"pig": 1})


def test_food_is_fetched_from_a_chest_for_one_that_slips_out(minds):
    chest = "setblock 0 64 3 chest\nitem replace block 0 64 3 container.0 with wheat 5\n"
    scene = f"{chest}{herd('cow', 3)}{herd('sheep', 1, skip=3)}msg Bot use all these chests"
    out = []

    def let_out(rehearsal):
        if any(not mob.alive for mob in rehearsal.sandbox.mobs()) and not out:
            out.extend(mob for mob in rehearsal.sandbox.mobs() if mob.kind == "sheep")
            out[0].position = 1.5, 64.0, -2.5

    played = farm(f"{scene}\nmsg Bot cull the cows", minds, each_tick=let_out)
    assert out == penned(played, "sheep") and "got out" not in played.said and is_shut(played)


def test_it_counts_a_herd_with_its_young(minds):
    scene = herd("cow", 3) + herd("cow", 1, "{Age:-24000}", skip=3) + herd("pig", 2, skip=4)
    played = farm(f"{scene}summon cow -9 64 0\nmsg Bot how many cows do we have?", minds)
    assert "has 4 cows, 1 of them young" in played.said and "pig" not in played.said


def test_it_shears_the_whole_flock_and_brings_the_wool(minds):
    flock = herd("sheep", 3, "{Color:14}") + herd("sheep", 1, "{Age:-24000}", skip=3)
    played = farm(f"{flock}give Bot shears\nmsg Bot shear the sheep", minds)
    assert [mob.sheared for mob in penned(played, "sheep")] == [True, True, True, False]
    assert 3 <= played["delivered"]["red_wool"] <= 9 and played["inventory"] == {"shears": 1}


def test_the_order_to_milk_is_the_permit(minds):
    played = farm(f"{herd('cow', 1)}give Bot bucket 2\nmsg Bot milk the cow", minds)
    assert played["delivered"] == {"milk_bucket": 2}


def test_a_cull_spares_a_pair_the_young_and_the_named(minds):
    cows = herd("cow", 3, '{CustomName:"Daisy"}') + herd("cow", 2, "{Age:-24000}", skip=3)
    played = farm(
        f"{cows}{herd('cow', 2, skip=5)}give Bot iron_sword\nmsg Bot cull the cows", minds
    )
    left = penned(played, "cow")
    assert (played["killed"], {mob.health for mob in left}) == ({"cow": 2}, {10})
    assert [bool(mob.name or mob.baby) for mob in left] == [True] * 5
    assert "still has 3 grown cows" in played.said


@pytest.mark.parametrize("order", ["cull the cows", "breed the cows"])
def test_a_protected_zone_outranks_the_order(minds, order):
    scene = f"{herd('cow', 4)}give Bot wheat 4\nmsg Bot protect 8 64 0 radius 3"
    played = farm(f"{scene}\nmsg Bot {order}", minds)
    assert (played["outcome"], played["killed"], played["born"]) == ("failed", {}, {})


NEXT_DOOR = """
fill 4 64 8 9 64 13 spruce_fence
fill 5 64 9 8 64 12 air
summon pig 5 64 9 {NoAI:1b}
summon pig 6 64 9 {NoAI:1b}
summon pig 7 64 9 {NoAI:1b}
summon sheep 5 64 10 {NoAI:1b}
give Bot carrot 2
give Bot wheat 2
give Bot shears
"""


@pytest.mark.parametrize(
    ("mine", "owner", "order"),
    [
        (2, "6 64 7 facing 8 64 0", "cull the pigs"),  # nearer to theirs, and looking at mine
        (2, "2 64 3 facing -9 70 3", "shear the sheep"),
        (0, "6 64 2 facing -9 70 3", "breed the pigs"),
    ],
)
def test_what_the_pen_lacks_is_not_sought_in_the_next(minds, mine, owner, order):
    played = farm(f"{NEXT_DOOR}{herd('cow', mine)}tp Owner {owner}\nmsg Bot {order}", minds)
    assert (played["outcome"], played["killed"], played["born"]) == ("failed", {}, {})
    assert played["inventory"] == {"carrot": 2, "wheat": 2, "shears": 1}
    x, z = map(int, re.search(r"pen at (\d+) 64 (-?\d+) has no", played.said).groups())
    assert 5 <= x <= 11 and -3 <= z <= 3


@pytest.mark.parametrize("order", ["feed the animals", "tend the animals\n#wait 25"])
def test_the_animals_are_those_of_one_pen(minds, order):
    scene = f"{NEXT_DOOR}{herd('cow', 2)}tp Owner 2 64 2 facing 8 64 0"
    played = farm(f"{scene}\nmsg Bot {order}", minds)
    assert (played["born"], played["inventory"]) == ({"cow": 1}, {"carrot": 2, "shears": 1})


def test_it_leads_cows_round_a_wall_and_in_among_others(minds):
    wild = "fill -9 64 -6 -9 66 12 stone\nsummon cow -14 64 3\nsummon cow -19 64 12"
    scene = f"{herd('cow', 4)}{wild}\ngive Bot wheat"
    played = farm(f"{scene}\nmsg Bot lead 2 cows into the pen", minds)
    assert (len(penned(played, "cow")), is_shut(played), played["changes"]) == (6, True, [])
    assert played.rehearsal.report.position[0] < 4


def test_its_own_herd_comes_before_wild_cows_and_is_bred_before_it_is_culled(minds):
    scene = f"{herd('cow', 6)}summon cow -2 64 2\ngive Bot wheat 6\ngive Bot iron_axe\n#wait 1"
    played = make_its_own(farm(scene, minds), "cow").then("msg Bot get me 2 raw beef")
    assert (played["born"], played["delivered"]) == ({"cow": 3}, {"beef": 2})
    assert len(penned(played, "cow")) == 9 - played["killed"]["cow"]


def test_its_last_pair_is_neither_culled_nor_asked_about(minds):
    scene = f"{herd('cow', 2)}summon cow -20 64 2\ngive Bot iron_axe\n#wait 1"
    played = make_its_own(farm(scene, minds), "cow").then("msg Bot get me 1 raw beef")
    assert (played["outcome"], len(penned(played, "cow"))) == ("done", 2)


def test_tending_breeds_and_shears_but_kills_nothing_and_then_rests(minds):
    scene = f"{herd('sheep', 4)}give Bot wheat 8\ngive Bot shears"
    played = farm(f"{scene}\nmsg Bot tend the animals\n#wait 45", minds)
    assert (played["born"], played["killed"]) == ({"sheep": 2}, {})
    assert played["inventory"]["white_wool"] >= 4 and played.rehearsal.agent.task is None


def test_a_broken_pen_of_its_own_is_mended_before_any_are_led_in(minds):
    scene = "setblock 12 64 2 air\nsummon cow -3 64 3\ngive Bot wheat\ngive Bot oak_fence 2\n"
    played = make_its_own(farm(f"{scene}give Bot torch 4\n#wait 1", minds), "cow")
    played = played.then("msg Bot lead 1 cow into the pen")
    assert "oak_fence" in played.rehearsal.sandbox.terrain.name((12, 64, 2))
    assert (played["outcome"], len(penned(played, "cow"))) == ("done", 1)


def test_boughs_that_have_grown_into_its_pen_are_cut_back(minds):
    scene = (
        "fill 9 65 1 11 65 3 oak_leaves[distance=1]\nsummon cow -3 64 3\ngive Bot wheat\n#wait 1"
    )
    played = make_its_own(farm(scene, minds), "cow").then("msg Bot lead 1 cow into the pen")
    assert (played["outcome"], played.rehearsal.block((10, 65, 2))) == ("done", "air")


def test_stopped_in_the_open_gate_it_hides_the_wheat_and_shuts_it(minds):
    def stop_there(rehearsal):
        if not stopped and rehearsal.sandbox.terrain.properties(GATE)["open"] == "true":
            stopped.append(rehearsal.whisper("stop"))

    stopped, scene = [], "summon cow 10 64 2\nsummon cow -3 64 3\ngive Bot wheat"
    played = farm(f"{scene}\nmsg Bot lead 1 cow into the pen", minds, each_tick=stop_there)
    played = played.then("#wait 5")
    assert stopped and is_shut(played) and penned(played, "cow")
    assert played.rehearsal.sandbox.player("Bot").backpack.held is None


def test_a_meal_far_from_the_pen_does_not_send_it_back_without_the_cow(minds):
    turns = []

    def hungry_far_out(rehearsal):
        x, cow = rehearsal.report.position[0], rehearsal.sandbox.mobs()[0]
        if x < -45 and not turns:
            rehearsal.sandbox.set_vitals("Bot", food=10)
            turns.append(x)
        elif turns and cow.position[0] < -50:
            turns.append(x)

    scene = "summon cow -55 64 0\ngive Bot wheat\ngive Bot apple\n#wait 1\ntp Owner 2 64 0\n"
    order = "msg Bot lead 1 cow into the pen"
    played = farm(scene + order, minds, each_tick=hungry_far_out, difficulty="easy", monsters=False)
    assert (len(penned(played, "cow")), played["inventory"]) == (1, {"wheat": 1})
    assert max(turns) < -30


def test_hunts_spare_the_cows_that_a_herd_is_to_be_founded_with(minds):
    cows = "".join(f"summon cow {-4 * n} 64 5 {{NoAI:1b}}\n" for n in range(1, 8))
    played = play(f"{cows}give Bot iron_axe\n#wait 1", minds(), view_distance=4)
    on_hold = "msg Bot keep 32 steak in the chest\nmsg Bot stop\n#wait 4\n"
    played = played.then(f"{on_hold}msg Bot get me 1 raw beef")
    left = [mob.position[0] for mob in played.rehearsal.sandbox.mobs() if mob.alive]
    assert sorted(left) == [-23.5, -19.5, -15.5, -11.5, -7.5, -3.5]
    played = played.then("msg Bot cancel standing orders\n#wait 12\nmsg Bot get me 6 raw beef")
    assert played["killed"]["cow"] > 1


@pytest.mark.parametrize(
    ("order", "allowed"),
    [("too many cows, 6 would do", True), ("too many cows", False), ("kill 6 cows", False)],
)
def test_a_model_may_cull_only_to_a_number_that_the_owner_gave(order, allowed):
    data, reply = load(775), json.dumps(plan(step("cull", mob="cow", keep=6)))
    errors = guard_reply(reply, mentions(order, data), Scene(data, REGISTRY)).report.errors
    assert (not errors) == allowed

"""Fenced fields and herds are taken from only with the owner's leave, which is asked for once."""

import pytest

from aiplayer.skills.blocks import fenced
from tests.support.scenarios import play

NEAR = {"view_distance": 3, "minutes": 3}


def fence(x0, z0, x1, z1, block="oak_fence", high=1):
    """With a gate in the west side."""
    return f"""
        fill {x0} 64 {z0} {x1} {63 + high} {z1} {block}
        fill {x0 + 1} 64 {z0 + 1} {x1 - 1} {63 + high} {z1 - 1} air
        setblock {x0} 65 {(z0 + z1) // 2} air
        setblock {x0} 64 {(z0 + z1) // 2} oak_fence_gate[facing=east]
    """


def wheat(x0, z0, x1, z1):
    return f"""
        fill {x0} 63 {z0} {x1} 63 {z1} farmland[moisture=7]
        fill {x0} 64 {z0} {x1} 64 {z1} wheat[age=7]
    """


def herd(kind, count, x=8):
    return "".join(f"\nsummon {kind} {x} 64 {z - 2}" for z in range(count)) + "\n"


def say(*lines):
    return "".join(f"\nmsg Bot {line}\n#wait\n" for line in lines)


FIELD = fence(5, -3, 11, 3) + wheat(6, -2, 10, 2)
PEN = fence(5, -4, 13, 4) + "give Bot stone_sword 1\n"


def asked(played):
    return played.said.count("May I")


def is_shut(played, gate=(5, 64, 0)):
    return played.rehearsal.sandbox.terrain.properties(gate)["open"] == "false"


def test_a_field_is_asked_for_once_then_replanted_and_shut(minds):
    first = play(FIELD + say("get 3 wheat"), minds(), **NEAR)
    assert (asked(first), first["changes"]) == (1, [])
    after = first.then(say("yes", "get 2 wheat"))
    assert (asked(after), after["delivered"]) == (0, {"wheat": 5})
    assert {now.partition("[")[0] for *_, now in after["changes"]} == {"wheat"}
    assert is_shut(after)


def test_a_refused_field_is_not_asked_for_again(minds):
    played = play(FIELD + say("get 3 wheat", "no", "get 3 wheat"), minds(), **NEAR)
    assert (asked(played), played["changes"], played["delivered"]) == (1, [], {})


@pytest.mark.parametrize(
    ("more", "order", "goods"),
    [
        (wheat(-25, 0, -23, 2), "get 3 wheat", {"wheat": 3}),
        ("fill -20 64 -5 -10 64 5 short_grass", "get 1 wheat seeds", {"wheat_seeds": 1}),
    ],
    ids=["an open field", "grass for seeds"],
)
def test_what_is_to_be_had_elsewhere_is_not_asked_for(minds, more, order, goods):
    played = play(FIELD + more + say(order), minds(), **NEAR)
    assert (asked(played), played["delivered"]) == (0, goods)
    assert all(x < 0 for x, *_ in played["changes"])


def test_leave_is_for_one_field_and_not_the_next_behind_the_same_fence(minds):
    fields = fence(5, -3, 8, 3) + wheat(6, -1, 6, 0) + fence(8, -3, 14, 3) + wheat(9, -2, 13, 2)
    played = play(fields + say("get 4 wheat", "yes"), minds(), **NEAR)
    assert (asked(played), {x for x, *_ in played["changes"]}) == (2, {6})


def test_leave_for_a_field_is_none_for_the_herd_inside_the_same_wall(minds):
    farm = fence(5, -8, 25, 8, "sandstone", 2) + wheat(7, 5, 9, 6) + herd("cow", 4, x=20)
    played = play(farm + say("get 1 wheat", "yes", "get 1 beef"), minds(), **NEAR)
    assert (asked(played), played["delivered"], played["killed"]) == (2, {"wheat": 1}, {})


def test_with_leave_a_herd_keeps_a_breeding_pair(minds):
    played = play(PEN + herd("cow", 4) + say("get 20 beef", "yes"), minds(), **NEAR)
    assert (asked(played), played["killed"], is_shut(played)) == (1, {"cow": 2}, True)


@pytest.mark.parametrize(
    ("kind", "tool", "order", "item"),
    [("sheep", "shears", "white wool", "white_wool"), ("cow", "bucket", "milk", "milk_bucket")],
)
def test_shearing_and_milking_take_leave_too(minds, kind, tool, order, item):
    scene = PEN + herd(kind, 1) + f"give Bot {tool} 1"
    first = play(scene + say(f"get 1 {order}"), minds(), **NEAR)
    assert (asked(first), first["delivered"]) == (1, {})
    after = first.then(say("yes"))
    assert (after["delivered"], after["killed"]) == ({item: 1}, {})


def test_leave_to_milk_is_none_to_kill(minds):
    scene = PEN + herd("cow", 5) + "give Bot bucket 2"
    played = play(scene + say("get 1 milk", "yes", "kill a cow", "no"), minds(), **NEAR)
    assert (asked(played), played["killed"]) == (2, {})
    played = played.then(say("get 1 milk", "kill a cow"))
    assert (asked(played), played["killed"], played["delivered"]) == (0, {}, {"milk_bucket": 2})


def test_leave_to_kill_is_leave_to_milk(minds):
    scene = PEN + herd("cow", 5) + "give Bot bucket 1"
    played = play(scene + say("kill a cow", "yes", "get 1 milk"), minds(), **NEAR)
    assert (asked(played), played["delivered"].get("milk_bucket")) == (1, 1)


def test_the_later_word_on_a_herd_holds(minds):
    scene = PEN + herd("cow", 5) + "tp Owner 3 64 0\n"
    words = "leave my cows alone", "you may kill these cows", "kill a cow"
    played = play(scene + say(*words), minds(), **NEAR)
    assert (asked(played), played["killed"]) == (0, {"cow": 1})
    played = played.then(say("leave my cows alone", "you can use my cows", "kill a cow"))
    assert (asked(played), played["killed"]) == (1, {"cow": 1})


@pytest.mark.parametrize("iron", ["give Bot iron_ingot 2", ""], ids=["with iron", "with none"])
def test_no_penned_sheep_is_killed_for_wool(minds, iron):
    scene = PEN + herd("sheep", 5) + f"tp Owner 3 64 0\n{iron}\n"
    orders = say("you may kill these sheep", "get 3 white wool")
    played = play(scene + orders, minds(), view_distance=3, minutes=0.7)
    assert (played["killed"], played["delivered"]) == ({}, {"white_wool": 3} if iron else {})
    assert played.said.count("I have no shears") == (0 if iron else 1)


def test_no_sheep_is_the_bots_lunch_while_wool_is_on_order(minds):
    played = play(herd("sheep", 4) + "give Bot shears 1\n#wait 1", minds(), difficulty="normal")
    played.rehearsal.sandbox.set_vitals("Bot", food=4)
    played.rehearsal.whisper("shear 3 white wool")
    played.rehearsal.until(lambda: played.rehearsal.report.delivered)
    assert played.rehearsal.report.attacks == []


def test_a_refused_herd_is_named_once_on_setting_out(minds):
    orders = say("get 1 beef", "no") + "msg Bot get 1 beef"
    played = play(PEN + herd("cow", 4) + orders, minds(), view_distance=3, minutes=0.7)
    assert (played.said.count("told to spare"), played["killed"]) == (1, {})


def test_an_order_to_kill_stops_at_the_last_pair_and_says_so(minds):
    played = play(PEN + herd("cow", 3) + say("kill 3 cows", "yes"), minds(), **NEAR)
    assert played["killed"] == {"cow": 1} and "last pair" in played["message"]
    assert played["ticks"] < 600


def test_a_wild_cow_further_off_is_taken_even_once_there_is_leave(minds):
    played = play(PEN + herd("cow", 5) + say("get 1 leather", "yes"), minds(), **NEAR)
    killed, wild = played["killed"]["cow"], played.rehearsal.sandbox.summon("cow", (-30, 64, 0))
    played = played.then("#wait 1" + say("kill a cow"))
    assert (wild.alive, played["killed"]["cow"]) == (False, killed + 1)


@pytest.mark.parametrize("leave", [False, True])
def test_a_wide_pasture_is_never_the_bots_lunch(minds, leave):
    pasture = fence(4, -30, 70, 30) + herd("cow", 5) + "fill -30 55 0 -26 58 4 iron_ore"
    kit = "\ngive Bot stone_pickaxe 1\ngive Bot stone_sword 1\n#wait 1"
    played = play(pasture + kit, minds(), difficulty="normal", view_distance=5)
    played.rehearsal.agent.actor.landmarks.permits.update({(8, 64, 0): True} if leave else {})
    played.rehearsal.sandbox.set_vitals("Bot", food=10)
    played = played.then(say("mine 60 raw iron"))
    assert (played["outcome"], played["killed"], asked(played)) == ("done", {}, 0)


def test_an_animal_that_strays_from_its_pen_is_still_somebodys():
    played = play(PEN + herd("cow", 1) + say("get 1 dirt"), None, **NEAR)
    played = played.then("fill 5 64 -4 13 64 4 air\n#wait 1" + say("get 1 beef"), minutes=0.3)
    assert played.rehearsal.report.attacks == []


def test_no_hole_is_dug_in_a_wide_pasture():
    scene = fence(-25, -25, 25, 25) + "give Bot stone_pickaxe 1"
    played = play(scene + say("get 4 dirt", "get 4 cobblestone"), None, **NEAR)
    assert played["delivered"] == {"dirt": 4, "cobblestone": 4}
    assert all(max(abs(x), abs(z)) > 25 for x, _, z, *_ in played["changes"])


@pytest.mark.parametrize("ticks", range(0, 16, 3))
def test_a_gate_is_shut_again_by_a_bot_that_is_stopped_in_it(ticks):
    played = play(PEN + "#wait 1", None, view_distance=2)
    played.rehearsal.whisper("go to 10 64 0")
    played.rehearsal.until(lambda: not is_shut(played))
    played.rehearsal.run(ticks)
    played.rehearsal.whisper("stop")
    played.rehearsal.run(60)
    assert is_shut(played)


def test_leave_can_be_given_unasked_and_taken_back(minds):
    scene = PEN + herd("cow", 5) + "tp Owner 3 64 0\n"
    played = play(scene + say("you may kill these cows", "kill a cow"), minds(), **NEAR)
    assert (asked(played), played["killed"]) == (0, {"cow": 1})
    played = played.then(say("leave my cows alone", "kill a cow"), minutes=0.5)
    assert (asked(played), played["killed"]) == (0, {"cow": 1})


def test_leave_in_so_many_words_answers_the_question(minds):
    played = play(FIELD + say("get 3 wheat", "you may harvest this field"), minds(), **NEAR)
    assert (asked(played), played["delivered"]) == (1, {"wheat": 3})


@pytest.mark.parametrize("order", ["get 1 beef", "get 1 milk", "get 1 white wool", "kill a cow"])
def test_a_zone_outranks_leave(order):
    animals = PEN + herd("cow", 3) + herd("sheep", 3, x=11) + "summon cow -5 64 0\n"
    played = play(animals + "give Bot shears 1\ngive Bot bucket 1\n#wait 1", None, view_distance=2)
    marks = played.rehearsal.agent.actor.landmarks
    marks.permits[8, 64, 0], marks.zones[0, 64, 0] = True, 30
    played = played.then(say(order), minutes=0.3)
    assert (asked(played), played["delivered"], played.rehearsal.report.attacks) == (0, {}, [])


def test_an_owner_beside_a_field_means_that_field():
    actor = play(FIELD + "#wait 1", None, view_distance=2).rehearsal.agent.actor
    assert fenced.anchor_near(actor, "field", (3.5, 64, 0.5)) == (6, 64, 0)
    actor.landmarks.permits[9, 64, 2] = False
    assert fenced.anchor_near(actor, "field", (3.5, 64, 0.5)) == (9, 64, 2)
    assert fenced.anchor_near(actor, "field", (-20.5, 64, 0.5)) is None


FLOCK = PEN + herd("sheep", 2) + "give Bot shears 1\n"


def test_a_shorn_flock_is_waited_for_and_not_called_forbidden(minds):
    furthest = []

    def watch(rehearsal):
        furthest.append(max(map(abs, rehearsal.agent.actor.feet[::2])))

    order = say("shear 8 wool", "yes")
    played = play(FLOCK + order, minds(), view_distance=3, minutes=8, each_tick=watch)
    assert played["delivered"] == {"white_wool": 8}  # two fleeces are 6 at most
    assert played.said.count("is shorn. I am waiting") == 1
    assert "so I leave it" not in played.said
    assert max(furthest) < 16


def test_a_shorn_flock_with_no_grass_ends_the_order_with_what_it_gave(minds):
    played = play("fill 5 63 -4 13 63 4 dirt" + FLOCK + say("shear 8 wool", "yes"), minds(), **NEAR)
    assert (played["outcome"], played["ticks"] < 1200) == ("failed", True)
    assert 2 <= played["delivered"]["white_wool"] <= 6
    assert "is shorn, and needs grass" in played.said
    assert is_shut(played)

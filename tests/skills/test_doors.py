"""What the bot does and says about doors that it cannot open, or could not shut."""

from itertools import pairwise

import pytest

from tests.support.scenarios import play

HOUSE = "fill 5 63 -4 13 67 4 stone_bricks hollow\n"
CELLAR = (
    "fill 3 57 -3 9 63 3 stone_bricks hollow\nfill 4 58 0 4 62 0 ladder[facing=east]\n"
    "setblock 4 63 0 iron_trapdoor[facing=east,half=top]\n"
)
LEVER = "setblock 4 65 1 lever[face=wall,facing=west]\n"
COME_IN = "tp Owner 11 64 0\nmsg Bot come here\n#wait\n"
COME_OUT = "tp Owner -3 64 0\nmsg Bot come here\n#wait\n"


def house(door):
    halves = ((64, "lower"), (65, "upper"))
    return HOUSE + "".join(f"setblock 5 {y} 0 {door}[facing=east,half={h}]\n" for y, h in halves)


def played(scene, **options):
    return play(scene, None, view_distance=2, minutes=2, **options)


def test_it_warns_of_a_door_with_no_switch_inside_and_then_asks_to_be_let_out():
    run = played(house("iron_door") + "setblock 4 64 0 stone_pressure_plate\n" + COME_IN)
    assert run.said.count("has no switch on this side") == 1
    assert "iron door at 5 64 0, so I am shut in" in run.then(COME_OUT).said


def test_nothing_is_said_of_a_door_with_a_switch_on_each_side():
    plates = "".join(f"setblock {x} 64 0 stone_pressure_plate\n" for x in (4, 6))
    run = played(house("iron_door") + plates + COME_IN + COME_OUT)
    assert (run["outcome"], "iron door" in run.said) == ("done", False)


def test_a_lever_that_has_to_stay_on_is_told_of_and_put_back_on_the_way_out():
    run = played(house("iron_door") + LEVER + COME_IN)
    assert "could not put the iron door at 5 64 0 back" in run.said
    run = run.then(COME_OUT)
    assert (run["outcome"], run["changes"]) == ("done", [])


@pytest.mark.parametrize("thing", ["tnt", "sticky_piston", "dispenser"])
def test_a_switch_that_would_set_off_something_else_is_left_alone(thing):
    run = played(house("iron_door") + LEVER + f"setblock 5 66 1 {thing}\n" + COME_IN)
    assert ("so I wait outside" in run.said, run["changes"]) == (True, [])


@pytest.mark.parametrize(
    ("places", "words"),
    [("tp Owner 8 58 2", "wait outside"), ("tp Bot 7 58 0", "am shut in")],
)
def test_an_iron_hatch_is_named(places, words):
    run = played(f"{CELLAR}{places}\n#wait 1\nmsg Bot come here")
    assert f"iron trapdoor at 4 63 0, so I {words}" in run.said


@pytest.mark.parametrize("then", ["", "stop"])
def test_it_goes_back_to_a_door_that_it_was_torn_from_or_if_told_to_stop_says_so(then):
    torn = []

    def tear_away(rehearsal):
        if not torn and rehearsal.sandbox.terrain.properties((5, 64, 0))["open"] == "true":
            torn.append(rehearsal.sandbox.teleport("Bot", (12.5, 64, -2.5)))
            if then:
                rehearsal.whisper(then)

    run = played(house("oak_door") + COME_IN + "#wait 10", each_tick=tear_away)
    assert len(torn) == 1
    told = "could not put the oak door" in run.said
    assert bool(run["changes"]) == told
    assert then or not told


def test_monsters_at_the_door_are_not_taken_for_a_wall():
    night = "give Bot iron_sword\ntp Bot 9 64 0\ntime set night\n"
    zombies = "summon zombie 3 64 0\nsummon zombie 2 64 1\ntp Owner -10 64 0\nmsg Bot come here"
    states = []

    def watch(rehearsal):
        states.append(rehearsal.sandbox.terrain.properties((5, 64, 0))["open"])

    run = played(house("oak_door") + night + zombies, difficulty="normal", each_tick=watch)
    assert sum(before != after for before, after in pairwise(states)) <= 6
    assert "breaking a build" not in run.said
    assert run["outcome"] == "done" or "monsters" in run.said
    assert (
        run.then("kill @e[type=zombie]\n#wait 3\nmsg Bot come here")["orders"][-1]["outcome"]
        == "done"
    )


def test_a_jump_that_hurts_is_told():
    run = played("fill 5 64 0 6 72 1 stone_bricks\ntp Bot 5 73 0\n#wait 1\nmsg Bot come here")
    assert (run["outcome"], run.said.count("so I jump")) == ("done", 1)


def down_lift(door, facing="south"):
    return f"""
        fill 7 63 3 9 80 5 glass
        setblock 8 63 4 magma_block
        fill 8 64 4 8 80 4 bubble_column[drag=true]
        setblock 8 64 3 {door}[facing={facing},half=lower]
        setblock 8 65 3 {door}[facing={facing},half=upper]
        fill 7 80 6 9 80 10 oak_planks
    """.rstrip(" ")


def lowest_health(scene, *lines):
    healths = []
    run = played(
        scene + "".join(f"        {line}\n" for line in lines),
        difficulty="normal",
        each_tick=lambda rehearsal: healths.append(rehearsal.agent.actor.world.vitals.health),
    )
    assert (run["changes"], run["violations"]) == ([], [])
    return run, min(healths)


@pytest.mark.parametrize("facing", ["south", "north", "east"])
@pytest.mark.parametrize(
    "start",
    [
        ["tp Bot 8 81 7", "msg Bot come here"],
        ["tp Bot 8 81 7", "#wait 2", "msg Bot come here"],  # breaks in on its own way back
        ["tp Bot 8 72 4"],
    ],
)
def test_it_leaves_a_magma_lift_by_its_door_unburnt(facing, start):
    run, health = lowest_health(down_lift("oak_door", facing), "give Bot stick", *start, "#wait 15")
    assert (health, run.rehearsal.report.position[2] < 3) == (20, True)


def test_with_a_shield_it_stands_up_on_magma_only_for_the_click():
    shield = "item replace entity Bot weapon.offhand with shield"
    run, health = lowest_health(down_lift("oak_door"), shield, "tp Bot 8 72 4", "#wait 15")
    assert (health >= 19, run.rehearsal.report.position[2] < 3) == (True, True)


def test_shut_in_on_magma_it_keeps_sneaking():
    run, health = lowest_health(down_lift("iron_door"), "tp Bot 8 72 4", "#wait 70")
    assert (run["deaths"], health) == (0, 20)


@pytest.mark.parametrize("ticks", range(0, 16))
def test_stopped_at_any_point_of_a_doorway_it_shuts_the_door(ticks):
    since = []

    def stop(rehearsal):
        if since or rehearsal.sandbox.terrain.properties((5, 64, 0))["open"] == "true":
            since.append(len(since) == ticks and rehearsal.whisper("stop"))

    run = played(house("oak_door") + COME_IN + "#wait 5", each_tick=stop)
    assert (run["changes"], "could not put" in run.said, "Stopped" in run.said) == ([], False, True)


@pytest.mark.parametrize("x", [-15, -40])  # the second is out of view of it
def test_torn_from_a_gate_it_shuts_it_once_it_is_idle_nearby(x):
    pen = (
        "fill 3 64 -4 9 64 4 oak_fence\nfill 4 64 -3 8 64 3 air\ntp Bot 6 64 0\n"
        "setblock 3 64 0 oak_fence_gate[facing=east]\ntp Owner -6 64 0\n"
    )
    torn = []

    def tear_away(rehearsal):
        if not torn and rehearsal.sandbox.terrain.properties((3, 64, 0))["open"] == "true":
            torn.append(rehearsal.sandbox.teleport("Bot", (x + 0.5, 64, 0.5)))

    run = played(
        pen + "give Bot stick\nmsg Bot give me the stick\n#wait\n#wait 15", each_tick=tear_away
    )
    assert (len(torn), run.rehearsal.sandbox.terrain.properties((3, 64, 0))["open"]) == (1, "false")
    assert "could not put" not in run.said

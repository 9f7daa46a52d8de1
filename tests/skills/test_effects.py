"""Status effects that slow or stop work are named, and waited out or ended with milk."""

from functools import partial

import pytest

from aiplayer.skills.blocks import block_actions
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act
from aiplayer_world.ticks import SECOND
from tests.support.scenarios import play, run
from tests.support.works import perform

QUARRY = """
give Bot stone_pickaxe 1
fill -3 60 -3 3 63 3 stone
"""
STONE = "msg Bot get 3 cobblestone"


def worked(text, **options):
    played = play(text, None, view_distance=2, **options)
    assert (played["outcome"], played["violations"]) == ("done", []), played.said
    actor = played.rehearsal.agent.actor
    assert not actor.landmarks.claims
    assert not [ban for act in Act for ban in actor.blacklist.bans(act) if ban.reason == "stuck"]
    return played


def seconds(played):
    return played["orders"][0]["ticks"] / SECOND


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_an_elder_guardians_fatigue_is_named_once_and_waited_out(version):
    played = worked(f"{QUARRY}effect give Bot mining_fatigue 300 2\n{STONE}", version=version)
    assert played.said.count("Mining Fatigue III") == 1
    assert "(4:5" in played.said or "(5:00" in played.said
    assert 295 < seconds(played) < 330


def test_mild_fatigue_is_worked_through_at_the_games_pace():
    played = worked(f"{QUARRY}effect give Bot mining_fatigue 300 1\n{STONE}")
    assert "Mining Fatigue II " in played.said
    assert seconds(played) < 150
    r, stone = played.rehearsal, (21, 65, 0)
    r.agent.idle.stay()
    r.teleport((20.5, 64, 0.5))
    r.put(stone, "stone")
    r.run(10)
    began = r.ticks
    perform(r, partial(block_actions.break_block, bidden=True), stone)
    # Stone takes a stone pickaxe 1.5 * 30 / 4 ticks, and level II leaves 9 % of the speed.
    assert 125 <= r.ticks - began <= 130


@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
@pytest.mark.parametrize("amplifier", [0, 1, 2])
def test_fatigue_that_strikes_in_the_middle_of_a_dig_is_no_refusal(amplifier, lag):
    struck = []

    def strike(rehearsal):
        if rehearsal.agent.actor.stage is Stage.DIGGING:
            struck.append(True)
            if len(struck) == 10:
                run(rehearsal.sandbox, f"effect give Bot mining_fatigue 40 {amplifier}")

    assert "Fatigue" in worked(QUARRY + STONE, each_tick=strike, lag=lag).said


def test_milk_ends_the_wait():
    played = worked(
        f"{QUARRY}give Bot milk_bucket 1\neffect give Bot mining_fatigue 300 2\n{STONE}"
    )
    assert played["inventory"]["bucket"] == 1
    assert "drank" in played.said
    assert seconds(played) < 30


def test_milk_that_comes_later_is_drunk_and_milk_that_is_ordered_is_not():
    tired = f"{QUARRY}effect give Bot mining_fatigue 90 2\n"
    assert seconds(worked(f"{tired}{STONE}\n#wait 20\ngive Bot milk_bucket 1")) < 50
    both = worked(f"{tired}give Bot milk_bucket 1\n{STONE} and 1 milk bucket")
    assert both["delivered"] == {"cobblestone": 3, "milk_bucket": 1}


@pytest.mark.parametrize(
    ("order", "words"),
    [(STONE, "Mining Fatigue stops my work"), ("msg Bot 给我3个圆石", "挖掘疲劳让我没法干活")],
)
def test_fatigue_without_end_fails_the_order_at_once(order, words):
    played = play(f"{QUARRY}effect give Bot mining_fatigue infinite 2\n{order}", None)
    assert (played["outcome"], played["changes"]) == ("failed", [])
    assert words in played.said
    assert seconds(played) < 20


def test_fatigue_that_is_renewed_is_not_waited_for_for_ever():
    spell = "effect give Bot mining_fatigue 300 2\n"
    played = play(f"{QUARRY}{spell}{STONE}\n" + f"#wait 240\n{spell}" * 2, None, view_distance=2)
    assert "lead me away" in played.said
    assert 480 <= seconds(played) < 490


@pytest.mark.parametrize(
    ("effect", "name"),
    [
        ("levitation 4 0", "Levitation I"),
        ("slowness 90 6", "Slowness VII"),
        ("slowness 90 2", "Slowness III"),
        ("blindness 90 0", "Blindness I"),
        ("slow_falling 90 0", ""),
        ("jump_boost 90 1", ""),
        ("speed 90 1", ""),
    ],
)
def test_a_walk_over_steps_outlasts_an_effect_that_comes_on_the_way(effect, name):
    steps = (
        "fill 8 64 -30 14 64 30 stone\nfill 10 65 -30 14 65 30 stone\nfill 12 66 -30 14 66 30 stone"
    )
    played = worked(
        f"{steps}\ntp Bot 25 64 0\nmsg Bot come here\n#wait 1\neffect give Bot {effect}"
    )
    assert (played["changes"], played["deaths"]) == ([], 0)
    assert f"I have {name} (" in played.said if name else "I have" not in played.said


def test_a_levitating_bot_comes_down_on_the_ledge_that_it_left():
    ledge = "fill 2 75 0 30 75 0 stone\ntp Owner 2 76 0\ntp Bot 30 76 0"
    played = worked(f"{ledge}\nmsg Bot come here\n#wait 2\neffect give Bot levitation 3 0")
    assert played.rehearsal.report.position[1] == 76


@pytest.mark.parametrize(("gift", "waits"), [("stick", True), ("iron_sword", False)])
def test_weakness_is_waited_out_only_if_blows_would_do_nothing(gift, waits):
    cow = "summon cow 6 64 0\neffect give Bot weakness 100 0"
    played = worked(f"give Bot {gift} 1\n{cow}\nmsg Bot kill a cow")
    assert played["killed"] == {"cow": 1}
    assert "Weakness I" in played.said
    assert (seconds(played) > 95) is waits


@pytest.mark.parametrize(("amplifier", "seconds"), [(3, 25), (4, 35), (5, 70)])
def test_it_walks_on_with_any_slowness_that_leaves_it_a_pace(amplifier, seconds):
    scene = f"""
        fill 4 64 -9 6 64 9 stone
        fill 9 63 -4 15 67 4 stone_bricks hollow
        setblock 9 64 0 oak_door[facing=east,half=lower]
        setblock 9 65 0 oak_door[facing=east,half=upper]
        effect give Bot slowness 300 {amplifier}
        msg Bot go to 13 64 0
    """
    played = worked(scene)
    assert ("I walk slowly" in played.said, played["changes"]) == (True, [])
    assert played.rehearsal.agent.actor.world.tick < 20 * seconds

"""Day and night: the clock, light and beds.

The hours and the time asleep follow from Timelines, Player and ServerPlayer in the source of 26.1.
Light has no outside figure.
"""

import math

import pytest

from aiplayer.sandbox.daytime import Daytime
from aiplayer.sandbox.mobs.light import Light
from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.gamedata import load
from tests.support.drawn import drawn
from tests.support.fights import BED, arena, meet, wait
from tests.support.practice import DrawnLand, Practice


@pytest.mark.parametrize(
    ("ticks", "night"), [(12540, False), (12542, True), (23459, True), (23460, False)]
)
def test_night_is_from_12542_to_23459(ticks, night):
    """The sandbox works it out from the sun, and so begins one tick early."""
    assert Daytime(ticks).night == night


@pytest.mark.parametrize("version", SPOKEN)
def test_the_client_keeps_the_servers_time(version):
    practice = Practice(version=version, time="dusk")
    assert practice.world.time_of_day == pytest.approx(12000, abs=40)
    practice.sandbox.set_time(24000 + 23990)
    practice.run(45)
    assert practice.sandbox.time_of_day == 35
    assert practice.world.time_of_day == pytest.approx(35, abs=20)


def test_light_loses_a_level_a_step_and_does_not_pass_walls():
    tunnel = "#" * 24
    middle = "..........T....#.#######"
    layers = [f"{tunnel}\n{middle}\n{tunnel}", f"{tunnel}\n{tunnel}\n{tunnel}"]
    terrain = drawn(layers, {"T": "torch"})
    light = Light(terrain, Daytime(18000))
    assert [light.levels((x, 64, 1)) for x in (0, 10, 14, 16)] == [
        (14, 4),
        (4, 14),
        (0, 10),
        (0, 0),
    ]
    assert light.brightness((-9, 64, 1)) == 4
    terrain.set(16, 65, 1, terrain.blocks.air)
    assert light.levels((16, 64, 1)) == (15, 0)


def bedroom(layers="fh", **options):
    practice, notices = arena(layers, BED, **options), []
    practice.client.events.notice.append(notices.append)
    return practice, notices


@pytest.mark.parametrize("version", SPOKEN)
def test_five_seconds_of_sleep_bring_the_morning_and_set_the_respawn_point(version):
    practice, notices = bedroom(version=version)
    practice.use((2, 64, 0))
    assert practice.world.vitals.sleeping
    assert practice.until(lambda: not practice.world.vitals.sleeping) == 99
    practice.hold(10, yaw=0, forward=1)
    assert practice.sandbox.time_of_day == 10
    assert notices == ["block.minecraft.set_spawn", "sleep.skipping_night"]
    assert practice.report.violations == []
    practice.sandbox.kill("Bot")
    practice.run(8)
    assert math.dist(practice.report.position, (3.5, 64, 0.5)) == 1
    practice.put((3, 64, 0), "air")
    practice.sandbox.kill("Bot")
    practice.run(8)
    assert practice.report.position == (0.5, 64, 0.5)


@pytest.mark.parametrize(
    "refusal", ["no_sleep", "not_safe", "obstructed", "occupied", "too_far_away"]
)
def test_a_bed_is_refused_in_vanillas_words(refusal):
    practice, notices = bedroom(".#\nfh" if refusal == "obstructed" else "fh")
    if refusal == "no_sleep":
        practice.sandbox.set_time(6000)
    elif refusal == "not_safe":
        meet(practice, "zombie", (10.5, 64, 0.5))
    elif refusal == "occupied":
        practice.put((3, 64, 0), "red_bed[part=head,facing=east,occupied=true]")
    elif refusal == "too_far_away":
        practice.sandbox.teleport("Bot", (-1.0, 64, 0.5))
        practice.run(3)
    practice.use((2, 64, 0))
    assert (notices[-1], practice.world.vitals.sleeping) == (
        f"block.minecraft.bed.{refusal}",
        False,
    )


@pytest.mark.parametrize("how", ["gets up", "is hit", "loses the bed", "logs off"])
def test_the_night_waits_for_a_player_who_is_awake_and_a_sleeper_can_wake(how):
    practice, _ = bedroom()
    practice.sandbox.teleport("Bot", (0.5, 64, 0.5))
    practice.join("Other")
    practice.sandbox.teleport("Other", (-38.5, 64, 0.5))
    practice.use((2, 64, 0))
    wait(practice, 120)
    player = practice.sandbox.player("Bot")
    assert player.asleep_since and practice.sandbox.time_of_day > 18000
    if how == "gets up":
        practice.body.wake()
    elif how == "is hit":
        meet(practice, "zombie", (5.5, 64, 0.5))
    elif how == "loses the bed":
        practice.put((3, 64, 0), "air")
    else:
        practice.sandbox.kick("Bot")
    practice.until(lambda: player.asleep_since is None)
    head = practice.data.blocks.properties(practice.sandbox.terrain.get(3, 64, 0))
    assert head.get("occupied") != "true"


def test_a_bed_explodes_in_the_nether():
    land = DrawnLand(load(775), "fh", BED, origin=(2, 32, 0))
    land.dimension = "the_nether"
    practice = arena(land=land)
    practice.use((2, 32, 0))
    assert (practice.report.deaths, practice.block((3, 32, 0))) == (1, "air")

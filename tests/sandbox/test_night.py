"""Day and night: the clock, light, what spawns in the dark, and beds.

The hours, the cap, the distances and the time asleep follow from Timelines, MobCategory,
NaturalSpawner, Player and ServerPlayer in the source of 26.1. Light has no outside figure.
"""

import itertools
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


def plain(time, **options):
    land = DrawnLand(load(775), margin=80)
    practice = Practice(land=land, view_distance=4, game_mode="creative", **options)
    practice.sandbox.set_time(time)
    return practice


def test_monsters_fill_the_night_up_to_the_cap_and_keep_their_distance():
    practice, born = plain(18000, difficulty="normal"), {}
    for _ in range(500):
        wait(practice, 1)
        born = {mob: mob.position for mob in practice.sandbox.mobs()} | born
    # 70 for the 197 chunks within 128 blocks, and a last pack may pass that.
    cap = 70 * len(practice.sandbox.terrain.columns) // 197
    assert cap <= len(born) <= cap + 4
    assert min(math.dist(spot, practice.report.position) for spot in born.values()) > 24
    assert {mob.kind for mob in born} == {"zombie", "skeleton", "creeper", "spider"}


@pytest.mark.parametrize(("time", "difficulty"), [(6000, "hard"), (18000, "peaceful")])
def test_none_spawn_in_daylight_or_on_peaceful(time, difficulty):
    practice = plain(time, difficulty=difficulty)
    wait(practice, 300)
    assert practice.sandbox.mobs() == []


@pytest.mark.parametrize("lit", [False, True])
def test_by_day_they_spawn_in_a_cave_unless_it_has_torches(lit):
    practice = plain(6000, difficulty="normal")
    for pos in itertools.product(range(26, 50), (0, 1), range(-12, 12)):
        torch = lit and pos[1] == 0 and pos[0] % 12 == 8 and pos[2] % 12 == 6
        practice.put(pos, "torch" if torch else "air")
    for _ in range(3000):
        practice.sandbox.levels.tick()
    assert {mob.position[1] for mob in practice.sandbox.mobs()} == (set() if lit else {0})


def test_a_monster_despawns_beyond_128_blocks_unless_it_is_named():
    practice = arena(land=DrawnLand(load(775), margin=140))
    far = (130.5, 64, 0.5)
    kept = [practice.sandbox.summon("zombie", far, name="Bob"), practice.sandbox.summon("cow", far)]
    practice.sandbox.summon("zombie", far)
    wait(practice, 21)
    assert practice.sandbox.mobs() == kept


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

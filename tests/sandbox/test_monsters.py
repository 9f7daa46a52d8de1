"""Zombies, skeletons, creepers and spiders.

Damage, periods and the blast follow from the source of 26.1: Zombie, MeleeAttackGoal,
AbstractSkeleton, RangedBowAttackGoal, Creeper and ExplosionDamageCalculator. Attributes are held
against real saves in test_against_the_game.py. Blocks a second, an arrow's damage and how far a
blow throws were never measured in the game.
"""

import math

import pytest

from aiplayer.sandbox.mobs import blast
from aiplayer.sandbox.server import SPOKEN
from tests.support.drawn import drawn
from tests.support.fights import arena, meet, strike, wait
from tests.support.handling import loose


def hurt_within(practice, ticks):
    wait(practice, ticks)
    return practice.report.damage > 0


def fill(practice, xs, ys, zs, block="stone"):
    for pos in ((x, y, z) for x in xs for y in ys for z in zs):
        practice.put(pos, block)


@pytest.mark.parametrize(
    ("kind", "baby", "blocks_a_second"),
    [
        ("zombie", False, 2.28),
        ("zombie", True, 5.14),
        ("creeper", False, 2.7),
        ("spider", False, 3.89),
    ],
)
def test_a_monster_comes_at_its_known_speed(kind, baby, blocks_a_second):
    practice = arena()
    mob = meet(practice, kind, (15.5, 64, 0.5), baby=baby)
    practice.until(lambda: mob.aggressive)
    wait(practice, 10)
    start = mob.position
    wait(practice, 20)
    assert math.dist(start, mob.position) == pytest.approx(blocks_a_second, rel=0.02)


@pytest.mark.parametrize(
    ("kind", "away", "notices"),
    [("zombie", 34, True), ("zombie", 37, False), ("creeper", 28, False)],
)
def test_a_monster_notices_a_player_within_its_follow_range(kind, away, notices):
    practice = arena()
    mob = practice.sandbox.summon(kind, (0.5 + away, 64, 0.5))
    wait(practice, 40)
    assert mob.aggressive == notices


@pytest.mark.parametrize(("difficulty", "blow"), [("easy", 2.5), ("normal", 3), ("hard", 4.5)])
def test_a_zombie_strikes_once_a_second_by_difficulty(difficulty, blow):
    practice = arena(difficulty=difficulty)
    meet(practice, "zombie")
    practice.until(lambda: practice.report.damage)
    wait(practice, 19)
    assert practice.report.damage == blow
    wait(practice, 1)
    assert practice.report.damage == 2 * blow


@pytest.mark.parametrize("version", SPOKEN)
def test_a_blow_knocks_the_player_back_and_names_the_attacker(version):
    practice = arena(version=version)
    zombie = meet(practice, "zombie")
    practice.until(lambda: practice.report.damage)
    practice.run(14)
    assert practice.report.position[0] == pytest.approx(0.5 - 1.9, abs=0.2)
    assert practice.world.entities[zombie.id].hurt_us_at is not None
    assert practice.report.violations == []


def test_shaking_off_knockback_is_flagged():
    practice = arena()
    meet(practice, "zombie")
    practice.until(lambda: practice.report.damage)
    practice.world.motion.vx = practice.world.motion.vz = 0.0
    practice.run(3)
    assert practice.rules_broken == {"flight"}


def test_a_zombie_walks_round_a_fence_and_up_steps():
    practice = arena()
    fill(practice, range(-2, 3), [64], range(-2, 3))
    fill(practice, range(-1, 2), [65], range(-1, 2))
    fill(practice, [5], [64], range(-4, 5), "oak_fence[north=true,south=true]")
    practice.sandbox.teleport("Bot", (0.5, 66, 0.5))
    practice.run(3)
    meet(practice, "zombie", (8.5, 64, 0.5))
    assert hurt_within(practice, 220)


@pytest.mark.parametrize(("kind", "reaches"), [("zombie", False), ("spider", True)])
def test_only_a_spider_gets_up_a_pillar(kind, reaches):
    practice = arena()
    fill(practice, [0], range(64, 67), [0])
    practice.sandbox.teleport("Bot", (0.5, 67, 0.5))
    practice.run(3)
    meet(practice, kind, (6.5, 64, 0.5))
    assert hurt_within(practice, 150) == reaches


@pytest.mark.parametrize("kind", ["zombie", "skeleton", "creeper", "spider"])
def test_a_player_who_has_walled_themselves_in_is_safe(kind):
    practice = arena()
    mob = meet(practice, kind, (7.5, 64, 0.5))
    practice.until(lambda: mob.aggressive)
    fill(practice, range(-1, 2), range(64, 67), range(-1, 2))
    fill(practice, [0], [64, 65], [0], "air")
    assert not hurt_within(practice, 150)
    assert mob.alive and not mob.aggressive


def test_a_spider_is_calm_by_day_until_it_is_hit():
    practice = arena()
    practice.sandbox.set_time(6000)
    spider = meet(practice, "spider")
    assert not hurt_within(practice, 40)
    practice.sandbox.teleport("Bot", spider.position)
    practice.run(2)
    strike(practice, spider)
    assert hurt_within(practice, 20)


@pytest.mark.parametrize("version", SPOKEN)
def test_a_skeleton_shoots_every_three_seconds_for_three_to_five(version):
    practice = arena(version=version)
    meet(practice, "skeleton", (6.5, 64, 0.5))
    spawns, arrow = practice.overhear("spawn_entity"), practice.data.entities.by_name["arrow"].id
    practice.until(lambda: practice.report.damage)
    assert 3 <= practice.report.damage <= 5
    spawns.clear()
    wait(practice, 180)
    assert [fields["type"] for _, fields in spawns] == [arrow] * 3


@pytest.mark.parametrize(("difficulty", "rest"), [("easy", 40), ("normal", 40), ("hard", 20)])
def test_a_skeleton_rests_by_difficulty_and_then_draws_for_a_second(difficulty, rest):
    """The bot times its charge by this period."""
    practice, shots = arena(difficulty=difficulty), []
    meet(practice, "skeleton", (6.5, 64, 0.5))
    spawns = practice.overhear("spawn_entity")
    for tick in range(150):
        wait(practice, 1)
        shots += [tick] * (len(spawns) - len(shots))
    assert shots[1] - shots[0] == shots[2] - shots[1] == rest + 20


def test_an_arrow_in_flight_is_stopped_by_a_block():
    practice = arena()
    meet(practice, "skeleton", (10.5, 64, 0.5))
    arrows = practice.sandbox.level.mobs.projectiles
    practice.until(lambda: arrows)
    fill(practice, [1], range(64, 68), range(-2, 3))
    assert not hurt_within(practice, 20)
    assert [arrow.position[0] for arrow in arrows.values()] == [pytest.approx(2.05)]


@pytest.mark.parametrize("version", SPOKEN)
def test_a_creeper_hisses_for_30_ticks_then_hurts_throws_and_digs(version):
    practice = arena(version=version)
    fill(practice, range(-6, 12), range(60, 64), range(-5, 6), "dirt")
    creeper = meet(practice, "creeper", (6.5, 64, 0.5))
    practice.until(lambda: practice.world.entities[creeper.id].swelling)
    practice.sandbox.teleport("Bot", (creeper.position[0] - 4.5, 64, 0.5))
    assert practice.until(lambda: not creeper.alive) == 29
    before = practice.report.position[0]
    practice.run(15)
    assert 6 < practice.report.damage < 10  # 7.6 at 4.5 blocks
    assert practice.report.position[0] < before - 0.4
    assert practice.block((int(creeper.position[0]), 62, 0)) == "air"
    assert loose(practice)["dirt"] > 5
    assert practice.report.violations == []


def test_a_creeper_that_is_left_behind_does_not_go_off():
    practice = arena()
    creeper = meet(practice, "creeper")
    practice.until(lambda: creeper.swelling)
    practice.hold(28, yaw=90, forward=1, sprint=True)
    assert creeper.alive and not creeper.swelling


@pytest.mark.parametrize(
    ("layers", "x", "damage"), [("", 0.5, 43), ("", 3.5, 16.75), ("..#\n..#\n..#", 3.5, 1)]
)
def test_a_blast_weakens_with_distance_and_cover(layers, x, damage):
    box = (x - 0.3, 64, 0.2, x + 0.3, 65.8, 0.8)
    force = blast.impact(drawn(layers), (0.5, 64, 0.5), 3, (x, 64, 0.5), box)
    assert blast.damage(force, 3) == damage


@pytest.mark.parametrize(
    ("kind", "key"), [("zombie", "mob"), ("skeleton", "arrow"), ("creeper", "explosion.player")]
)
def test_a_death_names_the_killer(kind, key):
    practice = arena()
    deaths = practice.overhear("death_combat_event")
    practice.sandbox.set_vitals("Bot", health=1)
    meet(practice, kind)
    practice.until(lambda: deaths)
    assert deaths[0][1]["message"] == {
        "translate": f"death.attack.{key}",
        "with": [{"text": "Bot"}, {"translate": f"entity.minecraft.{kind}"}],
    }


def test_the_undead_burn_in_the_sun_but_not_under_leaves():
    practice = arena(game_mode="creative")
    practice.sandbox.set_time(6000)
    fill(practice, range(15, 46), [67], range(-15, 16), "oak_leaves[persistent=true]")
    kinds = [("zombie", -9.5), ("skeleton", -9.5), ("creeper", -9.5), ("zombie", 34.5)]
    mobs = [practice.sandbox.summon(kind, (x, 64, 0.5)) for kind, x in kinds]
    wait(practice, 550)
    assert [mob.alive for mob in mobs] == [False, False, True, True]


def test_monsters_ignore_the_scripted_owner():
    practice = arena()
    practice.sandbox.owner.move_to((40.5, 64, 0.5))
    creeper = practice.sandbox.summon("creeper", (41.5, 64, 0.5))
    wait(practice, 80)
    assert creeper.alive and not creeper.aggressive

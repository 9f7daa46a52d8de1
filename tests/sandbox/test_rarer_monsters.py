"""Endermen, witches, the drowned, phantoms, slimes, cave spiders, and monsters with gear.

The figures are from each one's class in the source of 26.1, and from ThrownSplashPotion,
ThrownTrident, Potions and HurtByTargetGoal.
"""

import math

import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.inventory import HEAD, Stack
from tests.support.fights import arena, meet, strike, wait
from tests.support.handling import loose
from tests.support.scenarios import run


def summoned(practice, command):
    run(practice.sandbox, f"summon {command}")
    return practice.sandbox.mobs()[-1]


def effects(practice):
    return {name: each.ticks for name, each in practice.sandbox.player("Bot").effects.items()}


def visitor(practice):
    return practice.sandbox.level.mobs.habitat.visitors[0]


@pytest.mark.parametrize(
    "tags",
    [
        '{equipment:{mainhand:{id:"iron_sword"},chest:{id:"iron_chestplate"}}}',
        '{HandItems:[{id:"iron_sword",Count:1b},{}],ArmorItems:[{},{},{id:"iron_chestplate"},{}]}',
    ],
)
def test_a_zombies_sword_and_armour_count(tags):
    practice = arena()
    zombie = summoned(practice, f"zombie 2 64 0 {tags}")
    practice.until(lambda: practice.report.damage)
    practice.sandbox.level.mobs.hurt(zombie, 6, "player")
    assert (practice.report.damage, zombie.health) == (3 + 5, pytest.approx(20 - 6 * (1 - 5 / 25)))


def test_a_helmet_keeps_the_sun_off():
    practice = arena(game_mode="creative")
    practice.sandbox.set_time(6000)
    zombie = summoned(practice, 'zombie 9 64 0 {equipment:{head:{id:"leather_helmet"}}}')
    wait(practice, 400)
    assert zombie.health == 20 and zombie.gear["head"].damage


def test_a_zombie_that_is_hit_calls_those_who_cannot_see():
    practice = arena()
    run(practice.sandbox, "fill -12 64 -2 -8 67 2 stone hollow")
    hidden, hit = meet(practice, "husk", (-9.5, 65, 0.5)), meet(practice, "zombie")
    practice.run(5)
    assert not hidden.aggressive
    strike(practice, hit)
    practice.run(2)
    assert hidden.aggressive


@pytest.mark.parametrize(
    ("kind", "difficulty", "left"),
    [
        ("husk", "normal", {"hunger": 140}),
        ("husk", "hard", {"hunger": 280}),
        ("cave_spider", "easy", {}),
        ("cave_spider", "normal", {"poison": 140}),
        ("cave_spider", "hard", {"poison": 300}),
        ("stray", "normal", {"slowness": 600}),
        ("bogged", "normal", {"poison": 100}),
        ("parched", "normal", {"weakness": 600}),
    ],
)
def test_a_hit_leaves_its_effect(kind, difficulty, left):
    practice = arena(difficulty=difficulty)
    meet(practice, kind, (4.5, 64, 0.5))
    practice.until(lambda: practice.report.damage)
    assert effects(practice) == pytest.approx(left, abs=1)


@pytest.mark.parametrize(
    ("below", "ticks", "hat", "angered"),
    [
        (0, 8, None, True),
        (0.6, 8, None, True),
        (0.8, 40, None, False),
        (0, 3, None, False),
        (0, 40, "carved_pumpkin", False),
    ],
)
def test_an_enderman_is_angered_by_a_stare(below, ticks, hat, angered):
    """From 10 blocks, the look may miss its eyes by 0.7."""
    practice = arena()
    practice.sandbox.player("Bot").backpack.slots[HEAD] = hat and Stack(hat, 1)
    enderman = meet(practice, "enderman", (10.5, 64, 0.5))
    for _ in range(ticks):
        x, y, z = enderman.position = 10.5, 64.0, 0.5
        practice.body.look_at((x, y + 2.55 - below, z))
        practice.run()
    practice.body.look(90, 0)
    practice.run(6)
    assert practice.world.entities[enderman.id].aggressive == angered


@pytest.mark.parametrize(("roofed", "damage"), [(False, 7), (True, 0)])
def test_an_angry_enderman_strikes_for_seven_but_fits_under_no_low_roof(roofed, damage):
    practice = arena()
    if roofed:
        run(practice.sandbox, "fill -2 66 -2 2 66 2 stone")
    enderman = meet(practice, "enderman", (9.5, 64, 0.5))
    practice.sandbox.level.mobs.hurt(enderman, 1, "player", visitor(practice))
    wait(practice, 35)
    assert practice.report.damage == damage and enderman.position[0] < 4


@pytest.mark.parametrize("by", ["arrow", "water"])
def test_an_enderman_teleports_from_arrows_and_out_of_water(by):
    practice = arena()
    enderman = meet(practice, "enderman", (9.5, 64, 0.5))
    if by == "arrow":
        assert not practice.sandbox.level.mobs.hurt(enderman, 6, "arrow", visitor(practice))
    else:
        run(practice.sandbox, "fill 6 64 -3 12 65 3 water")
        enderman.disturb()
        practice.until(lambda: math.dist(enderman.position, (9.5, 64, 0.5)) > 4)
    assert (enderman.health == 40) == (by == "arrow")
    assert math.dist(enderman.position, (9.5, 64, 0.5)) > 2


@pytest.mark.parametrize(("ticks", "broken"), [(0, set()), (25, {"reach"})])
def test_a_blow_at_where_an_enderman_has_just_been_misses_and_is_no_fault(ticks, broken):
    practice = arena()
    enderman = meet(practice, "enderman")
    while math.dist(enderman.position, practice.report.position) < 10:
        practice.sandbox.level.mobs.hurt(enderman, 6, "arrow")
    enderman.no_ai = True
    practice.run(ticks)
    strike(practice, enderman)
    assert (enderman.health, practice.rules_broken) == (40, broken)


@pytest.mark.parametrize("version", SPOKEN)
def test_a_witch_slows_from_afar_then_poisons_then_harms_every_three_seconds(version):
    practice, thrown = arena(version=version), {}
    meet(practice, "witch", (9.5, 64, 0.5))
    for tick in range(220):
        practice.run()
        for each in practice.sandbox.level.mobs.projectiles.values():
            thrown.setdefault(each.id, (each.brew, tick))
    (first, start), (second, then), (third, _) = thrown.values()
    assert (first, second, third, then - start) == ("slowness", "poison", "harming", 60)
    assert 600 < effects(practice)["slowness"] < 1800 and 200 < effects(practice)["poison"] < 900
    assert practice.report.violations == []


def test_a_hurt_witch_stands_and_drinks_four_points_back():
    practice = arena(game_mode="creative")
    witch = meet(practice, "witch")
    practice.sandbox.level.mobs.hurt(witch, 10, "player")
    practice.until(lambda: witch.drinking)
    assert practice.until(lambda: witch.health > 16) == 33
    assert witch.health == 20


@pytest.mark.parametrize(
    ("time", "wet", "hurt"), [(6000, False, False), (6000, True, True), (18000, False, True)]
)
def test_by_day_the_drowned_go_only_for_those_in_the_water(time, wet, hurt):
    practice = arena()
    practice.sandbox.set_time(time)
    run(practice.sandbox, "fill 2 60 -4 9 63 4 water")
    practice.sandbox.teleport("Bot", (3.5, 62, 0.5) if wet else (1.5, 64, 0.5))
    meet(practice, "drowned", (6.5, 60, 0.5))
    practice.run(200)
    assert bool(practice.report.damage) == hurt


@pytest.mark.parametrize(
    ("kind", "after"), [("zombie", "drowned"), ("husk", "zombie"), ("zombie_villager",) * 2]
)
def test_a_zombie_turns_after_30_and_15_seconds_under_water(kind, after):
    practice = arena(game_mode="creative")
    run(practice.sandbox, "fill 2 60 0 2 63 0 water")
    summoned(practice, f'{kind} 2 60 0 {{equipment:{{mainhand:{{id:"iron_shovel"}}}}}}')
    wait(practice, 870)
    assert [mob.kind for mob in practice.sandbox.mobs()] == [kind]
    wait(practice, 60)
    assert [(mob.kind, mob.weapon) for mob in practice.sandbox.mobs()] == [(after, "iron_shovel")]


def test_a_trident_does_eight():
    practice = arena()
    summoned(practice, 'drowned 6 64 0 {equipment:{mainhand:{id:"trident"}}}')
    assert practice.until(lambda: practice.report.damage) > 40
    assert practice.report.damage == 8


@pytest.mark.parametrize(("size", "health", "blow"), [(0, 1, 0), (1, 4, 2), (3, 16, 4)])
def test_a_slime_hops_up_and_hurts_by_its_size(size, health, blow):
    practice = arena()
    slime = summoned(practice, f"slime 7 64 0 {{Size:{size}}}")
    practice.until(lambda: practice.report.damage or slime.position[0] < 1, 400)
    assert (slime.health, practice.report.damage) == (health, blow)
    assert practice.world.entities[slime.id].size == size + 1


def test_a_slime_splits_in_two_to_four_and_only_the_smallest_leave_slimeballs():
    practice = arena(game_mode="creative")
    mobs = practice.sandbox.level.mobs
    summoned(practice, "slime 9 64 0 {Size:3}")
    for size in (4, 2, 1):
        slimes = practice.sandbox.mobs()
        assert {each.size for each in slimes} == {size} and not loose(practice)
        for slime in slimes:
            mobs.kill(slime, by_player=True)
        wait(practice, 21)
    assert 4 <= len(slimes) <= 16 and loose(practice)["slime_ball"]
    assert practice.sandbox.mobs() == []


@pytest.mark.parametrize(
    ("scene", "bitten"),
    [("", True), ("fill -3 67 -3 3 67 3 stone", False), ("summon cat 2 64 2 {NoAI:1}", False)],
)
def test_a_phantom_swoops_and_climbs_again_unless_there_is_a_roof_or_a_cat(scene, bitten):
    practice, heights = arena(), []
    run(practice.sandbox, scene)
    phantom = summoned(practice, "phantom 5 86 3")
    for _ in range(550):
        wait(practice, 1)
        heights += [phantom.position[1]] * bool(practice.report.damage)
    assert bool(heights) == bitten and practice.report.damage % 2 == 0
    assert not bitten or max(heights) > 69

"""A player's blows, and the rules that they are held to.

The charge, the critical blow and the half second of safety follow from Player and LivingEntity in
the source of 26.1. Each weapon is held against the game's data in test_against_the_game.py. How far
a mob is thrown has no outside figure.
"""

import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.physics import Controls
from tests.support.fights import aim_at, arena, meet, strike
from tests.support.handling import loose


def armed(weapon=None, layers="", legend=None, **options):
    practice = arena(layers, legend, give={weapon: 1} if weapon else {}, **options)
    practice.run(26)
    return practice


@pytest.mark.parametrize(
    ("weapon", "damage", "wear"), [(None, 1, None), ("iron_sword", 6, 1), ("stone_axe", 9, 2)]
)
@pytest.mark.parametrize("version", SPOKEN)
def test_a_charged_blow_does_the_weapons_damage_and_wears_it(version, weapon, damage, wear):
    practice = armed(weapon, version=version)
    cow = meet(practice, "cow")
    strike(practice, cow)
    practice.run(2)
    held = practice.world.inventory.held
    assert (practice.world.entities[cow.id].health, held and held.damage) == (10 - damage, wear)
    assert (practice.report.attacks, practice.report.violations) == (["cow"], [])


def test_a_swing_spends_the_charge():
    practice = armed("iron_sword")
    cow = meet(practice, "cow")
    practice.body.swing()
    strike(practice, cow)
    assert 10 - cow.health == pytest.approx(6 * 0.2, abs=0.01)


def test_taking_up_a_weapon_starts_its_charge_anew():
    practice = armed("stone_axe")
    practice.body.select(1)
    cow = meet(practice, "cow")
    practice.body.select(0)
    strike(practice, cow)
    assert 10 - cow.health == pytest.approx(9 * 0.2, abs=0.01)


def test_a_mob_shrugs_off_an_equal_blow_for_half_a_second():
    practice = armed()
    cow = meet(practice, "cow", (1.5, 64, 0.5))
    strike(practice, cow)
    practice.run(5)
    strike(practice, cow)
    assert (cow.health, practice.report.attacks) == (9, ["cow", "cow"])


def test_a_blow_while_falling_is_critical():
    practice = armed("iron_sword")
    practice.hold(8, jump=True)
    cow = meet(practice, "cow")
    strike(practice, cow)
    assert cow.health == 1


def test_a_zombie_has_two_points_of_armour_and_is_knocked_back():
    practice = armed("iron_sword")
    zombie = meet(practice, "zombie")
    practice.run(2)
    start = zombie.position[0]
    strike(practice, zombie)
    practice.run(10)
    assert 20 - zombie.health == pytest.approx(5.904)
    assert 1.2 < zombie.position[0] - start < 2.2


@pytest.mark.parametrize(("weapon", "struck"), [("iron_sword", 2), ("iron_axe", 1)])
def test_only_a_sword_sweeps_the_cat_beside_the_target(weapon, struck):
    practice = armed(weapon)
    cat = practice.sandbox.summon("cat", (2.5, 64, 1.5), tame=True)
    cow = meet(practice, "cow")
    practice.run(2)
    strike(practice, cow)
    assert (practice.report.attacks, cat.health) == (["cow", "cat"][:struck], 11 - struck)


@pytest.mark.parametrize("version", SPOKEN)
def test_a_slain_cow_drops_beef_and_is_gone_a_second_later(version):
    practice = armed("netherite_axe", version=version)
    cow, statuses = meet(practice, "cow"), practice.overhear("entity_status")
    strike(practice, cow)
    strike(practice, cow)
    assert statuses == [("entity_status", {"entityId": cow.id, "entityStatus": 3})]
    assert practice.until(lambda: cow.id not in practice.world.entities) == 18
    assert 1 <= loose(practice)["beef"] <= 3
    assert (practice.report.attacks, practice.report.violations) == (["cow"], [])


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
@pytest.mark.parametrize(
    ("rule", "x", "lands"),
    [
        ("reach", 7.5, False),
        ("attack_reach", 4.5, True),
        ("attack_sight", 3.5, True),
        ("attack_facing", 2.5, True),
        ("attack_swing", 2.5, True),
    ],
)
def test_each_unfair_blow_is_flagged(version, rule, x, lands):
    practice = armed(layers="#\n#" if rule == "attack_sight" else "", version=version)
    cow = meet(practice, "cow", (x, 64, 0.5))
    if rule != "attack_facing":
        aim_at(practice, cow)
    practice.body.attack(cow.id)
    if rule != "attack_swing":
        practice.body.swing()
    practice.run(22)
    assert (practice.rules_broken, cow.health < 10) == ({rule}, lands)


def test_a_blow_at_a_mob_that_is_gone_is_ignored():
    practice = armed()
    practice.client.send("attack", {"entityId": 999})
    practice.run(2)
    assert (practice.report.violations, practice.closings) == ([], [])


@pytest.mark.parametrize(("version", "seed"), [("1.20.1", 1), ("1.21.4", 2), ("26.1", 3)])
def test_an_honest_brawl_under_lag_is_never_flagged(version, seed):
    practice = armed(version=version, lag=(3, 3), seed=seed)
    zombie = meet(practice, "zombie")
    practice.sandbox.summon("skeleton", (-6.5, 64, 3.5))
    for tick in range(250):
        practice.sandbox.set_vitals("Bot", health=20)
        seen, motion = practice.world.entities[zombie.id], practice.world.motion
        practice.body.look_at((seen.x, seen.y + 1.5, seen.z))
        practice.body.controls = Controls(forward=tick % 60 // 30, jump=tick % 70 > 60)
        if tick % 25 == 0 and (seen.x - motion.x) ** 2 + (seen.z - motion.z) ** 2 < 6:
            practice.body.attack(zombie.id)
            practice.body.swing()
        practice.run()
    report = practice.report
    assert report.attacks and report.damage > 12
    assert (report.violations, report.corrections) == ([], 0)

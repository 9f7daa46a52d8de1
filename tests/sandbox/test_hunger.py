"""Hunger, eating and armour.

The figures follow from FoodData, FoodConstants and CombatRules in the source of 26.1. Each food is
held against the game's data in test_against_the_game.py.
"""

import pytest

from aiplayer.sandbox.body.damage import after_armour
from aiplayer.sandbox.body.hunger import Hunger
from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.physics import Controls
from tests.support.fights import arena, meet, wait


def live(hunger, health, ticks, difficulty="normal"):
    for _ in range(ticks):
        health = min(20, health + hunger.tick(difficulty, health, health < 20))
    return health


@pytest.mark.parametrize(
    ("food", "saturation", "ticks", "health"),
    [(20, 20, 50, 15), (20, 3, 10, 10.5), (18, 0, 79, 10), (18, 0, 80, 11), (17, 0, 400, 10)],
)
def test_healing_is_fast_on_saturation_and_stops_below_18(food, saturation, ticks, health):
    assert live(Hunger(food, saturation), 10, ticks) == health


def test_a_point_healed_costs_one_and_a_half_of_food():
    hunger = Hunger(20, 0)
    assert (live(hunger, 1, 1000), hunger.food) == (4, 16)


@pytest.mark.parametrize(("difficulty", "left"), [("easy", 10), ("normal", 1), ("hard", 0)])
def test_starving_stops_where_the_difficulty_says(difficulty, left):
    assert live(Hunger(0, 0), 20, 2000, difficulty) == left


def test_starving_to_death_is_named_and_the_new_life_is_fed():
    practice = arena(difficulty="hard")
    deaths = practice.overhear("death_combat_event")
    practice.sandbox.set_vitals("Bot", health=1, food=0)
    practice.run(90)
    assert deaths[0][1]["message"]["translate"] == "death.attack.starve"
    assert (practice.report.deaths, practice.world.vitals.food) == (1, 20)


@pytest.mark.parametrize(("sprint", "food"), [(True, 16), (False, 17)])
def test_forty_blocks_cost_a_point_of_food_only_at_a_sprint(sprint, food):
    practice = arena()
    practice.hold(80, forward=1, sprint=sprint)
    practice.hold(85, yaw=90, forward=1, sprint=sprint)
    assert practice.world.vitals.food == food


@pytest.mark.parametrize(("sprint", "each"), [(False, 0.05), (True, 0.2)])
def test_a_jump_is_four_times_as_tiring_at_a_sprint(sprint, each):
    practice = arena()
    practice.hold(3, forward=1, sprint=sprint)
    hunger = practice.sandbox.player("Bot").hunger
    before = hunger.exhaustion
    practice.hold(4, forward=1, sprint=sprint, jump=True)
    assert hunger.exhaustion - before == pytest.approx(each)


def test_sprinting_on_six_food_is_flagged():
    practice = arena()
    practice.sandbox.set_vitals("Bot", food=6)
    practice.run()
    practice.world.vitals.food = 20
    practice.hold(70, forward=1, sprint=True)
    assert practice.rules_broken == {"sprint"}


@pytest.mark.parametrize("version", SPOKEN)
def test_a_steak_takes_32_ticks_and_gives_8_food(version):
    practice = arena(version=version, give={"cooked_beef": 2})
    practice.sandbox.set_vitals("Bot", food=10)
    practice.run()
    practice.body.use_item()
    assert practice.until(lambda: practice.world.vitals.food != 10) == 32
    vitals = practice.world.vitals
    assert (vitals.food, vitals.saturation) == (18, pytest.approx(12.8))
    assert practice.report.inventory == {"cooked_beef": 1}


@pytest.mark.parametrize("how", ["release", "switch", "full"])
def test_a_meal_is_not_eaten_if_broken_off_or_not_needed(how):
    practice = arena(give={"bread": 1})
    practice.sandbox.set_vitals("Bot", food=20 if how == "full" else 10)
    practice.body.use_item()
    practice.run(20)
    if how == "release":
        practice.body.release_item()
    elif how == "switch":
        practice.body.select(1)
        practice.body.select(0)
    practice.run(40)
    assert practice.report.inventory == {"bread": 1}


@pytest.mark.parametrize("slowed", [True, False])
def test_an_eater_must_walk_slowly(slowed):
    practice = arena(give={"mushroom_stew": 1}, lag=(3, 2))
    practice.run(8)
    practice.body.controls = Controls(forward=1)
    practice.body.use_item()
    practice.world.motion.eating = slowed
    practice.run(60 if slowed else 7)
    assert practice.report.inventory == {"bowl" if slowed else "mushroom_stew": 1}
    assert practice.rules_broken == (set() if slowed else {"speed"})


@pytest.mark.parametrize("version", SPOKEN)
def test_a_spider_eye_poisons_for_four_points(version):
    practice = arena(version=version, give={"spider_eye": 1})
    practice.sandbox.set_vitals("Bot", food=10)
    practice.body.use_item()
    wait(practice, 40)
    assert practice.world.vitals.effects == {"poison": 1}
    wait(practice, 100)
    assert (practice.world.vitals.effects, practice.world.vitals.health) == ({}, 16)


def test_rotten_flesh_sickens_and_milk_cures():
    practice = arena(give={"rotten_flesh": 4, "milk_bucket": 1})
    practice.sandbox.set_vitals("Bot", food=2)
    for _ in range(4):
        practice.body.use_item()
        wait(practice, 33)
    assert practice.world.vitals.effects == {"hunger": 1}
    practice.body.select(1)
    practice.body.use_item()
    wait(practice, 33)
    assert (practice.world.vitals.effects, practice.report.inventory) == ({}, {"bucket": 1})


@pytest.mark.parametrize(
    ("hit", "points", "toughness", "taken"),
    [(3, 15, 0, 1.38), (43, 15, 0, 37.84), (10, 20, 8, 3.0), (3, 0, 0, 3)],
)
def test_armour_takes_less_off_a_harder_hit(hit, points, toughness, taken):
    assert after_armour(hit, points, toughness) == pytest.approx(taken)


def test_a_chestplate_softens_a_blow_and_wears_but_not_in_a_fall():
    practice = arena(give={"iron_chestplate": 1})
    practice.body.use_item()
    practice.sandbox.teleport("Bot", (0.5, 69, 0.5))
    practice.run(30)
    assert practice.report.damage == 2
    meet(practice, "zombie")
    practice.until(lambda: practice.report.damage > 2)
    assert practice.report.damage == pytest.approx(2 + 2.46)
    assert practice.sandbox.player("Bot").backpack.slots[6].damage == 1

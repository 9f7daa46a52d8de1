"""Animals and pets: where they come from, what they do, and what a client sees of them.

The odds of herds and wool follow from BiomeDefaultFeatures, MobSpawnSettings and
SheepColorSpawnRules in the source of 26.1. Attributes and fodder are held against the game's data
in test_against_the_game.py. A fleeing cow's blocks a second were never measured in the game.
"""

import itertools
import math
from collections import Counter

import pytest

from aiplayer.sandbox.mobs.spawning.herds import herds
from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.drawn import drawn
from tests.support.fights import aim_at, arena, meet, strike, wait
from tests.support.handling import loose
from tests.support.practice import DrawnLand, Practice


class Meadow(DrawnLand):
    """The same chunk of grass, without end."""

    def __init__(self):
        self.terrain = drawn(floor="grass_block", margin=0)

    def column(self, cx, cz):
        return super().column(0, 0)


def test_herds_come_at_vanillas_rate_and_odds():
    level, births = Sandbox(by_name("26.1"), Meadow(), animals=False).level, []
    for seed in range(8000):
        births += herds(level.mobs.habitat, seed, 0, 0)
    kinds = Counter(birth.kind for birth in births)
    wool = Counter(birth.colour for birth in births if birth.kind == "sheep")
    assert len(births) / 8000 == pytest.approx(4 * 0.111, rel=0.1)
    shares = {kind: count / len(births) for kind, count in kinds.items()}
    assert shares == pytest.approx(
        {"sheep": 0.3, "pig": 0.25, "chicken": 0.25, "cow": 0.2}, abs=0.04
    )
    assert wool["white"] / wool.total() == pytest.approx(0.818, abs=0.04)
    assert {"black", "gray", "light_gray", "brown"} < set(wool)


def test_a_seed_gives_the_same_animals_in_any_order_of_loading_and_keeps_them_when_unloaded():
    columns, found = list(itertools.product(range(8), repeat=2)), []
    for order in (columns, columns[::-1]):
        sandbox = Sandbox(by_name("26.1"), Meadow(), seed=5)
        for column in order:
            sandbox.level.load(column)
        found.append(sorted((mob.kind, mob.position) for mob in sandbox.mobs()))
    assert found[0] and found[0] == found[1]
    mob = sandbox.mobs()[-1]
    sandbox.terrain.drop_column(*mob.column)
    assert mob not in sandbox.mobs()
    sandbox.level.load(mob.column)
    assert sorted((mob.kind, mob.position) for mob in sandbox.mobs()) == found[0]


def test_no_animals_come_on_stone():
    sandbox = Sandbox(by_name("26.1"), DrawnLand(load(775), margin=64))
    assert all(map(sandbox.level.load, itertools.product(range(-3, 4), repeat=2)))
    assert sandbox.mobs() == []


def test_near_animals_stroll_in_the_clients_sight_and_far_ones_stand():
    practice = arena()
    near, far = meet(practice, "pig"), practice.sandbox.summon("pig", (40.5, 64, 30.5))
    wait(practice, 120)
    spot = far.position
    wait(practice, 400)
    assert math.dist(near.position, (2.5, 64, 0.5)) > 1 and far.position == spot
    assert math.dist(practice.world.entities[near.id].position, near.position) < 0.5


@pytest.mark.parametrize("kind", ["cow", "chicken"])
def test_a_fence_holds_even_a_panicking_animal(kind):
    fence = {"f": "oak_fence[north=true,south=true,east=true,west=true]"}
    practice = arena(["fffff\nf...f\nf...f\nf...f\nfffff"], fence)
    mob, spots = meet(practice, kind, (4.5, 64, 2.5)), set()
    for _ in range(25):
        practice.sandbox.level.mobs.hurt(mob, 0.01, "player")
        wait(practice, 20)
        spots.add(mob.position)
    assert len(spots) > 10
    assert all(2.5 < x < 6.5 and 0.5 < z < 4.5 for x, _, z in spots)


def test_a_cow_that_is_hit_runs_faster_than_it_strolls():
    practice = arena()
    cow = meet(practice, "cow")
    strike(practice, cow)
    wait(practice, 12)
    strides = []
    for _ in range(30):
        before = cow.position
        wait(practice, 1)
        strides.append(math.dist(before, cow.position))
    assert max(strides) * 20 == pytest.approx(6.9, rel=0.1)


def test_a_wolf_that_is_hit_bites_back():
    practice = arena()
    strike(practice, meet(practice, "wolf"))
    practice.until(lambda: practice.report.damage)
    assert practice.report.damage == 4


@pytest.mark.parametrize("version", SPOKEN)
def test_a_client_can_tell_pets_young_names_and_wool(version):
    practice = arena(version=version)
    traits = [
        ("wolf", {"tame": True}),
        ("cat", {"tame": True}),
        ("cow", {"name": "Daisy"}),
        ("villager", {"baby": True}),
        ("sheep", {"colour": "brown"}),
    ]
    seen = [practice.world.entities[meet(practice, kind, **more).id] for kind, more in traits]
    assert [(each.kind, each.tame, each.named, each.baby, each.colour) for each in seen] == [
        ("wolf", True, False, False, "white"),
        ("cat", True, False, False, "white"),
        ("cow", False, True, False, "white"),
        ("villager", False, False, True, "white"),
        ("sheep", False, False, False, "brown"),
    ]


@pytest.mark.parametrize("version", SPOKEN)
def test_shears_take_wool_once_and_a_bucket_takes_milk(version):
    practice = arena(version=version, give={"shears": 1, "bucket": 2})
    sheep = meet(practice, "sheep", colour="black")
    aim_at(practice, sheep)
    for _ in range(2):
        practice.body.use_on_entity(sheep.id)
    practice.body.select(1)
    practice.body.use_on_entity(meet(practice, "cow").id)
    practice.run(2)
    found = loose(practice)
    assert 1 <= found.pop("black_wool") <= 3
    assert found == {"shears": 1, "bucket": 1, "milk_bucket": 1}
    assert practice.world.entities[sheep.id].sheared
    assert practice.sandbox.player("Bot").backpack.slots[36].damage == 1


def test_wool_grows_again_on_grass():
    sandbox = Practice(land=Meadow(), animals=False).sandbox
    sheep = sandbox.summon("sheep", (2.5, 64, 0.5))
    sheep.sheared = True
    while sheep.sheared and sandbox.ticks < 20000:
        sandbox.levels.tick()
    x, _, z = map(math.floor, sheep.position)
    assert (sheep.sheared, sandbox.terrain.name((x, 63, z))) == (False, "dirt")


@pytest.mark.parametrize(
    ("baby", "sheared", "drops"),
    [(False, False, {"mutton", "gray_wool"}), (False, True, {"mutton"}), (True, False, set())],
)
def test_a_sheep_drops_the_wool_that_it_wears_and_a_lamb_nothing(baby, sheared, drops):
    practice = arena(give={"iron_axe": 1})
    practice.run(25)
    sheep = meet(practice, "sheep", baby=baby, colour="gray")
    sheep.sheared = sheared
    strike(practice, sheep)
    assert set(loose(practice)) == {"iron_axe", *drops}


def test_a_block_cannot_be_placed_in_a_cow():
    practice = arena(give={"dirt": 1})
    meet(practice, "cow")
    practice.use((2, 63, 0))
    assert (practice.block((2, 64, 0)), practice.report.violations) == ("air", [])


@pytest.mark.parametrize(
    ("kind", "traits", "message"),
    [
        ("dragon", {}, "no 'dragon', only cow"),
        ("zombie", {}, "no zombie on peaceful"),
        ("cow", {"tame": True}, "cannot be tame"),
        ("sheep", {"colour": "plaid"}, "not a colour"),
    ],
)
def test_a_mob_that_cannot_be_is_refused(kind, traits, message):
    with pytest.raises(ValueError, match=message):
        Sandbox(by_name("26.1"), Meadow()).summon(kind, (0.5, 64, 0.5), **traits)


def test_two_fed_cows_have_one_calf_and_then_eat_no_more():
    practice = Practice(give={"wheat": 9})
    sandbox = practice.sandbox
    herd = [sandbox.summon(kind, (x, 64, 2.5)) for kind, x in (("cow", -3), ("cow", 3), ("pig", 0))]
    for _ in range(2):
        for mob in herd:
            practice.body.use_on_entity(mob.id)
        practice.run(120)
    calves = [mob.kind for mob in sandbox.mobs() if mob.baby]
    assert (calves, practice.report.inventory) == (["cow"], {"wheat": 7})

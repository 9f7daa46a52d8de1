"""Food, weapons and mobs in play, with each expected value read from the game's own files."""

import math
from collections import defaultdict
from statistics import mode

import pytest

from aiplayer.sandbox.body.effects import DOSES
from aiplayer.sandbox.land.region import Region
from aiplayer.sandbox.mobs.species import SPECIES
from aiplayer_protocol import nbt
from aiplayer_world.livestock import FODDER
from tests.support.fights import arena, meet, strike, wait
from tests.support.vanilla import Vanilla

# The sandbox's food gives none of these.
LEFT_OUT = {"nausea", "absorption", "resistance", "fire_resistance"}
IN_NO_SAVE = {
    *("warden", "bogged", "cave_spider", "husk", "parched", "phantom", "stray", "witch"),
    "zombie_villager",
}


@pytest.fixture(scope="module")
def vanilla(shared):
    return Vanilla(shared, "26.1")


@pytest.fixture(scope="module")
def components(vanilla):
    return vanilla.read("item_components")


@pytest.fixture(scope="module")
def foods(components):
    found = {
        item: parts for item, parts in components.items() if {"food", "consumable"} <= {*parts}
    }
    assert "bread" in found
    return found


@pytest.fixture(scope="module")
def saved_mobs(shared):
    """By kind, the health and the base attributes that most of its kind have in real saves."""
    values = defaultdict(lambda: defaultdict(list))
    for path in shared.glob("worlds/*/entities/*.mca"):
        region = Region(path, 0, 0)
        for chunk in region.chunks:
            for mob in nbt.loads(region.read(chunk))["Entities"]:
                of_kind = values[mob["id"].removeprefix("minecraft:")]
                of_kind["health"].append(mob.get("Health"))
                for attribute in mob.get("Attributes", ()):
                    of_kind[attribute["Name"].rpartition(".")[2]].append(attribute["Base"])
    return {kind: {k: mode(v) for k, v in found.items()} for kind, found in values.items()}


def holding(practice, item, **vitals):
    practice.sandbox.player("Bot").backpack.slots[:] = [None] * 46
    practice.sandbox.give("Bot", {item: 1})
    practice.sandbox.set_vitals("Bot", **vitals)
    practice.run()


def test_every_food_takes_its_time_feeds_and_leaves_its_dish(foods):
    practice = arena()
    vitals = practice.world.vitals
    for item, parts in foods.items():
        holding(practice, item, health=20, food=10, saturation=0)
        practice.body.use_item()
        ticks = practice.until(lambda: vitals.food != 10)
        fed = 10 + parts["food"]["nutrition"]
        assert (ticks, vitals.food, vitals.saturation, [*practice.report.inventory]) == (
            20 * parts["consumable"].get("consume_seconds", 1.6),
            fed,
            pytest.approx(min(parts["food"]["saturation"], fed)),
            [parts["use_remainder"]["id"]] if "use_remainder" in parts else [],
        ), item
        practice.sandbox.player("Bot").effects.clear()


def test_only_the_foods_that_the_game_marks_are_eaten_when_full(foods):
    practice = arena()
    for item, parts in foods.items():
        holding(practice, item, health=20, food=20, saturation=20)
        practice.body.use_item()
        practice.run(42)
        eaten = item not in practice.report.inventory
        assert eaten == parts["food"].get("can_always_eat", False), item
        practice.body.release_item()


def test_food_has_the_games_effects(foods):
    for item, parts in foods.items():
        theirs = [
            (effect["id"], effect["duration"], effect.get("amplifier", 0) + 1, chance)
            for result in parts["consumable"].get("on_consume_effects", ())
            if result["type"] == "apply_effects"
            for chance in [result.get("probability", 1)]
            for effect in result["effects"]
            if effect["id"] not in LEFT_OUT
        ]
        assert [dose[:4] for dose in DOSES.get(item, ())] == theirs, item


def test_every_sword_axe_and_digging_tool_hurts_and_wears_as_in_the_game(vanilla, components):
    practice = arena()
    kinds = "swords", "axes", "pickaxes", "shovels", "hoes"
    for item in sorted(item for kind in kinds for item in vanilla.item_tags[kind]):
        parts = components[item]
        bonus = {each["type"]: each["amount"] for each in parts["attribute_modifiers"]}
        holding(practice, item)
        practice.run(math.ceil(20 / (4 + bonus["attack_speed"])) + 1)
        villager = meet(practice, "villager")
        strike(practice, villager)
        practice.run(2)
        assert (20 - villager.health, practice.world.inventory.held.damage) == (
            pytest.approx(1 + bonus["attack_damage"]),
            parts["weapon"].get("item_damage_per_attack", 1),
        ), item
        practice.sandbox.level.mobs.hurt(villager, 100, "player")
        practice.until(lambda gone=villager.id: gone not in practice.world.entities)


@pytest.mark.parametrize("kind", sorted(SPECIES.keys() - IN_NO_SAVE))
def test_a_mob_has_the_attributes_of_those_in_real_saves(saved_mobs, kind):
    """A save holds only the attributes that the game has had cause to read."""
    mob = meet(arena(), kind, size=2 if kind == "slime" else 1)  # as most slimes there are
    species, saved = mob.species, saved_mobs[kind]
    ours = {"health": mob.health, "movement_speed": species.speed}
    if species.monster or species.damage:  # no other mob follows anyone here
        ours |= {"follow_range": species.follow_range, "attack_damage": species.damage}
    known = {name: value for name, value in ours.items() if name in saved}
    assert len(known) >= 2
    assert known == pytest.approx({name: saved[name] for name in known})


def test_the_sun_burns_the_monsters_of_the_games_tag(vanilla):
    practice = arena(game_mode="creative")
    practice.sandbox.set_time(6000)
    kinds = {kind for kind in SPECIES if SPECIES[kind].monster} - {"warden"}
    mobs = [practice.sandbox.summon(kind, (-9.5, 64, 0.5)) for kind in sorted(kinds)]
    wait(practice, 200)
    burnt = {mob.kind for mob in mobs if mob.burning}
    assert burnt == kinds & vanilla.tags("entity")["burn_in_daylight"] != set()


def test_the_mobs_of_the_games_tag_take_no_harm_from_a_fall(vanilla):
    practice = arena(game_mode="creative")
    kinds = SPECIES.keys() - {"warden"}
    mobs = [practice.sandbox.summon(kind, (6.5, 70, 0.5)) for kind in sorted(kinds)]
    wait(practice, 100)
    unhurt = {mob.kind for mob in mobs if not mob.cooldown.last}
    assert unhurt == kinds & vanilla.tags("entity")["fall_damage_immune"] != set()


def test_farm_animals_eat_what_the_games_tags_list(vanilla):
    theirs = {
        kind: vanilla.item_tags[f"{kind}_food"] for kind in ("cow", "sheep", "pig", "chicken")
    }
    assert {kind: set(items) for kind, items in FODDER.items()} == theirs

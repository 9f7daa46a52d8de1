"""Following food, growing up, laying and grazing, and the mobs of a save.

The numbers are those of TemptGoal, Animal, AgeableMob, Chicken and EatBlockGoal in the source of
26.1.2.
"""

import math
from collections import Counter

import pytest

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.source import LandError
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol import nbt
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.fights import meet, wait
from tests.support.pens import PEN
from tests.support.practice import Practice
from tests.support.saves import chunk, region, section
from tests.support.scenarios import FlatLand, run


def meadow(text="", **give):
    practice = Practice(land=FlatLand(load(775)), animals=False, give=give)
    run(practice.sandbox, text)
    return practice


def gap(practice, mob):
    return math.dist(mob.position, practice.report.position)


def age(practice, ticks):
    """Only the mobs' censuses, in which their time passes."""
    mobs = practice.sandbox.level.mobs
    for _ in range(ticks // 20):
        mobs.tick(mobs.habitat.ticks // 20 * 20 + 20)


@pytest.mark.parametrize(
    ("kind", "food", "away", "comes"),
    [
        ("cow", "wheat", 9.5, True),
        ("pig", "carrot", 9.5, True),
        ("chicken", "melon_seeds", 9.5, True),
        ("sheep", "wheat", 10.5, False),
        ("pig", "wheat", 9.5, False),
    ],
)
def test_an_animal_comes_to_its_food_from_ten_blocks_and_stops_short(kind, food, away, comes):
    practice = meadow(**{food: 1})
    mob = practice.sandbox.summon(kind, (0.5 + away, 64, 0.5))
    wait(practice, 4)
    assert (mob.lure is not None) == comes
    wait(practice, 80)
    assert not comes or 2 < gap(practice, mob) < 2.5


def test_one_that_has_lost_its_lure_heeds_none_for_five_seconds():
    practice = meadow(wheat=1)
    cow = meet(practice, "cow")
    for slot in (0, 1, 0):
        practice.body.select(slot)
        practice.run(4)
    assert 90 <= next(tick for tick in range(200) if wait(practice, 1) or cow.lure) <= 100


@pytest.mark.parametrize(("gate", "out"), [("false", False), ("true", True)])
def test_a_lured_cow_gets_through_a_gate_only_if_it_is_open(gate, out):
    practice = meadow(f"{PEN}setblock 4 64 0 oak_fence_gate[facing=east,open={gate}]", wheat=1)
    cow = practice.sandbox.summon("cow", (7.5, 64, 2.5))
    wait(practice, 150)
    assert (cow.position[0] < 4.5) == out


def test_a_calf_grows_up_in_twenty_minutes_and_a_meal_spares_it_a_tenth():
    practice = meadow(wheat=1)
    fed, unfed = (meet(practice, "cow", (2.5, 64, z), baby=True) for z in (-1, 2))
    practice.body.use_on_entity(fed.id)
    practice.run(2)
    age(practice, 21540)
    assert (fed.baby, unfed.baby, practice.report.inventory) == (True, True, {})
    age(practice, 120)
    assert (fed.baby, unfed.baby, fed.width) == (False, True, pytest.approx(0.9))
    age(practice, 2400)
    assert not unfed.baby


def test_a_client_sees_a_calf_grow_up_and_the_fence_still_holds_it():
    practice = meadow(f"{PEN}summon cow 4.86 64 2.5 {{Age:-40}}")
    [calf] = practice.sandbox.mobs()
    practice.run(3)
    assert practice.world.entities[calf.id].baby
    calf.no_ai = True
    practice.run(60)
    assert not practice.world.entities[calf.id].baby
    assert calf.box[0] >= 4.625


def test_parents_rest_for_five_minutes():
    practice = meadow("summon cow 2 64 0 {Age:6000}", wheat=2)
    [cow] = practice.sandbox.mobs()
    breeding = practice.sandbox.level.mobs.breeding
    age(practice, 5980)
    assert not breeding.feed(cow, "wheat")
    age(practice, 20)
    assert breeding.feed(cow, "wheat")


def test_a_hen_lays_every_five_to_ten_minutes_and_a_chick_never():
    practice = meadow(
        "summon chicken 5 64 0 {NoAI:1b}\n" * 10 + "summon chicken 5 64 9 {Age:-99999}"
    )
    laid = practice.sandbox.level.drops.unclaimed
    age(practice, 5980)
    assert laid["egg"] == 0
    age(practice, 6020)
    assert laid["egg"] == 10


def test_grass_grows_back_where_a_sheep_has_grazed():
    practice = meadow("summon sheep 5 64 0 {Sheared:1b}")
    [sheep], grazing = practice.sandbox.mobs(), practice.sandbox.level.mobs.grazing
    grazing.graze(sheep)
    assert (sheep.sheared, practice.block((5, 63, 0))) == (False, "dirt")
    for _ in range(2000):  # twenty times the mean
        grazing.regrow(20)
    assert practice.block((5, 63, 0)) == "grass_block"


def saved(folder, entities):
    floor = chunk([section(3, ["grass_block"])])
    for name, raw in (("region", floor), ("entities", nbt.dumps({"Entities": entities}))):
        (folder / name).mkdir()
        (folder / name / "r.0.0.mca").write_bytes(region({(0, 0): raw}))
    return Sandbox(by_name("26.1"), AnvilLand(folder, load(775)))


def test_a_save_brings_its_own_mobs_as_they_were(tmp_path):
    def entity(kind, **tags):
        return {"id": f"minecraft:{kind}", "Pos": [3.5, 64.0, 3.5], "Health": 6.0, **tags}

    sheep = entity("sheep", Color=nbt.Byte(14), Sheared=nbt.Byte(1), CustomName='"Dolly"')
    mobs = saved(tmp_path, [entity("cow", Age=-500), sheep, entity("zombie"), entity("bee")]).mobs()
    assert [(m.kind, m.baby, m.age, m.health, m.name is None, m.sheared) for m in mobs] == [
        ("cow", True, -500, 6, True, False),
        ("sheep", False, 0, 6, False, True),
    ]
    assert mobs[1].colour == "red"


def test_a_mob_with_no_place_blames_its_file(tmp_path):
    with pytest.raises(LandError, match=r"entities.r\.0\.0\.mca is damaged"):
        saved(tmp_path, [{"id": "minecraft:cow"}])


def test_the_savanna_has_the_animals_that_the_game_saved(shared):
    sandbox = Sandbox(
        by_name("26.1"),
        AnvilLand(shared / "worlds" / "savanna-coast-1.20.1", load(775)),
        spawn=(-131, -133),
    )
    near = Counter(mob.kind for mob in sandbox.mobs())
    assert near["sheep"] and any(
        math.dist(mob.position, (-130.3948, 70, -132.4657)) < 0.01 for mob in sandbox.mobs()
    )

"""Orders for a field, as the server sees them carried out."""

import re
from collections import Counter

import pytest

from tests.support.meddling import QUARTER_SECOND
from tests.support.scenarios import play, run

STILL = "gamerule randomTickSpeed 0\n"
BEDS = STILL + "fill 3 63 -1 6 63 1 farmland[moisture=7]\nsetblock 7 63 0 water\n"
WHEAT = BEDS + "fill 3 64 -1 6 64 1 wheat[age=7]\n"
# No way leads down that would not trample it, so its drops could not be fetched.
SUNKEN = STILL + "fill 3 62 0 4 62 0 farmland\nfill 3 63 0 4 63 0 wheat[age=7]\n"
GATELESS = "fill 2 64 -2 8 64 2 oak_fence replace air\nfill 7 64 -1 7 64 1 air\n"
POND = "fill 10 63 -4 12 63 4 water\n"


def farm(text, minds, **options):
    played = play(text, minds(), **{"view_distance": 3} | options)
    assert played["violations"] == []
    return played


def now(played):
    """What the bot has made of the blocks that it changed."""
    return Counter(new.partition("[")[0] for *_, new in played["changes"])


def test_each_plant_of_a_mixed_field_is_taken_in_its_own_way(minds):
    scene = """\
        fill 3 64 -1 3 64 1 potatoes[age=7]
        fill 4 64 -1 4 64 1 beetroots[age=2]
        setblock 5 64 0 attached_pumpkin_stem[facing=east]
        setblock 6 64 0 pumpkin
        setblock 6 64 3 pumpkin
        fill 8 64 0 8 66 0 sugar_cane
        fill 9 64 3 9 68 3 bamboo
        setblock 9 63 -3 sand
        fill 9 64 -3 9 65 -3 cactus
        setblock 3 63 3 soul_sand
        setblock 3 64 3 nether_wart[age=3]
        msg Bot harvest my field"""
    played = farm(BEDS + scene, minds, lag=QUARTER_SECOND)
    goods, name = played["delivered"], played.rehearsal.sandbox.terrain.name
    assert [goods[it] for it in ("pumpkin", "sugar_cane", "bamboo", "cactus")] == [1, 2, 4, 1]
    assert goods["potato"] and goods["nether_wart"] and "beetroot" not in goods
    assert now(played) == {"potatoes": 3, "nether_wart": 1, "air": 4}
    left = [(6, 64, 3), (5, 64, 0), (8, 64, 0), (9, 64, 3), (9, 64, -3)]
    assert [*map(name, left)] == ["pumpkin", "pumpkin_stem", "sugar_cane", "bamboo", "cactus"]


def test_the_order_permits_one_crop_in_one_fenced_field(minds):
    others = """\
        fill 3 64 -1 3 64 1 carrots[age=7]
        fill 1 64 -3 8 64 9 oak_fence replace air
        fill 2 64 -2 7 64 2 air replace oak_fence
        fill 2 64 4 7 64 8 air
        setblock 1 64 0 oak_fence_gate[facing=east]
        setblock 1 64 6 oak_fence_gate[facing=east]
        fill 3 63 5 6 63 7 farmland
        fill 3 64 5 6 64 7 wheat[age=7]
        msg Bot harvest the wheat"""
    played = farm(WHEAT + others, minds)
    assert played["delivered"]["wheat"] == 9
    assert {(x, z) for x, _, z, *_ in played["changes"]} == {
        (x, z) for x in (4, 5, 6) for z in (-1, 0, 1)
    }


# Three blocks of grass from the owner's, and nearer to where they stand.
NEXT_DOOR = """\
fill 3 63 5 6 63 6 farmland[moisture=7]
fill 3 64 5 6 64 5 carrots[age=7]
tp Owner 2 64 4 facing 4 63 0
"""


@pytest.mark.parametrize(
    ("mine", "order", "changed", "words"),
    [
        ("fill 3 64 0 4 64 0 wheat[age=7]", "harvest my field", {"wheat": 2}, "I harvested"),
        ("fill 3 64 0 4 64 0 wheat[age=7]", "tend the farm\n#wait 12", {"wheat": 12}, "OK"),
        ("fill 3 64 0 4 64 0 wheat", "harvest the field", {}, "Nothing is ripe"),
        ("fill 3 64 0 4 64 0 wheat", "harvest the carrots", {}, "has no carrot"),
        ("fill 3 64 -1 6 64 0 wheat", "sow my field", {"wheat": 4}, "no room"),
    ],
)
def test_the_field_next_door_is_left_alone(mine, order, changed, words, minds):
    played = farm(f"{BEDS}{NEXT_DOOR}{mine}\ngive Bot wheat_seeds 16\nmsg Bot {order}", minds)
    assert now(played) == changed and words in played.said
    assert all(z <= 1 for _, _, z, *_ in played["changes"])
    assert all(int(z) <= 1 for z in re.findall(r"at \d+ 64 (-?\d+)", played.said))


@pytest.mark.parametrize(("hoe", "crop"), [("give Bot wooden_hoe\n", "wheat"), ("", "air")])
def test_a_bed_that_dries_up_before_its_seed_is_tilled_again_or_told_of(hoe, crop, minds):
    bed, dried = (3, 64, 0), []

    def dry_up(rehearsal):
        if rehearsal.sandbox.terrain.name(bed) == "air" and not dried:
            dried.append(run(rehearsal.sandbox, "setblock 3 63 0 dirt"))

    scene = f"{BEDS}setblock 3 64 0 wheat[age=7]\n{hoe}msg Bot harvest the wheat"
    played = farm(scene, minds, each_tick=dry_up)
    assert played.rehearsal.sandbox.terrain.name(bed) == crop
    assert ("lies bare" in played.said) == (crop == "air")


def test_a_crop_that_is_excepted_is_left_standing(minds):
    order = "msg Bot harvest the field but leave the carrots"
    played = farm(f"{WHEAT}fill 3 64 -1 3 64 1 carrots[age=7]\n{order}", minds)
    assert now(played) == {"wheat": 9}


def test_bone_meal_comes_from_a_chest_and_no_more_than_the_plants_take(minds):
    chest = "setblock 0 64 2 chest\nitem replace block 0 64 2 container.0 with bone_meal 40\n"
    orders = "msg Bot use all these chests\nmsg Bot bone meal the wheat"
    played = farm(f"{BEDS}setblock 3 64 0 wheat\n{chest}{orders}", minds)
    assert (played["outcome"], played["containers"]) == ("done", {"0 64 2": {"bone_meal": 37}})


def test_enough_ends_a_harvest_with_what_it_has_given(minds):
    played = farm(f"{WHEAT}msg Bot harvest the wheat\n#wait 4\nmsg Bot that's enough", minds)
    assert played["delivered"]["wheat"] and "wheat" not in played["inventory"]


def test_a_ditch_or_a_path_does_not_part_a_field(minds):
    scene = """\
        fill 3 63 0 8 63 0 farmland
        fill 3 64 0 8 64 0 wheat[age=7]
        fill 4 64 0 5 64 0 air
        fill 4 63 0 5 63 0 water
        setblock 7 64 0 air
        setblock 7 63 0 dirt
        msg Bot harvest the wheat"""
    assert now(farm(STILL + scene, minds)) == {"wheat": 3}


def test_a_sunken_field_is_entered_by_its_step_and_not_trampled(minds):
    scene = """\
        fill 3 63 -3 11 63 3 air
        fill 3 62 -3 11 62 3 farmland[moisture=7]
        fill 3 63 -3 11 63 3 carrots[age=7]
        fill 11 62 3 11 63 3 air
        setblock 11 62 3 dirt
        msg Bot 收胡萝卜"""
    assert now(farm(STILL + scene, minds)) == {"carrots": 62}


@pytest.mark.parametrize(
    ("scene", "order", "outcome", "words"),
    [
        (STILL, "harvest the crops", "failed", "no field within 32"),
        (WHEAT, "harvest the melons", "failed", "has no melon"),
        (BEDS + "setblock 3 64 0 wheat\n", "harvest the wheat", "done", "Nothing is ripe"),
        (SUNKEN, "harvest the wheat", "failed", "lies sunken"),
        (SUNKEN, "get 2 wheat", "failed", "lies sunken"),
        (WHEAT + GATELESS, "harvest the wheat", "failed", "has no gate"),
        (BEDS, "plant these seeds", "failed", "I have no seeds"),
        (BEDS + "give Bot nether_wart\n", "plant the nether wart", "failed", "takes soul sand"),
        (WHEAT, "bone meal the wheat", "failed", "no bone meal"),
        (WHEAT + "give Bot bone_meal\n", "bone meal the wheat", "done", "I used none"),
    ],
)
def test_what_cannot_be_done_is_said(scene, order, outcome, words, minds):
    played = farm(f"{scene}msg Bot {order}", minds)
    assert (played["outcome"], played["changes"]) == (outcome, [])
    assert words in played.said


def test_with_no_farmland_it_tills_rows_by_the_water_and_they_are_its_own(minds):
    kit = "give Bot beetroot_seeds 6\ngive Bot stone_hoe\n"
    played = farm(STILL + POND + kit + "msg Bot plant these seeds", minds)
    sown = [(x, z) for x, _, z, _, new in played["changes"] if new.startswith("beetroots")]
    assert len(sown) == 6
    assert all(6 <= x <= 16 and abs(z) <= 8 for x, z in sown)
    assert not any((x + 1, z + dz) in sown for x, z in sown for dz in (-1, 0, 1))
    played.rehearsal.restart(minds())
    ripen = "fill 0 64 -9 20 64 9 beetroots[age=3] replace beetroots\n"
    assert played.then(ripen + "msg Bot get me 6 beetroots")["delivered"] == {"beetroot": 6}


@pytest.mark.parametrize(
    ("seed", "plant"),
    [("sugar_cane", "sugar_cane"), ("cactus", "cactus"), ("bamboo", "bamboo_sapling")],
)
def test_stalks_are_planted_on_the_ground_that_they_need(seed, plant, minds):
    order = f"give Bot {seed} 3\nmsg Bot plant the {seed.replace('_', ' ')}"
    assert now(farm(STILL + POND + "fill -9 63 0 -3 63 6 sand\n" + order, minds)) == {plant: 3}


def test_tending_stores_each_harvest_and_fills_a_gap(minds):
    chest = (
        "setblock 0 64 3 chest\ntp Owner 0 64 1 facing 0 64 3\nmsg Bot use this chest\n#wait 1\n"
    )
    again = "fill 3 64 -1 5 64 1 wheat[age=7]\nsetblock 6 64 0 air\n#wait 25"
    played = farm(f"{WHEAT}{chest}msg Bot tend the farm\n#wait 20\n{again}", minds)
    assert played["containers"]["0 64 3"]["wheat"] == 12 + 9
    assert (played.rehearsal.block((6, 64, 0)), len(played.heard)) == ("wheat", 2)


def test_bread_is_grown_from_grass_and_other_orders_are_done_meanwhile(minds):
    scene = """\
        fill -9 64 -9 -2 64 9 short_grass
        give Bot oak_planks 12
        give Bot wheat_seeds 7
        give Bot stone_hoe
        give Bot coal
        worldborder set 40
        msg Bot get me 2 bread
        #wait 60
        msg Bot get me 1 coal
        #wait 15
        gamerule randomTickSpeed 2000"""
    played = farm(STILL + POND + scene, minds)
    assert played["delivered"] == {"coal": 1, "bread": 2}
    assert played.said.index("growing wheat") < played.said.index("Delivered 1 coal")
    assert played.said.index("Delivered 1 coal") < played.said.index("Delivered 2 bread")


def test_with_no_shore_a_large_order_is_sown_round_a_well(minds):
    kit = "give Bot wheat_seeds 16\ngive Bot stone_hoe\ngive Bot water_bucket\n"
    played = farm(STILL + kit + "give Bot crafting_table\nmsg Bot get 60 wheat", minds, minutes=0.4)
    [(a, _, b)] = [pos for *pos, _, new in played["changes"] if new.startswith("water")]
    sown = [(x, z) for x, _, z, _, new in played["changes"] if new.startswith("wheat")]
    assert len(sown) > 8
    assert max(max(abs(x - a), abs(z - b)) for x, z in sown) <= 4

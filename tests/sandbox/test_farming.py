import pytest

from aiplayer.sandbox.blocks.farming import growth_chance
from aiplayer_world.geometry import Face
from tests.support.drawn import drawn
from tests.support.handling import loose, seen
from tests.support.practice import Practice

PLANT, SOIL = (2, 64, 0), (2, 63, 0)
FIELD = {"f": "farmland[moisture=7]", "d": "farmland", "w": "wheat", "b": "beetroots"}


@pytest.mark.parametrize(
    ("seed", "soil", "plant"),
    [
        ("wheat_seeds", "farmland", "wheat"),
        ("carrot", "farmland", "carrots"),
        ("sugar_cane", "sand", "sugar_cane"),
        ("cactus", "sand", "cactus"),
        ("nether_wart", "soul_sand", "nether_wart"),
    ],
)
def test_planting(seed, soil, plant):
    practice = Practice(give={seed: 1})
    practice.put(SOIL, soil)
    practice.put((3, 63, 0), "water")
    practice.use(SOIL, Face.UP)
    assert (seen(practice, PLANT), practice.report.inventory) == ({"name": plant, "age": "0"}, {})


def growing(plant, soil="farmland", **options):
    practice = Practice(**options)
    practice.put(SOIL, soil)
    for y, block in enumerate(plant.split(), 64):
        practice.put((2, y, 0), block)
    practice.run(2)
    return practice


@pytest.mark.parametrize(("age", "items"), [(6, {"wheat_seeds"}), (7, {"wheat", "wheat_seeds"})])
def test_only_ripe_wheat_gives_wheat(age, items):
    practice = growing(f"wheat[age={age}]")
    practice.dig(PLANT)
    assert set(loose(practice)) == items


@pytest.mark.parametrize(
    ("soil", "crops", "odds"),
    [
        ("...\n.d.\n...", "...\n.w.\n...", 13),
        ("fff\nfff\nfff", "...\nwww\n...", 3),
        ("fff\nfff\nfff", "www\nwww\nwww", 6),
        ("fff\nfff\nfff", "...\n.b.\n...", 4.5),
    ],
)
def test_the_odds_of_growing_are_vanillas(soil, crops, odds):
    assert growth_chance(drawn([soil, crops], FIELD), (1, 65, 1)) == pytest.approx(1 / odds)


def test_a_field_that_came_with_the_land_gains_a_stage_in_three_and_a_half_minutes():
    rows = 9 * ["w." * 5]
    practice = Practice(["\n".join(9 * ["f" * 10]), "\n".join(rows)], FIELD)
    for _ in range(3 * 4096):  # three times the mean wait, at 1 in 3 for each random tick
        practice.sandbox.levels.tick()
    terrain = practice.sandbox.terrain
    inner = [terrain.get(x, 65, z) for x in range(4, 11, 2) for z in range(1, 8)]
    ages = [int(terrain.blocks.properties(state)["age"]) for state in inner]
    assert sum(ages) / len(ages) == pytest.approx(3, abs=0.8)


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_fall_tramples_farmland_uproots_its_crop_and_lifts_the_player(version):
    practice = growing("wheat", version=version)
    practice.sandbox.teleport("Bot", (2.5, 66, 0.5))
    practice.run(20)
    assert [seen(practice, pos)["name"] for pos in (SOIL, PLANT)] == ["dirt", "air"]
    assert practice.sandbox.changes("Bot") == [(SOIL, "farmland", "dirt")]
    assert (practice.report.position[1], loose(practice)) == (64, {"wheat_seeds": 1})


def test_walking_over_farmland_does_it_no_harm():
    practice = growing("wheat")
    practice.hold(20, forward=1)
    assert (practice.report.position[0] > 4, seen(practice, PLANT)["name"]) == (True, "wheat")


@pytest.mark.parametrize("stalk", ["sugar_cane", "bamboo", "cactus"])
def test_a_stalk_falls_from_the_cut_up(stalk):
    practice = growing(f"{stalk} " * 3, "sand")
    practice.dig((2, 65, 0))
    assert [seen(practice, (2, y, 0))["name"] for y in (64, 65, 66)] == [stalk, "air", "air"]
    assert loose(practice) == {stalk: 2}


@pytest.mark.parametrize(("age", "berries"), [(1, {0}), (2, {1, 2}), (3, {2, 3})])
def test_a_click_picks_a_bush_that_has_berries(age, berries):
    practice = growing(f"sweet_berry_bush[age={age}]", "dirt")
    practice.use(PLANT)
    assert loose(practice)["sweet_berries"] in berries
    assert seen(practice, PLANT)["age"] == "1"


@pytest.mark.parametrize(
    ("plant", "cut"),
    [
        ("oak_leaves[persistent=true]", {"oak_leaves": 1}),
        ("short_grass", {"short_grass": 1}),
        ("tall_grass tall_grass[half=upper]", {"short_grass": 2}),
        ("vine[up=true] stone", {"vine": 1}),
    ],
)
def test_shears_cut_plants_whole(plant, cut):
    practice = growing(plant, "dirt", give={"shears": 1})
    practice.dig(PLANT)
    assert (loose(practice), practice.world.inventory.held.damage) == ({"shears": 1, **cut}, 1)

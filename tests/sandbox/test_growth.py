"""Random ticks and bone meal. The expected means follow from the odds in the game's source."""

import pytest

from tests.support.handling import seen
from tests.support.practice import Practice
from tests.support.scenarios import run, staged

SPEED = 300
ONE = 4096 / SPEED  # ticks to a block's next random tick, on average
ROW = [(x, 64, 0) for x in range(-14, 15, 2)]


def grown(text, random_ticks, version="26.1"):
    sandbox = staged(f"gamerule randomTickSpeed {SPEED}\n{text}", version)
    for _ in range(round(random_ticks * ONE)):
        sandbox.levels.tick()
    return sandbox.terrain


def row(soil, plant):
    return "\n".join(f"setblock {x} 63 0 {soil}\nsetblock {x} 64 0 {plant}" for x, _, _ in ROW)


def height(terrain, cell, block):
    x, y, z = cell
    return sum(terrain.name((x, y + up, z)) == block for up in range(20))


def test_farmland_is_wet_within_four_blocks_of_water_and_else_reverts_unless_sown():
    text = "fill 1 63 0 6 63 0 farmland\nsetblock 0 63 0 water\nsetblock 6 64 0 wheat"
    terrain = grown(text, 10)
    soil = [terrain.properties((x, 63, 0)).get("moisture") for x in range(1, 7)]
    assert soil == ["7", "7", "7", "7", None, "0"]


def test_wheat_grows_under_a_roof_only_by_a_torch():
    room = "fill -2 63 -2 2 66 2 stone hollow\nsetblock 0 63 0 farmland\nsetblock 0 64 0 wheat\n"
    ages = [grown(room + more, 60).properties((0, 64, 0))["age"] for more in ("", TORCH)]
    assert ages[0] == "0" != ages[1]


TORCH = "setblock 1 64 0 torch"


def test_wart_gains_a_stage_in_ten_random_ticks():
    terrain = grown(row("soul_sand", "nether_wart"), 10)
    ages = [int(terrain.properties(cell)["age"]) for cell in ROW]
    assert sum(ages) / len(ages) == pytest.approx(1, abs=0.5)


@pytest.mark.parametrize("stalk", ["sugar_cane", "cactus"])
def test_a_stalk_gains_a_block_in_sixteen_random_ticks_up_to_three(stalk):
    heights = [
        {height(terrain, cell, stalk) for cell in ROW}
        for terrain in (grown(row("sand", stalk), ticks, "1.20.1") for ticks in (6, 70))
    ]
    assert heights == [{1}, {3}]


def test_a_bamboo_shoot_ends_between_twelve_and_sixteen_high():
    terrain = grown(row("dirt", "bamboo_sapling"), 90)
    heights = {height(terrain, cell, "bamboo") for cell in ROW}
    assert len(heights) > 1
    assert heights <= set(range(12, 17))


def test_a_stem_bears_one_fruit_and_straightens_when_that_is_taken():
    sandbox = staged(f"gamerule randomTickSpeed 4096\n{row('farmland', 'melon_stem[age=7]')}")
    for _ in range(200):
        sandbox.levels.tick()
    terrain = sandbox.terrain
    melons = terrain.blocks.mask(["melon"])[terrain.region((-16, 64, -2), (17, 65, 3))].sum()
    assert ({terrain.name(cell) for cell in ROW}, melons) == ({"attached_melon_stem"}, len(ROW))
    run(sandbox, "gamerule randomTickSpeed 0\nfill -16 64 -2 16 64 2 air replace melon")
    sandbox.levels.tick()
    assert {terrain.name(cell) for cell in ROW} == {"melon_stem"}


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("setblock 0 64 0 birch_sapling", "birch_log"),
        ("setblock 0 64 0 birch_sapling\nsetblock 1 67 1 stone", "birch_sapling"),
        ("setblock 0 64 0 birch_sapling\ntime set midnight", "birch_sapling"),
        ("setblock 0 64 0 dark_oak_sapling", "dark_oak_sapling"),
        ("fill 0 64 0 1 64 1 dark_oak_sapling", "dark_oak_log"),
    ],
)
def test_a_sapling_needs_room_and_light_and_a_dark_oak_three_more(text, block):
    assert grown(text, 80).name((0, 64, 0)) == block


@pytest.mark.parametrize(
    ("soil", "plant", "ages", "left"),
    [
        ("farmland", "wheat", "2345", {}),
        ("farmland", "beetroots", "01", {}),
        ("dirt", "sweet_berry_bush[age=2]", "3", {}),
        ("farmland", "wheat[age=7]", "7", {"bone_meal": 1}),
        ("soul_sand", "nether_wart", "0", {"bone_meal": 1}),
    ],
)
def test_bone_meal(soil, plant, ages, left):
    practice = Practice(give={"bone_meal": 1})
    practice.put((2, 63, 0), soil)
    practice.put((2, 64, 0), plant)
    practice.use((2, 64, 0))
    assert seen(practice, (2, 64, 0))["age"] in ages
    assert practice.report.inventory == left

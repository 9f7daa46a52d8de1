from functools import cache
from itertools import product

import numpy as np
import pytest

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.land.ores import ORES, ROCKS
from aiplayer.sandbox.land.source import standing_y
from aiplayer_world.gamedata import LAVA, WATER, load
from tests.support.lands import area_array, block_array
from tests.support.vanilla import Vanilla

DATA = load(775)
BLOCKS = DATA.blocks
SEEDS = (0, 1, 2)
INSIDE = np.s_[1:-1, 1:-1, 1:-1]
DOWN_AND_SIDES = ((1, 0), (1, 1), (-1, 1), (1, 2), (-1, 2))


@cache
def area(seed):
    return area_array(GeneratedLand(seed, DATA), range(-3, 3), range(-3, 3))


@cache
def scattered():
    land = GeneratedLand(7, DATA)
    return np.stack([block_array(land, cx, cz) for cx, cz in product(range(-60, 60, 11), repeat=2)])


def test_chunks_depend_on_the_seed_and_not_on_the_order():
    chunks = list(product((-1, 0, 40_000), repeat=2))
    one, other = GeneratedLand(5, DATA), GeneratedLand(5, DATA)
    first = {chunk: block_array(one, *chunk) for chunk in chunks}
    for chunk in reversed(chunks):
        assert np.array_equal(block_array(other, *chunk), first[chunk])
    assert not np.array_equal(block_array(GeneratedLand(-5, DATA), 0, 0), first[0, 0])


def test_a_column_is_the_callers_to_change():
    land = GeneratedLand(5, DATA)
    land.column(0, 0)[0][:] = BLOCKS.air
    assert (land.column(0, 0)[0][0] == BLOCKS.state("bedrock")).all()


@pytest.mark.parametrize(("seed", "protocol"), list(enumerate([775, 769, 763, 758] * 3)))
def test_the_spawn_is_dry_ground(seed, protocol):
    blocks = load(protocol).blocks
    land = GeneratedLand(seed, load(protocol))
    x, z = land.spawn()
    feet = standing_y(land, blocks, x, z) + 64
    floor, *body = block_array(land, x >> 4, z >> 4)[feet - 1 : feet + 2, z & 15, x & 15]
    assert blocks.boxes(floor)
    assert not any(blocks.boxes(state) or blocks.fluid[state] for state in body)


def test_the_land_is_varied():
    states = scattered()
    names = {BLOCKS.name(state) for state in np.flatnonzero(np.bincount(states.ravel()))}
    assert names >= {f"{wood}_log" for wood in ("oak", "birch", "spruce", "acacia", "jungle")}
    assert names >= {"grass_block", "short_grass", "sand", "gravel", "snow", "emerald_ore"}
    below_ground = states[:, : 64 + 40]
    assert 0.03 < (below_ground == BLOCKS.air).mean() < 0.2
    assert set(np.unique(BLOCKS.fluid[below_ground])) == {0, WATER, LAVA}
    assert (states[:, 64 + 62] == BLOCKS.state("water")).any()
    assert (states[:, 64 + 95] == BLOCKS.state("stone")).any()


@pytest.mark.parametrize(
    ("name", "lowest", "highest"),
    [("bedrock", -64, -60), ("deepslate", -63, 7), ("stone", 1, None)],
)
def test_layers_of_rock(name, lowest, highest):
    heights = np.flatnonzero((scattered() == BLOCKS.state(name)).any(axis=(0, 2, 3))) - 64
    assert heights[0] == lowest
    assert highest in (None, heights[-1])


@pytest.mark.parametrize("seed", SEEDS)
def test_no_fluid_hangs_over_or_beside_air_even_at_chunk_borders(seed):
    fluid, air = BLOCKS.fluid[area(seed)] != 0, area(seed) == BLOCKS.air
    assert fluid.any()
    for shift, axis in DOWN_AND_SIDES:
        assert not (fluid & np.roll(air, shift, axis))[INSIDE].any()


@pytest.mark.parametrize("seed", SEEDS)
def test_trees_are_whole_across_chunk_borders(seed):
    states = area(seed)[120:230]
    leaves = BLOCKS.mask(DATA.block_tags["leaves"])
    distance = np.where(BLOCKS.mask(DATA.block_tags["logs"]), 0, 7).astype(np.uint8)
    for steps in range(1, 7):
        distance[leaves & BLOCKS.where("distance", str(steps))] = steps
    claimed = distance[states]
    nearest = np.min([np.roll(claimed, *move) for move in ((-1, 0), *DOWN_AND_SIDES)], axis=0)
    fed = (nearest < claimed)[INSIDE][leaves[states][INSIDE]]
    assert fed.mean() > 0.995  # a hillside may cut a few leaves off
    assert not BLOCKS.where("persistent", "true")[states].any()


def _y(anchor):
    ((kind, value),) = anchor.items()
    return {"absolute": value, "above_bottom": value - 64, "below_top": 319 - value}[kind]


def _as_deposit(placed, configured):
    steps = {step["type"]: step for step in placed["placement"]}
    tries = steps["count"]["count"] if "count" in steps else 1 / steps["rarity_filter"]["chance"]
    if isinstance(tries, dict):
        tries = (tries["min_inclusive"] + tries["max_inclusive"]) / 2
    height, config = steps["height_range"]["height"], configured[placed["feature"]]["config"]
    return (
        config["targets"][0]["state"]["Name"],
        tries,
        _y(height["min_inclusive"]),
        _y(height["max_inclusive"]),
        height["type"] == "trapezoid",
        config["size"],
        config["discard_chance_on_air_exposure"],
    )


def test_deposits_are_those_of_a_vanilla_mountain(shared):
    features = Vanilla(shared, "26.1").read("ore_features")
    names = set(features["biomes"]["meadow"]) - {"ore_infested"}
    expected = [_as_deposit(features["placed"][name], features["configured"]) for name in names]
    assert sorted(ROCKS + ORES) == sorted(expected)


@pytest.fixture(scope="module")
def real(shared):
    land = AnvilLand(shared / "worlds" / "ice-spikes-1.21.11", DATA)
    chunks = [chunk for chunk in product(range(64, 96), range(64)) if land.column(*chunk)]
    return np.stack([block_array(land, *chunk)[:112] for chunk in chunks[::2]])


@pytest.mark.parametrize("ore", ["coal", "iron", "gold", "redstone", "lapis", "diamond"])
def test_ore_is_as_common_and_as_deep_as_in_a_real_world(real, ore):
    mask = BLOCKS.mask([f"{ore}_ore", f"deepslate_{ore}_ore"])
    ours, theirs = (mask[s[:, :112]].sum(axis=(2, 3)).mean(axis=0) for s in (scattered(), real))
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.2)
    heights = np.arange(112)
    assert ours @ heights / ours.sum() == pytest.approx(theirs @ heights / theirs.sum(), abs=5)

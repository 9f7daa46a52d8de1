import math
import random
from itertools import product

import numpy as np
import pytest

from aiplayer_world.gamedata import load
from aiplayer_world.search import find_blocks
from aiplayer_world.terrain import Terrain

BLOCKS = load(775).blocks
STONE, DIRT, GOLD = map(BLOCKS.state, ("stone", "dirt", "gold_ore"))


class Packed:
    def __init__(self, states, palette=None):
        self.states, self.palette, self.unpacked = states, palette, 0

    def unpack(self):
        self.unpacked += 1
        return self.states


def filled(state):
    return np.full((16, 16, 16), state, np.uint16)


def random_world(seed):
    """Four columns around the origin, with every kind of section, and the same as one array."""
    rng = np.random.default_rng(seed)
    terrain, whole = Terrain(BLOCKS, -16, 32), np.empty((32, 32, 32), np.uint16)
    for cx, cz in product((-1, 0), repeat=2):
        column = []
        for sy in (-1, 0):
            states = rng.choice([STONE, DIRT, GOLD], (16, 16, 16), p=[0.6, 0.38, 0.02])
            states, form = states.astype(np.uint16), rng.integers(4)
            if form == 0:
                states[:] = states[0, 0, 0]
            whole[tuple(slice(16 + 16 * n, 32 + 16 * n) for n in (sy, cz, cx))] = states
            palette = np.unique(states).tolist()
            column.append((palette[0], states, Packed(states, palette), Packed(states))[form])
        terrain.set_column(cx, cz, column)
    return terrain, whole


def finish(search):
    """The result, and how many ticks it took."""
    ticks = 0
    while True:
        try:
            next(search)
        except StopIteration as end:
            return end.value, ticks
        ticks += 1


@pytest.mark.parametrize("seed", range(4))
def test_reads_and_writes_agree_with_one_plain_array(seed):
    rng, (terrain, whole) = random.Random(seed), random_world(seed)
    for _ in range(500):
        x, y, z = (rng.randrange(-16, 16) for _ in range(3))
        assert terrain.get(x, y, z) == whole[y + 16, z + 16, x + 16]
        whole[y + 16, z + 16, x + 16] = state = rng.choice((STONE, DIRT, BLOCKS.air))
        terrain.set(x, y, z, state)
        assert terrain.get(x, y, z) == state
        assert type(terrain.get(x, y, z)) is int
    assert np.array_equal(terrain.region((-13, -5, -16), (7, 16, 1)), whole[11:, :17, 3:23])


def test_outside_the_world_is_air_and_a_missing_column_is_unloaded():
    terrain = Terrain(BLOCKS, 0, 16)
    terrain.set_column(0, 0, [STONE])
    for pos in ((0, -1, 0), (0, 16, 0), (-1, 0, 0)):
        terrain.set(*pos, GOLD)
    assert [terrain.name((0, y, 0)) for y in (-1, 0, 15, 16)] == ["air", "stone", "stone", "air"]
    assert terrain.region((-1, 0, 0), (1, 1, 1)).ravel().tolist() == [BLOCKS.unloaded, STONE]
    assert (terrain.loaded(15, 0), terrain.loaded(-1, 0)) == (True, False)


def test_replacing_and_dropping_a_column_leaves_nothing_stale():
    terrain, seen = Terrain(BLOCKS, 0, 16), []
    terrain.column_listeners.append(lambda cx, cz: seen.append(terrain.name((cx * 16, 0, cz * 16))))
    assert terrain.name((16, 0, 32)) == "unloaded"
    terrain.set_column(1, 2, [STONE])
    terrain.set_column(1, 2, [filled(DIRT)])
    terrain.drop_column(1, 2)
    assert seen == ["stone", "dirt", "unloaded"]


def test_listeners_hear_of_a_block_that_did_not_change():
    """That is how a server refuses a dig."""
    terrain, heard = Terrain(BLOCKS, 0, 16), []
    terrain.set_column(0, 0, [STONE])
    terrain.block_listeners.append(lambda *change: heard.append(change))
    terrain.set(1, 2, 3, STONE)
    terrain.set(1, 2, 3, DIRT)
    assert heard == [((1, 2, 3), STONE, STONE), ((1, 2, 3), STONE, DIRT)]


def test_states_past_the_table_count_as_unloaded():
    terrain = Terrain(BLOCKS, 0, 64)
    terrain.set_column(0, 0, [70_000, filled(65_000), Packed(filled(65_000), [65_000]), STONE])
    terrain.set(0, 48, 0, 2**31)
    assert len(finish(find_blocks(terrain, BLOCKS.mask(["gold_ore"]), (0, 0, 0), 99))[0]) == 0
    assert {terrain.name((0, y, 0)) for y in (0, 16, 32, 48)} == {"unloaded"}


def test_a_column_of_the_wrong_height_is_refused():
    with pytest.raises(ValueError, match="24 sections, not 16"):
        Terrain(BLOCKS, -64, 384).set_column(0, 0, [STONE] * 16)


@pytest.mark.parametrize("seed", range(8))
def test_search_equals_brute_force(seed):
    rng, (terrain, whole) = random.Random(seed), random_world(seed)
    around, radius = tuple(rng.uniform(-14, 14) for _ in range(3)), rng.uniform(4, 24)
    name = rng.choice(("gold_ore", "dirt"))

    def distance(pos):
        return math.dist([n + 0.5 for n in pos], around)

    cells = (np.argwhere(whole == BLOCKS.state(name)) - 16).tolist()
    expected = sorted(
        ([x, y, z] for y, z, x in cells if distance((x, y, z)) <= radius), key=distance
    )
    for limit in (5, None):
        found, _ = finish(find_blocks(terrain, BLOCKS.mask([name]), around, radius, limit))
        assert found.tolist() == expected[:limit]


def wide_world(section):
    terrain = Terrain(BLOCKS, 0, 64)
    for cx, cz in product(range(-4, 4), repeat=2):
        terrain.set_column(cx, cz, [section] * 4)
    return terrain


def test_a_section_whose_palette_lacks_the_block_is_not_unpacked():
    section = Packed(filled(STONE), [STONE, DIRT])
    found, _ = finish(find_blocks(wide_world(section), BLOCKS.mask(["gold_ore"]), (0, 0, 0), 1e9))
    assert (found.shape, section.unpacked) == ((0, 3), 0)


def test_a_wide_search_is_spread_over_ticks_and_outlives_its_columns():
    section = Packed(filled(STONE), [STONE, GOLD])
    terrain = wide_world(section)
    search = find_blocks(terrain, BLOCKS.mask(["gold_ore"]), (0, 0, 0), math.inf)
    next(search)
    assert 0 < section.unpacked <= 32
    for column in list(terrain.columns):
        terrain.drop_column(*column)
    assert len(finish(search)[0]) == 0


def test_a_search_with_a_limit_stops_early():
    section = Packed(filled(STONE), [STONE])
    found, ticks = finish(
        find_blocks(wide_world(section), BLOCKS.mask(["stone"]), (8.5, 8.5, 8.5), 64, 1)
    )
    assert (found.tolist(), ticks, section.unpacked) == ([[8, 8, 8]], 0, 1)

"""What mobs remember of the ground never outlives a change to it."""

import random

from aiplayer.sandbox.mobs.paths import Paths
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain


def test_ways_over_changing_ground_are_those_found_with_no_memory():
    blocks, rng = load(DEFAULT.number).blocks, random.Random(1)
    terrain = Terrain(blocks, 0, 32)
    terrain.set_column(0, 0, [blocks.state("stone"), blocks.air])
    seasoned = Paths(terrain)
    states = [blocks.air, blocks.air, *map(blocks.state, ("stone", "water", "oak_fence"))]
    for _ in range(150):
        terrain.set(rng.randint(4, 9), rng.randint(15, 17), rng.randint(4, 9), rng.choice(states))
        errand = (3, 16, rng.randint(3, 10)), (10, 16, rng.randint(3, 10)), rng.randint(1, 2), 60
        assert seasoned.find(*errand) == Paths(terrain).find(*errand)

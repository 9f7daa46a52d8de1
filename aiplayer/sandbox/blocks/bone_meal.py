"""What bone meal does to the block that it is used on."""

from aiplayer.sandbox.blocks import saplings
from aiplayer.sandbox.blocks.farming import FRUITS, RIPE_AGE, age_of
from aiplayer.sandbox.blocks.growth import Growth
from aiplayer_world.geometry import Face, Pos, beside

_SAPLING_CHANCE = 0.45
_TUFTS, _TUFTS_PER_STEP, _FLOWER_ODDS = 128, 16, 8


def fertilise(growth: Growth, pos: Pos) -> bool:
    """Whether the bone meal is used up, as it is by a sapling that takes no notice."""
    terrain, rng, name = growth.terrain, growth.rng, growth.terrain.name(pos)
    if name in saplings.TREES:
        if rng.random() < _SAPLING_CHANCE:
            saplings.advance(growth.data, terrain, pos, rng)
        return True
    if name in ("bamboo", "bamboo_sapling"):
        shoots = rng.randint(1, 2) if name == "bamboo" else 1
        return sum(growth.raise_bamboo(_top(growth, pos)) for _ in range(shoots)) > 0
    if name == "grass_block" and growth.has_air_above(pos):
        _sprout_grass(growth, pos)
        return True
    if name == "nether_wart" or name not in RIPE_AGE or age_of(terrain, pos) == RIPE_AGE[name]:
        return False
    stages = 1 if name in ("sweet_berry_bush", "cocoa") else rng.randint(2, 5)
    growth.add_age(pos, stages // 3 if name == "beetroots" else stages)
    if name in FRUITS and age_of(terrain, pos) == RIPE_AGE[name]:
        growth.random_tick(pos)
    return True


def _top(growth: Growth, pos: Pos) -> Pos:
    while growth.terrain.name(above := beside(pos, Face.UP)) == "bamboo":
        pos = above
    return pos


def _sprout_grass(growth: Growth, pos: Pos) -> None:
    """At the ends of random walks over the turf. Where a flower would come, nothing does."""
    terrain, rng, blocks = growth.terrain, growth.rng, growth.data.blocks
    grass = blocks.state("short_grass" if "short_grass" in blocks.by_name else "grass")
    for tuft in range(_TUFTS):
        x, y, z = beside(pos, Face.UP)
        for _ in range(tuft // _TUFTS_PER_STEP):
            x, z = x + rng.randint(-1, 1), z + rng.randint(-1, 1)
            y += int(rng.randint(-1, 1) * rng.randrange(3) / 2)
            if terrain.name((x, y - 1, z)) != "grass_block" or blocks.boxes(terrain.get(x, y, z)):
                break
        else:
            if terrain.name((x, y, z)) == "air" and rng.randrange(_FLOWER_ODDS):
                terrain.set(x, y, z, grass)

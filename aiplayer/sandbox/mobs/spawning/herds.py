"""The animals that come with each new chunk."""

from collections.abc import Iterator
from random import Random

from aiplayer.sandbox.mobs.birth import BABY_CHANCE, Birth
from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.paths import OPEN
from aiplayer_world.geometry import Pos, foot_of

PACK = 4

_HERD_CHANCE = 0.1
_ANIMALS = {"sheep": 12, "pig": 10, "chicken": 10, "cow": 8}
_WOOL = {"white": 81.836, "black": 5, "gray": 5, "light_gray": 5, "brown": 3, "pink": 0.164}


def _draw(rng: Random, weights: dict[str, int] | dict[str, float]) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _scatter(rng: Random, most: int) -> int:
    return rng.randint(0, most) - rng.randint(0, most)


def herds(habitat: Habitat, seed: int, cx: int, cz: int) -> Iterator[Birth]:
    """The animals of a chunk, whenever and in whatever order it is first loaded."""
    rng = Random(f"herds {seed} {cx} {cz}")
    while rng.random() < _HERD_CHANCE:
        kind, x, z, born = _draw(rng, _ANIMALS), rng.randrange(16), rng.randrange(16), 0
        for _ in range(4 * PACK):
            if born < PACK and (pos := _pasture(habitat, cx * 16 + x, cz * 16 + z)):
                baby = born > 0 and rng.random() < BABY_CHANCE
                yield Birth(kind, foot_of(pos), baby, _draw(rng, _WOOL))
                born += 1
            x, z = (x + _scatter(rng, 4)) % 16, (z + _scatter(rng, 4)) % 16


def _pasture(habitat: Habitat, x: int, z: int) -> Pos | None:
    """The cell above the ground, under any leaves, if that is grass with room on it."""
    terrain, footing = habitat.terrain, habitat.paths.footing
    y = habitat.light.sky_from(x, z)
    while y > terrain.min_y and (
        footing(x, y - 1, z) == OPEN or terrain.name((x, y - 1, z)).endswith("_leaves")
    ):
        y -= 1
    roomy = footing(x, y, z) == footing(x, y + 1, z) == OPEN
    return (x, y, z) if roomy and terrain.name((x, y - 1, z)) == "grass_block" else None

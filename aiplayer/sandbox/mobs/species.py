"""The kinds of mob that the sandbox has. Size and health come from the game data."""

from typing import NamedTuple

from aiplayer_world.entities import is_solid


class Species(NamedTuple):
    speed: float  # the movement attribute
    family: str = "animal"  # It says which mind the mob has.
    stroll: float = 1.0  # multiplies its speed
    panic: float = 0.0  # multiplies it after a hit
    tempted: float = 0.0  # and after food
    trailing: float = 0.0  # and after a parent
    damage: float = 0.0  # of a blow, on normal
    follow_range: float = 16.0
    armour: float = 0.0
    eye_height: float = 0.0  # 0 for the usual share of its height
    monster: bool = False
    sinks: bool = False
    burns: bool = False  # by day
    climbs: bool = False
    lands_softly: bool = False
    has_young: bool = False
    still: bool = False  # It stays where it is put, and is as solid as a block.

    @property
    def prevents_rest(self) -> bool:
        return self.monster and self.family not in ("slime", "phantom")


_ANIMAL = Species(0.25, has_young=True)
_LIVESTOCK = _ANIMAL._replace(family="livestock", panic=1.25, trailing=1.1)
_MONSTER = Species(0.25, damage=2, monster=True)
_SKELETON = _MONSTER._replace(family="skeleton", eye_height=1.74, sinks=True, burns=True)
_ZOMBIE = _SKELETON._replace(
    speed=0.23, family="zombie", damage=3, follow_range=35, armour=2, has_young=True
)
_SPIDER = _MONSTER._replace(speed=0.3, family="spider", stroll=0.8, eye_height=0.65, climbs=True)

SPECIES = {
    "cow": _LIVESTOCK._replace(speed=0.2, panic=2.0, tempted=1.25, trailing=1.25),
    "pig": _LIVESTOCK._replace(tempted=1.2),
    "sheep": _LIVESTOCK._replace(speed=0.23, tempted=1.1),
    "chicken": _LIVESTOCK._replace(panic=1.4, tempted=1.0, lands_softly=True),
    "cat": _ANIMAL._replace(speed=0.3, stroll=0.8, panic=1.5, lands_softly=True),
    "villager": _ANIMAL._replace(speed=0.5, stroll=0.5, panic=0.75),
    "wolf": _ANIMAL._replace(speed=0.3, family="wolf", damage=4),
    "zombie": _ZOMBIE,
    "zombie_villager": _ZOMBIE,
    "husk": _ZOMBIE._replace(burns=False),
    "drowned": _ZOMBIE._replace(family="drowned"),
    "skeleton": _SKELETON,
    "stray": _SKELETON,
    "bogged": _SKELETON,
    "parched": _SKELETON._replace(burns=False),
    "creeper": _MONSTER._replace(family="creeper", stroll=0.8),
    "spider": _SPIDER,
    "cave_spider": _SPIDER._replace(eye_height=0.45),
    "enderman": _MONSTER._replace(
        speed=0.3, family="enderman", damage=7, follow_range=64, eye_height=2.55
    ),
    "witch": _MONSTER._replace(family="witch", eye_height=1.62),
    # Of the smallest. Each size more adds 0.1 to its speed and 1 to its blow.
    "slime": _MONSTER._replace(speed=0.3, family="slime", damage=1, eye_height=0.325),
    # Its blow would be 6 plus its size, but the game sets that only when the size changes.
    "phantom": _MONSTER._replace(
        speed=0.7, family="phantom", eye_height=0.175, burns=True, lands_softly=True
    ),
    # Its attribute is 0.3, and it fights at 1.2 times that.
    "warden": _MONSTER._replace(speed=0.36, family="warden", damage=30, follow_range=24),
}
PETS = ("wolf", "cat")
_FIXTURE = Species(0.0, still=True)


def species_of(kind: str) -> Species | None:
    return _FIXTURE if is_solid(kind) else SPECIES.get(kind)

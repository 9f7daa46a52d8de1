"""The kinds of mob that the sandbox has. Size and health come from the game data."""

from typing import NamedTuple

from aiplayer_world.entities import is_solid


class Species(NamedTuple):
    speed: float  # the movement attribute
    stroll: float = 1.0  # multiplies it
    panic: float = 0.0  # multiplies it after a hit; 0 for a mob that fights back
    damage: float = 0.0  # of a blow, on normal
    follow_range: float = 16.0
    armour: float = 0.0
    monster: bool = False
    undead: bool = False  # It burns by day, and sinks.
    climbs: bool = False
    lands_softly: bool = False
    has_young: bool = True
    still: bool = False  # It stays where it is put, and is as solid as a block.


SPECIES = {
    "cow": Species(0.2, panic=2.0),
    "pig": Species(0.25, panic=1.25),
    "sheep": Species(0.23, panic=1.25),
    "chicken": Species(0.25, panic=1.4, lands_softly=True),
    "cat": Species(0.3, stroll=0.8, panic=1.5, lands_softly=True),
    "villager": Species(0.5, stroll=0.5, panic=0.75),
    "wolf": Species(0.3, damage=4),
    "zombie": Species(0.23, damage=3, follow_range=35, armour=2, monster=True, undead=True),
    "skeleton": Species(0.25, monster=True, undead=True, has_young=False),
    "creeper": Species(0.25, stroll=0.8, monster=True, has_young=False),
    "spider": Species(0.3, stroll=0.8, damage=2, monster=True, climbs=True, has_young=False),
    # Its attribute is 0.3, and it fights at 1.2 times that.
    "warden": Species(0.36, damage=30, follow_range=24, monster=True, has_young=False),
}
PETS = ("wolf", "cat")
_FIXTURE = Species(0.0, has_young=False, still=True)


def species_of(kind: str) -> Species | None:
    return _FIXTURE if is_solid(kind) else SPECIES.get(kind)

"""A new mob: its body, and the armour, weapon and gifts that luck hands one that spawns."""

from random import Random
from typing import NamedTuple

from aiplayer.sandbox.mobs.habitat import Habitat
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.mobs.species import PETS, SPECIES, Species, species_of
from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Vec, block_at
from aiplayer_world.inventory import Stack
from aiplayer_world.livestock import CHILDHOOD_TICKS

BABY_CHANCE = 0.05

_BOAT_HEALTH = 4.0
_PIECES = {"head": "helmet", "chest": "chestplate", "legs": "leggings", "feet": "boots"}
_METALS = ("leather", "copper", "golden", "chainmail", "iron", "diamond")


class Birth(NamedTuple):
    kind: str
    position: Vec
    baby: bool = False
    colour: str = "white"
    size: int = 1  # of a slime
    wild: bool = False  # It spawns, and so takes its chances. A summoned mob is a plain one.


def check_birth(birth: Birth, tame: bool, difficulty: str, data: GameData) -> Species:
    kind = birth.kind
    if (species := species_of(kind)) is None:
        others = "boats, shulker and happy_ghast"
        raise ValueError(f"the sandbox has no {kind!r}, only {', '.join(SPECIES)}, {others}")
    if kind not in data.entities.by_name:
        raise ValueError(f"this version of the game has no {kind!r}")
    if species.monster and difficulty == "peaceful":
        raise ValueError(f"there can be no {kind} on peaceful")
    if birth.baby and not species.has_young:
        raise ValueError(f"there is no baby {kind}")
    if tame and kind not in PETS:
        raise ValueError(f"a {kind} cannot be tame, only a {' or '.join(PETS)}")
    if birth.colour not in COLOURS:
        raise ValueError(f"{birth.colour!r} is not a colour of wool")
    return species


def new_mob(data: GameData, habitat: Habitat, entity_id: int, birth: Birth, tame: bool) -> Mob:
    kind, position, baby, colour, size, wild = birth
    species, rng = check_birth(birth, tame, habitat.difficulty, data), habitat.rng
    special = habitat.local_difficulty(block_at(position)).special if wild else 0.0
    body = data.entities.by_name[kind]
    health, scale = body.health or _BOAT_HEALTH, 0.5 if baby else 1.0
    if kind == "slime":
        size = _slime_size(rng, special) if wild else size
        health, scale = float(size * size), size
        species = species._replace(speed=0.2 + 0.1 * size, damage=size)
    mob = Mob(entity_id, kind, species, position, body.width * scale, body.height * scale, health)
    mob.eye_height = (species.eye_height or 0.85 * body.height) * scale
    mob.max_health, mob.tame, mob.no_ai, mob.size = health, tame, species.still, size
    mob.baby, mob.colour, mob.yaw = baby, colour, rng.uniform(-180, 180)
    mob.age = -CHILDHOOD_TICKS if baby else 0
    mob.steadiness = float(kind == "warden")
    if species.family == "skeleton":
        mob.gear["mainhand"] = Stack("bow", 1)
    if wild:
        _endow(data, mob, rng, special, hard=habitat.difficulty == "hard")
    return mob


def _slime_size(rng: Random, special: float) -> int:
    steps = rng.randrange(3)
    return 1 << steps + (steps < 2 and rng.random() < 0.5 * special)


def _endow(data: GameData, mob: Mob, rng: Random, special: float, hard: bool) -> None:
    family = mob.species.family
    keenness = 1 + rng.triangular(-0.11485, 0.11485)
    if family in ("zombie", "skeleton") and rng.random() < 0.15 * special:
        _dress(data, mob, rng, hard)
    if family == "zombie" and rng.random() < (0.05 if hard else 0.01):
        spear = "iron_spear" if "iron_spear" in data.items.by_name else "iron_sword"
        mob.gear["mainhand"] = Stack(rng.choice(("iron_sword", spear, *["iron_shovel"] * 4)), 1)
    if family == "drowned":
        if rng.random() < 0.1:
            mob.gear["mainhand"] = Stack("trident" if rng.randrange(16) < 10 else "fishing_rod", 1)
        if rng.random() < 0.03:
            mob.gear["offhand"] = Stack("nautilus_shell", 1)
    if family in ("zombie", "drowned"):
        mob.steadiness, mob.calls_help = 0.05 * rng.random(), 0.1 * rng.random()
        if (bonus := 1.5 * special * rng.random()) > 1:
            keenness *= 1 + bonus
        if rng.random() < 0.05 * special:  # a leader
            mob.calls_help += rng.uniform(0.5, 0.75)
            mob.health = mob.max_health = mob.health * rng.uniform(2, 5)
    mob.species = mob.species._replace(follow_range=mob.species.follow_range * keenness)


def _dress(data: GameData, mob: Mob, rng: Random, hard: bool) -> None:
    """From the head down. Before there was copper armour, the odds were a little different."""
    metals = [metal for metal in _METALS if f"{metal}_helmet" in data.items.by_name]
    common, better = (3, 0.1087) if "copper" in metals else (2, 0.095)
    metal = metals[rng.randrange(common) + sum(rng.random() < better for _ in range(3))]
    for slot, piece in _PIECES.items():
        mob.gear[slot] = Stack(f"{metal}_{piece}", 1)
        if rng.random() < (0.1 if hard else 0.25):
            break

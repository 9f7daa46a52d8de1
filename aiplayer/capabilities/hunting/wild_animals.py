"""Which animals are wild game, and which are somebody's herd."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.combat.melee import is_spared
from aiplayer.skills.combat.threats import Style, menace
from aiplayer_pathfinding.astar.local_search import is_penned
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.materials import WATER
from aiplayer_pathfinding.protection.builds import YARD
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Face, Pos, beside, block_at
from aiplayer_world.ticks import MINUTE

RANGE = 96  # blocks
_DEPTH_WEIGHT = 4  # a mob far below is in a cave, and takes digging to reach
_AFLOAT = 40  # blocks; a swimmer is slow, and each blow sends the prey further out
_STILL_WILD = 5 * MINUTE  # good enough for a plan; the hunt itself looks afresh
BREEDING_PAIR = 2
_GRAZING, _SLOPE = 8, 2  # blocks that a sheep strolls for grass: sideways, and up or down
_COMMONS = 12  # blocks from a yard, as across a village's green


class Herd(NamedTuple):
    """The grown animals of one kind in one pen."""

    pen: Enclosure
    handiest: Entity
    size: int
    leave: bool | None

    @property
    def can_spare_one(self) -> bool:
        return self.size > BREEDING_PAIR


def in_range(actor: Actor) -> list[Entity]:
    kinds, mobs = actor.data.entities.by_name, actor.world.entities.values()
    carried = {rider for vehicle in mobs for rider in vehicle.riders}
    game = [
        mob
        for mob in mobs
        if (kind := kinds.get(mob.kind)) and kind.health and mob.health != 0
        if actor.distance(mob.position) < RANGE
        if not is_spared(mob) and (kind.hostile or not (mob.baby or mob.riders))
        if mob.id not in carried and menace(mob).style is not Style.DREADED
        if not actor.dimension.hazards.against(block_at(mob.position))
    ]
    return sorted(game, key=lambda mob: remoteness(actor, mob))


def remoteness(actor: Actor, mob: Entity) -> float:
    """Blocks, with more for what makes a mob hard to get at."""
    motion = actor.world.motion
    afloat = _AFLOAT if actor.grid.flags(block_at(mob.position)) & WATER else 0
    rise = _DEPTH_WEIGHT * (mob.y - motion.y)
    return math.hypot(mob.x - motion.x, mob.z - motion.z, rise) + afloat


def herds_of(actor: Actor, kept: Iterable[Entity], use: fenced.Cause) -> Iterator[Herd]:
    """Those that these animals belong to, but for any in a zone, with the leave for this use."""
    pens: list[Enclosure] = []
    counted: set[tuple[Enclosure, str]] = set()
    for mob in kept:
        if actor.landmarks.zone_at(cell := block_at(mob.position)):
            continue
        pen = next((pen for pen in pens if cell in pen), None) or fenced.pen_of(actor, mob.position)
        if pen is None or (pen, mob.kind) in counted:
            continue
        pens.append(pen)
        counted.add((pen, mob.kind))
        size = sum(
            other.kind == mob.kind and other.health != 0 and not other.baby
            for other in actor.world.entities.values()
            if block_at(other.position) in pen
        )
        theirs = actor.grid.protection.holding_at(cell, "pen")
        yield Herd(pen, mob, size, False if theirs else fenced.leave_for(actor, pen, use))


def can_graze(actor: Actor, herd: Herd) -> bool:
    """Whether there is grass in the pen, without which no wool grows."""
    x, y, z = block_at(herd.handiest.position)
    wide, high = range(-_GRAZING, _GRAZING + 1), range(-_SLOPE, _SLOPE + 1)
    cells = ((x + a, y + b, z + c) for a, b, c in product(wide, high, wide))
    name = actor.terrain.name
    return any(name(beside(at, Face.DOWN)) == "grass_block" and at in herd.pen for at in cells)


def is_among_buildings(actor: Actor, mob: Entity) -> bool:
    """Such an animal may well be somebody's, though no fence holds it."""
    (x, y, z), far = block_at(mob.position), _COMMONS
    around = Box((x - far, y, z - far), (x + far + 1, y + 1, z + far + 1))
    near = actor.grid.protection.builds.nearness(around)
    return near is not None and bool((near >= YARD).any())


def is_denied(actor: Actor, mob: Entity) -> bool:
    """In a zone, in a neighbour's pen, or in one that is known and was refused."""
    if actor.grid.protection.holding_at(block_at(mob.position), "pen"):
        return True
    pen = fenced.fence_round(actor, mob.position)
    refused = pen is not None and fenced.leave_for(actor, pen, "herd") is False
    return refused or bool(actor.landmarks.zone_at(block_at(mob.position)))


def is_at_home(actor: Actor, mob: Entity) -> bool:
    """An animal on the land of a home, where there is no hunting."""
    return not _is_hostile(actor, mob) and bool(
        actor.grid.protection.home_at(block_at(mob.position))
    )


def is_kept(actor: Actor, mob: Entity, penned: dict[Pos, bool], trust: int = 0) -> bool:
    """One that was at large less than `trust` ticks ago is not walked after again."""
    if _is_hostile(actor, mob):
        return False
    if mob.seen_penned or actor.landmarks.zone_at(block_at(mob.position)):
        return True
    if fenced.fence_round(actor, mob.position):
        return True
    if mob.roamed_at is None or actor.world.tick >= mob.roamed_at + trust:
        mob.roamed_at = None if is_penned(actor.grid, mob.position, penned) else actor.world.tick
    return mob.roamed_at is None


def is_wild(actor: Actor, mob: Entity, penned: dict[Pos, bool]) -> bool:
    return not is_kept(actor, mob, penned, _STILL_WILD)


def is_fair(actor: Actor, mob: Entity, penned: dict[Pos, bool]) -> bool:
    return not is_at_home(actor, mob) and is_wild(actor, mob, penned)


def _is_hostile(actor: Actor, mob: Entity) -> bool:
    return actor.data.entities.by_name[mob.kind].hostile

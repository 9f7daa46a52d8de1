"""Turning what the bot sees into the snapshot that the resolver plans from."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer.capabilities.farming import crops
from aiplayer.capabilities.hunting import hunt, wild_animals
from aiplayer.capabilities.storage import chests
from aiplayer.planning.resolver.situation import SEARCH_TICKS, Situation
from aiplayer.planning.resolver.sources import prey_name, source_blocks
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership, stations
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.costs import JUMP_UP, STEP
from aiplayer_pathfinding.mining.deposits import ORES
from aiplayer_world.entities import Entity
from aiplayer_world.gamedata import GameData
from aiplayer_world.search import find_blocks

_SIDEWAYS, _UPWARDS = 40, 24  # blocks
_LAST_RESORT = 0.9 * SEARCH_TICKS
_THROUGH_ROCK = 8  # times as slow as walking


def situation(actor: Actor) -> Situation:
    """What is cooking counts as held."""
    wild, kept = _mobs(actor)
    seen = Situation(
        usable(actor) + cooking(actor),
        frozenset(stations.placed(actor)),
        _distances(actor),
        actor.world.dimension,
        chests.known(actor),
        kept | wild,
        _wear(actor),
        peaceful=actor.world.peaceful,
        shears_only=any(name.endswith("sheep") for name in kept.keys() - wild.keys())
        and "sheep" not in wild,
    )
    # A time from memory includes a search, which says nothing of a source that is in sight.
    remembered = actor.tuning.pace.items()
    pace = {key: ticks for key, (ticks, origins) in remembered if not any(map(seen.sees, origins))}
    return replace(seen, pace=pace)


async def scan_for(actor: Actor, blocks: frozenset[str]) -> dict[str, float]:
    """The ticks to the nearest of these, sought far and wide; infinite if there is none."""
    mask = actor.data.blocks.mask(blocks) & _sources(actor.data, actor.tuning.sight)
    eye = actor.world.motion.eye
    radius, inside = actor.tuning.scan_radius, actor.dimension.hazards.inside
    found = await actor.think(find_blocks(actor.terrain, mask, eye, radius, 1, inside))
    if not len(found):
        return dict.fromkeys(blocks, math.inf)
    x, y, z = found[0].tolist()
    return {actor.terrain.name((x, y, z)): math.dist(eye, (x, y, z)) * STEP}


def usable(actor: Actor) -> Counter[str]:
    """What is in the backpack, but for the owner's valuables and worn-out lent tools."""
    counts = actor.inventory.counts()
    for stack in carried.stacks(actor):
        counts[stack.item] -= stack.count
    for stack in ownership.at_its_disposal(actor):
        counts[stack.item] += stack.count
    return +counts


def cooking(actor: Actor) -> Counter[str]:
    counts: Counter[str] = Counter()
    for load in actor.landmarks.loads.values():
        counts[load.item] += load.count
    return counts


def _wear(actor: Actor) -> Counter[str]:
    wear: Counter[str] = Counter()
    for stack in ownership.at_its_disposal(actor):
        if carried.kind_of(actor, stack).tool:
            wear[stack.item] += stack.damage
    return wear


def _mobs(actor: Actor) -> tuple[dict[str, float], dict[str, float]]:
    """The ticks to wild game, and to herds that are not refused: those come before a search."""

    def sort(mob: Entity) -> str:
        return prey_name(mob.kind, None if mob.sheared else mob.colour)

    wild = hunt.handiest_game(actor, sort)
    kept = {
        sort(mob): _LAST_RESORT
        for mob in wild_animals.in_range(actor)
        if not wild_animals.is_denied(actor, mob)
    }
    return {name: wild_animals.remoteness(actor, mob) * STEP for name, mob in wild.items()}, kept


def _distances(actor: Actor) -> dict[str, float]:
    """Roughly the ticks to the nearest block of each kind that is a source of something."""
    blocks, (x, y, z) = actor.data.blocks, actor.feet
    states = actor.terrain.region(
        (x - _SIDEWAYS, y - _UPWARDS, z - _SIDEWAYS), (x + _SIDEWAYS, y + _UPWARDS, z + _SIDEWAYS)
    )
    sources = _sources(actor.data, actor.tuning.sight)
    dy, dz, dx = np.unravel_index(np.flatnonzero(sources.take(states)), states.shape)
    if actor.dimension.hazards.room().depth(x, z) <= _SIDEWAYS:
        inside = actor.dimension.hazards.inside(
            np.stack([dx + x - _SIDEWAYS, dy, dz + z - _SIDEWAYS], 1)
        )
        dy, dz, dx = dy[inside], dz[inside], dx[inside]
    ticks = np.hypot(dx - _SIDEWAYS, dz - _SIDEWAYS) * STEP + np.abs(dy - _UPWARDS) * JUMP_UP
    nearest = np.full(len(blocks.types), np.inf)
    np.minimum.at(nearest, blocks.type_of[states[dy, dz, dx]], ticks)
    found = {blocks.types[n].name: float(nearest[n]) for n in np.flatnonzero(nearest < np.inf)}
    return {name: t * _THROUGH_ROCK if name in ORES else t for name, t in found.items()}


@lru_cache(maxsize=4)
def _sources(data: GameData, sight: Sight) -> NDArray[np.bool_]:
    blocks = source_blocks(data) if sight is Sight.SCAN else source_blocks(data) - ORES
    return data.blocks.mask(blocks) | crops.ripe(data)

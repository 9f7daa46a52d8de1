"""Turning what the bot sees into the snapshot that the resolver plans from."""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.situation import LentTool, Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership, stations
from aiplayer.skills.status_effects import FATIGUE, ticks_left
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.costs import JUMP_UP, STEP
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.search import find_blocks
from aiplayer_world.ticks import MINUTE

_SIDEWAYS, _UPWARDS = 40, 24  # blocks
_FOR_THE_WHOLE_JOB = 10 * MINUTE


def situation(actor: Actor) -> Situation:
    """What is cooking counts as held."""
    seen = Situation(
        usable(actor) + cooking(actor),
        frozenset(stations.placed(actor)),
        _distances(actor),
        actor.world.dimension,
        wear=_wear(actor),
        peaceful=actor.world.peaceful,
        everywhere=actor.sources.everywhere,
        climb=2 * len(actor.dimension.trail.cells) * JUMP_UP,
        lent_tools=lent_tools(actor),
        dig_stats=actor.world.dig_stats.under(_lasting_effects(actor)),
    )
    for source in actor.sources:
        seen = source.observe(actor, seen)
    # A time from memory includes a search, which says nothing of a source that is in sight.
    remembered = actor.tuning.pace.items()
    pace = {key: ticks for key, (ticks, origins) in remembered if not any(map(seen.sees, origins))}
    return replace(seen, pace=pace)


async def scan_for(actor: Actor, blocks: frozenset[str]) -> dict[str, float]:
    """The ticks to the nearest of these, sought far and wide; infinite if there is none."""
    if not (found := await nearest(actor, blocks, 1)):
        return dict.fromkeys(blocks, math.inf)
    return {actor.terrain.name(found[0]): math.dist(actor.world.motion.eye, found[0]) * STEP}


async def nearest(actor: Actor, blocks: frozenset[str], most: int) -> list[Pos]:
    """Of those that the bot may know of."""
    mask = actor.data.blocks.mask(blocks) & _sought_states(actor.sources, actor.tuning.sight)
    eye = actor.world.motion.eye
    radius, inside = actor.tuning.scan_radius, actor.dimension.hazards.inside
    found = await actor.think(find_blocks(actor.terrain, mask, eye, radius, most, inside))
    return [(x, y, z) for x, y, z in found.tolist()]


def holds(actor: Actor, goal: ItemGoal) -> bool:
    return actor.inventory.count(members(actor.data, goal.item)) >= goal.count


def usable(actor: Actor) -> Counter[str]:
    """What is in the backpack, but for the owner's valuables and worn-out lent tools."""
    return ownership.stock(actor) - Counter(stack.item for stack in ownership.on_loan(actor))


def lent_tools(actor: Actor) -> tuple[LentTool, ...]:
    blocks: Counter[Stack] = Counter()
    for stack in ownership.on_loan(actor):
        if stack.item in actor.sources.tools:
            blocks[stack.variant] += carried.blocks_left_in(actor, stack)
    return tuple(LentTool(*each) for each in sorted(blocks.items(), key=lambda it: it[0].key))


def _lasting_effects(actor: Actor) -> dict[str, int]:
    """A beacon renews its Haste, but a guardian's fatigue is cured or waited out."""
    effects = dict(actor.world.vitals.effects)
    if FATIGUE in effects and ticks_left(actor, FATIGUE) < _FOR_THE_WHOLE_JOB:
        del effects[FATIGUE]
    return effects


def cooking(actor: Actor) -> Counter[str]:
    counts: Counter[str] = Counter()
    for load in actor.landmarks.loads.values():
        counts[load.item] += load.count
    return counts


def _wear(actor: Actor) -> Counter[str]:
    wear, lent = Counter[str](), ownership.on_loan(actor)
    for stack in ownership.at_its_disposal(actor):
        if stack.item in actor.sources.tools and stack not in lent:
            wear[stack.item] += stack.damage
    return wear


def _distances(actor: Actor) -> dict[str, float]:
    """Roughly the ticks to the nearest block of each kind that is a source of something."""
    blocks, (x, y, z) = actor.data.blocks, actor.feet
    states = actor.terrain.region(
        (x - _SIDEWAYS, y - _UPWARDS, z - _SIDEWAYS), (x + _SIDEWAYS, y + _UPWARDS, z + _SIDEWAYS)
    )
    sought = _sought_states(actor.sources, actor.tuning.sight)
    dy, dz, dx = np.unravel_index(np.flatnonzero(sought.take(states)), states.shape)
    if actor.dimension.hazards.room().depth(x, z) <= _SIDEWAYS:
        inside = actor.dimension.hazards.inside(
            np.stack([dx + x - _SIDEWAYS, dy, dz + z - _SIDEWAYS], 1)
        )
        dy, dz, dx = dy[inside], dz[inside], dx[inside]
    ticks = np.hypot(dx - _SIDEWAYS, dz - _SIDEWAYS) * STEP + np.abs(dy - _UPWARDS) * JUMP_UP
    nearest = np.full(len(blocks.types), np.inf)
    np.minimum.at(nearest, blocks.type_of[states[dy, dz, dx]], ticks)
    return {blocks.types[n].name: float(nearest[n]) for n in np.flatnonzero(nearest < np.inf)}


@lru_cache(maxsize=4)
def _sought_states(sources: SourceIndex, sight: Sight) -> NDArray[np.bool_]:
    states = np.zeros(len(sources.data.blocks.type_of), np.bool_)
    for source in sources:
        if (mask := source.block_states(sources.data, sight)) is not None:
            states |= mask
    return states

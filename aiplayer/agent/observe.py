"""Turning what the bot sees into the snapshot that the resolver plans from."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aiplayer.planning.resolver import SOURCE_BLOCKS, Situation
from aiplayer.skills import stations
from aiplayer.skills.actor import Actor, Sight
from pathfinding.costs import JUMP_UP, STEP
from pathfinding.deposits import DEPOSITS
from world.gamedata import GameData

_SIDEWAYS, _UPWARDS = 40, 24  # blocks
_THROUGH_ROCK = 8  # times as slow as walking
_ORES = frozenset(block for deposit in DEPOSITS for block in deposit.blocks)


async def observe(actor: Actor) -> Situation:
    distances = _distances(actor)
    await actor.pause()  # looking and planning each take a good part of a tick
    return Situation(
        actor.inventory.counts(),
        frozenset(stations.placed(actor)),
        distances,
        actor.world.dimension,
    )


def _distances(actor: Actor) -> dict[str, float]:
    """Roughly the ticks to the nearest block of each kind that is a source of something."""
    blocks, (x, y, z) = actor.data.blocks, actor.feet
    states = actor.terrain.region(
        (x - _SIDEWAYS, y - _UPWARDS, z - _SIDEWAYS), (x + _SIDEWAYS, y + _UPWARDS, z + _SIDEWAYS)
    )
    sources = _sources(actor.data, actor.habits.sight)
    dy, dz, dx = np.nonzero(sources.take(states))
    ticks = np.hypot(dx - _SIDEWAYS, dz - _SIDEWAYS) * STEP + np.abs(dy - _UPWARDS) * JUMP_UP
    nearest = np.full(len(blocks.types), np.inf)
    np.minimum.at(nearest, blocks.type_of[states[dy, dz, dx]], ticks)
    found = {blocks.types[n].name: float(nearest[n]) for n in np.flatnonzero(nearest < np.inf)}
    return {name: t * _THROUGH_ROCK if name in _ORES else t for name, t in found.items()}


@lru_cache(maxsize=4)
def _sources(data: GameData, sight: Sight) -> NDArray[np.bool_]:
    return data.blocks.mask(SOURCE_BLOCKS if sight is Sight.SCAN else SOURCE_BLOCKS - _ORES)

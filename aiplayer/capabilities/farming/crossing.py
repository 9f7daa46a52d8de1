"""Walking straight across the beds of a field that is being worked.

A route keeps off farmland where it can, and so would go round by the edge to each next plant.
"""

import math
from collections.abc import Callable, Collection
from functools import partial
from itertools import product

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.collect import PICKUP_DELAY, drops_of
from aiplayer.skills.movement.path_executor import apply_steer
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.costs import STEP
from aiplayer_pathfinding.sites.fields import BEDS
from aiplayer_pathfinding.sites.stands import picks_up
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at

_CORNERS = tuple(product((-0.3, 0.3), repeat=2))  # of the body
_SOILS = ("farmland", "grass_block", "dirt")  # the step between them tramples nothing
_OPEN = frozenset({"air", "short_grass", *BEDS}) - {"farmland"}
_LOOKS_A_BLOCK, _FURTHEST = 3, 12
_SPARE_TICKS = 10
_MARGIN = 0.3  # blocks, as a drop lies only about where it was last reported


async def cross(actor: Actor, point: Vec, arrived: Callable[[], object]) -> bool:
    """False, without a step, unless there is only level soil on the way. The keys stay held."""
    motion, (x, _, z), y = actor.world.motion, point, actor.feet[1]
    if not (motion.on_ground and _is_over_beds(actor, point)):
        return False
    for _ in range(round(actor.distance(point) * STEP) + _SPARE_TICKS):
        if arrived():
            return True
        apply_steer(actor, Pilot(actor.grid, motion).towards(x, y, z))
        await actor.pause()
    actor.rest()
    return False


def _is_over_beds(actor: Actor, point: Vec) -> bool:
    (x0, _, z0), (x1, _, z1), y = actor.world.motion.position, point, actor.feet[1]
    if (length := actor.distance(point)) > _FURTHEST or abs(point[1] - y) > 1:
        return False
    looks = math.ceil(length * _LOOKS_A_BLOCK) or 1
    line = ((x0 + (x1 - x0) * n / looks, z0 + (z1 - z0) * n / looks) for n in range(looks + 1))
    cells = {block_at((x + dx, y, z + dz)) for x, z in line for dx, dz in _CORNERS}
    return all(_is_plain(actor, cell) for cell in cells)


def _is_plain(actor: Actor, cell: Pos) -> bool:
    soil, feet, head = (actor.terrain.name((cell[0], cell[1] + up, cell[2])) for up in (-1, 0, 1))
    return soil in _SOILS and feet in _OPEN and head == "air"


async def glean(actor: Actor, items: Collection[str], since: int) -> None:
    """Walk past the drops that lie on the beds, without a stop. `collect` gets any others."""
    world, passed = actor.world, set[Entity]()

    def is_in_reach(drop: Entity) -> bool:
        gone = drop.id not in world.entities
        return gone or picks_up(world.motion.position, drop.position, _MARGIN)

    while drops := [drop for drop in drops_of(actor, items, since) if drop not in passed]:
        drop = min(drops, key=lambda it: world.tick < it.born + PICKUP_DELAY)
        passed.add(drop)
        actor.doing(Stage.COLLECTING, block_at(drop.position))
        await cross(actor, _middle_of_its_cell(drop), partial(is_in_reach, drop))
    actor.rest()


def _middle_of_its_cell(drop: Entity) -> Vec:
    x, y, z = drop.position
    return math.floor(x) + 0.5, y, math.floor(z) + 0.5

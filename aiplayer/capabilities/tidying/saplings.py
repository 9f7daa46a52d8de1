"""Getting saplings: off the ground, from a felled tree's leaves, or from a living one's."""

import math

from aiplayer.capabilities.tidying import errands
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import clicks, ownership
from aiplayer.skills.inventory.collect import drops_of
from aiplayer_pathfinding.astar.trail import ground_height
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask, blocks_around
from aiplayer_world.ticks import MINUTE, SECOND

_ADRIFT = "7"  # the `distance` of a leaf that no log feeds, and that will decay
_CROWN, _CROWN_HEIGHT = 7, 30  # blocks from the foot
_WOOD, _WOOD_HEIGHT = 24, 10
_FROM_THE_GROUND = 5  # blocks
_LUCK = 5  # times the leaves that give a sapling on average; one try in 170 needs more
_WORTH_WAITING = 5  # leaves that will decay
_LONGEST_WAIT = 2 * MINUTE  # by then five in six have
_MOST_MISSES = 8


def held(actor: Actor, sapling: str) -> int:
    return ownership.spare(actor)[sapling]


async def get_saplings(actor: Actor, sapling: str, wanted: int, foot: Pos) -> None:
    """It may end with fewer. A living tree loses leaves only when the felled one has none left."""
    await errands.pick_up(actor, {sapling})
    blocks = actor.data.blocks
    chances = {
        block: drop.chance
        for block in actor.data.block_tags["leaves"]
        for drop in actor.data.drops[block]
        if drop.item == sapling
    }
    if held(actor, sapling) >= wanted or not (chances and await clicks.find_room(actor, [sapling])):
        return
    leaves = blocks.mask(chances) & actor.grid.materials.wild_leaves
    dying = leaves & blocks.where("distance", _ADRIFT)
    most = round(_LUCK / max(chances.values())) * wanted
    await _pluck(actor, sapling, wanted, _within_reach(actor, dying, foot, _CROWN)[:most])
    await _await_decay(actor, sapling, wanted, dying, foot)
    if held(actor, sapling) < wanted:
        await _pluck(actor, sapling, wanted, _within_reach(actor, leaves, foot, _WOOD)[: 2 * most])


def _within_reach(actor: Actor, leaves: Mask, foot: Pos, radius: int) -> list[Pos]:
    grounds: dict[tuple[int, int], int] = {}
    found = []
    for x, y, z in blocks_around(actor.terrain, leaves, foot, radius, _WOOD_HEIGHT)[:1000]:
        if (x, z) not in grounds:
            grounds[x, z] = ground_height(actor.grid, x, z, foot[1] - 2 * _WOOD_HEIGHT)
        if y - grounds[x, z] <= _FROM_THE_GROUND:
            found.append((x, y, z))
    return found


async def _pluck(actor: Actor, sapling: str, wanted: int, leaves: list[Pos]) -> None:
    """The low ones first, so that what drops is not caught by others."""
    grid, misses = actor.grid, 0
    while leaves and misses < _MOST_MISSES and held(actor, sapling) < wanted:
        feet = actor.feet
        leaves.remove(leaf := min(leaves, key=lambda pos: math.dist(pos, feet) + pos[1]))
        if not grid.materials.wild_leaves[actor.terrain.get(*leaf)]:
            continue
        if grid.off_limits(leaf) or grid.protection.home_at(leaf):
            continue
        if await errands.strike(actor, leaf):
            await errands.pick_up(actor, {sapling})
        else:
            misses += 1
            leaves = [each for each in leaves if math.dist(each, leaf) > 2]


async def _await_decay(actor: Actor, sapling: str, wanted: int, dying: Mask, foot: Pos) -> None:
    deadline = actor.world.tick + _LONGEST_WAIT
    while held(actor, sapling) < wanted and actor.world.tick < deadline:
        if len(blocks_around(actor.terrain, dying, foot, _CROWN, _CROWN_HEIGHT)) < _WORTH_WAITING:
            return
        await actor.pause(SECOND)
        if drops_of(actor, {sapling}, actor.world.tick):
            await errands.pick_up(actor, {sapling})

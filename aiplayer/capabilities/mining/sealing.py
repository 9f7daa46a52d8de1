"""Closing the openings between the bot's tunnels and a cave, so that nothing follows it in."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter
from aiplayer.skills.inventory import junk
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.materials import EMPTY, WATER
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import Face, Pos, beside

_WITHIN = 4  # blocks
_FRESH = 400  # ticks; an older drop has been left on purpose
_MOST_BLOCKS = 10  # a wider breach is a part of the cave

_TRIED = PerDimension[set[Pos]](set)  # what it has dug open again, it had a reason to


def openings(actor: Actor) -> list[Pos]:
    """The cells to fill from here, the furthest first; none if the bot is in the cave."""
    grid, feet = actor.grid, actor.feet
    cave = grid.protection.caves.around(feet, _WITHIN)
    body = _headroom([feet])
    onward = _headroom([leg.end for leg in actor.route[: 2 * _WITHIN]])
    if not cave or not cave.isdisjoint(body | onward) or _is_at_work(actor):
        return []
    trail = actor.dimension.trail.cells[-4 * _WITHIN :]
    # The door that it came in by is shut behind it. Any other part of its way stays open.
    way = body | onward | (_headroom(trail) if cave.isdisjoint(trail) else set())
    dug = grid.protection.builds.land.remembers
    cells = {
        outside if inside in way else inside
        for outside in cave
        for inside in (beside(outside, face) for face in Face)
        if dug(inside) and grid.flags(inside) & (EMPTY | WATER) == EMPTY
    } - _TRIED.of(actor)
    if len(cells) > _MOST_BLOCKS or not shelter.can_fill(actor, list(cells)):
        return []
    if not any(support_for(grid, actor.world.motion.eye, cell) for cell in cells):
        return []
    return sorted(cells, key=lambda cell: (-abs(cell[0] - feet[0]) - abs(cell[2] - feet[2]), cell))


def _is_at_work(actor: Actor) -> bool:
    """Whether ore still stands nearby, or lies there: a wall would shut it out."""
    for drop in actor.world.drops():
        fresh = (
            actor.world.tick - drop.born < _FRESH and actor.distance(drop.position) < _WITHIN + 2
        )
        if fresh and not (drop.item and junk.is_junk(actor.data, drop.item.item)):
            return True
    sought = TARGET_BLOCKS.of(actor)
    near = (pos for pos in actor.dimension.sightings.ores if actor.distance(pos) < _WITHIN + 2)
    return any(actor.terrain.name(p) in sought and not objection_to(actor.grid, p) for p in near)


def _headroom(stands: list[Pos]) -> set[Pos]:
    return {(x, y + rise, z) for x, y, z in stands for rise in range(3)}


async def seal(actor: Actor, cells: list[Pos]) -> None:
    _TRIED.of(actor).update(cells)
    for cell in cells:
        await shelter.fill(actor, cell)

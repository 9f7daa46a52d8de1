"""Closing the openings between the bot's tunnels and a cave, so that nothing follows it in."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.materials import EMPTY, WATER
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import Face, Pos, beside

_WITHIN = 4  # blocks
_MOST_BLOCKS = 10  # a wider breach is a part of the cave

_TRIED = PerDimension[set[Pos]](set)  # what it has dug open again, it had a reason to


def openings(actor: Actor) -> list[Pos]:
    """The cells to fill from here, the furthest first; none if the bot is in the cave."""
    grid, feet = actor.grid, actor.feet
    cave = grid.protection.caves.around(feet, _WITHIN)
    body = _headroom([feet])
    onward = _headroom([leg.end for leg in actor.route[: 2 * _WITHIN]])
    if not cave or not cave.isdisjoint(body | onward):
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


def _headroom(stands: list[Pos]) -> set[Pos]:
    return {(x, y + rise, z) for x, y, z in stands for rise in range(3)}


async def seal(actor: Actor, cells: list[Pos]) -> None:
    _TRIED.of(actor).update(cells)
    for cell in cells:
        await shelter.fill(actor, cell)

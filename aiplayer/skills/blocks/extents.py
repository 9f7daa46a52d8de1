"""The fields, pens and trees by a place, and how far each of them reaches."""

import math
from collections.abc import Callable, Collection, Iterator

from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.astar.local_search import pen_walked
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_pathfinding.sites.fields import FARMED, cell_of, field_cells
from aiplayer_world.geometry import Pos, block_at, foot_of
from aiplayer_world.landmarks import Holding, HoldingKind
from aiplayer_world.livestock import FODDER
from aiplayer_world.search import blocks_around

KINDS: tuple[HoldingKind, ...] = ("field", "pen", "tree")

_BARN = 12  # blocks from a place to the animals of a pen there
_STOREY, _TALLEST = 4, 32  # blocks: of a field or a pen, and of a tree


def nearest(
    actor: Actor, place: Pos, kinds: Collection[HoldingKind], within: int
) -> Holding | None:
    found = around(actor, place, kinds, within)
    return min(found, key=lambda it: it[0])[1] if found else None


def around(
    actor: Actor, place: Pos, kinds: Collection[HoldingKind], within: int
) -> list[tuple[float, Holding]]:
    return [each for kind in kinds for each in _FINDERS[kind](actor, place, within)]


def _fields(actor: Actor, place: Pos, within: int) -> Iterator[tuple[float, Holding]]:
    """One behind a fence is as near as that fence."""
    grid, mask, seen = actor.grid, actor.data.blocks.mask(FARMED), set[Pos]()
    for block in blocks_around(actor.terrain, mask, place, within + 1, _STOREY):
        cell = cell_of(actor.terrain, block)
        if not any((cell[0], cell[1] - down, cell[2]) in seen for down in range(2 * _STOREY)):
            seen.update(cells := field_cells(grid, cell) or [cell])
            away = min(math.dist(it[::2], place[::2]) for it in cells)
            if (away := away - bool(grid.protection.enclosures.around(cell))) <= within:
                yield away, Holding.round("field", cells, _STOREY)


def _pens(actor: Actor, place: Pos, within: int) -> Iterator[tuple[float, Holding]]:
    """One under a roof is known only by its animals. A lane between two fences is none."""
    grid, (_, y, _) = actor.grid, place
    herd = [mob.position for mob in actor.world.entities.values() if mob.kind in FODDER]
    pens: list[Enclosure] = [pen for pen in grid.protection.enclosures.each if pen.sure]
    for mob in (mob for mob in herd if math.dist(mob, place) <= _BARN):
        if not any(block_at(mob) in pen for pen in pens):
            pens += filter(None, [pen_walked(grid, mob)])
    for pen in pens:
        if (away := pen.distance(place) - 1) <= within:
            edge = pen.outermost()
            stocked = any(block_at(mob) in pen for mob in herd)
            if stocked or pen_walked(grid, foot_of((edge[0][0], y, edge[0][1]))):
                corners = [(x, y - _STOREY, z) for x, z in edge]
                yield max(away, 0), Holding.round("pen", corners, 2 * _STOREY + 1)


def trees_around(actor: Actor, place: Pos, within: int) -> Iterator[tuple[float, Holding]]:
    """With the saplings."""
    blocks, seen = actor.data.blocks, list[Holding]()
    mask = actor.grid.protection.builds.signs.trunk | blocks.mask(actor.data.block_tags["saplings"])
    for log in blocks_around(actor.terrain, mask, place, within, _STOREY):
        if not any(log in tree for tree in seen):
            seen.append(tree_of(actor, log))
            yield math.dist(log[::2], place[::2]), seen[-1]


def tree_of(actor: Actor, log: Pos) -> Holding:
    """Of one that is half felled or yet to grow, the column."""
    stands = actor.grid.protection.builds.signs.trunk[actor.terrain.get(*log)]
    return Holding.round("tree", tree_at(actor.grid, log)[0] if stands else [log], _TALLEST)


_FINDERS: dict[HoldingKind, Callable[[Actor, Pos, int], Iterator[tuple[float, Holding]]]] = {
    "field": _fields,
    "pen": _pens,
    "tree": trees_around,
}

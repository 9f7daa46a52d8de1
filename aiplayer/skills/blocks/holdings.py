"""The fields, pens and trees that are somebody else's, by a sign or by an owner's word."""

import math
from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import replace

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import sign_words
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.astar.local_search import pen_walked
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_pathfinding.sites.fields import FARMED, cell_of, field_cells
from aiplayer_world.geometry import Face, Pos, beside, block_at, foot_of
from aiplayer_world.landmarks import Holding, HoldingKind, Whose
from aiplayer_world.livestock import FODDER
from aiplayer_world.search import blocks_around
from aiplayer_world.ticks import MINUTE

KINDS: tuple[HoldingKind, ...] = ("field", "pen", "tree")

_BY_A_SIGN, _ORCHARD, _BARN = 3, 8, 12  # blocks
_STOREY, _TALLEST = 4, 32  # blocks: of a field or a pen, and of a tree
_SIGNS_A_TICK, _TEXTS_A_TICK = 3, 24  # followed up, and only read for each of those
_AT_THE_FENCE = 2  # blocks from the inside
_RECENT = 2 * MINUTE
_CONTAINERS = ("chest", "barrel", "shulker_box")

_READ = PerDimension[object](lambda: None)  # all that the last reading went by
_WORKED = PerDimension[dict[HoldingKind, tuple[int, Pos]]](dict)  # when and where, last


def check(actor: Actor, pos: Pos, kind: HoldingKind) -> None:
    """Raises Failure if the field, pen or tree there is one to leave alone."""
    if holding := actor.grid.protection.holding_at(pos, kind):
        raise refusal(holding)


def check_none_near(actor: Actor, pos: Pos, kind: HoldingKind, within: float) -> None:
    """For an order that has found nothing else: it must not say that there is none."""
    known = (it for it in actor.grid.protection.holdings() if it.kind == kind)
    if near := [it for it in known if it.distance(pos) <= within]:
        raise refusal(min(near, key=lambda it: it.distance(pos)))


def refusal(holding: Holding) -> Failure:
    reason = Reason.SIGNED if holding.sign else Reason.NEIGHBOURS
    return Failure(reason, holding.sign or holding.middle, cause=holding.kind)


def is_ours(actor: Actor, pos: Pos) -> bool:
    """Whether an owner has said so, or has put their name on it."""
    known = (*actor.landmarks.holdings.values(), *actor.grid.protection.signed)
    return any(it.whose == "ours" and pos in it for it in known)


def note(actor: Actor, holding: Holding) -> None:
    """An owner's word. It overrules an earlier one, and any sign."""
    known, protection = actor.landmarks.holdings, actor.grid.protection
    for older in [it for it in known.values() if it.is_like(holding)]:
        del known[older.low]
    known[holding.low] = replace(holding, sign=None)
    protection.signed = tuple(it for it in protection.signed if not it.is_like(holding))


def note_order_for(actor: Actor, pos: Pos, kind: HoldingKind) -> None:
    """What was only the wrong one for an earlier order may well be the right one for this."""
    known, slack = actor.landmarks.holdings, _AT_THE_FENCE * (kind == "pen")
    for it in list(known.values()):
        if it.whose == "spared" and it.kind == kind and it.distance(pos) <= slack:
            del known[it.low]


def note_work(actor: Actor, pos: Pos, kind: HoldingKind) -> None:
    """For an owner's "not that one" to be about."""
    _WORKED.of(actor)[kind] = actor.world.tick, pos


def last_worked(actor: Actor, kinds: Collection[HoldingKind]) -> Holding | None:
    worked = _WORKED.of(actor).items()
    sites = sorted(
        ((tick, pos, kind) for kind, (tick, pos) in worked if kind in kinds), reverse=True
    )
    for tick, pos, kind in sites:
        if tick + _RECENT > actor.world.tick or actor.distance(pos) < _BARN:
            return (
                _tree(actor, pos) if kind == "tree" else nearest(actor, pos, [kind], _AT_THE_FENCE)
            )
    return None


def nearest(
    actor: Actor, place: Pos, kinds: Collection[HoldingKind], within: int
) -> Holding | None:
    found = _around(actor, place, kinds, within)
    return min(found, key=lambda it: it[0])[1] if found else None


def read_signs(
    actor: Actor, place: Pos, owners: Collection[str], most: int
) -> Generator[None, None, None]:
    """Bring `protection.signed` up to date, once the fences have been surveyed.

    A sign on the fence round the whole base is the owner's, and so is all that the bot has made.
    """
    protection, marks, texts = actor.grid.protection, actor.landmarks, actor.world.signs
    said: dict[Pos, Whose] = {}
    for count, pos in enumerate(sorted(texts, key=lambda it: math.dist(it, place)), 1):
        if len(said) >= most or (count > _TEXTS_A_TICK * most):
            break
        if whose := sign_words.whose(texts.get(pos, ()), owners):
            said[pos] = whose
        if count % (_TEXTS_A_TICK * _SIGNS_A_TICK) == 0:
            yield
    own = [*marks.homes, *marks.chests, *marks.plots, *(pen.low for pen in marks.pens.values())]
    land = protection.builds.land.revision, protection.enclosures
    if (basis := (said, land, own, tuple(marks.holdings.values()))) == _READ.of(actor):
        return
    found = []
    for count, (sign, whose) in enumerate(said.items(), 1):
        for marked in _marked_by(actor, sign):
            overruled = any(map(marked.is_like, marks.holdings.values()))
            if not (overruled or any(pos in marked for pos in own)):
                found.append(replace(marked, whose=whose, sign=sign))
        if count % _SIGNS_A_TICK == 0:
            yield
    protection.signed = tuple(found)
    _READ.set(actor, basis)


def _marked_by(actor: Actor, sign: Pos) -> list[Holding]:
    """The nearest thing that its words fit, or all that are as near. A chest's sign marks none."""
    terrain, post = actor.terrain, sign
    if terrain.name(sign).endswith("_wall_sign"):
        post = beside(sign, Face[terrain.properties(sign)["facing"].upper()].opposite)
    if any(terrain.name(it).endswith(_CONTAINERS) for it in (post, beside(sign, Face.DOWN))):
        return []
    kinds = sign_words.kinds_named(actor.world.signs.get(sign, ()))
    if kinds == ["tree"]:
        return [tree for _, tree in _trees(actor, post, _ORCHARD)]
    found = _around(actor, post, kinds or KINDS, _BY_A_SIGN)
    least = min((distance for distance, _ in found), default=0)
    return [holding for distance, holding in found if distance <= least]


def _around(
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


def _trees(actor: Actor, place: Pos, within: int) -> Iterator[tuple[float, Holding]]:
    """With the saplings."""
    blocks, seen = actor.data.blocks, list[Holding]()
    mask = actor.grid.protection.builds.signs.trunk | blocks.mask(actor.data.block_tags["saplings"])
    for log in blocks_around(actor.terrain, mask, place, within, _STOREY):
        if not any(log in tree for tree in seen):
            seen.append(_tree(actor, log))
            yield math.dist(log[::2], place[::2]), seen[-1]


def _tree(actor: Actor, log: Pos) -> Holding:
    """Of one that is half felled or yet to grow, the column."""
    stands = actor.grid.protection.builds.signs.trunk[actor.terrain.get(*log)]
    return Holding.round("tree", tree_at(actor.grid, log)[0] if stands else [log], _TALLEST)


_FINDERS: dict[HoldingKind, Callable[[Actor, Pos, int], Iterator[tuple[float, Holding]]]] = {
    "field": _fields,
    "pen": _pens,
    "tree": _trees,
}

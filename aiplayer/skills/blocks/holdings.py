"""The fields, pens and trees that are somebody else's, by a sign or by an owner's word."""

import math
from collections.abc import Collection, Generator
from dataclasses import replace

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import sign_words
from aiplayer.skills.blocks.extents import KINDS, around, nearest, tree_of, trees_around
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.landmarks import Holding, HoldingKind, Whose
from aiplayer_world.ticks import MINUTE

_BY_A_SIGN, _ORCHARD, _STILL_THERE = 3, 8, 12  # blocks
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
        if tick + _RECENT > actor.world.tick or actor.distance(pos) < _STILL_THERE:
            return (
                tree_of(actor, pos)
                if kind == "tree"
                else nearest(actor, pos, [kind], _AT_THE_FENCE)
            )
    return None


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
        return [tree for _, tree in trees_around(actor, post, _ORCHARD)]
    found = around(actor, post, kinds or KINDS, _BY_A_SIGN)
    least = min((distance for distance, _ in found), default=0)
    return [holding for distance, holding in found if distance <= least]

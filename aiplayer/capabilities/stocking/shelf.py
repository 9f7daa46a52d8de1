"""The chests that a stock is kept in: which they are, what they hold, and when to look again.

A server tells what a chest holds only to whoever opens it. But everybody near sees its lid move.
"""

from collections.abc import Mapping
from typing import NamedTuple

from aiplayer.capabilities.storage import chests, containers, named_chests
from aiplayer.jobs.intake import Intake
from aiplayer.planning.goals import members
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE, SECOND

# A hopper or a command moves no lid. So it also looks, less often while nothing changes.
_SOONEST, _LATEST = MINUTE, 5 * MINUTE
_OWN_LID = 2 * SECOND  # after a look, in which a lid that moves is taken for the bot's doing


class _Look(NamedTuple):
    tick: int
    contents: Mapping[str, int]
    good_for: int  # ticks


_LOOKS = PerDimension[dict[Pos, _Look]](dict)
_SEEN_OPEN = PerDimension[dict[Pos, int]](dict)  # the tick, for barrels, which have no lid


def chest_meant(intake: Intake) -> Pos | None:
    """The one that the order is a permit for. None: those that are allowed, or a new one."""
    try:
        return next(iter(named_chests.meant(intake, all_round=True)), None)
    except Failure as failure:
        if failure.reason is not Reason.NO_CHEST or intake.intent.words:  # "this chest"
            raise
        return None


def places(actor: Actor, at: Pos | None) -> list[Pos]:
    if at:
        return [at]
    shared = chests.shared(actor)
    return [pos for pos in chests.usable(actor) if pos in shared] or shared


def held(actor: Actor, at: Pos | None, item: str) -> int:
    """As last seen. What the bot has banked there is not the owner's yet."""
    items, total = members(actor.data, item), 0
    for pos in places(actor, at):
        contents, banked = _contents(actor, pos), actor.landmarks.banks.get(pos, {})
        total += sum(max(0, n - banked.get(key, 0)) for key, n in contents.items() if key in items)
    return total


def stale(actor: Actor, at: Pos | None) -> list[Pos]:
    return [pos for pos in places(actor, at) if _is_stale(actor, pos)]


def _is_stale(actor: Actor, pos: Pos) -> bool:
    look, now = _LOOKS.of(actor).get(pos), actor.world.tick
    if look is None or now >= look.tick + look.good_for:
        return True
    if actor.terrain.properties(pos).get("open") == "true":
        _SEEN_OPEN.of(actor)[pos] = now
        return False
    lids = [actor.world.lids.get(half, (0, 0)) for half in containers.halves(actor, pos)]
    moved, users = max(*lids, (_SEEN_OPEN.of(actor).get(pos, 0), 0))
    return moved > look.tick + _OWN_LID and not users


async def look_into(actor: Actor, pos: Pos) -> None:
    expected, last = _contents(actor, pos), _LOOKS.of(actor).get(pos)
    with chests.among(actor, [pos]):
        await chests.look_into(actor, pos)
    unchanged = chests.contents(actor, pos) == expected
    note_contents(actor, pos, min(2 * last.good_for, _LATEST) if last and unchanged else _SOONEST)


def note_contents(actor: Actor, pos: Pos, good_for: int = _SOONEST) -> None:
    """Call when the bot has just had it open."""
    _LOOKS.of(actor)[pos] = _Look(actor.world.tick, chests.contents(actor, pos) or {}, good_for)


def _contents(actor: Actor, pos: Pos) -> Mapping[str, int]:
    """The landmarks have only the allowed chests."""
    look = _LOOKS.of(actor).get(pos)
    return actor.landmarks.chests.get(pos, look.contents if look else None) or {}

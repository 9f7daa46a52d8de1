"""The chests, barrels and shulker boxes that the bot may open, and what it has seen in them."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from aiplayer.capabilities.storage import containers
from aiplayer.capabilities.storage.containers import (
    CHESTS,
    ENDER_CHEST,
    OWN_CHEST,
    StorageReason,
)
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, elsewhere, tolerating
from aiplayer.skills.inventory import ownership
from aiplayer.skills.inventory.provenance import variants_in
from aiplayer.skills.inventory.windows import closing_windows, is_gone, open_window, return_to
from aiplayer.skills.movement import doors
from aiplayer.skills.players.pointing import Pointing
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack, Window, is_bare, variant_of

_NEAR_A_PLAYER = 12  # blocks; leave for good is not given by a glance across the yard
UNUSABLE = (
    *NO_WAY,
    Reason.OUT_OF_SIGHT,
    Reason.CHEST_LOCKED,
    Reason.UNREADABLE,
    StorageReason.CHEST_RIGGED,
)
_ONLY = PerJob[str](str)  # the kind of chest that the order names
_AMONG = PerJob[Collection[Pos]](tuple)  # the very chests that it names
_SEEN = PerJob[dict[Pos, dict[str, int]]](dict)  # in those of them that are not remembered


def allowed(actor: Actor, owners: Collection[str] | None = None) -> list[Pos]:
    """Those that these owners have allowed, or else those of the order at hand; nearest first."""
    marks, serving = actor.landmarks, actor.job.serving if owners is None else owners
    theirs = (pos for pos in marks.chests if marks.belongs_to("chest", pos, serving))
    if owners is None and (named := _AMONG.of(actor)):
        theirs = (pos for pos in named if not is_forbidden(actor, pos))
    if owners is None and (kind := _ONLY.of(actor)):
        theirs = (pos for pos in theirs if containers.is_a(actor, pos, kind))
    feet = actor.feet
    return sorted(theirs, key=lambda pos: math.dist(pos, feet))


@contextmanager
def only(actor: Actor, kind: str | None) -> Iterator[None]:
    """Meanwhile, no other kind of chest counts as allowed."""
    _ONLY.set(actor, kind or "")
    try:
        yield
    finally:
        _ONLY.set(actor, "")


@contextmanager
def among(actor: Actor, named: Collection[Pos]) -> Iterator[None]:
    """An order is a permit: meanwhile these chests are allowed, and if there are any, no others."""
    before = _AMONG.of(actor)
    _AMONG.set(actor, named or before)
    try:
        yield
    finally:
        _AMONG.set(actor, before)


def contents(actor: Actor, pos: Pos) -> Mapping[str, int] | None:
    """By key, what a chest held when the bot last looked. None if it never has."""
    return actor.landmarks.chests.get(pos, _SEEN.of(actor).get(pos))


def are_named(actor: Actor) -> bool:
    return bool(_AMONG.of(actor) or _ONLY.of(actor))


def nearest(actor: Actor) -> Pos:
    """Of those allowed. Raises Failure if there is none."""
    if not (places := allowed(actor)):
        raise none_allowed(actor)
    return places[0]


def shared(actor: Actor) -> list[Pos]:
    """The allowed chests in which an owner finds what the bot has put there."""
    return [pos for pos in allowed(actor) if not containers.is_a(actor, pos, ENDER_CHEST)]


def none_allowed(actor: Actor, owners: Collection[str] | None = None) -> Failure:
    """Why there is no chest to use here."""
    if owners is None and (kind := _ONLY.of(actor)):
        return Failure(StorageReason.NO_SUCH_CHEST, item=kind)
    for chest in actor.atlas.chests(actor.job.serving if owners is None else owners):
        if chest.dimension != actor.world.dimension:
            return elsewhere("chest", *chest)
    return Failure(Reason.NO_CHEST)


def known(actor: Actor) -> dict[Pos, Mapping[str, int]]:
    """What may be taken, as last seen, from the chests that have not failed lately."""
    remembered = ((pos, contents(actor, pos)) for pos in usable(actor))
    return {
        pos: dict(Counter(takeable(held)) - Counter(actor.landmarks.banks.get(pos, {})))
        for pos, held in remembered
        if held is not None
    }


def stock(actor: Actor) -> Counter[str]:
    """All that is `known`, together."""
    total: Counter[str] = Counter()
    for held in known(actor).values():
        total.update(held)
    return total


def unlike(actor: Actor) -> dict[Pos, Counter[Stack]]:
    """By variant, the rest of what those chests hold: named, enchanted or otherwise not plain."""
    remembered = ((pos, contents(actor, pos) or {}) for pos in usable(actor))
    return {
        pos: Counter({variant_of(key): n for key, n in held.items() if not is_bare(key)})
        for pos, held in remembered
    }


def takeable(contents: Mapping[str, int]) -> dict[str, int]:
    """Of what is remembered of a chest by key, the plain items."""
    return {key: count for key, count in contents.items() if is_bare(key)}


def as_stacks(contents: Mapping[str, int]) -> list[Stack]:
    """One for each key, however many slots it fills."""
    return [replace(variant_of(key), count=count) for key, count in contents.items() if count]


def unseen(actor: Actor) -> list[Pos]:
    """Allowed chests that the bot has yet to look into, the nearest first."""
    return [pos for pos in usable(actor) if contents(actor, pos) is None]


def way(actor: Actor, pos: Pos) -> float:
    """Roughly the blocks of walking, with a staircase for the height."""
    x, y, z = actor.feet
    return math.hypot(pos[0] - x, pos[2] - z) + 2 * abs(pos[1] - y)


def nearest_first(actor: Actor, places: Iterable[Pos]) -> list[Pos]:
    return sorted(places, key=lambda pos: way(actor, pos))


def is_chest(actor: Actor, pos: Pos) -> bool:
    return actor.terrain.name(pos) in CHESTS


def wiring(actor: Actor, pos: Pos) -> str | None:
    return containers.wiring(actor, containers.halves(actor, pos))


def listed_half(actor: Actor, pos: Pos) -> Pos:
    """Either half of a double chest stands for both, and only one is remembered."""
    other = containers.other_half(actor, pos)
    return other if other and other in actor.landmarks.chests else pos


def allow(actor: Actor, pos: Pos) -> None:
    actor.landmarks.chests.setdefault(pos, None)
    for half in containers.halves(actor, pos):
        actor.landmarks.leaves.pop(_leave_for(half), None)


def forbid(actor: Actor, pos: Pos) -> None:
    """Withdraw the leave to use a chest, whichever half of it was allowed. No order restores it."""
    _forget(actor, pos)
    actor.landmarks.leaves[_leave_for(pos)] = False


def is_forbidden(actor: Actor, pos: Pos) -> bool:
    leaves = actor.landmarks.leaves
    return any(leaves.get(_leave_for(half)) is False for half in containers.halves(actor, pos))


def _leave_for(pos: Pos) -> str:
    return "chest {} {} {}".format(*pos)


def _forget(actor: Actor, pos: Pos) -> None:
    for half in containers.halves(actor, pos):
        actor.landmarks.chests.pop(half, None)


def meant_by(actor: Actor, player: Entity) -> Pos | None:
    """The chest that a player looks at, or else the nearest in sight that sets nothing off."""
    pos = Pointing(actor, player).block(CHESTS, lambda pos: not wiring(actor, pos))
    near = pos and math.dist(pos, player.position) <= _NEAR_A_PLAYER
    return listed_half(actor, pos) if pos and near else None


async def look_into(actor: Actor, pos: Pos) -> None:
    async with opened(actor, pos):
        pass


async def look_for(actor: Actor, items: Collection[str], count: int, within: int = 64) -> None:
    """In those nearby that it has never opened, until it knows of so many of one of these."""
    for chest in unseen(actor):
        known = stock(actor) + ownership.stock(actor)
        if way(actor, chest) <= within and all(known[item] < count for item in items):
            await look_round(actor, [chest])


async def look_round(actor: Actor, places: Iterable[Pos]) -> list[Pos]:
    """Look into each, the nearest next. Returns those that it could open."""
    left, seen = list(places), []
    while left:
        left.remove(pos := min(left, key=lambda pos: way(actor, pos)))
        with tolerating(*UNUSABLE, Reason.CHEST_GONE):
            await look_into(actor, pos)
            seen.append(pos)
    return seen


@asynccontextmanager
async def opened(actor: Actor, pos: Pos) -> AsyncIterator[Window]:
    """However the visit ends, what the chest then holds is remembered."""
    chests = actor.landmarks.chests
    named = pos in _AMONG.of(actor) and not is_forbidden(actor, pos)
    if not (pos in chests or named or actor.landmarks.stations.get(pos) == OWN_CHEST):
        raise Failure(Reason.NO_CHEST)
    actor.doing(Stage.AT_CHEST, pos)
    try:
        with closing_windows(actor):
            window = await _open(actor, pos)
            try:
                yield window
            finally:
                if pos in chests:  # the owner may have had it forgotten meanwhile
                    _forget(actor, pos)  # with both halves listed, everything would count twice
                    chests |= dict.fromkeys(_ways_into(actor, pos), _contents(window))
                else:
                    _SEEN.of(actor)[pos] = _contents(window)
        await doors.put_back(actor)  # a trapdoor that covered it
    except Failure as failure:
        if is_gone(actor, pos, CHESTS):
            chests.pop(pos, None)
            raise Failure(Reason.CHEST_GONE, pos) from failure
        if failure.reason in UNUSABLE:
            actor.blacklist.add(Ban(Act.USE, pos, "unusable"))
        raise


async def _open(actor: Actor, pos: Pos) -> Window:
    if not await return_to(actor, pos, CHESTS):
        raise Failure(Reason.CHEST_GONE, pos)
    containers.keep_clear_of_the_lid(actor, pos)
    if wiring(actor, pos) == "explosive":
        raise Failure(StorageReason.CHEST_RIGGED, pos)
    if window := await open_window(actor, pos, containers.WINDOWS):
        return window
    unread = actor.inventory.open and not actor.inventory.open.syncs
    raise Failure(Reason.UNREADABLE if unread else Reason.CHEST_LOCKED, pos)


def own_slots(window: Window) -> range:
    return range(window.storage.start)


def stacks_in(window: Window) -> list[Stack]:
    return [stack for slot in own_slots(window) if (stack := window.slots[slot])]


def _contents(window: Window) -> dict[str, int]:
    return {variant.key: count for variant, count in variants_in(stacks_in(window)).items()}


def _ways_into(actor: Actor, pos: Pos) -> list[Pos]:
    """Every ender chest shows the same things."""
    if not containers.is_a(actor, pos, ENDER_CHEST):
        return [pos]
    return [pos, *(at for at in actor.landmarks.chests if containers.is_a(actor, at, ENDER_CHEST))]


def usable(actor: Actor) -> list[Pos]:
    """Of ender chests only the nearest, or their contents would count several times."""
    sound = [
        pos
        for pos in allowed(actor)
        if not is_gone(actor, pos, CHESTS) and not actor.blacklist.against(Act.USE, pos)
    ]
    ender = [pos for pos in sound if containers.is_a(actor, pos, ENDER_CHEST)]
    return [pos for pos in sound if pos not in ender[1:]]

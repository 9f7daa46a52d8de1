"""Taking from and putting into the chests, barrels and shulker boxes that the owner has allowed."""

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
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, elsewhere, tolerating
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer.skills.inventory.provenance import Origin, variants_in
from aiplayer.skills.inventory.transfers import Transfer, TransferKind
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


def unseen(actor: Actor) -> list[Pos]:
    """Allowed chests that the bot has yet to look into, the nearest first."""
    return [pos for pos in usable(actor) if contents(actor, pos) is None]


def way(actor: Actor, pos: Pos) -> float:
    """Roughly the blocks of walking, with a staircase for the height."""
    x, y, z = actor.feet
    return math.hypot(pos[0] - x, pos[2] - z) + 2 * abs(pos[1] - y)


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


async def look_round(actor: Actor, places: Iterable[Pos]) -> list[Pos]:
    """Look into each, the nearest next. Returns those that it could open."""
    left, seen = list(places), []
    while left:
        left.remove(pos := min(left, key=lambda pos: way(actor, pos)))
        with tolerating(*UNUSABLE, Reason.CHEST_GONE):
            await look_into(actor, pos)
            seen.append(pos)
    return seen


async def withdraw(
    actor: Actor,
    step: Step,
    taken: Counter[str] | None = None,
    *,
    bidden: bool = False,
    variant: Stack | None = None,
) -> None:
    """Take exactly the step's count. If the chest has less, take that, and say so.

    Only when `bidden` by an owner does it go on to the stacks that are not plain, or else
    to the one `variant`.
    """
    assert step.chest
    taken = Counter() if taken is None else taken
    target = taken[step.item] + step.count
    async with opened(actor, step.chest) as window:
        while (short := target - taken[step.item]) > 0:
            sources = clicks.slots_with(actor, step.item, own_slots(window))
            stacks = ((slot, it) for slot in sources if (it := window.slots[slot]))
            free = ((slot, it) for slot, it in stacks if bidden or ownership.may_draw(it))
            if variant:
                free = ((slot, it) for slot, it in stacks if it.variant == variant)
            if (found := next(free, None)) is None:
                raise Failure(Reason.NOT_IN_CHEST, step.chest, step.item)
            source, stack = found
            await clicks.make_room_for(actor, {step.item: short})
            if not await clicks.find_room(actor, [stack]):
                raise Failure(Reason.FULL, item=step.item)
            if not await move(actor, TransferKind.WITHDRAW, step.chest, source, short, taken):
                raise Failure(Reason.CHEST_LOCKED, step.chest)  # a plugin lets it look, and no more
            for_itself = not bidden and (variant or not actor.ordered[step.item])
            if for_itself and carried.is_gear(actor, stack):
                actor.provenance.lent_by(stack.variant, actor.located(step.chest))


async def put_in(
    actor: Actor,
    pos: Pos,
    item: str,
    up_to: int,
    stored: Counter[str],
    kind: TransferKind = TransferKind.DEPOSIT,
) -> None:
    while portions := clicks.portions_to_give(actor, item, max(0, up_to - stored[item])):
        source, part = portions[0]
        if not await move(actor, kind, pos, source, part.count, stored):
            return


async def move(
    actor: Actor,
    kind: TransferKind,
    pos: Pos,
    source: int,
    most: int,
    credit: Counter[str] | None = None,
) -> int:
    """Up to `most` of one stack of the open window. With no answer, the transfer stays open."""
    window = actor.inventory.window
    if actor.inventory.open is None or (stack := window.slots[source]) is None:
        raise Failure(Reason.NO_ANSWER)
    item, held = stack.item, actor.inventory.count(stack.item)
    transfer = Transfer(kind, item, min(most, stack.count), actor.located(pos), held)
    transfer.credit = transfer.credit if credit is None else credit
    transfer.stored, transfer.by_cursor = transfer.among(stacks_in(window)), most < stack.count
    transfer.unlike = () if stack.plain else (replace(stack, count=transfer.count),)
    targets = window.storage if kind.fetches else own_slots(window)
    moved: Counter[str] = Counter()
    with actor.ledger.making(transfer):
        try:
            return await clicks.move(actor, source, targets, most, moved)
        finally:
            if window.syncs >= window.syncs_due:
                actor.ledger.close(transfer, moved[item])
            if kind.fetches:
                origin = Origin.OWN if kind is TransferKind.UNBANK else Origin.CHEST
                actor.provenance.gained(replace(stack, count=moved[item]), origin)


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

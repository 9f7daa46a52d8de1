"""Taking from and putting into the chests, barrels and shulker boxes that the owner has allowed."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace

from aiplayer.capabilities.storage import containers
from aiplayer.capabilities.storage.containers import (
    CHESTS,
    ENDER_CHEST,
    OWN_CHEST,
    SHULKER_BOX,
    StorageReason,
)
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, elsewhere, tolerating
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer.skills.inventory.provenance import Origin
from aiplayer.skills.inventory.transfers import Fate, Loss, Transfer, TransferKind
from aiplayer.skills.inventory.windows import closing_windows, is_gone, open_window, return_to
from aiplayer.skills.movement import doors
from aiplayer.skills.players.people import eye_of, looked_at_by
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Face, Pos, beside, block_at
from aiplayer_world.inventory import Stack, Window, is_bare, variant_of
from aiplayer_world.search import blocks_around
from aiplayer_world.sight import aim

_NEAR_A_PLAYER, _A_STOREY = 8, 4  # blocks, sideways and up or down
_CLOCKWISE = {"north": Face.EAST, "east": Face.SOUTH, "south": Face.WEST, "west": Face.NORTH}
_UNUSABLE = (
    *NO_WAY,
    Reason.OUT_OF_SIGHT,
    Reason.CHEST_LOCKED,
    Reason.UNREADABLE,
    StorageReason.CHEST_RIGGED,
)
_ONLY = PerJob[str](str)  # the kind of chest that the order names


def allowed(actor: Actor, owners: Collection[str] | None = None) -> list[Pos]:
    """The chests of these owners, by default of those whom the bot is serving; nearest first."""
    marks, feet = actor.landmarks, actor.feet
    owners = actor.job.serving if owners is None else owners
    theirs = (pos for pos in marks.chests if marks.belongs_to("chest", pos, owners))
    if kind := _ONLY.of(actor):
        theirs = (pos for pos in theirs if containers.is_a(actor, pos, kind))
    return sorted(theirs, key=lambda pos: math.dist(pos, feet))


@contextmanager
def only(actor: Actor, kind: str | None) -> Iterator[None]:
    """Meanwhile, no other kind of chest counts as allowed."""
    _ONLY.set(actor, kind or "")
    try:
        yield
    finally:
        _ONLY.set(actor, "")


def shared(actor: Actor) -> list[Pos]:
    """The allowed chests in which an owner finds what the bot has put there."""
    return [pos for pos in allowed(actor) if not containers.is_a(actor, pos, ENDER_CHEST)]


def none_allowed(actor: Actor, owners: Collection[str] | None = None) -> Failure:
    """Why there is no chest to use here."""
    if kind := _ONLY.of(actor):
        return Failure(StorageReason.NO_SUCH_CHEST, item=kind)
    for chest in actor.atlas.chests(actor.job.serving if owners is None else owners):
        if chest.dimension != actor.world.dimension:
            return elsewhere("chest", *chest)
    return Failure(Reason.NO_CHEST)


def known(actor: Actor) -> dict[Pos, Mapping[str, int]]:
    """What may be taken, as last seen, from the chests that have not failed lately."""
    remembered = ((pos, actor.landmarks.chests[pos]) for pos in _usable(actor))
    return {
        pos: dict(Counter(takeable(contents)) - Counter(actor.landmarks.banks.get(pos, {})))
        for pos, contents in remembered
        if contents is not None
    }


def unlike(actor: Actor) -> dict[Pos, Counter[Stack]]:
    """By variant, the rest of what those chests hold: named, enchanted or otherwise not plain."""
    remembered = ((pos, actor.landmarks.chests[pos] or {}) for pos in _usable(actor))
    return {
        pos: Counter({variant_of(key): n for key, n in contents.items() if not is_bare(key)})
        for pos, contents in remembered
    }


def takeable(contents: Mapping[str, int]) -> dict[str, int]:
    """Of what is remembered of a chest by key, the plain items."""
    return {key: count for key, count in contents.items() if is_bare(key)}


def unseen(actor: Actor) -> list[Pos]:
    """Allowed chests that the bot has yet to look into, the nearest first."""
    return [pos for pos in _usable(actor) if actor.landmarks.chests[pos] is None]


def way(actor: Actor, pos: Pos) -> float:
    """Roughly the blocks of walking, with a staircase for the height."""
    x, y, z = actor.feet
    return math.hypot(pos[0] - x, pos[2] - z) + 2 * abs(pos[1] - y)


def is_chest(actor: Actor, pos: Pos) -> bool:
    return actor.terrain.name(pos) in CHESTS


def wiring(actor: Actor, pos: Pos) -> str | None:
    return containers.wiring(actor, [*filter(None, (pos, _other_half(actor, pos)))])


def listed_half(actor: Actor, pos: Pos) -> Pos:
    """Either half of a double chest stands for both, and only one is remembered."""
    other = _other_half(actor, pos)
    return other if other and other in actor.landmarks.chests else pos


def forget(actor: Actor, pos: Pos) -> None:
    """Withdraw the leave to use a chest, whichever half of it was allowed."""
    for half in filter(None, (pos, _other_half(actor, pos))):
        actor.landmarks.chests.pop(half, None)


def meant_by(actor: Actor, player: Entity) -> Pos | None:
    """The chest that a player looks at, or else the nearest in sight that sets nothing off."""
    hit = looked_at_by(actor, player)
    if hit and is_chest(actor, hit.pos):
        pos: Pos | None = hit.pos
    else:
        eye, kinds = eye_of(player), actor.data.blocks.mask(CHESTS)
        near = blocks_around(
            actor.terrain, kinds, block_at(player.position), _NEAR_A_PLAYER, _A_STOREY
        )
        seen = (pos for pos in near if aim(actor.terrain, eye, pos, _NEAR_A_PLAYER))
        pos = next((pos for pos in seen if not wiring(actor, pos)), None)
    return pos and listed_half(actor, pos)


async def look_into(actor: Actor, pos: Pos) -> None:
    async with opened(actor, pos):
        pass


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
            for_itself = variant or not (bidden or actor.ordered[step.item])
            if for_itself and carried.is_gear(actor, stack):
                actor.provenance.lent_by(stack.variant, actor.located(step.chest))


async def deposit(
    actor: Actor, goods: Counter[str], stored: Counter[str], chest: Pos | None = None
) -> None:
    """Put goods into one chest, or into the nearest with room, counting them in `stored`.

    An ender chest takes them only if there is no other, as the owner cannot get at them there.
    """
    open_to_all = shared(actor) or allowed(actor)
    # One that failed may say why again.
    choice = [pos for pos in _usable(actor) if pos in open_to_all] or open_to_all
    target = stored + goods
    failure = none_allowed(actor)
    for pos in [chest] if chest else choice:
        try:
            async with opened(actor, pos):
                if containers.is_a(actor, pos, ENDER_CHEST):
                    actor.note("say", saying="into_ender_chest")
                for item in goods:
                    await put_in(actor, pos, item, target[item], stored)
        except Failure as refusal:
            if refusal.reason not in (*_UNUSABLE, Reason.CHEST_GONE):
                raise
            failure = refusal
            continue
        if not (left := target - stored):
            return
        if not any(clicks.slots_with(actor, item) for item in left):
            raise Failure(Reason.MISSING, item=next(iter(left)))
        nested = all(name.endswith(SHULKER_BOX) for name in (actor.terrain.name(pos), *left))
        failure = Failure(StorageReason.BOX_IN_BOX if nested else Reason.CHEST_FULL, pos)
    raise failure


async def offer(actor: Actor, pos: Pos, goods: Counter[str], stored: Counter[str]) -> None:
    """Deposit as much as that chest takes, if it is still there and allowed."""
    if pos in allowed(actor):
        with tolerating(*_UNUSABLE, Reason.CHEST_GONE, Reason.CHEST_FULL):
            await deposit(actor, goods, stored, pos)


async def settle(actor: Actor, transfer: Transfer) -> None:
    """Close a deposit or a withdrawal by comparing the chest and the backpack with what they held.

    Others may have used the chest since, so where the backpack can tell, it is believed.
    """
    item, pos, inwards = transfer.item, transfer.place.pos, not transfer.move.fetches
    async with opened(actor, pos) as window:
        gain = _count_in(window, item) - transfer.stored
        in_chest = max(0, gain if inwards else -gain)
        in_backpack = transfer.seen_in(actor.inventory.count(item))
        drained = actor.terrain.name(beside(pos, Face.DOWN)) == "hopper"
        if in_backpack is None:
            left = came = in_chest
        elif drained or not transfer.by_cursor:
            left = came = in_backpack
        else:
            left, came = (in_backpack, in_chest) if inwards else (in_chest, in_backpack)
        spilled = Loss(item, max(0, left - came), transfer.place, Fate.SPILLED)
        arrived = min(came, left, transfer.count) if inwards else min(came, transfer.count)
        actor.ledger.close(transfer, arrived, spilled)
        if not inwards:  # a stack that fell from the cursor is larger than the part that was wanted
            await put_in(actor, pos, item, min(left, came) - arrived, Counter())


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
    transfer.stored, transfer.by_cursor = _count_in(window, item), most < stack.count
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
    if pos not in chests and actor.landmarks.stations.get(pos) != OWN_CHEST:
        raise Failure(Reason.NO_CHEST)
    actor.doing(Stage.AT_CHEST, pos)
    try:
        with closing_windows(actor):
            window = await _open(actor, pos)
            try:
                yield window
            finally:
                if pos in chests:  # the owner may have had it forgotten meanwhile
                    forget(actor, pos)  # with both halves listed, everything would count twice
                    chests |= dict.fromkeys(_ways_into(actor, pos), _contents(window))
        await doors.put_back(actor)  # a trapdoor that covered it
    except Failure as failure:
        if is_gone(actor, pos, CHESTS):
            chests.pop(pos, None)
            raise Failure(Reason.CHEST_GONE, pos) from failure
        if failure.reason in _UNUSABLE:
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


def _count_in(window: Window, item: str) -> int:
    stacks = (window.slots[slot] for slot in own_slots(window))
    return sum(stack.count for stack in stacks if stack and stack.item == item)


def _contents(window: Window) -> dict[str, int]:
    contents: Counter[str] = Counter()
    for slot in own_slots(window):
        if stack := window.slots[slot]:
            contents[stack.variant.key] += stack.count
    return dict(contents)


def _ways_into(actor: Actor, pos: Pos) -> list[Pos]:
    """Every ender chest shows the same things."""
    if not containers.is_a(actor, pos, ENDER_CHEST):
        return [pos]
    return [pos, *(at for at in actor.landmarks.chests if containers.is_a(actor, at, ENDER_CHEST))]


def _usable(actor: Actor) -> list[Pos]:
    """Of ender chests only the nearest, or their contents would count several times."""
    usable = [
        pos
        for pos in allowed(actor)
        if not is_gone(actor, pos, CHESTS) and not actor.blacklist.against(Act.USE, pos)
    ]
    ender = [pos for pos in usable if containers.is_a(actor, pos, ENDER_CHEST)]
    return [pos for pos in usable if pos not in ender[1:]]


def _other_half(actor: Actor, pos: Pos) -> Pos | None:
    state = actor.terrain.properties(pos)
    if not is_chest(actor, pos) or state.get("type") not in ("left", "right"):
        return None
    side = _CLOCKWISE[state["facing"]]
    return beside(pos, side if state["type"] == "left" else side.opposite)

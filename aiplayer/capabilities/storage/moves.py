"""Moving items between a chest and the backpack, each move under an entry of the ledger."""

from collections import Counter
from dataclasses import replace

from aiplayer.capabilities.storage.chests import opened, own_slots, stacks_in
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer.skills.inventory.provenance import Origin
from aiplayer.skills.inventory.transfers import Transfer, TransferKind
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack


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
            await take_out(actor, step.chest, source, short, taken)
            for_itself = not bidden and (variant or not actor.ordered[step.item])
            if for_itself and carried.is_gear(actor, stack):
                actor.provenance.lent_by(stack.variant, actor.located(step.chest))


async def take_out(
    actor: Actor,
    pos: Pos,
    slot: int,
    most: int,
    taken: Counter[str] | None = None,
    kind: TransferKind = TransferKind.WITHDRAW,
) -> None:
    """At least one of a stack in the open chest, or raise Failure."""
    if (stack := actor.inventory.window.slots[slot]) and not await clicks.find_room(actor, [stack]):
        raise Failure(Reason.FULL, item=stack.item)
    if not await _move(actor, kind, pos, slot, most, taken):
        raise Failure(Reason.CHEST_LOCKED, pos)  # a plugin lets it look, and no more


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
        if not await _move(actor, kind, pos, source, part.count, stored):
            return


async def _move(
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

"""Throwing goods to a player. They count as delivered once that player has picked them up."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack, suppress

from aiplayer.client.body import Click
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.crew import around
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks, ownership
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.ownership import Use
from aiplayer.skills.inventory.pickup_tracker import PickupTracker
from aiplayer.skills.inventory.transfers import Transfer, TransferKind
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.people import players
from aiplayer.skills.players.player_search import find, hindrance, moving_on
from aiplayer.skills.players.turn_taking import take_turn
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import near
from aiplayer_pathfinding.materials import WATER
from aiplayer_pathfinding.sites.throws import Throw, aim_throw, retreat_goal, throw_goal
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, block_at, foot_of
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE, SECOND

_TAKEN_WITHIN = 160  # ticks; nobody can pick up a thrown item for the first 40
_VOLLEY_TICKS = 16  # of throwing, which leaves time to step back before the first can be taken
_SURFACES_WITHIN = MINUTE  # thrown into deep water, it sinks some ten blocks first
_STANDING_TICKS = 6  # servers report a walking player more often than this
_FOLLOW_TICKS = MINUTE  # after a player who will not stand still
_STEPPING_AWAY_TICKS = 10 * SECOND  # from a bystander
_CLOCK_TICKS = 3 * SECOND  # a server tells its time once in 20 of its ticks
_SHOWN_WITHIN = SECOND  # a drop, once the bot has come near
_TOO_FAR_TO_AIM = 12  # blocks


async def hand_over(
    actor: Actor,
    player: str,
    last_seen: Vec | None,
    goods: Mapping[str, int],
    delivered: Counter[str],
) -> None:
    """Give the goods, adding to `delivered` what the player took. The rest is picked up again."""
    warned, left = False, dict(goods)
    while left:
        receiver, throw = await approach(actor, player, last_seen)
        if await take_turn(actor, receiver):
            receiver, throw = await approach(actor, player, receiver.position)
        if not warned and (warned := await _let_them_step_away(actor, receiver, throw)):
            receiver, throw = await approach(actor, player, receiver.position)
        actor.crew.claim(actor, around(actor.world.motion.eye))
        last_seen = receiver.position
        actor.doing(Stage.HANDING_OVER, block_at(last_seen))
        actor.body.look(throw.yaw, throw.pitch)
        await actor.pause()
        # With someone else close by, one kind at a time is all that they could make off with.
        lots = dict([next(iter(left.items()))]) if warned else left
        for transfer, missed in await _give(actor, player, lots, throw, delivered):
            if transfer.arrived < left.pop(transfer.item):
                actor.crew.release(actor)
                reason = Reason.ASTRAY if transfer.losses else Reason.NOT_TAKEN
                raise Failure(reason, block_at(receiver.position), transfer.item, missed=missed)
    actor.crew.release(actor)


async def settle_throw(actor: Actor, transfer: Transfer) -> None:
    """Go on with a throw that was broken in on."""
    receipt = transfer.receipt
    assert receipt is not None
    with suppress(Failure):
        await clicks.refresh(actor)  # its clicks may still be under way
    with suppress(Failure):
        if actor.distance(spot := foot_of(transfer.place.pos)) > _TOO_FAR_TO_AIM / 2:
            await travel(actor, near(spot, 3), effort=1)
            await actor.pause(_SHOWN_WITHIN)
    actor.doing(Stage.HANDING_OVER, transfer.place.pos)
    await _wait_for_the_pickup(actor, receipt)
    await _take_back_the_rest(actor, {transfer: receipt})


async def approach(actor: Actor, player: str, last_seen: Vec | None) -> tuple[Entity, Throw]:
    """Walk to where a throw would land at the player's feet. Returns them, and the throw."""
    world = actor.world
    last_seen = last_seen or world.motion.position
    deadline = math.inf
    while world.tick < deadline:
        actor.doing(Stage.RETURNING, block_at(last_seen))
        if (receiver := await find(actor, player, last_seen)) is None:
            raise Failure(Reason.OWNER_AWAY, actor.feet, cause="unseen")
        if _aim(actor, receiver) is None:
            # A stand may allow a throw from its very middle, and none from where the body rests.
            ban = Ban(Act.USE, block_at(receiver.position), "no throw", stand=actor.feet)
            actor.blacklist.add(ban, MINUTE)
            await _go_to(actor, receiver)
        last_seen = receiver.position
        await block_actions.stand_still(actor)
        await actor.pause(_STANDING_TICKS)
        standing = receiver.id in world.entities and _stays_at(receiver, last_seen)
        if standing and (throw := _aim(actor, receiver)):
            return receiver, throw
        deadline = min(deadline, world.tick + _FOLLOW_TICKS)
    raise Failure(Reason.OWNER_AWAY, actor.feet, cause="moving")


def _stays_at(player: Entity, spot: Vec) -> bool:
    """Someone who treads water bobs up and down."""
    return (
        math.hypot(player.x - spot[0], player.z - spot[2]) < 0.2 and abs(player.y - spot[1]) < 0.7
    )


def _aim(actor: Actor, receiver: Entity) -> Throw | None:
    others = [player.position for player in players(actor) if player is not receiver]
    return aim_throw(actor.grid, actor.world.motion.position, receiver.position, others)


async def _go_to(actor: Actor, receiver: Entity) -> None:
    aimed_at, moved = receiver.position, moving_on(actor, receiver, 1, 1 / 3)
    if actor.distance(aimed_at) > _TOO_FAR_TO_AIM:
        await travel(actor, near(aimed_at, 6), moved)
    try:
        await travel(actor, throw_goal(actor.grid, aimed_at), moved)
    except Failure as failure:
        if failure.reason is not Reason.NO_ROUTE:
            raise
        raise Failure(Reason.OWNER_AWAY, actor.feet, cause=hindrance(actor, receiver)) from None


async def _let_them_step_away(actor: Actor, receiver: Entity, throw: Throw) -> bool:
    """A thrown item goes to whoever is near. False if nobody else is."""

    def bystanders() -> list[Entity]:
        others = (player for player in players(actor) if player is not receiver)
        return [other for other in others if not throw.clear_of(other.position)]

    if not (near_by := bystanders()):
        return False
    actor.note("say", saying="bystander", name=near_by[0].name or "?")
    actor.doing(Stage.WAITING)
    stepped_away = moving_on(actor, receiver, 2, 0)
    await actor.until(lambda: stepped_away() or not bystanders(), _STEPPING_AWAY_TICKS)
    return True


def _is_told_apart(actor: Actor, stack: Stack) -> bool:
    """Also a plain tool that goes back to its owner, who is told its wear."""
    return not stack.plain or bool(stack.damage and not ownership.may(actor, stack, Use.WEAR_OUT))


async def _give(
    actor: Actor, player: str, lots: Mapping[str, int], throw: Throw, delivered: Counter[str]
) -> list[tuple[Transfer, bool]]:
    """Throw as many kinds as there is time for, and wait for them together.

    Returns their closed transfers, any that lost something first, and whether each went wide.
    """
    landing, began = actor.located(block_at(throw.landings[0])), actor.world.tick
    thrown: dict[Transfer, PickupTracker] = {}
    with ExitStack() as entries:
        for item, count in lots.items():
            if (held := actor.inventory.count(item)) < count:
                if thrown:
                    break
                raise Failure(Reason.MISSING, item=item)
            transfer = Transfer(TransferKind.THROW, item, count, landing, held, delivered, player)
            transfer.receipt = thrown[transfer] = PickupTracker(actor, transfer)
            portions = clicks.portions_to_give(actor, item, count)
            transfer.unlike = tuple(part for _, part in portions if _is_told_apart(actor, part))
            entries.enter_context(actor.ledger.making(transfer))
            await clicks.click(actor, _throws(actor, portions))
            late = actor.world.tick > began + _VOLLEY_TICKS
            if late or len(thrown) == len(lots) or not await actor.until(thrown[transfer].seal, 2):
                break
        receipts = thrown.values()
        if not throw.clear_of(actor.world.motion.position):
            with suppress(Failure):  # with no room to step back, the receiver may still be first
                away = retreat_goal(throw)
                await travel(actor, away, lambda: all(r.settled() for r in receipts), effort=1)
        for receipt in receipts:
            await _wait_for_the_pickup(actor, receipt)
        missed = [(transfer, receipt.missed()) for transfer, receipt in thrown.items()]
        await _take_back_the_rest(actor, thrown)
    return sorted(missed, key=lambda each: not each[0].losses)


async def _wait_for_the_pickup(actor: Actor, receipt: PickupTracker) -> None:
    def sunk() -> bool:
        cells = (block_at((drop.x, drop.y + 1, drop.z)) for drop in receipt.lying())
        return any(actor.grid.flags(cell) & WATER for cell in cells)

    await actor.until(receipt.settled, receipt.began + _TAKEN_WITHIN - actor.world.tick)
    if sunk():
        actor.note("say", saying="sunk")
        actor.doing(Stage.WAITING)
        await actor.until(lambda: receipt.settled() or not sunk(), _SURFACES_WITHIN)
        await actor.until(receipt.settled, _TAKEN_WITHIN // 2)


async def _take_back_the_rest(actor: Actor, thrown: Mapping[Transfer, PickupTracker]) -> None:
    for transfer, receipt in thrown.items():
        with suppress(Failure):  # what cannot be had back is reported
            await collect(actor, frozenset({transfer.item}), receipt.began, receipt.settled)
    await actor.pause(2)  # the slot update follows a pickup
    for receipt in thrown.values():
        await actor.until(receipt.timed, _CLOCK_TICKS)
        receipt.close()


def _throws(actor: Actor, portions: list[tuple[int, Stack]]) -> list[clicks.Press]:
    presses: list[clicks.Press] = []
    for slot, part in portions:
        if actor.inventory.window.slots[slot] == part:
            presses.append((slot, clicks.WHOLE_STACK, Click.THROW))
        else:
            presses += [(slot, clicks.ONE, Click.THROW)] * part.count
    return presses

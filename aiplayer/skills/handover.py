"""Throwing goods to a player. They count as delivered once that player has picked them up."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from aiplayer.client.body import Click
from aiplayer.skills import acts, clicks
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.collect import collect
from aiplayer.skills.crew import around
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.receipt import Receipt
from aiplayer.skills.seeking import find, moving_on
from aiplayer.skills.travel import travel
from aiplayer.skills.turns import take_turn
from pathfinding.blacklist import Act, Ban
from pathfinding.goals import near
from pathfinding.materials import WATER
from pathfinding.throws import Throw, aim_throw, retreat_goal, throw_goal
from world.entities import Entity
from world.geometry import Vec, block_at
from world.inventory import OFF_HAND
from world.ticks import MINUTE

_TAKEN_WITHIN = 160  # ticks; nobody can pick up a thrown item for the first 40
_SURFACES_WITHIN = 700  # thrown into deep water, it sinks some ten blocks first
_STANDING_TICKS = 6  # servers report a walking player more often than this
_FOLLOW_TICKS = MINUTE  # after a player who will not stand still
_TOO_FAR_TO_AIM = 12  # blocks


async def hand_over(
    actor: Actor,
    player: str,
    last_seen: Vec | None,
    goods: Mapping[str, int],
    delivered: Counter[str],
    receipts: list[Receipt],
) -> None:
    """Give the goods, adding to `delivered` what the player took. The rest is picked up again.

    A throw that is broken in on stays in `receipts`, for `settle`.
    """
    for item, count in goods.items():
        receiver, throw = await approach(actor, player, last_seen)
        if await take_turn(actor, receiver):
            receiver, throw = await approach(actor, player, receiver.position)
        actor.crew.claim(actor, around(actor.world.motion.eye))
        last_seen = receiver.position
        actor.doing(Stage.HANDING_OVER, block_at(last_seen))
        actor.body.look(throw.yaw, throw.pitch)
        await actor.pause()
        if actor.inventory.count(item) < count:
            raise Failure(Reason.MISSING, item=item)
        due = delivered[item] + count
        receipts.append(receipt := Receipt(actor, receiver, item, count))
        await _give(actor, receipt, throw, count)
        missed = receipt.missed()
        await settle(actor, receipts, delivered)
        if delivered[item] < due:
            actor.crew.release(actor)
            raise Failure(Reason.NOT_TAKEN, block_at(receiver.position), item, missed=missed)
    actor.crew.release(actor)


async def settle(actor: Actor, receipts: list[Receipt], delivered: Counter[str]) -> None:
    """Count what was taken of the throws, and fetch back what was not."""
    while receipts:
        receipt = receipts[0]
        if receipt.world is actor.world:
            await actor.until(receipt.settled, receipt.began + _TAKEN_WITHIN - actor.world.tick)
            with suppress(Failure):  # what cannot be had back is made up for
                if actor.distance(receipt.eye) > _TOO_FAR_TO_AIM / 2:
                    await travel(actor, near(receipt.eye, 3), receipt.settled, effort=1)
                await collect(actor, frozenset({receipt.item}), receipt.began, receipt.settled)
            await actor.pause(2)  # the slot update follows a pickup
        delivered[receipt.item] += receipts.pop(0).close()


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
        await acts.stand_still(actor)
        await actor.pause(_STANDING_TICKS)
        standing = receiver.id in world.entities and math.dist(receiver.position, last_seen) < 0.2
        if standing and (throw := _aim(actor, receiver)):
            return receiver, throw
        deadline = min(deadline, world.tick + _FOLLOW_TICKS)
    raise Failure(Reason.OWNER_AWAY, actor.feet, cause="moving")


def _aim(actor: Actor, receiver: Entity) -> Throw | None:
    return aim_throw(actor.grid, actor.world.motion.position, receiver.position)


async def _go_to(actor: Actor, receiver: Entity) -> None:
    aimed_at, moved = receiver.position, moving_on(actor, receiver, 1, 1 / 3)
    if actor.distance(aimed_at) > _TOO_FAR_TO_AIM:
        await travel(actor, near(aimed_at, 6), moved)
    try:
        await travel(actor, throw_goal(actor.grid, aimed_at), moved)
    except Failure as failure:
        if failure.reason is not Reason.NO_ROUTE:
            raise
        raise Failure(Reason.OWNER_AWAY, actor.feet, cause="no_way") from None


async def _give(actor: Actor, receipt: Receipt, throw: Throw, count: int) -> None:
    await clicks.click(actor, _throws(actor, receipt.item, count))
    if not throw.clear_of(actor.world.motion.position):
        with suppress(Failure):  # with no room to step back, the receiver may still be first
            await travel(actor, retreat_goal(throw), receipt.settled, effort=1)
    splash = any(actor.grid.flags(block_at(spot)) & WATER for spot in throw.landings)
    await actor.until(receipt.settled, _SURFACES_WITHIN if splash else _TAKEN_WITHIN)


def _throws(actor: Actor, item: str, count: int) -> list[clicks.Press]:
    slots = actor.inventory.window.slots
    presses: list[clicks.Press] = []
    # Of several tools, the owner gets the least worn.
    held = (*clicks.slots_with(actor, item), OFF_HAND)
    stacks = [(slot, stack) for slot in held if (stack := slots[slot]) and stack.item == item]
    for slot, stack in sorted(stacks, key=lambda entry: (entry[1].custom, entry[1].damage)):
        if stack.count <= count:
            presses.append((slot, clicks.WHOLE_STACK, Click.THROW))
        else:
            presses += [(slot, clicks.ONE, Click.THROW)] * count
        count -= min(count, stack.count)
    return presses

"""Throwing goods to a player. They count as delivered once that player has picked them up."""

import math
from collections import Counter
from collections.abc import Mapping

from aiplayer.client.body import Click
from aiplayer.skills import acts, clicks
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.collect import collect
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.travel import travel
from pathfinding.goals import near
from pathfinding.stands import picks_up
from pathfinding.throws import throw_goal, throw_look
from world.entities import Entity
from world.geometry import Vec, block_at

_TAKEN_WITHIN = 160  # ticks; nobody can pick up a thrown item for the first 40
_APPROACHES = 12
_TOO_FAR_TO_AIM = 12


async def approach(
    actor: Actor, player: str, last_seen: Vec | None
) -> tuple[Entity, tuple[float, float]]:
    """Walk to where a throw would land at the player's feet. Returns them, and the look."""
    world = actor.world
    last_seen = last_seen or world.motion.position
    for _ in range(_APPROACHES):
        actor.doing(Stage.RETURNING, block_at(last_seen))
        receiver = world.player(player)
        if receiver is None:
            await travel(actor, near(last_seen, 4), lambda: world.player(player))
            if not await actor.until(lambda: world.player(player), 40):
                raise Failure(Reason.OWNER_AWAY, actor.feet)
            continue
        last_seen = receiver.position
        await _go_to(actor, receiver)
        await acts.stand_still(actor)
        look = throw_look(actor.grid, world.motion.eye, world.motion.position, receiver.position)
        if look and receiver.id in world.entities:
            return receiver, look
        await actor.pause(20)
    raise Failure(Reason.NO_ROUTE, block_at(last_seen))


async def _go_to(actor: Actor, receiver: Entity) -> None:
    aimed_at = receiver.position

    def moved() -> bool:
        away = math.dist(actor.world.motion.position, aimed_at)
        return math.dist(receiver.position, aimed_at) > max(1.0, away / 3)

    if math.dist(actor.world.motion.position, aimed_at) > _TOO_FAR_TO_AIM:
        await travel(actor, near(aimed_at, 6), moved)
    await travel(actor, throw_goal(actor.grid, aimed_at), moved, effort=1)


async def hand_over(
    actor: Actor,
    player: str,
    last_seen: Vec | None,
    goods: Mapping[str, int],
    delivered: Counter[str],
) -> None:
    """Give the goods, adding to `delivered` what the player took. The rest is picked up again."""
    receiver, look = await approach(actor, player, last_seen)
    actor.doing(Stage.HANDING_OVER, block_at(receiver.position))
    actor.body.look(*look)
    await actor.pause()
    for item, count in goods.items():
        delivered[item] += (taken := await _give(actor, receiver, item, count))
        if taken < count:
            raise Failure(Reason.NOT_TAKEN, block_at(receiver.position), item)


async def _give(actor: Actor, receiver: Entity, item: str, count: int) -> int:
    world, began, held = actor.world, actor.world.tick, actor.inventory.count(item)
    earlier = set(world.entities)
    collectors: dict[int, int] = {}
    vanished: list[Entity] = []

    def ours(drop: Entity) -> bool:
        if drop.kind != "item" or math.dist(drop.position, receiver.position) > 8:
            return False
        return drop.item.item == item if drop.item else drop.id not in earlier

    def on_collected(drop: Entity, collector: int) -> None:
        if ours(drop):
            collectors[drop.id] = collector

    def on_gone(drop: Entity) -> None:
        if ours(drop):
            vanished.append(drop)

    def lying() -> list[Entity]:
        return [drop for drop in world.drops() if ours(drop)]

    actor.events.collected.append(on_collected)
    actor.events.entity_gone.append(on_gone)
    try:
        await clicks.click(actor, _throws(actor, item, count))
        await actor.until(lambda: vanished and not lying(), _TAKEN_WITHIN)
        if lying():
            await collect(actor, frozenset({item}), began)
        await actor.pause(2)
    finally:
        actor.events.collected.remove(on_collected)
        actor.events.entity_gone.remove(on_gone)

    def size(drop: Entity) -> int:
        return drop.item.count if drop.item else count

    def reached_receiver(drop: Entity) -> bool:
        if drop.id in collectors:
            return collectors[drop.id] == receiver.id
        # Some servers tell only the collector. A drop that merges vanishes too, but earlier.
        return not collectors and picks_up(receiver.position, drop.position, -0.5)

    parted_with = held - actor.inventory.count(item) - sum(map(size, lying()))
    party = (receiver.id, world.entity_id)
    stolen = sum(size(d) for d in vanished if collectors.get(d.id, receiver.id) not in party)
    return max(0, parted_with - stolen) if any(map(reached_receiver, vanished)) else 0


def _throws(actor: Actor, item: str, count: int) -> list[clicks.Press]:
    slots = actor.inventory.window.slots
    presses: list[clicks.Press] = []
    # Of several tools, the owner gets the least worn.
    stacks = [(slot, stack) for slot in clicks.slots_with(actor, item) if (stack := slots[slot])]
    for slot, stack in sorted(stacks, key=lambda entry: (entry[1].custom, entry[1].damage)):
        if stack.count <= count:
            presses.append((slot, clicks.WHOLE_STACK, Click.THROW))
        else:
            presses += [(slot, clicks.ONE, Click.THROW)] * count
        count -= min(count, stack.count)
    return presses

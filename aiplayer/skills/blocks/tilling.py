"""Turning earth into farmland."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack


def hoes(actor: Actor) -> list[Stack]:
    """Those that it may work with, its own and the most worn first."""
    held = (stack for stack in ownership.at_its_disposal(actor) if stack.item.endswith("_hoe"))
    return sorted(held, key=lambda hoe: (not hoe.plain, carried.uses_left(actor, hoe)))


async def till(actor: Actor, soil: Pos) -> None:
    """One stroke, from where the body stands. Coarse dirt takes two."""
    block_actions.check_for_zone(actor, soil)
    if not (held := hoes(actor)):
        raise Failure(Reason.MISSING, soil, "wooden_hoe")
    await clicks.hold(actor, lambda stack: stack == held[0])
    before = actor.terrain.name(soil)
    await block_actions.use_block(actor, soil)
    if not await actor.until(lambda: actor.terrain.name(soil) != before, clicks.ANSWER_TICKS):
        raise Failure(Reason.REFUSED, soil)
    if carried.uses_left(actor, held[0]) <= 1:  # its end is told after the block's change
        await actor.until(lambda: actor.inventory.held != held[0], clicks.ANSWER_TICKS)

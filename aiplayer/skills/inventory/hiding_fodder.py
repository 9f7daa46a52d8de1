"""Keeping food out of the animals' sight, or they would follow it out through the gate."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import clicks
from aiplayer_world.inventory import Stack
from aiplayer_world.livestock import ANY_FODDER


async def hide_fodder(actor: Actor) -> None:
    def tempts_none(stack: Stack | None) -> bool:
        return stack is None or stack.item not in ANY_FODDER

    await clicks.hold(actor, tempts_none)

"""The bot's kit: the gear that it works and fights with, and keeps from one order to the next."""

from collections import Counter

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership
from aiplayer_world.inventory import Stack

_SOUND = 0.1  # of its life, at least, or a piece is due to be replaced


def counts(actor: Actor) -> Counter[str]:
    """All that it holds and wears."""
    return actor.inventory.counts() + carried.worn_counts(actor)


def sound_gear(actor: Actor) -> list[Stack]:
    """What it wears or may wield, but for what is ordered or will soon be worn out."""
    owed, gear = actor.ordered.copy(), []
    for stack in (*carried.worn(actor), *ownership.at_its_disposal(actor)):
        life = carried.kind_of(actor, stack).durability
        if owed[stack.item] > 0 and not stack.damage and stack not in carried.worn(actor):
            owed[stack.item] -= 1
        elif life and carried.uses_left(actor, stack) > _SOUND * life:
            gear.append(stack)
    return gear

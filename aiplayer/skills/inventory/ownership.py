"""What the bot may do with the things that it carries."""

from collections import Counter

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried
from aiplayer_world.inventory import Stack


def valuable(stack: Stack) -> bool:
    """A named or enchanted thing is the owner's: the bot only carries it."""
    return not stack.plain


def retired(actor: Actor) -> list[Stack]:
    """Gear that the bot did not make, and will use no more lest it break.

    Two worn tools of a kind cannot be told apart, so as many are spared as were lent.
    """
    gear = [stack for stack in (*carried.stacks(actor), *carried.worn(actor)) if stack.damage]
    spent = [
        stack for stack in gear if carried.is_nearly_broken(actor, stack) and not valuable(stack)
    ]
    if not spent:
        return []
    lent = (
        Counter(s.item for s in (*carried.stacks(actor), *carried.worn(actor)) if not valuable(s))
        - actor.made
    )
    spared = []
    for stack in sorted(spent, key=lambda stack: stack.damage):
        if lent[stack.item] > 0:
            lent[stack.item] -= 1
            spared.append(stack)
    return spared


def at_its_disposal(actor: Actor) -> list[Stack]:
    """The stacks that the bot may use, and use up."""
    free = [stack for stack in carried.stacks(actor) if not valuable(stack)]
    for stack in retired(actor):
        if stack in free:
            free.remove(stack)
    return free


def spare(actor: Actor) -> Counter[str]:
    """What the bot holds that is neither valuable, nor ordered, nor needed by the plan."""
    plain: Counter[str] = Counter()
    for stack in at_its_disposal(actor):
        plain[stack.item] += stack.count
    return plain - (actor.reserved | actor.ordered)

"""The bot's kit: the gear that it works and fights with, and keeps from one order to the next."""

from collections import Counter
from collections.abc import Collection, Iterable

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership
from aiplayer_world.inventory import Stack

_TOOLS = ("pickaxe", "axe", "shovel", "sword")
_PER_LEVEL = 0.05  # of an enchantment, against a whole tier or point of armour
_SOUND = 0.1  # of its life, at least, or a piece is due to be replaced


def counts(actor: Actor) -> Counter[str]:
    """All that it holds and wears."""
    return actor.inventory.counts() + carried.worn_counts(actor)


def ranks(actor: Actor, stacks: Iterable[Stack]) -> dict[str, float]:
    """How good the best of these is in each role: a slot of armour, a kind of tool, shield, bow."""
    best: dict[str, float] = {}
    for stack in stacks:
        kind = carried.kind_of(actor, stack)
        if kind.armour:
            role, rank = kind.armour.slot, kind.armour.points + kind.armour.toughness / 4
        elif kind.tool and kind.tool.kind in _TOOLS:
            role, rank = kind.tool.kind, 1 + kind.tool.tier
        elif stack.item in ("shield", "bow"):
            role, rank = stack.item, 1
        else:
            continue
        rank += _PER_LEVEL * sum(level for _, level in stack.enchantments)
        best[role] = max(best.get(role, 0), rank)
    return best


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


def among(actor: Actor, goods: Counter[str], named: Collection[str]) -> Counter[str]:
    """Of these things in the backpack, its kit: what is used, and its best for each role.

    A new piece that the owner has `named` exactly is theirs for the asking.
    """
    left, pieces, others = goods.copy(), list[Stack](), list(carried.worn(actor))
    for stack in sorted(carried.stacks(actor), key=lambda stack: -stack.damage):
        if stack.item not in goods:
            others.append(stack)
        elif stack.plain and carried.is_gear(actor, stack) and left[stack.item] > 0:
            left[stack.item] -= 1
            pieces.append(stack)
    kept = [piece for piece in pieces if piece.damage]
    for role, best in ranks(actor, pieces).items():
        if best > ranks(actor, (*kept, *others)).get(role, 0):
            kept.append(next(it for it in pieces if ranks(actor, [it]) == {role: best}))
    return Counter(piece.item for piece in kept if piece.damage or piece.item not in named)

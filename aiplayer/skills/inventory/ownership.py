"""What the bot may do with a stack. It follows from where the stack came from, and from whether
another could take its place. Skills ask here, and never judge by a stack's components.
"""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried
from aiplayer.skills.inventory.provenance import Origin, variants_in
from aiplayer_world.entities import Entity
from aiplayer_world.inventory import Stack


class Use(Enum):
    WIELD = auto()  # dig with, fight with or wear, until it is nearly broken
    WEAR_OUT = auto()
    SPEND = auto()  # craft with, burn, eat, build with, fill or empty
    THROW_AWAY = auto()
    HAND_OVER = auto()  # on an order: to a player, into a chest, or placed where they say


_ANYBODY, _OWN, _NOBODY = frozenset(Origin), frozenset({Origin.OWN}), frozenset[Origin]()
# For each use, the origins that allow it: of a plain stack, and of one that cannot be replaced.
_ALLOWED = {
    Use.WIELD: (_ANYBODY, _OWN),
    Use.WEAR_OUT: (_OWN, _OWN),
    Use.SPEND: (_ANYBODY, _NOBODY),
    # After a restart its own rubble is unknown too, and a backpack full of it would end all work.
    Use.THROW_AWAY: (_OWN | {Origin.UNKNOWN}, _NOBODY),
    Use.HAND_OVER: (_ANYBODY, _ANYBODY),
}


_MENDED_USES = 30
# The game's own enchantments, less those that harm bystanders or the land, or change how it moves.
_TAME = (
    *("efficiency", "unbreaking", "mending", "fortune", "silk_touch", "vanishing_curse"),
    *("protection", "blast_protection", "fire_protection", "projectile_protection"),
    *("feather_falling", "aqua_affinity", "respiration", "power", "punch", "infinity"),
    *("sharpness", "smite", "bane_of_arthropods", "knockback", "looting"),
    *("sweeping", "sweeping_edge"),
)


def _allowing(stack: Stack, use: Use) -> frozenset[Origin]:
    if use is Use.WIELD and not stack.plain and _does_nothing_unforeseen(stack):
        return _ANYBODY - {Origin.CHEST}  # what it has fetched is for the owner
    return _ALLOWED[use][not stack.plain]


def _does_nothing_unforeseen(stack: Stack) -> bool:
    """A plugin's tool may dig nine blocks at a stroke."""
    return not stack.digest and all(name in _TAME for name, _ in stack.enchantments)


def origins(actor: Actor, stack: Stack) -> Counter[Origin]:
    """Where all that the bot has of this stack's variant came from."""
    return actor.provenance.shares(stack.variant, carried.count_of(actor, stack.variant))


def allowance(actor: Actor, stack: Stack, use: Use) -> int:
    """How many of this stack's variant may be put to that use."""
    shares = origins(actor, stack)
    return sum(shares[origin] for origin in _allowing(stack, use))


def may(actor: Actor, stack: Stack, use: Use) -> bool:
    """Of several of one variant, which cannot be told apart, every one must allow it."""
    allowing = _allowing(stack, use)
    if use is not Use.HAND_OVER and _is_in_transit(actor, stack):
        return False
    return allowing is _ANYBODY or bool(allowing and origins(actor, stack).keys() <= allowing)


def _is_in_transit(actor: Actor, stack: Stack) -> bool:
    """From one chest to another. After a lost connection, the ledger may be the first to know."""
    hauls, transfers = actor.landmarks.hauls.values(), actor.ledger.open
    if not (hauls or transfers):
        return False
    key = stack.key
    return any(key in taken for taken in hauls) or any(each.key == key for each in transfers)


def may_draw(stack: Stack) -> bool:
    """Whether a stack in an allowed chest is there for the bot's plans."""
    return Origin.CHEST in _allowing(stack, Use.SPEND)


def may_borrow(stack: Stack) -> bool:
    """Whether gear in an allowed chest is for its own use, given leave. A named piece is not."""
    return stack.name is None and Origin.BORROWED in _allowing(stack, Use.WIELD)


def keepsakes(actor: Actor) -> Counter[Stack]:
    """By variant, what somebody has named or enchanted: a plain order is not met with it.

    A server may name all that is crafted, so what the bot has made is none.
    """
    held = variants_in(stack for stack in actor.inventory.stacks() if stack.keepsake)
    return held - Counter({variant: origins(actor, variant)[Origin.OWN] for variant in held})


def retired(actor: Actor) -> list[Stack]:
    """Gear that is not the bot's to wear out, and that it will use no more lest it break.

    Two worn tools of a kind cannot be told apart, so as many are spared as are not its own.
    """
    wielded = (s for s in carried.stacks(actor) if s.damage and may(actor, s, Use.WIELD))
    worn = (s for s in carried.worn(actor) if s.damage and not carried.is_bound(s))
    spent = [stack for stack in (*wielded, *worn) if _needs_rest(actor, stack)]
    spared: list[Stack] = []
    for stack in sorted(spent, key=lambda stack: stack.damage):
        others = carried.count_of(actor, stack.variant) - allowance(actor, stack, Use.WEAR_OUT)
        if sum(each.variant == stack.variant for each in spared) < others:
            spared.append(stack)
    return spared


def _needs_rest(actor: Actor, stack: Stack) -> bool:
    """A tool that is being mended is not taken up again for every orb."""
    resting = stack is actor.inventory.off_hand and stack.enchantment("mending")
    if resting and carried.kind_of(actor, stack).tool:
        return carried.uses_left(actor, stack) < _MENDED_USES
    return carried.is_nearly_broken(actor, stack)


def at_its_disposal(actor: Actor) -> list[Stack]:
    """The gear that the bot may wield, and the other stacks that it may spend."""
    free = [
        stack
        for stack in carried.stacks(actor)
        if may(actor, stack, Use.SPEND)
        or (carried.is_gear(actor, stack) and may(actor, stack, Use.WIELD))
    ]
    for stack in retired(actor):
        if stack in free:
            free.remove(stack)
    return free


def stock(actor: Actor) -> Counter[str]:
    """How many of each item are at its disposal."""
    counts: Counter[str] = Counter()
    for stack in at_its_disposal(actor):
        counts[stack.item] += stack.count
    return counts


def on_loan(actor: Actor) -> list[Stack]:
    """Somebody's named or enchanted gear that it may work with, and that is in no plan's stock."""
    unlike = (stack for stack in at_its_disposal(actor) if not stack.plain)
    return [stack for stack in unlike if not may(actor, stack, Use.WEAR_OUT)]


def is_lent(actor: Actor, stack: Stack) -> bool:
    """Known to be an owner's, or too precious to be taken for the bot's own."""
    shares = origins(actor, stack)
    return bool(shares[Origin.LENT] or shares[Origin.BORROWED]) or stack in on_loan(actor)


def unfathomed(actor: Actor) -> list[Stack]:
    """Gear that an owner has thrown it, and that it leaves unused for what it might do."""
    gear = (stack for stack in carried.stacks(actor) if not stack.plain)
    unsafe = (it for it in gear if carried.is_gear(actor, it) and not _does_nothing_unforeseen(it))
    return [stack.variant for stack in unsafe if origins(actor, stack)[Origin.LENT]]


def spare(actor: Actor) -> Counter[str]:
    """The stock that is neither ordered nor needed by the plan."""
    return stock(actor) - (actor.job.reserved | actor.ordered)


def borrowed(actor: Actor) -> Counter[Stack]:
    """By variant, what an owner has thrown, and all gear and valuables that are not its own."""
    counts: Counter[Stack] = Counter()
    for variant in variants_in(carried.everything(actor)):
        shares = origins(actor, variant)
        lasting = carried.is_gear(actor, variant) or not variant.plain
        counts[variant] = shares.total() - shares[Origin.OWN] if lasting else shares[Origin.LENT]
    return +counts


def note_pickup(actor: Actor, drop: Entity, owners: Iterable[str]) -> None:
    """A mob may have taken up somebody's gear or keepsake, so those are never a find."""
    if (stack := drop.item) is None:
        return
    if any(drop in actor.tracks.gifts_from(owner) for owner in owners):
        actor.provenance.gained(stack, Origin.LENT)
    elif stack.plain and not carried.is_gear(actor, stack) and actor.provenance.is_yield(drop):
        actor.provenance.gained(stack, Origin.OWN)
    else:
        actor.provenance.gained(stack, Origin.UNKNOWN)


def note_craft(actor: Actor, made: Stack, ingredients: Iterable[Stack]) -> None:
    """An upgraded or mended tool is still whoever's it was."""
    reworked = any(carried.is_gear(actor, stack) for stack in ingredients)
    actor.provenance.gained(made, Origin.UNKNOWN if reworked else Origin.OWN)

"""Which of the things that the bot carries an owner asks for."""

from collections import Counter

from aiplayer.capabilities.storage import chests, containers
from aiplayer.capabilities.storage.containers import ENDER_CHEST
from aiplayer.capabilities.storage.item_classes import chooser
from aiplayer.jobs.intake import Intake
from aiplayer.planning.goals import ItemGoal, allot, goals_in, members
from aiplayer.planning.names import ANY_ENCHANTMENT, enchantment_name
from aiplayer.planning.whole_blocks import whole_block
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import carried, kit, ownership
from aiplayer.skills.inventory.provenance import variants_in
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack, variant_of
from aiplayer_world.landmarks import Cooking


class GivingReason(BaseReason):
    NOTHING_LENT = Remedy.GIVE_UP
    IN_ENDER_CHEST = Remedy.GIVE_UP
    NONE_OF_THOSE = Remedy.GIVE_UP
    NO_ARMOUR = Remedy.GIVE_UP
    NONE_SO_ENCHANTED = Remedy.GIVE_UP
    STILL_IN_FURNACE = Remedy.GIVE_UP


def promise(intake: Intake, asked: tuple[ItemGoal, ...]) -> None:
    """Book a hand-over, of what is there and not yet promised. With no amount, of all of it."""
    held, lent, variants = Counter[str](), Counter[Stack](), Counter[Stack]()
    if actor := intake.actor:
        promised = (task.goods.in_hand(actor) for task in intake.queue if task.goods.held_only)
        held = actor.inventory.counts() + carried.worn_counts(actor) - sum(promised, Counter())
        held += actor.landmarks.banked() if asked else Counter()
        lent, variants = ownership.borrowed(actor), variants_in(carried.everything(actor))
    if intake.intent.lent == "armour":
        first = _armour(intake, lent) or _armour(intake, variants)  # its own, if none is theirs
        if not (goals := goals_in(_by_item(first) & held)):
            raise Failure(GivingReason.NO_ARMOUR)
    elif intake.intent.lent:
        first = lent if intake.intent.lent == "things" else _gear(intake, lent)
        if not (goals := goals_in(_by_item(first) & held)):
            raise Failure(GivingReason.NOTHING_LENT)
    elif enchantment := intake.intent.enchantment:
        first = sum((_enchanted(intake, goal, enchantment, variants) for goal in asked), Counter())
        if not (goals := goals_in(_by_item(first) & held)):
            raise Failure(Reason.NO_LONGER_HELD, item=asked[0].item)
    elif asked:
        goals = tuple(goal for each in asked for goal in _named(intake, each, held, lent))
        # "My pickaxe" is not the bot's own of the same kind. With an amount, plain ones go first.
        first = Counter() if intake.intent.counted else lent
    elif held:
        wanted = chooser(intake.data, intake.intent.groups, intake.intent.but)
        goals, first = goals_in(Counter({it: n for it, n in held.items() if wanted(it)})), Counter()
        if not goals:
            raise Failure(GivingReason.NONE_OF_THOSE)
    else:
        raise Failure(Reason.EMPTY)
    intake.task.goods.hand_over(goals)
    items = frozenset().union(*(members(intake.data, goal.item) for goal in goals))
    unlike = {it.key: count for it, count in first.items() if it.item in items and not it.plain}
    intake.task.goods.drawn.update(unlike)


def lies_in_its_ender_chest(intake: Intake, goal: ItemGoal) -> bool:
    """And it carries none. The owner cannot fetch them from there."""
    if not (actor := intake.actor):
        return False
    items = members(intake.data, goal.item)
    ender = (pos for pos in chests.allowed(actor) if containers.is_a(actor, pos, ENDER_CHEST))
    stored = (variant_of(key).item for pos in ender for key in chests.contents(actor, pos) or ())
    return items.isdisjoint(kit.counts(actor)) and not items.isdisjoint(stored)


def still_cooking(actor: Actor, goals: tuple[ItemGoal, ...]) -> dict[Pos, Cooking]:
    """The loads that make these goods, or were loaded with them."""
    items = frozenset().union(*(members(actor.data, goal.item) for goal in goals))
    loads = actor.landmarks.loads.items()
    return {pos: load for pos, load in loads if load.count and items & {load.item, *load.loaded}}


def _named(
    intake: Intake, goal: ItemGoal, held: Counter[str], lent: Counter[Stack]
) -> tuple[ItemGoal, ...]:
    goal = _meant(intake, goal, held)
    have = sum(held[item] for item in members(intake.data, goal.item))
    if have < (goal.count if intake.intent.counted else 1):
        for pos, load in intake.actor.landmarks.loads.items() if intake.actor else ():
            if load.item in members(intake.data, goal.item):
                raise Failure(GivingReason.STILL_IN_FURNACE, pos, load.item)
        if lies_in_its_ender_chest(intake, goal):
            raise Failure(GivingReason.IN_ENDER_CHEST, item=goal.item)
        raise Failure(Reason.NOT_HELD if have else Reason.NONE_HELD, item=goal.item, count=have)
    if intake.intent.counted:
        return (goal,)
    whole = ItemGoal(goal.item, have)
    theirs = allot(intake.data, whole, _by_item(_gear(intake, lent)) & held)
    if theirs.total():
        return goals_in(theirs) if theirs.total() < have else (whole,)
    is_gear = all(intake.data.items.of(it).durability for it in members(intake.data, goal.item))
    return (ItemGoal(goal.item, 1) if is_gear and intake.intent.singular else whole,)


def _meant(intake: Intake, goal: ItemGoal, held: Counter[str]) -> ItemGoal:
    """With no ingots at hand, "the iron" is the raw iron. So it goes with ore, and with books."""
    if held[goal.item]:
        return goal
    others = [intake.intent.or_raw.get(goal.item), {"book": "enchanted_book"}.get(goal.item)]
    if goal.item in intake.intent.as_blocks:
        others.append(whole_block(intake.data, goal.item))
    at_hand = (it for it in others if it and any(map(held.get, members(intake.data, it))))
    return ItemGoal(next(at_hand, goal.item), goal.count)


def _gear(intake: Intake, lent: Counter[Stack]) -> Counter[Stack]:
    return Counter({it: n for it, n in lent.items() if intake.data.items.of(it.item).durability})


def _armour(intake: Intake, stacks: Counter[Stack]) -> Counter[Stack]:
    return +Counter({it: n for it, n in stacks.items() if intake.data.items.of(it.item).armour})


def _enchanted(
    intake: Intake, goal: ItemGoal, enchantment: str, variants: Counter[Stack]
) -> Counter[Stack]:
    items = {"enchanted_book"} if goal.item == "book" else members(intake.data, goal.item)
    found, most = Counter[Stack](), goal.count if intake.intent.counted else variants.total()
    for variant, count in variants.items():
        names = dict(variant.enchantments + variant.stored_enchantments)
        fits = enchantment in names or (names and enchantment == ANY_ENCHANTMENT)
        if fits and variant.item in items:
            found[variant] = min(count, most - found.total())
    if not found:
        name = enchantment_name(enchantment, intake.intent.language)
        raise Failure(GivingReason.NONE_SO_ENCHANTED, item=goal.item, enchantment=name)
    return found


def _by_item(variants: Counter[Stack]) -> Counter[str]:
    return Counter(variant.item for variant in variants.elements())

"""Holding a plan against the resolver: what can be had, how much of it, at what, and how soon."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil

from aiplayer.planning import actions
from aiplayer.planning.actions import Action, DepositChest, Getting, PlaceBlock, WithdrawChest
from aiplayer.planning.goals import BACKPACK_SLOTS, ItemGoal
from aiplayer.planning.guard.review import Review
from aiplayer.planning.parser.mentions import Stance
from aiplayer.planning.resolver.methods import OVENS
from aiplayer.planning.resolver.resolve import resolve
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.ticks import MINUTE

# Of what the model chose by itself: the game minutes that it may take, and its stacks.
_MOST_MINUTES, _MOST_STACKS = 15, 12
_WORKING_SLOTS = 4


def check(review: Review) -> None:
    review.begin("stations", "amounts")
    _check_room(review)
    needs = _merged([*review.goods, *_for_deeds(review)])
    if not review.errors:
        chain = _resolve(review, needs)
        _check_size(review, needs, chain)
        if review.order:
            review.steps = _useful(review, needs, chain)
    review.steps = [_at_its_station(review, step) for step in review.steps]
    _check_chests(review)
    if not (review.errors or review.goal or review.steps):
        review.error("goal", "the plan has no goal and does nothing")


def _for_deeds(review: Review) -> Iterable[ItemGoal]:
    for step in review.steps:
        if isinstance(step, PlaceBlock):
            yield ItemGoal(step.item, 1)
        elif isinstance(step, Getting) and (review.order is None or _is_stored(review, step)):
            yield step.goal


def _is_stored(review: Review, got: Getting) -> bool:
    return any(isinstance(step, DepositChest) and step.item == got.item for step in review.steps)


def _merged(goals: Iterable[ItemGoal]) -> list[ItemGoal]:
    totals: Counter[str] = Counter()
    for goal in goals:
        totals[goal.item] += goal.count
    return [ItemGoal(*entry) for entry in totals.items()]


def _stacks(review: Review, goals: Iterable[ItemGoal]) -> int:
    kinds = review.scene.data.items.by_name
    return sum(ceil(g.count / kinds[min(review.members(g.item))].stack_size) for g in goals)


def _held(review: Review, item: str) -> int:
    return sum(review.scene.situation.inventory.get(name, 0) for name in review.members(item))


def _check_room(review: Review) -> None:
    """Goods for the owner go in trips. What is to be held must fit."""
    held = [[ItemGoal(want.item, want.count) for want in review.goal if want.keep]]
    held += (
        [ItemGoal(s.item, s.count)] for s in review.steps if isinstance(s, Getting | WithdrawChest)
    )
    too_much = any(_stacks(review, goals) > BACKPACK_SLOTS - _WORKING_SLOTS for goals in held)
    if too_much and review.order is None:
        review.error("amounts", "that is more than the backpack holds")
    if any(_stacks(review, [goal]) > BACKPACK_SLOTS for goal in _merged(review.goods)):
        review.error("amounts", "a goal is more than a backpack full")


def _resolve(review: Review, needs: Sequence[ItemGoal]) -> tuple[Step, ...]:
    """What the owner throws, or an unopened chest holds, cannot be known beforehand."""
    scene = review.scene
    given = [
        step.item
        for step in review.steps
        if isinstance(step, actions.TakeFromOwner | WithdrawChest) and step.item
    ]
    needs = [goal for goal in needs if not any(review.overlap(goal.item, each) for each in given)]
    plan = resolve(scene.data, needs, scene.situation)
    if not plan.feasible:
        review.error("amounts", plan.reason or f"{plan.missing} cannot be had")
    mobs = review.order.mobs if review.order else ()
    for mob in (mob.name for mob in mobs if mob.stance is Stance.NEGATED):
        if any(mob in step.mobs and step.tool != "shears" for step in plan.steps):
            review.error("safety", f"that takes hunting a {mob}, which the owner ruled out")
    return plan.steps


def _check_size(review: Review, needs: Sequence[ItemGoal], chain: Sequence[Step]) -> None:
    if review.order is None or review.errors:
        return
    wished = [each for each in review.order.items if each.stance in (Stance.ASKED, Stance.NAMED)]
    chosen = [
        goal
        for goal in needs
        if not any(review.overlap(goal.item, m.name) and goal.count <= m.count for m in wished)
    ]
    if _stacks(review, chosen) > _MOST_STACKS:
        review.error("amounts", f"the owner did not order so much; {_MOST_STACKS} stacks at most")
        return
    steps = chain if len(chosen) == len(needs) else _resolve(review, chosen)
    if (minutes := sum(step.ticks for step in steps) / MINUTE) > _MOST_MINUTES:
        review.error("amounts", f"that takes {minutes:.0f} minutes; {_MOST_MINUTES} at most")


def _useful(review: Review, needs: Sequence[ItemGoal], chain: Sequence[Step]) -> list[Action]:
    """Of the steps that get things, those that the resolver would take too, in its order."""
    kept: list[Action] = []
    for step in review.steps:
        if isinstance(step, Getting):
            most, chain = _use_of(review, step, needs, chain)
        elif isinstance(step, WithdrawChest) and review.goal:
            most = sum(goal.count for goal in needs if review.overlap(goal.item, step.item))
        else:
            kept.append(step)
            continue
        if not most:
            review.warn("amounts", f"dropped {step.action} {step.item}: the goal is met without")
        elif step.count > most:
            review.warn("amounts", f"cut {step.count} {step.item} to the {most} that are needed")
        if most:
            kept.append(step.model_copy(update={"count": min(step.count, most)}))
    return kept


def _use_of(
    review: Review, got: Getting, needs: Sequence[ItemGoal], chain: Sequence[Step]
) -> tuple[int, Sequence[Step]]:
    """How many the goal can use, and the rest of the chain."""
    if _is_stored(review, got):
        return got.count, chain
    items, tags = review.members(got.item), review.scene.data.item_tags
    # Any wood will do for most things, and a step that names one would rule out the others.
    if _stacks(review, [got.goal]) > _MOST_STACKS or (len(items) == 1 and items <= tags["planks"]):
        return 0, chain
    for at, step in enumerate(chain):
        if step.item in items and step.accepts <= items:
            wanted = sum(goal.count for goal in needs if goal.item == got.item)
            return wanted or _held(review, got.item) + step.count, chain[at + 1 :]
    return 0, chain


def _at_its_station(review: Review, step: Action) -> Action:
    if not isinstance(step, Getting) or _suits(review, step):
        return step
    review.warn("stations", f"{step.item} does not come of {step.action}, so it is make_item")
    return actions.MakeItem(item=step.item, count=step.count)


def _suits(review: Review, step: Getting) -> bool:
    data, items = review.scene.data, review.members(step.item)
    recipes = [recipe for item in items for recipe in data.recipes_for(item)]
    cooked = [r for r in recipes if r.kind in OVENS]
    match step:
        case actions.GatherTree():
            return items <= data.item_tags["logs"]
        case actions.GatherStone():
            return not items.isdisjoint(data.block_tags["mineable/pickaxe"])
        case actions.CraftInventory():
            return any(recipe.fits(2) for recipe in recipes)
        case actions.CraftStation():
            return len(recipes) > len(cooked)
        case actions.Smelt():
            return bool(cooked)
    return True


def _check_chests(review: Review) -> None:
    chests = review.scene.landmarks.chests.values()
    coming: list[str] = []  # what an earlier step brings
    for step in review.steps:
        if isinstance(step, WithdrawChest | DepositChest) and not chests:
            review.error("stations", f"{step.action}: the owner has allowed no chest")
        elif isinstance(step, WithdrawChest) and None not in chests and not coming:
            items = review.members(step.item)
            there = sum(chest.get(item, 0) for chest in chests if chest for item in items)
            if there < step.count:
                review.error("amounts", f"the chests hold {there} {step.item}, not {step.count}")
        elif isinstance(step, DepositChest) and step.item:
            held = _held(review, step.item)
            if held < (step.count or 1) and not any(review.overlap(step.item, c) for c in coming):
                review.error("amounts", f"the bot holds {held} {step.item}: get it first")
        if isinstance(step, Getting | WithdrawChest | actions.TakeFromOwner) and step.item:
            coming.append(step.item)

"""Holding a plan against the resolver: what can be had, how much of it, at what, and how soon."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil

from aiplayer.jobs.effects import Effects
from aiplayer.jobs.job import Job
from aiplayer.planning.goals import BACKPACK_SLOTS, ItemGoal
from aiplayer.planning.guard.review import Review
from aiplayer.planning.parser.mentions import Stance
from aiplayer.planning.resolver.resolve import resolve
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.ticks import MINUTE

# Of what the model chose by itself: the game minutes that it may take, and its stacks.
_MOST_MINUTES, _MOST_STACKS = 15, 12
_LEAST_FREE_SLOTS = 4  # with fewer the work cannot be done at all; a delivery plans for more


def check(review: Review) -> None:
    review.begin("stations", "amounts")
    _check_room(review)
    needs = _merged([*review.goods, *_for_deeds(review)])
    if not review.errors:
        chain = _resolve(review, needs)
        _check_size(review, needs, chain)
        if review.order:
            review.steps = _useful(review, needs, chain)
    review.steps = [_corrected(review, step) for step in review.steps]
    _check_chests(review)
    if not (review.errors or review.goal or review.steps):
        review.error("goal", "the plan has no goal and does nothing")


def _for_deeds(review: Review) -> Iterable[ItemGoal]:
    for step, effects in zip(review.steps, review.effects, strict=True):
        if effects.rummages:  # it gets as many as there turns out to be room for
            yield from (ItemGoal(it, 1) for it in effects.uses if it == getattr(step, "item", None))
        yield from effects.equips
        yield from (placing.goal for placing in effects.places if placing.goal)
        yield from (goal for goal in effects.gets if not review.order or _is_stored(review, goal))


def _is_stored(review: Review, got: ItemGoal) -> bool:
    return any(lot.item == got.item for effects in review.effects for lot in effects.deposits)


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
    held += ([*effects.gets, *effects.withdraws] for effects in review.effects)
    too_much = any(_stacks(review, goals) > BACKPACK_SLOTS - _LEAST_FREE_SLOTS for goals in held)
    if too_much and review.order is None:
        review.error("amounts", "that is more than the backpack holds")
    if any(_stacks(review, [goal]) > BACKPACK_SLOTS for goal in _merged(review.goods)):
        review.error("amounts", "a goal is more than a backpack full")


def _resolve(review: Review, needs: Sequence[ItemGoal]) -> tuple[Step, ...]:
    """What the owner throws, or an unopened chest holds, cannot be known beforehand."""
    scene = review.scene
    given = [item for effects in review.effects for item in _brought(effects)]
    needs = [goal for goal in needs if not any(review.overlap(goal.item, each) for each in given)]
    if scene.most_resolved and len(needs) > scene.most_resolved:
        review.warn("amounts", "whether so many goals can be had is found as the work begins")
        return ()
    plan = resolve(scene.sources, needs, scene.situation)
    if not plan.feasible:
        review.error("amounts", plan.reason or f"{plan.missing} cannot be had")
    deadly = [step for step in plan.steps if not scene.sources.source_of(step).spares_mobs]
    mobs = review.order.mobs if review.order else ()
    for mob in (mob.name for mob in mobs if mob.stance is Stance.NEGATED):
        if any(mob in step.mobs for step in deadly):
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


def _useful(review: Review, needs: Sequence[ItemGoal], chain: Sequence[Step]) -> list[Job]:
    """Of the steps that get things, those that the resolver would take too, in its order."""
    kept: list[Job] = []
    for step in review.steps:
        effects = step.effects()
        match effects.kinds, effects.gets or effects.withdraws:
            case kinds, (got,) if kinds == {"gets"}:
                most, chain = _use_of(review, got, needs, chain)
            case kinds, (got,) if kinds == {"withdraws"} and review.goal:
                most = sum(goal.count for goal in needs if review.overlap(goal.item, got.item))
            case _:
                kept.append(step)
                continue
        if not most:
            review.warn("amounts", f"dropped {step.action} {got.item}: the goal is met without")
        elif got.count > most:
            review.warn("amounts", f"cut {got.count} {got.item} to the {most} that are needed")
        if most:
            kept.append(step.model_copy(update={"count": min(got.count, most)}))
    return kept


def _use_of(
    review: Review, got: ItemGoal, needs: Sequence[ItemGoal], chain: Sequence[Step]
) -> tuple[int, Sequence[Step]]:
    """How many the goal can use, and the rest of the chain."""
    if _is_stored(review, got):
        return got.count, chain
    items, tags = review.members(got.item), review.scene.data.item_tags
    # Any wood will do for most things, and a step that names one would rule out the others.
    if _stacks(review, [got]) > _MOST_STACKS or (len(items) == 1 and items <= tags["planks"]):
        return 0, chain
    for at, step in enumerate(chain):
        if step.item in items and step.accepts <= items:
            wanted = sum(goal.count for goal in needs if goal.item == got.item)
            return wanted or _held(review, got.item) + step.count, chain[at + 1 :]
    return 0, chain


def _corrected(review: Review, step: Job) -> Job:
    if (better := step.corrected(review.scene.data)) is not step:
        review.warn("stations", f"that does not come of {step.action}, so it is {better.action}")
    return better


def _brought(effects: Effects) -> list[str]:
    """The items that come from a chest or from the owner."""
    given = (lot.item for lot in effects.receives if lot.item)
    return [*(goal.item for goal in effects.withdraws), *given]


def _check_chests(review: Review) -> None:
    chests = review.scene.landmarks.chests.values()
    coming: list[str] = []  # what an earlier step brings
    for step in review.steps:
        effects = step.effects()
        if any(pos not in review.scene.landmarks.chests for pos in effects.opens):
            review.error("stations", f"{step.action}: the owner has not allowed that chest")
        if (effects.withdraws or effects.deposits or effects.rummages) and not chests:
            review.error("stations", f"{step.action}: the owner has allowed no chest")
            continue
        for goal in effects.withdraws if None not in chests and not coming else ():
            items = review.members(goal.item)
            there = sum(chest.get(item, 0) for chest in chests if chest for item in items)
            if there < goal.count:
                review.error("amounts", f"the chests hold {there} {goal.item}, not {goal.count}")
        coming += (*(goal.item for goal in effects.gets), *_brought(effects))
        for item, amount in effects.deposits:
            lacking = item and not any(review.overlap(item, each) for each in coming)
            if item and lacking and (held := _held(review, item)) < (amount or 1):
                review.error("amounts", f"the bot holds {held} {item}: get it first")

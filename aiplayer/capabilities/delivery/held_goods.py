"""Which of the things that the bot carries an owner asks for."""

from collections import Counter

from aiplayer.jobs.intake import Intake
from aiplayer.planning.goals import ItemGoal, allot, goals_in, members
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, ownership


def held_goods(intake: Intake, asked: tuple[ItemGoal, ...]) -> tuple[ItemGoal, ...]:
    """Of what is there and not yet promised. With no amount, all of it."""
    held: Counter[str] = Counter()
    made: Counter[str] = Counter()
    if actor := intake.actor:
        promised = (task.goods.in_hand(actor) for task in intake.queue if task.goods.held_only)
        held = actor.inventory.counts() + carried.worn_counts(actor) - sum(promised, Counter())
        made = ownership.own_gear(actor)
    if not asked and not held:
        raise Failure(Reason.EMPTY)
    goals: list[ItemGoal] = []
    for goal in (_meant(intake, each, held) for each in asked):
        have = sum(held[item] for item in members(intake.data, goal.item))
        if have < (goal.count if intake.intent.counted else 1):
            raise Failure(Reason.NOT_HELD if have else Reason.NONE_HELD, item=goal.item, count=have)
        # "My pickaxe" is not the one that the bot has made for itself.
        lent = allot(intake.data, ItemGoal(goal.item, have), held - made)
        if intake.intent.counted:
            goals.append(goal)
        else:
            goals += goals_in(lent) if 0 < lent.total() < have else [ItemGoal(goal.item, have)]
    return tuple(goals) or goals_in(held)


def _meant(intake: Intake, goal: ItemGoal, held: Counter[str]) -> ItemGoal:
    """With no ingots at hand, "the iron" is the raw iron."""
    raw = intake.intent.or_raw.get(goal.item)
    return ItemGoal(raw, goal.count) if raw and held[raw] and not held[goal.item] else goal

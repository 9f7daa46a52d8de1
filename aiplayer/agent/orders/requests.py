"""Turning an intent that asks for work into a task's goals and actions."""

import math
from collections import Counter
from dataclasses import replace

from aiplayer.agent.agent import Agent
from aiplayer.capabilities.building.jobs import HOUSE_SIDES, Build, PlaceBlock
from aiplayer.capabilities.delivery.jobs import TakeFromOwner
from aiplayer.capabilities.follow.jobs import Follow, MoveNear, ReturnToOwner
from aiplayer.capabilities.hunting.hunt import is_meant
from aiplayer.capabilities.hunting.jobs import MOST_KILLS, Attack
from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.storage.jobs import DepositChest, WithdrawChest
from aiplayer.jobs.job import Job
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, allot, goals_in, members
from aiplayer.planning.names import ANY_MONSTER
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, ownership

INTENTS = (
    "obtain give accept deposit withdraw recall follow goto place attack build sleep".split()  # noqa: SIM905
)
_THOSE = 12  # blocks within which mobs are among "those zombies"


def fill_in(agent: Agent, task: Task, intent: Intent) -> None:
    """Give the task its goals and actions, or raise the Failure that is sure to come."""
    allowed = agent.actor and chests.allowed(agent.actor, agent.owners_behind(task))
    if not allowed and (intent.into_chest or intent.intent in ("deposit", "withdraw")):
        raise Failure(Reason.NO_CHEST)
    task.into_chest = intent.into_chest
    task.held_only = intent.intent in ("give", "withdraw")
    if intent.intent == "give":
        task.goals = _held(agent, intent)
        return
    if intent.intent == "withdraw" and not intent.counted:
        task.all_there_is = True
        intent = replace(
            intent, goals=tuple(ItemGoal(goal.item, MAX_COUNT) for goal in intent.goals)
        )
    if intent.keep:
        task.keep = intent.goals
    elif intent.intent in ("obtain", "withdraw"):
        task.goals = intent.goals
    task.new = intent.new
    if intent.intent == "withdraw":  # what it carries already is not from the chest
        task.new = dict.fromkeys((goal.item for goal in intent.goals), "more")
    task.jobs = tuple(_actions(agent, intent))


def _actions(agent: Agent, intent: Intent) -> list[Job]:
    goals = intent.goals
    match intent.intent:
        case "accept":
            return [TakeFromOwner(item=goal.item, count=goal.count) for goal in goals[:1]] or [
                TakeFromOwner()
            ]
        case "deposit":
            return [
                DepositChest(item=goal.item, count=goal.count if intent.counted else None)
                for goal in goals
            ] or [DepositChest()]
        case "withdraw":
            return [WithdrawChest(item=goal.item, count=goal.count) for goal in goals]
        case "recall":
            return [ReturnToOwner()]
        case "follow":
            return [Follow()]
        case "goto":
            places = agent.actor.landmarks.places if agent.actor else {}
            if intent.at is None and intent.words not in places:
                raise Failure(Reason.UNKNOWN_PLACE, name=intent.words)
            return [MoveNear(at=intent.at, place=intent.words)]
        case "place":
            return [PlaceBlock(item=goals[0].item, at=intent.position)]
        case "attack":
            mob = intent.mob or ANY_MONSTER
            count = (intent.count if intent.counted else _in_sight(agent, mob)) or 1
            return [Attack(mob=mob, count=min(count, MOST_KILLS))]
        case "build":
            return [Build(size=intent.count or HOUSE_SIDES[0])]
        case "sleep":
            return [Sleep()]
    return []


def _in_sight(agent: Agent, mob: str) -> int:
    """How many "those zombies" are."""
    if (actor := agent.actor) is None:
        return 0
    here = actor.world.motion.position
    return sum(
        is_meant(actor.data, each.kind, mob) and math.dist(each.position, here) < _THOSE
        for each in actor.world.entities.values()
    )


def _held(agent: Agent, intent: Intent) -> tuple[ItemGoal, ...]:
    """What `backpack take` hands over: what is there and not yet promised; with no amount, all."""
    held: Counter[str] = Counter()
    if actor := agent.actor:
        promised = (task.in_hand(actor) for task in agent.tasks if task.held_only)
        held = actor.inventory.counts() + carried.worn_counts(actor) - sum(promised, Counter())
    if not intent.goals and not held:
        raise Failure(Reason.EMPTY)
    goals: list[ItemGoal] = []
    made = ownership.own_gear(agent.actor) if agent.actor else Counter()
    for goal in intent.goals:
        have = sum(held[item] for item in members(agent.data, goal.item))
        if have < (goal.count if intent.counted else 1):
            raise Failure(Reason.NOT_HELD if have else Reason.NONE_HELD, item=goal.item, count=have)
        # "My pickaxe" is not the one that the bot has made for itself.
        lent = allot(agent.data, ItemGoal(goal.item, have), held - made)
        if intent.counted:
            goals.append(goal)
        else:
            goals += goals_in(lent) if 0 < lent.total() < have else [ItemGoal(goal.item, have)]
    return tuple(goals) or goals_in(held)

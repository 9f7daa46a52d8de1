"""Turning an intent that asks for work into a task."""

from collections import Counter
from dataclasses import replace

from aiplayer.agent.agent import Agent
from aiplayer.jobs.intake import Intake
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.state import DAY_TICKS
from aiplayer_world.ticks import SECOND

_TIME_OF = {"dawn": 0, "dusk": 12_000}


def fill_in(agent: Agent, task: Task, intent: Intent) -> None:
    """Give the task its jobs and goods, or raise the Failure that is sure to come."""
    intent = _counted_out(agent, intent) if intent.leave else intent
    intake = Intake(task, intent, agent.data, agent.actor, agent.owners_behind(task), agent.tasks)
    for job in intent.jobs:
        job.take_on(intake)
    task.until_told = intent.until == "told"
    if intent.seconds:
        task.ticks_left = intent.seconds * SECOND
    elif intent.until in _TIME_OF and agent.world:
        task.ticks_left = (_TIME_OF[intent.until] - agent.world.time_of_day - 1) % DAY_TICKS + 1


def _counted_out(agent: Agent, intent: Intent) -> Intent:
    """With "all but 16" or "half" as a number, by what the bot carries now."""
    held = agent.actor.inventory.counts() if agent.actor else Counter[str]()
    named = intent.goals[0].item
    item = named if held[named] else intent.or_raw.get(named, named)
    have = sum(held[each] for each in members(agent.data, item))
    count = have - (intent.leave if isinstance(intent.leave, int) else have // 2)
    if count <= 0:
        raise Failure(Reason.NOT_HELD if have else Reason.NONE_HELD, item=item, count=have)
    part = replace(intent, goals=(ItemGoal(item, count),), counted=True, leave=None)
    return replace(part, jobs=type(intent.jobs[0]).ordered(part))

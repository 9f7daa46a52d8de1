"""Turning an intent that asks for work into a task."""

from aiplayer.agent.agent import Agent
from aiplayer.jobs.intake import Intake
from aiplayer.jobs.task import Task
from aiplayer.planning.parser.intent import Intent
from aiplayer_world.state import DAY_TICKS
from aiplayer_world.ticks import SECOND

_TIME_OF = {"dawn": 0, "dusk": 12_000}


def fill_in(agent: Agent, task: Task, intent: Intent) -> None:
    """Give the task its jobs and goods, or raise the Failure that is sure to come."""
    intake = Intake(task, intent, agent.data, agent.actor, agent.owners_behind(task), agent.tasks)
    for job in intent.jobs:
        job.take_on(intake)
    task.until_told = intent.until == "told"
    if intent.seconds:
        task.ticks_left = intent.seconds * SECOND
    elif intent.until in _TIME_OF and agent.world:
        task.ticks_left = (_TIME_OF[intent.until] - agent.world.time_of_day - 1) % DAY_TICKS + 1

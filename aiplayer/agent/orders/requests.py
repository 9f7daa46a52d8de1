"""Turning an intent that asks for work into a task."""

from aiplayer.agent.agent import Agent
from aiplayer.jobs.intake import Intake
from aiplayer.jobs.task import Task
from aiplayer.planning.parser.intent import Intent


def fill_in(agent: Agent, task: Task, intent: Intent) -> None:
    """Give the task its jobs and goods, or raise the Failure that is sure to come."""
    intake = Intake(task, intent, agent.data, agent.actor, agent.owners_behind(task), agent.tasks)
    for job in intent.jobs:
        job.take_on(intake)

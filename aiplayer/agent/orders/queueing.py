"""Putting an order in the queue, and taking orders out of it."""

from collections.abc import Iterable

from aiplayer.agent.agent import Agent
from aiplayer.jobs.task import Outcome, Task

MOST_QUEUED = 10
MOST_STANDING = 24


def start(agent: Agent, task: Task, *, first: bool = False, aloud: bool = True) -> None:
    """Repeat the task back to its sender, and queue it."""
    replies = agent.replies(task)
    if is_full(agent, task):
        agent.finish(task, Outcome.FAILED, replies.say("queue_full"))
        return
    first |= bool(task.jobs) and all(job.urgent for job in task.jobs)
    ahead = 0 if first else sum(not (other.standing or other.tie) for other in agent.tasks)
    agent.queue(task, first=first)
    if aloud:
        agent.say(task.sender, replies.accepted(task, ahead), task)
    agent.standing.adopt(task)


def orders(agent: Agent) -> list[Task]:
    """Those that are not standing."""
    return [task for task in agent.tasks if not task.standing]


def is_full(agent: Agent, task: Task) -> bool:
    standing = len(agent.standing.tasks) + sum(job.standing for job in task.jobs)
    return standing > MOST_STANDING if task.standing else len(orders(agent)) >= MOST_QUEUED


def call_off(agent: Agent, by: Task) -> None:
    """Clear the way for a recall. An order that waits for another dimension is not in it."""
    in_the_way = [task for task in orders(agent) if not task.tie]
    by.called_off = [task for task in in_the_way if task.sender == by.sender and task.goods.begun]
    stop(agent, in_the_way, by)
    if agent.standing.in_round:
        agent.standing.break_off(agent.standing.in_round)
    agent.stay()


def stop(agent: Agent, tasks: Iterable[Task], by: Task) -> str:
    """Returns where that leaves the goods of the speaker's orders. Other owners are told apart."""
    account = ""
    for task in tasks:
        if own := task.sender in (by.sender, None):
            account += agent.replies(by).account(task, agent.present)
        agent.stop(task, aloud=not own)
    return account

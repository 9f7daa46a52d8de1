"""Putting an order in the queue, and taking orders out of it."""

from collections.abc import Iterable

from aiplayer.agent.agent import Agent
from aiplayer.jobs.task import Outcome, Task

MOST_QUEUED = 10


def start(agent: Agent, task: Task, *, first: bool = False, aloud: bool = True) -> None:
    """Repeat the task back to its sender, and queue it."""
    replies = agent.replies(task)
    if len(agent.tasks) >= MOST_QUEUED:
        agent.finish(task, Outcome.FAILED, replies.say("queue_full"))
        return
    first |= bool(task.jobs) and all(job.urgent for job in task.jobs)
    ahead = 0 if first else sum(not (other.standing or other.tie) for other in agent.tasks)
    agent.queue(task, first=first)
    if aloud:
        agent.say(task.sender, replies.accepted(task, ahead), task)


def stop_all(agent: Agent, by: Task) -> str:
    """Returns where that leaves the goods of the speaker's orders. Other owners are told apart."""
    account = stop(agent, list(agent.tasks), by)
    agent.stay()
    return account


def call_off(agent: Agent, by: Task) -> None:
    """Clear the way for a recall. An order that waits for another dimension is not in it."""
    in_the_way = [task for task in agent.tasks if not task.tie]
    by.called_off = [task for task in in_the_way if task.sender == by.sender and task.goods.begun]
    stop(agent, in_the_way, by)
    agent.stay()


def stop(agent: Agent, tasks: Iterable[Task], by: Task) -> str:
    account = ""
    for task in tasks:
        if own := task.sender in (by.sender, None):
            account += agent.replies(by).account(task, agent.present)
        agent.stop(task, aloud=not own)
    return account

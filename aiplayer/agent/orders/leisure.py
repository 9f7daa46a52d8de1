"""The whispers about what the bot does unbidden: "tidy up" and "wake up"."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import queueing
from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.capabilities.tidying.record import has_work
from aiplayer.jobs.task import Task


def tidy_up(agent: Agent, task: Task) -> str:
    """It is let off staying or following, which would keep it from its chores."""
    replies = agent.replies(task)
    if not agent.tuning.tidy:
        return replies.say("tidying_is_off")
    if not (agent.actor and has_work(agent.actor)):
        return replies.say("nothing_to_tidy")
    agent.idle.dismiss()
    agent.paused = agent.paused and bool(agent.tasks)
    return replies.say("will_tidy")


def wake(agent: Agent, task: Task) -> str:
    """Unlike a stop, it leaves the other orders be."""
    orders = [order for order in agent.tasks if isinstance(order.job, Sleep)]
    if not (orders or (agent.world and agent.world.vitals.sleeping)):
        return agent.replies(task).say("not_asleep")
    queueing.stop(agent, orders, task)
    agent.stay()
    return agent.replies(task).say("got_up")

"""The whispers about what the bot does unbidden: "tidy up", "wake up" and "get your stuff"."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import queueing
from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.capabilities.tidying import holes
from aiplayer.capabilities.tidying.record import ChoreKind, work_left
from aiplayer.jobs.task import Task


def tidy_up(agent: Agent, task: Task) -> str:
    """It is let off staying or following, which would keep it from its chores."""
    replies = agent.replies(task)
    if not agent.tuning.tidy:
        return replies.say("tidying_is_off")
    if not ((actor := agent.actor) and (work := work_left(actor))):
        return replies.say("nothing_to_tidy")
    if all(
        kind == ChoreKind.HOLE and holes.lacks_earth(actor, it) for (kind, _), it in work.items()
    ):
        places = [pos for _, pos in work]
        saying = "left_uncovered_often" if places[1:] else "left_uncovered"
        return replies.say(saying, place=places[0], more=len(places) - 1, cause="no_earth")
    agent.idle.dismiss()
    agent.paused = agent.paused and bool(agent.tasks)
    return replies.say("will_tidy")


def fetch_drops(agent: Agent, task: Task) -> str:
    agent.go_back_for_drops()
    if not (place := agent.drops_to_fetch):
        return agent.replies(task).say("nothing_dropped")
    agent.paused = False
    return agent.replies(task).say("back_for_drops", place=place)


def wake(agent: Agent, task: Task) -> str:
    """Unlike a stop, it leaves the other orders be."""
    orders = [order for order in agent.tasks if isinstance(order.job, Sleep)]
    if not (orders or (agent.world and agent.world.vitals.sleeping)):
        return agent.replies(task).say("not_asleep")
    queueing.stop(agent, orders, task)
    agent.stay()
    return agent.replies(task).say("got_up")

"""The whispers about what the bot does unbidden: "tidy up", "wake up", "eat" and the like."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import queueing
from aiplayer.capabilities.gear.borrowing import leave_for
from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.tidying import holes
from aiplayer.capabilities.tidying.record import ChoreKind, work_left
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import members
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.inventory import eat, ownership
from aiplayer_world.state import FULL_FOOD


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


def _eat(agent: Agent, task: Task, _: Intent) -> str:
    actor = agent.actor
    if not actor or actor.world.vitals.food == FULL_FOOD:
        return agent.replies(task).say("not_hungry")
    return agent.replies(task).say("will_eat" if eat.bid_to_eat(actor) else "nothing_to_eat")


def _use_lent(agent: Agent, task: Task, intent: Intent) -> str:
    kinds = frozenset().union(*(members(agent.data, goal.item) for goal in intent.goals))
    lent = [
        it for it in (ownership.borrowed(agent.actor) if agent.actor else ()) if it.item in kinds
    ]
    item = lent[0].item if lent else intent.goals[0].item
    saying, actor = "using_lent" if lent else "lend_it", agent.actor
    if actor and not lent and any(leave_for(actor, at, item) for at in chests.allowed(actor)):
        saying = "will_fetch_bow" if item == "bow" else "kind_lent"
    return agent.replies(task).say(saying, item=item)


HANDLERS = {"eat": _eat, "use_lent": _use_lent}

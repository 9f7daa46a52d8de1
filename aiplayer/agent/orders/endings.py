"""The whispers that end, hold or release orders: stop, cancel, "that's enough", pause, resume."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import leisure, queueing
from aiplayer.agent.replies.formatter import Replies
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import goals_in, members
from aiplayer.planning.parser.intent import Intent
from aiplayer_world.ticks import SECOND, clock

_STANDING = "standing"  # as `Intent.words`, where a job's kind may also stand


def stop(agent: Agent, task: Task, intent: Intent) -> str:
    """Standing orders are only put on hold, as they took some telling, unless it is "all"."""
    replies, order = agent.replies(task), agent.task
    awaited = order and order.until_told and not (order.finishing or order.standing)
    text = replies.say("stopped")
    if order and awaited and not intent.words:  # "mine until I say stop"
        queueing.stop(agent, [it for it in queueing.orders(agent) if it is not order], task)
        text = _wind_up(agent, order, replies) + replies.gap + replies.say("stop_again")
    else:
        ended = agent.tasks if intent.words == "all" else queueing.orders(agent)
        text += queueing.stop(agent, list(ended), task)
        agent.stay()
    if told := [each for each in agent.standing.tasks if each.until_told]:
        text += replies.gap + cancel_these(agent, task, told)
    if held := agent.standing.tasks:
        for each in held:
            agent.standing.hold(each)
        text += replies.gap + replies.say("standing_held", jobs=_named(replies, held))
    if intent.words == "here":
        text += replies.gap + replies.say("keep_off")
    if intent.unread:
        text += replies.gap + replies.say("unread", words=intent.unread)
    return text


def finish(agent: Agent, task: Task, intent: Intent) -> str:
    """The order at hand ends with what it has. With nothing to bring, that is a plain stop."""
    replies, order = agent.replies(task), agent.task
    if order and order.standing:
        return cancel_these(agent, task, [order])
    if order and order.job and order.progress.of(order.job).end_soon():
        agent.paused = False
        return replies.say("winding_up")
    won = order and order.job and agent.actor and order.progress.of(order.job).gain(agent.actor)
    if order and won and not order.goods.goals:
        order.goods.hand_over(goals_in(won))
    if order and (order.goods.goals or order.open_ended) and not order.script:
        agent.paused = False
        return _wind_up(agent, order, replies)
    return stop(agent, task, intent)


def _wind_up(agent: Agent, order: Task, replies: Replies) -> str:
    agent.wind_up(order)
    return replies.say("winding_up")


def _cancel(agent: Agent, task: Task, intent: Intent) -> str | None:
    """The speaker's last order or the one at hand, of those that the words could be about."""
    if intent.words == "sleep":
        return leisure.wake(agent, task)
    orders = [order for order in agent.tasks if _is_meant(agent, order, task, intent)]
    if orders and intent.words == "current":
        at_hand = min(orders, key=lambda it: (it is not agent.task, it.standing, bool(it.tie)))
        return cancel_these(agent, task, [at_hand])
    if orders:
        every = intent.words  # a kind, as in "stop stocking"
        return cancel_these(agent, task, orders if every else [max(orders, key=lambda it: it.id)])
    if agent.idle.following and not (intent.goals or intent.count or queueing.orders(agent)):
        return stop(agent, task, intent)
    agent.finish(task, Outcome.FAILED, agent.replies(task).say("nothing_to_cancel"))
    return None


def _is_meant(agent: Agent, order: Task, by: Task, intent: Intent) -> bool:
    if by.sender and order.sender != by.sender:
        return False
    if intent.count:
        return order.id == intent.count
    if intent.words == _STANDING and not order.standing:
        return False
    kinds = {None, "current", _STANDING, *(job.kind for job in order.jobs)}
    kinds |= {job.action for job in order.jobs}
    named = frozenset().union(*(members(agent.data, goal.item) for goal in intent.goals))
    ordered = (members(agent.data, item) for item in order.items)
    return intent.words in kinds and (not named or any(map(named.intersection, ordered)))


def cancel_these(agent: Agent, task: Task, orders: list[Task]) -> str:
    replies = agent.replies(task)
    text = replies.say("cancelled", job=_named(replies, orders))
    return text + queueing.stop(agent, orders, task)


def _pause(agent: Agent, task: Task, intent: Intent) -> str:
    agent.pause(ticks := (intent.seconds or 0) * SECOND)
    if ticks and not agent.drops_to_fetch:
        return agent.replies(task).say("paused_for", time=clock(ticks))
    if place := agent.drops_to_fetch:
        return agent.replies(task).say("paused_with_drops", place=place)
    return agent.replies(task).say("paused")


def _resume(agent: Agent, task: Task, intent: Intent) -> str:
    if intent.words == "chores":
        return leisure.tidy_up(agent, task)
    if intent.words == "drops":
        return leisure.fetch_drops(agent, task)
    agent.paused, replies = False, agent.replies(task)
    standing = [order for order in agent.standing.tasks if not order.tie]
    if any(order.held for order in standing):
        agent.idle.dismiss()
    for order in standing:
        agent.standing.wake(order)
    if going := list(dict.fromkeys(filter(None, (agent.task, *standing)))):
        return replies.say("resumed", job=_named(replies, going))
    if place := agent.drops_to_fetch:
        return replies.say("back_for_drops", place=place)
    if waiting := [replies.put_off(order) for order in agent.tasks if order.tie]:
        return replies.gap.join(waiting)
    return replies.say("following" if agent.idle.following else "nothing_to_resume")


def _named(replies: Replies, orders: list[Task]) -> str:
    return replies.sequence(map(replies.job, orders))


HANDLERS = {"stop": stop, "cancel": _cancel, "pause": _pause, "resume": _resume}

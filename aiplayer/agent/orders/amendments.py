"""Corrections to an order that is under way: "make that 20", "stop when you have 10"."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import endings
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import BACKPACK_SLOTS, ItemGoal, members
from aiplayer.planning.parser.intent import Intent


def replace_order(agent: Agent, old: Task, new: Task) -> None:
    """What has been got for the old order counts for the new, and its next steps stay."""
    was, goods = old.goods, new.goods
    new.dimension = old.dimension
    new.later, old.later = new.later + old.later, []
    if goods.wanted and goods.with_makings(agent.data) <= was.with_makings(agent.data):
        goods.old = was.old
        if goods.into_chest == was.into_chest:
            goods.delivered, goods.handed = was.delivered, was.handed
    elif not (goods.wanted and was.wanted):  # other work altogether, so its end is told
        agent.say(new.sender, endings.cancel_these(agent, new, [old]), new)
    if not old.outcome:
        agent.stop(old, aloud=False)


def finish(agent: Agent, task: Task, intent: Intent) -> str | None:
    """With a count, the order at hand ends at that many. With an item, only if it is for that."""
    order, named = agent.task, {*(goal.item for goal in intent.goals), *intent.or_raw.values()}
    if not (intent.count or named):
        return endings.finish(agent, task, intent)
    ordered = dict.fromkeys(order.items if order and not order.standing else ())
    items = [item for item in ordered if not named or _is_among(agent, item, named)]
    if not order or len(items) != 1 or order.sender != task.sender:
        agent.finish(task, Outcome.FAILED, agent.replies(task).say("nothing_to_count"))
        return None
    if not intent.count:
        return endings.finish(agent, task, intent)
    stack = agent.data.items.of(min(members(agent.data, items[0]))).stack_size
    goal, goods = ItemGoal(items[0], min(intent.count, BACKPACK_SLOTS * stack)), order.goods
    if order.open_ended:  # it has a count now, and what it has got so far goes towards that
        order.drop_job()
        order.until_told, goods.goals = False, (goal,)
    goods.goals, goods.keep = (
        tuple(goal if each.item == goal.item else each for each in goals)
        for goals in (goods.goals, goods.keep)
    )
    agent.count_what_is_ordered()
    agent.replan()
    return agent.replies(task).say("will_stop_at", goals=[goal])


def _is_among(agent: Agent, item: str, named: set[str]) -> bool:
    return any(members(agent.data, item) & members(agent.data, each) for each in named)

"""The whispers that only ask, such as `status` and `recipe`. They are answered at once."""

from collections import Counter

from aiplayer.agent.agent import Agent
from aiplayer.agent.replies.formatter import Replies
from aiplayer.capabilities.obtain.observe import situation
from aiplayer.capabilities.obtain.planner import refusal
from aiplayer.capabilities.sleep.indoors import IndoorStage
from aiplayer.capabilities.storage.item_classes import chooser
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.resolver.cookbook import recipe_for
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.skills.inventory import carried
from aiplayer.skills.stage import BaseStage, Stage
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.ticks import clock

_KINDS_LISTED, _KINDS_IN_STATUS = 12, 4
_STEPS_LISTED = 16


def _status(agent: Agent, asked: Task, _: Intent) -> str:
    replies, task, actor = agent.replies(asked), agent.task, agent.actor
    if task and actor:
        text = replies.status(task, actor, _realm(agent, asked))
        text += agent.progress_notices.summary(actor, task, replies)
    elif actor and _is_at_a_chore(agent, actor.stage):
        stage, realm = replies.stage(actor.stage), _realm(agent, asked)
        text = replies.say("at_a_chore", stage=stage, place=_here(agent), realm=realm)
    else:
        text = replies.say(_pastime(agent), place=_here(agent), realm=_realm(agent, asked))
    if agent.paused:
        text += replies.say("is_paused")
    put_off = [replies.gap + replies.put_off(order) for order in agent.tasks if order.tie]
    others = [order for order in agent.tasks if order is not task and not order.tie]
    if behind := sum(not order.standing for order in others):
        text += replies.say("waiting", count=behind)
    if standing := len(others) - behind:
        text += replies.say("standing_count", count=standing)
    text += "".join(put_off)
    if held := _held(agent):
        text += replies.gap + replies.backpack(held, _KINDS_IN_STATUS)
    if actor and not task:
        text += replies.banked(actor, agent.data.items.by_name)
        text += replies.cooking(actor, agent.data.items.by_name)
    return text


def _is_at_a_chore(agent: Agent, stage: BaseStage) -> bool:
    return stage is IndoorStage.INDOORS or (stage is not Stage.IDLE and agent.has_chores)


def _pastime(agent: Agent) -> str:
    world, followed = agent.world, agent.idle.following
    if world and world.vitals.sleeping:
        return "asleep"
    if followed:
        return "accompanying" if agent.owner_in_sight(followed) else "left_alone"
    return "idle"


def _location(agent: Agent, asked: Task, _: Intent) -> str:
    return agent.replies(asked).say("location", place=_here(agent), realm=_realm(agent, asked))


def _backpack(agent: Agent, asked: Task, intent: Intent) -> str:
    replies, worn = (
        agent.replies(asked),
        carried.worn_counts(agent.actor) if agent.actor else None,
    )
    if intent.words == "worn":
        return replies.say("wearing" if worn else "wearing_nothing", goods=worn or {})
    if named := [*(goal.item for goal in intent.goals), *intent.or_raw.values(), *intent.groups]:
        asked_about = chooser(agent.data, named)
        carried_now = agent.world.inventory.stacks() if agent.world else ()
        some = [stack for stack in carried_now if asked_about(stack.item)]
        return replies.say("count_held" if some else "count_none_held", contents=some)
    wearing = replies.gap + replies.say("wearing", goods=worn) if worn else ""
    held = replies.stacks(agent.world.inventory.stacks() if agent.world else (), _KINDS_LISTED)
    return replies.say("backpack", items=held or replies.say("nothing")) + wearing


def _queue(agent: Agent, asked: Task, intent: Intent) -> str:
    replies = agent.replies(asked)
    orders: list[str] = []
    standing: list[str] = []
    for task in agent.tasks:
        entry = f"#{task.id} {replies.in_queue(task)}"
        if task.standing and (trouble := agent.standing.trouble_of(task)):
            entry += replies.say("is_troubled", why=replies.why(trouble))
        elif task.standing and agent.standing.awaits_growth(task):
            entry += replies.say("is_growing")
        (standing if task.standing else orders).append(entry)
    only_standing = intent.words == "standing"
    lists = {"queue": [] if only_standing else orders, "standing_orders": standing}
    told = [replies.say(key, jobs=replies.sequence(jobs)) for key, jobs in lists.items() if jobs]
    none = "no_standing_orders" if only_standing else "queue_empty"
    return replies.gap.join(told) or replies.say(none)


def _help(agent: Agent, asked: Task, _: Intent) -> str:
    replies = agent.replies(asked)
    orders = replies.say("comma").join(agent.registry.help(replies.language))
    return replies.say("help", orders=orders)


def _plan(agent: Agent, asked: Task, intent: Intent) -> str:
    replies = agent.replies(asked)
    seen = situation(agent.actor) if agent.actor else Situation()
    plan = resolve(agent.registry.sources(agent.data), intent.goals, seen)
    if not plan.feasible:
        raise refusal(plan)
    if not plan.steps:
        return replies.say("plan_held", goals=intent.goals)
    steps = [replies.step(step) for step in plan.steps]
    if len(steps) > _STEPS_LISTED + 1:
        steps[_STEPS_LISTED:] = [replies.say("more_steps", count=len(steps) - _STEPS_LISTED)]
    time = clock(round(plan.ticks))
    return replies.say("plan", goals=intent.goals, steps=replies.sequence(steps), time=time)


def _recipe(agent: Agent, asked: Task, intent: Intent) -> str:
    replies = agent.replies(asked)
    return replies.gap.join(
        _recipe_of(agent, replies, goal) for goal in intent.goals or intent.about
    )


def _recipe_of(agent: Agent, replies: Replies, goal: ItemGoal) -> str:
    recipe = recipe_for(agent.data, goal)
    if recipe is None:
        return replies.say("no_recipe", item=goal.item)
    words = {"goals": [ItemGoal(goal.item, recipe.count)], "inputs": replies.goals(recipe.inputs)}
    if recipe.station is None:
        return replies.say("recipe_by_hand", **words)
    return replies.say("recipe", item=recipe.station, **words)


def _here(agent: Agent) -> Pos | None:
    return block_at(agent.world.motion.position) if agent.world else None


def _realm(agent: Agent, asked: Task) -> str:
    """The dimension goes without saying only to someone beside the bot in the Overworld."""
    world = agent.world
    if not world or (world.dimension == "overworld" and agent.owner_in_sight(asked.sender)):
        return ""
    return agent.replies(asked).say("realm", dimension=world.dimension)


def _held(agent: Agent) -> Counter[str]:
    return agent.world.inventory.counts() if agent.world else Counter()


HANDLERS = {
    "status": _status,
    "location": _location,
    "backpack": _backpack,
    "queue": _queue,
    "help": _help,
    "plan": _plan,
    "recipe": _recipe,
}

"""The whispers that only ask, such as `status` and `recipe`. They are answered at once."""

from collections import Counter

from aiplayer.agent.agent import Agent
from aiplayer.agent.observe import situation
from aiplayer.agent.pursuit import refusal
from aiplayer.agent.task import Task
from aiplayer.agent.wording.voice import Voice
from aiplayer.planning.cookbook import recipe_for
from aiplayer.planning.goals import Goal
from aiplayer.planning.intent import Intent
from aiplayer.planning.resolver import Situation, resolve
from aiplayer.skills import kit
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.ticks import clock

_KINDS_LISTED, _KINDS_IN_STATUS = 12, 4
_STEPS_LISTED = 16


def _status(agent: Agent, asked: Task, _: Intent) -> str:
    voice, task, actor = agent.voice(asked), agent.task, agent.actor
    if task and actor:
        text = voice.status(task, actor, _realm(agent, asked))
    else:
        text = voice.say(_pastime(agent), place=_here(agent), realm=_realm(agent, asked))
    if agent.paused:
        text += voice.say("is_paused")
    if behind := len(agent.tasks) - bool(task):
        text += voice.say("waiting", count=behind)
    if held := _held(agent):
        text += voice.gap + voice.backpack(held, _KINDS_IN_STATUS)
    if actor and not task:
        text += voice.cooking(actor, agent.data.items.by_name)
    return text


def _pastime(agent: Agent) -> str:
    world, followed = agent.world, agent.leisure.following
    if world and world.vitals.sleeping:
        return "asleep"
    if followed:
        return "accompanying" if agent.owner_in_sight(followed) else "left_alone"
    return "idle"


def _location(agent: Agent, asked: Task, _: Intent) -> str:
    return agent.voice(asked).say("location", place=_here(agent), realm=_realm(agent, asked))


def _backpack(agent: Agent, asked: Task, _: Intent) -> str:
    voice, worn = agent.voice(asked), kit.worn_counts(agent.actor) if agent.actor else None
    wearing = voice.gap + voice.say("wearing", goods=worn) if worn else ""
    return voice.backpack(_held(agent), _KINDS_LISTED) + wearing


def _queue(agent: Agent, asked: Task, _: Intent) -> str:
    voice = agent.voice(asked)
    jobs = [f"#{task.id} {voice.job(task)}" for task in agent.tasks]
    return voice.say("queue", jobs=voice.sequence(jobs)) if jobs else voice.say("queue_empty")


def _help(agent: Agent, asked: Task, _: Intent) -> str:
    return agent.voice(asked).say("help")


def _plan(agent: Agent, asked: Task, intent: Intent) -> str:
    voice = agent.voice(asked)
    plan = resolve(agent.data, intent.goals, situation(agent.actor) if agent.actor else Situation())
    if not plan.feasible:
        raise refusal(plan)
    if not plan.steps:
        return voice.say("plan_held", goals=intent.goals)
    steps = [voice.step(step) for step in plan.steps]
    if len(steps) > _STEPS_LISTED + 1:
        steps[_STEPS_LISTED:] = [voice.say("more_steps", count=len(steps) - _STEPS_LISTED)]
    time = clock(round(plan.ticks))
    return voice.say("plan", goals=intent.goals, steps=voice.sequence(steps), time=time)


def _recipe(agent: Agent, asked: Task, intent: Intent) -> str:
    voice = agent.voice(asked)
    return voice.gap.join(_recipe_of(agent, voice, goal) for goal in intent.goals or intent.about)


def _recipe_of(agent: Agent, voice: Voice, goal: Goal) -> str:
    recipe = recipe_for(agent.data, goal)
    if recipe is None:
        return voice.say("no_recipe", item=goal.item)
    words = {"goals": [Goal(goal.item, recipe.count)], "inputs": voice.goals(recipe.inputs)}
    if recipe.station is None:
        return voice.say("recipe_by_hand", **words)
    return voice.say("recipe", item=recipe.station, **words)


def _here(agent: Agent) -> Pos | None:
    return block_at(agent.world.motion.position) if agent.world else None


def _realm(agent: Agent, asked: Task) -> str:
    """The dimension goes without saying only to someone beside the bot in the Overworld."""
    world = agent.world
    if not world or (world.dimension == "overworld" and agent.owner_in_sight(asked.sender)):
        return ""
    return agent.voice(asked).say("realm", dimension=world.dimension)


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

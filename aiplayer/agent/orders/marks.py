"""An owner's word on places: chests to use, zones to protect, names to go by."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.task import Task
from aiplayer.planning.intent import Intent
from aiplayer.skills import chests
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from world.entities import Entity
from world.geometry import Pos, block_at
from world.landmarks import ZONE_RADIUS


def _allow_chest(agent: Agent, task: Task, intent: Intent) -> str:
    actor = _actor(agent)
    chest = intent.position or chests.meant_by(actor, _speaker(agent, task))
    if chest is None or not chests.is_chest(actor, chest):
        raise Failure(Reason.WHICH_CHEST)
    actor.landmarks.chests.setdefault(chest, None)
    return agent.voice(task).say("chest_allowed", place=chest)


def _forget_chest(agent: Agent, task: Task, intent: Intent) -> str:
    """The chest that is meant or, when none is plainly meant, every chest: the safe side."""
    actor, voice = _actor(agent), agent.voice(task)
    speaker = actor.world.player(task.sender) if task.sender else None
    chest = intent.position or (chests.meant_by(actor, speaker) if speaker else None)
    agent.replan()
    if chest and intent.words != "all":
        chests.forget(actor, chest)
        return voice.say("chest_forgotten", place=chest)
    actor.landmarks.chests.clear()
    return voice.say("chests_forgotten")


def _protect(agent: Agent, task: Task, intent: Intent) -> str:
    centre, radius = _here(agent, task, intent), intent.count or ZONE_RADIUS
    _actor(agent).landmarks.zones[centre] = radius
    agent.replan()
    return agent.voice(task).say("protected", place=centre, radius=radius)


def _unprotect(agent: Agent, task: Task, intent: Intent) -> str:
    landmarks, here = _actor(agent).landmarks, _here(agent, task, intent)
    if (centre := landmarks.zone_at(here)) is None:
        return agent.voice(task).say("no_zone", place=here)
    del landmarks.zones[centre]
    return agent.voice(task).say("unprotected", place=centre)


def _name_place(agent: Agent, task: Task, intent: Intent) -> str:
    name, here = intent.words or "home", _here(agent, task, intent)
    _actor(agent).landmarks.places[name] = here
    return agent.voice(task).say("place_named", name=name, place=here)


def _actor(agent: Agent) -> Actor:
    if agent.actor is None:
        raise Failure(Reason.NO_OWNER)
    return agent.actor


def _speaker(agent: Agent, task: Task) -> Entity:
    if (speaker := agent.owner_in_sight(task.sender)) is None:
        raise Failure(Reason.NO_OWNER)
    return speaker


def _here(agent: Agent, task: Task, intent: Intent) -> Pos:
    """Where the speaker stands. For the terminal, with no owner in sight, where the bot does."""
    actor = _actor(agent)
    if intent.at:
        return intent.position or (intent.at[0], actor.feet[1], intent.at[2])
    if task.sender is None and not agent.owner_in_sight(None):
        return actor.feet
    return block_at(_speaker(agent, task).position)


HANDLERS = {
    "chest_allow": _allow_chest,
    "chest_forget": _forget_chest,
    "protect": _protect,
    "unprotect": _unprotect,
    "name_place": _name_place,
}

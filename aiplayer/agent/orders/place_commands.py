"""An owner's word on places: chests to use, zones to protect, names to go by."""

from collections.abc import Callable
from functools import partial

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import corrections
from aiplayer.agent.orders.queueing import start
from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.gear.jobs import ReturnGear
from aiplayer.capabilities.gear.kinds import ALL_GEAR, gear_of, kind_called
from aiplayer.capabilities.gear.shedding import PutBack
from aiplayer.capabilities.storage import chests, containers, labels, more_chests, named_chests
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.players.people import looked_at_by
from aiplayer.skills.players.pointing import Pointing
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, block_at, foot_of
from aiplayer_world.landmarks import HOMES, ZONE_RADIUS, HoldingKind, Landmarks

_POINTED_AT = 32  # blocks
_MOST_TOLD = 2  # of the private chests


def _grant(agent: Agent, task: Task, kind: str, pos: Pos) -> None:
    """Note whose it is. What the terminal gives is every owner's."""
    owners = tuple(name.casefold() for name in agent.owners_behind(task))
    _actor(agent).landmarks.grants[kind, pos] = owners


def _check_is_theirs(agent: Agent, task: Task, kind: str, pos: Pos) -> None:
    marks = _actor(agent).landmarks
    if not marks.belongs_to(kind, pos, agent.owners_behind(task)):
        raise Failure(Reason.ANOTHERS, pos, cause=kind, name=marks.grants[kind, pos][0])


def _allow_chest(agent: Agent, task: Task, intent: Intent) -> str:
    actor = _actor(agent)
    if intent.words == "all":
        return _allow_all_round(agent, task)
    chest = intent.position or chests.meant_by(actor, _speaker(agent, task))
    if chest is None or not chests.is_chest(actor, chest):
        raise Failure(Reason.WHICH_CHEST)
    if (wiring := chests.wiring(actor, chest)) == "explosive":
        raise Failure(containers.StorageReason.CHEST_RIGGED, chest)
    listed = chests.listed_half(actor, chest)
    if listed in actor.landmarks.chests:
        _check_is_theirs(agent, task, "chest", listed)
    if listed not in actor.landmarks.chests or task.sender is None:
        _grant(agent, task, "chest", listed)
    chests.allow(actor, listed)
    replies = agent.replies(task)
    caveats = {
        "chest_is_wired": wiring,
        "chest_is_ender": containers.is_a(actor, chest, containers.ENDER_CHEST),
    }
    told = (replies.say(saying) for saying, applies in caveats.items() if applies)
    return replies.gap.join([replies.say("chest_allowed", place=chest), *told])


def _allow_all_round(agent: Agent, task: Task) -> str:
    """But for those that another owner has allowed, or that a sign sets apart."""
    actor, owners = _actor(agent), agent.owners_behind(task)
    seen = named_chests.in_sight(actor, Pointing(actor, _speaker(agent, task)))
    new = [pos for pos in seen if pos not in actor.landmarks.chests]
    private = labels.private(actor, new, owners)
    for pos in new:
        if pos not in private:
            _grant(agent, task, "chest", pos)
            chests.allow(actor, pos)
    replies = agent.replies(task)
    told = [replies.say("private_left_out", place=pos) for pos in private[:_MOST_TOLD]]
    if count := len(set(seen).intersection(chests.allowed(actor, owners))):
        told.insert(0, replies.say("chests_allowed", count=count))
    if not told:
        raise Failure(Reason.WHICH_CHEST)
    return replies.gap.join(told)


def _forget_chest(agent: Agent, task: Task, intent: Intent) -> str:
    """The chest that is meant or, when none is plainly meant, all of theirs: the safe side."""
    actor, replies = _actor(agent), agent.replies(task)
    speaker = actor.world.player(task.sender) if task.sender else None
    chest = intent.position or (chests.meant_by(actor, speaker) if speaker else None)
    agent.replan()
    if chest and intent.words != "all":
        if (listed := chests.listed_half(actor, chest)) in actor.landmarks.chests:
            _check_is_theirs(agent, task, "chest", listed)
        chests.forbid(actor, chest)
        return replies.say("chest_forgotten", place=chest)
    for pos in chests.allowed(actor, agent.owners_behind(task)):
        chests.forbid(actor, pos)
    return replies.say("chests_forgotten")


def _protect(agent: Agent, task: Task, intent: Intent) -> str:
    marks = _actor(agent).landmarks
    centre, radius = _here(agent, task, intent), intent.count or ZONE_RADIUS
    owners, zone = agent.owners_behind(task), centre
    while zone in marks.zones and not marks.belongs_to("zone", zone, owners):
        zone = zone[0], zone[1] + 1, zone[2]  # the same land, as a zone has no height
    marks.zones[zone] = radius
    _grant(agent, task, "zone", zone)
    agent.replan()
    return agent.replies(task).say("protected", place=centre, radius=radius)


def _unprotect(agent: Agent, task: Task, intent: Intent) -> str:
    marks, here, replies = _actor(agent).landmarks, _here(agent, task, intent), agent.replies(task)
    owners = agent.owners_behind(task)
    theirs = {at: r for at, r in marks.zones.items() if marks.belongs_to("zone", at, owners)}
    if (centre := Landmarks(zones=theirs).zone_at(here) or marks.zone_at(here)) is None:
        return replies.say("no_zone", place=here)
    _check_is_theirs(agent, task, "zone", centre)
    del marks.zones[centre]
    text = replies.say("unprotected", place=centre)
    if other := marks.zone_at(here):
        text += replies.gap + replies.say("still_protected", place=other)
    return text


_LEAVES: dict[str, fenced.Cause] = {"herd": "herd", "cull": "cull"}


def _permit(agent: Agent, task: Task, intent: Intent) -> str:
    """For the field or herd that the speaker stands by, or else looks at; or for their gear."""
    actor, given = _actor(agent), intent.intent == "permit"
    if kind := kind_called(intent.words or ""):
        return _lend_gear(agent, task, given, intent.goals[0].item if intent.goals else kind)
    if intent.words == "chests":
        more_chests.note_leave(actor, agent.owners_behind(task), given)
        return agent.replies(task).say("will_make_chests" if given else "no_more_chests")
    cause = _LEAVES.get(intent.words or "", "field")
    points = [foot_of(_here(agent, task, intent))]
    speaker = None if intent.at else agent.owner_in_sight(task.sender)
    if speaker and (hit := looked_at_by(actor, speaker, _POINTED_AT)):
        points.append(hit.point)
    anchor = next(filter(None, (fenced.anchor_near(actor, cause, at) for at in points)), None)
    if anchor is None:
        raise Failure(Reason.WHICH_ENCLOSURE, cause=cause)
    if given and anchor in actor.landmarks.permits:
        _check_is_theirs(agent, task, "permit", anchor)
    give_leave(agent, task, anchor, given)
    kind_of_place: HoldingKind = "field" if cause == "field" else "pen"
    told = [] if given else corrections.stop_work_at(agent, task, anchor, kind_of_place)
    replies = agent.replies(task)
    return replies.gap.join(
        [*told, replies.say("leave_given" if given else "leave_taken", place=anchor)]
    )


def _lend_gear(agent: Agent, task: Task, given: bool, kind: str) -> str:
    """What it has borrowed goes back when the leave ends."""
    actor, whole = _actor(agent), kind == ALL_GEAR
    borrowing.note_leave(actor, agent.owners_behind(task), given, kind)
    agent.replan()
    if not given and (held := borrowing.borrowed(actor).keys() & gear_of(actor.data, kind)):
        errand = agent.new_task(task.text, task.sender, task.language)
        errand.jobs = (ReturnGear(),) if whole else tuple(PutBack(item=it) for it in sorted(held))
        start(agent, errand)
    sayings = ("gear_not_lent", "gear_lent") if whole else ("kind_not_lent", "kind_lent")
    return agent.replies(task).say(sayings[given])


def give_leave(agent: Agent, task: Task, anchor: Pos, given: bool) -> None:
    fenced.note_leave(_actor(agent), anchor, given, agent.owners_behind(task))
    _grant(agent, task, "permit", anchor)
    agent.replan()


def _name_place(agent: Agent, task: Task, intent: Intent) -> str:
    name, here = intent.words or "home", _here(agent, task, intent)
    _actor(agent).landmarks.places[name] = here
    radius = _actor(agent).tuning.home_radius if name in HOMES else 0
    saying = "home_named" if radius else "place_named"
    return agent.replies(task).say(saying, name=name, place=here, radius=radius)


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


def _confirmed_once_saved(
    mark: Callable[[Agent, Task, Intent], str], agent: Agent, task: Task, intent: Intent
) -> str | None:
    confirmation = mark(agent, task, intent)
    if agent.save():
        return confirmation
    agent.finish(task, Outcome.FAILED, agent.replies(task).say("unsaved"))
    return None


_MARKS = {
    "chest_allow": _allow_chest,
    "chest_forget": _forget_chest,
    "protect": _protect,
    "unprotect": _unprotect,
    "permit": _permit,
    "forbid": _permit,
    "name_place": _name_place,
    **corrections.MARKS,
}
HANDLERS = {name: partial(_confirmed_once_saved, mark) for name, mark in _MARKS.items()}

"""Taking a snapshot of an agent, and the whisper that tells of one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from aiplayer.agent.advice.surroundings import Surroundings
from aiplayer.agent.agent import Agent
from aiplayer.agent.recent_events import Entry
from aiplayer.agent.replies.formatter import Replies
from aiplayer.agent.replies.wording import place
from aiplayer.jobs.task import Task
from aiplayer.planning.names import mob_name
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.snapshot import (
    BotSnapshot,
    Gear,
    Happening,
    Prospecting,
    Rejection,
    Sighting,
    Work,
)
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act
from aiplayer_world.geometry import block_at
from aiplayer_world.inventory import OFF_HAND
from aiplayer_world.ticks import SECOND

_MOST_REJECTED, _MOST_TOLD, _KINDS_TOLD = 12, 4, 8
_WORN = {"head": 5, "chest": 6, "legs": 7, "feet": 8, "off_hand": OFF_HAND}


def take(agent: Agent, task: Task | None = None) -> BotSnapshot:
    """`task` is the one to describe, if not the one at hand."""
    recent_events, actor, task = agent.recent_events, agent.actor, task or agent.task
    owner = agent.owner_in_sight(task.sender if task else agent.addressee[0])

    def happenings(entries: Iterable[Entry]) -> tuple[Happening, ...]:
        return tuple(
            Happening(what=what, place=where, seconds_ago=(agent.ticks - tick) // SECOND)
            for tick, what, where in entries
        )

    return BotSnapshot(
        version=agent.data.name if agent.client else "unknown",
        task=_work(task, actor, recent_events.prospect) if task and actor else None,
        queued=sum(each is not task for each in agent.tasks),
        paused=agent.paused,
        owner=block_at(owner.position) if owner else None,
        recent_orders=tuple(recent_events.orders),
        recent_events=happenings(recent_events.events),
        recent_failures=happenings(recent_events.failures),
        **(_in_the_world(actor) if actor and not agent.closed else {}),
    )


def _in_the_world(actor: Actor) -> dict[str, Any]:
    world, around = actor.world, Surroundings(actor)
    bans = [ban for act in Act for ban in actor.blacklist.bans(act)][-_MOST_REJECTED:]
    return {
        "position": actor.feet,
        "dimension": world.dimension,
        "biome": world.terrain.biome(actor.feet),
        "underground": not under_sky(actor.grid, actor.feet),
        "time_of_day": world.time_of_day,
        "night": world.night,
        "difficulty": world.difficulty,
        "health": world.vitals.health,
        "food": world.vitals.food,
        "inventory": dict(actor.inventory.counts().most_common()),
        "free_slots": actor.inventory.free_slots(),
        "equipment": tuple(_gear(actor)),
        "places": dict(actor.landmarks.places),
        "chests": around.chests(),
        "blocks": around.blocks(),
        "cave_mouths": around.cave_mouths(),
        "entities": around.entities(),
        "dangers": around.dangers(),
        "rejected": [Rejection(place=b.target, act=b.act, reason=b.reason) for b in bans],
    }


def _gear(actor: Actor) -> Iterator[Gear]:
    kinds, inventory = actor.data.items.by_name, actor.inventory
    slots = [("hand", inventory.held)]
    slots += ((name, inventory.player.slots[slot]) for name, slot in _WORN.items())
    in_hands = id(inventory.held), id(inventory.off_hand)
    slots += (("backpack", it) for it in carried.stacks(actor) if id(it) not in in_hands)
    for slot, stack in slots:
        uses = kinds[stack.item].durability if stack and stack.item in kinds else 0
        if stack and (uses or slot != "backpack"):
            yield Gear(slot=slot, item=stack.item, uses_left=uses - stack.damage if uses else None)


def _work(task: Task, actor: Actor, prospect: Prospecting | None) -> Work:
    step = task.step
    return Work(
        id=task.id,
        order=task.text,
        goal={goal.item: goal.count for goal in (*task.goods.keep, *task.goods.goals)},
        delivered=dict(task.goods.delivered),
        action=task.job.action if task.job else None,
        step=f"{step.action} {step.count} {step.item}" if step else None,
        steps_left=len(task.plan),
        stage=actor.stage,
        target=actor.target,
        seconds=task.ticks // SECOND,
        prospect=prospect,
    )


def answer(agent: Agent, asked: Task, _: Intent) -> str:
    replies, now = agent.replies(asked), take(agent)
    if now.position is None:
        return replies.say("snapshot_nowhere")
    facts = {"dimension": now.dimension, "food": now.food, "free": now.free_slots}
    time = replies.say("snapshot_night" if now.night else "snapshot_day")
    health, biome = f"{now.health:.0f}", now.biome or "?"
    parts = [
        replies.say("snapshot", place=now.position, biome=biome, time=time, health=health, **facts)
    ]
    near = [
        _named(agent, replies, each)
        for each in (*now.blocks[:_MOST_TOLD], *now.entities[:_MOST_TOLD])
        if each.kind not in ("player", "item")
    ]
    near += (replies.say("snapshot_cave", place=mouth) for mouth in now.cave_mouths[:1])
    if near:
        parts.append(replies.say("snapshot_near", things=replies.listed(near)))
    if dangers := [_named(agent, replies, each) for each in now.dangers[:_MOST_TOLD]]:
        parts.append(replies.say("snapshot_dangers", things=replies.listed(dangers)))
    if now.inventory:
        parts.append(replies.backpack(Counter(now.inventory), _KINDS_TOLD))
    if agent.task and agent.actor:
        parts.append(replies.status(agent.task, agent.actor))
    return replies.gap.join(parts)


def _named(agent: Agent, replies: Replies, seen: Sighting) -> str:
    if seen.kind in agent.data.entities.by_name:
        name = mob_name(seen.kind, replies.language)
    elif seen.kind in agent.data.items.by_name:
        name = replies.item(seen.kind)
    else:
        name = replies.say(f"snapshot_{seen.kind}")
    return f"{name} ({place(seen.nearest)})"

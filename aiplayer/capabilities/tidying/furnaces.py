"""Emptying the furnaces that an order left burning, and taking the bot's own along."""

import math

from aiplayer.capabilities.cooking import smelt
from aiplayer.capabilities.tidying import errands
from aiplayer.capabilities.tidying.errands import untidy
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations, tool_choice
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import near
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.ticks import SECOND

_WORTH_WAITING = 20 * SECOND
_AT_HAND = 12  # blocks


def left_behind(actor: Actor) -> list[Pos]:
    """Anybody's furnace with a load of the bot's, and its own empty ones. The first ready first."""
    marks = actor.landmarks
    own = (pos for pos, station in marks.stations.items() if station in stations.FURNACES)
    loaded = sorted(marks.loads, key=lambda pos: marks.loads[pos].ready_at)
    return loaded + [pos for pos in own if pos not in marks.loads]


def is_ready(actor: Actor, pos: Pos) -> bool:
    load = actor.landmarks.loads.get(pos)
    return load is None or load.ready_at <= actor.world.tick + _WORTH_WAITING


def can_take_down(actor: Actor, pos: Pos) -> bool:
    station = actor.landmarks.stations[pos]
    tool = tool_choice.tool_for(actor, station)
    return actor.data.can_harvest(tool.item if tool else None, station)


async def clear(actor: Actor, pos: Pos) -> None:
    """Another's furnace is only emptied, and only of what the bot put in."""
    marks = actor.landmarks
    if pos in marks.loads:
        await smelt.fetch(actor, pos)
    if pos not in marks.stations:
        return
    if not can_take_down(actor, pos):
        raise untidy("no_pickaxe")
    if math.dist(pos, actor.feet) > _AT_HAND:
        actor.doing(Stage.APPROACHING, pos)
        await errands.go(actor, near(foot_of(pos), _AT_HAND // 2))
    await stations.pack_up(actor)
    if pos in marks.stations:
        raise Failure(Reason.PROTECTED if marks.zone_at(pos) else Reason.NO_ROUTE, pos)

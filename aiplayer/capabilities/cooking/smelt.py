"""Cooking in a furnace, blast furnace or smoker, either waiting by it or coming back later.

Whatever the bot has in a furnace stands in `landmarks.loads` from before the first click until it
is all out again. That tells its items from another's, and lets it find them after a death.
"""

from collections import Counter

from loguru import logger

from aiplayer.capabilities.cooking import campfire
from aiplayer.capabilities.cooking.open_furnace import OpenFurnace
from aiplayer.planning.resolver.steps import CAMPFIRE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.windows import closing_windows, open_window, return_to
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Cooking


async def smelt(actor: Actor, step: Step) -> None:
    await _cook(actor, step, stay=True)


async def light(actor: Actor, step: Step) -> None:
    """Stay only until the furnace needs no more tending. A campfire needs it to the end."""
    await _cook(actor, step, stay=False)


async def fetch(actor: Actor, pos: Pos) -> None:
    """Go back to what is cooking, wait for it, and take it out with all that is left over."""
    actor.doing(Stage.SMELTING, pos)
    began = actor.world.tick
    try:
        if not await return_to(actor, pos, (*stations.FURNACES, CAMPFIRE)):
            await _gather_what_spilled(actor, pos, began)
            raise Failure(Reason.CHANGED, pos)
        if actor.terrain.name(pos) == CAMPFIRE:
            await campfire.fetch(actor, pos)
            return
        with closing_windows(actor):
            window = await open_window(actor, pos, stations.FURNACES)
            if window is None:
                raise Failure(Reason.STATION, pos, actor.terrain.name(pos))
            await OpenFurnace(actor, pos, window).run(stay=True)
    except Failure as failure:
        if pos in actor.landmarks.loads and failure.reason is not Reason.FULL:
            _note_miss(actor, pos)
        raise


async def _gather_what_spilled(actor: Actor, pos: Pos, since: int) -> None:
    """Of a furnace that has been broken. Whoever did that may have picked it up."""
    cooking = actor.landmarks.loads.pop(pos)
    raw = (item for item in cooking.loaded if not actor.data.items.of(item).fuel_ticks)
    goods = frozenset({cooking.item, *raw})
    before = actor.inventory.count(goods)
    try:
        await collect(actor, goods.union(cooking.loaded), since)
    finally:
        if (missing := cooking.count - (actor.inventory.count(goods) - before)) > 0:
            actor.note("pilfered", item=cooking.item, count=missing, place=pos)


def _note_miss(actor: Actor, pos: Pos) -> None:
    """After two, the load is written off: it would hold up every later task."""
    if actor.blacklist.against(Act.COLLECT, pos):
        cooking = actor.landmarks.loads.pop(pos)
        logger.warning("Giving up the {} at {}", cooking.item, pos)
        actor.note("abandoned", item=cooking.item, count=cooking.count, place=pos)
    actor.blacklist.add(Ban(Act.COLLECT, pos, "not fetched"))


async def _cook(actor: Actor, step: Step, stay: bool) -> None:
    assert step.station
    standing = stations.placed(actor).get(step.station)
    if standing in actor.landmarks.loads and not actor.inventory.count(step.station):
        await fetch(actor, standing)  # the only one there is has an earlier load in it
    actor.doing(Stage.SMELTING)
    if step.station == CAMPFIRE:
        await campfire.cook(actor, step)
        return
    with closing_windows(actor):
        pos, window = await stations.open_station(actor, step.station)
        ready_at = actor.world.tick + step.count * step.cook_ticks
        loaded = Counter(step.consumes) + Counter(step.fuel)
        actor.landmarks.loads[pos] = Cooking(step.item, 0, ready_at, loaded)
        furnace = OpenFurnace(actor, pos, window)
        furnace.raw.update(step.consumes)
        furnace.fuel.update(step.fuel)
        if not await furnace.run(stay):
            raise Failure(Reason.STATION, pos, step.station)

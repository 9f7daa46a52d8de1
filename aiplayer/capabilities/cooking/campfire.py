"""Cooking on the bot's own campfire, which has no window: food is laid on, and pops off cooked."""

from collections import Counter

from aiplayer.planning.resolver.steps import CAMPFIRE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks, stations
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer.skills.inventory.windows import return_to
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Cooking

_PLACES = 4
_COOK_TICKS = 600
_LATE_TICKS = 300  # a server that runs behind cooks more slowly
_TAKEN_TICKS = 60


async def cook(actor: Actor, step: Step) -> None:
    pos = stations.placed(actor).get(CAMPFIRE)
    if pos is None or pos in actor.landmarks.loads:
        pos = await stations.set_up(actor, CAMPFIRE)
    raw = list(Counter(step.consumes).elements())
    for first in range(0, len(raw), _PLACES):
        held = actor.inventory.count(step.item)
        if stations.is_lit(actor, pos):
            await _lay_on(actor, pos, step.item, raw[first : first + _PLACES])
        if pos in actor.landmarks.loads:
            await fetch(actor, pos)
        if actor.inventory.count(step.item) == held:
            actor.blacklist.add(Ban(Act.USE, pos, "unusable"))
            raise Failure(Reason.STATION, pos, CAMPFIRE)


async def fetch(actor: Actor, pos: Pos) -> None:
    """Wait by the fire, and pick up what comes off it."""
    cooking, began = actor.landmarks.loads[pos], actor.world.tick
    cooked, wanted = frozenset({cooking.item}), actor.inventory.count(cooking.item) + cooking.count
    deadline = min(cooking.ready_at, began + _COOK_TICKS) + _LATE_TICKS

    def enough() -> bool:
        return actor.inventory.count(cooked) >= wanted

    await collect(actor, cooked, began, enough)
    while not enough() and actor.world.tick < deadline:
        actor.doing(Stage.SMELTING, pos)
        await actor.pause()
        if drops_of(actor, cooked, began):
            await collect(actor, cooked, began, enough)
    del actor.landmarks.loads[pos]


async def _lay_on(actor: Actor, pos: Pos, cooked: str, raw: list[str]) -> None:
    for count, item in enumerate(raw, 1):
        actor.doing(Stage.SMELTING, pos)
        if not await _lay_one(actor, pos, item):
            return  # someone else's food takes up the rest of it
        ready_at = actor.world.tick + _COOK_TICKS
        actor.landmarks.loads[pos] = Cooking(cooked, count, ready_at, Counter(raw[:count]))


async def _lay_one(actor: Actor, pos: Pos, item: str) -> bool:
    await return_to(actor, pos, [CAMPFIRE])  # first, as the way there may take a tool in hand
    await clicks.hold_item(actor, item)
    before = actor.inventory.count(item)
    await interaction.use(actor, pos)
    return await actor.until(lambda: actor.inventory.count(item) < before, _TAKEN_TICKS)

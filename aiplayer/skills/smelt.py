"""Smelting in the bot's own furnace."""

from collections import Counter
from contextlib import suppress

from aiplayer.client.body import Click
from aiplayer.planning.steps import Step
from aiplayer.skills import clicks, stations
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.routine import Stopped
from world.inventory import Window

_INPUT, _FUEL, _RESULT = 0, 1, 2
_PROGRESS = 2  # a window property
_COLD_TICKS = 60  # a furnace that shows no sign of life for this long has gone out
# Fuel burns on while the furnace waits for input or for room, so it is served well before that.
_HALF_STACK = 32


async def smelt(actor: Actor, step: Step) -> None:
    actor.doing(Stage.SMELTING)
    async with stations.opened(actor, step.station) as furnace:
        try:
            await _empty(actor, furnace)  # of whatever an interrupted try left in it
            finished = await _tend(actor, furnace, step)
            await _empty(actor, furnace)
        except Stopped:
            await _snatch(actor, furnace)
            raise
    if not finished:
        raise Failure(Reason.STATION, item=step.station)


async def _tend(actor: Actor, furnace: Window, step: Step) -> bool:
    """Keep the furnace going until all is smelted. False if it went out first."""
    raw, fuel = Counter(step.consumes), Counter(step.fuel)
    wanted = actor.inventory.count(step.item) + step.count
    while actor.inventory.count(step.item) + _count(furnace, _RESULT) < wanted:
        if _count(furnace, _RESULT) >= _HALF_STACK:
            await _take(actor, furnace, _RESULT)
        if +raw and _count(furnace, _INPUT) < _HALF_STACK:
            await _feed(actor, furnace, _INPUT, raw)
        if +fuel and furnace.slots[_FUEL] is None:
            await _feed(actor, furnace, _FUEL, fuel)
        if not await _burns(actor, furnace):
            return False
    return True


def _count(furnace: Window, slot: int) -> int:
    return stack.count if (stack := furnace.slots[slot]) else 0


async def _feed(actor: Actor, furnace: Window, slot: int, supply: Counter[str]) -> None:
    item = next(iter(+supply))
    room = actor.data.items.by_name[item].stack_size - _count(furnace, slot)
    if count := min(supply[item], room):
        await clicks.distribute(actor, item, [slot], count)
        supply[item] -= count


async def _burns(actor: Actor, furnace: Window) -> bool:
    """Wait for the furnace's next sign of work."""

    def signs() -> object:
        return furnace.properties.get(_PROGRESS), furnace.slots[:3]

    before = signs()
    changed = await actor.until(lambda: signs() != before, _COLD_TICKS)
    if actor.inventory.window is not furnace:
        raise Failure(Reason.STATION, item=furnace.kind)
    return changed


async def _empty(actor: Actor, furnace: Window) -> None:
    for slot in (_RESULT, _INPUT, _FUEL):
        await _take(actor, furnace, slot)


async def _snatch(actor: Actor, furnace: Window) -> None:
    """Take everything out in one go, as the next plan counts only what is in the backpack."""
    if actor.inventory.window is furnace:
        with suppress(Failure):
            slots = (_INPUT, _FUEL, _RESULT)
            await clicks.click(actor, [(slot, clicks.LEFT, Click.SHIFT) for slot in slots])


async def _take(actor: Actor, furnace: Window, slot: int) -> None:
    if furnace.slots[slot] and not await clicks.take(actor, slot) and furnace.slots[slot]:
        raise Failure(Reason.FULL)

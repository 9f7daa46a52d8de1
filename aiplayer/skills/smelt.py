"""Smelting in the bot's own furnace."""

from collections import Counter

from aiplayer.planning.steps import Step
from aiplayer.skills import clicks, stations
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure, Reason
from world.inventory import Window

_INPUT, _FUEL, _RESULT = 0, 1, 2
_PROGRESS = 2  # a window property
_COLD_TICKS = 60  # a furnace that shows no sign of life for this long has gone out


async def smelt(actor: Actor, step: Step) -> None:
    actor.doing(Stage.SMELTING)
    raw, fuel = Counter(step.consumes), Counter(step.fuel)
    async with stations.opened(actor, step.station) as furnace:
        await _empty(actor, furnace)  # of whatever an interrupted try left in it
        wanted = actor.inventory.count(step.item) + step.count

        def made() -> int:
            result = furnace.slots[_RESULT]
            return actor.inventory.count(step.item) + (result.count if result else 0)

        while made() < wanted:
            if furnace.slots[_INPUT] is None and +raw:
                await _take(actor, furnace, _RESULT)
                await _feed(actor, _INPUT, raw)
            if furnace.slots[_FUEL] is None and +fuel:
                await _feed(actor, _FUEL, fuel)
            if not await _burns(actor, furnace):
                break
        finished = made() >= wanted
        await _empty(actor, furnace)
    if not finished:
        raise Failure(Reason.STATION, item=step.station)


async def _feed(actor: Actor, slot: int, supply: Counter[str]) -> None:
    item = next(iter(+supply))
    count = min(supply[item], actor.data.items.by_name[item].stack_size)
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


async def _take(actor: Actor, furnace: Window, slot: int) -> None:
    if furnace.slots[slot] and not await clicks.take(actor, slot) and furnace.slots[slot]:
        raise Failure(Reason.FULL)

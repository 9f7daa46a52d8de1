"""Crafting by clicks, in the backpack's grid or on a table."""

from aiplayer.planning.steps import Batch, Step
from aiplayer.skills import clicks, stations
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure, Reason
from world.inventory import Stack, Window

_RESULT = 0


async def craft(actor: Actor, step: Step) -> None:
    actor.doing(Stage.CRAFTING)
    async with stations.opened(actor, step.station) as window:
        side = 3 if step.station else 2
        for batch in step.batches:
            sizes = (actor.data.items.by_name[item].stack_size for item in batch.cells if item)
            at_once = min(sizes)
            for done in range(0, batch.times, at_once):
                await _fill(actor, batch, side, min(at_once, batch.times - done))
                await _take_all(actor, window, step.item, side)


async def _fill(actor: Actor, batch: Batch, side: int, times: int) -> None:
    slots: dict[str, list[int]] = {}
    for index, item in enumerate(batch.cells):
        if item:
            row, column = divmod(index, batch.width)
            slots.setdefault(item, []).append(1 + row * side + column)
    for item, targets in slots.items():
        await clicks.distribute(actor, item, targets, times)


async def _take_all(actor: Actor, window: Window, item: str, side: int) -> None:
    """Take results until the grid is used up, then whatever it gave back, such as buckets."""
    grid = range(1, side * side + 1)

    def offered() -> Stack | None:
        result = window.slots[_RESULT]
        return result if result and result.item == item else None

    if not await actor.until(offered, 40):
        raise Failure(Reason.RECIPE, item=item)
    while result := offered():
        # A shift-click throws on the ground the part of a result that does not fit.
        count = result.count * min((s.count for n in grid if (s := window.slots[n])), default=0)
        await clicks.make_room_for(actor, item, count)
        if clicks.room_for(actor, item) < count:
            raise Failure(Reason.FULL, item=item)
        if not await clicks.take(actor, _RESULT):
            raise Failure(Reason.RECIPE, item=item)
        if not any(window.slots[slot] for slot in grid):
            return
    for slot in grid:
        if window.slots[slot]:
            await clicks.take(actor, slot)

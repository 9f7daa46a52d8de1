"""Crafting by clicks: in the backpack's grid, on a table, a stonecutter or a smithing table."""

from collections.abc import Sequence
from dataclasses import replace

from aiplayer.planning.resolver.steps import SMITHING_TABLE, STONECUTTER, TABLE, Batch, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, ownership, stations
from aiplayer.skills.inventory.windows import closing_windows
from aiplayer.skills.stage import Stage
from aiplayer_world.inventory import Stack

_OFFER_TICKS = 40
_UNKNOWN_CUTS = 16  # buttons that a data pack may have added to a stonecutter


async def craft(actor: Actor, step: Step) -> None:
    actor.doing(Stage.CRAFTING)
    with closing_windows(actor):
        if step.station:
            await stations.open_station(actor, step.station)
        bench = _Bench(actor, step)
        for batch in step.batches:
            sizes = (actor.data.items.by_name[item].stack_size for item in batch.cells if item)
            at_once = 1 if _will_not_pile(actor, batch) else min(sizes)
            with actor.ledger.loading(
                dict.fromkeys(filter(None, batch.cells)), actor.located(actor.feet)
            ):
                for done in range(0, batch.times, at_once):
                    await bench.make(batch, min(at_once, batch.times - done))


def _will_not_pile(actor: Actor, batch: Batch) -> bool:
    """Whether an ingredient is held in forms that cannot share a cell."""
    held = [stack for stack in ownership.at_its_disposal(actor) if stack.item in batch.cells]
    return len({replace(stack, count=1) for stack in held}) > len({stack.item for stack in held})


class _Bench:
    """The open window, as input slots and a result slot."""

    def __init__(self, actor: Actor, step: Step) -> None:
        self.actor, self.step, self.window = actor, step, actor.inventory.window
        self.side = 3 if step.station == TABLE else 2
        self.gridless = step.station in (STONECUTTER, SMITHING_TABLE)
        self.result = self.window.storage.start - 1 if self.gridless else 0
        self.inputs = range(self.result) if self.gridless else range(1, self.side**2 + 1)

    async def make(self, batch: Batch, times: int) -> None:
        slots: dict[str, list[int]] = {}
        for slot, item in zip(self.slots_for(batch), batch.cells, strict=True):
            if item:
                slots.setdefault(item, []).append(slot)
        for item, targets in slots.items():
            await clicks.distribute(self.actor, item, targets, times)
        if self.step.station == STONECUTTER:
            await self.choose_cut(*slots)
        if not await self.actor.until(self.offered, _OFFER_TICKS):
            raise Failure(Reason.RECIPE, item=self.step.item)
        while result := self.offered():
            await self.take(result)
            if not self.laid_out():
                return
        for slot in self.inputs:  # what the recipe gave back, such as buckets
            if self.window.slots[slot] and not await clicks.take(self.actor, slot):
                raise Failure(Reason.FULL, item=self.step.item)

    def slots_for(self, batch: Batch) -> Sequence[int]:
        if not self.gridless:
            cells = (divmod(index, batch.width) for index in range(len(batch.cells)))
            return [1 + row * self.side + column for row, column in cells]
        # From 1.20 a smithing table has a slot for a template before the other two.
        if len(batch.cells) > len(self.inputs):
            raise Failure(Reason.RECIPE, item=self.step.item)
        return self.inputs[-len(batch.cells) :]

    def offered(self) -> Stack | None:
        result = self.window.slots[self.result]
        return result if result and result.item == self.step.item else None

    def laid_out(self) -> list[Stack]:
        return [stack for slot in self.inputs if (stack := self.window.slots[slot])]

    async def choose_cut(self, stone: str) -> None:
        """The order of the buttons differs between servers. Most list the cuts by name."""
        cuts = [
            recipe.result
            for recipe in self.actor.data.recipes
            if recipe.kind == "stonecutting" and stone in (recipe.ingredients[0] or ())
        ]
        likely = sum(cut < self.step.item for cut in cuts)
        buttons = sorted(range(len(cuts)), key=lambda button: abs(button - likely))
        for button in [*buttons, *range(len(cuts), len(cuts) + _UNKNOWN_CUTS)]:
            if self.offered():
                return
            self.actor.body.press_button(button)
            await clicks.refresh(self.actor)  # a button that changes nothing gets no answer

    async def take(self, result: Stack) -> None:
        """A shift-click throws on the ground whatever does not fit, so room comes first."""
        actor, items = self.actor, self.actor.data.items.by_name
        laid_out = self.laid_out()
        times = min((stack.count for stack in laid_out), default=0)
        coming = {result.item: result.count * times}
        for stack in laid_out:
            if remainder := items[stack.item].remainder:
                coming[remainder] = coming.get(remainder, 0) + times
        if not await clicks.make_room_for(actor, coming):
            raise Failure(Reason.FULL, item=result.item)
        before = carried.count_of(actor, result.variant)
        if not await clicks.take(actor, self.result):
            raise Failure(Reason.RECIPE, item=result.item)
        made = min(carried.count_of(actor, result.variant) - before, coming[result.item])
        ownership.note_craft(actor, replace(result, count=max(made, 0)), laid_out)

"""Tending an open furnace, and telling the bot's items in it from somebody else's."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from aiplayer.client.body import Click
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks
from aiplayer.skills.inventory.stations import LIT_UNTIL
from aiplayer.skills.routine import Stopped
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Window

_INPUT, _FUEL, _RESULT = 0, 1, 2
_FUEL_LEFT, _PROGRESS = 0, 2  # window properties
_COLD_TICKS = 60  # a furnace that shows no sign of life for this long has gone out
# Fuel burns on while the furnace waits for input or for room, so it is served well before that.
_HALF_STACK = 32


class OpenFurnace:
    """An open furnace that `landmarks.loads` lists, and what has yet to go into it."""

    def __init__(self, actor: Actor, pos: Pos, window: Window) -> None:
        self.actor, self.pos, self.window = actor, pos, window
        self.kind_of = actor.data.items.of
        self.item = actor.landmarks.loads[pos].item
        self.uncooked = 0  # of its own, when it last looked
        self.missing = 0  # once it is emptied
        self.mixed: Counter[str] = Counter()  # left in it, in one stack with somebody's
        self.raw: Counter[str] = Counter()
        self.fuel: Counter[str] = Counter()

    async def run(self, stay: bool) -> bool:
        """False if the fire went out before all was cooked."""
        try:
            burnt = await self.tend(lambda: not stay and self.needs_no_tending())
            if burnt and not stay and self.is_mine(_INPUT):
                return True
            if self.count(_RESULT) < self.actor.landmarks.loads[self.pos].count:
                await clicks.refresh(self.actor)  # the input may be shown gone before the result
            await self.empty()
            self.account_for_the_rest()
        except Stopped:
            # There is time to empty one furnace. Of several, all are left to finish.
            if not self.actor.routine.preempted and len(self.actor.landmarks.loads) == 1:
                await self.snatch()
            raise
        return burnt

    def account_for_the_rest(self) -> None:
        if self.missing > 0:
            self.actor.note("pilfered", item=self.item, count=self.missing, place=self.pos)
        if self.mixed:
            self.actor.note("say", saying="left_in_furnace", goods=self.mixed, place=self.pos)

    async def tend(self, enough: Callable[[], bool]) -> bool:
        slots = self.window.slots
        while +self.raw or self.is_mine(_INPUT):
            if self.is_meddled_with():
                return False
            if self.count(_RESULT) >= _HALF_STACK:
                await self.take(_RESULT)
            if +self.raw and self.count(_INPUT) < _HALF_STACK:
                await self.feed(_INPUT, self.raw, next(iter(+self.raw)))
            if (spent := slots[_FUEL]) and not self.burn_ticks(spent.item):
                await self.take(_FUEL)  # the bucket that the lava came in
            if +self.fuel and slots[_FUEL] is None:
                # The longest-burning lot goes in last, so that the bot can leave the sooner.
                item = min(+self.fuel, key=lambda fuel: self.fuel[fuel] * self.burn_ticks(fuel))
                await self.feed(_FUEL, self.fuel, item)
            self.expect(0)
            self.uncooked = self.count(_INPUT) * self.is_mine(_INPUT)
            if not await self.burns():
                return False
            if enough():
                break
        return True

    def is_meddled_with(self) -> bool:
        """Somebody's result would block the rest of the load, or swallow it."""
        surplus = self.inside().total() > self.actor.landmarks.loads[self.pos].count
        if not (result := self.window.slots[_RESULT]) or (self.is_mine(_RESULT) and not surplus):
            return False
        self.actor.note("say", saying="furnace_blocked", item=result.item, place=self.pos)
        return True

    def needs_no_tending(self) -> bool:
        cooking = self.actor.landmarks.loads[self.pos]
        fits = cooking.count <= self.kind_of(cooking.item).stack_size
        return fits and not +self.raw and not +self.fuel

    def burn_ticks(self, item: str) -> int:
        return self.kind_of(item).fuel_ticks

    def count(self, slot: int) -> int:
        return stack.count if (stack := self.window.slots[slot]) else 0

    def is_mine(self, slot: int) -> bool:
        """A stack that someone has added to is theirs: a result cannot be taken in part."""
        stack, cooking = self.window.slots[slot], self.actor.landmarks.loads[self.pos]
        if stack is None:
            return False
        if slot == _RESULT:
            return stack.item == cooking.item and stack.count <= cooking.count
        if slot == _INPUT:
            cooked = self.count(_RESULT) * self.is_mine(_RESULT)
            most = max(cooking.count - cooked, self.uncooked)
            return stack.item in cooking.loaded and stack.count <= most
        remainders = (self.kind_of(item).remainder for item in cooking.loaded)
        return stack.count <= cooking.loaded.get(stack.item, 0) or stack.item in remainders

    def inside(self) -> Counter[str]:
        """The input and the result, where they are of the load's kinds."""
        kinds = {self.item, *self.actor.landmarks.loads[self.pos].loaded}
        stacks = filter(None, (self.window.slots[_INPUT], self.window.slots[_RESULT]))
        return Counter({stack.item: stack.count for stack in stacks if stack.item in kinds})

    def expect(self, more: int) -> None:
        cooking = self.actor.landmarks.loads[self.pos]
        count, inside = cooking.count + more, self.inside().total()
        seen = min(count, max(cooking.seen, inside))
        self.actor.landmarks.loads[self.pos] = replace(cooking, count=count, seen=seen)

    async def feed(self, slot: int, supply: Counter[str], item: str) -> None:
        if (there := self.window.slots[slot]) and there.item != item:
            return
        if count := min(supply[item], self.kind_of(item).stack_size - self.count(slot)):
            if self.actor.inventory.count(item) < count:
                await self.empty()
                raise Failure(Reason.MISSING, item=item)
            self.expect(count if slot == _INPUT else 0)
            with self.actor.ledger.loading([item], self.actor.located(self.pos)):
                await clicks.distribute(self.actor, item, [slot], count)
            supply[item] -= count

    async def burns(self) -> bool:
        """Wait for the furnace's next sign of work."""

        def signs() -> object:
            return self.window.properties.get(_PROGRESS), self.window.slots[:3]

        before = signs()
        changed = await self.actor.until(lambda: signs() != before, _COLD_TICKS)
        if self.actor.inventory.window is not self.window:
            raise Failure(Reason.STATION, self.pos, self.window.kind)
        return changed

    async def take(self, slot: int) -> None:
        """It goes by what arrives, as one more may be cooked while the click is under way."""
        if not (self.is_mine(slot) and (stack := self.window.slots[slot])):
            return
        held, loads = self.actor.inventory.count(stack.item), self.actor.landmarks.loads
        if slot != _FUEL:  # first, or a reflex that broke in would make it look stolen
            loads[self.pos] = replace(loads[self.pos], seen=loads[self.pos].seen - stack.count)
        if not await clicks.take(self.actor, slot) and self.count(slot):
            raise Failure(Reason.FULL)
        if slot != _FUEL:
            self.expect(min(0, held - self.actor.inventory.count(stack.item)))

    async def empty(self) -> None:
        for slot in (_INPUT, _RESULT, _FUEL):
            await self.take(slot)
        if not self.sign_off():
            raise Failure(Reason.FULL)

    async def snatch(self) -> None:
        """Take everything out in one go: after a stop, the bot may never come this way again."""
        if (
            self.actor.inventory.window is not self.window
            or self.pos not in self.actor.landmarks.loads
        ):
            return
        with suppress(Failure):
            await clicks.answered(self.actor, self.window)
            for _ in range(2):  # one more item may be finished while the clicks are under way
                mine = filter(self.is_mine, (_INPUT, _FUEL, _RESULT))
                await clicks.click(self.actor, [(slot, clicks.LEFT, Click.SHIFT) for slot in mine])
            self.sign_off()

    def sign_off(self) -> bool:
        """Forget the furnace, unless something of the bot's is still in it."""
        if any(map(self.is_mine, (_INPUT, _FUEL, _RESULT))):
            return False
        inside, cooking = self.inside(), self.actor.landmarks.loads.pop(self.pos)
        self.mixed = Counter(islice(inside.elements(), max(cooking.seen, 0)))
        self.missing = cooking.seen - inside.total()
        burning = self.window.properties.get(_FUEL_LEFT, 0)
        LIT_UNTIL.of(self.actor)[self.pos] = self.actor.world.tick + burning
        return True

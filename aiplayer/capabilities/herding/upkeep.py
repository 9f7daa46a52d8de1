"""Founding and breeding a herd of the bot's own, for an order that needs its goods for good."""

import math
from contextlib import suppress
from typing import NamedTuple, cast

from aiplayer.capabilities.farming import plots
from aiplayer.capabilities.herding import breeding, fodder, lent_pens, paddocks, pens
from aiplayer.capabilities.herding.census import census
from aiplayer.capabilities.herding.lent_pens import Unasked
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.round_up import afield_from, round_up
from aiplayer.capabilities.herding.visits import visiting
from aiplayer.capabilities.herding.yields import EGGS
from aiplayer.capabilities.hunting import breeding_stock
from aiplayer.capabilities.hunting.breeding_stock import FOUNDERS, WANTED, Founders
from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import members
from aiplayer.planning.resolver.methods import OVENS
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.state.variables import PerDimension, PerJob
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.livestock import FODDER, REST_TICKS
from aiplayer_world.ticks import MINUTE, SECOND

BREEDERS = 8
REARED = PerJob[set[str]](set)  # the kinds whose goods the order at hand takes from its own herd

_FODDER_AHEAD = 32
_LONGEST_WAIT = 3 * MINUTE  # for fodder
_LAYING_IN = 4 * MINUTE
_LAPSES_AFTER = 10 * SECOND
_GIVERS = {"milk_bucket": "cow", **dict.fromkeys(EGGS, "chicken")}
_LAST_ROUND = PerDimension[dict[str, int]](dict)  # by kind: the tick


class HerdUpkeep(NamedTuple):
    kind: str
    size: int  # of the herd, with its young
    use: fenced.Cause = "herd"

    async def borrow_a_pen(self, actor: Actor, base: Pos) -> Unasked | None:
        """No herd is founded while the owner has yet to answer."""
        if unasked := await lent_pens.borrow(actor, self.kind, self.use, base):
            _LAST_ROUND.of(actor)[self.kind] = actor.world.tick + REST_TICKS
        elif _LAST_ROUND.of(actor).get(self.kind, 0) > actor.world.tick + _LONGEST_WAIT:
            del _LAST_ROUND.of(actor)[self.kind]
        return unasked

    def is_due(self, actor: Actor) -> bool:
        """From afar, by the clock. By a herd in view, only if there is work."""
        paddock, last = lent_pens.kept(actor, self.kind), _LAST_ROUND.of(actor).get(self.kind)
        herd = census(actor, self.kind)
        self.spare_founders(actor)
        if self.use != "cull" and lent_pens.is_lent(actor, self.kind):
            return False  # the owner's flock is as large as they want it
        since = math.inf if last is None else actor.world.tick - last
        if not (paddock and herd and herd.is_founded) or afield_from(actor, self.kind):
            return since >= MINUTE
        if paddock.is_in_view(actor):
            leaks = pens.is_broken(actor, paddock) or pens.is_left_open(actor, paddock)
            return since >= MINUTE and (leaks or self._pairs(actor, paddock) > 0)
        return since >= REST_TICKS and herd.size < min(self.size, paddock.capacity)

    async def run(self, bot: JobContext) -> None:
        """One round, which never waits for growth. Steps of this task then use the herd."""
        actor, kind = bot.actor, self.kind
        REARED.of(actor).add(kind)
        if not self.is_due(actor):
            return
        try:
            await self._round(bot)
        except Failure as failure:  # fodder that has yet to grow is not looked for every minute
            wait = cast(int, failure.facts.get("ticks", 0))
            _LAST_ROUND.of(actor)[kind] = actor.world.tick + min(wait, _LONGEST_WAIT)
            raise
        _LAST_ROUND.of(actor)[kind] = actor.world.tick

    async def hurry(self, bot: JobContext) -> None:
        """Feed its young the wheat that stands ripe in its field, which no other order wants."""
        actor, kind = bot.actor, self.kind
        paddock, ripe = paddocks.own(actor, kind), len(plots.ripe(actor, "wheat"))
        if not (paddock and paddock.is_in_view(actor) and "wheat" in FODDER[kind]):
            return
        lacking = self.size - BREEDERS + BREEDING_PAIR - len(paddock.adults(actor, kind))
        meals = breeding.meals_to_rear(actor, paddock, kind, lacking)
        if meals and ripe >= _FODDER_AHEAD:
            wheat = min(sum(meals.values()), ripe)
            with suppress(Failure):
                await fodder.fetch(bot, kind, wheat, wheat)
            await paddocks.bring_into_view(actor, paddock.place)
            async with visiting(actor, paddock):
                await breeding.rear(actor, meals, kept=2 * BREEDERS)

    async def _round(self, bot: JobContext) -> None:
        actor, kind = bot.actor, self.kind
        if not lent_pens.kept(actor, kind):
            await self._lay_in_wheat(bot)
            await fodder.fetch(bot, kind, 1, 1)
        paddock = lent_pens.kept(actor, kind) or await pens.own(bot, kind)
        if not (afield := afield_from(actor, kind)):
            await paddocks.bring_into_view(actor, paddock.place)
            await pens.mend(bot, paddock)
        if afield or len(paddock.animals(actor, [kind])) < min(self.size, FOUNDERS):
            await fodder.fetch(bot, kind, 1, 1 if afield else FOUNDERS)
            await round_up(actor, kind, paddock, BREEDING_PAIR, min(self.size, BREEDERS))
        census(actor, kind)
        self.spare_founders(actor)
        if pairs := self._pairs(actor, paddock):
            try:
                ahead = _FODDER_AHEAD * self._is_small(actor)
                await fodder.fetch(bot, kind, 2 * pairs, max(2 * pairs, ahead))
            except Failure as failure:
                if failure.reason is not Reason.UNRIPE or fodder.held(actor, kind) < BREEDING_PAIR:
                    raise
            await paddocks.bring_into_view(actor, paddock.place)
            async with visiting(actor, paddock):
                await breeding.breed(actor, paddock, kind, pairs)
                lacking = min(self.size, BREEDERS) - len(paddock.adults(actor, kind))
                meals = breeding.meals_to_rear(actor, paddock, kind, lacking)
                if self._is_small(actor):
                    await breeding.rear(actor, meals, kept=BREEDING_PAIR)
            census(actor, kind)
            await self._lay_in_wheat(bot)

    def _is_small(self, actor: Actor) -> bool:
        """It then grows no faster than its young do, so they are worth feeding."""
        if lent_pens.is_lent(actor, self.kind):
            return False
        herd = census(actor, self.kind)
        return herd is None or (herd.size < self.size and herd.adults < BREEDERS)

    async def _lay_in_wheat(self, bot: JobContext) -> None:
        """For the young and the next rounds. The asking also makes the field large enough."""
        actor, ends = bot.actor, bot.actor.world.tick + _LAYING_IN
        if "wheat" in FODDER[self.kind] and self._is_small(actor):
            with suppress(Failure), actor.routine.unless(lambda: actor.world.tick > ends):
                await fodder.fetch(bot, self.kind, _FODDER_AHEAD, _FODDER_AHEAD)

    def _pairs(self, actor: Actor, paddock: Paddock) -> int:
        return breeding.pairs_up_to(actor, paddock, self.kind, min(self.size, paddock.capacity))

    def spare_founders(self, actor: Actor) -> None:
        """Note the wild ones in view, and keep hunts off them. That lapses unless it is renewed."""
        herd, wanted = census(actor, self.kind), WANTED.of(actor)
        paddock = lent_pens.kept(actor, self.kind)
        lent = lent_pens.is_lent(actor, self.kind)
        if paddock and (lent or herd is None or herd.size >= min(self.size, FOUNDERS)):
            wanted.pop(self.kind, None)
            return
        home = paddock.place if paddock else next(iter(actor.landmarks.homes), actor.feet)
        wanted.setdefault(self.kind, Founders(home)).until = actor.world.tick + _LAPSES_AFTER
        breeding_stock.others(actor)


def upkeep_for(data: GameData, item: str, count: int) -> HerdUpkeep | None:
    """The herd that gives so many of an item at a time, raw or cooked. None if none does."""
    items = set(members(data, item))
    cooked = (recipe for each in items.copy() for recipe in data.recipes_for(each))
    items.update(raw for it in cooked if it.kind in OVENS for raw in it.ingredients[0] or ())
    if items & data.item_tags["wool"]:
        return HerdUpkeep("sheep", BREEDERS)
    if giver := next((_GIVERS[each] for each in items if each in _GIVERS), None):
        return HerdUpkeep(giver, BREEDING_PAIR if giver == "cow" else 2 * BREEDERS)
    for kind in FODDER:
        for drop in data.mob_drops[kind]:
            if drop.item in items:
                return HerdUpkeep(kind, BREEDERS + math.ceil(count / drop.mean), "cull")
    return None

"""Carrying out an order about a herd: which one is meant, what it takes, and what is reported."""

import sys
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from aiplayer.capabilities.farming.orders import bring
from aiplayer.capabilities.herding import breeding, fodder, paddocks, pens, produce
from aiplayer.capabilities.herding.jobs import Visit
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.round_up import afield_from, round_up
from aiplayer.capabilities.herding.troubles import HerdReason
from aiplayer.capabilities.herding.visits import visiting
from aiplayer.capabilities.herding.yields import EGGS, loot_of
from aiplayer.capabilities.hunting.breeding_stock import FOUNDERS
from aiplayer.capabilities.hunting.wild_animals import BREEDING_PAIR
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.capabilities.storage import chests
from aiplayer.jobs.context import JobContext
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership, tool_choice
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, block_at

_VISITS = 3


def centre_of(bot: JobContext, at: Pos | None) -> Pos | None:
    """Where to look for a herd. A pen by the bot alone, far from its owner, is anybody's."""
    actor, visit = bot.actor, bot.progress(Visit)
    if place := at or (visit.herd and visit.herd.pos):
        return place
    if owner := bot.task.receiver_position(actor):
        return block_at(owner)
    return next(iter(actor.landmarks.homes), None if bot.task.receiver else actor.feet)


async def breed(bot: JobContext, kinds: tuple[str, ...], at: Pos | None, up_to: int | None) -> None:
    actor, visit = bot.actor, bot.progress(Visit)
    herds = await paddocks.all_meant(actor, kinds, centre_of(bot, at))
    visit.before = visit.before or {}
    troubles, reports = [], len(bot.task.reports)
    for kind, paddock in herds:
        try:
            await _breed(bot, kind, paddock, visit.before, up_to)
        except Failure as failure:
            troubles.append((kind, failure))
    if len(troubles) == len(herds):
        del bot.task.reports[reports:]
        raise troubles[0][1]
    for kind, _ in troubles:
        bot.report("not_bred", mob=kind, count=2)
    visit.over = True


async def _breed(
    bot: JobContext, kind: str, paddock: Paddock, before: dict[str, int], up_to: int | None
) -> None:
    actor, fed = bot.actor, 0
    await paddocks.bring_into_view(actor, paddock.place)
    bot.progress(Visit).herd = actor.located(paddock.place)
    if len(paddock.adults(actor, kind)) < BREEDING_PAIR:
        raise Failure(HerdReason.NO_PAIR, paddock.place, mob=kind, count=2)
    if kind in before and not fodder.held(actor, kind):  # its last was eaten before a restart
        await breeding.await_young(actor, paddock, kind, before[kind] + 1)
    young = before.get(kind, paddock.young(actor, kind))
    if up_to and (size := len(paddock.animals(actor, [kind]))) >= up_to:
        bot.report(
            "herd_counted",
            mob=kind,
            count=size,
            young=paddock.young(actor, kind),
            place=paddock.place,
        )
        return
    if pairs := breeding.pairs_up_to(actor, paddock, kind, up_to or sys.maxsize):
        begun = kind in before and (fodder.held(actor, kind) or paddock.young(actor, kind) > young)
        await fodder.fetch(bot, kind, 0 if begun else 2, 2 * pairs)
        young = before.setdefault(kind, young)
        await paddocks.bring_into_view(actor, paddock.place)
        async with visiting(actor, paddock, bot):
            fed = await breeding.breed(actor, paddock, kind, pairs)
    if (born := paddock.young(actor, kind) - young) > 0:
        bot.report("bred", mob=kind, count=2, born=born, place=paddock.place)
    elif fed:
        bot.report("fed_in_vain", mob=kind, count=fed)
    else:
        raise Failure(HerdReason.NOT_IN_THE_MOOD, paddock.place, mob=kind, count=2)
    short = up_to - len(paddock.animals(actor, [kind])) if up_to else None
    if short is not None and short <= 0:
        return
    if short:
        bot.report("herd_is_short", count=short)
    if (hungry := len(breeding.ready(actor, paddock, kind))) > 1:
        bot.report("out_of_fodder", mob=kind, count=hungry)
    elif fed < 2 * pairs and paddock.fenced and not paddock.gate:
        bot.report("unfed_beyond_fence", mob=kind, count=2 * pairs - fed)


async def shear(bot: JobContext, at: Pos | None, colour: str | None) -> None:
    actor, paddock = bot.actor, await _paddock(bot, "sheep", at)

    def suits(sheep: Entity) -> bool:
        return colour in (None, sheep.colour)

    def woolly() -> int:
        return sum(map(suits, produce.woolly(actor, paddock)))

    if bot.progress(Visit).before is None and not woolly():
        raise Failure(
            HerdReason.NONE_OF_THAT_COLOUR if colour else HerdReason.ALL_SHORN, paddock.place
        )
    if not tool_choice.shears(actor):
        await get_tool(bot, "shears", paddock)
    async with _bringing(bot, actor.data.item_tags["wool"]), visiting(actor, paddock, bot):
        await produce.shear(actor, paddock, suits, lambda: not tool_choice.shears(actor))
    if woolly() and not tool_choice.shears(actor):
        bot.report("shears_worn_out", count=woolly())


async def milk(bot: JobContext, at: Pos | None) -> None:
    actor, paddock = bot.actor, await _paddock(bot, "cow", at)
    if not paddock.adults(actor, "cow"):
        raise Failure(HerdReason.NO_HERD, paddock.place, mob="cow", count=2)
    if bot.progress(Visit).before is None and not ownership.stock(actor)["bucket"]:
        await get_tool(bot, "bucket", paddock)
    async with _bringing(bot, {"milk_bucket"}), visiting(actor, paddock, bot):
        await produce.milk(actor, paddock, lambda: not ownership.stock(actor)["bucket"])


async def collect_eggs(bot: JobContext, at: Pos | None) -> None:
    actor, paddock = bot.actor, await _paddock(bot, "chicken", at)
    await paddocks.come_up_to(actor, paddock)
    if bot.progress(Visit).before is None and not produce.eggs_in(actor, paddock):
        raise Failure(HerdReason.NO_EGGS, paddock.place)
    async with _bringing(bot, EGGS), visiting(actor, paddock, bot):
        await produce.pick_up(actor, paddock, EGGS)


async def count(bot: JobContext, kinds: tuple[str, ...], at: Pos | None) -> None:
    actor, centre = bot.actor, centre_of(bot, at) or bot.actor.feet
    await paddocks.bring_into_view(actor, centre)
    pens = await paddocks.stocked_by(actor, centre)
    herds = [(kind, pen) for pen in pens for kind in kinds if pen.animals(actor, [kind])]
    for kind, pen in herds or await paddocks.all_meant(actor, kinds, centre):
        await paddocks.bring_into_view(actor, pen.place)
        grown, young = len(pen.adults(actor, kind)), pen.young(actor, kind)
        saying = "herd_counted" if pen.fenced else "loose_counted"
        bot.report(saying, mob=kind, count=grown + young, young=young, place=pen.place)
    bot.progress(Visit).over = True


async def cull_some(bot: JobContext, kind: str, count: int, at: Pos | None) -> None:
    visit, paddock = bot.progress(Visit), await _paddock(bot, kind, at, to_kill=True)
    if visit.keep is None:
        visit.keep = len(paddock.adults(bot.actor, kind)) - count
    await cull(bot, kind, max(visit.keep, BREEDING_PAIR), at)
    if visit.keep < BREEDING_PAIR:
        bot.report("pair_is_kept")


async def cull(
    bot: JobContext, kind: str, keep: int, at: Pos | None, *, but_a_pet: bool = False
) -> None:
    actor, paddock = bot.actor, await _paddock(bot, kind, at, to_kill=True)
    if not paddock.fenced:
        raise Failure(HerdReason.NO_PENNED_HERD, paddock.place, mob=kind, count=2)
    if but_a_pet and not any(mob.named for mob in paddock.animals(actor, [kind])):
        raise Failure(HerdReason.NO_PET, paddock.place, mob=kind, count=2)
    if bot.progress(Visit).before is not None or produce.to_spare(actor, paddock, kind, keep):
        async with _bringing(bot, loot_of(actor.data, kind)):
            for _ in range(_VISITS):  # one that was out of the pen meanwhile was not counted
                async with visiting(actor, paddock, bot):
                    await produce.cull(actor, paddock, kind, keep)
                if not produce.to_spare(actor, paddock, kind, keep):
                    break
    left = len(paddock.adults(actor, kind))
    pets = left > keep and not produce.to_spare(actor, paddock, kind, keep)
    bot.report("herd_is_pets" if pets else "herd_left", mob=kind, count=left, place=paddock.place)
    bot.progress(Visit).over = True


async def lead_in(bot: JobContext, kind: str, count: int | None, at: Pos | None) -> None:
    actor, visit, centre = bot.actor, bot.progress(Visit), centre_of(bot, at)
    if not (visit.before and (paddock := afield_from(actor, kind))):
        paddock = await pens.by_order(bot, kind, visit.herd.pos if visit.herd else centre)
        visit.herd = actor.located(paddock.gate.inside if paddock.gate else paddock.place)
        await paddocks.bring_into_view(actor, paddock.place)
        await pens.mend(bot, paddock)
        visit.before = visit.before or {kind: len(paddock.animals(actor, [kind]))}
    before = visit.before[kind]
    await fodder.fetch(bot, kind, 1, 1)
    least = before + count if count else max(before + 1, BREEDING_PAIR)
    await round_up(actor, kind, paddock, least, before + (count or FOUNDERS))
    inside = len(paddock.animals(actor, [kind]))
    bot.report("led_in", mob=kind, count=inside - before, place=paddock.place, penned=inside)
    visit.over = True


async def get_tool(bot: JobContext, item: str, paddock: Paddock) -> None:
    await chests.look_for(bot.actor, [item], 1)  # or the first with iron would settle it
    await bot.do(MakeItem(item=item))
    bot.task.plan = ()
    await paddocks.bring_into_view(bot.actor, paddock.place)


async def _paddock(bot: JobContext, kind: str, at: Pos | None, *, to_kill: bool = False) -> Paddock:
    centre = centre_of(bot, at)
    [(_, paddock)] = await paddocks.all_meant(bot.actor, [kind], centre, to_kill=to_kill)
    bot.progress(Visit).herd = bot.actor.located(paddock.place)
    return paddock


@asynccontextmanager
async def _bringing(bot: JobContext, items: Collection[str]) -> AsyncIterator[None]:
    """Afterwards what was got of these items is brought, even if the work has failed."""
    count, visit = bot.actor.inventory.count, bot.progress(Visit)
    before = visit.before = visit.before or {item: count(item) for item in sorted(items)}

    def book() -> None:
        gain = Counter({item: count(item) - held for item, held in before.items()})
        if bot.is_ordered and +gain:
            bring(bot, +gain, keep=False)
        visit.before = {item: count(item) for item in before}

    try:
        yield
    except Failure:
        book()
        raise
    book()
    visit.over = True

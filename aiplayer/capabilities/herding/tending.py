"""One round of looking after penned herds, and when the next is worth the walk."""

from collections import Counter

from aiplayer.capabilities.farming.produce import store
from aiplayer.capabilities.herding import breeding, fodder, orders, paddocks, produce
from aiplayer.capabilities.herding.jobs import TendAnimals, Visit
from aiplayer.capabilities.herding.paddocks import Paddock
from aiplayer.capabilities.herding.troubles import HerdReason
from aiplayer.capabilities.herding.visits import visiting
from aiplayer.capabilities.herding.yields import EGGS, loot_of
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.livestock import REST_TICKS

_ROUND_TICKS = REST_TICKS - 1200  # so that no egg lies for as long as it takes to vanish
_YOUNG_SHARE = 2  # calves for each grown animal that is to be kept

# By order: the tick of its last round, and the herds that it found.
_ROUNDS = PerDimension[dict[TendAnimals, tuple[int, list[tuple[str, Paddock]]]]](dict)


def is_due(actor: Actor, order: TendAnimals) -> bool:
    """From afar, by the clock. By a herd in view, only if there is work."""
    if order not in _ROUNDS.of(actor):
        return True
    last, herds = _ROUNDS.of(actor)[order]
    if actor.world.tick < last + _ROUND_TICKS // 4:
        return False
    stale = actor.world.tick >= last + _ROUND_TICKS
    return any(
        _has_work(actor, kind, paddock, order.most) if paddock.is_in_view(actor) else stale
        for kind, paddock in herds
    )


async def tend(bot: JobContext, order: TendAnimals) -> None:
    """What one herd lacks does not keep it from the others."""
    actor, visit = bot.actor, bot.progress(Visit)
    actor.job.may_wait = False
    centre = orders.centre_of(bot, order.at)
    meant = await paddocks.all_meant(
        actor, order.kinds, centre, loose=False, to_kill=bool(order.most)
    )
    if not (herds := [(kind, paddock) for kind, paddock in meant if paddock.fenced]):
        raise Failure(HerdReason.NO_PENNED_HERD, meant[0][1].place, mob=meant[0][0], count=2)
    if visit.before is None:
        loot = loot_of(actor.data, order.mob) if order.mob and order.most else ()
        goods = sorted({*actor.data.item_tags["wool"], *EGGS, *loot})
        visit.before = {item: actor.inventory.count(item) for item in goods}
    troubles = []
    for kind, paddock in herds:
        for fetch in (_fetch_fodder, _fetch_shears):
            try:
                await paddocks.bring_into_view(actor, paddock.place)
                await fetch(bot, kind, paddock, order.most)
            except Failure as failure:
                troubles.append(failure)
        await _visit(actor, kind, paddock, order.most)
    gain = {item: actor.inventory.count(item) - held for item, held in visit.before.items()}
    await store(bot, +Counter(gain))
    if troubles:
        raise troubles[0]
    _ROUNDS.of(actor)[order] = actor.world.tick, herds
    visit.over = True


def _pairs(actor: Actor, kind: str, paddock: Paddock, keep: int | None) -> int:
    most = min(paddock.capacity, keep * (1 + _YOUNG_SHARE)) if keep else paddock.capacity
    return breeding.pairs_up_to(actor, paddock, kind, most)


def _has_work(actor: Actor, kind: str, paddock: Paddock, keep: int | None) -> bool:
    return bool(
        _pairs(actor, kind, paddock, keep)
        or (kind == "sheep" and produce.woolly(actor, paddock))
        or (kind == "chicken" and produce.eggs_in(actor, paddock))
        or (keep and produce.to_spare(actor, paddock, kind, keep))
    )


async def _fetch_fodder(bot: JobContext, kind: str, paddock: Paddock, keep: int | None) -> None:
    if pairs := _pairs(bot.actor, kind, paddock, keep):
        await fodder.fetch(bot, kind, 2, 2 * pairs)


async def _fetch_shears(bot: JobContext, kind: str, paddock: Paddock, keep: int | None) -> None:
    if kind == "sheep" and produce.woolly(bot.actor, paddock) and not tool_choice.shears(bot.actor):
        await orders.get_tool(bot, "shears", paddock)


async def _visit(actor: Actor, kind: str, paddock: Paddock, keep: int | None) -> None:
    await paddocks.come_up_to(actor, paddock)
    if not (_has_work(actor, kind, paddock, keep) or actor.feet in paddock):  # after a restart
        return
    async with visiting(actor, paddock):
        if kind == "sheep":
            await produce.shear(
                actor, paddock, lambda _: True, lambda: not tool_choice.shears(actor)
            )
        if kind == "chicken":
            await produce.pick_up(actor, paddock, EGGS)
        await breeding.breed(actor, paddock, kind, _pairs(actor, kind, paddock, keep))
        if keep:
            await produce.cull(actor, paddock, kind, keep)

"""One round of a stock order: see to the chest, count, and make up what is short."""

from aiplayer.capabilities.building import placing
from aiplayer.capabilities.delivery.deliver import deliver
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.capabilities.stocking import shelf
from aiplayer.capabilities.stocking.jobs import Round, Stock
from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.storage.containers import OWN_CHEST
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import stations
from aiplayer.skills.players.following import go_to

_ANSWER_TICKS = 20


def is_due(actor: Actor, stock: Stock) -> bool:
    return bool(shelf.stale(actor, stock.at)) or _short(actor, stock) > 0


async def restock(bot: JobContext, stock: Stock) -> None:
    actor, goods = bot.actor, bot.task.goods
    if not goods.goals:
        await _count(bot, stock)
        if (short := _short(actor, stock)) <= 0:
            return
        goods.into_chest, goods.chest = True, stock.at
        goods.book(actor, ItemGoal(stock.item, short))
    await deliver(actor, bot.task, bot.recovery)
    if stock.at:
        shelf.note_contents(actor, stock.at)
    if _short(actor, stock) <= 0:
        bot.report("stocked", goals=[ItemGoal(stock.item, stock.count)])


def _short(actor: Actor, stock: Stock) -> int:
    return stock.count - shelf.held(actor, stock.at, stock.item)


async def _count(bot: JobContext, stock: Stock) -> None:
    """One chest of several that is gone or out of reach is no reason to give up."""
    actor = bot.actor
    while True:
        if not shelf.places(actor, stock.at):
            await _set_up_a_chest(bot, stock)
        if not (stale := shelf.stale(actor, stock.at)):
            return
        try:
            await shelf.look_into(actor, stale[0])
        except Failure:
            if stale[0] in (left := shelf.places(actor, stock.at)) or not left:
                raise


async def _set_up_a_chest(bot: JobContext, stock: Stock) -> None:
    """It is the owner's from then on, as if they had allowed it."""
    actor, progress = bot.actor, bot.progress(Round)
    if (spot := progress.new_chest) is None or not await actor.until(
        lambda: spot and chests.is_chest(actor, spot.pos), _ANSWER_TICKS
    ):
        await bot.do(MakeItem(item=OWN_CHEST))
        await stations.pack_up(actor)
        if stock.near:
            await go_to(actor, stock.near)
        pos = await placing.make_ready(actor, OWN_CHEST, None, None)
        spot = progress.new_chest = actor.located(pos)
        await placing.place_block(actor, OWN_CHEST, pos)
    chests.allow(actor, spot.pos)
    actor.landmarks.grants["chest", spot.pos] = tuple(map(str.casefold, actor.job.serving))
    progress.new_chest = None
    bot.say("chest_set_up", place=spot.pos)

"""One round of a stock order: see to the chest, count, and make up what is short."""

from aiplayer.capabilities.building import placing
from aiplayer.capabilities.delivery.deliver import deliver
from aiplayer.capabilities.delivery.shortfall import bring_a_first_lot, bring_what_there_is
from aiplayer.capabilities.farming.plants import PLANTS, Substrate
from aiplayer.capabilities.forestry import upkeep as tree_upkeep
from aiplayer.capabilities.herding import lent_pens
from aiplayer.capabilities.herding.upkeep import BREEDERS, HerdUpkeep, upkeep_for
from aiplayer.capabilities.hunting.breeding_stock import WANTED
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.capabilities.sleep.indoors import is_dark
from aiplayer.capabilities.stocking import night_kit, shelf
from aiplayer.capabilities.stocking.jobs import KeepStocked, Round
from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.storage.containers import OWN_CHEST
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.makings import makings
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, tolerating
from aiplayer.skills.inventory import stations
from aiplayer.skills.players.following import go_to
from aiplayer.skills.state.variables import PerJob
from aiplayer_world.gamedata import GameData
from aiplayer_world.livestock import CHILDHOOD_TICKS, FODDER

_ANSWER_TICKS = 20
_WORTH_A_HERD = 16  # items

_COUNTED = PerJob[bool](bool)
_UNASKED = PerJob[dict[KeepStocked, lent_pens.Unasked | None]](dict)


def is_due(actor: Actor, stock: KeepStocked) -> bool:
    """A herd or a tree farm is kept up even while the chest is full, for the next time."""
    if shelf.stale(actor, stock.at) or _short(actor, stock) > 0:
        return True
    trees = tree_upkeep.upkeep_for(actor.data, stock.item, stock.count)
    return any(each and each.is_due(actor) for each in (herd_for(actor, stock), trees))


def lead_time(data: GameData, stock: KeepStocked) -> int:
    needs = members(data, stock.item) | makings(data, stock.item)
    crops = (it for it in PLANTS.values() if it.ground is Substrate.FARMLAND)
    reared = CHILDHOOD_TICKS if upkeep_for(data, stock.item, stock.count) else 0
    return round(max((crop.ticks for crop in crops if crop.produce in needs), default=reared))


async def restock(bot: JobContext, stock: KeepStocked) -> None:
    """Raises UNRIPE when the rest has to grow, once what there is has been brought."""
    actor, goods = bot.actor, bot.task.goods
    if not (goods.goals or _COUNTED.of(actor)):  # or every fight would send it back to the chest
        await _count(bot, stock)
        _COUNTED.set(actor, True)
    if not is_dark(actor):
        with actor.routine.unless(lambda: night_kit.is_wanted(actor)):
            await _make_up(bot, stock)
            return
    if night_kit.is_wanted(actor) and (short := _short(actor, stock)) > 0:
        await night_kit.get(bot, ItemGoal(stock.item, short))
    await _make_up(bot, stock)


async def _make_up(bot: JobContext, stock: KeepStocked) -> None:
    actor, goods = bot.actor, bot.task.goods
    unasked = await _borrow_a_pen(actor, stock)
    if not unasked and (herd := herd_for(actor, stock)):
        with tolerating(Reason.UNRIPE):  # its fodder; there may be some to hunt or cull meanwhile
            await herd.run(bot)
        if _short(actor, stock) > 0:
            await herd.hurry(bot)
    if not goods.goals:
        if (short := _short(actor, stock)) <= 0:
            if trees := tree_upkeep.upkeep_for(actor.data, stock.item, stock.count):
                await trees.run(actor)
            return
        goods.into_chest, goods.chest = True, stock.at
        goods.book(actor, ItemGoal(stock.item, short))
    try:
        if lead_time(actor.data, stock) and not goods.delivered:
            await bring_a_first_lot(actor, bot.task, bot.recovery, _fodder(actor, stock))
        if unasked and goods.owed(actor.data):
            raise Failure(Reason.NEEDS_LEAVE, unasked.anchor, stock.item, cause=unasked.use)
        await deliver(actor, bot.task, bot.recovery)
    except Failure as failure:
        if failure.reason in (Reason.UNRIPE, Reason.NEEDS_LEAVE):
            await bring_what_there_is(actor, bot.task, bot.recovery, _fodder(actor, stock))
            goods.bringing = True
        raise
    finally:
        if stock.at and goods.delivered:
            shelf.note_contents(actor, stock.at)
    if _short(actor, stock) <= 0:
        bot.report("stocked", goals=[ItemGoal(stock.item, stock.count)])


async def _borrow_a_pen(actor: Actor, stock: KeepStocked) -> lent_pens.Unasked | None:
    """Once in a round, so that one which a fight has broken off goes on where it is."""
    herd, found = upkeep_for(actor.data, stock.item, stock.count), _UNASKED.of(actor)
    if herd and stock not in found:
        base = stock.near or next(iter(shelf.places(actor, stock.at)), actor.feet)
        found[stock] = await herd.borrow_a_pen(actor, base)
    return found.get(stock)


def herd_for(actor: Actor, stock: KeepStocked) -> HerdUpkeep | None:
    """A few are not worth a pen, unless there is one."""
    herd = upkeep_for(actor.data, stock.item, stock.count)
    pays = herd and (stock.count >= _WORTH_A_HERD or lent_pens.kept(actor, herd.kind))
    return herd if pays else None


def _fodder(actor: Actor, stock: KeepStocked) -> list[ItemGoal]:
    """Calves take as long as a harvest, so the herds are fed before any bread is baked."""
    kinds = {*WANTED.of(actor), *(kind for kind in FODDER if lent_pens.kept(actor, kind))}
    held = actor.inventory.counts()
    items = {item for kind in kinds for item in FODDER.get(kind, ()) if item != stock.item}
    return [ItemGoal(item, min(held[item], 2 * BREEDERS)) for item in sorted(items) if held[item]]


def _short(actor: Actor, stock: KeepStocked) -> int:
    return stock.count - shelf.held(actor, stock.at, stock.item)


async def _count(bot: JobContext, stock: KeepStocked) -> None:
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


async def _set_up_a_chest(bot: JobContext, stock: KeepStocked) -> None:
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

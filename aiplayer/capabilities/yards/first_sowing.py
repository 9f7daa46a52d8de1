"""Sowing a field that has just been laid out."""

from aiplayer.capabilities.building.materials import ticks_to_get
from aiplayer.capabilities.farming import plots, tending
from aiplayer.capabilities.farming.plants import PLANTS
from aiplayer.capabilities.farming.ripeness import plant_at
from aiplayer.capabilities.obtain.jobs import Obtain
from aiplayer.capabilities.obtain.short_search import LackReason
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.failure import Reason, tolerating
from aiplayer_world.landmarks import Plot
from aiplayer_world.ticks import MINUTE

_FIRST_SOWING = 16  # plants; their harvest sows the rest
_WORTH_FETCHING, _LONGEST_SEARCH = 3 * MINUTE, MINUTE
_NONE_TO_BE_HAD = (
    *(Reason.NOT_FOUND, Reason.UNREACHABLE, Reason.UNRIPE),
    *(Reason.NO_PLAN, Reason.NO_GAIN, Reason.NEEDS_LEAVE),
    *LackReason,
)


async def sow(bot: JobContext, plot: Plot) -> int:
    """With the seed that is held and, on an order, with what is near. Returns how many grow."""
    actor, plant = bot.actor, PLANTS[plot.crop]

    def growing() -> int:
        return sum(plant_at(actor.terrain, cell) is plant for cell in plot.cells)

    if bot.is_ordered and not (growing() or plots.seeds(actor, plant)):
        seed = ItemGoal(plant.seed, min(len(plot.cells), _FIRST_SOWING))
        if await ticks_to_get(bot, [seed]) < _WORTH_FETCHING:
            end = actor.world.tick + _LONGEST_SEARCH
            with tolerating(*_NONE_TO_BE_HAD), actor.routine.unless(lambda: actor.world.tick > end):
                await bot.do(Obtain(goals=(seed,)))
    await tending.sow_plots(bot, [plot])
    return growing()

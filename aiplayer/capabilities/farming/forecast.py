"""How many plants an order takes, and how long."""

import math

from aiplayer.capabilities.farming import plots
from aiplayer.capabilities.farming.plants import Habit, Plant, Substrate
from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.sites.beds import is_watered

FIRST_SOWING = 48  # plants: an order for more is met by multiplying the seed
LEAST_PLOT, _MOST_PLANTS = 4, 176

_BATCH = 16
_SPARE = 1.5  # times the plants that are needed, so as not to wait for the slowest
_SHARE = 0.6  # of a large order's plants, that grow at one time
_SEEDS_A_PLANT = 2.5
_DRY = 3.7  # times as slow


def plants_for(actor: Actor, plant: Plant, count: int) -> int:
    """How many to grow for so many items."""
    plants = count / plant.gives
    if plant.habit is not Habit.ANNUAL:
        plants /= 2  # each bears again
    # The field of a standing order is used again and again, and feeds the bot and its herd too.
    at_once = max(FIRST_SOWING, plants * _SHARE) if actor.job.may_wait else math.inf
    enough = min(plants * _SPARE, at_once, _MOST_PLANTS)
    return max(math.ceil(enough), LEAST_PLOT)


def batch_for(actor: Actor, plant: Plant, count: int) -> int:
    """How many ripe plants are worth a round. Reaping each as it ripens would leave no time."""
    quarter = math.ceil(len(plots.waits(actor, plant.block)) / 4)
    return max(min(_BATCH, math.ceil(count / plant.gives), quarter), 1)


def time_for(actor: Actor, plant: Plant, count: int) -> float:
    """Roughly the ticks until so many more have been reaped."""
    target, needed = plants_for(actor, plant, count), math.ceil(count / plant.gives)
    waits = plots.waits(actor, plant.block) or [plant.ticks] * min(target, FIRST_SOWING)
    ticks = waits[needed - 1] if needed <= len(waits) else sum(waits) / len(waits)
    plants, needed = len(waits), needed - len(waits)
    while needed > 0:
        plants = max(plants, min(target, math.ceil(plants * _SEEDS_A_PLANT)))
        ticks, needed = ticks + plant.ticks, needed - plants
    own = plots.plots_of(actor, plant.block) if plant.ground is Substrate.FARMLAND else []
    dry = own and not any(is_watered(actor.grid, plot.cells[0]) for plot in own)
    return ticks * _DRY if dry else ticks

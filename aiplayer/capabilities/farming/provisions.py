"""What comes before a step of growing: seed, water and a hoe, or other work meanwhile."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aiplayer.capabilities.farming import lent_fields, new_land, plots, sowing
from aiplayer.capabilities.farming.forecast import FIRST_SOWING, LEAST_PLOT, batch_for, plants_for
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.sources import ORIGINS, plant_of
from aiplayer.capabilities.sleep.indoors import monsters_are_out
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.situation import SEARCH_TICKS
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.state.variables import PerDimension, PerJob
from aiplayer_world.ticks import MINUTE

_SEED_AT_A_TIME = 16
_SEEKING, _SEEK_AGAIN = 12 * MINUTE, 40 * MINUTE  # for seed, in grass
_WIDENING = 25 * MINUTE  # from then on, the harvest gives seed sooner than the grass
_A_TURN = 2 * MINUTE  # at that, in one round of a standing order: a herd may be waiting to be fed

_SOUGHT_SINCE = PerDimension[int | None](lambda: None)
_FIRST_SOWN = PerDimension[dict[str, int]](dict)  # by crop: the tick
_TURN_BEGAN = PerJob[dict[str, int]](dict)


def first_things(actor: Actor, steps: Sequence[Step], situation: Situation) -> Step:
    step, plant = steps[0], plant_of(steps[0])
    if lent_fields.awaited(actor, plant, step.count):
        return step
    if len(plots.ripe(actor, plant.block)) >= batch_for(actor, plant, step.count):
        return step
    not_grown = replace(situation, barred=situation.barred.union(ORIGINS, PLANTS))
    water = ItemGoal(new_land.WATER_BUCKET, 1) if new_land.wants_water(actor) else None
    for goal in (_seed(actor, plant, step.count), water, _hoe(actor, plant, step.count)):
        if first := first_step_to(actor, goal, not_grown):
            return first
    if not plots.waits(actor, plant.block) or plots.can_sow(actor, plant.block):
        return step
    more = first_step_to(actor, _more_seed(actor, plant, step.count), not_grown)
    if more and more.trip < SEARCH_TICKS:
        return more
    stock = Stock(Counter(situation.inventory), situation.stations, {})
    return next((it for it in steps if it.origin not in ORIGINS and stock.after([it])), step)


def first_step_to(actor: Actor, goal: ItemGoal | None, situation: Situation) -> Step | None:
    return next(iter(resolve(actor.sources, [goal], situation).steps), None) if goal else None


def _seed(actor: Actor, plant: Plant, count: int) -> ItemGoal | None:
    """The first lot is sown before more is sought, so that it grows meanwhile."""
    held, sown = plots.seeds(actor, plant), len(plots.waits(actor, plant.block))
    short = min(plants_for(actor, plant, count), FIRST_SOWING) - sown
    if plant.habit is Habit.STEM:
        short = min(short, held + actor.inventory.count(plant.produce))
    elif plant.block != "wheat":
        return None
    lot = short if sown else min(short, _SEED_AT_A_TIME)
    if held >= lot or not _in_view(actor, plant):
        return None
    now, since = actor.world.tick, _SOUGHT_SINCE.of(actor)
    if since is None or now > since + _SEEK_AGAIN:
        _SOUGHT_SINCE.set(actor, now)
    elif now > since + _SEEKING and held + sown:
        return None
    return ItemGoal(plant.seed, min(lot, held + _SEED_AT_A_TIME))


def _more_seed(actor: Actor, plant: Plant, count: int) -> ItemGoal | None:
    """By day, while the first sowing grows. A seed from the grass is a whole harvest ahead."""
    world = actor.world
    if plant.block != "wheat":
        return None
    if world.tick > _FIRST_SOWN.of(actor).setdefault(plant.block, world.tick) + _WIDENING:
        return None
    began = _TURN_BEGAN.of(actor).setdefault(plant.block, world.tick)
    if world.tick > began + _A_TURN and not actor.job.may_wait:
        return None
    short = plants_for(actor, plant, count) - len(plots.waits(actor, plant.block))
    lot = min(short, 2 * _SEED_AT_A_TIME)
    is_safe = not monsters_are_out(actor)
    lacks = plots.seeds(actor, plant) < lot and short >= _SEED_AT_A_TIME
    return ItemGoal(plant.seed, lot) if lacks and is_safe and _in_view(actor, plant) else None


def _in_view(actor: Actor, plant: Plant) -> bool:
    return all(actor.terrain.loaded(*it.cells[0][::2]) for it in plots.plots_of(actor, plant.block))


def _hoe(actor: Actor, plant: Plant, count: int) -> ItemGoal | None:
    if plant.ground is not Substrate.FARMLAND or not plots.seeds(actor, plant):
        return None
    short = plants_for(actor, plant, count) - len(plots.cells(actor, plant.block))
    if not (short >= LEAST_PLOT or plots.to_till(actor, plant.block)):
        return None
    free = sum(sowing.is_untilled(actor, cell) for cell in plots.bare(actor, plant.block))
    return sowing.hoes_for(actor, 2 * (free + max(short, 0)))

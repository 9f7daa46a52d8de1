"""Growing what cannot be found: seed, a plot, and one harvest after another."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aiplayer.capabilities.farming import plots, sowing
from aiplayer.capabilities.farming.fields import FarmReason, bring_into_view
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.reaping import reap_all
from aiplayer.capabilities.farming.rounds import FarmStage
from aiplayer.capabilities.farming.sources import CROPS, ORIGINS, origin_of
from aiplayer.capabilities.obtain.observe import scan_for
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Plan, Situation, resolve
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.situation import SEARCH_TICKS
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import cover
from aiplayer.skills.failure import Failure, Reason, tolerating
from aiplayer.skills.players.people import whereabouts
from aiplayer.skills.state.variables import PerDimension, PerJob
from aiplayer_pathfinding.costs import STEP
from aiplayer_pathfinding.sites.beds import is_watered
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.ticks import MINUTE, SECOND

# A sum that beats any search for a wild plant, and loses to a ripe one in sight.
_RATHER_THAN_SEARCH = 1500  # ticks
_ONE_HARVEST = 40  # plants: an order for more is met by multiplying the seed
_IN_A_VILLAGE = 48  # items, that a search may hope to find ripe
_SPARE = 1.5  # times the plants that are needed, so as not to wait for the slowest
_MOST_PLANTS, _LEAST_PLOT = 144, 4
_FIRST_SEED, _SEED_TICKS = 48, 10 * MINUTE  # from grass, at most
_SEED_AT_A_TIME = 16
_LONGEST = 120 * MINUTE  # that an owner is kept waiting
_DRY = 3.7  # times as slow
_BATCH, _LOOK_EVERY = 8, 5 * SECOND
_NO_GROWTH = 20 * MINUTE  # with no plant any older

_NOT_FOUND = PerJob[set[str]](set)  # the crops that have been sought in vain
_SEED_UNTIL = PerJob[dict[str, int]](dict)  # by crop: when it stops looking for more seed
_TOLD = PerDimension[dict[str, object]](dict)  # by crop: the order that has heard of the wait


def plant_of(step: Step) -> Plant:
    return PLANTS[ORIGINS[step.origin or ""]]


def offered(actor: Actor) -> dict[str, float]:
    """The ticks to the first harvest, as the plan is to count them, by the crop's origin."""
    found = {}
    for crop, plant in PLANTS.items():
        own = plots.plots_of(actor, crop)
        wanted = crop in _NOT_FOUND.of(actor) or not actor.job.may_wait
        if own and (plots.ripe(actor, crop) or not actor.job.may_wait):
            walk = min(actor.distance(plot.cells[0]) for plot in own) * STEP
            found[origin_of(crop)] = walk if actor.job.may_wait else 0
        elif (own and plots.waits(actor, crop)) or ((own or wanted) and has_seed(actor, plant)):
            found[origin_of(crop)] = _RATHER_THAN_SEARCH
    return found


async def turn_to_growing(actor: Actor, plan: Plan, dead_end: Failure | None) -> bool:
    """Open the offer of a crop that a search has not found, or is unlikely to find enough of."""
    lacking = set()
    if not plan.feasible and dead_end and dead_end.reason is Reason.NOT_FOUND:
        lacking.add(dead_end.item)
    for step in plan.steps:
        unseen = step.blocks <= CROPS.keys() and step.blocks and step.trip >= SEARCH_TICKS
        vain = unseen and step.count > _IN_A_VILLAGE and not _NOT_FOUND.of(actor) & step.blocks
        if vain and math.inf in (await scan_for(actor, step.blocks)).values():
            lacking.add(step.item)
    sought = (plant for plant in PLANTS.values() if lacking & {plant.produce, plant.fruit})
    new = {plant.block for plant in sought if has_seed(actor, plant)} - _NOT_FOUND.of(actor)
    _NOT_FOUND.of(actor).update(new)
    return bool(new)


def has_seed(actor: Actor, plant: Plant) -> bool:
    """Or can get some."""
    slices = plant.habit is Habit.STEM and actor.inventory.count(plant.produce)
    return bool(plant.block == "wheat" or slices or plots.seeds(actor, plant))


def plants_for(plant: Plant, count: int) -> int:
    """How many to grow for so many items."""
    plants = count / plant.gives
    if plant.habit is not Habit.ANNUAL:
        plants /= 2  # each bears again
    enough = min(plants * _SPARE, max(_ONE_HARVEST, plants * 0.6), _MOST_PLANTS)
    return max(math.ceil(enough), _LEAST_PLOT)


def first_things(actor: Actor, steps: Sequence[Step], situation: Situation) -> Step:
    """A step towards the seed or the hoe that the first lacks, or other work while it grows."""
    step = steps[0]
    plant = plant_of(step)
    if plots.ripe(actor, plant.block):
        return step
    bare_hands = replace(situation, barred=situation.barred.union(ORIGINS, PLANTS))
    for goal in (_seed_wanted(actor, plant, step.count), _hoe_wanted(actor, plant, step.count)):
        if first := first_step_to(actor, goal, bare_hands):
            return first
    if not plots.waits(actor, plant.block) or plots.is_due(actor, plant.block):
        return step
    stock = Stock(Counter(situation.inventory), situation.stations, {})
    others = (it for it in steps if it.origin not in ORIGINS and stock.after([it]))
    return next(others, step)


def first_step_to(actor: Actor, goal: ItemGoal | None, situation: Situation) -> Step | None:
    return next(iter(resolve(actor.sources, [goal], situation).steps), None) if goal else None


def _seed_wanted(actor: Actor, plant: Plant, count: int) -> ItemGoal | None:
    """The first lot is sown before more is sought, so that it grows meanwhile."""
    held, sown = plots.seeds(actor, plant), len(plots.waits(actor, plant.block))
    short = min(plants_for(plant, count), _FIRST_SEED) - sown
    if plant.habit is Habit.STEM:
        short = min(short, held + actor.inventory.count(plant.produce))
    elif plant.block != "wheat":
        return None
    lot = min(short, _SEED_AT_A_TIME if sown == 0 else short)
    until = _SEED_UNTIL.of(actor).setdefault(plant.block, actor.world.tick + _SEED_TICKS)
    in_view = all(actor.terrain.loaded(*plot.cells[0][::2]) for plot in plots.plots_of(actor))
    if held >= lot or (actor.world.tick > until and held + sown) or not in_view:
        return None
    return ItemGoal(plant.seed, min(lot, held + _SEED_AT_A_TIME))


def _hoe_wanted(actor: Actor, plant: Plant, count: int) -> ItemGoal | None:
    if plant.ground is not Substrate.FARMLAND or not plots.seeds(actor, plant):
        return None
    short = plants_for(plant, count) - len(plots.cells(actor, plant.block))
    if not (short >= _LEAST_PLOT or plots.to_till(actor, plant.block)):
        return None
    free = sum(sowing.is_untilled(actor, cell) for cell in plots.bare(actor, plant.block))
    return sowing.hoes_for(actor, 2 * (free + max(short, 0)))


async def grow(actor: Actor, step: Step) -> None:
    """One turn of the work. The plan is then made again, with whatever seed or hoe it lacks."""
    plant = plant_of(step)
    crop, wanted = plant.block, actor.inventory.count(step.item) + step.count
    before = _state(actor, plant)
    for plot in plots.plots_of(actor, crop):
        await bring_into_view(actor, plot.cells[0])
        await reap_all(actor, plot.cells)
    if (short := wanted - actor.inventory.count(step.item)) <= 0:
        return
    await _sow(actor, plant, short)
    if actor.inventory.count(sowing.BONE_MEAL):
        await sowing.fertilise(actor, plots.cells(actor, crop), _bone_meal_for(plant, short))
    if _state(actor, plant) == before and not plots.ripe(actor, crop):
        await _await_growth(actor, plant, short)


def _state(actor: Actor, plant: Plant) -> object:
    counts = map(actor.inventory.count, (plant.seed, plant.produce))
    return *counts, len(plots.cells(actor, plant.block)), len(plots.waits(actor, plant.block))


def _bone_meal_for(plant: Plant, count: int) -> int:
    return 4 * math.ceil(count / plant.gives)


async def _sow(actor: Actor, plant: Plant, count: int) -> None:
    """What is both seed and goods is sown only as far as that pays."""
    crop, target = plant.block, plants_for(plant, count)
    own = plots.plots_of(actor, crop)
    short = target - len(plots.cells(actor, crop))
    if short >= _LEAST_PLOT and plots.seeds(actor, plant) > len(plots.bare(actor, crop)):
        near = own[0].cells[0] if own else base_of(actor)
        await bring_into_view(actor, near)
        with tolerating(*[FarmReason.NO_GROUND] * bool(own)):
            await plots.add_plot(actor, crop, short, near, at_home=False, dry=not own)
    for plot in plots.plots_of(actor, crop):
        most = target - len(plots.waits(actor, crop)) if plant.seed == plant.produce else None
        if plots.seeds(actor, plant) and plots.bare(actor, crop):
            await bring_into_view(actor, plot.cells[0])
            await plots.sow_plot(actor, plot, most)


def base_of(actor: Actor) -> Pos:
    """Plants grow only while a player is near."""
    known = (*actor.landmarks.chests, *actor.landmarks.homes)
    places = [block_at(at) for at in whereabouts(actor)] + list(known)
    return min(places, key=actor.distance, default=actor.feet)


def time_for(actor: Actor, plant: Plant, count: int) -> float:
    """Roughly the ticks until so many more have been reaped."""
    waits, target = plots.waits(actor, plant.block), plants_for(plant, count)
    waits = waits or [plant.ticks] * min(target, _FIRST_SEED)
    needed = math.ceil(count / plant.gives)
    ticks = waits[min(needed, len(waits)) - 1]
    plants, needed = len(waits), needed - len(waits)
    while needed > 0:
        plants = max(plants, min(target, math.ceil(plants * 2.5)))
        ticks, needed = ticks + plant.ticks, needed - plants
    return ticks * (_DRY if _is_dry(actor, plant) else 1)


def _is_dry(actor: Actor, plant: Plant) -> bool:
    own = plots.plots_of(actor, plant.block)
    dry = own and not any(is_watered(actor.grid, plot.cells[0]) for plot in own)
    return bool(dry) and plant.ground is Substrate.FARMLAND


async def _await_growth(actor: Actor, plant: Plant, count: int) -> None:
    """Until a batch is ripe. Raises UNRIPE, with the `ticks` to that, for a job that may not."""
    crop, own = plant.block, plots.plots_of(actor, plant.block)
    if not (waits := plots.waits(actor, crop)):
        place = own[0].cells[0] if own else actor.feet
        cause = "unreachable" if plots.seeds(actor, plant) else "seedless"
        raise Failure(FarmReason.FIELD_UNWORKED, place, cause=cause)
    place, ticks = own[0].cells[0], time_for(actor, plant, count)
    batch = min(_BATCH, math.ceil(count / plant.gives), math.ceil(len(waits) / 4))
    minutes = max(round(ticks / MINUTE), 1)
    if actor.job.may_wait and ticks > _LONGEST:
        raise Failure(FarmReason.TOO_SLOW, place, plant.produce, minutes=minutes)
    if not actor.job.may_wait:
        raise Failure(Reason.UNRIPE, place, plant.produce, ticks=round(waits[batch - 1] / 2))
    if _TOLD.of(actor).get(crop) is not actor.ledger.order:
        _TOLD.of(actor)[crop] = actor.ledger.order
        actor.note("say", saying="growing", item=plant.produce, place=place, minutes=minutes)
    grown_at, left = actor.world.tick, sum(waits)
    while len(plots.ripe(actor, crop)) < batch:
        if not await cover.take_cover(actor):
            actor.rest()
            actor.doing(FarmStage.AWAITING_GROWTH, place)
        await actor.pause(_LOOK_EVERY)
        if (now := sum(plots.waits(actor, crop))) != left:
            grown_at, left = actor.world.tick, now
        elif actor.world.tick - grown_at > max(_NO_GROWTH, 2 * waits[0]):
            if plots.ripe(actor, crop):
                return
            raise Failure(Reason.UNRIPE, place, plant.produce)

"""Growing what cannot be found: seed, a plot, and one harvest after another."""

import math

from aiplayer.capabilities.farming import lent_fields, new_land, plots, sowing
from aiplayer.capabilities.farming.fields import FarmReason, bring_into_view
from aiplayer.capabilities.farming.forecast import LEAST_PLOT, batch_for, plants_for, time_for
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant
from aiplayer.capabilities.farming.reaping import reap_all
from aiplayer.capabilities.farming.rounds import FarmStage
from aiplayer.capabilities.farming.sources import CROPS, origin_of, plant_of
from aiplayer.capabilities.obtain.observe import scan_for
from aiplayer.capabilities.sleep.indoors import monsters_are_out
from aiplayer.planning.resolver.resolve import Plan
from aiplayer.planning.resolver.situation import SEARCH_TICKS
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.state.variables import PerDimension, PerJob
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.costs import STEP
from aiplayer_pathfinding.sites.stands import open_ground
from aiplayer_world.ticks import MINUTE, SECOND

# A sum that beats any search for a wild plant, and loses to a ripe one in sight.
_RATHER_THAN_SEARCH = 1500  # ticks
_IN_A_VILLAGE = 48  # items, that a search may hope to find ripe
_LONGEST = 120 * MINUTE  # that an owner is kept waiting
_LOOK_EVERY = 5 * SECOND
_NO_GROWTH = 20 * MINUTE  # with no plant any older

_NOT_FOUND = PerJob[set[str]](set)  # the crops that have been sought in vain
_TOLD = PerDimension[dict[str, object]](dict)  # by crop: the order that has heard of the wait


def offered(actor: Actor) -> dict[str, float]:
    """The ticks to the first harvest, as the plan is to count them, by the crop's origin."""
    found = {}
    for crop, plant in PLANTS.items():
        own = plots.plots_of(actor, crop)
        wanted = crop in _NOT_FOUND.of(actor) or not actor.job.may_wait
        ready = own and len(plots.ripe(actor, crop)) >= batch_for(actor, plant, _IN_A_VILLAGE)
        if ready or (own and not actor.job.may_wait):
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


async def grow(actor: Actor, step: Step) -> None:
    """One turn of the work. The plan is then made again, with whatever seed or hoe it lacks."""
    plant = plant_of(step)
    if field := lent_fields.awaited(actor, plant, step.count):
        raise Failure(Reason.UNRIPE, field, plant.produce, ticks=round(plant.ticks / 4))
    crop, wanted = plant.block, actor.inventory.count(step.item) + step.count
    own = [plot.cells[0] for plot in plots.plots_of(actor, crop)]
    if not all(actor.terrain.loaded(x, z) for x, _, z in own):
        await bring_into_view(actor, own[0])
    before = _state(actor, plant)
    if len(ripe := plots.ripe(actor, crop)) >= batch_for(actor, plant, step.count):
        await reap_all(actor, ripe)
    if (short := wanted - actor.inventory.count(step.item)) <= 0:
        return
    await _sow(actor, plant, short)
    if actor.inventory.count(sowing.BONE_MEAL):
        await sowing.fertilise(actor, plots.cells(actor, crop), _bone_meal_for(plant, short))
    if _state(actor, plant) == before:
        await _await_growth(actor, plant, short)


def _state(actor: Actor, plant: Plant) -> object:
    counts = map(actor.inventory.count, (plant.seed, plant.produce))
    land = len(plots.cells(actor, plant.block)), len(plots.waits(actor, plant.block))
    return *counts, land, new_land.wants_water(actor)


def _bone_meal_for(plant: Plant, count: int) -> int:
    return 4 * math.ceil(count / plant.gives)


async def _sow(actor: Actor, plant: Plant, count: int) -> None:
    """What is both seed and goods is sown only as far as that pays."""
    crop, target = plant.block, plants_for(actor, plant, count)
    short = target - len(plots.cells(actor, crop))
    if short >= LEAST_PLOT and plots.seeds(actor, plant) > len(plots.bare(actor, crop)):
        is_first = not plots.plots_of(actor, crop)
        await new_land.extend(actor, plant, short)
        if is_first and not actor.job.may_wait and (own := plots.plots_of(actor, crop)):
            actor.note("say", saying="new_field", item=plant.produce, place=own[0].cells[0])
    for plot in plots.plots_of(actor, crop):
        most = target - len(plots.waits(actor, crop)) if plant.seed == plant.produce else None
        if plots.seeds(actor, plant) and plots.bare(actor, crop):
            await bring_into_view(actor, plot.cells[0])
            await plots.sow_plot(actor, plot, most)


async def _await_growth(actor: Actor, plant: Plant, count: int) -> None:
    """Until a batch is ripe. Raises UNRIPE, with the `ticks` to that, for a job that may not."""
    crop, own = plant.block, plots.plots_of(actor, plant.block)
    if not (waits := plots.waits(actor, crop)):
        place = own[0].cells[0] if own else actor.feet
        cause = "unreachable" if plots.seeds(actor, plant) else "seedless"
        raise Failure(FarmReason.FIELD_UNWORKED, place, cause=cause)
    place, ticks = own[0].cells[0], time_for(actor, plant, count)
    batch = batch_for(actor, plant, count)
    minutes = max(round(ticks / MINUTE), 1)
    if actor.job.may_wait and ticks > _LONGEST:
        raise Failure(FarmReason.TOO_SLOW, place, plant.produce, minutes=minutes)
    if not actor.job.may_wait:
        raise Failure(Reason.UNRIPE, place, plant.produce, ticks=round(waits[batch - 1] / 2))
    if _TOLD.of(actor).get(crop) is not actor.ledger.order:
        _TOLD.of(actor)[crop] = actor.ledger.order
        actor.note("say", saying="growing", item=plant.produce, place=place, minutes=minutes)
    await _wait_for(actor, plant, batch, math.ceil(count / plant.gives))


async def _wait_for(actor: Actor, plant: Plant, batch: int, all_needed: int) -> None:
    """By night it lies low, and comes out only for the last of the harvest."""
    crop, waits = plant.block, plots.waits(actor, plant.block)
    place, patience = plots.plots_of(actor, crop)[0].cells[0], max(_NO_GROWTH, 2 * waits[0])
    grown_at, hid = actor.world.tick, False
    while True:
        dark = monsters_are_out(actor)
        if len(ripe := plots.ripe(actor, crop)) >= (all_needed if dark and hid else batch):
            return
        if dark and not hid:
            await _lie_low(actor)
        hid = dark
        actor.rest()
        actor.doing(FarmStage.AWAITING_GROWTH, place)
        await actor.pause(_LOOK_EVERY)
        if (now := plots.waits(actor, crop)) != waits:
            grown_at, waits = actor.world.tick, now
        elif actor.world.tick - grown_at > patience:
            if not ripe:
                raise Failure(Reason.UNRIPE, place, plant.produce)
            await reap_all(actor, ripe)
            return


async def _lie_low(actor: Actor) -> None:
    """In a pit beside the field, where a fight would trample it or blow it up."""
    grid = actor.grid
    if not under_sky(grid, actor.feet):
        return
    with tolerating(*NO_WAY):
        await travel(actor, open_ground(grid, actor.feet), effort=1)
    await shelter.dig_in(actor)

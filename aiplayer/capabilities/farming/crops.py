"""Finding ripe crops for an item that is wanted, in any field that the bot may take from."""

import math
from collections import Counter
from functools import partial

import numpy as np

from aiplayer.capabilities.farming import open_fields
from aiplayer.capabilities.farming.plants import PLANTS, Substrate
from aiplayer.capabilities.farming.reaping import pick_up, reap, reap_all, yields_of
from aiplayer.capabilities.farming.ripeness import ripe, ripe_part
from aiplayer.capabilities.farming.rounds import attempt, why_out_of_reach
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement.explore import SEARCHES, explore, not_found, quest_for
from aiplayer.skills.routine import never
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_pathfinding.sites.fields import field_cells
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask, Positions, find_blocks
from aiplayer_world.ticks import MINUTE

_MOST_SEEN, _MOST_FAILED = 512, 8  # plants
_MOST_FRUITLESS = 6  # plants in a row; a carrot may give no more than its own seed
_MOST_A_PLANT = 4  # of carrots, potatoes or seeds, less the one that is sown again
_SEARCH_TICKS = 3 * MINUTE


async def harvest(actor: Actor, step: Step) -> None:
    accepts = step.accepts or frozenset({step.item})
    wanted = actor.inventory.count(accepts) + step.count
    search_state = quest_for(actor, step.blocks)
    failed: Counter[str] = Counter()
    fruitless, afresh = 0, True
    while (held := actor.inventory.count(accepts)) < wanted:
        plant, ruled_out = await _nearest_ripe(actor, step, afresh)
        afresh = plant is None
        if plant is None or failed.total() >= _MOST_FAILED:
            await _look_further(actor, step, search_state, failed or ruled_out)
            continue
        if cause := await attempt(actor, plant, partial(_reap, actor, step.item, wanted - held)):
            actor.blacklist.add(Ban(Act.DIG, plant, cause, radius=2))
            failed[why_out_of_reach(actor, plant) if cause == "unreachable" else cause] += 1
            continue
        fruitless = 0 if actor.inventory.count(accepts) > held else fruitless + 1
        if fruitless >= _MOST_FRUITLESS:
            raise Failure(Reason.NO_GAIN, plant, step.item)
    del SEARCHES.of(actor)[step.blocks]


async def _nearest_ripe(actor: Actor, step: Step, afresh: bool) -> tuple[Pos | None, Counter[str]]:
    """With the causes for which nearer ones were ruled out. Most fields take leave."""
    actor.doing(Stage.PROSPECTING)
    await actor.pause()
    mask = ripe(actor.data) & actor.data.blocks.mask(step.blocks)
    here, radius = actor.world.motion.position, actor.tuning.scan_radius
    await fenced.look_for_fences(actor, afresh=afresh)
    barred: dict[Enclosure, Pos] = {}  # each with its nearest ripe plant
    ruled_out: Counter[str] = Counter()
    known = -1

    def unbarred(plants: Positions) -> Mask:
        free = np.ones(len(plants), np.bool_)
        for field in barred:
            free &= ~field.holds(plants)
        return free

    while known < len(barred):  # a wide field may have filled the list
        known = len(barred)
        search = find_blocks(actor.terrain, mask, here, radius, _MOST_SEEN, unbarred)
        for x, y, z in (await actor.think(search)).tolist():
            plant = x, y, z
            if actor.crew.taken(actor, plant) or any(plant in field for field in barred):
                continue
            ban = actor.blacklist.against(Act.DIG, plant)
            if cause := actor.grid.protection.closed(plant) or (ban and "unreachable"):
                ruled_out[cause] += 1
                continue
            if (field := await _field_without_leave(actor, plant)) is None:
                holdings.note_work(actor, plant, "field")
                return plant, ruled_out
            barred[field] = plant
    for field, plant in barred.items():
        if fenced.leave_for(actor, field, "field") is None:
            raise Failure(Reason.NEEDS_LEAVE, plant, step.item, cause="field")
        ruled_out[fenced.FORBIDDEN] += 1
    return None, ruled_out


async def _field_without_leave(actor: Actor, plant: Pos) -> Enclosure | None:
    if any(plant in plot.cells for plot in actor.landmarks.plots.values()):
        return None
    fence = fenced.field_of(actor, plant)
    if (field := fence or fenced.open_field_of(actor, plant)) is None:
        return None
    leave = fenced.leave_for(actor, field, "field")
    if leave is None and not fence:
        leave = await open_fields.is_free(actor, field, plant)
    return None if leave else field


async def _look_further(
    actor: Actor, step: Step, search_state: SearchState, ruled_out: Counter[str]
) -> None:
    """Explore, unless a field is in view: then the owner does better to hear what is wrong."""
    if ruled_out:
        [(cause, _)] = ruled_out.most_common(1)
        raise Failure(
            Reason.UNREACHABLE, actor.feet, step.item, count=ruled_out.total(), cause=cause
        )
    mask, radius = actor.data.blocks.mask(step.blocks), actor.tuning.scan_radius
    here = actor.world.motion.position
    if seedlings := (await actor.think(find_blocks(actor.terrain, mask, here, radius, 1))).tolist():
        [(x, y, z)] = seedlings
        raise Failure(Reason.UNRIPE, (x, y, z), step.item)
    if search_state.ticks >= _SEARCH_TICKS or not await explore(actor, search_state, never):
        raise not_found(actor, search_state, step.item, radius)


async def _reap(actor: Actor, item: str, short: int, cell: Pos) -> None:
    """That plant, and as many of its field as cannot give too much."""
    if (plant := PLANTS.get(actor.terrain.name(cell))) is None:
        raise Failure(Reason.CHANGED, cell)
    began, each = actor.world.tick, 1 if item == plant.produce != plant.seed else _MOST_A_PLANT
    await reap(actor, cell, plant)
    if plant.ground is Substrate.FARMLAND and (more := short // each - 1) > 0:
        own = (plot.cells for plot in actor.landmarks.plots.values() if cell in plot.cells)
        field = next(own, None) or field_cells(actor.grid, cell)
        alike = (it for it in field if actor.terrain.name(it) == plant.block)
        grown = [it for it in alike if ripe_part(actor.data, actor.terrain, it)]
        await reap_all(actor, sorted(grown, key=lambda it: math.dist(it, cell))[:more])
    await pick_up(actor, yields_of(actor.data, plant), began)

"""Harvesting ripe crops, and planting each again before the next is touched."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import numpy as np
from loguru import logger
from numpy.typing import NDArray

from aiplayer.capabilities.farming.sources import CROPS, last_age
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, fenced, interaction
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import clicks, ownership
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer.skills.movement.explore import SEARCHES, explore, not_found, quest_for
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import Stopped, never
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_pathfinding.sites.stands import eye_at
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Face, Pos, Vec, beside
from aiplayer_world.search import Mask, Positions, find_blocks
from aiplayer_world.sight import Hit, aim
from aiplayer_world.ticks import MINUTE

_SEEDS = {
    "wheat": "wheat_seeds",
    "carrots": "carrot",
    "potatoes": "potato",
    "beetroots": "beetroot_seeds",
    "nether_wart": "nether_wart",
    "cocoa": "cocoa_beans",
}
_BUSH = "sweet_berry_bush"  # is picked, and stays
_SPOILT = "poisonous_potato"
_MOST_SEEN, _MOST_FAILED = 512, 8  # plants
_MOST_FRUITLESS = 6  # plants in a row; a carrot may give no more than its own seed
_SEARCH_TICKS = 3 * MINUTE
_DROP_TICKS = 20
_PLANT_FAILURES = (*NO_WAY, Reason.OUT_OF_SIGHT, Reason.REFUSED)


@lru_cache(maxsize=4)
def ripe(data: GameData) -> NDArray[np.bool_]:
    """By state, whether it is a crop at its last age."""
    blocks = data.blocks
    mask = np.zeros(len(blocks.type_of), np.bool_)
    for crop in CROPS:
        mask |= blocks.mask([crop]) & blocks.where("age", last_age(data, crop))
    return mask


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
        try:
            await _reap(actor, plant)
        except Failure as failure:
            if failure.reason in _PLANT_FAILURES:
                logger.debug("Gave up the crop at {}: {}", plant, failure.reason.name)
                cause = "refused" if failure.reason is Reason.REFUSED else "unreachable"
                actor.blacklist.add(Ban(Act.DIG, plant, cause, radius=2))
                failed[cause] += 1
            elif failure.reason is not Reason.CHANGED:
                raise
            continue
        fruitless = 0 if actor.inventory.count(accepts) > held else fruitless + 1
        if fruitless >= _MOST_FRUITLESS:
            raise Failure(Reason.NO_GAIN, plant, step.item)
    del SEARCHES.of(actor)[step.blocks]


async def _nearest_ripe(actor: Actor, step: Step, afresh: bool) -> tuple[Pos | None, Counter[str]]:
    """With the causes for which nearer ones were ruled out. A fenced field takes leave."""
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
            field = fenced.field_of(actor, plant)
            if field is None or fenced.leave_for(actor, field, "field"):
                return plant, ruled_out
            barred[field] = plant
    for field, plant in barred.items():
        if fenced.leave_for(actor, field, "field") is None:
            raise Failure(Reason.NEEDS_LEAVE, plant, step.item, cause="field")
        ruled_out[fenced.FORBIDDEN] += 1
    return None, ruled_out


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


async def _reap(actor: Actor, plant: Pos) -> None:
    actor.doing(Stage.HARVESTING, plant)
    actor.crew.claim(actor, [plant])
    state = actor.terrain.get(*plant)
    crop = actor.data.blocks.name(state)
    yields = frozenset(drop.item for drop in actor.data.drops[crop] if drop.item != _SPOILT)
    stand = _stand_by(actor, plant, state)
    if not await travel(actor, stand, lambda: actor.terrain.get(*plant) != state):
        raise Failure(Reason.CHANGED, plant)
    if not await clicks.make_room_for(actor, dict.fromkeys(sorted(yields), 1)):
        raise Failure(Reason.FULL)  # before the plant is touched, or it could not be replaced
    if crop == _BUSH:
        await _pick(actor, plant, yields)
        return
    began = actor.world.tick

    def has_seed() -> bool:
        return ownership.stock(actor)[_SEEDS[crop]] > 0

    async def sow() -> None:
        await actor.until(lambda: actor.terrain.get(*plant) != state, _DROP_TICKS)
        if not has_seed():
            await _pick_up(actor, yields, began, has_seed)
            await travel(actor, stand)
        await _replant(actor, plant, state)

    try:
        await block_actions.break_block(actor, plant, bidden=True)
        await sow()
    except Stopped:
        # A reflex cannot wait for a seed to be picked up.
        if actor.connection.last_break >= began and (has_seed() or not actor.routine.preempted):
            with suppress(Failure):
                await sow()
        raise
    await _pick_up(actor, yields, began)


async def _pick(actor: Actor, bush: Pos, yields: frozenset[str]) -> None:
    began, state = actor.world.tick, actor.terrain.get(*bush)
    await interaction.use(actor, bush)
    if not await actor.until(lambda: actor.terrain.get(*bush) != state, clicks.ANSWER_TICKS):
        raise Failure(Reason.REFUSED, bush)
    await _pick_up(actor, yields, began)


async def _pick_up(
    actor: Actor, yields: frozenset[str], began: int, enough: Callable[[], bool] = never
) -> None:
    # The drops may be announced after the block's change.
    await actor.until(
        lambda: drops_of(actor, yields, began), began + _DROP_TICKS - actor.world.tick
    )
    await collect(actor, yields, began, enough)


async def _replant(actor: Actor, plant: Pos, state: int) -> None:
    seed = _SEEDS[actor.data.blocks.name(state)]
    if actor.terrain.name(plant) != "air":
        return
    await clicks.hold_item(actor, seed)
    await block_actions.stand_still(actor)
    bed = _bed_in_sight(actor, actor.world.motion.eye, plant, state)
    if bed is None:
        raise Failure(Reason.OUT_OF_SIGHT, plant)
    actor.body.look_at(bed.point)
    await actor.pause()
    await block_actions.place_against(actor, bed, plant, keep=True)


def _bed_in_sight(actor: Actor, eye: Vec, plant: Pos, state: int) -> Hit | None:
    """What the plant grows on: the soil, or for cocoa the log that it faces."""
    side = Face[actor.data.blocks.properties(state).get("facing", "down").upper()]
    return aim(actor.terrain, eye, beside(plant, side), face=side.opposite, through=[plant])


def _stand_by(actor: Actor, plant: Pos, state: int) -> Goal:
    """Near enough for most drops to be picked up on the spot, and to plant without moving."""

    def accepts(feet: Pos) -> bool:
        eye, beside_it = eye_at(feet), (feet[0], feet[2]) != (plant[0], plant[2])
        seen = beside_it and aim(actor.terrain, eye, plant)
        return bool(seen and _bed_in_sight(actor, eye, plant, state))

    return Goal(plant, accepts, radius=1, below=4, above=1)

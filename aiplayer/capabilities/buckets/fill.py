"""Filling buckets from the edge of a pool."""

import math

from aiplayer.capabilities.mining.ore_search import seek_ore
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks, tool_choice
from aiplayer.skills.movement.explore import SEARCHES, explore, quest_for
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import never
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import exactly
from aiplayer_pathfinding.mining.deposits import deposit_of
from aiplayer_pathfinding.sites.pools import bank_goal, can_be_spared, find_shore, is_open_source
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.ticks import MINUTE

_SHORES_TRIED = 4
_SEARCH_TICKS = {"water": 5 * MINUTE, "lava": 20 * MINUTE}
_REFILL_TICKS = 10  # an infinite source is back in 5
_TUNNEL = 4  # blocks from the end of the walk to the pool, beyond which it takes a pickaxe
_SURFACE = 0.9  # of a source block


async def fill(actor: Actor, step: Step) -> None:
    assert step.origin
    source = None
    for _ in range(step.count):
        if not (source and await _gives_more(actor, source, step.origin)):
            source = await _seek_shore(actor, step.origin)
        actor.doing(Stage.FILLING, source)
        await scoop(actor, step.item, source)


async def _seek_shore(actor: Actor, fluid: str) -> Pos:
    """Go to a source that a bucket may be filled from, exploring if none is in sight."""
    search_state = quest_for(actor, frozenset({fluid}))
    depths = deposit_of({"obsidian"}) if fluid == "lava" else None

    async def search() -> bool:
        if depths is None:
            return await explore(actor, search_state, never)
        return await seek_ore(actor, search_state, depths, lambda: tool_choice.check_pickaxe(actor))

    while not (source := await go_to_shore(actor, fluid)):
        if search_state.ticks >= _SEARCH_TICKS[fluid] or not await search():
            radius, furthest = actor.tuning.scan_radius, round(search_state.furthest)
            raise Failure(
                Reason.NO_POOL, actor.feet, cause=f"open_{fluid}", radius=radius, furthest=furthest
            )
    del SEARCHES.of(actor)[frozenset({fluid})]
    return source


async def go_to_shore(actor: Actor, fluid: str, *, shallow: bool = False) -> Pos | None:
    """Stand on the bank beside the handiest source block. None if none in sight can be reached."""
    grid, radius = actor.grid, actor.tuning.scan_radius
    for _ in range(_SHORES_TRIED):
        actor.doing(Stage.PROSPECTING)
        tool_choice.brief_grid(actor)
        shore = await actor.think(find_shore(grid, actor.feet, fluid, radius, shallow))
        if shore is None:
            break
        source, entry = shore
        actor.doing(Stage.APPROACHING, source)
        with tolerating(*NO_WAY):
            await travel(actor, exactly(entry), effort=1)
            await _go_to_bank(actor, source)
            return source
        actor.blacklist.add(Ban(Act.USE, source, "unreachable", radius=4))
    return None


async def _go_to_bank(actor: Actor, source: Pos) -> None:
    buried = not under_sky(actor.grid, beside(source, Face.UP))

    def worn_out() -> None:
        if buried and math.dist(actor.feet, source) > _TUNNEL:
            tool_choice.check_pickaxe(actor)

    await travel(actor, bank_goal(actor.grid, source), worn_out)


async def _gives_more(actor: Actor, source: Pos, fluid: str) -> bool:
    grid = actor.grid
    back = await actor.until(lambda: is_open_source(grid, source, fluid), _REFILL_TICKS)
    return back and can_be_spared(grid, source)


async def scoop(actor: Actor, full: str, source: Pos) -> None:
    await clicks.hold_single(actor, "bucket")
    await _use_bucket(actor, full, source, _SURFACE)


async def pour(actor: Actor, bucket: str, cell: Pos) -> None:
    """Onto the floor of a cell."""
    await clicks.hold_item(actor, bucket)
    await _use_bucket(actor, "bucket", cell, 0.0)


async def _use_bucket(actor: Actor, becomes: str, cell: Pos, height: float) -> None:
    """The server casts the ray along our look, and before 1.21 along that of the last tick."""
    await block_actions.stand_still(actor)
    actor.body.look_at((cell[0] + 0.5, cell[1] + height, cell[2] + 0.5))
    await actor.pause()
    held = actor.inventory.count(becomes)
    actor.body.use_item()
    actor.body.swing()
    if not await actor.until(lambda: actor.inventory.count(becomes) > held, clicks.ANSWER_TICKS):
        actor.blacklist.add(Ban(Act.USE, cell, "refused", radius=4))
        raise Failure(Reason.REFUSED, cell)

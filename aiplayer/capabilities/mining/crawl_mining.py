"""Searching for a rare ore on all fours."""

from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import clicks, tool_choice
from aiplayer.skills.movement import crawling
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.astar.frontier import SearchState
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.mining.branches import ahead
from aiplayer_pathfinding.mining.crawlways import STRETCH, fresh_crossing, is_crossing, next_stretch
from aiplayer_pathfinding.mining.deposits import Deposit
from aiplayer_world.geometry import SIDES, Pos

_CRAWLING_PACE = 15  # ticks for a block; where rock is dug quicker than that, it does not pay
_MOST_STRETCHES = 80  # then it gets up, and looks at what else has become known

_HUBS = PerJob[dict[int, Pos]](dict)  # by level, where the mine began; it outlasts a step


def pays_to_crawl(actor: Actor, deposit: Deposit, level: int) -> bool:
    """Getting down and up again takes as long as a dozen digs, for each vein."""
    rock = "stone" if level > 0 else "deepslate"
    return deposit.is_rare and actor.grid.dig_cost(rock) > _CRAWLING_PACE


async def crawl_mine(actor: Actor, state: SearchState, found: Callable[[], object]) -> bool:
    """From the face, where the bot stands, until `found`. False if no hole can begin nearby."""
    face = actor.feet
    hubs = _HUBS.of(actor)
    if hubs.get(face[1]) not in actor.dimension.trail.cells:  # it has come down another way
        hubs[face[1]] = face
    hub = hubs[face[1]]
    heading = next_stretch(actor.grid, face, state.heading, hub) if is_crossing(face) else None
    if heading is None:
        crossing = await actor.think(fresh_crossing(actor.grid, face, hub))
        state.face = crossing or face
        return crossing is not None
    state.heading, state.face = heading, ahead(face, heading, STRETCH)
    try:
        await crawling.lie_down(actor, next(s for s in SIDES if s.offset[::2] == heading))
        if crawling.is_crawling(actor):
            await _burrow_on(actor, state, hub, found)
    except Failure:
        await _get_up(actor, hub)
        raise
    await _get_up(actor, hub)
    return True


async def _burrow_on(
    actor: Actor, state: SearchState, hub: Pos, found: Callable[[], object]
) -> None:
    end, first = state.face, STRETCH - 3  # lying down has taken it two blocks in
    assert end is not None
    for _ in range(_MOST_STRETCHES):
        for back in range(first, -1, -1):
            if not actor.inventory.free_slots():
                await clicks.make_room(actor)
            if found():
                return
            await _advance(actor, ahead(end, state.heading, -back))
        state.barren += STRETCH
        tool_choice.brief_grid(actor)
        heading = next_stretch(actor.grid, end, state.heading, hub)
        if heading != state.heading:
            await crawling.crawl_to(actor, end)
        if heading is None or not crawling.is_crawling(actor):
            return
        end, first = ahead(end, heading, STRETCH), STRETCH - 1
        state.heading, state.face = heading, end


async def _advance(actor: Actor, cell: Pos) -> None:
    actor.doing(Stage.EXPLORING, cell)
    if actor.grid.flags(cell) & SOLID:
        await crawling.burrow(actor, cell)
    else:
        await crawling.crawl_to(actor, cell)


async def _get_up(actor: Actor, hub: Pos) -> None:
    """The way home is dug straight to the hub, and not by way of each vein."""
    actor.rest()
    if hub in actor.dimension.trail.cells:
        actor.dimension.trail.visit(hub)
    if crawling.can_stand_up(actor):
        await crawling.stand_up(actor)
    actor.dimension.trail.visit(actor.feet)

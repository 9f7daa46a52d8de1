"""Mining by shafts: when the bot may sink one, and the lid that keeps others from falling in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import clicks, junk, ownership, tool_choice
from aiplayer.skills.routine import never
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.astar.trail import ground_height, under_sky
from aiplayer_pathfinding.materials import EMPTY, FALLS, SOLID
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import SIDES, Face, Pos, beside

_SOIL_DEPTH = 4  # blocks
_PICKUP_TICKS = 25
_SLOTS = 3  # for earth, stone and ore

_ONE_WAY = PerDimension[Callable[[], bool]](lambda: never)


@contextmanager
def sinking(actor: Actor, one_way: Callable[[], bool] = never) -> Iterator[None]:
    """While this lasts, routes may go straight down and up through ground that the bot knows.

    What is dropped in a death down a shaft may not be reached in time. That risk is taken with ore,
    which can be mined again, but not with somebody's own gear. Nor is one sunk with no room to
    carry the rubble for its lid and for the climb.

    While `one_way` holds, the shaft is filled in overhead: the bot will leave by another.
    """
    rubble = sum(stack.item in junk.SCAFFOLDING for stack in actor.inventory.stacks())
    room = actor.inventory.free_slots() + max(rubble, len(junk.junk_slots(actor))) >= _SLOTS
    actor.grid.may_sink = room and (actor.world.peaceful or not ownership.on_loan(actor))
    _ONE_WAY.set(actor, one_way)
    try:
        yield
    finally:
        actor.grid.may_sink = False
        _ONE_WAY.set(actor, never)


def is_down_a_shaft(actor: Actor) -> bool:
    """Whether the way that it has come cannot be walked. A restart below forgets that way."""
    trail, grid = actor.dimension.trail, actor.grid
    begun = next(iter(trail.cells), actor.feet)
    return bool(trail.shaft_depth or (grid.own_shafts.open and not under_sky(grid, begun)))


def filling_for(actor: Actor, pos: Pos) -> str | None:
    """The spare block to put there. In a shaft, earth is kept for the top, where it came from."""
    spare, (x, y, z) = junk.scaffolding(actor), pos
    shaft = actor.grid.own_shafts.open
    if pos in shaft and (x, y + min(spare.get("dirt", 0), _SOIL_DEPTH), z) in shaft:
        return next((item for item in spare if item != "dirt"), next(iter(spare), None))
    return next(iter(spare), None)


async def scrounge(actor: Actor, feet: Pos) -> None:
    """With nothing to pillar on, dig some out of the walls at the height of the head."""
    if filling_for(actor, feet):
        return
    head, wanted = beside(feet, Face.UP), max(actor.dimension.trail.shaft_depth, 1)
    walls = [wall for side in SIDES if _gives_rubble(actor, wall := beside(head, side))][:wanted]
    for wall in walls:
        await block_actions.break_block(actor, wall)
    await actor.until_told(
        lambda: sum(junk.scaffolding(actor).values()) >= len(walls), _PICKUP_TICKS
    )


def _gives_rubble(actor: Actor, wall: Pos) -> bool:
    """And leaves no hole in the surface, nor lets gravel down."""
    block, over = actor.terrain.name(wall), actor.grid.flags(beside(wall, Face.UP))
    if over & (SOLID | FALLS) != SOLID or not actor.grid.may_clear(wall):
        return False
    tool = tool_choice.tool_for(actor, block)
    drops = (drop.item for drop in actor.data.drops.get(block, ()) if not drop.needs)
    harvested = actor.data.can_harvest(tool.item if tool else None, block)
    return harvested and any(item in junk.SCAFFOLDING for item in drops)


def fills_up(actor: Actor, feet: Pos, levels: int = _SOIL_DEPTH) -> bool:
    """Whether the bot is on its pillar, within so many levels of having filled a shaft in."""
    grid, (x, y, z) = actor.grid, feet
    at_the_mouth = feet in grid.own_shafts.open and (x, y + levels, z) not in grid.own_shafts.open
    return at_the_mouth and (x, y - 1, z) in grid.own and filling_for(actor, feet) is not None


async def cover(actor: Actor) -> None:
    """Put a lid on the shaft that the bot stands in, once it is under the mouth."""
    grid, (x, y, z) = actor.grid, actor.feet
    shaft = grid.own_shafts.open
    if _ONE_WAY.of(actor)():
        for cell in ((x, y + rise, z) for rise in range(_SOIL_DEPTH, 1, -1)):
            if cell in shaft and grid.flags(cell) & EMPTY and await _plug(actor, cell):
                shaft.discard(cell)
        return
    top = y
    while (x, top + 1, z) in shaft:
        top += 1
    lid = x, min(top, y + _SOIL_DEPTH), z  # lower down, where only sand came out at first
    if top - y < 2 or not grid.flags(lid) & EMPTY:
        return
    if ground_height(grid, x, z, top + 1) > top + 1:  # in a mine, nobody comes by
        return
    if any(grid.flags((x, level, z)) & SOLID for level in range(y, top + 1)):
        return
    await _plug(actor, lid)


async def _plug(actor: Actor, cell: Pos) -> bool:
    """With a spare block, from below. If that fails, it is tried again a level down."""
    if (item := next(iter(junk.scaffolding(actor)), None)) is None:
        return False
    with suppress(Failure):
        await clicks.hold_item(actor, item)
        if support := support_for(actor.grid, actor.world.motion.eye, cell):
            actor.body.look_at(support.point)
            await actor.pause()
            await block_actions.place_against(actor, support, cell)
            return True
    return False

"""Getting out of monsters' reach on the spot: behind a wall, or in a covered pit."""

import math
from collections.abc import Sequence
from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.combat.melee import box_of
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import clicks, junk, ownership, tool_choice
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.materials import EMPTY, FALLS, FLOOR, SOLID, WATER
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import SIDES, Face, Pos, beside, centre, reaches_into
from aiplayer_world.physics import Controls

_PIT_DEPTH = 3  # the body, and the lid
_SLOWEST_BLOCK = 30  # ticks
_DROP_TICKS, _PICKUP_TICKS = 8, 15


def gaps(actor: Actor, towards: Sequence[Entity], *, all_round: bool = True) -> list[Pos]:
    """The open cells about the body, each lower one first, beginning with the foes' side."""
    x, y, z = actor.feet

    def exposure(side: Face) -> float:
        dx, _, dz = side.offset
        bearings = ((foe.x - x - 0.5, foe.z - z - 0.5) for foe in towards)
        return max(((a * dx + b * dz) / (math.hypot(a, b) or 1) for a, b in bearings), default=0)

    sides = sorted(SIDES, key=exposure, reverse=True)
    ring = [
        beside((x, level, z), side)
        for side in sides
        if all_round or exposure(side) > 0.3
        for level in (y, y + 1)
    ]
    return [cell for cell in ring if not actor.grid.flags(cell) & SOLID]


def _blocks_at_hand(actor: Actor) -> dict[str, int]:
    """What the plan can spare comes first; but a life is worth the plan's own cobblestone."""
    held = ownership.stock(actor) - actor.ordered
    return junk.scaffolding(actor) | {item: held[item] for item in junk.SCAFFOLDING if held[item]}


def can_fill(actor: Actor, cells: Sequence[Pos]) -> bool:
    if actor.grid.flags(actor.feet) & WATER or actor.landmarks.zone_at(actor.feet):
        return False
    return 0 < len(cells) <= sum(_blocks_at_hand(actor).values())


async def wall_up(actor: Actor, cells: Sequence[Pos]) -> None:
    """Fill as many of the cells as can be filled, and roof the place if that can be done."""
    x, y, z = actor.feet
    await settle_on(actor, (x, y, z))
    for cell in cells:
        if cell[1] == y and support_for(actor.grid, actor.world.motion.eye, cell) is None:
            await fill(actor, beside(cell, Face.DOWN))  # on a slope, a wall needs a footing
        await fill(actor, cell)
    await _roof(actor, (x, y + 2, z))


async def _roof(actor: Actor, lid: Pos) -> None:
    """Spiders climb, and on a slope anything walks in from above."""
    hemmed_in = not gaps(actor, []) and not actor.grid.flags(lid) & SOLID
    if hemmed_in and support_for(actor.grid, actor.world.motion.eye, lid) is None:
        with suppress(Failure):
            await _raise_a_wall(actor, lid)
    await fill(actor, lid)


async def _raise_a_wall(actor: Actor, lid: Pos) -> None:
    """For the roof to hold on to. Only in a jump is the top of a wall in sight."""
    grid, held = actor.grid, _blocks_at_hand(actor)
    eaves = (beside(lid, side) for side in SIDES)
    free = (cell for cell in eaves if grid.flags(cell) & EMPTY and not _is_occupied(actor, cell))
    if sum(held.values()) < 2 or (cell := next(free, None)) is None:
        return
    await fill_in_a_jump(actor, cell)


async def fill_in_a_jump(actor: Actor, cell: Pos) -> None:
    """A cell two above the feet, on top of a wall."""
    grid, motion = actor.grid, actor.world.motion
    if (item := next(iter(_blocks_at_hand(actor)), None)) is None:
        return
    await clicks.hold_item(actor, item)
    actor.body.controls = Controls(jump=True)
    await actor.until(lambda: motion.y > cell[1] - 1, _DROP_TICKS)
    actor.rest()
    if support := support_for(grid, motion.eye, cell):
        actor.body.look_at(support.point)
        await actor.pause()
        await block_actions.place_against(actor, support, cell, urgent=True)
    await actor.until(lambda: motion.on_ground, _PICKUP_TICKS)


async def dig_in(actor: Actor) -> None:
    """Dig straight down, and close the hole overhead, if this ground allows it."""
    if not can_dig_in(actor):
        return
    pit = _pit_under(actor.feet)
    await settle_on(actor, actor.feet)
    with suppress(Failure):
        for cell in pit:
            await block_actions.break_block(actor, cell)
            await actor.pause(_DROP_TICKS)
        await actor.until(lambda: _blocks_at_hand(actor), _PICKUP_TICKS)
        await fill(actor, pit[0])


def _pit_under(feet: Pos) -> list[Pos]:
    return [(feet[0], feet[1] - depth, feet[2]) for depth in range(1, _PIT_DEPTH + 1)]


def can_dig_in(actor: Actor) -> bool:
    """Whether a pit here is quickly dug, walled on all sides, and has ground under it."""
    tool_choice.brief_grid(actor)
    grid, pit = actor.grid, _pit_under(actor.feet)
    walls = (beside(cell, side) for cell in pit[1:] for side in SIDES)
    return (
        all(grid.flags(cell) & (SOLID | FALLS) == SOLID and grid.may_clear(cell) for cell in pit)
        and all(grid.dig_cost(actor.terrain.name(c)) < _SLOWEST_BLOCK for c in pit)
        and all(grid.flags(wall) & SOLID for wall in walls)
        and bool(grid.flags(beside(pit[-1], Face.DOWN)) & FLOOR)
    )


async def fill(actor: Actor, cell: Pos) -> None:
    item = next(iter(_blocks_at_hand(actor)), None)
    free = actor.grid.flags(cell) & EMPTY and not actor.blacklist.against(Act.PLACE, cell)
    eye = actor.world.motion.eye
    if item and free and not _is_occupied(actor, cell) and support_for(actor.grid, eye, cell):
        with suppress(Failure):
            await interaction.place(actor, item, cell, urgent=True)


def _is_occupied(actor: Actor, cell: Pos) -> bool:
    """A server refuses a block where a body is, or is about to be."""
    kinds, middle = actor.data.entities.by_name, centre(cell)
    boxes = [
        (box_of(actor, mob), 0.4)
        for mob in actor.world.entities.values()
        if math.dist(mob.position, middle) < 4 and mob.kind in kinds and kinds[mob.kind].health
    ]
    boxes.append((actor.world.motion.box, 0))
    return any(reaches_into(box, cell, margin) for box, margin in boxes)

"""Closing the ground again over a shaft, a stair or a pit. The mine under it stays as it is."""

import math
from collections.abc import Iterator
from dataclasses import replace

from aiplayer.capabilities.tidying import errands
from aiplayer.capabilities.tidying.errands import TidyStage, untidy
from aiplayer.capabilities.tidying.record import ChoreKind, ground_level, note
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import junk
from aiplayer.skills.players.people import players
from aiplayer_pathfinding.astar.trail import ground_height, under_sky
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.costs import SAFE_FALL
from aiplayer_pathfinding.goals import Goal, over
from aiplayer_pathfinding.materials import EMPTY, FLOOR, SOLID, WET
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import SIDES, Face, Pos, beside, block_at
from aiplayer_world.landmarks import Chore

_AT_THE_HOLE = 5  # blocks
_IN_THE_MINE = 64  # blocks sideways from its mouth, for someone under ground
_BY_ITS_OWN = 9  # blocks
_WALLS = 3  # blocks down, that are dug for want of any to cover it with


def openings(actor: Actor, hole: Chore) -> list[Pos]:
    """The cells of the old surface that are open. What has filled with water is left."""
    return [cell for cell in hole.cells if not actor.grid.flags(cell) & (SOLID | WET)]


def is_a_drop(actor: Actor, cell: Pos) -> bool:
    """Rather than a dent, which one walks out of."""
    return not actor.grid.flags(beside(cell, Face.DOWN)) & SOLID


def is_a_danger(actor: Actor, hole: Chore) -> bool:
    return any(is_a_drop(actor, cell) for cell in openings(actor, hole))


def has_earth(actor: Actor) -> bool:
    return "dirt" in junk.scaffolding(actor)


def lacks_earth(actor: Actor, hole: Chore) -> bool:
    """Whether only dents are left, and it has no dirt for them. Stone would show in a lawn."""
    dents = [cell for cell in openings(actor, hole) if _is_its_to_fill(actor, cell)]
    return bool(dents) and not is_a_danger(actor, hole) and not has_earth(actor)


def _is_its_to_fill(actor: Actor, cell: Pos) -> bool:
    """One who has built by a hole may have a use for it. Its own field or pen is no such build."""
    if (objection := actor.grid.off_limits(cell)) != "built":
        return objection is None
    marks = actor.landmarks
    fields = {at for plot in marks.plots.values() for at in (*plot.cells, *plot.margins)}
    fields.update(step for plot in marks.plots.values() for step in plot.steps)
    corners = (corner for pen in marks.pens.values() for corner in (pen.low, pen.high))
    beside_its_own = any(math.dist(cell, at) <= _BY_ITS_OWN for at in (*fields, *corners))
    return beside_its_own and cell not in fields and not actor.grid.protection.home_at(cell)


def is_in_use(actor: Actor, mouth: Pos) -> bool:
    """Whether somebody may have gone down there, and would find the way out closed."""
    return any(
        math.dist(feet[::2], mouth[::2]) < _IN_THE_MINE
        and feet[1] < mouth[1]
        and not under_sky(actor.grid, feet)
        for feet in (block_at(player.position) for player in players(actor))
    )


async def cover(actor: Actor, mouth: Pos, hole: Chore) -> None:
    """A drop is covered with any block, and a dent is filled if there is earth to spare."""
    actor.doing(TidyStage.COVERING, mouth)
    cells = openings(actor, hole)
    drops = [cell for cell in cells if is_a_drop(actor, cell)]
    if drops and not any(_is_its_to_fill(actor, cell) for cell in drops):
        raise untidy("not_mine")
    if math.dist(actor.feet[::2], mouth[::2]) > 2 * _AT_THE_HOLE:
        await errands.go(actor, over(mouth[0], mouth[2], _AT_THE_HOLE))
    if errands.spare_blocks(actor) < len(cells):
        await errands.dig_up_blocks(actor, len(cells), _walls(actor, drops))
    if short := errands.spare_blocks(actor) < len(drops):  # half a roof on a sand pit helps nobody
        cells = [cell for cell in drops if _hurts(actor, cell)]
    trouble = None
    while cells := [cell for cell in cells if _can_fill(actor, cell)]:
        cell = min(cells, key=lambda cell: _turn_of(actor, cell))
        cells.remove(cell)
        try:
            await _fill(actor, cell)
        except Failure as failure:
            trouble = failure
    if is_a_danger(actor, hole):
        raise trouble or untidy("no_blocks" if short else "not_mine")


def _hurts(actor: Actor, cell: Pos) -> bool:
    x, y, z = cell
    return not any(actor.grid.flags((x, y - n, z)) & (SOLID | WET) for n in range(SAFE_FALL + 1))


def _can_fill(actor: Actor, cell: Pos) -> bool:
    stuff = errands.spare_blocks(actor) if is_a_drop(actor, cell) else has_earth(actor)
    return bool(stuff and actor.grid.flags(cell) & EMPTY) and _is_its_to_fill(actor, cell)


def _turn_of(actor: Actor, cell: Pos) -> tuple[bool, bool, float]:
    """A wide hole is closed from its edge inwards, and the drops come before the dents."""
    held = any(actor.grid.flags(beside(cell, face)) & FLOOR for face in Face)
    return not held, not is_a_drop(actor, cell), math.dist(cell, actor.feet)


async def _fill(actor: Actor, cell: Pos) -> None:
    actor.doing(TidyStage.COVERING, cell)
    item = next(iter(junk.scaffolding(actor)))
    await errands.place_from(actor, item, cell, _from_outside(actor, cell), urgent=True)
    if actor.grid.protection.builds.signs.made[actor.terrain.get(*cell)]:
        note(actor, ChoreKind.COVER, cell, Chore(item, ()))


def _from_outside(actor: Actor, cell: Pos) -> Goal:
    stands = work_goal(actor.grid, cell, Act.PLACE)

    def accepts(feet: Pos) -> bool:
        x, y, z = feet
        if (level := ground_level(actor, x, z)) is not None and y < level:
            return False
        outside = y > cell[1] or under_sky(actor.grid, feet)
        return outside and (x, z) != (cell[0], cell[2]) and stands.accepts(feet)

    return replace(stands, accepts=accepts)


def _walls(actor: Actor, drops: list[Pos]) -> Iterator[Pos]:
    """Blocks of the hole's own sides, whose loss will not show once it is covered."""
    for depth in range(1, _WALLS + 1):
        for x, y, z in drops:
            for side in SIDES:
                a, b, c = wall = beside((x, y - depth, z), side)
                hidden = ground_height(actor.grid, a, c, b) > b + 1
                if hidden and not actor.grid.flags((x, y - depth, z)) & SOLID:
                    yield wall

"""What each cell of a box costs to dig and to stand in, by its blocks and by whose they are."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding import cells as rules
from aiplayer_pathfinding import costs
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.cells import (
    ABOVE,
    BELOW,
    Box,
    Bytes,
    Cells,
    Flags,
    Layers,
    blocked,
)
from aiplayer_pathfinding.costs import ANY_DIG, BLOCKED
from aiplayer_pathfinding.materials import (
    CLIMB,
    CURRENT,
    DOOR,
    EMPTY,
    FALLS,
    FLOOR,
    HAZARD,
    PERCH,
    SOLID,
    TILLED,
    WATER,
)
from aiplayer_pathfinding.protection.builds import DOUBT, YARD
from aiplayer_pathfinding.protection.signs import Marks
from aiplayer_world.geometry import Pos
from aiplayer_world.search import Mask

if TYPE_CHECKING:
    from aiplayer_pathfinding.grid import Grid

_LONGEST_FALL = 40
_HOLDERS = ("furnace", "smoker", "campfire", "chest")  # no route breaks one: it may hold goods
_OWN_BLOCK = 30  # ticks, at most, to break a block that the bot placed
_TRUNK = 70  # ticks to break a log by hand
_TRAIL_TOLL = 120  # for breaking a floor that the way home runs over
_DOUBT_TOLL = 150  # for breaking what may be a build


def section(grid: "Grid", key: Pos, near: Marks | None) -> Cells:
    box = rules.section_box(key)
    states, flags, clear, top, toll = layers(grid, box, near)
    kind = flags.astype(np.uint8)
    return Cells(
        kind.tobytes(),
        clear.tobytes(),
        top.tobytes(),
        toll.tobytes(),
        rules.levels(box, flags, grid.materials.height.take(states)).tobytes(),
        partial(_fall, grid, box.low),
        bool(np.bitwise_or.reduce(kind) & DOOR),
        box.low,
    )


def layers(grid: "Grid", box: Box, near: Marks | None) -> Layers:
    states = grid.terrain.region(box.low, box.high).ravel().astype(np.intp)
    if grid.by_sight:
        _hide_ore(grid, box, states)
    flags, clear = grid.materials.flags.take(states), grid.clearing.take(states)
    # A carpet or a shut hatch with no floor under it is in the way of whoever comes from below.
    aloft = grid.materials.sheets.take(states) & box.under(flags & FLOOR == 0)
    clear |= blocked(aloft)
    for i in (own := box.indexes(grid.own)):
        if not grid.data.blocks.name(states[i]).endswith(_HOLDERS):
            flags[i] |= PERCH
            clear[i] = min(clear[i], _OWN_BLOCK)
    if grid.breaking_out is not None:
        trunks = grid.protection.builds.signs.trunk.take(states)
        clear[rules.crowned(box, trunks, grid.materials.wild_leaves.take(states))] = _TRUNK
    for i in box.indexes(grid.kept):
        if 0 < clear[i] < BLOCKED:
            clear[i] = min(int(clear[i]) + _TRAIL_TOLL, ANY_DIG)
    if near is not None:
        doubted = (near == DOUBT) & (clear > costs.FOLIAGE) & (clear < BLOCKED)
        doubted &= ~grid.protection.nobodys_heaps(box)
        clear[doubted] = np.minimum(clear[doubted], ANY_DIG - _DOUBT_TOLL) + _DOUBT_TOLL

    solid, hanging = flags & SOLID != 0, rules.hanging_gravel(box, flags)
    flags[hanging] &= ~np.uint16(FLOOR)
    spared = _spare(grid, box, flags, near, own) | _banned(grid, Act.DIG, box)
    clear |= blocked(solid & (spared | rules.unsafe_to_open(box, flags, hanging)))
    clear |= blocked(flags & (HAZARD | SOLID) == HAZARD)
    top = clear | blocked(solid & box.over(flags & FALLS != 0))
    if (feet := grid.draining_from) is not None:
        overhead = box.indexes([(feet[0], feet[1] + 2, feet[2])])  # that would fall on the bot
        kept, top = top[overhead], rules.drained(box, flags, clear)
        top[overhead] = kept
    toll = rules.tolls(box, flags, grid.protection.dangerous_cells(box))
    if grid.protection.caves.shunned:
        toll = np.maximum(toll, grid.protection.caves.exposed_stands(box) * np.uint8(costs.CAVE))
    shunned = _banned(grid, Act.WALK, box)
    flags[box.over(shunned)] &= ~np.uint16(EMPTY)  # no pillar or bridge leads there either
    layers = Layers(states, flags, clear, top, toll | blocked(shunned))
    return grid.protection.hazards.restrict(box, layers)


def wariness(grid: "Grid", box: Box) -> Bytes:
    """The toll of each cell for bans and dangers alone, whatever its blocks are."""
    dreaded = grid.protection.dangerous_cells(box).view(np.uint8) * np.uint8(costs.DANGER)
    toll = dreaded | blocked(_banned(grid, Act.WALK, box))
    free = np.zeros_like(toll)
    layers = Layers(free.astype(np.intp), free.astype(np.uint16), free, free, toll)
    return grid.protection.hazards.restrict(box, layers).toll


def _spare(grid: "Grid", box: Box, flags: Flags, near: Marks | None, own: list[int]) -> Mask:
    """The cells that are not the bot's to dig. Those that it may not fill lose their EMPTY."""
    spared = unfilled = closed = grid.protection.closed_cells(box)
    if (reserved := grid.protection.reserved_cells(box)) is not None:
        reserved[own] = False
        spared = spared | reserved
    if near is not None:
        built = near >= YARD
        spared = spared | (built & (flags & PERCH == 0))
        if grid.leaning:
            roofs = flags & (SOLID | PERCH) == SOLID
            roofed = np.any([box.over(roofs, rise) for rise in range(1, ABOVE)], axis=0)
            built &= roofed | box.under(flags & TILLED != 0)
        unfilled = unfilled | built
    flags[unfilled] &= ~np.uint16(EMPTY)
    if grid.breaking_out is None:
        return spared
    ground = np.arange(len(flags)) < (grid.breaking_out - box.low[1]) * box.up
    return closed | (spared & ground)


def _hide_ore(grid: "Grid", box: Box, states: NDArray[np.intp]) -> None:
    """Buried ore is not for the bot to know, and anti-xray invents it anyway."""
    exposed = box.touching(grid.materials.flags.take(states) & SOLID == 0)
    rock = "stone" if box.low[1] + BELOW >= 0 else "deepslate"
    states[grid.materials.disguises.take(states) & ~exposed] = grid.data.blocks.state(rock)


def _fall(grid: "Grid", low: Pos, i: int) -> tuple[int, int]:
    """A long fall leaves the section's grid, so this reads the terrain itgrid."""
    x, y, z = rules.place_of(low, i)
    get, flags_of = grid.terrain.get, grid.materials.flags.data
    for depth in range(1, _LONGEST_FALL):
        if not (flags := flags_of[get(x, y - depth, z)]):
            continue
        if flags & (SOLID | HAZARD | CLIMB):
            return depth - 1, 0 if flags & TILLED else flags
        if flags & WATER:
            # Water only one deep may be crossed within a tick, before it breaks the fall.
            deep = grid.flags((x, y - depth - 1, z)) & (WATER | CURRENT | HAZARD) == WATER
            return depth, flags if deep else 0
    return _LONGEST_FALL, 0


def _banned(grid: "Grid", act: Act, box: Box) -> Mask:
    bans = (ban for ban in grid.blacklist.bans(act) if ban.reason != grid.overlooked)
    return box.cubes((ban.target, ban.radius) for ban in bans if ban.stand is None)

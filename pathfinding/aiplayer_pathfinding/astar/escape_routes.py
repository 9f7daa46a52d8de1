"""Ways out of trouble, through what a route would never enter or break."""

from collections import deque
from itertools import product

import numpy as np

from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FLOOR, HAZARD, LAVA, SOLID, WATER
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_pathfinding.protection.builds import PLOT
from aiplayer_world.geometry import SIDES, Face, Pos, beside

_MOST_CELLS = 1500  # about 25 ms, and further than one breath goes
_RUIN_REACH = 5  # blocks; from anywhere in a dungeon to a wall of it
_WAYS = (Face.UP, *SIDES, Face.DOWN)


def way_to_refuge(grid: Grid, start: Pos) -> list[Pos]:
    """Feet positions up to the nearest with air and nothing harmful; none if there is no way."""
    came = {start: start}
    queue = deque([start])
    while queue and len(came) < _MOST_CELLS:
        feet = queue.popleft()
        if _is_refuge(grid, feet):
            way = [feet]
            while came[way[-1]] != start:
                way.append(came[way[-1]])
            return way[::-1]
        for place in _steps(grid, feet, burning=bool(grid.flags(start) & LAVA)):
            if place not in came:
                came[place] = feet
                queue.append(place)
    return []


def refuge_goal(grid: Grid, feet: Pos) -> Goal:
    """The same places but for doorways, for a route that may open doors and ride a lift."""

    def accepts(place: Pos) -> bool:
        return _is_refuge(grid, place) and grid.can_stand(place)

    return Goal(feet, accepts, radius=16, below=128, above=16)


def claim_tree(grid: Grid, feet: Pos) -> bool:
    """Take the tree underfoot for the bot's own, to be dug down through. False if there is none."""
    x, y, z = feet
    low = (x - 4, y - 6, z - 4)
    around = grid.terrain.region(low, (x + 5, y + 2, z + 5))
    logs = grid.data.blocks.mask(grid.data.block_tags["logs"])[around]
    seen, claimed = set(grid.own), False
    for dy, dz, dx in np.argwhere(logs).tolist():
        if (log := (low[0] + dx, low[1] + dy, low[2] + dz)) not in seen:
            tree, grown = tree_at(grid, log)
            grown = grown and not any(grid.off_limits(part, PLOT) for part in tree)
            seen |= tree
            claimed |= bool(grown)
            for part in tree if grown else ():
                grid.claim(part)
    return claimed


def claim_ruin(grid: Grid, feet: Pos) -> bool:
    """Take the dungeon, mineshaft or lava's cobblestone around for the bot's own, to get out by."""
    x, y, z = feet
    sideways = range(-_RUIN_REACH, _RUIN_REACH + 1)
    walls = [
        pos
        for dx, dy, dz in product(sideways, range(-1, 4), sideways)
        if (pos := (x + dx, y + dy, z + dz)) not in grid.own
        and grid.protection.builds.is_ruin(pos)
        and grid.terrain.name(pos).endswith(("cobblestone", "_planks", "_fence"))
        and not grid.off_limits(pos)
    ]
    for pos in walls:
        grid.claim(pos)
    return bool(walls)


def _column(grid: Grid, feet: Pos) -> tuple[int, int, int]:
    """The flags of the floor, the feet's cell and the head's."""
    x, y, z = feet
    return grid.flags((x, y - 1, z)), grid.flags(feet), grid.flags((x, y + 1, z))


def _is_refuge(grid: Grid, feet: Pos) -> bool:
    floor, legs, head = _column(grid, feet)
    return bool(floor & FLOOR or legs & WATER) and not (legs & HAZARD or head & (HAZARD | WATER))


def _steps(grid: Grid, feet: Pos, burning: bool) -> list[Pos]:
    """Where one can swim, wade or clamber to. Only a body already in lava goes through it."""
    in_the_way = SOLID if burning else SOLID | LAVA

    def holds(place: Pos) -> bool:
        floor, legs, head = _column(grid, place)
        return not (legs | head) & in_the_way and bool(floor & SOLID or legs & (WATER | LAVA))

    x, y, z = feet
    places = [beside(feet, face) for face in _WAYS]
    sides = places[1:5]
    if grid.terrain.properties(feet).get("drag") == "true":
        del places[0]  # nobody swims up against these bubbles
    if not grid.flags((x, y + 2, z)) & SOLID:
        places += [beside(side, Face.UP) for side in sides if grid.flags(side) & SOLID]
    places += [beside(side, Face.DOWN) for side in sides if not any(_column(grid, side))]
    return [place for place in places if holds(place)]

"""Which logs are one tree's, and what is planted in its place."""

from collections import deque
from itertools import product

from aiplayer_pathfinding.grid import Grid
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.landmarks import Chore

# The game's TreeGrower has no tree for a lone sapling of these.
GROW_IN_FOURS = ("dark_oak_sapling", "pale_oak_sapling")

_MOST_LOGS = 400
_SPREAD = 9  # blocks sideways; no branch is longer
_NEIGHBOURS = [offset for offset in product((-1, 0, 1), repeat=3) if any(offset)]
SQUARE = ((0, 0), (1, 0), (0, 1), (1, 1))


def survey_tree(grid: Grid, cut: Pos, block: str) -> tuple[Pos, Chore]:
    """The foot of the tree that has just lost its first log, and what is to be done about it.

    Trees of a kind may touch. Each log then goes with the foot that is the fewest logs away.
    """
    logs = _joined(grid, cut, block)
    feet = {log for log in logs if _is_rooted(grid, log)}
    stumps = _stumps(feet)
    whose = {foot: stump for stump in stumps for foot in stump}
    queue = deque(whose)
    while queue:
        x, y, z = log = queue.popleft()
        for dx, dy, dz in _NEIGHBOURS:
            if (near := (x + dx, y + dy, z + dz)) in logs and near not in whose:
                whose[near] = whose[log]
                queue.append(near)
    spots = whose.get(cut, ())
    cells = tuple(sorted(log for log in logs if whose.get(log, ()) == spots))
    sapling = _sapling(grid, cells, block) if spots else ""
    foot = spots[0] if spots else min(cells, key=lambda log: log[1])
    return foot, Chore(block, cells, sapling, spots if sapling else ())


def _joined(grid: Grid, cut: Pos, block: str) -> set[Pos]:
    wood, get, kind_of = grid.data.blocks.by_name[block], grid.terrain.get, grid.data.blocks.type
    seen, logs, queue = {cut}, {cut}, deque([cut])
    while queue and len(logs) < _MOST_LOGS:
        x, y, z = queue.popleft()
        for dx, dy, dz in _NEIGHBOURS:
            if (pos := (x + dx, y + dy, z + dz)) in seen:
                continue
            seen.add(pos)
            within = max(abs(pos[0] - cut[0]), abs(pos[2] - cut[2])) <= _SPREAD
            if within and kind_of(get(*pos)) is wood:
                logs.add(pos)
                queue.append(pos)
    return logs


def is_soil(grid: Grid, pos: Pos) -> bool:
    return bool(grid.protection.builds.signs.earth[grid.terrain.get(*pos)])


def _is_rooted(grid: Grid, log: Pos) -> bool:
    """A branch may rest on a hillside, but it lies on its side."""
    below = beside(log, Face.DOWN)
    upright = grid.terrain.properties(log).get("axis", "y") == "y"
    return upright and is_soil(grid, below) and below not in grid.own


def _stumps(feet: set[Pos]) -> list[tuple[Pos, ...]]:
    """Four feet in a square are one giant's."""
    stumps: list[tuple[Pos, ...]] = []
    left = set(feet)
    for x, y, z in sorted(feet):
        square = tuple((x + dx, y, z + dz) for dx, dz in SQUARE)
        if left.issuperset(square):
            stumps.append(square)
            left -= set(square)
    return stumps + [(foot,) for foot in sorted(left)]


def _sapling(grid: Grid, logs: tuple[Pos, ...], block: str) -> str:
    """Empty for what grows from nothing that its leaves drop, as a mangrove or a fungus."""
    top = max(logs, key=lambda log: log[1])
    crown = (grid.terrain.name(beside(top, face)) for face in Face)
    if any(name.endswith("azalea_leaves") for name in crown):  # its trunk is an oak's
        return "azalea"
    sapling = f"{block.removesuffix('_log')}_sapling"
    return sapling if sapling in grid.data.items.by_name else ""

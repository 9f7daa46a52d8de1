"""Where to go when there is no target: somewhere not yet seen, or somewhere safe."""

import math
from collections.abc import Sequence

from pathfinding.blacklist import Act
from pathfinding.costs import ANY_DIG, FOLIAGE
from pathfinding.goals import Goal
from pathfinding.grid import Grid
from pathfinding.materials import HAZARD, WATER
from pathfinding.moves import Leg
from pathfinding.search import Search, Thought
from pathfinding.sightings import PATCH, Sightings
from pathfinding.trail import under_sky
from world.geometry import Pos

_OUTING = 64  # blocks
_TUNNEL = 14
_CAVE_WALK = 250  # ticks
_CAVE_BAND = 24  # blocks above or below the level sought


def next_outlook(grid: Grid, feet: Pos, visited: Sequence[Pos]) -> Pos | None:
    """A loaded place an outing away, as far as can be from everywhere visited or tried."""
    x, y, z = feet
    turns = (math.tau * n / 16 for n in range(16))
    ring = [(x + round(_OUTING * math.cos(t)), y, z + round(_OUTING * math.sin(t))) for t in turns]

    def novelty(place: Pos) -> float:
        nearest = min(math.hypot(place[0] - a, place[2] - c) for a, _, c in visited)
        # Between equals, keep heading away from the start: that uncovers the most land.
        return min(nearest, _OUTING - 2) + math.dist(place, visited[0]) / 100

    fresh = [place for place in ring if grid.terrain.loaded(place[0], place[2])]
    best = max(fresh, key=novelty, default=None)
    return best if best and novelty(best) > _OUTING / 2 else None


def unseen_cave(sightings: Sightings, feet: Pos, level: int) -> Thought[Pos | None]:
    """The nearest cave floor not yet looked from, that is near the level or leads towards it."""
    grid = sightings.grid
    search = Search(grid, feet, FOLIAGE)
    off_level = max(abs(feet[1] - level) - 4, _CAVE_BAND)
    for node in search.visit(None):
        if node is None:
            yield
            continue
        if search.cost[node] > _CAVE_WALK:
            break
        x, y, z = place = search.pos(node)
        if abs(y - level) > off_level or (x // PATCH, y // PATCH, z // PATCH) in sightings.patches:
            continue
        cells, i = grid.at(place)
        if search.cost[node] < 30 or cells.toll[i] or grid.blacklist.against(Act.EXPLORE, place):
            continue
        if abs(y - level) > _CAVE_BAND or not under_sky(grid, place):
            return place
    return None


def next_tunnel(
    grid: Grid, feet: Pos, heading: tuple[int, int], level: int
) -> tuple[Goal, tuple[int, int]] | None:
    """The next stretch of stairs to the level, or of tunnel along it, and its heading."""
    x, y, z = feet
    rise = max(-_TUNNEL, min(_TUNNEL, level - y))
    if rise > 0 and under_sky(grid, feet):
        rise = -4  # the ground here ends below that level
    dx, dz = heading
    for hx, hz in ((dx, dz), (-dz, dx), (dz, -dx), (-dx, -dz)):
        end = (x + hx * _TUNNEL, y + rise, z + hz * _TUNNEL)
        beyond = grid.terrain.loaded(end[0] + hx * 4, end[2] + hz * 4)
        if beyond and not grid.blacklist.against(Act.EXPLORE, end):
            dry = Goal(end, lambda place: not grid.flags(place) & WATER, 2, 1, 1, buried=True)
            return dry, (hx, hz)
    return None


def way_to_safety(grid: Grid, feet: Pos) -> Thought[list[Leg]]:
    """The quickest way to a place with air to breathe and nothing harmful in it."""
    search = Search(grid, feet, ANY_DIG, breath=1000)
    for visited, node in enumerate(search.visit(None)):
        if node is None:
            yield
            continue
        x, y, z = search.pos(node)
        safe = not (grid.flags((x, y, z)) & HAZARD or grid.flags((x, y + 1, z)) & (HAZARD | WATER))
        if safe and node != search.start:
            return search.legs(node)
        if visited > 3000:
            break
    return []

"""Where to go when there is no target: somewhere not yet seen, or somewhere safe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from aiplayer_pathfinding.astar.search import Incremental, Search
from aiplayer_pathfinding.astar.trail import ground_height, under_sky
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.costs import FOLIAGE
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import LAVA, SOLID, WATER
from aiplayer_pathfinding.mining.sightings import PATCH, Sightings, patch_of
from aiplayer_world.geometry import Pos

OUTING = 64  # blocks
_SEA_LEVEL = 63
_CAVES_RATED = 6
_CAVE_WALK = 250  # ticks
_CAVE_BAND = 12  # blocks above or below the level sought


@dataclass(slots=True)
class SearchState:
    """How far one search for one kind of block has come."""

    outlooks: list[Pos]  # places on the surface visited or tried; the first is where it began
    heading: tuple[int, int] = (1, 0)
    face: Pos | None = None  # the end of the branch mine, or where it is to begin
    on_mountain: bool = False
    sought: frozenset[str] = frozenset()
    homeward: bool = False  # it may yet begin by going back to the owner
    barren: int = 0  # blocks dug in the branch mine since the last find
    turn: int = 0  # of the ore's levels, that which it is at
    roamed: int = 0  # ticks in caves
    ticks: int = 0
    furthest: float = 0.0  # blocks from where it began
    mines: set[Pos] = field(default_factory=set)  # the mouths of those gone down again
    # What was in view and not the bot's to take, as it told the owner.
    passed_over: dict[str, object] | None = None

    def note_find(self) -> None:
        """A search that pays is not given up."""
        self.ticks = self.roamed = self.barren = 0


def next_outlook(grid: Grid, feet: Pos, visited: Sequence[Pos]) -> Pos | None:
    """A loaded place an outing away, as far as can be from everywhere visited or tried."""
    # A server with a short view distance has sent nothing a whole outing away.
    outing = OUTING if _loaded_ring(grid, feet, OUTING) else OUTING * 5 // 8

    def novelty(place: Pos) -> float:
        nearest = min(math.hypot(place[0] - a, place[2] - c) for a, _, c in visited)
        # Between equals, keep heading away from the start: that uncovers the most land.
        return min(nearest, outing - 2) + math.dist(place, visited[0]) / 100

    def promise(place: Pos) -> tuple[bool, float]:
        """Little is found at sea, and swimming is slow."""
        x, _, z = place
        afloat = grid.flags((x, ground_height(grid, x, z, _SEA_LEVEL - 1), z)) & WATER
        return not afloat, novelty(place)

    fresh = (place for place in _loaded_ring(grid, feet, outing) if novelty(place) > outing / 2)
    return max(fresh, key=promise, default=None)


def _loaded_ring(grid: Grid, feet: Pos, radius: int) -> list[Pos]:
    x, y, z = feet
    turns = (math.tau * n / 16 for n in range(16))
    ring = ((x + round(radius * math.cos(t)), y, z + round(radius * math.sin(t))) for t in turns)
    inside = map(grid.protection.hazards.nearest_inside, ring)
    return [place for place in inside if grid.terrain.loaded(place[0], place[2])]


def unseen_cave(sightings: Sightings, feet: Pos, level: int, roam: bool) -> Incremental[Pos | None]:
    """The best unvisited cave floor that leads towards the level or, to `roam`, lies near it."""
    grid = sightings.grid
    search = Search(grid, feet, FOLIAGE)
    off_level = max(abs(feet[1] - level) - 4, _CAVE_BAND if roam else -1)
    if off_level < 0:
        return None
    worth: dict[Pos, tuple[float, Pos]] = {}  # by patch
    for node in search.visit(None):
        if node is None:
            yield
            continue
        if search.cost[node] > _CAVE_WALK or len(worth) >= _CAVES_RATED:
            break
        place = search.pos(node)
        y = place[1]
        patch = patch_of(place)
        if abs(y - level) > off_level or patch in sightings.patches or patch in worth:
            continue
        cells, i = grid.at(place)
        if search.cost[node] < 30 or cells.toll[i] or grid.blacklist.against(Act.EXPLORE, place):
            continue
        if not (under_sky(grid, place) or is_deep_dark(grid, place)):
            nearer = abs(feet[1] - level) - abs(y - level)
            worth[patch] = _promise(sightings, place) + 8 * nearer - search.cost[node], place
    return max(worth.values())[1] if worth else None


def _promise(sightings: Sightings, place: Pos) -> float:
    """In ticks of walking: a cave is worth more for its open space and ore, and less for lava."""
    x, y, z = place
    states = sightings.grid.terrain.region((x - 5, y - 1, z - 5), (x + 6, y + 4, z + 6))
    flags = sightings.grid.materials.flags[states]
    air, lava = np.count_nonzero(flags & (SOLID | WATER) == 0), np.count_nonzero(flags & LAVA)
    ore = sum(math.dist(place, seen) < PATCH for seen in sightings.ores)
    return float(air / 6 + 10 * ore - 5 * lava)


def highest_ground(grid: Grid) -> Pos | None:
    """The top of the highest rock in the loaded columns, sampled at the middle of each."""
    terrain, kinds = grid.terrain, grid.materials
    tops = []
    for cx, cz in terrain.columns:
        x, z = cx * 16 + 8, cz * 16 + 8
        column = terrain.region((x, _SEA_LEVEL, z), (x + 1, terrain.min_y + terrain.height, z + 1))
        ground = np.flatnonzero(kinds.natural[column] & ~kinds.foliage[column])
        if len(ground) and grid.protection.hazards.room().holds((x, 0, z)):
            tops.append((_SEA_LEVEL + int(ground[-1]) + 1, x, z))
    if not tops:
        return None
    y, x, z = max(tops)
    return x, y, z


def is_deep_dark(grid: Grid, pos: Pos) -> bool:
    """On Peaceful it is a biome like any other."""
    return not grid.protection.hazards.peaceful and grid.terrain.biome(pos) == "deep_dark"

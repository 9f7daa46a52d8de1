"""Where to go when there is no target: somewhere not yet seen, or somewhere safe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from aiplayer_pathfinding.astar.search import Incremental, Search
from aiplayer_pathfinding.astar.trail import ground_height, under_sky
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.costs import FOLIAGE
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import LAVA, SOLID, WATER
from aiplayer_pathfinding.mining.sightings import PATCH, Sightings, patch_of
from aiplayer_world.geometry import Pos

OUTING = 64  # blocks
_TUNNEL = 14
_LOOKOUT = 128  # blocks, for the edge of the deep dark
_SEA_LEVEL = 63
_CAVES_RATED = 6
_CAVE_WALK = 250  # ticks
_CAVE_BAND = 12  # blocks above or below the level sought


@dataclass(slots=True)
class SearchState:
    """How far one search for one kind of block has come."""

    outlooks: list[Pos]  # places on the surface visited or tried; the first is where it began
    heading: tuple[int, int] = (1, 0)
    on_mountain: bool = False
    sought: frozenset[str] = frozenset()
    homeward: bool = False  # it may yet begin by going back to the owner
    tunnelled: int = 0  # blocks, at the levels sought
    roamed: int = 0  # ticks in caves
    ticks: int = 0
    furthest: float = 0.0  # blocks from where it began
    mines: set[Pos] = field(default_factory=set)  # the mouths of those gone down again
    # What was in view and not the bot's to take, as it told the owner.
    passed_over: dict[str, object] | None = None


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


def _deep_dark_ahead(grid: Grid, start: Pos, heading: tuple[int, int]) -> float:
    """For how many blocks a tunnel from here would run in the deep dark, as far as is known."""
    (x, y, z), (dx, dz) = start, heading
    for far in range(0, _LOOKOUT, 8):
        place = x + dx * far, y, z + dz * far
        if far and not grid.terrain.loaded(place[0], place[2]):
            break
        if not is_deep_dark(grid, place):
            return far
    return math.inf


def level_to_tunnel(grid: Grid, feet: Pos, levels: Sequence[int], turn: int) -> int:
    """The level whose turn it is or, if that is deep dark here, the next one that is not."""
    x, _, z = feet
    in_turn = [levels[(turn + n) % len(levels)] for n in range(len(levels))]
    return min(in_turn, key=lambda level: is_deep_dark(grid, (x, level, z)))


def next_tunnel(
    sightings: Sightings, feet: Pos, search_state: SearchState, level: int
) -> Goal | None:
    """The next stretch of stairs to the level, or of tunnel along it: straight on if it may be."""
    grid, (x, y, z), (dx, dz) = sightings.grid, feet, search_state.heading
    rise = max(-_TUNNEL, min(_TUNNEL, level - y))
    if rise > 0 and under_sky(grid, feet):
        rise = -4  # the ground here ends below that level
    ends = {
        (hx, hz): end
        for hx, hz in ((dx, dz), (-dz, dx), (dz, -dx), (-dx, -dz))
        if grid.terrain.loaded(x + hx * (_TUNNEL + 4), z + hz * (_TUNNEL + 4))
        and not grid.blacklist.against(
            Act.EXPLORE, end := (x + hx * _TUNNEL, y + rise, z + hz * _TUNNEL)
        )
        and not (grid.protection.home_at(end) or grid.protection.hazards.against(end))
    }
    if not ends:
        return None

    def drawback(heading: tuple[int, int]) -> tuple[bool, float]:
        end = ends[heading]
        return patch_of(end) in sightings.patches, _deep_dark_ahead(grid, end, heading)

    search_state.heading = min(ends, key=drawback)
    search_state.tunnelled += _TUNNEL if abs(rise) <= 2 else 0
    return Goal(
        ends[search_state.heading], lambda at: not grid.flags(at) & WATER, 2, 1, 1, buried=True
    )

"""Laying out a mine that is one block high: a spiral round the foot of the stairs.

Each block of it uncovers five that no other has, which finds a rare ore in a quarter less time than
a branch mine. It winds so that the way home is never far to dig.
"""

from aiplayer_pathfinding.astar.frontier import is_deep_dark
from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS, SOLID
from aiplayer_pathfinding.mining.branches import (
    Heading,
    ahead,
    can_tunnel,
    is_covered,
    may_search,
)
from aiplayer_world.geometry import Face, Pos, beside

# Blocks between two turns, and so between two lanes: any closer, they would share their veins.
# Lanes meet only where both coordinates divide by this, so those of another day fit in.
STRETCH = 5
_ROOM = 16  # crossings; a smaller pocket of rock is not worth getting stuck in
_GAP = 2  # crossings; so much rock that was passed by is worth a turn towards the hub
_PER_RING = 3  # blocks of the way to a site that its being one lane nearer the hub is worth
_SITE_RANGE = 8  # stretches
_HEADINGS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def is_crossing(pos: Pos) -> bool:
    return pos[0] % STRETCH == pos[2] % STRETCH == 0


def _ring(pos: Pos, hub: Pos) -> int:
    return max(abs(pos[axis] // STRETCH - hub[axis] // STRETCH) for axis in (0, 2))


def _can_crawl(grid: Grid, feet: Pos) -> bool:
    """With a roof that keeps the body down, and that could be dug away to get up."""
    roofed = grid.flags(beside(feet, Face.UP)) & (SOLID | FALLS) == SOLID
    return roofed and can_tunnel(grid, feet)


def _is_fresh(grid: Grid, crossing: Pos) -> bool:
    return grid.terrain.loaded(crossing[0], crossing[2]) and is_covered(grid, crossing)


def _leads_on(grid: Grid, crossing: Pos, origin: Pos) -> bool:
    reached = [crossing]
    for place in reached:
        around = (ahead(place, way, STRETCH) for way in _HEADINGS)
        reached += [p for p in around if p != origin and p not in reached and _is_fresh(grid, p)]
        if len(reached) >= _ROOM:
            return True
    return False


def next_stretch(grid: Grid, face: Pos, heading: Heading, hub: Pos) -> Heading | None:
    """Through untouched rock: straight on, unless that leads further from the hub."""

    def drawback(way: Heading) -> tuple[bool, int, bool, int]:
        ring = _ring(end := ahead(face, way, STRETCH), hub)
        gap = all(_is_fresh(grid, ahead(face, way, STRETCH * n)) for n in range(1, _GAP + 1))
        outwards = ring if gap else max(ring, _ring(face, hub))
        return is_deep_dark(grid, end), outwards, way != heading, ring

    for way in sorted(_HEADINGS, key=drawback):
        end = ahead(face, way, STRETCH)
        if not (_is_fresh(grid, end) and may_search(grid, end) and _leads_on(grid, end, face)):
            continue
        if all(_can_crawl(grid, ahead(face, way, far)) for far in range(1, STRETCH + 1)):
            return way
    return None


def fresh_crossing(grid: Grid, face: Pos, hub: Pos) -> Incremental[Pos | None]:
    """The nearest from which a stretch leads on."""
    x, y, z = face
    span = range(-_SITE_RANGE * STRETCH, (_SITE_RANGE + 1) * STRETCH, STRETCH)
    crossings = [(x - x % STRETCH + dx, y, z - z % STRETCH + dz) for dx in span for dz in span]
    crossings.sort(key=lambda pos: abs(pos[0] - x) + abs(pos[2] - z) + _PER_RING * _ring(pos, hub))
    for crossing in crossings:
        if crossing != face and _is_fresh(grid, crossing) and may_search(grid, crossing):
            if can_tunnel(grid, crossing) and next_stretch(grid, crossing, _HEADINGS[0], hub):
                return crossing
            yield
    return None

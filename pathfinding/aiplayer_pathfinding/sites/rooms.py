"""Finding a room: a floor under a roof, from which the only ways out are doors."""

from collections import deque
from typing import NamedTuple

from aiplayer_pathfinding.astar.search import Incremental
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import DOOR, SOLID, WATER
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.search import blocks_around

_SIDEWAYS, _UP_AND_DOWN = 24, 8  # blocks from the place, for a door
_MOST_DOORS = 8
_LARGEST = 500  # cells of floor
_CELLS_PER_TICK = 100
_HIGHEST_ROOF = 16  # blocks


class Room(NamedTuple):
    floor: frozenset[Pos]  # feet positions
    doors: frozenset[Pos]  # their lower halves


def rooms_near(grid: Grid, place: Pos) -> Incremental[list[Room]]:
    """The one that holds the place first, and then by their doors, the nearest first.

    A place that is roofed but open, such as a cave, counts last, as a room of one cell.
    """
    blocks = grid.data.blocks
    lower = blocks.mask(grid.data.block_tags["doors"]) & blocks.where("half", "lower")
    doors = blocks_around(grid.terrain, lower, place, _SIDEWAYS, _UP_AND_DOWN)[:_MOST_DOORS]
    rooms: list[Room] = []
    for start in (place, *(beside(door, side) for door in doors for side in SIDES)):
        yield
        fresh = _is_floor(grid, start) and not any(start in room.floor for room in rooms)
        if fresh and (room := (yield from _room_at(grid, start))):
            rooms.append(room)
    if not rooms and _is_floor(grid, place) and _is_roofed(grid, place):
        rooms.append(Room(frozenset({place}), frozenset()))
    return rooms


def _room_at(grid: Grid, start: Pos) -> Incremental[Room | None]:
    """One storey only: a stair may lead up to a terrace, where nothing comes in."""
    floor, doors, queue = {start}, set[Pos](), deque([start])
    for done in range(_LARGEST):
        if not queue:
            return Room(frozenset(floor), frozenset(doors))
        if not _is_roofed(grid, feet := queue.popleft()):
            break
        if done and not done % _CELLS_PER_TICK:
            yield
        for side in SIDES:
            x, y, z = ahead = beside(feet, side)
            if grid.flags(ahead) & DOOR:
                lower = grid.terrain.properties(ahead).get("half") != "upper"
                doors.add(ahead if lower else beside(ahead, Face.DOWN))
            elif not grid.flags((x, y + 1, z)) & SOLID:
                steps = ((x, y + rise, z) for rise in (0, 1, -1) if abs(y + rise - start[1]) <= 1)
                cell = next((step for step in steps if _is_floor(grid, step)), start)
                if cell not in floor:
                    floor.add(cell)
                    queue.append(cell)
    return None


def _is_floor(grid: Grid, feet: Pos) -> bool:
    return grid.can_stand(feet) and not grid.flags(feet) & (DOOR | WATER)


def _is_roofed(grid: Grid, feet: Pos) -> bool:
    """A ladder's hatch is no gap in the roof."""
    x, y, z = feet
    states = (grid.terrain.get(x, y + rise, z) for rise in range(2, _HIGHEST_ROOF))
    kinds = grid.materials
    return any(
        (kinds.height[state] and not kinds.foliage[state])
        or grid.data.blocks.name(state) == "ladder"
        for state in states
    )

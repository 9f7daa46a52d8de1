"""Moving a box among blocks, solid entities and the world border, as vanilla does."""

from collections.abc import Sequence
from math import floor

from aiplayer_world.geometry import Box, Vec
from aiplayer_world.scaffolding import scaffold_floors
from aiplayer_world.tables import tables
from aiplayer_world.terrain import Terrain

EPSILON = 1e-7  # vanilla's: an overlap thinner than this is only a touch
STEP_HEIGHT = 0.6000000238418579  # 0.6 as a 32-bit float


def shifted(box: Box, dx: float, dy: float, dz: float) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz


def stretched(box: Box, dx: float, dy: float, dz: float) -> Box:
    """All the room that a box may pass through in a move."""
    x0, y0, z0, x1, y1, z1 = box
    return (
        x0 + dx if dx < 0 else x0,
        y0 + dy if dy < 0 else y0,
        z0 + dz if dz < 0 else z0,
        x1 + dx if dx > 0 else x1,
        y1 + dy if dy > 0 else y1,
        z1 + dz if dz > 0 else z1,
    )


def solids_in(terrain: Terrain, box: Box) -> list[Box]:
    """The collision boxes that overlap `box` at all, in world coordinates."""
    x0, y0, z0, x1, y1, z1 = box
    get, boxes = terrain.get, tables(terrain.blocks).boxes
    # Fences and walls reach half a block into the cell above their own.
    heights = range(floor(y0 - 0.5), floor(y1) + 1)
    depths = range(floor(z0), floor(z1) + 1)
    solids = terrain.border.walls(box)
    for bulk in terrain.bulks:
        a0, b0, c0, a1, b1, c1 = bulk
        if a1 > x0 and a0 < x1 and c1 > z0 and c0 < z1 and b1 > y0 and b0 < y1:
            solids.append(bulk)
    for x in range(floor(x0), floor(x1) + 1):
        for z in depths:
            for y in heights:
                for a0, b0, c0, a1, b1, c1 in boxes[get(x, y, z)]:
                    if (
                        y + b1 > y0
                        and y + b0 < y1
                        and x + a1 > x0
                        and x + a0 < x1
                        and z + c1 > z0
                        and z + c0 < z1
                    ):
                        solids.append((x + a0, y + b0, z + c0, x + a1, y + b1, z + c1))
    return solids


def collides(terrain: Terrain, box: Box) -> bool:
    x0, y0, z0, x1, y1, z1 = box
    inner = x0 + EPSILON, y0 + EPSILON, z0 + EPSILON, x1 - EPSILON, y1 - EPSILON, z1 - EPSILON
    return bool(solids_in(terrain, inner))


def sweep(terrain: Terrain, box: Box, delta: Vec) -> Vec:
    """What is left of a move. A box may leave a shape that it starts in."""
    room = stretched(box, *delta)
    return slide(solids_in(terrain, room) + scaffold_floors(terrain, room, box[1]), box, delta)


def move_with_step(
    terrain: Terrain, box: Box, delta: Vec, on_ground: bool, lowest: bool = True
) -> Vec:
    """As `sweep`, for a walker, who steps onto what is low enough. `lowest`: Rules.lowest_step."""
    return step_up(terrain, box, delta, sweep(terrain, box, delta), on_ground, lowest)


def slide(solids: Sequence[Box], box: Box, delta: Vec) -> Vec:
    """Move along y, then along the longer of x and z, then along the other."""
    if not solids:
        return delta
    dx, dy, dz = delta
    if dy:
        dy = _clip(solids, box, 1, dy)
        box = shifted(box, 0.0, dy, 0.0)
    if abs(dx) < abs(dz):
        dz = _clip(solids, box, 2, dz)
        return _clip(solids, shifted(box, 0.0, 0.0, dz), 0, dx), dy, dz
    dx = _clip(solids, box, 0, dx)
    return dx, dy, _clip(solids, shifted(box, dx, 0.0, 0.0), 2, dz)


def step_up(
    terrain: Terrain, box: Box, delta: Vec, level: Vec, on_ground: bool, lowest: bool
) -> Vec:
    """The move over an obstacle if that gets further than `level`, the move along the ground."""
    dx, dy, dz = delta
    if (level[0] == dx and level[2] == dz) or not (on_ground or level[1] > dy < 0):
        return level
    solids = solids_in(terrain, stretched(stretched(box, dx, STEP_HEIGHT, dz), 0, min(dy, 0), 0))
    return (_lowest_step if lowest else _highest_step)(solids, box, delta, level)


def _lowest_step(solids: Sequence[Box], box: Box, delta: Vec, level: Vec) -> Vec:
    """Land first, then try the height of each face nearby, from the lowest up."""
    dx, dy, dz = delta
    fall = level[1] if level[1] > dy < 0 else 0.0
    landed = shifted(box, 0.0, fall, 0.0)
    for height in sorted({solid[face] - landed[1] for solid in solids for face in (1, 4)}):
        if 0 <= height <= STEP_HEIGHT:
            over = slide(solids, landed, (dx, height, dz))
            if _ground_covered(over) > _ground_covered(level):
                return over[0], over[1] + fall, over[2]
    return level


def _highest_step(solids: Sequence[Box], box: Box, delta: Vec, level: Vec) -> Vec:
    """Rise a whole step, move across, and come down again."""
    dx, dy, dz = delta
    over = slide(solids, box, (dx, STEP_HEIGHT, dz))
    headroom = _clip(solids, stretched(box, dx, 0.0, dz), 1, STEP_HEIGHT)
    if headroom < STEP_HEIGHT:  # a lower step may fit under a ceiling ahead
        low_x, _, low_z = slide(solids, shifted(box, 0.0, headroom, 0.0), (dx, 0.0, dz))
        over = max(over, (low_x, headroom, low_z), key=_ground_covered)
    if _ground_covered(over) <= _ground_covered(level):
        return level
    return over[0], over[1] + _clip(solids, shifted(box, *over), 1, dy - over[1]), over[2]


def _ground_covered(move: Vec) -> float:
    return move[0] * move[0] + move[2] * move[2]


def _clip(solids: Sequence[Box], box: Box, axis: int, distance: float) -> float:
    """How far the box gets along one axis."""
    if -EPSILON < distance < EPSILON:
        return 0.0
    u, v = (axis + 1) % 3, (axis + 2) % 3
    u0, u1, v0, v1 = box[u] + EPSILON, box[u + 3] - EPSILON, box[v] + EPSILON, box[v + 3] - EPSILON
    forwards = distance > 0
    for solid in solids:
        if solid[u + 3] > u0 and solid[u] < u1 and solid[v + 3] > v0 and solid[v] < v1:
            if forwards:
                if -EPSILON <= (gap := solid[axis] - box[axis + 3]) < distance:
                    distance = gap
            elif distance < (gap := solid[axis + 3] - box[axis]) <= EPSILON:
                distance = gap
    return distance

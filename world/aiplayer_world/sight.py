"""Lines of sight to blocks."""

from collections.abc import Container, Iterator, Sequence
from math import floor, hypot, inf
from typing import NamedTuple

from aiplayer_world.geometry import CUBE, Box, Face, Pos, Vec, centre
from aiplayer_world.tables import tables
from aiplayer_world.terrain import Terrain

REACH = 4.5

_LOW_FACES = (Face.WEST, Face.DOWN, Face.NORTH)  # by axis
_HIGH_FACES = (Face.EAST, Face.UP, Face.SOUTH)
_LEAST_STANDOFF = 0.01  # an eye any closer to the plane of a face sees it edge-on
# Where to try on a face, as shares of its sides. They are a little uneven, so that a line from the
# middle of a block never runs exactly through another's edge, where rounding would decide.
_NEAR, _MIDDLE, _FAR = 0.103, 0.507, 0.891
_SPOTS = tuple((u, v - 0.011) for u in (_MIDDLE, _NEAR, _FAR) for v in (_MIDDLE, _NEAR, _FAR))


class Hit(NamedTuple):
    pos: Pos
    face: Face
    point: Vec
    distance: float


def raycast(
    terrain: Terrain,
    origin: Vec,
    direction: Vec,
    limit: float,
    target: Pos | None = None,
    through: Container[Pos] = (),
) -> Hit | None:
    """The first collision box along a ray, which is at distance 0 if the ray starts in one.

    A `target` with no collision box counts as a whole cell. Cells in `through` count as air.
    """
    length = hypot(*direction)
    if not length:
        return None
    ox, oy, oz = origin
    dx, dy, dz = unit = direction[0] / length, direction[1] / length, direction[2] / length
    get, boxes_of = terrain.get, tables(terrain.blocks).seen_boxes
    x, y, z = floor(ox), floor(oy), floor(oz)
    # Per axis: the distance along the ray to the next cell border, and between two borders.
    next_x, span_x = ((x + (dx > 0) - ox) / dx, abs(1 / dx)) if dx else (inf, inf)
    next_y, span_y = ((y + (dy > 0) - oy) / dy, abs(1 / dy)) if dy else (inf, inf)
    next_z, span_z = ((z + (dz > 0) - oz) / dz, abs(1 / dz)) if dz else (inf, inf)
    travelled = 0.0
    while travelled <= limit:
        pos = x, y, z
        boxes = boxes_of[get(x, y, z)] or (CUBE if pos == target else ())
        if boxes and pos not in through and (hit := _strike(pos, boxes, origin, unit)):
            return hit if hit.distance <= limit else None
        if next_x <= next_y and next_x <= next_z:
            x += 1 if dx > 0 else -1
            travelled, next_x = next_x, next_x + span_x
        elif next_y <= next_z:
            y += 1 if dy > 0 else -1
            travelled, next_y = next_y, next_y + span_y
        else:
            z += 1 if dz > 0 else -1
            travelled, next_z = next_z, next_z + span_z
    return None


def aim(
    terrain: Terrain,
    eye: Vec,
    target: Pos,
    reach: float = REACH,
    face: Face | None = None,
    through: Container[Pos] = (),
) -> Hit | None:
    """A point on the target, or on one face of it, that the eye sees, away from the edges."""
    x, y, z = target
    local = ex, ey, ez = eye[0] - x, eye[1] - y, eye[2] - z
    if hypot(max(-ex, ex - 1, 0), max(-ey, ey - 1, 0), max(-ez, ez - 1, 0)) > reach:
        return None
    get, boxes_of = terrain.get, tables(terrain.blocks).seen_boxes
    for box in boxes_of[get(x, y, z)] or CUBE:
        if box[0] < ex < box[3] and box[1] < ey < box[4] and box[2] < ez < box[5]:
            return Hit(target, Face.UP if face is None else face, centre(target), 0.0)
        for side, axis, plane in _sides_towards(box, local):
            if face is not None and side != face:
                continue
            dx, dy, dz = side.offset
            cover = x + dx, y + dy, z + dz
            if plane in (0, 1) and boxes_of[get(*cover)] == CUBE and cover not in through:
                continue
            for line in _lines_to_side(box, axis, plane, local, reach):
                hit = raycast(terrain, eye, line, reach, target, through)
                if hit and hit.pos == target and hit.face == side:
                    return hit
    return None


def _strike(pos: Pos, boxes: Sequence[Box], origin: Vec, unit: Vec) -> Hit | None:
    """Where a ray first enters the boxes of one cell."""
    nearest, struck = inf, 0
    for box in boxes:
        enter, leave, entry_axis = -inf, inf, 0
        for axis in (0, 1, 2):
            start, pace = origin[axis] - pos[axis], unit[axis]
            if pace:
                near, far = (box[axis] - start) / pace, (box[axis + 3] - start) / pace
                if pace < 0:
                    near, far = far, near
                if near > enter:
                    enter, entry_axis = near, axis
                if far < leave:
                    leave = far
            elif not box[axis] <= start <= box[axis + 3]:
                leave = -inf
        if enter <= leave and leave > 0 and enter < nearest:
            nearest, struck = enter, entry_axis
    if nearest == inf:
        return None
    far = max(nearest, 0.0)
    point = origin[0] + unit[0] * far, origin[1] + unit[1] * far, origin[2] + unit[2] * far
    return Hit(pos, (_LOW_FACES if unit[struck] > 0 else _HIGH_FACES)[struck], point, far)


def _sides_towards(box: Box, eye: Vec) -> list[tuple[Face, int, float]]:
    """The faces turned to the eye, with axis and plane; first the one seen most squarely."""
    sides = []
    for axis in (0, 1, 2):
        if (standoff := box[axis] - eye[axis]) > _LEAST_STANDOFF:
            sides.append((standoff, (_LOW_FACES[axis], axis, box[axis])))
        elif (standoff := eye[axis] - box[axis + 3]) > _LEAST_STANDOFF:
            sides.append((standoff, (_HIGH_FACES[axis], axis, box[axis + 3])))
    return [side for _, side in sorted(sides, reverse=True)]


def _lines_to_side(box: Box, axis: int, plane: float, eye: Vec, reach: float) -> Iterator[Vec]:
    """From the eye to each spot in reach on one face of a box."""
    u, v = (axis + 1) % 3, (axis + 2) % 3
    line = [0.0, 0.0, 0.0]
    line[axis] = plane - eye[axis]
    for share_u, share_v in _SPOTS:
        line[u] = box[u] + (box[u + 3] - box[u]) * share_u - eye[u]
        line[v] = box[v] + (box[v + 3] - box[v]) * share_v - eye[v]
        if hypot(*line) <= reach:
            yield line[0], line[1], line[2]

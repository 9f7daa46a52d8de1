"""Small questions about boxes and the cells that they cover."""

import itertools
import math
from collections.abc import Iterator

from aiplayer_world.geometry import Box, Pos, Vec


def grown(box: Box, sideways: float, upright: float) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return x0 - sideways, y0 - upright, z0 - sideways, x1 + sideways, y1 + upright, z1 + sideways


def sole(box: Box) -> Box:
    """The sliver that touches whatever the box stands on."""
    return box[0], box[1] - 0.001, box[2], box[3], box[1] + 0.001, box[5]


def overlap(a: Box, b: Box) -> bool:
    return (
        a[0] < b[3] and b[0] < a[3] and a[1] < b[4] and b[1] < a[4] and a[2] < b[5] and b[2] < a[5]
    )


def cells(box: Box) -> Iterator[Pos]:
    return itertools.product(
        range(math.floor(box[0]), math.ceil(box[3])),
        range(math.floor(box[1]), math.ceil(box[4])),
        range(math.floor(box[2]), math.ceil(box[5])),
    )


def gap(box: Box, point: Vec) -> float:
    return math.hypot(*(max(box[i] - point[i], 0, point[i] - box[i + 3]) for i in range(3)))


def entry(box: Box, origin: Vec, along: Vec) -> float:
    """The distance at which a ray enters a box: 0 from within, and infinite if it misses."""
    near, far = 0.0, math.inf
    for axis in range(3):
        low, high = box[axis] - origin[axis], box[axis + 3] - origin[axis]
        if pace := along[axis]:
            near = max(near, min(low / pace, high / pace))
            far = min(far, max(low / pace, high / pace))
        elif not low <= 0 <= high:
            return math.inf
    return near * math.hypot(*along) if near <= far else math.inf

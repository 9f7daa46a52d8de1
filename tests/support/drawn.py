"""Small worlds drawn in text, on a flat floor."""

from itertools import product
from textwrap import dedent

import numpy as np

from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain

GROUND = 64  # the first height above the floor
LEGEND = {".": "air", "#": "stone", "~": "water"}


def block_state(blocks, text):
    """The state written as in a command: `stone` or `oak_stairs[facing=east,half=top]`."""
    name, _, properties = text.rstrip("]").partition("[")
    return blocks.state(name, **dict(pair.split("=") for pair in properties.split(",") if pair))


def drawn(layers="", legend=None, *, data=None, origin=(0, GROUND, 0), floor="stone", margin=16):
    """A terrain that is `floor` below the origin and air above, with a picture at the origin.

    One string is a side view, one block deep: x runs to the right, and its last line is at the
    origin's height. A list holds views from above, lowest first: x runs to the right and z down
    the page. Columns are loaded up to `margin` blocks around the picture. The version is 26.1
    unless `data` says otherwise.
    """
    blocks = (data or load(775)).blocks
    states = {mark: block_state(blocks, text) for mark, text in (LEGEND | (legend or {})).items()}
    if isinstance(layers, str):
        picture = [[row] for row in reversed(_rows(layers))]
    else:
        picture = [_rows(layer) for layer in layers]
    width = max((len(row) for layer in picture for row in layer), default=0)
    depth = max(map(len, picture), default=0)

    x0, y0, z0 = origin
    terrain = Terrain(blocks, -64, 384)
    for cx, cz in product(_chunks(x0, width, margin), _chunks(z0, depth, margin)):
        terrain.set_column(cx, cz, _flat_column(blocks, block_state(blocks, floor), y0))
    for y, layer in enumerate(picture, y0):
        for z, row in enumerate(layer, z0):
            for x, mark in enumerate(row, x0):
                if mark != " ":
                    terrain.set(x, y, z, states[mark])
    return terrain


def _rows(text):
    return dedent(text).strip("\n").splitlines()


def _chunks(start, length, margin):
    return range((start - margin) >> 4, ((start + length + margin) >> 4) + 1)


def _flat_column(blocks, floor, ground):
    sections = [floor if y < ground else blocks.air for y in range(-64, 320, 16)]
    if ground % 16:
        top = sections[(ground + 64) >> 4] = np.full((16, 16, 16), blocks.air, np.uint16)
        top[: ground % 16] = floor
    return sections

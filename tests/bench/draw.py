"""A run's route as a picture: from above, and from the side."""

import numpy as np
from PIL import Image, ImageDraw

from aiplayer.maps.colours import block_colours
from aiplayer_world.terrain import Terrain

MARGIN, SCALE = 12, 5
AIR = (200, 225, 250)


def draw(land, data, route, path):
    """The route runs from white to red, over the terrain as it was before the run."""
    points = np.array(route)
    low = np.floor(points.min(axis=0)).astype(int) - MARGIN
    high = np.floor(points.max(axis=0)).astype(int) + MARGIN
    terrain = Terrain(data.blocks, land.min_y, land.height)
    for cx in range(low[0] >> 4, (high[0] >> 4) + 1):
        for cz in range(low[2] >> 4, (high[2] >> 4) + 1):
            if column := land.column(cx, cz):
                terrain.set_column(cx, cz, column)
    states = terrain.region(tuple(low.tolist()), tuple(high.tolist()))
    look = block_colours(data)
    colours = np.where(look.ore[:, None], look.speck, look.colour).astype(float)
    colours[~look.drawn] = AIR

    filled = look.drawn[states]
    top = len(states) - 1 - filled[::-1].argmax(axis=0)
    relief = 1 + np.clip(np.gradient(top, axis=1), -3, 3)[..., None] / 12
    above = colours[np.take_along_axis(states, top[None], 0)[0]] * relief

    # The cut follows the route: at each x, it is taken where the route was deepest.
    local = points - low
    cut = [
        int(local[np.argmin(np.abs(local[:, 0] - x - 0.5).round() * 1000 + local[:, 1]), 2])
        for x in range(states.shape[2])
    ]
    side = colours[states[::-1, cut, np.arange(len(cut))]]

    views = [(above, local[:, [0, 2]]), (side, local[:, :2] * (1, -1) + (0, len(states)))]
    picture = Image.new("RGB", (above.shape[1] * SCALE, (len(above) + len(side) + 2) * SCALE))
    offset = 0
    for pixels, line in views:
        view = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
        view = view.resize((view.width * SCALE, view.height * SCALE), Image.Resampling.NEAREST)
        pen = ImageDraw.Draw(view)
        for n in range(1, len(line)):
            fade = 255 - 255 * n // len(line)
            pen.line((line[n - 1 : n + 1] * SCALE).ravel().tolist(), (255, fade, fade), 2)
        picture.paste(view, (0, offset))
        offset += view.height + 2 * SCALE
    picture.save(path)

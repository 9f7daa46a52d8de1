"""Pictures of the land round the bot: from above, and cut level at its depth."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from aiplayer.jobs.task import Task
from aiplayer.maps.colours import BlockColours, block_colours
from aiplayer.skills.actor import Actor
from aiplayer.skills.tuning import Sight
from aiplayer_world.geometry import Vec, foot_of
from aiplayer_world.terrain import States, Terrain

WIDTH, HEIGHT = 768, 512
LEGEND = (
    "North is up, and the numbers are x and z. White arrow: the bot. Blue disc: its owner. "
    "Red ring: its target. Yellow line: its route. Violet line: the way it came underground. "
    "In a cut, rock is dark, open floor is bright, and ore is speckled."
)

_ABOVE_SCALE, _CUT_SCALE = 8, 16  # pixels to a block
_CUT_DEPTH = 12  # how far below its feet a floor is looked for
_MARGIN = 14  # pixels; what lies off the map is marked this far in from its edge
_INK, _BOT, _OWNER, _TARGET = "#10141a", "#ffffff", "#3fa9ff", "#ff5a52"
_ROUTE, _TRAIL = "#ffd84a", "#c79bff"
_SPECK_ROWS = "........ .##..##. .##..#.. ....#... .#.###.. ...##... .##...#. ........"
_SPECKS = np.array([list(row) for row in _SPECK_ROWS.split()]) == "#"

Heights = NDArray[np.int64]  # indexed [z, x]
Shades = NDArray[np.float64]
_Point = tuple[float, float]


def above(actor: Actor, task: Task | None, owners: Iterable[str] = ()) -> bytes:
    """A PNG. `owners` are marked even when the task is for none of them."""
    return survey_above(actor, task, owners).png()


def cut(actor: Actor, task: Task | None, owners: Iterable[str] = ()) -> bytes:
    return survey_cut(actor, task, owners).png()


@dataclass(frozen=True, slots=True)
class Marks:
    bot: Vec
    yaw: float
    owners: list[Vec]
    target: Vec | None
    route: list[Vec]
    trail: list[Vec]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A copy of all that a map shows, so that another thread may draw it."""

    corner: tuple[int, int]  # x and z, in the north-west
    scale: int
    colours: BlockColours
    states: States
    light: Shades
    marks: Marks

    def png(self) -> bytes:
        image = Image.fromarray(self._land())
        pen = ImageDraw.Draw(image, "RGBA")
        self._draw_grid(pen)
        self._draw_marks(pen)
        file = BytesIO()
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _land(self) -> NDArray[np.uint8]:
        (west, north), (rows, columns), scale = self.corner, self.states.shape, self.scale
        z, x = np.ogrid[north : north + rows, west : west + columns]
        # A hash of the place, so that flat ground has a grain that stays put as the bot moves.
        grain = 0.96 + (x * 73856093 ^ z * 19349663) % 97 / 1200
        blocks = self.colours.colour[self.states] * (self.light * grain)[..., None]
        pixels: NDArray[np.uint8] = blocks.clip(0, 255).astype(np.uint8)
        pixels = pixels.repeat(scale, 0).repeat(scale, 1)
        specks = _SPECKS.repeat(scale // 8, 0).repeat(scale // 8, 1)
        for row, column in np.argwhere(self.colours.ore[self.states]):
            block = pixels[row * scale : (row + 1) * scale, column * scale : (column + 1) * scale]
            block[specks] = self.colours.speck[self.states[row, column]]
        return pixels

    def _draw_grid(self, pen: ImageDraw.ImageDraw) -> None:
        (west, north), step, font = self.corner, 16 * self.scale, ImageFont.load_default(18)

        def label(x: int, y: int, text: str) -> None:
            pen.text((x, y), text, "#e8edf2", font, stroke_width=2, stroke_fill=_INK)

        for x in range(-west % 16 * self.scale, WIDTH, step):
            pen.line((x, 0, x, HEIGHT), "#ffffff1c")
            label(x + 5, 4, f"x {west + x // self.scale}")
        for y in range(-north % 16 * self.scale, HEIGHT, step):
            pen.line((0, y, WIDTH, y), "#ffffff1c")
            if y > 26:  # clear of the row of x
                label(5, y + 4, f"z {north + y // self.scale}")

    def _draw_marks(self, pen: ImageDraw.ImageDraw) -> None:
        marks = self.marks
        for way, colour, width in ((marks.trail, _TRAIL, 3), (marks.route, _ROUTE, 4)):
            if len(points := [self._pixel(each) for each in way]) > 1:
                pen.line(points, f"{_INK}a0", width + 4, "curve")
                pen.line(points, colour, width, "curve")
        if marks.target:
            middle = _kept_in(self._pixel(marks.target))
            pen.ellipse(_box(middle, 15), outline=_INK, width=8)
            pen.ellipse(_box(middle, 13), outline=_TARGET, width=4)
        for owner in marks.owners:
            middle = _kept_in(self._pixel(owner))
            pen.ellipse(_box(middle, 12), _INK)
            pen.ellipse(_box(middle, 10), _OWNER, _BOT, 2)
        (x, y), yaw = self._pixel(marks.bot), math.radians(marks.yaw)
        for colour, size in ((_INK, 19), (_BOT, 14)):
            corners = ((0, 1), (2.45, 0.95), (math.pi, 0.45), (-2.45, 0.95))
            arrow = [
                (x - math.sin(yaw + turn) * size * out, y + math.cos(yaw + turn) * size * out)
                for turn, out in corners
            ]
            pen.polygon(arrow, colour)

    def _pixel(self, point: Vec) -> _Point:
        return (point[0] - self.corner[0]) * self.scale, (point[2] - self.corner[1]) * self.scale


def survey_above(actor: Actor, task: Task | None, owners: Iterable[str] = ()) -> Sheet:
    (west, north), (columns, rows) = _frame(actor, _ABOVE_SCALE)
    colours = block_colours(actor.data)
    states, heights = _surface(actor.terrain, colours, (west, north), (columns, rows))
    unloaded = states == actor.data.blocks.unloaded
    heights[unloaded] = actor.feet[1]
    shown = _as_known(actor, states)
    for x, y, z in actor.dimension.sightings.ores:
        row, column = z - north, x - west
        if 0 <= row < rows and 0 <= column < columns and heights[row, column] == y:
            shown[row, column] = states[row, column]
    light = _relief(heights) + (heights - np.median(heights)).clip(-16, 16) * 0.008
    light[unloaded] = 1
    return Sheet((west, north), _ABOVE_SCALE, colours, shown, light, _marks(actor, task, owners))


def survey_cut(actor: Actor, task: Task | None, owners: Iterable[str] = ()) -> Sheet:
    (west, north), (columns, rows) = _frame(actor, _CUT_SCALE)
    colours, low = block_colours(actor.data), actor.feet[1] - _CUT_DEPTH
    far = west + columns, actor.feet[1] + 2, north + rows
    states = actor.terrain.region((west, low, north), far)
    known = _as_known(actor, states)
    for x, y, z in actor.dimension.sightings.ores:
        index = y - low, z - north, x - west
        if all(0 <= each < size for each, size in zip(index, states.shape, strict=True)):
            known[index] = states[index]
    head, feet = known[-1], known[-2]
    # From the feet down, so that a step with room above it is a floor.
    shown, depth = _first_seen(known[-2::-1], colours.drawn)
    wall = colours.wall[head] & colours.wall[feet]
    light = np.where(wall, 0.42, (1.15 - 0.045 * depth) * _relief(-depth))
    for level in (known[-3], head):
        shown = np.where(wall & colours.ore[level] & ~colours.ore[shown], level, shown)
    light[shown == actor.data.blocks.unloaded] = 1
    return Sheet((west, north), _CUT_SCALE, colours, shown, light, _marks(actor, task, owners))


def _frame(actor: Actor, scale: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """The north-west corner and the size, in blocks, with the bot in the middle."""
    (x, _, z), columns, rows = actor.feet, WIDTH // scale, HEIGHT // scale
    return (x - columns // 2, z - rows // 2), (columns, rows)


def _as_known(actor: Actor, states: States) -> States:
    """A copy, with no trace of ore unless the bot allows itself to scan."""
    hidden = actor.tuning.sight is Sight.VISIBLE
    return block_colours(actor.data).plain[states] if hidden else states.copy()


def _surface(
    terrain: Terrain, colours: BlockColours, corner: tuple[int, int], size: tuple[int, int]
) -> tuple[States, Heights]:
    """The top blocks, sought a section at a time so that the deep ones stay packed."""
    (west, north), (columns, rows), air = corner, size, terrain.blocks.air
    states = np.full((rows, columns), air, np.uint16)
    heights = np.full((rows, columns), terrain.min_y, np.int64)
    open_sky = np.full((rows, columns), True)
    for y in reversed(range(terrain.min_y, terrain.min_y + terrain.height, 16)):
        slab = terrain.region((west, y, north), (west + columns, y + 16, north + rows))
        sought = open_sky & (slab != air).any(0)
        states[sought], depth = _first_seen(slab[::-1, sought], colours.drawn)
        heights[sought] = y + 15 - depth
        open_sky = ~colours.drawn.take(states)
        if not open_sky.any():
            break
    return states, heights


def _first_seen(layers: States, drawn: NDArray[np.bool_]) -> tuple[States, Heights]:
    """Looking through the layers in order: the block that stops the eye, and its layer."""
    depth = drawn.take(layers).argmax(0)
    return np.take_along_axis(layers, depth[None], 0)[0], depth


def _relief(heights: Heights) -> Shades:
    """Light from the north-west."""
    north = np.diff(heights, axis=0, prepend=heights[:1])
    west = np.diff(heights, axis=1, prepend=heights[:, :1])
    shades: Shades = 1 + (north + west).clip(-3, 3) * 0.075
    return shades


def _marks(actor: Actor, task: Task | None, owners: Iterable[str]) -> Marks:
    motion, receiver = actor.world.motion, task.receiver if task else None
    players = filter(None, map(actor.world.player, filter(None, (receiver, *owners))))
    seen = [player.position for player in players]
    if task and receiver and not actor.world.player(receiver):
        seen += filter(None, [task.receiver_position(actor)])
    return Marks(
        motion.position,
        motion.yaw,
        seen,
        foot_of(actor.target) if actor.target else None,
        [motion.position, *(leg.point for leg in actor.route)],
        [foot_of(cell) for cell in actor.dimension.trail.cells],
    )


def _kept_in(point: _Point) -> _Point:
    """Drawn towards the middle until it is on the map, so that it still shows the direction."""
    dx, dy = point[0] - WIDTH / 2, point[1] - HEIGHT / 2
    over = max(1, abs(dx) / (WIDTH / 2 - _MARGIN), abs(dy) / (HEIGHT / 2 - _MARGIN))
    return WIDTH / 2 + dx / over, HEIGHT / 2 + dy / over


def _box(middle: _Point, radius: int) -> tuple[float, float, float, float]:
    return middle[0] - radius, middle[1] - radius, middle[0] + radius, middle[1] + radius

"""Walls, roofs, pillars, rooms and portal frames of earth or rock, told from the land by shape.

The game's land is bulky: nearly every block of it lies in a solid cube of three. What does not is
slender, and of that a few straight forms are as good as unknown in the wild.
"""

from typing import NamedTuple

from aiplayer_pathfinding.bitboard import Bits, Board, bits, blocks_of, grown, touching
from aiplayer_pathfinding.protection.signs import OBSIDIAN, OPEN, PLAIN_AIR, SPIKY, STUFF, Marks
from aiplayer_world.search import Mask

MARGIN = 6  # cells on each side of the box that are only looked at
_EAVES = 2  # blocks; so far under a roof is still outdoors
_LOW_WALL = 3  # blocks in a row, without the corners
_CURVED_WALL = 8  # blocks of its crest
_TOWER = 4  # blocks high; the wild has lower pillars
_ROOM = 3  # blocks each way


class Shapes(NamedTuple):
    built: Bits = 0
    roofs: Bits = 0  # of the built
    doubtful: Bits = 0


def find_shapes(board: Board, forms: Marks, under_sky: Mask) -> Shapes:
    """In a box of `Signs.forms`."""
    scene = _Scene(board, forms, under_sky)
    if not scene.open:
        return Shapes()
    rooms = scene.rooms()
    built = scene.frames()
    doubtful = 0
    if scene.slender:
        low_walls, corners = scene.low_walls()
        roofs = scene.roofs()
        sure = scene.walls() | scene.pillars(_TOWER) | corners | roofs & grown(rooms, board.axes)
        built |= board.flood(sure, scene.slender, corners=True) | scene.floating(roofs)
        doubtful = board.flood(roofs | scene.pillars(2) | scene.partitions(), scene.slender)
        doubtful |= board.flood(low_walls, scene.narrow)
    return Shapes(built, built & scene.open << board.up, doubtful | rooms)


class _Scene:
    def __init__(self, board: Board, forms: Marks, under_sky: Mask) -> None:
        self.board, self.forms = board, forms
        east, south, up = board.axes
        self.open = bits(forms & OPEN) & board.inside(1)
        self.stuff = bits(forms & STUFF) & board.inside(3)
        self.sky = self.outdoors = bits(under_sky) & self.open
        for _ in range(_EAVES):
            self.outdoors = touching(self.outdoors, board.level) & self.open
        filled = board.inside(0) & ~self.open
        self.bulk = blocks_of(filled, (east, 3), (south, 3), (up, 3))
        self.slender = self.stuff & ~self.bulk
        self.narrow = self.slender and self.slender & ~blocks_of(filled, (east, 3), (south, 3))
        self.bearings = (east, south), (south, east)  # across a wall, and along it

    def thin(self, across: int, thickness: int, light: Bits) -> Bits:
        """The first cell of so many, with open air on both sides and `light` on one."""
        cells = self.narrow & self.narrow >> (thickness - 1) * across
        far = thickness * across
        return cells & self.open << across & self.open >> far & (light << across | light >> far)

    def walls(self) -> Bits:
        """Three long and two high, outdoors: caves have many such slabs."""
        up, walls = self.board.up, 0
        for across, along in self.bearings:
            thin = self.thin(across, 1, self.outdoors)
            # A small hut's wall is thin only between its corners.
            faced = self.narrow & (self.outdoors << across | self.outdoors >> across)
            walls |= blocks_of(faced, (along, 3), (up, 2)) & blocks_of(thin, (up, 2))
            walls |= blocks_of(self.thin(across, 2, self.outdoors), (along, 4), (up, 2))
        return walls | self.curved_walls()

    def partitions(self) -> Bits:
        """Walls out of the daylight."""
        first, second = (
            blocks_of(self.thin(across, 1, self.open), (along, 4), (self.board.up, 3))
            for across, along in self.bearings
        )
        return first | second

    def curved_walls(self) -> Bits:
        """Round, slanting, or stepping up a hill: a long crest with air on both sides."""
        board, (east, south, up) = self.board, self.board.axes
        ways = (east, south, south + east, south - east)
        thin = 0
        for across in ways:
            thin |= self.thin(across, 1, self.outdoors)
        tall = thin & thin << up & self.sky >> up
        if tall.bit_count() < _CURVED_WALL or not (tall := tall & ~bits(self.forms & SPIKY)):
            return 0
        parts = board.parts(tall, self.narrow, corners=True)
        return sum(part for part in parts if (part & tall).bit_count() >= _CURVED_WALL)

    def pillars(self, height: int) -> Bits:
        east, south, up = self.board.axes
        posts = 0
        for girth in (1, 2):
            across, along = (self.thin(way, girth, self.outdoors) for way in (east, south))
            far = girth - 1
            shafts = across & across >> far * south & along & along >> far * east
            posts |= blocks_of(shafts, (up, max(height, 2 + far)))
        return posts and posts & ~bits(self.forms & SPIKY)

    def low_walls(self) -> tuple[Bits, Bits]:
        """Rows one block high, and the corners where two meet. The land has the rows at times."""
        tops = self.sky >> self.board.up
        rows = [
            blocks_of(self.thin(across, 1, self.outdoors) & tops, (along, _LOW_WALL))
            for across, along in self.bearings
        ]
        east, south = self.board.level
        corners = self.narrow & touching(rows[0], (south,)) & touching(rows[1], (east,))
        return rows[0] | rows[1], corners

    def roofs(self) -> Bits:
        east, south, up = self.board.axes
        ceilings = self.slender & self.open << up & (self.sky >> up | self.sky >> 2 * up)
        roofs = blocks_of(ceilings, (east, 3), (south, 3))
        return roofs and roofs & ~bits(self.forms & SPIKY)

    def floating(self, roofs: Bits) -> Bits:
        """Those that the land does not hold up: they lie on logs, or reach out of the box."""
        land = grown(self.bulk & self.stuff, self.board.axes) if roofs else 0
        parts = self.board.parts(roofs, self.slender, corners=True)
        return sum(part for part in parts if not part & land)

    def rooms(self) -> Bits:
        """The shell of a hollow with a square corner, a flat floor and a flat ceiling."""
        east, south, up = self.board.axes
        air = bits(self.forms & PLAIN_AIR) & self.open & ~self.sky
        air = blocks_of(air, (east, _ROOM), (south, _ROOM), (up, 2))
        if not air:
            return 0
        shut = self.board.inside(2) & ~self.open
        squares = (east, _ROOM), (south, _ROOM)
        floors, ceilings = (blocks_of(air & flat, *squares) for flat in (shut << up, shut >> up))
        west_east, north_south = (
            blocks_of(air & shut << across, (along, _ROOM), (up, 2))
            | blocks_of(air & shut >> across, (along, _ROOM), (up, 2))
            for across, along in self.bearings
        )
        edges = west_east & north_south
        corners = self.board.flood(edges & floors, edges) & ceilings
        return corners and grown(self.board.flood(corners, air), self.board.axes) & self.stuff

    def frames(self) -> Bits:
        """Obsidian in a post beside an opening, with a sill of it. Lava makes only sheets."""
        obsidian = bits(self.forms & OBSIDIAN) & self.stuff
        east, south, up = self.board.axes
        posts = obsidian & obsidian >> up & obsidian >> 2 * up  # the foot of three
        if not posts:
            return 0
        opening = blocks_of(self.open, (up, 3)) & obsidian << up
        slim = obsidian & ~blocks_of(obsidian, (east, 2), (south, 2), (up, 2))
        feet = 0
        for along in self.board.level:
            sill = blocks_of(opening, (along, 2))
            feet |= posts & (sill << along | sill >> along)
        return self.board.flood(feet, slim, corners=True)

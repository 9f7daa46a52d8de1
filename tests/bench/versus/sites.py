"""The middle of each real save, as the chunk packets that a server would send for it."""

from functools import cache
from itertools import product

from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.view.chunks import chunk_packet
from aiplayer_protocol.codec import Direction, State, codec
from tests.bench.walks import WORLDS, RememberedLand, dry_point
from tests.support.walks import VERSION

VIEW_DISTANCE = 8


class Site:
    def __init__(self, land, view_distance=VIEW_DISTANCE):
        self.land = land
        x, z = land.spawn()
        near = range(-view_distance, view_distance + 1)
        square = [((x >> 4) + dx, (z >> 4) + dz) for dx, dz in product(near, repeat=2)]
        self._level = Sandbox(VERSION, land).level
        self.columns = [column for column in square if self._level.load(column)]
        self.packets = [self.packet(column) for column in self.columns]

    def packet(self, column, **changes):
        fields = chunk_packet(self._level, column, VERSION.features) | changes
        return codec(VERSION).encode(State.PLAY, Direction.TO_CLIENT, "map_chunk", fields)

    def dry_point(self, x, z):
        """The feet of a player on dry ground, or None. The outermost columns do not count."""
        around = product(((x >> 4) - 1, (x >> 4) + 1), ((z >> 4) - 1, (z >> 4) + 1))
        return dry_point(self.land, x, z) if set(around) <= set(self.columns) else None

    def draw_point(self, rng):
        while True:
            cx, cz = rng.choice(self.columns)
            if point := self.dry_point(16 * cx + rng.randrange(16), 16 * cz + rng.randrange(16)):
                return point


@cache
def sites():
    return {world: Site(RememberedLand(world)) for world in WORLDS}

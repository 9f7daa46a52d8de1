"""The sheet of a nether portal, and a player's place in it."""

from itertools import count, takewhile
from typing import NamedTuple

from aiplayer_world.geometry import Box, Pos, Vec
from aiplayer_world.terrain import Terrain

PORTAL = "nether_portal"
LONGEST_SIDE = 21


def along(axis: str, start: Pos, across: int, up: int = 0, through: int = 0) -> Pos:
    """The cell so far from `start`, for a portal whose width lies on that axis."""
    x, y, z = start
    return (x + across, y + up, z + through) if axis == "x" else (x + through, y + up, z + across)


class Sheet(NamedTuple):
    corner: Pos  # the lowest, to the north-west
    axis: str
    width: int
    height: int

    def share_of(self, body: Box) -> Vec:
        """From 0 to 1 across and up the room that a body has, and its blocks off the middle."""
        x, y, z = (low - corner for low, corner in zip(body[:3], self.corner, strict=True))
        across, through = (x, z) if self.axis == "x" else (z, x)
        wide, tall = _size(body)
        up = _share(y, self.height - tall)
        return _share(across, self.width - wide), up, through + wide / 2 - 0.5

    def place_at(self, share: Vec, body: Box) -> Vec:
        """The feet of a body that has this share."""
        (x, y, z), (wide, tall) = self.corner, _size(body)
        across, through = wide / 2 + (self.width - wide) * share[0], 0.5 + share[2]
        dx, dz = (across, through) if self.axis == "x" else (through, across)
        return x + dx, y + max(0.0, self.height - tall) * share[1], z + dz


def sheet_at(terrain: Terrain, pos: Pos) -> Sheet:
    state, axis = terrain.get(*pos), terrain.properties(pos)["axis"]

    def reach(across: int, up: int) -> int:
        steps = takewhile(
            lambda n: (
                n < LONGEST_SIDE and terrain.get(*along(axis, pos, across * n, up * n)) == state
            ),
            count(1),
        )
        return len(list(steps))

    back, down = reach(-1, 0), reach(0, -1)
    corner = along(axis, pos, -back, -down)
    return Sheet(corner, axis, back + 1 + reach(1, 0), down + 1 + reach(0, 1))


def framed(terrain: Terrain, pos: Pos, state: int) -> int | None:
    """A portal block goes out at a gap in its plane, and so in turn does the whole sheet."""
    blocks = terrain.blocks
    axis, holds = (
        blocks.properties(state)["axis"],
        (state, blocks.state("obsidian"), blocks.unloaded),
    )
    edges = (along(axis, pos, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return state if all(terrain.get(*edge) in holds for edge in edges) else None


def _size(body: Box) -> tuple[float, float]:
    return body[3] - body[0], body[4] - body[1]


def _share(offset: float, room: float) -> float:
    return max(0.0, min(offset / room, 1.0)) if room > 0 else 0.0

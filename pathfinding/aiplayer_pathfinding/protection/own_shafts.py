"""The bot's shafts, from one login to the next.

The cobblestone that it has filled one with would look like a build, and shut it in if it logged in
on top of it.
"""

from collections.abc import Iterator

from aiplayer_pathfinding.protection.signs import Signs
from aiplayer_world.geometry import SIDES, Pos, beside
from aiplayer_world.landmarks import Landmarks
from aiplayer_world.terrain import Terrain

_MOST_SHAFTS = 48
_RUBBLE = ("cobblestone", "cobbled_deepslate")


class OwnShafts:
    def __init__(self, terrain: Terrain, signs: Signs, landmarks: Landmarks) -> None:
        self._terrain, self._signs, self._landmarks = terrain, signs, landmarks
        self.open: set[Pos] = set()  # their cells, lids too, until they are filled in
        self._known: set[Pos] = set()  # the tops of those that need not be recalled

    def note(self, cell: Pos) -> None:
        """As a part of a shaft, which it begins or lengthens."""
        shafts, (x, y, z) = self._landmarks.shafts, cell
        top = bottom = y
        for at, low in list(shafts.items()):
            if (at[0], at[2]) == (x, z) and low - 1 <= y <= at[1] + 1:
                top, bottom = max(top, at[1]), min(bottom, low)
                del shafts[at]
        shafts[x, top, z] = bottom
        self._known.add((x, top, z))
        if len(shafts) > _MOST_SHAFTS:
            del shafts[next(iter(shafts))]

    def recall(self) -> Iterator[Pos]:
        """Once for each that is in view: note its open cells, and give the blocks put into it."""
        terrain = self._terrain
        for (x, top, z), bottom in self._landmarks.shafts.items():
            if (x, top, z) in self._known or not terrain.loaded(x, z):
                continue
            self._known.add((x, top, z))
            hollow = False
            for cell in ((x, y, z) for y in range(max(bottom, terrain.min_y), top + 1)):
                is_lid, hollow = hollow, terrain.name(cell) == "air"
                if hollow:
                    self.open.add(cell)
                elif self._is_filling(cell, (*_RUBBLE, "dirt") if is_lid else _RUBBLE):
                    if is_lid:
                        self.open.add(cell)
                    yield cell

    def _is_filling(self, cell: Pos, blocks: tuple[str, ...]) -> bool:
        """Beside a built block it may be part of a floor that somebody has laid since."""
        around = (self._terrain.get(*beside(cell, side)) for side in SIDES)
        return self._terrain.name(cell) in blocks and not any(map(self._signs.made.item, around))

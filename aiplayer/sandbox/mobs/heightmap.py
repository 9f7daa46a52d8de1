"""How high some kinds of block reach, worked out for a column when it is asked for."""

import numpy as np
from numpy.typing import NDArray

from aiplayer_world.geometry import Column
from aiplayer_world.terrain import Terrain


class Heightmap:
    def __init__(self, terrain: Terrain, counts: NDArray[np.bool_]) -> None:
        self._terrain, self._counts = terrain, counts  # by block state
        self._known: dict[Column, NDArray[np.int16]] = {}
        terrain.block_listeners.append(lambda pos, *_: self._forget(pos[0] >> 4, pos[2] >> 4))
        terrain.column_listeners.append(self._forget)

    def of(self, cx: int, cz: int) -> NDArray[np.int16]:
        """The y just above the highest such block, indexed [z, x]."""
        if (cx, cz) not in self._known:
            terrain = self._terrain
            heights = self._known[cx, cz] = np.full((16, 16), terrain.min_y, np.int16)
            for base in reversed(range(terrain.min_y, terrain.min_y + terrain.height, 16)):
                cells = self._counts.take(terrain.section(cx, base >> 4, cz))
                if cells.any():
                    cells = np.broadcast_to(cells, (16, 16, 16))
                    tops = base + 16 - cells[::-1].argmax(axis=0)
                    np.maximum(heights, tops.astype(np.int16), out=heights, where=cells.any(axis=0))
                    if heights.min() > terrain.min_y:
                        break
        return self._known[cx, cz]

    def _forget(self, cx: int, cz: int) -> None:
        self._known.pop((cx, cz), None)

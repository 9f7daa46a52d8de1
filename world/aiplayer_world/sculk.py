"""Where the sculk sensors and shriekers of the loaded land are."""

from collections.abc import Iterator
from itertools import product

from aiplayer_world.geometry import Column, Pos
from aiplayer_world.search import blocks_in_section, may_hold
from aiplayer_world.terrain import Terrain

SHRIEKER = "sculk_shrieker"
# Blocks within which each hears: a sensor a step or a dig, and a shrieker a sensor.
HEARING = {"sculk_sensor": 8, "calibrated_sculk_sensor": 16, SHRIEKER: 8}
KEENEST = max(HEARING.values())


def within(a: Pos, b: Pos, blocks: float) -> bool:
    """The game measures from block to block, and rock muffles nothing."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2 <= blocks * blocks


class Listeners:
    """A column is looked through when it is first asked about."""

    def __init__(self, terrain: Terrain) -> None:
        self.changes = 0  # goes up when one is set, broken or armed
        self._terrain = terrain
        blocks = terrain.blocks
        self._mask = blocks.mask(name for name in HEARING if name in blocks.by_name)
        self._by_column: dict[Column, list[Pos]] = {}
        terrain.block_listeners.append(self._block_changed)
        terrain.column_listeners.append(self._column_changed)

    def close(self) -> None:
        self._terrain.block_listeners.remove(self._block_changed)
        self._terrain.column_listeners.remove(self._column_changed)

    def around(self, pos: Pos, blocks: int) -> Iterator[Pos]:
        x, _, z = pos
        along = (range((at - blocks) >> 4, ((at + blocks) >> 4) + 1) for at in (x, z))
        for cx, cz in product(*along):
            yield from (each for each in self.in_column((cx, cz)) if within(each, pos, blocks))

    def in_column(self, column: Column) -> list[Pos]:
        if column not in self._by_column:
            if column not in self._terrain.columns:
                return []
            self._by_column[column] = list(self._find(*column))
        return self._by_column[column]

    def can_summon(self, pos: Pos) -> bool:
        """A shrieker that a player has set, or that has grown since, calls no warden."""
        return self._terrain.properties(pos).get("can_summon") == "true"

    def _find(self, cx: int, cz: int) -> Iterator[Pos]:
        terrain = self._terrain
        for sy in range(terrain.min_y >> 4, (terrain.min_y + terrain.height) >> 4):
            if may_hold(terrain, (cx, sy, cz), self._mask):
                found = blocks_in_section(terrain, (cx, sy, cz), self._mask)
                yield from ((x, y, z) for x, y, z in found.tolist())

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        if self._mask[old] or self._mask[new]:
            blocks = self._terrain.blocks
            kinds = {(blocks.name(s), blocks.properties(s).get("can_summon")) for s in (old, new)}
            if len(kinds) > 1:
                self.changes += 1
                self._column_changed(pos[0] >> 4, pos[2] >> 4)

    def _column_changed(self, cx: int, cz: int) -> None:
        self._by_column.pop((cx, cz), None)

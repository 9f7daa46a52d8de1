"""Keeps one client's copy of the terrain up to date: whole columns, then block updates."""

import itertools
import math
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiplayer.sandbox.level import Level, column_at
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.view.fields import xyz
from aiplayer.sandbox.view.signs import block_entity
from aiplayer_protocol.features import Features
from aiplayer_protocol.sections import write_section
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Column, Pos
from aiplayer_world.terrain import States

STARTING_RATE = 9.0  # columns a tick
OPEN_BATCHES = 10
NEAR_BLOCKS = 24  # Changes further away cannot bear on what the player does next.
LID_BLOCKS = 64

_UNLIT = ("skyLightMask", "blockLightMask", "emptySkyLightMask", "emptyBlockLightMask")


@cache
def _filled(blocks: Blocks) -> NDArray[np.bool_]:
    return ~blocks.mask(("air", "cave_air", "void_air"))


def _biome_ids(cells: bytes) -> int | NDArray[np.uint8]:
    return cells[0] if len(cells) == 1 else np.frombuffer(cells, np.uint8)


@lru_cache(maxsize=256)
def _uniform_section(blocks: Blocks, state: int, biomes: bytes, features: Features) -> bytes:
    non_air, fluids = 4096 * int(_filled(blocks)[state]), 4096 * bool(blocks.fluid[state])
    return write_section(state, non_air, fluids, _biome_ids(biomes), features)


def _section(blocks: Blocks, states: int | States, biomes: bytes, features: Features) -> bytes:
    if isinstance(states, int):
        return _uniform_section(blocks, states, biomes, features)
    indexes = states.astype(np.intp)  # once, or each look-up would
    non_air = int(np.count_nonzero(_filled(blocks).take(indexes)))
    fluids = int(np.count_nonzero(blocks.fluid.take(indexes)))
    return write_section(indexes, non_air, fluids, _biome_ids(biomes), features)


def chunk_packet(level: Level, column: Column, features: Features) -> dict[str, Any]:
    terrain, (cx, cz) = level.terrain, column
    heights = range(terrain.min_y >> 4, (terrain.min_y + terrain.height) >> 4)
    sections = [terrain.section(cx, sy, cz) for sy in heights]
    if level.anti_xray:
        level.load_around((cx * 16, 0, cz * 16))
        disguised = level.anti_xray.disguise(cx, cz)
        sections[: len(disguised)] = disguised
    parts = (
        _section(terrain.blocks, each, biomes, features)
        for each, biomes in zip(sections, level.biomes.column(cx, cz), strict=True)
    )
    return {
        "x": cx,
        "z": cz,
        "heightmaps": [] if features.heightmap_list else {},
        "chunkData": b"".join(parts),
        "blockEntities": [
            block_entity(level, at, features) for at in level.displays.signs_in(column)
        ],
        **{name: [] for name in ("skyLight", "blockLight", *_UNLIT)},
    }


@cache
def _offsets_in_view(distance: int) -> list[Column]:
    """Vanilla's rounded view, nearest first."""
    square = itertools.product(range(-distance, distance + 1), repeat=2)
    inside = [(x, z) for x, z in square if math.hypot(abs(x) - 1, abs(z) - 1) < distance]
    return sorted(inside, key=lambda offset: math.hypot(*offset))


class ChunkView:
    def __init__(self, seat: PlayerConnection, distance: int) -> None:
        self.sent: set[Column] = set()
        self._seat = seat
        self._level = seat.level
        self.distance = distance
        self._centre: Column | None = None
        self._waiting: list[Column] = []  # nearest last
        self._updates: list[tuple[Pos, int]] = []  # in order, as `Unseen` counts on
        self._rewritten: dict[Column, None] = {}
        self._written: list[Pos] = []  # signs
        self._rate = STARTING_RATE
        self._quota = 0.0
        self._open_batches, self._most_batches = 0, 1
        self._level.terrain.block_listeners.append(self._block_changed)
        self._level.terrain.column_listeners.append(self._column_changed)
        self._level.containers.lid_listeners.append(self._lid_moved)
        self._level.displays.sign_listeners.append(self._sign_written)

    def close(self) -> None:
        self._level.terrain.block_listeners.remove(self._block_changed)
        self._level.terrain.column_listeners.remove(self._column_changed)
        self._level.containers.lid_listeners.remove(self._lid_moved)
        self._level.displays.sign_listeners.remove(self._sign_written)
        self.start_over()

    def start_over(self) -> None:
        """As vanilla does at a respawn: no word of what is unloaded, and all is sent again."""
        for column in self.sent:
            self._level.unwatch(column)
        self.sent.clear()
        self._centre = None

    def keep_only(self, wanted: Collection[Column]) -> None:
        for column in sorted(self.sent.difference(wanted)):
            self.sent.remove(column)
            self._level.unwatch(column)
            self._seat.send("unload_chunk", {"chunkX": column[0], "chunkZ": column[1]})

    @property
    def complete(self) -> bool:
        return self._centre == column_at(self._seat.player.motion.position) and not self._waiting

    def set_distance(self, distance: int) -> None:
        self.distance, self._centre = distance, None

    def batch_received(self, fields: Fields) -> None:
        rate = fields["chunksPerTick"]
        self._rate = 0.01 if math.isnan(rate) else max(0.01, min(rate, 64))
        self._open_batches = max(0, self._open_batches - 1)
        self._most_batches = OPEN_BATCHES

    def resend(self, pos: Pos) -> None:
        """Tells the client at the next tick what stands at `pos`, changed or not."""
        if (pos[0] >> 4, pos[2] >> 4) in self.sent:
            self._updates.append((pos, self._level.terrain.get(*pos)))

    def reveal(self, pos: Pos) -> None:
        if self._level.anti_xray:
            for near in self._level.anti_xray.revealed_by(pos):
                self.resend(near)

    def tick(self) -> None:
        seat = self._seat
        for pos, state in self._updates:
            seat.send("block_change", {"location": xyz(pos), "type": state})
        self._updates.clear()
        for column in self._rewritten:
            seat.send("map_chunk", chunk_packet(self._level, column, seat.features))
        self._rewritten.clear()
        for pos in filter(self._level.displays.signs.get, self._written):
            seat.send("tile_entity_data", block_entity(self._level, pos, seat.features))
        self._written.clear()
        if ping := seat.unseen.ping_due(self._level.ticks):
            seat.send("ping", {"id": ping})
        centre = column_at(seat.player.motion.position)
        if centre != self._centre:
            self._recentre(centre)
        if self._waiting and self._open_batches < self._most_batches:
            self._send_batch()

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        self.resend(pos)
        if old != new and math.dist(pos, self._seat.player.motion.position) < NEAR_BLOCKS:
            self._seat.unseen.note(self._level.ticks, pos, old)
        if self._level.anti_xray and self._level.anti_xray.opens(old, new):
            self.reveal(pos)

    def _column_changed(self, cx: int, cz: int) -> None:
        if (cx, cz) in self.sent:
            self._rewritten[cx, cz] = None

    def _sign_written(self, pos: Pos) -> None:
        if column_at(pos) in self.sent:
            self._written.append(pos)

    def _lid_moved(self, pos: Pos, viewers: int) -> None:
        if math.dist(pos, self._seat.player.motion.position) < LID_BLOCKS:
            block = self._level.data.blocks.type(self._level.terrain.get(*pos))
            event = {"location": xyz(pos), "byte1": 1, "byte2": viewers, "blockId": block.id}
            self._seat.send("block_action", event)

    def _recentre(self, centre: Column) -> None:
        cx, cz = self._centre = centre
        self._seat.send("update_view_position", {"chunkX": cx, "chunkZ": cz})
        wanted = [(cx + dx, cz + dz) for dx, dz in _offsets_in_view(self.distance)]
        self.keep_only(wanted)
        self._waiting = [column for column in reversed(wanted) if column not in self.sent]
        self._level.load_around(self._seat.player.motion.position)

    def _send_batch(self) -> None:
        seat = self._seat
        self._quota = min(self._quota + self._rate, max(1.0, self._rate))
        batch = []
        while self._waiting and self._quota >= 1:
            if self._level.load(column := self._waiting.pop()):
                batch.append(column)
                self._quota -= 1
        announced = bool(batch) and seat.features.chunk_batches
        if announced:
            seat.send("chunk_batch_start", {})
        for column in batch:
            self.sent.add(column)
            self._level.watch(column)
            seat.send("map_chunk", chunk_packet(self._level, column, seat.features))
        if announced:
            self._open_batches += 1
            seat.send("chunk_batch_finished", {"batchSize": len(batch)})

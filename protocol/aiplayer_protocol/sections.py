"""A chunk's sections: cubes of 16 blocks, stored as a palette and indexes packed into longs."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.features import Features
from aiplayer_protocol.primitives import Cursor, read_varint, write_varint

BLOCKS, BIOMES = 4096, 64
MIN_BLOCK_BITS, MAX_BLOCK_PALETTE_BITS, MAX_BIOME_PALETTE_BITS = 4, 8, 3
# Every supported version has between 2**14 and 2**15 block states.
GLOBAL_BITS = 15
MAX_BITS = 16
# Past the states of every version, so the world takes it for a block that it does not know.
NO_STATE = 0xFFFF
_NIBBLES = np.array([(byte & 15, byte >> 4) for byte in range(256)]).ravel()


@dataclass(slots=True)  # not frozen, which takes four times as long to make
class PackedSection:
    """A section as it arrived. Most are never looked into, so unpacking waits."""

    palette: Sequence[int] | None  # None: the longs hold the states themselves
    bits: int
    longs: bytes = field(repr=False)

    def unpack(self) -> NDArray[np.uint16]:
        """The block states, indexed [y, z, x]. An index past the palette gives NO_STATE."""
        longs = np.frombuffer(self.longs, ">u8")
        if self.palette is None:
            return unpack_longs(longs, self.bits, BLOCKS).reshape(16, 16, 16)
        palette = np.array([*self.palette, NO_STATE], np.uint16)
        if self.bits == MIN_BLOCK_BITS:  # as in most sections: one look-up gives a byte's two
            pairs = palette.take(_NIBBLES, mode="clip").view(np.uint32)
            states = pairs.take(longs.astype("<u8").view(np.uint8)).view(np.uint16)
        else:
            states = palette.take(_entries(longs, self.bits, BLOCKS), mode="clip")
        return states.reshape(16, 16, 16)


# A section's palette, bits and longs. Each biome fills a cube of 4 blocks.
PackedBiomes = tuple[Sequence[int] | None, int, bytes]


def biome_in(packed: PackedBiomes, x: int, y: int, z: int) -> int | None:
    """The id of the biome at a block. None for an index past the palette."""
    palette, bits, longs = packed
    cell = (y >> 2 & 3) * 16 + (z >> 2 & 3) * 4 + (x >> 2 & 3)
    entry = int(unpack_longs(np.frombuffer(longs, ">u8"), bits, BIOMES)[cell]) if bits else 0
    if palette is None:
        return entry
    return palette[entry] if entry < len(palette) else None


def read_sections(
    data: bytes, count: int, features: Features, biomes: list[PackedBiomes] | None = None
) -> list[int | PackedSection]:
    """The blocks of `count` sections, bottom first; a uniform section is its one state.

    Their biomes are added to `biomes`. Bytes after them are ignored: older servers pad the buffer.
    """
    cursor = Cursor(data)
    sections: list[int | PackedSection] = []
    counts = 4 if features.section_fluid_count else 2
    # Bytes that repeat those of the section below are not read again: the sky, and most biomes.
    blocks_were = biome_was = b""
    for _ in range(count):
        if blocks_were and data.startswith(blocks_were, cursor.at):
            cursor.at += len(blocks_were)
        else:
            start = cursor.at
            cursor.take(counts)
            blocks = _read_blocks(cursor, features)
            blocks_were = data[start : cursor.at]
        if biome_was and data.startswith(biome_was, cursor.at):
            cursor.at += len(biome_was)
        else:
            start = cursor.at
            biome = _read_biomes(cursor, features)
            biome_was = data[start : cursor.at]
        sections.append(blocks)
        if biomes is not None:
            biomes.append(biome)
    return sections


def write_section(
    blocks: int | NDArray[Any],
    non_air: int,
    fluids: int,
    biome: int | NDArray[Any],
    features: Features,
) -> bytes:
    """Each of `blocks` and `biome` is one id, or ids indexed [y, z, x]: of up to 8 biomes."""
    out = bytearray(struct.pack(">h", non_air))
    if features.section_fluid_count:
        out += struct.pack(">h", fluids)
    _write_container(out, blocks, features)
    _write_container(out, biome, features, least_bits=1)
    return bytes(out)


def unpack_longs(longs: NDArray[Any], bits: int, count: int) -> NDArray[np.uint16]:
    """`count` numbers of up to 16 bits. They fill each long from its low bit, and span none."""
    if not 0 < bits <= MAX_BITS or len(longs) < _longs_needed(bits, count):
        raise ProtocolError(f"{len(longs)} longs do not hold {count} entries of {bits} bits")
    return _entries(longs, bits, count).astype(np.uint16)


def _entries(longs: NDArray[Any], bits: int, count: int) -> NDArray[np.int64]:
    entries = longs.astype(np.int64).repeat(64 // bits)[:count]
    entries >>= _shift_of_each(bits, count)
    entries &= (1 << bits) - 1
    return entries


@cache
def _shift_of_each(bits: int, count: int) -> NDArray[np.int64]:
    return np.resize(_shifts(bits).astype(np.int64), count)


def _pack_longs(values: NDArray[Any], bits: int) -> bytes:
    if bits == MIN_BLOCK_BITS:  # as in most sections: two to a byte, with no padding
        pairs = (values[::2] | values[1::2] << 4).astype(np.uint8)
        return bytes(pairs.view("<u8").astype(">u8").data)
    padded = np.zeros((_longs_needed(bits, len(values)), 64 // bits), np.uint64)
    padded.ravel()[: len(values)] = values
    return bytes((padded @ (np.uint64(1) << _shifts(bits))).astype(">u8").data)


def _shifts(bits: int) -> NDArray[np.uint64]:
    return np.arange(0, 64 // bits * bits, bits, dtype=np.uint64)


def _longs_needed(bits: int, count: int) -> int:
    return -(-count // (64 // bits)) if bits else 0


def _read_blocks(cursor: Cursor, features: Features) -> int | PackedSection:
    bits = cursor.take(1)[0]
    if bits:
        bits = max(bits, MIN_BLOCK_BITS)
    palette = _read_palette(cursor, bits, MAX_BLOCK_PALETTE_BITS)
    longs = _read_longs(cursor, bits, BLOCKS, features)
    if palette is not None and len(palette) == 1:
        return palette[0]
    return PackedSection(palette, bits, longs)


def _read_biomes(cursor: Cursor, features: Features) -> PackedBiomes:
    bits = cursor.take(1)[0]
    palette = _read_palette(cursor, bits, MAX_BIOME_PALETTE_BITS)
    return palette, bits, _read_longs(cursor, bits, BIOMES, features)


def _read_palette(cursor: Cursor, bits: int, max_palette_bits: int) -> tuple[int, ...] | None:
    if bits > MAX_BITS:
        raise ProtocolError(f"a section has entries of {bits} bits")
    if bits > max_palette_bits:
        return None
    size = read_varint(cursor) if bits else 1
    if not 0 < size <= 1 << bits:
        raise ProtocolError(f"a palette of {size} does not suit entries of {bits} bits")
    palette = tuple(map(read_varint, [cursor] * size))  # the collector soon ignores such a tuple
    if min(palette) < 0 or max(palette) > NO_STATE:
        raise ProtocolError("a palette holds an id that is out of range")
    return palette


def _read_longs(cursor: Cursor, bits: int, entries: int, features: Features) -> bytes:
    needed = _longs_needed(bits, entries)
    count = read_varint(cursor) if features.section_long_count else needed
    if count < needed:
        raise ProtocolError(f"a section has {count} longs where {needed} are needed")
    return cursor.take(8 * count)[: 8 * needed] if count else b""


def _distinct(values: NDArray[np.intp]) -> list[int]:
    """In order. Much quicker than sorting or counting them."""
    seen = np.zeros(values.max() + 1, np.bool_)
    seen[values] = True
    distinct: list[int] = seen.nonzero()[0].tolist()
    return distinct


def _write_container(
    out: bytearray,
    entries: int | NDArray[Any],
    features: Features,
    least_bits: int = MIN_BLOCK_BITS,
) -> None:
    values = np.asarray(entries, np.intp).ravel()
    palette = [entries] if isinstance(entries, int) else _distinct(values)
    bits = max((len(palette) - 1).bit_length(), least_bits)
    if len(palette) == 1:
        bits, header, longs = 0, palette, b""
    elif bits > MAX_BLOCK_PALETTE_BITS:
        bits, header, longs = GLOBAL_BITS, [], _pack_longs(values, GLOBAL_BITS)
    else:
        index_of = np.zeros(palette[-1] + 1, np.uint8)
        index_of[palette] = np.arange(len(palette))
        header, longs = [len(palette), *palette], _pack_longs(index_of.take(values), bits)
    if features.section_long_count:
        header.append(len(longs) // 8)
    out.append(bits)
    for number in header:
        write_varint(out, number)
    out += longs

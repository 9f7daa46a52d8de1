"""Region files written by hand, after the format's public description."""

import struct
import zlib

import numpy as np

from aiplayer_protocol import nbt


def section(y, names, indexes=None):
    """A section whose palette is `names`; `indexes` are 4096 numbers into it, in y, z, x order."""
    states = {"palette": [_entry(name) for name in names]}
    if indexes is not None:
        bits = max(4, (len(names) - 1).bit_length())
        each = 64 // bits
        longs = [
            sum(index << bits * place for place, index in enumerate(indexes[start : start + each]))
            for start in range(0, 4096, each)
        ]
        states["data"] = np.array(longs, np.uint64).view(np.int64)
    return {"Y": nbt.Byte(y), "block_states": states, "biomes": {"palette": ["minecraft:plains"]}}


def _entry(name):
    name, properties = (name, {}) if isinstance(name, str) else name
    return {"Name": f"minecraft:{name}"} | ({"Properties": properties} if properties else {})


def chunk(sections, status="minecraft:full"):
    return nbt.dumps({"Status": status, "sections": sections})


def region(chunks, compression=2, pack=zlib.compress):
    """The bytes of a region file, given the NBT of chunks by their x and z within it."""
    header, body = bytearray(8192), b""
    for (x, z), raw in chunks.items():
        packed = pack(raw)
        stored = struct.pack(">IB", len(packed) + 1, compression) + packed
        stored += bytes(-len(stored) % 4096)
        place = (2 + len(body) // 4096) << 8 | len(stored) // 4096
        struct.pack_into(">I", header, 4 * (z * 32 + x), place)
        body += stored
    return bytes(header) + body

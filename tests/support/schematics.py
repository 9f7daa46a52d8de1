"""Buildings that people saved, as blocks by place, to be set into a flat land any way round."""

import gzip
import json
from itertools import product

import numpy as np

from aiplayer.sandbox.land.names import state_of
from aiplayer_protocol import nbt
from tests.conftest import PEERS

_LEGACY = PEERS / "node_modules/minecraft-data/minecraft-data/data/pc/common/legacy.json"
_COMPASS = ("north", "east", "south", "west")
_MIRRORED = {"east": "west", "west": "east", "left": "right", "right": "left"}


def read(path):
    """Each block but air, as (name, properties), by its place from the lowest north-west corner."""
    root = nbt.loads(gzip.decompress(path.read_bytes()))
    reader = {
        ".nbt": _structure,
        ".schem": _sponge,
        ".litematic": _litematic,
        ".schematic": _legacy,
    }
    blocks = {
        pos: (name.removeprefix("minecraft:"), dict(properties))
        for pos, (name, properties) in reader[path.suffix](root)
        if not name.endswith(("_air", ":air", "structure_void", "structure_block", "jigsaw"))
    }
    return _from_the_corner(blocks)


def turned(blocks, quarters=0, mirrored=False):
    """Mirrored east to west, and then turned clockwise."""
    if mirrored:
        blocks = {(-x, y, z): _renamed(b, _MIRRORED) for (x, y, z), b in blocks.items()}
    turn = dict(zip(_COMPASS, _COMPASS[1:] + _COMPASS[:1], strict=True)) | {"x": "z", "z": "x"}
    for _ in range(quarters):
        blocks = {(-z, y, x): _renamed(b, turn) for (x, y, z), b in blocks.items()}
    return _from_the_corner(blocks)


def set_into(terrain, blocks, origin):
    for (x, y, z), (name, properties) in blocks.items():
        state = state_of(terrain.blocks, name, properties)
        terrain.set(origin[0] + x, origin[1] + y, origin[2] + z, state)


def _renamed(block, words):
    name, properties = block

    def swap(text):
        return "_".join(words.get(word, word) for word in text.split("_"))

    if "rail" in name:  # its shapes have names in one order only, and it is in nobody's way
        return block
    return name, {swap(key): swap(value) for key, value in properties.items()}


def _from_the_corner(blocks):
    x0, y0, z0 = map(min, zip(*blocks, strict=True))
    return {(x - x0, y - y0, z - z0): block for (x, y, z), block in blocks.items()}


def _parsed(text):
    name, _, listed = text.rstrip("]").partition("[")
    return name, dict(pair.split("=") for pair in listed.split(",") if pair)


def _entry(entry):
    return entry["Name"], entry.get("Properties", {})


def _places(width, height, length):
    return ((x, y, z) for y, z, x in product(range(height), range(length), range(width)))


def _structure(root):
    for block in root["blocks"]:
        yield tuple(map(int, block["pos"])), _entry(root["palette"][block["state"]])


def _sponge(root):
    root = root.get("Schematic", root)
    body = root.get("Blocks", root)
    palette = {number: _parsed(text) for text, number in body["Palette"].items()}
    numbers, value, shift = [], 0, 0
    for byte in bytes(body["Data" if "Data" in body else "BlockData"]):
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            numbers.append(value)
            value = shift = 0
    places = _places(root["Width"], root["Height"], root["Length"])
    return zip(places, map(palette.get, numbers), strict=True)


def _litematic(root):
    for region in root["Regions"].values():
        size, at = ([region[key][axis] for axis in "xyz"] for key in ("Size", "Position"))
        x0, y0, z0 = (start + min(0, span + 1) for start, span in zip(at, size, strict=True))
        palette = list(map(_entry, region["BlockStatePalette"]))
        width = max(2, (len(palette) - 1).bit_length())
        raw = region["BlockStates"].astype("<i8").view(np.uint8)
        bits = np.unpackbits(raw, bitorder="little")
        numbers = bits[: len(bits) // width * width].reshape(-1, width) @ (1 << np.arange(width))
        for (x, y, z), number in zip(_places(*map(abs, size)), numbers.tolist(), strict=False):
            yield (x0 + x, y0 + y, z0 + z), palette[number]


def _legacy(root):
    """These files hold no shapes of stairs or fences, and half of a door's state in each half."""
    names = json.loads(_LEGACY.read_text())["blocks"]
    places = _places(root["Width"], root["Height"], root["Length"])
    blocks = {}
    for pos, kind, data in zip(places, bytes(root["Blocks"]), bytes(root["Data"]), strict=True):
        keys = (f"{kind}:{each}" for each in (data, *range(16)))
        name, properties = _parsed(next(names[key] for key in keys if key in names))
        if name.endswith("_door") and data & 8:
            _, lower = blocks[pos[0], pos[1] - 1, pos[2]]
            lower["hinge"] = "right" if data & 1 else "left"
            properties = lower | {"half": "upper"}
        blocks[pos] = name, properties
    return blocks.items()

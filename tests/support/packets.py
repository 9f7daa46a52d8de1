"""Random packets that fit a schema, damaged bytes, and comparing values with a Node peer."""

import json
import math
import struct
import subprocess
from uuid import UUID

import numpy as np

from aiplayer_protocol.codec import Direction, State
from aiplayer_protocol.primitives import NUMBER_CODES
from tests.conftest import PEERS

WORDS = ["", "stone", "minecraft:overworld", "两块金锭"]


def run_peer(node, script, request):
    """Runs a script of tests/peers that reads JSON and writes JSON."""
    done = subprocess.run(
        [node, str(PEERS / script)], input=json.dumps(request).encode(), capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def varint(number):
    number &= 0xFFFFFFFF
    low = bytes([number & 0x7F | 0x80 * (number > 0x7F)])
    return low + varint(number >> 7) if number > 0x7F else low


def pieces(data, rng, longest=9):
    at = 0
    while at < len(data):
        size = rng.randint(1, longest)
        yield data[at : at + size]
        at += size


def damage(data, rng):
    """`data` with a few bytes changed, inserted or cut."""
    damaged = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(damaged) + 1)
        noise = [b"", b"\0", b"\xff", varint(-1), varint(2**31 - 1), rng.randbytes(1)]
        damaged[at : at + rng.choice([0, 1, 1, 1, 4, len(data)])] = rng.choice(noise)
    return bytes(damaged)


def packets_of(schema):
    for state, directions in schema["packets"].items():
        for direction, packets in directions.items():
            for _, name, type_ in packets:
                yield State(state), Direction(direction), name, type_


class Sampler:
    """Makes up values of a schema's types. It shares no code with the codec."""

    def __init__(self, schema, rng):
        self.types = schema["types"]
        self.rng = rng
        self.depth = 0

    def sample(self, type_, known=None):
        """`known` holds the fields so far, of this container and of those around it."""
        if isinstance(type_, str):
            return self.sample(self.types[type_]) if type_ in self.types else self.primitive(type_)
        self.depth += 1
        value = getattr(self, type_[0])(type_[1], known or {})
        self.depth -= 1
        return value

    def primitive(self, name):
        rng = self.rng
        if name in ("f32", "f64"):
            return rng.randint(-4000, 4000) / 8
        if name in NUMBER_CODES:
            code = ">" + NUMBER_CODES[name]
            return struct.unpack(code, rng.randbytes(struct.calcsize(code)))[0]
        if "nbt" in name.lower():
            return {"text": rng.choice(WORDS), "list": [{"n": rng.randint(-9, 9)}]}
        return {
            "varint": rng.choice([0, 1, 2, 3, 4, 127, 128, 2**31 - 1, -1]),
            "varlong": rng.choice([0, 300, 2**31 - 1]),
            "bool": rng.random() < 0.5,
            "void": None,
            "UUID": UUID(int=rng.getrandbits(128)),
            "restBuffer": rng.randbytes(3),
            "lpVec3": {"x": rng.choice([0.0, 1.0, -7.0]), "y": 0.0, "z": 0.0},
        }[name]

    def count(self, options, known):
        count = options.get("count", self.rng.randint(0, 2) if self.depth < 14 else 0)
        return known.get(count, count)

    def container(self, fields, outer):
        record = {}
        for field in fields:
            name = field.get("name")
            value = self.sample(field["type"], outer | record)
            if field["type"] == "varint" and f'"count": "{name}"' in json.dumps(fields):
                value = self.rng.randint(1, 2) if self.depth < 10 else 0
            record |= {name: value} if name else value or {}
        return record

    def switch(self, options, known):
        name, _, part = options["compareTo"].replace("../", "").partition("/")
        key = known[name][part] if part else known[name]
        case = json.dumps(key) if isinstance(key, bool) else str(key)
        return self.sample(options["fields"].get(case, options.get("default", "void")), known)

    def sized(self, type_, known):
        return self.sample(type_, known)

    def option(self, type_, known):
        return self.sample(type_, known) if self.depth < 14 and self.rng.random() < 0.6 else None

    def array(self, options, known):
        return [self.sample(options["type"], known) for _ in range(self.count(options, known))]

    def buffer(self, options, known):
        return self.rng.randbytes(self.count(options, known))

    def pstring(self, options, known):
        return self.rng.choice(WORDS)

    def mapper(self, options, known):
        names = list(options["mappings"].values())
        return self.rng.choice(names) if self.depth < 20 else names[0]

    def bitfield(self, parts, known):
        return {
            part["name"]: self.rng.getrandbits(part["size"]) - (part["signed"] << part["size"] - 1)
            for part in parts
        }

    def bitflags(self, options, known):
        flags = Flags(self.rng.getrandbits(len(options["flags"])))
        flags.names = options["flags"]
        return flags

    def entityMetadataLoop(self, options, known):
        return [self.sample(options["type"]) | {"key": key} for key in range(3)]

    def topBitSetTerminatedArray(self, options, known):
        return [self.sample(options["type"]) | {"slot": slot} for slot in range(2)]

    def registryEntryHolder(self, options, known):
        inline = options["otherwise"]
        if self.rng.random() < 0.5:
            return {options["baseName"]: self.rng.randint(0, 200)}
        return {inline["name"]: self.sample(inline["type"])}

    def registryEntryHolderSet(self, options, known):
        if self.rng.random() < 0.5:
            return {options["base"]["name"]: "minecraft:logs"}
        return {options["otherwise"]["name"]: [3, 200][: self.rng.randint(0, 2)]}


class Flags(int):
    """A set of flags that a later switch can look into by name."""

    def __getitem__(self, name):
        return bool(self >> self.names.index(name) & 1)


def comparable(value):
    """One of our values, or the JSON of one of node's, in a form that the other equals."""
    match value:
        case {"type": "Buffer", "data": list(data)}:
            return data
        case {"type": str(tag), "value": inner} if _is_tag(tag, value):
            return _untagged(tag, inner)
        case dict():
            return {key: comparable(item) for key, item in value.items() if item is not None}
        case list() | bytes():
            return [comparable(item) for item in value]
        case np.ndarray():
            return value.tolist()
        case UUID():
            return str(value)
        case float() if not math.isfinite(value):
            return None
    return value


def long(halves):
    high, low = halves
    return high << 32 | low & 0xFFFFFFFF


_TAGS = {"byte", "short", "int", "long", "float", "double", "string", "list", "compound"}


def _is_tag(tag, value):
    return tag.removesuffix("Array") in _TAGS and set(value) <= {"type", "name", "value"}


def _untagged(tag, value):
    if tag == "compound":
        return {key: _untagged(item["type"], item["value"]) for key, item in value.items()}
    if tag == "list":
        return [_untagged(value["type"], item) for item in value["value"]]
    if tag == "longArray":
        return [long(item) for item in value]
    return long(value) if tag == "long" else value


def differences(ours, theirs, path=""):
    """Where two comparable values differ. Node has a long as two halves, and flags as a dict."""
    if isinstance(ours, int) and isinstance(theirs, list):
        ours, theirs = ours % 2**64, long(theirs) % 2**64
    elif isinstance(ours, int) and isinstance(theirs, dict):
        theirs = theirs.get("_value")
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours | theirs:
            yield from differences(ours.get(key), theirs.get(key), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        if ours != theirs:
            for one, other in zip(ours, theirs, strict=True):
                yield from differences(one, other, f"{path}[]")
    elif ours != theirs:
        yield path, ours, theirs

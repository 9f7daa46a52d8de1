"""The types that a schema takes for granted, each with its reader beside its writer."""

import math
import operator
import struct
from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from aiplayer_protocol import nbt
from aiplayer_protocol.errors import ProtocolError

# A value can be one byte on the wire and hundreds in memory, so a packet's size is no bound.
MAX_VALUES = 500_000

NUMBER_CODES = {
    "i8": "b", "u8": "B", "i16": "h", "u16": "H", "i32": "i", "u32": "I",
    "i64": "q", "u64": "Q", "f32": "f", "f64": "d",
}  # fmt: skip


class Cursor:
    """A place in a packet, and what reading it may still cost."""

    __slots__ = ("at", "data", "depth", "values_left")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0
        self.depth = 0
        self.values_left = MAX_VALUES

    @property
    def left(self) -> int:
        return len(self.data) - self.at

    def peek(self) -> int:
        if self.at >= len(self.data):
            raise ProtocolError("the data ends early")
        return self.data[self.at]

    def take(self, size: int) -> bytes:
        start = self.at
        if not 0 <= size <= len(self.data) - start:
            raise ProtocolError(f"a length of {size} is beyond the {self.left} bytes present")
        self.at = end = start + size
        return self.data[start:end]

    def reserve(self, count: int) -> None:
        """Refuses an array of `count` values before any work is done on it."""
        if not 0 <= count <= self.left:
            raise ProtocolError(f"a length of {count} is beyond the {self.left} bytes present")
        self.values_left -= count
        if self.values_left < 0:
            raise ProtocolError(f"the packet holds more than {MAX_VALUES} values")


# The record being read or written, and the scope around it.
Scope = Any
Read = Callable[[Cursor, Scope], Any]
Write = Callable[[bytearray, Any, Scope], None]


class Layout(NamedTuple):
    """How one type lies on the wire."""

    read: Read
    write: Write


def read_varint(cursor: Cursor, scope: Scope = None, bits: int = 32) -> int:
    data, at = cursor.data, cursor.at
    try:
        value = data[at]
        if value < 0x80:
            cursor.at = at + 1
            return value
        value &= 0x7F
        if (second := data[at + 1]) < 0x80:
            cursor.at = at + 2
            return value | second << 7
        for shift in range(7, bits, 7):
            at += 1
            value |= (data[at] & 0x7F) << shift
            if data[at] < 0x80:
                cursor.at = at + 1
                sign = 1 << bits - 1
                return (value & sign - 1) - (value & sign)
    except IndexError:
        raise ProtocolError("the data ends early") from None
    raise ProtocolError(f"a varint is longer than {bits} bits")


def write_varint(out: bytearray, value: int, scope: Scope = None, bits: int = 32) -> None:
    if not 0 <= value < 0x80:
        value = operator.index(value)
        if not -(1 << bits - 1) <= value < 1 << bits:
            raise ValueError(f"{value} does not fit in {bits} bits")
        value &= (1 << bits) - 1
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
    out.append(value)


def _number(code: str) -> Layout:
    number = struct.Struct(">" + code)
    size, unpack_from, pack = number.size, number.unpack_from, number.pack

    def read(cursor: Cursor, scope: Scope) -> Any:
        try:
            (value,) = unpack_from(cursor.data, cursor.at)
        except struct.error:
            raise ProtocolError("the data ends early") from None
        cursor.at += size
        return value

    return Layout(read, lambda out, value, scope: out.extend(pack(value)))


def _write_bool(out: bytearray, value: Any, scope: Scope) -> None:
    if value not in (False, True):
        raise TypeError("expected a bool")
    out.append(bool(value))


def _nbt(named: bool, optional: bool) -> Layout:
    def read(cursor: Cursor, scope: Scope) -> Any:
        value, cursor.at, tags = nbt.read(cursor.data, cursor.at, named, cursor.values_left)
        cursor.values_left -= tags
        return value

    def write(out: bytearray, value: Any, scope: Scope) -> None:
        if value is None and not optional:
            raise TypeError("expected NBT")
        out += nbt.dumps(value, named)

    return Layout(read, write)


# A velocity is three 15-bit fractions of one whole-number scale, packed above 3 bits of that scale.
_VELOCITY_SHIFTS = {"x": 3, "y": 18, "z": 33}
_VELOCITY_STEPS = 32766
_VELOCITY = struct.Struct(">BBI")
_SCALE_CONTINUES = 4


def _read_velocity(cursor: Cursor, scope: Scope) -> dict[str, float]:
    if cursor.peek() == 0:
        cursor.at += 1
        return dict.fromkeys(_VELOCITY_SHIFTS, 0.0)
    low, middle, high = _VELOCITY.unpack(cursor.take(_VELOCITY.size))
    packed = high << 16 | middle << 8 | low
    scale = low & 3
    if low & _SCALE_CONTINUES:
        scale |= (read_varint(cursor) & 0xFFFFFFFF) << 2
    return {
        axis: (2 * min(packed >> shift & 0x7FFF, _VELOCITY_STEPS) / _VELOCITY_STEPS - 1) * scale
        for axis, shift in _VELOCITY_SHIFTS.items()
    }


def _write_velocity(out: bytearray, value: dict[str, float], scope: Scope) -> None:
    fastest = max(abs(value[axis]) for axis in _VELOCITY_SHIFTS)
    if fastest < 1 / _VELOCITY_STEPS:
        out.append(0)
        return
    scale = math.ceil(fastest)
    packed = scale if scale < 4 else scale & 3 | _SCALE_CONTINUES
    for axis, shift in _VELOCITY_SHIFTS.items():
        packed |= int((value[axis] / scale + 1) / 2 * _VELOCITY_STEPS + 0.5) << shift
    out += _VELOCITY.pack(packed & 0xFF, packed >> 8 & 0xFF, packed >> 16)
    if packed & _SCALE_CONTINUES:
        write_varint(out, scale >> 2)


# From 26.3 an entity's move may come as steps, for the eye. Only where it ends matters to a bot.
_STEP, _STEP_KEYS = struct.Struct(">3h"), ("dX", "dY", "dZ")
_POINT, _PATH_POINT = struct.Struct(">3d"), 0


def _read_steps(cursor: Cursor, scope: Scope) -> dict[str, int]:
    count, on_ground = divmod(read_varint(cursor), 2)
    cursor.reserve(count)
    steps = []
    for _ in range(count or 1):
        if count:
            read_varint(cursor)  # the step's ticks
        steps.append(_STEP.unpack(cursor.take(_STEP.size)))
    total = map(sum, zip(*steps, strict=True))
    return {**dict(zip(_STEP_KEYS, total, strict=True)), "onGround": bool(on_ground)}


def _write_steps(out: bytearray, value: dict[str, int], scope: Scope) -> None:
    out.append(bool(value["onGround"]))
    out += _STEP.pack(*(value[key] for key in _STEP_KEYS))


def _read_path(cursor: Cursor, scope: Scope) -> dict[str, float]:
    stepped = read_varint(cursor) != _PATH_POINT
    count = read_varint(cursor) if stepped else 1
    cursor.reserve(count)
    if not count:
        raise ProtocolError("a path has no point")
    for _ in range(count):
        end = _POINT.unpack(cursor.take(_POINT.size))
        if stepped:
            read_varint(cursor)  # the step's ticks
    return dict(zip("xyz", end, strict=True))


def _write_path(out: bytearray, value: dict[str, float], scope: Scope) -> None:
    out.append(_PATH_POINT)
    out += _POINT.pack(*(value[axis] for axis in "xyz"))


PRIMITIVES = {name: _number(code) for name, code in NUMBER_CODES.items()} | {
    "void": Layout(lambda cursor, scope: None, lambda out, value, scope: None),
    "bool": Layout(_number("?").read, _write_bool),
    "varint": Layout(read_varint, write_varint),
    "varlong": Layout(
        lambda cursor, scope: read_varint(cursor, bits=64),
        lambda out, value, scope: write_varint(out, value, bits=64),
    ),
    "UUID": Layout(
        lambda cursor, scope: UUID(bytes=cursor.take(16)),
        lambda out, value, scope: out.extend(value.bytes),
    ),
    "restBuffer": Layout(
        lambda cursor, scope: cursor.take(cursor.left),
        lambda out, value, scope: out.extend(value),
    ),
    "nbt": _nbt(named=True, optional=False),
    "optionalNbt": _nbt(named=True, optional=True),
    "anonymousNbt": _nbt(named=False, optional=False),
    "anonOptionalNbt": _nbt(named=False, optional=True),
    "lpVec3": Layout(_read_velocity, _write_velocity),
    "steppedMove": Layout(_read_steps, _write_steps),
    "path": Layout(_read_path, _write_path),
}

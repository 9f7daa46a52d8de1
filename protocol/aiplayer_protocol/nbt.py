"""Named Binary Tags as plain Python: dict, list, str, int, float and numpy arrays."""

import re
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from aiplayer_protocol.errors import LocalError, ProtocolError

MAX_DEPTH = 512
# An empty compound is one byte on the wire and 72 in memory, so the size of the input alone
# would not bound what a peer can make us hold.
MAX_TAGS = 500_000

END, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE = range(7)
BYTE_ARRAY, STRING, LIST, COMPOUND, INT_ARRAY, LONG_ARRAY = range(7, 13)


class Byte(int):
    """An int to be written as an 8-bit tag."""


class Short(int):
    """An int to be written as a 16-bit tag."""


class Long(int):
    """An int to be written as a 64-bit tag."""


class Float(float):
    """A float to be written as a 32-bit tag."""


_NUMBERS = {tag: struct.Struct(">" + code) for tag, code in enumerate("bhiqfd", start=BYTE)}
_ARRAYS: dict[int, np.dtype[Any]] = {
    BYTE_ARRAY: np.dtype("i1"),
    INT_ARRAY: np.dtype(">i4"),
    LONG_ARRAY: np.dtype(">i8"),
}
_ARRAY_TAGS = {dtype.itemsize: tag for tag, dtype in _ARRAYS.items()}
_TAGS: dict[type, int] = {
    bool: BYTE,
    Byte: BYTE,
    Short: SHORT,
    int: INT,
    Long: LONG,
    Float: FLOAT,
    float: DOUBLE,
    str: STRING,
    list: LIST,
    tuple: LIST,
    dict: COMPOUND,
}
_LENGTH = struct.Struct(">I")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def loads(data: bytes, named: bool = True) -> Any:
    """The root tag of `data`, or None if it is an end tag. The root's name is dropped."""
    return read(data, 0, named)[0]


def dumps(value: Any, named: bool = True) -> bytes:
    """`value` as a root tag, with an empty name if `named`. None is an end tag."""
    if value is None:
        return bytes([END])
    tag = _tag_of(value)
    out = bytearray([tag, 0, 0] if named else [tag])
    # A stack of our own, because 512 levels do not fit in Python's.
    stack: list[Iterator[tuple[int, Any]]] = [iter([(tag, value)])]
    try:
        while stack:
            for tag, item in stack[-1]:
                if tag not in (COMPOUND, LIST):
                    out += _leaf(tag, item)
                    continue
                if len(stack) > MAX_DEPTH:
                    raise LocalError(f"NBT is nested deeper than {MAX_DEPTH}")
                stack.append((_members if tag == COMPOUND else _items)(out, item))
                break
            else:
                stack.pop()
    except (struct.error, OverflowError) as error:
        raise LocalError(f"a value does not fit its NBT tag: {error}") from error
    return bytes(out)


def read(data: bytes, at: int, named: bool, max_tags: int = MAX_TAGS) -> tuple[Any, int, int]:
    """The root tag at offset `at`, the offset after it, and how many tags it holds."""
    try:
        tag = data[at]
        at += 1
        if tag == END:
            return None, at, 0
        if named:
            _, at = _read_string(data, at)
        return _read_tree(data, at, tag, max_tags)
    except (IndexError, struct.error):
        raise ProtocolError("NBT ends early") from None


def _read_tree(data: bytes, at: int, root_tag: int, max_tags: int) -> tuple[Any, int, int]:
    # One loop and a stack of our own: it is fast, and 512 levels do not fit in Python's stack.
    root: list[Any] = []
    parent: Any = root
    item_tag, items_left = root_tag, 1  # items_left is negative inside a compound
    stack: list[tuple[Any, int, int]] = []
    value: Any
    name: str | None = None
    names: dict[bytes, str] = {}  # a chunk has the same few hundreds of times
    for tags in range(max_tags + 1):
        while items_left == 0 or (items_left < 0 and data[at] == END):
            if not stack:
                return root[0], at, tags
            at += items_left < 0
            parent, item_tag, items_left = stack.pop()
        if items_left < 0:
            tag, start = data[at], at + 1
            at += 3 + (data[start] << 8 | data[start + 1])
            if (name := names.get(data[start:at])) is None:
                name = names[data[start:at]] = _read_string(data, start)[0]
        else:
            tag = item_tag

        if tag == STRING:
            value, at = _read_string(data, at)
        elif number := _NUMBERS.get(tag):
            (value,) = number.unpack_from(data, at)
            at += number.size
        elif tag == COMPOUND:
            value = {}
        elif tag == LIST:
            value = []
        else:
            value, at = _read_array(data, at, tag)

        if items_left < 0:
            parent[name] = value
        else:
            parent.append(value)
            items_left -= 1

        if LIST <= tag <= COMPOUND:
            if len(stack) >= MAX_DEPTH:
                raise ProtocolError(f"NBT is nested deeper than {MAX_DEPTH}")
            stack.append((parent, item_tag, items_left))
            parent, items_left = value, -1
            if tag == LIST:
                item_tag, items_left = data[at], _read_length(data, at + 1, 1)
                at += 5
    raise ProtocolError(f"NBT holds more than {max_tags} tags")


def _read_length(data: bytes, at: int, item_size: int) -> int:
    length: int = _LENGTH.unpack_from(data, at)[0]
    if length * item_size > len(data) - at - 4:
        raise ProtocolError(f"an NBT array of {length} is longer than the bytes present")
    return length


def _read_array(data: bytes, at: int, tag: int) -> tuple[Any, int]:
    if tag not in _ARRAYS:
        raise ProtocolError(f"unexpected NBT tag {tag}")
    dtype = _ARRAYS[tag]
    array = np.frombuffer(data, dtype, _read_length(data, at, dtype.itemsize), at + 4)
    return array.astype(dtype.newbyteorder("=")), at + 4 + array.nbytes


def _read_string(data: bytes, at: int) -> tuple[str, int]:
    end = at + 2 + (data[at] << 8 | data[at + 1])
    if end > len(data):
        raise ProtocolError("NBT ends early")
    raw = data[at + 2 : end]
    try:
        return raw.decode(), end
    except UnicodeDecodeError:
        return _from_modified_utf8(raw), end


def _from_modified_utf8(raw: bytes) -> str:
    """Java writes NUL in two bytes, and an emoji as its two UTF-16 halves."""
    try:
        halves = raw.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        raise ProtocolError("an NBT string is not modified UTF-8") from None
    return halves.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "replace")


def _string(text: str) -> bytes:
    halves = _ASTRAL.sub(_surrogate_pair, text)
    raw = halves.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
    return len(raw).to_bytes(2) + raw


def _surrogate_pair(astral: re.Match[str]) -> str:
    return "".join(map(chr, struct.unpack(">2H", astral[0].encode("utf-16-be"))))


def _tag_of(value: Any) -> int:
    if isinstance(value, np.ndarray) and value.dtype.kind in "iu":
        tag = _ARRAY_TAGS.get(value.itemsize)
    else:
        tag = _TAGS.get(type(value))
    if tag is None:
        raise LocalError(f"NBT has no tag for {type(value).__name__}")
    return tag


def _leaf(tag: int, value: Any) -> bytes:
    if tag == STRING:
        return _string(value)
    if tag in _NUMBERS:
        return _NUMBERS[tag].pack(value)
    return _LENGTH.pack(value.size) + bytes(value.astype(_ARRAYS[tag]).data)


def _members(out: bytearray, compound: dict[str, Any]) -> Iterator[tuple[int, Any]]:
    """Writes what surrounds each member of a compound, and yields the members."""
    for name, value in compound.items():
        tag = _tag_of(value)
        out.append(tag)
        out += _string(name)
        yield tag, value
    out.append(END)


def _items(out: bytearray, items: list[Any]) -> Iterator[tuple[int, Any]]:
    """Writes a list's header, and yields its items."""
    tags = {_tag_of(item) for item in items}
    mixed = len(tags) > 1
    tag = COMPOUND if mixed else max(tags, default=END)
    out.append(tag)
    out += _LENGTH.pack(len(items))
    for item in items:
        # A list holds one kind of tag, so the game wraps the others under an empty name.
        yield tag, {"": item} if mixed and not isinstance(item, dict) else item

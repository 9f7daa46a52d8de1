"""The ways in which a schema builds a type out of others. Each gives a pair of closures."""

import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from aiplayer_protocol.errors import LocalError, ProtocolError
from aiplayer_protocol.primitives import Cursor, Layout, Scope, read_varint, write_varint

# Items within items. A level takes up to 20 of Python's 1000 stack frames; the game stops
# bundles at 16.
MAX_NESTING = 32

# Gives the value of an earlier field.
Lookup = Callable[[Scope], Any]

# What a value of the wrong shape makes a writer raise.
_UNFIT = (TypeError, ValueError, LookupError, AttributeError, OverflowError, struct.error)


def container(fields: Sequence[tuple[str | None, Layout]]) -> Layout:
    """A dict. A field with no name holds fields of its own, which are merged in."""
    readers = [(name, layout.read) for name, layout in fields]
    writers = [(name, layout.write) for name, layout in fields]

    def read(cursor: Cursor, outer: Scope) -> dict[str, Any]:
        record: dict[str, Any] = {}
        scope = (record, outer)
        for name, read_field in readers:
            if name:
                record[name] = read_field(cursor, scope)
            else:
                record.update(read_field(cursor, scope) or ())
        return record

    def write(out: bytearray, record: Mapping[str, Any], outer: Scope) -> None:
        scope = (record, outer)
        get = record.get
        for name, write_field in writers:
            try:
                write_field(out, get(name) if name else record, scope)
            except (LocalError, *_UNFIT) as error:
                if name and get(name) is None:
                    raise LocalError(f"{name} is missing") from None
                raise LocalError(f"{name}: {error}" if name else str(error)) from error

    return Layout(read, write)


def switch(key: Lookup, cases: Mapping[Any, Layout], default: Layout | None) -> Layout:
    """The type that an earlier field chooses. With no default, other choices are errors."""

    def read(cursor: Cursor, scope: Scope) -> Any:
        layout = cases.get(key(scope), default)
        if layout is None:
            raise ProtocolError(f"unknown kind {key(scope)}")
        return layout.read(cursor, scope)

    def write(out: bytearray, value: Any, scope: Scope) -> None:
        layout = cases.get(key(scope), default)
        if layout is None:
            raise LocalError(f"unknown kind {key(scope)}")
        layout.write(out, value, scope)

    return Layout(read, write)


def option(inner: Layout) -> Layout:
    def read(cursor: Cursor, scope: Scope) -> Any:
        return inner.read(cursor, scope) if cursor.take(1)[0] else None

    def write(out: bytearray, value: Any, scope: Scope) -> None:
        out.append(value is not None)
        if value is not None:
            inner.write(out, value, scope)

    return Layout(read, write)


def sized(inner: Layout) -> Layout:
    """A value after its length in bytes."""

    def read(cursor: Cursor, scope: Scope) -> Any:
        length, start = read_varint(cursor), cursor.at
        value = inner.read(cursor, scope)
        if cursor.at - start != length:
            raise ProtocolError(f"a value of {cursor.at - start} bytes is said to have {length}")
        return value

    def write(out: bytearray, value: Any, scope: Scope) -> None:
        body = bytearray()
        inner.write(body, value, scope)
        write_varint(out, len(body))
        out += body

    return Layout(read, write)


def known_length(length: Lookup) -> Layout:
    """Stands in for a length prefix where the length is fixed, or an earlier field."""

    def write(out: bytearray, actual: int, scope: Scope) -> None:
        if actual != length(scope):
            raise LocalError(f"the length is {actual}, not {length(scope)}")

    return Layout(lambda cursor, scope: length(scope), write)


def buffer(length: Layout) -> Layout:
    def write(out: bytearray, value: bytes, scope: Scope) -> None:
        length.write(out, len(value), scope)
        out.extend(value)

    return Layout(lambda cursor, scope: cursor.take(length.read(cursor, scope)), write)


def string(length: Layout) -> Layout:
    read, write = buffer(length)
    return Layout(
        lambda cursor, scope: read(cursor, scope).decode(errors="replace"),
        lambda out, value, scope: write(out, value.encode(), scope),
    )


def array(length: Layout, item: Layout) -> Layout:
    read_item, write_item = item

    def read(cursor: Cursor, scope: Scope) -> list[Any]:
        count = length.read(cursor, scope)
        cursor.reserve(count)
        return [read_item(cursor, scope) for _ in range(count)]

    def write(out: bytearray, values: Sequence[Any], scope: Scope) -> None:
        length.write(out, len(values), scope)
        for value in values:
            write_item(out, value, scope)

    return Layout(read, write)


def number_array(length: Layout, code: str) -> Layout:
    """An array of fixed-size numbers, in one call: a chunk's light has 100,000 of them."""
    size = struct.calcsize(">" + code)

    def read(cursor: Cursor, scope: Scope) -> list[Any]:
        count = length.read(cursor, scope)
        raw = cursor.take(count * size)
        return list(raw if code == "B" else struct.unpack(f">{count}{code}", raw))

    def write(out: bytearray, values: Sequence[Any], scope: Scope) -> None:
        length.write(out, len(values), scope)
        out += struct.pack(f">{len(values)}{code}", *values)

    return Layout(read, write)


def mapper(number: Layout, names: Mapping[int, str]) -> Layout:
    """A number known by name. One that has no name stays a number."""
    numbers = {name: value for value, name in names.items()}

    def read(cursor: Cursor, scope: Scope) -> Any:
        value = number.read(cursor, scope)
        return names.get(value, value)

    def write(out: bytearray, value: str | int, scope: Scope) -> None:
        number.write(out, numbers[value] if isinstance(value, str) else value, scope)

    return Layout(read, write)


def renumbered(number: Layout, meanings: Sequence[int]) -> Layout:
    """A choice whose numbers have moved. `meanings` lists what each was in earlier versions."""

    def read(cursor: Cursor, scope: Scope) -> int:
        sent: int = number.read(cursor, scope)
        if not 0 <= sent < len(meanings):
            raise ProtocolError(f"unknown choice {sent}")
        return meanings[sent]

    return Layout(read, lambda out, value, scope: number.write(out, meanings.index(value), scope))


def bitfield(parts: Sequence[Mapping[str, Any]]) -> Layout:
    """Numbers packed from the highest bit down."""
    shift = sum(part["size"] for part in parts)
    size = shift // 8
    fields = []
    for part in parts:
        shift -= part["size"]
        sign = 1 << part["size"] - 1 if part["signed"] else 0
        fields.append((part["name"], shift, (1 << part["size"]) - 1, sign))

    def read(cursor: Cursor, scope: Scope) -> dict[str, int]:
        packed = int.from_bytes(cursor.take(size))
        return {name: (packed >> shift & mask ^ sign) - sign for name, shift, mask, sign in fields}

    def write(out: bytearray, record: Mapping[str, int], scope: Scope) -> None:
        packed = 0
        for name, shift, mask, sign in fields:
            value = int(record[name])
            if not 0 <= value + sign <= mask:
                raise LocalError(f"{name} is out of range: {value}")
            packed |= (value & mask) << shift
        out += packed.to_bytes(size)

    return Layout(read, write)


def terminated_array(item: Layout, end: int) -> Layout:
    """Entity metadata: items until an end byte."""

    def read(cursor: Cursor, scope: Scope) -> list[Any]:
        values = []
        while cursor.peek() != end:
            cursor.reserve(1)
            values.append(item.read(cursor, scope))
        cursor.at += 1
        return values

    def write(out: bytearray, values: Sequence[Any], scope: Scope) -> None:
        for value in values:
            item.write(out, value, scope)
        out.append(end)

    return Layout(read, write)


def continued_array(item: Layout, first_field: str) -> Layout:
    """Equipment: the top bit of each record's first byte says that another follows."""

    def read(cursor: Cursor, scope: Scope) -> list[Any]:
        records, more = [], True
        while more:
            more = cursor.peek() >= 0x80
            cursor.reserve(1)
            record = item.read(cursor, scope)
            record[first_field] &= 0x7F
            records.append(record)
        return records

    def write(out: bytearray, records: Sequence[Any], scope: Scope) -> None:
        for record in records[:-1]:
            start = len(out)
            item.write(out, record, scope)
            out[start] |= 0x80
        item.write(out, records[-1], scope)

    return Layout(read, write)


def holder(id_key: str, inline_key: str, inline: Layout) -> Layout:
    """A registry entry, by its id or written out."""

    def read(cursor: Cursor, scope: Scope) -> dict[str, Any]:
        number = read_varint(cursor)
        return {id_key: number - 1} if number else {inline_key: inline.read(cursor, scope)}

    def write(out: bytearray, value: Mapping[str, Any], scope: Scope) -> None:
        if value.get(id_key) is not None:
            write_varint(out, value[id_key] + 1)
        else:
            out.append(0)
            inline.write(out, value[inline_key], scope)

    return Layout(read, write)


def holder_set(tag_key: str, tag: Layout, ids_key: str, entry: Layout) -> Layout:
    """Registry entries, by the name of their tag or one by one."""
    length = Layout(
        lambda cursor, scope: read_varint(cursor) - 1,
        lambda out, count, scope: write_varint(out, count + 1),
    )
    ids = array(length, entry)

    def read(cursor: Cursor, scope: Scope) -> dict[str, Any]:
        if cursor.peek():
            return {ids_key: ids.read(cursor, scope)}
        cursor.at += 1
        return {tag_key: tag.read(cursor, scope)}

    def write(out: bytearray, value: Mapping[str, Any], scope: Scope) -> None:
        if value.get(tag_key) is None:
            ids.write(out, value[ids_key], scope)
        else:
            out.append(0)
            tag.write(out, value[tag_key], scope)

    return Layout(read, write)


def recursive(finished: Callable[[], Layout]) -> Layout:
    """A type inside itself. `finished` gives that type, once it has been built."""

    def read(cursor: Cursor, scope: Scope) -> Any:
        cursor.depth += 1
        if cursor.depth > MAX_NESTING:
            raise ProtocolError(f"values are nested deeper than {MAX_NESTING}")
        value = finished().read(cursor, scope)
        cursor.depth -= 1
        return value

    return Layout(read, lambda out, value, scope: finished().write(out, value, scope))

"""Turns the types of a schema, in minecraft-data's ProtoDef notation, into layouts."""

from collections.abc import Mapping
from typing import Any

from aiplayer_protocol import layouts
from aiplayer_protocol.errors import LocalError
from aiplayer_protocol.layouts import Lookup
from aiplayer_protocol.primitives import NUMBER_CODES, PRIMITIVES, Layout, Scope

# A type's name, or [kind, options].
Type = Any
# The fields declared so far by each enclosing container, innermost first.
Declared = tuple[dict[str, Type], ...]


class Compiler:
    """Compiles each named type of one schema once, when it is first needed."""

    def __init__(self, types: Mapping[str, Type]) -> None:
        self._types = types
        self._named = dict(PRIMITIVES)

    def compile(self, type_: Type, declared: Declared = ()) -> Layout:
        def inner(part: Type) -> Layout:
            return self.compile(part, declared)

        match type_:
            case str(name):
                return self._by_name(name)
            case ["container", fields]:
                return self._container(fields, declared)
            case ["switch", options]:
                return self._switch(options, declared)
            case ["option", item]:
                return layouts.option(inner(item))
            case ["sized", item]:
                return layouts.sized(inner(item))
            case ["buffer", options]:
                return layouts.buffer(self._length(options, declared))
            case ["pstring", options]:
                return layouts.string(self._length(options, declared))
            case ["array", {"type": str(item)} as options] if item in NUMBER_CODES:
                return layouts.number_array(self._length(options, declared), NUMBER_CODES[item])
            case ["array", options]:
                return layouts.array(self._length(options, declared), inner(options["type"]))
            case ["mapper", {"type": number, "mappings": mappings}]:
                return layouts.mapper(inner(number), _names(mappings))
            case ["renumbered", {"type": number, "meanings": meanings}]:
                return layouts.renumbered(inner(number), meanings)
            case ["bitfield", parts]:
                return layouts.bitfield(parts)
            case ["bitflags", {"type": number}]:
                return inner(number)
            case ["entityMetadataLoop", {"type": item, "endVal": end}]:
                return layouts.terminated_array(inner(item), end)
            case ["topBitSetTerminatedArray", {"type": ["container", [first, *_]] as item}]:
                return layouts.continued_array(inner(item), first["name"])
            case ["registryEntryHolder", {"baseName": id_key, "otherwise": inline}]:
                return layouts.holder(id_key, inline["name"], inner(inline["type"]))
            case ["registryEntryHolderSet", {"base": tag, "otherwise": ids}]:
                return layouts.holder_set(
                    tag["name"], inner(tag["type"]), ids["name"], inner(ids["type"])
                )
        raise LocalError(f"the schema uses an unknown kind of type: {type_[0]}")

    def _by_name(self, name: str) -> Layout:
        if name not in self._named:
            self._named[name] = layouts.recursive(lambda: self._named[name])
            self._named[name] = self.compile(self._types[name])
        return self._named[name]

    def _definition(self, type_: Type) -> Type:
        while isinstance(type_, str) and type_ in self._types:
            type_ = self._types[type_]
        return type_

    def _container(self, fields: list[dict[str, Any]], outer: Declared) -> Layout:
        own: dict[str, Type] = {}
        compiled = []
        for field in fields:
            compiled.append((field.get("name"), self.compile(field["type"], (own, *outer))))
            if "name" in field:
                own[field["name"]] = field["type"]
            elif field["type"][0] == "container":
                own.update((part["name"], part["type"]) for part in field["type"][1])
        return layouts.container(compiled)

    def _length(self, options: Mapping[str, Any], declared: Declared) -> Layout:
        if "countType" in options:
            return self.compile(options["countType"])
        count = options["count"]
        if isinstance(count, int):
            return layouts.known_length(lambda scope: count)
        return layouts.known_length(self._lookup(count, declared)[0])

    def _switch(self, options: Mapping[str, Any], declared: Declared) -> Layout:
        key, key_type = self._lookup(options["compareTo"], declared)
        cases = {
            _case_key(text): self.compile(type_, declared)
            for text, type_ in options["fields"].items()
        }
        default = self.compile(options.get("default", "void"), declared)
        if key_type[0] != "mapper":
            return layouts.switch(key, cases, default)
        for number, name in _names(key_type[1]["mappings"]).items():
            cases[number] = cases.setdefault(name, default)
        # Nothing says how long an unknown item component is, so reading cannot go on past it.
        return layouts.switch(key, cases, default if "default" in options else None)

    def _lookup(self, path: str, declared: Declared) -> tuple[Lookup, Type]:
        """How to get the nearest earlier field that `path` names, and that field's type."""
        name, _, part = path.replace("../", "").partition("/")
        hops = next(hops for hops, fields in enumerate(declared) if name in fields)
        type_ = self._definition(declared[hops][name])

        def field(scope: Scope) -> Any:
            for _ in range(hops):
                scope = scope[1]
            return scope[0][name]

        if not part:
            return field, type_
        if type_[0] == "bitflags":
            bit = type_[1]["flags"].index(part)
            return (lambda scope: field(scope) >> bit & 1), "bool"
        return (lambda scope: field(scope)[part]), "varint"


def _names(mappings: Mapping[str, str]) -> dict[int, str]:
    return {int(number, 0): name for number, name in mappings.items()}


def _case_key(text: str) -> Any:
    """JSON keys are strings, whatever the type of the field that they are compared with."""
    if text in ("true", "false"):
        return text == "true"
    return int(text) if text.removeprefix("-").isdecimal() else text

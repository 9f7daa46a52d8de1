"""Finding and changing the parts of a schema, which is in minecraft-data's ProtoDef notation."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from aiplayer_protocol.versions import Schema


def field(container: Any, name: str) -> Any:
    return next(part for part in container[1] if part.get("name") == name)


def remove(container: Any, name: str) -> None:
    container[1].remove(field(container, name))


def record(**types: Any) -> list[Any]:
    return ["container", [{"name": name, "type": type_} for name, type_ in types.items()]]


def row(schema: Schema, name: str, direction: str = "toClient", state: str = "play") -> Any:
    """A packet's id, name and body."""
    return next(row for row in schema["packets"][state][direction] if row[1] == name)


def packet(schema: Schema, name: str, direction: str = "toClient", state: str = "play") -> Any:
    return row(schema, name, direction, state)[2]


def components(schema: Schema) -> Any:
    """The layout of each item component, by name."""
    return field(schema["types"]["SlotComponent"], "data")["type"][1]["fields"]


def particles(schema: Schema) -> Any:
    """The layout of each particle that carries data, by name."""
    return field(schema["types"]["Particle"], "data")["type"][1]["fields"]


def adopt_ids(schema: Schema, registries: Mapping[str, Sequence[str]]) -> None:
    """Gives what packets name by number the ids that it has in these registries of the game."""
    types = schema["types"]
    attribute = field(packet(schema, "entity_update_attributes"), "properties")["type"][1]["type"]
    argument = field(types["command_node"], "extraNodeData")["type"][1]["fields"]["2"]
    mappers = {
        "data_component_type": types["SlotComponentType"],
        "particle_type": field(types["Particle"], "type")["type"],
        "attribute": field(attribute, "key")["type"],
        "command_argument_type": field(argument, "parser")["type"],
    }
    for registry in mappers.keys() & registries.keys():
        options = mappers[registry][1]
        ours = {_bare(name): name for name in options["mappings"].values()}
        names = {str(n): ours.get(_bare(name), name) for n, name in enumerate(registries[registry])}
        options["mappings"] = names
    # A component of unknown length must stay a number, at which reading stops.
    kinds, known = types["SlotComponentType"][1], components(schema)
    kinds["mappings"] = {n: name for n, name in kinds["mappings"].items() if name in known}


def _bare(name: str) -> str:
    """Without a prefix such as "brigadier:" or "generic."."""
    return re.split("[:.]", name)[-1]

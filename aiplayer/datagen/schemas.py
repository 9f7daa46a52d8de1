"""Compiles minecraft-data's protocol.json files into the schemas that `protocol` bundles."""

import json
import lzma
from pathlib import Path
from typing import Any

from protocol.versions import VERSIONS, Version


def write_schemas(minecraft_data: Path, out: Path) -> None:
    """Writes one `<protocol>.json.xz` into `out` for each version.

    `minecraft_data` is the folder of the npm package.
    """
    data = minecraft_data / "minecraft-data" / "data"
    out.mkdir(parents=True, exist_ok=True)
    for version in VERSIONS:
        schema = _flatten(_upstream(data, version))
        text = json.dumps(schema, separators=(",", ":"))
        (out / f"{version.number}.json.xz").write_bytes(lzma.compress(text.encode()))


def _upstream(data: Path, version: Version) -> Any:
    paths = json.loads((data / "dataPaths.json").read_bytes())["pc"]
    return json.loads((data / paths[version.name]["protocol"] / "protocol.json").read_bytes())


def _flatten(upstream: dict[str, Any]) -> dict[str, Any]:
    """One table of types, and for each state and direction a list of (id, name, type)."""
    types = {name: type_ for name, type_ in upstream.pop("types").items() if type_ != "native"}
    packets: dict[str, Any] = {}
    for state, directions in upstream.items():
        for direction, namespace in directions.items():
            local = namespace["types"]
            ids, bodies = (field["type"][1] for field in local.pop("packet")[1])
            packets.setdefault(state, {})[direction] = [
                (int(number, 0), name, local.pop(bodies["fields"][name], bodies["fields"][name]))
                for number, name in ids["mappings"].items()
            ]
            for name, type_ in local.items():
                if not name.startswith("packet_") and types.setdefault(name, type_) != type_:
                    raise ValueError(f"minecraft-data defines the type {name} in two ways")
    templates = {name: type_ for name, type_ in types.items() if _is_template(type_)}
    types = {name: type_ for name, type_ in types.items() if name not in templates}
    return {"types": _expand(types, templates), "packets": _expand(packets, templates)}


def _is_template(type_: Any) -> bool:
    return bool(type_[0] == "switch" and type_[1]["compareTo"] == "$compareTo")


def _expand(node: Any, templates: dict[str, Any]) -> Any:
    """Writes out each use of a switch that takes the field to compare as a parameter."""
    match node:
        case [str(name), {"compareTo": field}] if name in templates:
            return ["switch", _expand(templates[name][1], templates) | {"compareTo": field}]
        case list() | tuple():
            return [_expand(item, templates) for item in node]
        case dict():
            return {key: _expand(value, templates) for key, value in node.items()}
    return node

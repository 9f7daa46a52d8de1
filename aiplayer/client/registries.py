"""The server's own tables, which override the bundled game data."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from aiplayer.client.recipes import read_recipes
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.features import Features
from aiplayer_world.gamedata import BlockType, GameData, ItemType

MAX_HEIGHT = 4064

# Connections that were sent the same overrides get the same object, and with it all the tables
# that solvers and the planner cache for one. The key is the data overridden, and the overrides.
_overridden: WeakValueDictionary[Hashable, GameData] = WeakValueDictionary()


def bare(name: str) -> str:
    return name.removeprefix("minecraft:")


class Registries:
    def __init__(self, data: GameData, features: Features) -> None:
        self.data = data
        self.features = features
        self._tables: dict[str, dict[int, tuple[str, Any]]] = {}  # id -> name and value

    @property
    def handlers(self) -> Mapping[str, Callable[[dict[str, Any]], None]]:
        handlers = {"registry_data": self._registry_data, "tags": self._tags}
        if self.features.declares_all_recipes:
            handlers["declare_recipes"] = self._recipes
        return handlers

    def name(self, registry: str, number: int) -> str | None:
        entry = self._tables.get(registry, {}).get(number)
        return entry[0] if entry else None

    def enchantment(self, number: int) -> str:
        name = self.name("enchantment", number) or self.data.enchantments.get(number)
        return name or f"unknown_{number}"

    def extent(self, dimension_type: Any) -> tuple[int, int]:
        """The lowest y and the height of a dimension type, given inline, by name or by id."""
        try:
            described = self._dimension_type(dimension_type)
            min_y, height = int(described["min_y"]), int(described["height"])
        except (KeyError, TypeError, ValueError, OverflowError):
            raise ProtocolError("the server did not say how high this world is") from None
        if min_y % 16 or height % 16 or not 0 < height <= MAX_HEIGHT:
            raise ProtocolError(f"no world is {height} blocks high from y = {min_y}")
        return min_y, height

    def read_codec(self, codec: Any) -> None:
        """Take every registry from one NBT compound, as servers before 1.20.5 send them."""
        try:
            self._tables = {
                bare(name): {
                    int(entry["id"]): (bare(entry["name"]), entry.get("element"))
                    for entry in registry["value"]
                }
                for name, registry in codec.items()
            }
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            raise ProtocolError("the registries are not lists of named entries") from None

    def _dimension_type(self, key: Any) -> Any:
        table = self._tables.get("dimension_type", {})
        if isinstance(key, int):
            return table[key][1]
        return dict(table.values())[bare(key)] if isinstance(key, str) else key

    def _registry_data(self, fields: dict[str, Any]) -> None:
        if "codec" in fields:
            self.read_codec(fields["codec"])
        else:
            entries = ((bare(entry["key"]), entry["value"]) for entry in fields["entries"])
            self._tables[bare(fields["id"])] = dict(enumerate(entries))

    def _tags(self, fields: dict[str, Any]) -> None:
        sent = {bare(group["tagType"]): group["tags"] for group in fields["tags"]}
        data = self.data
        blocks = _named(sent.get("block", ()), data.blocks.types)
        items = _named(sent.get("item", ()), data.items.types)
        key = data, frozenset(blocks.items()), frozenset(items.items())
        self.data = _overridden.setdefault(key, data.with_tags(blocks, items))

    def _recipes(self, fields: dict[str, Any]) -> None:
        # Lobbies and toy servers declare none, which says nothing about the game's rules.
        if recipes := read_recipes(fields["recipes"], self.data.items.types):
            key = self.data, tuple(recipes)
            self.data = _overridden.setdefault(key, self.data.with_recipes(recipes))


def _named(
    tags: Sequence[dict[str, Any]], types: Sequence[BlockType] | Sequence[ItemType]
) -> dict[str, frozenset[str]]:
    known = range(len(types))
    return {
        bare(tag["tagName"]): frozenset(types[n].name for n in tag["entries"] if n in known)
        for tag in tags
    }

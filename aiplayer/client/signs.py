"""The block entities in chunk packets become the words on signs."""

from contextlib import suppress
from typing import Any

from aiplayer.client.context import Fields, WorldHandlers
from aiplayer.lines import one_line
from aiplayer_protocol import text
from aiplayer_protocol.errors import ProtocolError
from aiplayer_world.geometry import Pos
from aiplayer_world.state import World

_LINES, _LONGEST_LINE = 4, 64  # a sign is too narrow for more, though a command can put it there
_MOST_SIGNS = 4096


def _column(world: World, fields: Fields) -> None:
    _forget(world, fields["x"], fields["z"])
    for each in fields["blockEntities"]:
        pos = fields["x"] * 16 + each["x"], each["y"], fields["z"] * 16 + each["z"]
        _read(world, pos, each["nbtData"])


def _changed(world: World, fields: Fields) -> None:
    at = fields["location"]
    _read(world, (at["x"], at["y"], at["z"]), fields["nbtData"])


def _forget(world: World, cx: int, cz: int) -> None:
    for pos in [pos for pos in world.signs if (pos[0] >> 4, pos[2] >> 4) == (cx, cz)]:
        del world.signs[pos]


def _read(world: World, pos: Pos, tags: Any) -> None:
    """A sign is told by its tags, as the ids of block entities are not in the game data."""
    world.signs.pop(pos, None)
    if isinstance(tags, dict) and len(world.signs) < _MOST_SIGNS:
        written = [tags.get(f"Text{line + 1}") for line in range(_LINES)]  # up to 1.19.4
        for side in (tags.get("front_text"), tags.get("back_text")):
            if isinstance(side, dict) and isinstance(side.get("messages"), list):
                written += side["messages"][:_LINES]
        if lines := tuple(filter(None, map(_words, filter(_is_text, written)))):
            world.signs[pos] = lines


def _is_text(line: object) -> bool:
    return isinstance(line, str | dict | list)


def _words(line: Any) -> str:
    """Up to 1.21.4 a line is JSON, except from servers that send the bare words."""
    if isinstance(line, str) and line.startswith(('"', "{", "[")):
        with suppress(ProtocolError):
            line = text.from_json(line)
    return one_line(text.plain(line)[:_LONGEST_LINE]).strip()


HANDLERS: WorldHandlers = {
    "map_chunk": _column,
    "unload_chunk": lambda world, fields: _forget(world, fields["chunkX"], fields["chunkZ"]),
    "tile_entity_data": _changed,
}

"""How many players lie in bed and wait for the others, as the server counts them."""

from typing import Any

from aiplayer.client.context import ConnectionContext, WorldHandlers
from aiplayer_protocol.text import plain
from aiplayer_world.state import World

_TOO_FEW, _ENOUGH = "sleep.players_sleeping", "sleep.skipping_night"


class Sleepers:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context

    @property
    def handlers(self) -> WorldHandlers:
        return {
            "system_chat": lambda world, fields: self._read(world, fields["content"]),
            "action_bar": lambda world, fields: self._read(world, fields["text"]),
        }

    def _read(self, world: World, wire_value: Any) -> None:
        line = self._context.component(wire_value)
        key = line.get("translate") if isinstance(line, dict) else None
        if key == _ENOUGH:
            world.sleepers = 0
        elif key == _TOO_FEW:
            count = plain({"translate": "%s", "with": line.get("with")})[:6]
            world.sleepers = int(count) if count.isdecimal() else 0

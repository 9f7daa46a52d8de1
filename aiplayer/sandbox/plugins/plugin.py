"""The points at which a plugin steps in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aiplayer.sandbox.player import Message
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer_protocol.features import Features
from aiplayer_protocol.versions import Version


@dataclass(slots=True, eq=False)
class Guest:
    """A client in configuration. `let_in` ends that."""

    name: str
    features: Features
    send: Callable[[str, Fields], None]
    let_in: Callable[[], None]


class Plugin:
    """Changes nothing. One instance serves every connection of a sandbox."""

    commands: tuple[str, ...] = ()

    def tick(self) -> None:
        pass

    def advertised(self, spoken: Version, asked: int) -> dict[str, Any] | None:
        """The version in the status, for a client that pings with that protocol number."""
        return None

    def refusal(self, name: str) -> dict[str, Any] | None:
        """Why that player may not log in, as a text component."""
        return None

    def holds(self, guest: Guest) -> bool:
        """True if the plugin is the one to let this guest in."""
        return False

    def clicked(self, name: str, click: str, values: Any) -> None:
        """That player has pressed a button of a dialog."""

    def permits(self, name: str) -> bool:
        """Whether that player may use the plugin's commands."""
        return True

    def joined(self, seat: PlayerConnection) -> None:
        pass

    def left(self, name: str) -> None:
        pass

    def cancels(self, seat: PlayerConnection, packet: str, fields: Fields) -> bool:
        """True if the game is not to see this packet from the client."""
        return False

    def runs(self, seat: PlayerConnection, command: str) -> bool:
        """True if the plugin has dealt with this command."""
        return False

    def shows(self, seat: PlayerConnection, whisper: Message) -> bool:
        """True if the plugin has shown the player this whisper, which was sent by /msg."""
        return False

    def outgoing(self, name: str, fields: Fields) -> Fields:
        """A packet of the play state, as it is to reach the client."""
        return fields

"""What the parts of one connection share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from aiplayer.client.accounts import Account
from aiplayer.client.events import Events
from aiplayer.client.options import Options
from aiplayer.client.receipts import Receipts
from aiplayer.client.registries import Registries
from aiplayer.lines import one_line
from aiplayer_protocol import text
from aiplayer_protocol.codec import Fields as Fields
from aiplayer_protocol.features import Features
from aiplayer_world.state import World

# A part's handlers, by packet name. Those that change a world run only while there is one.
Handlers = Mapping[str, Callable[[Fields], None]]
WorldHandlers = Mapping[str, Callable[[World, Fields], None]]


@dataclass(slots=True)
class ConnectionContext:
    features: Features
    account: Account
    options: Options
    events: Events
    registries: Registries
    send: Callable[[str, Fields], None]
    end: Callable[..., None]  # leave, with a reason and any other fields of `Closed`
    uuid: UUID = field(init=False)  # ours, as the server knows it
    receipts: Receipts = field(default_factory=Receipts)
    stage: str = "connecting"
    authenticated: bool = False  # the session service has vouched for us to this server
    world: World | None = None
    players: dict[UUID, str] = field(default_factory=dict)  # the tab list outlives a dimension
    unproven: set[UUID] = field(default_factory=set)  # see `World.unproven`
    muted: set[UUID] = field(default_factory=set)  # whispers to them are held back

    def __post_init__(self) -> None:
        self.uuid = self.account.uuid

    @property
    def online_mode(self) -> bool:
        """A world opened to LAN admits an account that it cannot verify, under an offline UUID."""
        return self.authenticated and self.uuid == self.account.uuid

    def is_muted(self, name: str) -> bool:
        """The server takes a name in any case, so it goes by all who bear it."""
        named = {uuid for uuid, each in self.players.items() if each.lower() == name.lower()}
        return bool(named) and named <= self.muted

    def give_up(self, reason: str) -> None:
        """Leave, for a reason that joining again cannot mend."""
        self.end(reason, permanent=True)

    def component(self, wire_value: Any) -> Any:
        return text.from_wire(wire_value, self.features)

    def words(self, wire_value: Any) -> str:
        return text.plain(self.component(wire_value))

    def printable(self, words: str) -> str:
        """The server's words, made safe for one line of a log or a terminal."""
        if self.options.password:
            words = words.replace(self.options.password, "***")
        return one_line(words[:4000])

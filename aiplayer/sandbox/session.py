"""One connection, from its handshake to the play state."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from aiplayer.sandbox.level import Level
from aiplayer.sandbox.link import Pipe
from aiplayer.sandbox.owner import Owner
from aiplayer.sandbox.play import Handler, Play
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.plugins.commands import command_tree
from aiplayer.sandbox.plugins.plugin import Guest, Plugin
from aiplayer.sandbox.referee.clock import ClientClock
from aiplayer.sandbox.referee.unseen import Unseen
from aiplayer.sandbox.view.registries import as_packets, enchantments, registries
from aiplayer.sandbox.view.welcome import MOST_PLAYERS
from aiplayer_protocol.codec import State
from aiplayer_protocol.connection import Connection, Frame, Role
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.keys import offline_uuid
from aiplayer_protocol.text import to_wire
from aiplayer_protocol.versions import Version
from aiplayer_protocol.wire import Wire

COMPRESSION_THRESHOLD = 256

_NAME = re.compile("[!-~]{1,16}")


class Session(Wire):
    """`admit` seats the player of that name; `now` is real time, in ticks."""

    def __init__(
        self,
        version: Version,
        level: Level,
        admit: Callable[["Session", str], Player],
        now: Callable[[], float],
        plugins: Sequence[Plugin] = (),
    ) -> None:
        super().__init__(Connection(version, Role.SERVER))
        self.play: Play | None = None
        self._version = version
        self._level = level
        self._admit = admit
        self._now = now
        self._plugins = plugins
        self._name = ""
        self._asked = version.number
        self._known_to_plugins = False
        self._view_distance = level.settings.view_distance
        self._handlers: dict[str, Handler] = {
            "set_protocol": self._handshake,
            "ping_start": self._status,
            "ping": self._ping,
            "login_start": self._login,
            "login_acknowledged": self._configure,
            "settings": self._settings,
            "custom_click_action": self._click,
            "finish_configuration": lambda _: self._begin_play(),
        }

    def frame_received(self, frame: Frame) -> None:
        if frame.name is None:
            raise ProtocolError(f"an unknown packet in the {frame.state} state")
        if handler := self._handlers.get(frame.name):
            fields, play = frame.fields(), self.play
            if not (play and any(p.cancels(play.seat, frame.name, fields) for p in self._plugins)):
                handler(fields)

    def frame_failed(self, frame: Frame, error: ProtocolError) -> None:
        if self.play:
            self.play.seat.player.flag(self._level.ticks, "bad_packet", str(error))
        self.kick({"text": f"Bad packet: {error}"})

    def kick(self, reason: Any) -> None:
        state, features = self.connection.state, self._version.features
        if state == State.LOGIN:
            self.send("disconnect", {"reason": json.dumps(reason)})
        elif state in (State.CONFIGURATION, State.PLAY):
            name = "kick_disconnect" if state == State.PLAY else "disconnect"
            self.send(name, {"reason": to_wire(reason, features)})
        self._leave()
        self.close()

    def reconfigure(self) -> None:
        """Sends the client through configuration again, as a proxy does to switch servers."""
        self._leave()
        self._handlers = {
            "configuration_acknowledged": self._configure,
            "settings": self._settings,
            "finish_configuration": lambda _: self._begin_play(),
        }
        self.send("start_configuration", {})

    def closed(self, reason: str) -> None:
        self._leave()

    def _leave(self) -> None:
        for plugin in self._plugins if self._known_to_plugins else ():
            plugin.left(self._name)
        self._known_to_plugins = False
        if play := self.play:
            self.play = None
            play.end()
            del self._level.online[self._name.lower()]

    def _handshake(self, fields: Fields) -> None:
        self._asked = fields["protocolVersion"]
        # Another version's login_start may not even parse, so the refusal comes first.
        logging_in = self.connection.state == State.LOGIN
        if logging_in and self._asked != self._version.number:
            key = "multiplayer.disconnect.incompatible"
            self.kick({"translate": key, "with": [self._version.name]})

    def _status(self, fields: Fields) -> None:
        own = {"name": self._version.name, "protocol": self._version.number}
        claims = (plugin.advertised(self._version, self._asked) for plugin in self._plugins)
        status = {
            "version": next(filter(None, claims), own),
            "players": {"max": MOST_PLAYERS, "online": len(self._level.online)},
            "description": {"text": "aiplayer sandbox"},
            "enforcesSecureChat": False,
        }
        self.send("server_info", {"response": json.dumps(status)})

    def _ping(self, fields: Fields) -> None:
        self.send("ping", {"time": fields["time"]})
        self.close()

    def _login(self, fields: Fields) -> None:
        self._name = name = fields["username"]
        if refusal := self._refusal():
            self.kick(refusal)
            return
        if not isinstance(self.transport, Pipe):  # In memory, deflating would only cost time.
            self.send("compress", {"threshold": COMPRESSION_THRESHOLD})
        uuid = offline_uuid(name)
        self.send("success", {"uuid": uuid, "username": name, "properties": [], "sessionId": uuid})
        if not self._version.features.has_configuration:
            self._begin_play()

    def _refusal(self) -> dict[str, Any] | None:
        if not _NAME.fullmatch(self._name):
            return {"text": "A name has 1 to 16 ASCII characters and no spaces"}
        if isinstance(self._level.online.get(self._name.lower()), Owner):
            return {"translate": "multiplayer.disconnect.name_taken"}
        if len(self._level.online) >= MOST_PLAYERS:
            return {"translate": "multiplayer.disconnect.server_full"}
        return next(filter(None, (plugin.refusal(self._name) for plugin in self._plugins)), None)

    def _configure(self, fields: Fields) -> None:
        if not self._name:
            raise ProtocolError("login_acknowledged before login_start")
        self.send("feature_flags", {"features": ["minecraft:vanilla"]})
        self.send("select_known_packs", {"packs": []})
        self._handlers["select_known_packs"] = self._send_registries

    def _send_registries(self, fields: Fields) -> None:
        for packet in as_packets(registries(self._level) | enchantments(self._level)):
            self.send("registry_data", packet)
        self._known_to_plugins = True
        let_in = partial(self.send, "finish_configuration", {})
        guest = Guest(self._name, self._version.features, self.send, let_in)
        if not any(plugin.holds(guest) for plugin in self._plugins):
            let_in()

    def _click(self, fields: Fields) -> None:
        for plugin in self._plugins:
            plugin.clicked(self._name, fields["id"], fields["nbt"])

    def _settings(self, fields: Fields) -> None:
        self._view_distance = max(
            2, min(fields["viewDistance"], self._level.settings.view_distance)
        )
        if self.play:
            self.play.view.set_distance(self._view_distance)

    def _begin_play(self) -> None:
        features, pipe = self._version.features, self.transport
        if isinstance(pipe, Pipe):
            clock = ClientClock(lambda: pipe.sent_at, stamped=True)
        else:
            clock = ClientClock(self._now, stamped=False)
        player = self._admit(self, self._name)
        level = self._level.levels[player.dimension]
        send = self._send_through_plugins if self._plugins else self.send
        unseen = Unseen(level.terrain)
        seat = PlayerConnection(
            level, player, features, clock, unseen, send, self.kick, self._plugins
        )
        self.play = Play(seat, self._view_distance)
        self._handlers = self.play.handlers  # which it keeps up to date
        self._handlers["settings"] = self._settings
        self.play.begin()
        self._known_to_plugins = True
        if tree := command_tree(self._plugins, self._name):
            self.send("declare_commands", tree)
        for plugin in self._plugins:
            plugin.joined(seat)

    def _send_through_plugins(self, name: str, fields: Fields) -> None:
        for plugin in self._plugins:
            fields = plugin.outgoing(name, fields)
        self.send(name, fields)

"""Chat, /msg, and vanilla's limits on both."""

import re
from typing import Any

from aiplayer.sandbox.player import Message, Player
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.view.registries import chat_type_id

LONGEST = 256  # UTF-16 units
SPAM_COST = 20
SPAM_LIMIT = 200

_ILLEGAL = re.compile("[\x00-\x1f\x7f§]")
_MSG = re.compile(r"(?P<full>minecraft:)?(?:msg|tell|w) (?P<to>\S+) (?P<text>.+)")


class PastPlugins(Message):
    """Sent by /minecraft:msg, which stays the game's when a plugin takes /msg."""


class Chat:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._spam = 0
        self._messages_sent = 0

    def tick(self) -> None:
        self._spam = max(0, self._spam - 1)
        inbox = self._seat.player.inbox
        for message in inbox:
            if message.public:
                self._show(message, "chat")
            elif not self._shown_by_a_plugin(message):
                self._show(message, "msg_command_incoming")
        inbox.clear()

    def say(self, fields: Fields) -> None:
        if self._admit(fields["message"]):
            for player in self._seat.level.online.values():
                player.hear(Message(self._seat.player, fields["message"], public=True))

    def command(self, fields: Fields) -> None:
        seat, command = self._seat, fields["command"]
        seat.player.commands.append(command)
        if not self._admit(command) or any(plugin.runs(seat, command) for plugin in seat.plugins):
            return
        parts = _MSG.fullmatch(command)
        if parts is None or (parts["full"] and not seat.plugins):
            self._error("command.unknown.command")
        elif listener := seat.level.online.get(parts["to"].lower()):
            kind = PastPlugins if parts["full"] else Message
            message = kind(
                seat.player, parts["text"], profileless="argumentSignatures" not in fields
            )
            self._show(message, "msg_command_outgoing", listener)
            listener.hear(message)
        else:
            self._error("argument.entity.notfound.player")

    def _shown_by_a_plugin(self, whisper: Message) -> bool:
        plugins = () if isinstance(whisper, PastPlugins) else self._seat.plugins
        return any(plugin.shows(self._seat, whisper) for plugin in plugins)

    def _admit(self, text: str) -> bool:
        self._spam += SPAM_COST
        if len(text.encode("utf-16-le", "surrogatepass")) > 2 * LONGEST:
            self._seat.expel("chat", f"longer than {LONGEST} characters", "disconnect.packetError")
        elif _ILLEGAL.search(text):
            reason = "multiplayer.disconnect.illegal_characters"
            self._seat.expel("chat", "a control character or section sign", reason)
        elif self._spam > SPAM_LIMIT:
            self._seat.expel("spam", "more than ten messages in a burst", "disconnect.spam")
        else:
            return True
        return False

    def _error(self, key: str) -> None:
        content = self._seat.text({"translate": key, "color": "red"})
        self._seat.send("system_chat", {"content": content, "isActionBar": False})

    def _show(self, message: Message, chat_type: str, target: Player | None = None) -> None:
        seat, type_id = self._seat, chat_type_id(chat_type)
        kind: Any = {"chatType": type_id} if seat.features.chat_type_holder else type_id
        name = seat.text({"text": message.sender.name})
        to = seat.text({"text": target.name}) if target else None
        if message.profileless:
            text = seat.text({"text": message.text})
            seat.send(
                "profileless_chat", {"message": text, "type": kind, "name": name, "target": to}
            )
            return
        seat.send(
            "player_chat",
            {
                "globalIndex": self._messages_sent,
                "senderUuid": message.sender.uuid,
                "index": 0,
                "plainMessage": message.text,
                "timestamp": seat.level.ticks * 50,
                "salt": 0,
                "previousMessages": [],
                "filterType": 0,
                "type": kind,
                "networkName": name,
                "networkTargetName": to,
            },
        )
        self._messages_sent += 1

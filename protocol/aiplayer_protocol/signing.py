"""Commands as each version wants them: signed, and acknowledging the chat that was seen."""

import hashlib
import json
import struct
from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid4

from aiplayer_protocol.features import Features
from aiplayer_protocol.keys import ChatKeys, new_salt

# A packet's name and fields.
Packet = tuple[str, dict[str, Any]]

# The game's client reports after this many, far below the 4096 at which a server kicks.
MAX_UNREPORTED = 64
LAST_SEEN_SENDERS = 5
_SEPARATOR = b"F"


class LastSeen:
    """The signed messages that have arrived, of which the server wants reports."""

    def __init__(self) -> None:
        self.unreported = 0
        self._signature: bytes | None = None
        self._latest: list[tuple[UUID, bytes]] = []  # one for each sender, newest first

    def add(self, sender: UUID, signature: bytes) -> None:
        # The server does not count a message that it sends twice running.
        if signature == self._signature:
            return
        self._signature = signature
        self.unreported += 1
        others = [entry for entry in self._latest if entry[0] != sender]
        self._latest = [(sender, signature), *others][:LAST_SEEN_SENDERS]

    def report(self) -> dict[str, Any]:
        """The acknowledging fields of every version; the count starts again."""
        count, self.unreported = self.unreported, 0
        return {
            # 1.19.1-2 name the messages.
            "previousMessages": [
                {"messageSender": sender, "messageSignature": signature}
                for sender, signature in self._latest
            ],
            # Later versions count them. Vouching for none of the last 20 is allowed, and cannot
            # fall out of step with a proxy; a checksum of 0 is not checked.
            "count": count,
            "messageCount": count,
            "acknowledged": bytes(3),
            "checksum": 0,
        }


class ChatSigner:
    """One player's outgoing commands on one connection. With no keys, they go unsigned."""

    def __init__(self, features: Features, player: UUID, keys: ChatKeys | None) -> None:
        self._features = features
        self._player = player
        self.keys = keys
        self._seen = LastSeen()
        self._session: UUID | None = None
        self._index = 0
        self._previous_signature = b""
        self._time_ms = 0

    def start(self, online: bool) -> Packet | None:
        """Call on each play login. `online`: the server checked the account, so it takes keys."""
        self._seen = LastSeen()
        return self.new_session() if online else None

    def new_session(self) -> Packet | None:
        """Starts a chain of signatures with `keys`. What has been seen is still to be reported."""
        if not (self.keys and self._features.chat_sessions):
            return None
        self._session, self._index = uuid4(), 0
        return "chat_session_update", {
            "sessionUUID": self._session,
            "expireTime": self.keys.expires_ms,
            "publicKey": self.keys.public,
            "signature": self.keys.signature_v2,
        }

    def saw(self, player_chat: Mapping[str, Any]) -> Packet | None:
        """Call with the fields of every player_chat. Gives an acknowledgement when one is due."""
        if player_chat["signature"] and self._features.chat_acknowledgements:
            self._seen.add(player_chat["senderUuid"], player_chat["signature"])
        return self.flush() if self._seen.unreported > MAX_UNREPORTED else None

    def flush(self) -> Packet | None:
        """Acknowledges all that is outstanding, as is due before leaving play."""
        return ("message_acknowledgement", self._seen.report()) if self._seen.unreported else None

    def command(self, command: str, now_ms: int, message: str | None = None) -> Packet:
        """A command with no slash. `message` is its message argument, the text of a /msg."""
        features = self._features
        if not features.command_packet:
            return "chat", {"message": f"/{command}"}
        if features.signed_command_packet and message is None:
            return "chat_command", {"command": command}
        # A server kicks if the time goes back, as a clock that is being set can.
        self._time_ms = max(self._time_ms, now_ms)
        fields = self._seen.report() | {
            "command": command,
            "timestamp": self._time_ms,
            "salt": 0,
            "argumentSignatures": [],
            "signedPreview": False,
        }
        if message is not None and self.keys and (self._session or features.key_in_login):
            fields["salt"] = new_salt()
            signature = self.keys.sign(self._signed_bytes(message, fields))
            fields["argumentSignatures"] = [{"argumentName": "message", "signature": signature}]
            self._previous_signature = signature
            self._index += 1
        return "chat_command_signed" if features.signed_command_packet else "chat_command", fields

    def _signed_bytes(self, message: str, fields: Mapping[str, Any]) -> bytes:
        salt = struct.pack(">q", fields["salt"])
        seconds = struct.pack(">q", fields["timestamp"] // 1000)
        player, text = self._player.bytes, message.encode()
        if self._session is not None:
            link = struct.pack(">i16s16si", 1, player, self._session.bytes, self._index)
            none_vouched_for = bytes(4)
            return link + salt + seconds + len(text).to_bytes(4) + text + none_vouched_for
        if self._features.chained_chat:
            body = hashlib.sha256(salt + seconds + text + _SEPARATOR)
            for seen in fields["previousMessages"]:
                body.update(_SEPARATOR + seen["messageSender"].bytes + seen["messageSignature"])
            return self._previous_signature + player + body.digest()
        component = json.dumps({"text": message}, ensure_ascii=False, separators=(",", ":"))
        return salt + player + seconds + component.encode()

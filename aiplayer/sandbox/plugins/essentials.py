"""EssentialsX's /msg, with its default settings."""

import re
from collections.abc import Collection, Mapping

from aiplayer.sandbox.player import Message, Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.plugins.plugin import Plugin

# By locale: the arrow, and what it calls the reader as sender and as recipient.
LOCALES = {
    "en": ("->", "me", "me"),
    "de": ("-->", "mir", "dir"),
    "es": ("->", "yo", "mi"),
    "ru": ("->", "я", "я"),
    "zh": ("->", "我", "我"),
}
_MSG = re.compile(r"(?:msg|tell|w) (\S+) (.+)")
_ADDRESS = re.compile(r"([\w.-]{2,})\.([a-zA-Z]{2,3})")


class Essentials(Plugin):
    """The `permitted` have essentials.msg, which by default only operators do.

    The scripted owner is one. Refusals are in English in any locale.
    """

    commands = "msg", "essentials:msg"

    def __init__(
        self, permitted: Collection[str] = (), locale: str = "en", nicknames: Mapping[str, str] = {}
    ) -> None:
        self.permitted, self.muted = set(permitted), set[str]()
        self._arrow, self._me_sending, self._me_receiving = LOCALES[locale]
        self._nicknames = nicknames

    def permits(self, name: str) -> bool:
        return name in self.permitted

    def runs(self, seat: PlayerConnection, command: str) -> bool:
        parts, sender = _MSG.fullmatch(command), seat.player
        if parts is None:
            return False
        online, sought = seat.level.online, parts[1].lower()
        # Failing the whole name, a part of one will do.
        alike = (player for name, player in online.items() if sought in name)
        listener = online.get(sought) or next(alike, None)
        if not self.permits(sender.name):
            seat.tell("§4You do not have access to that command.")
        elif sender.name in self.muted:
            seat.tell("§cError:§4 §6Your voice has been silenced!")
        elif listener is None:
            seat.tell("§cError:§4 Player not found.")
        else:
            text = _ADDRESS.sub(r"\1 \2", parts[2])  # without essentials.msg.url
            listener.hear(Message(sender, text))
            seat.tell(self._line(self._me_sending, self._shown(listener), text))
        return True

    def shows(self, seat: PlayerConnection, whisper: Message) -> bool:
        seat.tell(self._line(self._shown(whisper.sender), self._me_receiving, whisper.text))
        return True

    def _shown(self, player: Player) -> str:
        nickname = self._nicknames.get(player.name)
        return f"~{nickname}" if nickname else player.name

    def _line(self, sender: str, recipient: str, text: str) -> str:
        return f"§6[§c{sender}§6 {self._arrow} §c{recipient}§6] §r{text}"

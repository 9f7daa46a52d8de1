"""Picks the whispers out of chat, trusting what the server says and not what players can type."""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from loguru import logger

from aiplayer.client.context import ConnectionContext, Fields, Handlers
from aiplayer.client.events import Whisper, emit
from aiplayer.client.formats import (
    DECORATED_WHISPER,
    KNOWN_FORMATS,
    PLAYER_NAME,
    PUBLIC_CHAT,
    VANILLA_MSG,
    compile_format,
    known_format,
    ways_to_be_heard,
)
from aiplayer_protocol.text import plain

MAX_LINE = 1024  # four times what a player can type; longer lines meet no pattern
_MAX_HINTS = 10
_MAX_QUOTED = 300
_INCOMING_TYPES = ("msg_command_incoming", "msg_command")
_INCOMING_KEY = "commands.message.display.incoming"
_REFUSAL_KEYS = "chat.disabled."
_GAME_KEY = re.compile(r"(death|chat|commands?|multiplayer|argument)\..+")
_ERROR_KEYS = ("argument.", "command.")
_ERROR_MARK = "<--[HERE]"  # ends the line in which the game repeats a command that it cannot read
_ORDER_PREFIX = re.compile(r"(?:^|(?<=[\s\]>:：»]))/?ai\s", re.IGNORECASE)
_PUBLIC, _SYSTEM = 0, 1  # positions of 1.18.2's one chat packet


class ChatIn:
    def __init__(
        self,
        context: ConnectionContext,
        is_echo: Callable[[str], bool],
        on_notice: Callable[[str, bool], None],
    ) -> None:
        self._context = context
        self._is_echo = is_echo
        # Gets each line of the server's own that is no whisper, and whether it is an action bar.
        self._on_notice = on_notice
        # A plugin's whisper is obeyed only with the passphrase, if there is one, and that cannot
        # be forged. So the known formats are then safe to read.
        unasked = KNOWN_FORMATS if context.options.passphrase else ()
        self._formats = [compile_format(n) for n in (*context.options.plugin_formats, *unasked)]
        self._hints = 0
        self._unheeded: set[str] = set()  # senders of whom the terminal has been told

    @property
    def handlers(self) -> Handlers:
        return {
            "chat": self._old_chat,
            "player_chat": self._player_chat,
            "profileless_chat": self._disguised_chat,
            "system_chat": self._system_chat,
            "action_bar": lambda fields: self._keyed(self._context.component(fields["text"])),
        }

    def _old_chat(self, fields: Fields) -> None:
        message = self._context.component(fields["message"])
        uuid = fields["sender"] if fields["sender"].int else None
        if fields["position"] == _SYSTEM and (whisper := _vanilla_whisper(message)):
            self._deliver(whisper[0], uuid, whisper[1])
        elif uuid is None and fields["position"] != _PUBLIC:
            self._server_line(message)
        else:
            self._overheard(plain(message), own=uuid == self._context.uuid)

    def _player_chat(self, fields: Fields) -> None:
        words, component = self._context.words, self._context.component
        if "plainMessage" in fields:
            name, text = fields["networkName"], fields["plainMessage"]
        else:
            name, text = fields["senderName"], words(fields["signedChatContent"])
        if self._is_incoming(fields["type"]):
            uuid = fields["senderUuid"] if fields["senderUuid"].int else None
            self._deliver(component(name), uuid, text)
        else:
            self._overheard(text, own=fields["senderUuid"] == self._context.uuid)

    def _disguised_chat(self, fields: Fields) -> None:
        text = self._context.words(fields["message"])
        if self._is_incoming(fields["type"]):
            self._deliver(self._context.component(fields["name"]), None, text)
        else:
            self._overheard(text)

    def _system_chat(self, fields: Fields) -> None:
        message = self._context.component(fields["content"])
        if fields.get("isActionBar"):
            self._keyed(message)
            self._on_notice(plain(message)[:MAX_LINE], True)
        elif whisper := _vanilla_whisper(message):  # as servers that strip signatures relay it
            self._deliver(whisper[0], None, whisper[1])
        elif _key(message).startswith(_REFUSAL_KEYS):
            self._context.receipts.forbidden(self._context.printable(plain(message)))
        else:
            self._server_line(message)

    def _overheard(self, text: str, own: bool = False) -> None:
        self._context.receipts.repeated(text)
        if not own:
            self._hint(text)

    def _is_incoming(self, chat_type: int | Fields) -> bool:
        if isinstance(chat_type, dict) and "data" in chat_type:
            return bool(chat_type["data"]["chat"]["translationKey"] == _INCOMING_KEY)
        number = chat_type if isinstance(chat_type, int) else chat_type["chatType"]
        return self._context.registries.name("chat_type", number) in _INCOMING_TYPES

    def _server_line(self, message: Any) -> None:
        line = plain(message).strip()
        if len(line) > MAX_LINE:
            return
        key, receipts = _key(message), self._context.receipts
        echo = not line.endswith(_ERROR_MARK) and receipts.repeated(line)
        if not (key.startswith("chat.type.") or PUBLIC_CHAT.match(line)):
            if self._plugins_whisper(line):
                return
            self._keyed(message)
            ordinary = _GAME_KEY.fullmatch(key)  # a death tells the weapon's name, say
            if not ordinary:
                self._on_notice(line, False)
            if not echo and (not ordinary or key.startswith(_ERROR_KEYS)):
                receipts.objected(quotable(self._context, line))
        self._hint(line)

    def _plugins_whisper(self, line: str) -> bool:
        """Passes on one in a format that is trusted, and says why any other is not."""
        bot = self._context.account.name
        for pattern in self._formats:
            if (match := pattern.fullmatch(line)) and match["sender"] and match["text"]:
                self._emit(_matched_whisper(match))
                return True
        if known := known_format(line):
            name, match = known
            why = "it came in a plugin's whisper format, which proves no sender"
            if self._ignore(match["sender"], line, f"{why}. {ways_to_be_heard(bot, name)}"):
                emit(self._context.events.unproven_whisper, _matched_whisper(match))
            return True
        if decorated := DECORATED_WHISPER.fullmatch(line):
            why = "a nickname or a title is no player's name"
            self._ignore(decorated["shown"], line, f"{why}. Whisper with /{VANILLA_MSG} {bot}")
        return bool(decorated)

    def _ignore(self, sender: str, line: str, why: str) -> bool:
        """False if the terminal needs no telling."""
        own = self._is_echo(line) or sender == self._context.account.name
        if own or sender in self._unheeded or len(self._unheeded) >= _MAX_HINTS:
            return False
        self._unheeded.add(sender)
        logger.warning("Ignored a whisper from {}: {}", quotable(self._context, sender), why)
        return True

    def _keyed(self, message: Any) -> None:
        if key := _key(message):
            emit(self._context.events.notice, key)

    def _deliver(self, shown: Any, uuid: UUID | None, text: str) -> None:
        players = self._context.players
        if uuid is not None and uuid in players:
            self._emit(Whisper(players[uuid], uuid, text, plugin=False))
            return
        name = _account_name(shown)
        # A hidden player may wear the name of one who is listed under another UUID.
        if uuid is None or name.lower() not in map(str.lower, players.values()):
            self._emit(Whisper(name, uuid, text, plugin=False))

    def _emit(self, whisper: Whisper) -> None:
        own = whisper.sender.lower() == self._context.account.name.lower()
        if own:
            self._context.receipts.repeated(whisper.text, heard=True)
        elif PLAYER_NAME.fullmatch(whisper.sender):
            emit(self._context.events.whisper, whisper)

    def _hint(self, line: str) -> None:
        prefix = _ORDER_PREFIX.search(line)
        if prefix and self._hints < _MAX_HINTS and not self._is_echo(line):
            self._hints += 1
            logger.info(
                "Ignored a chat line that begins {!r}: orders must be whispered with /msg. "
                "If this was a whisper, a plugin formats them here: set a whisper format.",
                # What follows the prefix may hold the passphrase.
                self._context.printable(line[: prefix.end()]),
            )


def quotable(context: ConnectionContext, line: str) -> str:
    """A line of chat for the terminal. An order in an unknown format may hold the passphrase."""
    if passphrase := context.options.passphrase:
        line = re.sub(re.escape(passphrase), "***", line, flags=re.IGNORECASE)
    return context.printable(line)[:_MAX_QUOTED]


def _matched_whisper(match: re.Match[str]) -> Whisper:
    return Whisper(match["sender"], None, match["text"], plugin=True)


def _key(message: Any) -> str:
    return str(message.get("translate", "")) if isinstance(message, dict) else ""


def _vanilla_whisper(message: Any) -> tuple[Any, str] | None:
    """The sender's name as shown, and the text."""
    arguments = message.get("with") if _key(message) == _INCOMING_KEY else None
    if isinstance(arguments, list) and len(arguments) == 2:
        return arguments[0], plain(arguments[1])
    return None


def _account_name(shown: Any) -> str:
    """A shown name may carry a team's prefix or a nickname; what a click inserts does not."""
    insertion = shown.get("insertion") if isinstance(shown, dict) else None
    return insertion if isinstance(insertion, str) else plain(shown)

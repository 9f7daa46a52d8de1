"""Whispers out: cleaned, split and paced, so that no text can get the bot kicked."""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from loguru import logger

from aiplayer.client.formats import PLAYER_NAME, VANILLA_MSG

MAX_UNITS = 256  # UTF-16 units in a command, its slash included
MAX_PIECES = 8  # of one reply
MAX_QUEUED = 32
# Vanilla adds 20 a message, takes 1 off a tick and kicks at 200. Counting each message double
# keeps us under that on a server that runs at half speed.
_COST, _ALLOWANCE = 40, 160
_COLOUR_CODE = re.compile(r"§[0-9a-fk-orx]?", re.IGNORECASE)
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SELECTOR = re.compile(r"@(?=[aenprs])")  # an operator's message would have it expanded

# Sends a command, and the message that ends it if it has one.
Command = Callable[[str, str | None], None]


def clean(text: str) -> str:
    text = _ILLEGAL.sub(" ", _COLOUR_CODE.sub("", text))
    return " ".join(_SELECTOR.sub("＠", text).split())


def split(text: str, room: int) -> list[str]:
    """At most MAX_PIECES pieces of `room` UTF-16 units, cut between words where that is near."""
    pieces: list[str] = []
    while text:
        head = _fit(text, room)
        if head != text and len(pieces) == MAX_PIECES - 1:
            return [*pieces, _fit(text, room - 1) + "…"]
        gap = max(head.rfind(mark) for mark in " ，。；") + 1
        if head != text and gap > len(head) // 2:
            head = head[:gap]
        pieces.append(head.rstrip())
        text = text[len(head) :].lstrip()
    return pieces


def _fit(text: str, units: int) -> str:
    return text[:units].encode("utf-16-le")[: 2 * units].decode("utf-16-le", errors="ignore")


class _Piece(NamedTuple):
    command: str
    message: str
    confided_to: str | None  # None: anybody may read it


class ChatOut:
    """A whisper waits for as long as the player of that name is `muted`."""

    def __init__(self, command: Command, muted: Callable[[str], bool] = lambda _: False) -> None:
        self._command, self._muted = command, muted
        self._queue: deque[_Piece] = deque(maxlen=MAX_QUEUED)
        self._said: deque[str] = deque(maxlen=MAX_QUEUED)
        self._spam = 0

    @property
    def quiet(self) -> bool:
        return self._next() is None

    def whisper(self, player: str, text: str, *, confidential: bool = True) -> None:
        if not PLAYER_NAME.fullmatch(player):
            raise ValueError(f"{player!r} is not a player's name")
        target = player if player.isascii() else f'"{player}"'
        command = f"msg {target}"
        # It may have to go by the command's full name.
        room = MAX_UNITS - len(f"/{VANILLA_MSG} {target} ".encode("utf-16-le")) // 2
        pieces = split(clean(text), room)
        if len(self._queue) + len(pieces) > MAX_QUEUED:
            logger.warning("Too many whispers are waiting to be sent; the oldest are dropped.")
        self._queue.extend(
            _Piece(command, each, player if confidential else None) for each in pieces
        )

    def take_over(self, other: "ChatOut") -> None:
        self._queue, other._queue = other._queue, self._queue

    def command(self, command: str, message: str | None = None) -> None:
        """Send at once. It counts towards the spam limit, which leaves room for a few."""
        self._spam += _COST
        self._command(command, message)

    def is_echo(self, line: str) -> bool:
        """Whether this may be the server repeating to us what we have just whispered."""
        return any(line.endswith(said) for said in self._said)

    def tick(self, halt: Callable[[], bool] = lambda: True) -> None:
        """`halt` is asked once a whisper is due, and holds it back until the body stands."""
        self._spam = max(0, self._spam - 1)
        if self._queue and self._spam + _COST <= _ALLOWANCE and (piece := self._next()) and halt():
            self._queue.remove(piece)
            self._said.append(piece.message)
            self.command(piece.command, piece.message)

    def _next(self) -> _Piece | None:
        waiting = {piece.confided_to for piece in self._queue}
        held = {player for player in waiting if player and self._muted(player)}
        return next((piece for piece in self._queue if piece.confided_to not in held), None)

"""Whose whispers are orders."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

from loguru import logger

from aiplayer.client.events import Whisper

_log = logger.bind(category="player")
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_CODE_LENGTH = 6
_GUESSES = 30  # whispers from each player, who may well try some orders first
_MOST_GUESSERS = 200
_MOST_STRANGERS = 10
_PREFIX = re.compile(r"\s*(/?ai\s+)?", re.IGNORECASE)
_LABEL = re.compile(
    r"\W*(/?ai\s+)?((the |my )?pass(phrase|word)( is)?|(口令|暗号|密码)是?)?\W*", re.IGNORECASE
)
_GAP = " ,，:：;；"


class Owners:
    """With no owner named, the first player to whisper the pairing code becomes one."""

    def __init__(self, names: Iterable[str], passphrase: str | None = None) -> None:
        self.names = list(names)
        self.code = None if self.names else _new_code()
        self.on_paired: list[Callable[[str], None]] = []
        # Given a whisper under an owner's name and its order, the order that is to be obeyed.
        self.admit: Callable[[Whisper, str], str | None] = lambda _, order: order
        self._passphrase = passphrase
        self._guesses: Counter[str] = Counter()
        self._strangers: set[str] = set()

    def order_in(self, whisper: Whisper) -> str | None:
        """The order that a whisper gives, or None if it is not an owner's."""
        if self.code is not None:
            self._try_pairing(whisper, self.code)
            return None
        if self.spelling_of(whisper.sender) is None:
            self._note_stranger(whisper.sender)
            return None
        order = self._unwrapped(whisper)
        return None if order is None else self.admit(whisper, order)

    def spelling_of(self, name: str) -> str | None:
        """An owner's name as it was set, or None if it is no owner's."""
        alike = [each for each in self.names if each.casefold() == name.casefold()]
        return name if name in alike else next(iter(alike), None)

    def beside_passphrase(self, text: str) -> str | None:
        """The rest of a line that begins or ends with the passphrase. None for any other."""
        word = rf"(?<![A-Za-z0-9]){re.escape(_plain(self._passphrase or ''))}(?![A-Za-z0-9])"
        for found in re.finditer(word, text := _plain(text)) if self._passphrase else ():
            before, after = text[: found.start()], text[found.end() :]
            if _LABEL.fullmatch(before):
                return after.strip(_GAP) if re.search(r"\w", after) else ""
            if not re.search(r"\w", after):
                return before.strip(_GAP)
        return None

    def without_passphrase(self, text: str) -> str:
        if not self._passphrase:
            return text
        return re.sub(re.escape(self._passphrase), "", text, flags=re.IGNORECASE)

    def _unwrapped(self, whisper: Whisper) -> str | None:
        if not self._passphrase:
            return whisper.text
        before, given, after = whisper.text.partition(self._passphrase)
        if not whisper.plugin:
            # Further on in the order it may be the name of an item.
            return after.strip() if given and _PREFIX.fullmatch(before) else whisper.text
        if not given:
            _log.info("Ignored a whisper from {}: it lacks the passphrase.", whisper.sender)
            return None
        return (before + after).strip()

    def _note_stranger(self, name: str) -> None:
        """An owner whose name was mistyped would otherwise meet only silence."""
        if name not in self._strangers and len(self._strangers) < _MOST_STRANGERS:
            self._strangers.add(name)
            _log.info("Ignored a whisper from {0}. To obey them, join with --owner {0}", name)

    def _try_pairing(self, whisper: Whisper, code: str) -> None:
        sender = whisper.sender.casefold()
        if self._guesses[sender] >= _GUESSES or len(self._guesses) > _MOST_GUESSERS:
            return
        self._guesses[sender] += 1
        words = re.findall("[A-Z0-9]+", _plain(whisper.text).upper())
        if words[-1:] == [code]:
            self.names, self.code = [whisper.sender], None
            for tell in self.on_paired:
                tell(whisper.sender)
        else:
            _log.info("Ignored a whisper from {}: it is not the pairing code.", whisper.sender)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))

"""Whether a whisper got through. A server repeats one that did, and objects to one that did not."""

import re
from dataclasses import dataclass, field

from loguru import logger

WAIT_TICKS = 60
_MOST_WARNINGS = 5
_GIST_LETTERS = 24
_PERMISSION = (
    "If it lacks a permission, have an operator grant it: EssentialsX's is essentials.msg."
)


@dataclass(slots=True)
class WhisperReceipt:
    command: str
    to: str
    text: str
    online: bool  # whether that player was listed
    ticks_left: int = WAIT_TICKS
    echoes: list[str] = field(default_factory=list)  # the lines that have repeated the text
    objection: str = ""  # the server's first other line
    heard: bool = False  # it was to the bot itself, and came in as a whisper

    @property
    def trouble(self) -> str:
        return f'The server said: "{self.objection}"' + (f" {_PERMISSION}" if self.online else "")


class Receipts:
    """The owner hears nothing of a whisper that is refused, so the terminal must."""

    def __init__(self) -> None:
        self.last: WhisperReceipt | None = None
        self._open: list[WhisperReceipt] = []
        self._warned: set[str] = set()

    def sent(self, receipt: WhisperReceipt) -> None:
        self.last = receipt
        self._open.append(receipt)

    def repeated(self, line: str, *, heard: bool = False) -> bool:
        """Whether the line repeats a whisper that has just gone out."""
        letters = _letters(line) if self._open else ""
        found = [each for each in self._open if _letters(each.text)[:_GIST_LETTERS] in letters]
        for receipt in found:
            receipt.echoes.append(line)
            receipt.heard |= heard
        return bool(found)

    def objected(self, line: str) -> None:
        for receipt in self._open:
            receipt.objection = receipt.objection or line

    def forbidden(self, reason: str) -> None:
        """The server has said outright that it takes no chat from the bot."""
        self.objected(reason)
        if self._is_news(reason):
            logger.warning("The bot's whispers are not delivered: {}", reason)

    def tick(self) -> None:
        for receipt in self._open:
            receipt.ticks_left -= 1
        while self._open and self._open[0].ticks_left <= 0:
            receipt = self._open.pop(0)
            # Some servers repeat no whisper, so silence alone proves nothing.
            if receipt.objection and not receipt.echoes and self._is_news(receipt.objection):
                logger.warning("A whisper to {} seems lost. {}", receipt.to, receipt.trouble)

    def _is_news(self, objection: str) -> bool:
        if objection in self._warned or len(self._warned) >= _MOST_WARNINGS:
            return False
        self._warned.add(objection)
        return True


def _letters(text: str) -> str:
    """Plugins change punctuation: EssentialsX takes the dot out of what looks like an address."""
    return re.sub(r"[\W_]+", "", text).casefold()

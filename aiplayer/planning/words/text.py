"""Bringing what was typed into the one form that the word lists are written in."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from aiplayer.planning.intent import Language

MAX_LENGTH = 256  # a line of chat

_HAN = re.compile("[\u4e00-\u9fff]")
_PREFIX = re.compile(r"^([/!@]?ai(?![a-z_])[\s,:]*)?(say(?![a-z_])[\s,:]*)?", re.IGNORECASE)
# Invisible characters, emoji and quotation marks say nothing.
_SILENT = ("Cc", "Cf", "Mn", "So", "Pi", "Pf", "Ps", "Pe")
_LETTERS = "a-z\u00df-\u00f6\u00f8-\u024f\u0370-\u052f"  # Latin, Greek and Cyrillic
# An id, a number, a word, or any one other character that is not mere spacing.
_WORD = re.compile(
    rf"#\w+|[a-z]+(?:_[a-z0-9]+)+|(?<!\w)-\d+|-(?=\d)|\d+(?:\.\d+)?|[{_LETTERS}]+|[^\s:-]", re.A
)


def language_of(text: str) -> Language:
    return "zh" if _HAN.search(text[:MAX_LENGTH]) else "en"


def as_typed(text: str) -> str:
    """Without its prefix, and otherwise the owner's own words."""
    return _PREFIX.sub("", " ".join(unicodedata.normalize("NFKC", text).split()))


def tidy(text: str, language: Language) -> str:
    """Lower case, simplified characters, no prefix, and commas for all pauses."""
    text = unicodedata.normalize("NFKC", text).lower()
    if language == "zh":
        text = _simplifier()(text)
    text = " ".join(text.split()).replace("minecraft:", "")
    text = "".join(c for c in text if c not in "'\"" and unicodedata.category(c) not in _SILENT)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _PREFIX.sub("", text.strip()), flags=re.ASCII)
    return re.sub(r"[!;~。、]|\.(?!\d)", ",", text).strip(" ,")


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC  # type: ignore[import-untyped]

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert

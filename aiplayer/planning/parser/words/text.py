"""Bringing what was typed into the one form that the word lists are written in."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import cache

from aiplayer.planning.parser.intent import Language
from aiplayer.planning.parser.words import wording

MAX_LENGTH = 256  # a line of chat

_HAN = re.compile("[\u4e00-\u9fff]")
_KANA = re.compile("[\u3041-\u30fa]{2}")
_EMOTICON = re.compile(r"(?<!\w)(<3|[:;=]-?[)(dp3]|xd+|qaq|qwq|orz|\^_*\^|t_t)(?=\s|$)", re.A)
_LAUGHTER = re.compile("[\U0001f602\U0001f923\U0001f480]+")
# These are no calls for the list of orders.
_CRY = re.compile(r"^(?:he{2,}l+p+|he+l+p{2,})[! ]*$|^help(?: me)? ?!{2,}$")
_PREFIX = re.compile(r"^([/!@]?ai(?![a-z_])[\s,:]*)?(say(?![a-z_])[\s,:]*)?", re.IGNORECASE)
# Invisible characters, emoji and quotation marks say nothing.
_SILENT = ("Cc", "Cf", "Mn", "So", "Pi", "Pf", "Ps", "Pe")
_LETTERS = "a-z\u00df-\u00f6\u00f8-\u024f\u0370-\u052f"  # Latin, Greek and Cyrillic
# An id, a number, a word, or any one other character that is not mere spacing.
_WORD = re.compile(
    rf"#\w+|[a-z]+(?:_[a-z0-9]+)+|(?<!\w)-\d+|-(?=\d)|\d+(?:\.\d+)?|[{_LETTERS}]+|[^\s:-]", re.A
)
# No count has three decimals, so "1.000" is a thousand, as "1,000" and "1 000" are.
_THOUSANDS = re.compile(
    r"(?<![\d.])[1-9]\d{0,2}(?:[,.]\d{3})+(?!\d)|(?<![\d.])(?<!\d )[1-9] \d{3}(?! ?-?\d)", re.A
)
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d? ?(?:stack|组))", re.A)
_YOU_ARE = re.compile(
    r"\byour(?= (?:doing|done|finished|free|down|out|at|there|not|going|the|too|so)\b)"
)
_IS_READY = re.compile(
    r"\b(wheat|cane|bamboo|farm|field|wool|storage)s (?=ready|ripe|grown|a mess)"
)
_ROUGHLY = re.compile(r"(?<=[a-z] )~(?=\d+ ?[a-z])")  # "get ~100 cobble", but not coordinates
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")
_KILO = re.compile(r"(?<![\d.])(\d{1,3}(?:\.\d{1,3})?)k\b", re.A)


def language_of(text: str) -> Language:
    """The language to answer in. Japanese, for all its Chinese characters, gets English."""
    text = text[:MAX_LENGTH]
    return "zh" if _HAN.search(text) and not _KANA.search(text) else "en"


def as_typed(text: str) -> str:
    """Without its prefix, and otherwise the owner's own words."""
    return _PREFIX.sub("", " ".join(unicodedata.normalize("NFKC", text).split()))


def names_in(text: str) -> frozenset[str]:
    """The words with a capital in the middle of a sentence, as "Sting" in "grab Sting"."""
    return frozenset(name.lower() for name in _NAME.findall(text[:MAX_LENGTH]))


def tidy(text: str) -> str:
    """Lower case, simplified characters, plain spellings, no prefix, and commas for all pauses."""
    text = unicodedata.normalize("NFKC", text).lower().replace("\N{MINUS SIGN}", "-")
    if _HAN.search(text):
        text = _plain_chinese()(text)
    text = _CRY.sub("help help", text)
    text = _LAUGHTER.sub(" lol ", text)
    text = _EMOTICON.sub("", " ".join(text.split()).replace("minecraft:", ""))
    text = "".join(c for c in text if c not in "'\"" and unicodedata.category(c) not in _SILENT)
    text = re.sub(r"(?<![\w#])[a-z]+(?!\w)", _plain_english, text, flags=re.ASCII)
    text = _IS_READY.sub(r"\1 is ", text)
    text = _ROUGHLY.sub("", _YOU_ARE.sub("youre", _PREFIX.sub("", " ".join(text.split()))))
    return re.sub(r"[!;~。、—]|\.(?!\d)|(?<=\.)\.", ",", text).strip(" ,")


def split_words(text: str) -> list[str]:
    text = _THOUSANDS.sub(lambda found: re.sub(r"\D", "", found[0]), text)
    text = _KILO.sub(lambda found: f"{Decimal(found[1]) * 1000:f}", _DECIMAL_COMMA.sub(".", text))
    return _WORD.findall(text)


def _plain_english(found: re.Match[str]) -> str:
    word = re.sub(r"(.)\1{2,}", r"\1\1", found[0])
    if word not in wording.section("spellings")["doubled"]:
        word = re.sub(r"(.)\1{2,}", r"\1", found[0])  # "pleaseee"
    return wording.plain_english().get(word, word)


@cache
def _plain_chinese() -> Callable[[str], str]:
    from opencc import OpenCC  # type: ignore[import-untyped]

    simplify, plain = OpenCC("t2s").convert, dict(wording.pairs("chinese"))
    dialect = re.compile("|".join(sorted(plain, key=len, reverse=True)))
    return lambda text: dialect.sub(lambda found: plain[found[0]], simplify(text))

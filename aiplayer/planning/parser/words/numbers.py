"""Numbers in Chinese and English."""

import re
from collections.abc import Sequence

_DIGITS = dict(zip("一二三四五六七八九", range(1, 10), strict=True)) | {"两": 2, "俩": 2, "仨": 3}
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10000}
_D = f"[{''.join(_DIGITS)}]"
_CHINESE = re.compile(f"({_D}万零?)?({_D}千零?)?({_D}百零?)?({_D}?十)?{_D}?|零")

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: value for value, word in enumerate(_SMALL.split())}
for _tens, _word in enumerate(_TENS.split(), start=2):
    _ENGLISH[_word] = 10 * _tens
    _ENGLISH |= {_word + unit: 10 * _tens + n for n, unit in enumerate(_SMALL.split()[1:10], 1)}
_ENGLISH |= {"couple": 2, "few": 3, "several": 3, "几": 3, "十来": 10, "十几": 15, "几十": 40}
_OPENINGS = (*_DIGITS, *_POWERS, "零", "hundred", "thousand", *(word[:3] for word in _ENGLISH))
_HUNDREDS = re.compile("([a-z]*?)(hundred|thousand)(?:(?:and)?([a-z]+))?")


def number(words: Sequence[str]) -> float | None:
    """The value of words that together are one number."""
    if len(words) == 1 and re.fullmatch(r"-?\d+(\.\d+)?", words[0]):
        return float(words[0])
    if not words[0].startswith(_OPENINGS):
        return None
    text = "".join(words)
    return _chinese(text) if _CHINESE.fullmatch(text) else _english(text)


def _english(text: str) -> int | None:
    if not (match := _HUNDREDS.fullmatch(text)):
        return _ENGLISH.get(text)
    times, rest = _ENGLISH.get(match[1] or "one"), _english(match[3] or "zero")
    if times is None or rest is None:
        return None
    return times * (100 if match[2] == "hundred" else 1000) + rest


def _chinese(text: str) -> int:
    total, digit, place = 0, 0, 1
    for character in text:
        if character in _POWERS:
            total += (digit or 1) * _POWERS[character]
            # A last digit with no 零 before it fills the next place: 一百二 is 120.
            digit, place = 0, _POWERS[character] // 10
        elif character == "零":
            place = 1
        else:
            digit = _DIGITS[character]
    return total + digit * place

"""The word lists of wording.toml."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files


@cache
def section(name: str) -> dict[str, list[str]]:
    return {key: words.split() for key, words in _sections()[name].items()}


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "wording.toml").read_text(encoding="utf-8"))


def pairs(name: str) -> Iterator[tuple[str, str]]:
    """Each typed form in a list of spellings, with its plain form."""
    for entry in section("spellings")[name]:
        plain, typed = entry.split("=")
        yield from ((form, plain.replace("_", " ")) for form in typed.split("|"))


@cache
def plain_english() -> dict[str, str]:
    words = section("spellings")["mended"]
    return {slip: word for word in words for slip in _slips(word)} | dict(pairs("english"))


def _slips(word: str) -> Iterator[str]:
    """Letters swapped, doubled or dropped. A wrong or added one would turn "made" into "make"."""
    for at in range(1, len(word)):
        yield word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]
        yield word[:at] + word[at] + word[at:]
        if len(word) > 4 and at < len(word) - 1:
            yield word[:at] + word[at + 1 :]

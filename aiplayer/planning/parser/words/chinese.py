"""Chinese names of items, composed from the table in chinese.toml."""

import re
import tomllib
from functools import cache
from importlib.resources import files

Table = dict[str, list[str]]

_DISC = "music_disc_"
# Where the proper name departs from the plain sum of its words.
_IDIOMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<!橡)木(?=原木)|木(?=树|菌)", ""),
        ("^(涂蜡的..)的", r"\1"),
        ("^(.+)悬挂式", r"悬挂式\1"),
        ("^深板岩(?=.+矿石)", "深层"),
    )
]


@cache
def table(name: str) -> Table:
    """One of the lists of chinese.toml: "parts", "mobs", "enchantments" or "names"."""
    entries = (entry.split("=") for entry in _lists()[name].split())
    return {key: forms.split("|") for key, forms in entries}


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "chinese.toml").read_text(encoding="utf-8"))


@cache
def _pieces() -> Table:
    return table("names") | table("mobs") | table("parts")


def names_of(item: str) -> list[str]:
    """All that an item or family is called, its proper name first; none if a word is unknown."""
    if item in table("names"):
        return table("names")[item]
    if item.startswith(_DISC):  # the game calls them all alike, and leaves their titles in English
        title = item.removeprefix(_DISC).replace("_", " ")
        return [disc + title for disc in table("parts")["music_disc"]]
    if not (names := _compose(item)):
        return []
    proper = names[0]
    for pattern, replacement in _IDIOMS:
        proper = pattern.sub(replacement, proper)
    return [proper, *names]


def _compose(words: str) -> list[str]:
    pieces = _pieces()
    if words in pieces:
        return pieces[words]
    end = len(words)
    while (end := words.rfind("_", 0, end)) > 0:
        heads = table("parts").get(words[:end]) or _as_head(words[:end])
        if heads and (tails := _compose(words[end + 1 :])):
            return [head + tail for head in heads for tail in tails]
    return []


def _as_head(words: str) -> list[str]:
    """A name as the start of a longer one: "cut copper block" becomes "cut copper"."""
    return [re.sub("(?<!方)块$", "", name) for name in _pieces().get(words, ())]

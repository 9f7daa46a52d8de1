"""The politeness and padding around a request, and whether a question is one."""

import re
from functools import cache, lru_cache

from aiplayer.planning.parser.words.cues import cues_in

_MOST_MANNERS = 7


@cache
def _pattern(name: str) -> re.Pattern[str]:
    cue = cues_in("manners")[name]
    en, zh = cue.expanded("en"), cue.expanded("zh")
    if name == "opening":
        return cue.compile(rf"(?:(?:{en})(?![a-z])|{zh})[ ,]*")
    if name == "closing":
        return cue.compile(rf"(?:(?<=[^ ,])(?:(?:[ ,]+|(?<![ -~]))(?:{en})|[ ,]*(?:{zh})))$")
    return cue.regex


def may_be_an_act(text: str) -> bool:
    """A question starts nothing, unless it is a polite request."""
    return "?" not in text or bool(_pattern("polite_question").search(text))


def without_waiting(text: str) -> str | None:
    """The order in "then come back" or "go home when you're done"."""
    found = _pattern("waits").search(text)
    return found and (found["a"] or found["b"] or found["c"])


@lru_cache(maxsize=256)
def cores_of(text: str) -> tuple[str, ...]:
    """The sentence with more and more of its manners taken off."""
    cores, asked = [text.strip(" ,?")], "?" * text.endswith("?")
    while len(cores) <= _MOST_MANNERS and (manner := _pattern("opening").match(cores[-1] + asked)):
        cores.append(cores[-1][manner.end() :])
    if cores[0].endswith(("吗", "么", "不")) and may_be_an_act(f"{cores[0]}?"):
        cores = [re.sub("(?<![好行以])[吗么不]$", "", core) for core in cores]
    bare = [_without_closing(core) for core in cores]
    # The 给我 of "把钻石给我吧" is no mere manner.
    giving = (
        f"{b}给我" for b, core in zip(bare, cores, strict=True) if core.startswith(f"{b}给我")
    )
    return tuple(dict.fromkeys([*cores, *giving, *bare]))


def _without_closing(core: str) -> str:
    for _ in range(_MOST_MANNERS):
        if not (manner := _pattern("closing").search(core)):
            break
        core = core[: manner.start()]
    return core

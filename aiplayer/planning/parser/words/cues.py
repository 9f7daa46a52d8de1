"""The named patterns in the data files of this folder."""

from functools import cache

from aiplayer.jobs.texts import read_texts
from aiplayer.planning.parser.placeholders import Parts, expand
from aiplayer.planning.parser.rules import Cue, read_rules

FILES = ("manners", "reason_cues", "joints", "not_yet", "small_talk")


@cache
def cues_in(file: str) -> dict[str, Cue]:
    where = f"planning/parser/words/{file}.toml"
    found = read_rules(Cue, "cues", where, read_texts(__package__, file), _shared())
    return {cue.name: cue for cue in found}


@cache
def part(name: str, language: str) -> str:
    """A part of shared.toml, as a regular expression."""
    return expand(f"{{{name}}}", _shared(), language)


def _shared() -> Parts:
    parts: Parts = read_texts(__package__, "shared")["parts"]
    return parts

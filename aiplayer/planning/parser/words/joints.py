"""Where a line may be cut into several orders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aiplayer.planning.parser.words.cues import cues_in, part

_PLAIN = re.compile(r"[,?]|\b(?:and then|and|then)\b|然后|接着|顺便|再|(?=回家)")
# Other ways to say "the one, then the other".
_SEQUENCES = (
    ("^[先]?([收喂剪烧存种杀])了([^,了]{1,5}?),?[再就]?(?=[种喂剪收回睡存])", r"\1\2然后"),
    (r"^(\w+) (?:and|\+|&) (\w+) ((?:all )?(?:the|my|our|those|these) \w+)$", r"\1 \3 and \2 \3"),
    (
        r"^(?:after|once|when) you(?:ve)? (?!can|have time|get a (?:chance"
        r"|sec))([^,]+?),? (?:then )?(?={verb}\b)",
        r"\1, then ",
    ),
    (r"^before you ([^,]+), (.+)", r"\2, then \1"),
    (r"^before you (\w+ .+?) ({verb} .+)", r"\2, then \1"),
    ("^(?:在你?)?([^,]+?)[之以]前,?先(.+)", r"\2然后\1"),
    ("^先?把?([^,了把]{1,5})([捡收烧烤剪砍])了,?(?=[存放])", r"把\1\2了然后"),
    (r"^(.+?) before you (.+)", r"\1, then \2"),
    (r"^(.+?) after you (.+)", r"\2, then \1"),
    (r"^(.+?),? but first (.+)", r"\2, then \1"),
    (
        "(?<=[挖砍收喂剪烧存种杀理烤插做扔挤捡])完([^,了]{1,6}?)"
        "(?:[以之]?后)?,?[再就]?(?={verb}|来[找我]|给我)",
        r"\1然后",
    ),
)


@dataclass(frozen=True, slots=True)
class Joint:
    start: int
    end: int
    kind: str  # its name in joints.toml


def in_order(text: str, language: str) -> str:
    """With its deeds in the order in which they are to be done."""
    for pattern, plain in _SEQUENCES:
        text = re.sub(pattern.replace("{verb}", part("verb", language)), plain, text)
    return text


def rough_parts(text: str) -> list[str]:
    """Cut at every plain joint, to tell what is wrong with a line that could not be read."""
    return [part.strip() for part in _PLAIN.split(text) if part.strip()]


def joints_of(text: str) -> list[Joint]:
    """Where two overlap, the plainer kind counts."""
    joints: list[Joint] = []
    for kind, cue in cues_in("joints").items():
        for found in _inner(cue.regex, text):
            if all(found.end() < each.start or found.start() > each.end for each in joints):
                joints.append(Joint(*found.span(), kind))
    return sorted(joints, key=lambda joint: joint.start)


def _inner(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return (found for found in pattern.finditer(text) if found.start() and found.end() < len(text))

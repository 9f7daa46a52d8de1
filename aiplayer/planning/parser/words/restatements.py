"""Plain words for a roundabout order: "can I borrow your axe" is "give me your axe"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from aiplayer.jobs.texts import read_texts
from aiplayer.planning.parser.placeholders import expand
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.numbers import number
from aiplayer.planning.parser.words.text import language_of

_GROUP = re.compile(r"<(\w)>")
_SIDE = "[三四五六七八九十]+|three|four|five|six|seven|eight|nine|ten"
_SIDES = re.compile(f"({_SIDE}) ?(?:乘以?|by|x) ?({_SIDE})")


@dataclass(frozen=True)
class Restatement:
    language: str
    pattern: str
    plain: str
    asks: bool  # it may be a question
    examples: Mapping[str, str]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def of(self, clause: str) -> str | None:
        found = self.regex.fullmatch(clause)
        return found and _GROUP.sub(lambda name: found[name[1]] or "", self.plain).strip(" ,")


@cache
def restatements() -> tuple[Restatement, ...]:
    texts = read_texts(__package__, "restatements")
    parts = read_texts(__package__, "shared")["parts"] | texts["parts"]
    return tuple(
        Restatement(
            language,
            expand(each[language], parts, language),
            plain,
            each.get("asks", False),
            {k: v for k, v in each["examples"].items() if language_of(k) == language},
        )
        for each in texts["restatements"]
        for language, plain in each["plain"].items()
    )


def restated(text: str) -> Iterator[str]:
    language, acts, cores = language_of(text), may_be_an_act(text), cores_of(text)[::-1]
    for each in restatements():
        if each.language == language and (acts or each.asks):
            plain = next(filter(None, map(each.of, cores)), text)
            if plain != text:
                yield plain
    if _SIDES.search(text):
        yield _SIDES.sub(lambda it: "x".join(f"{number([n]) or 0:g}" for n in it.groups()), text)

"""The rules of the grammar, as the data files have them. See docs/internals/order-rules.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from aiplayer.planning.parser.placeholders import Parts, Written, expand
from aiplayer.planning.parser.problems import PROBLEMS

LANGUAGES = ("en", "zh")


class RuleError(ValueError):
    """A mistake in a data file. It names the file and the rule."""


class Form(StrEnum):
    """What a pattern is matched against. They are tried in this order."""

    TYPED = "typed"  # the line as it was typed, in any case
    LINE = "line"  # the tidied line, with its manners
    SHORT = "short"  # a command with no details, which may be said with others: "stop and come"
    SENTENCE = "sentence"
    ITEMS = "items"  # no pattern: the examples are read by item_grammar.py
    ERRAND = "errand"  # a walk to a {place}; tried before SHORT if the place is known


@dataclass(eq=False, kw_only=True)
class Patterned:
    """A pattern in each language, and examples that it matches."""

    where: str  # the file and the rule, for errors
    parts: Parts
    en: Written = ""
    zh: Written = ""
    examples: Mapping[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._compiled: dict[str, re.Pattern[str]] = {}
        for language, examples in self.examples.items():
            if language not in LANGUAGES:
                raise self.error(f"there is no language {language}")
            if not isinstance(examples, list):
                raise self.error(f"examples.{language} must be a list")
        for language in LANGUAGES:
            if getattr(self, language) and not self.examples.get(language):
                raise self.error(f"it has no examples.{language}")

    def error(self, mistake: object) -> RuleError:
        return RuleError(f"{self.where}: {mistake}")

    def pattern(self, language: str, flags: int = 0) -> re.Pattern[str]:
        """Compiled on first use, as most lines need one language only."""
        if language not in self._compiled:
            self._compiled[language] = self.compile(self.expanded(language), flags)
        return self._compiled[language]

    def expanded(self, language: str) -> str:
        try:
            return expand(getattr(self, language) or "(?!)", self.parts, language)
        except (ValueError, TypeError) as mistake:
            raise self.error(f"{language}: {mistake}") from None

    def compile(self, regex: str, flags: int = 0) -> re.Pattern[str]:
        try:
            return re.compile(regex, flags)
        except re.error as mistake:
            raise self.error(
                f"{mistake.msg}, in {regex[max(0, (mistake.pos or 0) - 20) :][:60]}"
            ) from None


@dataclass(eq=False, kw_only=True)
class Rule(Patterned):
    job: str = ""  # the action of the job that it makes
    intent: str = ""  # as `aiplayer parse` prints it; by default the same
    form: str = Form.SENTENCE
    sets: Mapping[str, Any] = field(default_factory=dict)  # fields of the intent
    problem: str = ""  # it is refused, for this one of problems.py
    asks: bool = False  # it only asks, so it may be a question
    sure: bool = False  # it can mean nothing else, so an unknown item in it is asked about
    may_keep: bool = False  # its items may be "for yourself"
    chains: bool = False  # a deed after it is a second order, and no purpose: "come to mine"
    cues: str = ""  # pieces of words; with none of them in a line, the pattern is not compiled
    rank: int = 0  # of short commands said together, the highest is what is wanted

    def __post_init__(self) -> None:
        super().__post_init__()
        self.intent = self.intent or self.job
        if not self.intent:
            raise self.error("it needs a job or an intent")
        if self.form not in tuple(Form):
            raise self.error(f"form is one of {', '.join(Form)}")
        if bool(self.en or self.zh) == (self.form == Form.ITEMS):
            raise self.error("it needs a pattern, en or zh, unless its form is items")
        if other := self.sets.keys() - {"words", "question", "into_chest", "lent"}:
            raise self.error(f"it cannot set {min(other)}")
        if self.problem and self.problem not in PROBLEMS:
            raise self.error(f"there is no problem {self.problem}")

    def match(self, text: str, language: str) -> re.Match[str] | None:
        if self.cues and not any(cue in text for cue in self.cues.split()):
            return None
        flags = re.IGNORECASE if self.form == Form.TYPED else 0
        return self.pattern(language, flags).fullmatch(text)


@dataclass(eq=False, kw_only=True)
class Hint(Patterned):
    """Words anywhere in an order, without which a model's plan may not have these jobs change
    blocks, kill animals or store things."""

    jobs: list[str] = field(default_factory=list)

    def is_in(self, text: str) -> bool:
        return any(self.pattern(language).search(text) for language in LANGUAGES)


@dataclass(eq=False, kw_only=True)
class Cue(Patterned):
    """Words that show what a clause beside a request is for. It is one pattern for both languages,
    since a line may mix them."""

    name: str
    whole: bool = False  # it must match the whole clause
    misses: list[str] = field(default_factory=list)  # examples that it does not match

    @cached_property
    def regex(self) -> re.Pattern[str]:
        either = "|".join(self.expanded(by) for by in LANGUAGES if getattr(self, by))
        return self.compile(f"^(?:{either})$" if self.whole else either)


_R = TypeVar("_R", bound=Patterned)


def read_rules(
    kind: type[_R], table: str, file: str, texts: Mapping[str, Any], shared: Parts
) -> list[_R]:
    parts, types = {**shared, **texts.get("parts", {})}, _keys(kind)
    rules = []
    for number, keys in enumerate(texts.get(table, ()), 1):
        where = f"{file}, [[{table}]] {number}"
        if not isinstance(keys, dict):
            raise RuleError(f"{where}: write it as [[{table}]], with two brackets")
        if name := keys.get("intent") or keys.get("job") or keys.get("name"):
            where += f" ({name})"
        for key, value in keys.items():
            if key not in types:
                raise RuleError(f"{where}: there is no key {key}, only {', '.join(types)}")
            if not isinstance(value, types[key]):
                raise RuleError(f"{where}: {key} cannot be {value!r}")
        rules.append(kind(where=where, parts=parts, **keys))
    return rules


def _keys(kind: type[Patterned]) -> dict[str, Any]:
    """The keys that a file may give, each with the type of its value."""
    types: dict[str, Any] = {}
    for name, each in kind.__dataclass_fields__.items():
        if name in LANGUAGES:
            types[name] = str | list
        elif callable(each.default_factory):
            types[name] = each.default_factory
        elif name not in ("where", "parts"):
            types[name] = each.type
    return types

"""All the rules: the parser's own commands, and the orders of each capability."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import ValidationError

from aiplayer.jobs.job import Job
from aiplayer.jobs.registry import Registry
from aiplayer.jobs.texts import read_texts
from aiplayer.planning.parser.frames import Frames
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.rules import Form, Hint, Rule, read_rules

_OWN = ("permits", "commands")


class Grammar:
    """Rules are tried in the order of their files. Raises RuleError for a malformed one."""

    def __init__(
        self,
        files: Iterable[tuple[str, Mapping[str, Any]]],
        jobs: Mapping[str, type[Job]],
        frames: Frames | None = None,
    ) -> None:
        self.frames = frames or Frames(())
        shared = read_texts(__package__, "parts")["parts"]
        self.rules: list[Rule] = []
        self.hints: list[Hint] = []
        for file, texts in files:
            self.rules += read_rules(Rule, "orders", file, texts, shared)
            self.hints += read_rules(Hint, "hints", file, texts, shared)
        self.by_form = {form: [rule for rule in self.rules if rule.form == form] for form in Form}
        self.jobs: dict[str, type[Job]] = {}  # by intent, for those that ask for work
        for rule in (rule for rule in self.rules if rule.job):
            if rule.job not in jobs:
                raise rule.error(f"there is no job {rule.job}")
            if self.jobs.setdefault(rule.intent, jobs[rule.job]) is not jobs[rule.job]:
                raise rule.error(f"another rule makes another job of the intent {rule.intent}")
        for hint in self.hints:
            if not hint.jobs or not jobs.keys() >= {*hint.jobs}:
                raise hint.error(f"jobs must list the actions that it allows, not {hint.jobs}")

    def with_jobs(self, intent: Intent) -> Intent:
        special = (job for job in self.jobs.values() if job.takes_over(intent))
        job = next(special, self.jobs.get(intent.intent))
        try:
            return replace(intent, jobs=job.ordered(intent) if job else ())
        except ValidationError as invalid:
            if intent.rule is None:
                raise
            first = invalid.errors()[0]
            field = ".".join(map(str, first["loc"]))
            raise intent.rule.error(f"it makes no job, as {field}: {first['msg']}") from None

    def number_range(self, rule: Rule) -> tuple[int, int]:
        job = self.jobs.get(rule.intent, Job)
        if job.number_field not in job.model_fields:
            raise rule.error(f"its job has no field {job.number_field} for the number")
        return job.number_range()

    def hints_at(self, action: str, text: str) -> bool:
        return any(action in hint.jobs and hint.is_in(text) for hint in self.hints)


def _frame_files(registry: Registry) -> Iterator[tuple[str, Mapping[str, Any]]]:
    yield "planning/parser/words/lexicon.toml", read_texts(f"{__package__}.words", "lexicon")
    yield "planning/parser/frames.toml", read_texts(__package__, "frames")
    for each in registry:
        yield f"capabilities/{each.name}/frames.toml", read_texts(each.package, "frames")


@cache
def grammar_of(registry: Registry) -> Grammar:
    files = [(f"planning/parser/{name}.toml", read_texts(__package__, name)) for name in _OWN]
    files += ((f"capabilities/{each.name}/texts.toml", each.texts) for each in registry)
    return Grammar(files, registry.all_jobs, Frames(_frame_files(registry)))

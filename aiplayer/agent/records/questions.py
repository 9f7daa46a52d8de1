"""Answers about a run, from its record. Each cites the events that it rests on."""

import re
import unicodedata
from collections.abc import Callable

from aiplayer.agent.advice.model_calls import ModelCalls, why
from aiplayer.agent.replies.formatter import Replies
from aiplayer.agent.replies.wording import place
from aiplayer.jobs.task import Task
from aiplayer.jobs.texts import read_texts
from aiplayer.llm.errors import ModelError
from aiplayer.llm.model_text import said_in
from aiplayer.llm.prompt import for_question, quoted
from aiplayer.memory.records import RunEvent, Words
from aiplayer.memory.runs import Run
from aiplayer_world.ticks import clock

_CITATION = re.compile(r"\[\d+\]")
_TOLD = frozenset({"step", "action", "died", "stalled", "reflex", "finished"})
_LISTED = 10
_SLOWEST = _SETBACKS = 3
_WORDS_TOKENS = 120  # of what was done, or why it failed


def answer(run: Run, question: str, language: str) -> str | None:
    """For what, where, why and how long. None for any other question."""
    question = unicodedata.normalize("NFKC", question).casefold()
    for pattern, tell in _QUESTIONS:
        if re.search(pattern, question):
            parts = tell(_Reading(run, language))
            return "；".join(parts) + "。" if language == "zh" else "; ".join(parts) + "."
    return None


async def by_model(
    run: Run, question: str, replies: Replies, model_calls: ModelCalls, task: Task | None
) -> str:
    """For any question. If the model gives nothing, that is said, with what the run did."""
    # The words of an event may hold an owner's or the server's, as those of a kick do.
    lines = digest(run, lambda words: quoted(words, _WORDS_TOKENS))
    facts = [
        f"Run {run.manifest.id} was the order {quoted(run.manifest.order)}, and its outcome: "
        f"{run.standing}. Its events follow, the last first. Cite them as [n].",
        *reversed(lines),
    ]
    try:
        said = said_in(await model_calls.consult(task, "question", for_question(question, facts)))
        cited = set(_CITATION.findall(said))
        if said and all(any(line.startswith(mark) for line in lines) for mark in cited):
            return replies.say("model_says", words=model_calls.mask(said))
        trouble = replies.say("unfounded")
    except ModelError as error:
        trouble = why(replies, error)
    return replies.say("only_the_record", why=trouble, record=answer(run, "", replies.language))


def digest(run: Run, quote: Callable[[str], str] = str) -> list[str]:
    """A line for each thing that was done or befell the bot."""
    reading, lines = _Reading(run, "en"), []
    for event in reading.events:
        if event.kind in ("died", "stalled", "reflex") or event.status not in (None, "started"):
            line = f"[{event.n}] {clock(event.ticks)} at {place(event.position)} {event.kind}"
            if event.what:
                what, cause = (
                    quote(reading.words(w)) if w else "" for w in (event.what, event.why)
                )
                line += f" {event.status}: {what} {event.inventory_change or ''} {cause}"
            lines.append(line.rstrip())
    return lines


class _Reading:
    def __init__(self, run: Run, language: str) -> None:
        self.run, self.events, self._chinese = run, run.events(_TOLD), language == "zh"
        self.steps = [e for e in self.events if e.kind == "step" and e.status != "started"]
        self.last = self.events[-1] if self.events else None

    def words(self, words: Words | None) -> str:
        return (words.zh if self._chinese else words.en).rstrip(".。") if words else ""

    def cite(self, saying: str, event: RunEvent | None, **more: object) -> str:
        facts: dict[str, object] = {"id": self.run.manifest.id, "time": clock(self.run.state.ticks)}
        if event:
            facts |= {"time": clock(event.ticks), "place": place(event.position)}
            facts |= {"what": self.words(event.what), "why": self.words(event.why)}
            facts["cause"] = event.facts.get("cause") or "?"
        text = read_texts(__package__)["replies"][saying]["zh" if self._chinese else "en"].format(
            **facts | more
        )
        return f"{text} [{event.n}]" if event else text

    def ending(self) -> str:
        text = self.cite(self.run.standing, self.last)
        if self.run.state.outcome not in ("failed", "interrupted"):
            return text
        why = self.words(self.last.why if self.last else None)
        if not why and self.run.state.outcome == "failed":
            why = self.run.state.message.rstrip(".。")
        return text + (("：" if self._chinese else ": ") + why if why else "")


def _why(reading: _Reading) -> list[str]:
    setbacks = [
        reading.cite("setback" if event.why else event.kind, event)
        for event in reading.events
        if event.kind in ("died", "stalled") or (event.kind == "step" and event.why)
    ]
    return [reading.ending(), *setbacks[-_SETBACKS:]]


def _how_long(reading: _Reading) -> list[str]:
    spans, began = [], 0
    for event in reading.events:
        if event.kind == "step" and event.status != "started":
            spans.append((event.ticks - began, event))
        began = event.ticks if event.kind == "step" else began
    slowest = sorted(spans, key=lambda span: -span[0])[:_SLOWEST]
    parts = [reading.cite("slow", event, time=clock(ticks)) for ticks, event in slowest]
    saying = "took" if reading.run.state.outcome else reading.run.standing
    return [reading.cite(saying, reading.last), *parts]


def _where(reading: _Reading) -> list[str]:
    if not reading.last:
        return [reading.ending()]
    afield = [
        e for e in reading.steps if e.why or (e.step and e.step["action"] not in ("craft", "cook"))
    ]
    deaths = [event for event in reading.events if event.kind == "died"]
    return [
        reading.cite("began", reading.events[0]),
        *(reading.cite("at", event) for event in afield[-_LISTED:]),
        *(reading.cite("died", event) for event in deaths),
        reading.cite("last_at", reading.last),
    ]


def _what(reading: _Reading) -> list[str]:
    done = [
        event for event in reading.events if event.status == "done" and event.kind != "finished"
    ]
    parts = [reading.cite("order", None, order=reading.run.manifest.order)]
    if earlier := done[:-_LISTED]:
        parts.append(reading.cite("earlier", None, count=len(earlier)))
    return [*parts, *(reading.cite("step", event) for event in done[-_LISTED:]), reading.ending()]


_QUESTIONS: tuple[tuple[str, Callable[[_Reading], list[str]]], ...] = (
    (
        r"how (long|much time)|so (long|slow)|what took"
        "|多久|多长时间|多少时间|[用耗]时|[这那]么[久慢]",
        _how_long,
    ),
    (r"\bwhere\b|[在去到]?哪(里|儿|[了的]|\W|$)|在哪|什么地方|位置", _where),
    (r"\bwhy\b|went wrong|how come|为什么|为啥|为何|為什麼|原因|怎么(失败|没|回事|了|死)", _why),
    (
        r"^\W*$|\bwhat (happened|did|was|have you)\b|[做干]了(什么|啥|些|哪些)|发生了?什么|经过",
        _what,
    ),
)

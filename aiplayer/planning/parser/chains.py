"""Several orders in one line: "get iron, then coal, then come home". All are read, or none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from aiplayer.planning.names import ANY_MONSTER, item_name
from aiplayer.planning.parser.followups import amendment, follow_up
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.pronouns import topic_of, with_topic
from aiplayer.planning.parser.rules import Form
from aiplayer.planning.parser.sentences import Sentences
from aiplayer.planning.parser.words.cues import cues_in, part
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.tokens import NUMBERS, VERBS, Kind

MOST_STEPS = 8
_MOST_JOINTS = 16
_MOST_VERBS = 3  # in one order
# They take effect at once, so they can only come before any work.
_AT_ONCE = (
    *("stop", "cancel", "finish", "chest_allow", "protect", "unprotect"),
    *("permit", "name_place", "ore_sight"),
)
_STAY = re.compile(
    "(stop|wait|stay|rest)( put| t?here| for me)?|停下?|(在那[里儿]?)?(等着?我?|[待呆]着)|别动"
)
# The work that follows goes there by itself.
_WORK_SITE = re.compile(
    r"(go|head|walk|run)( over| back| down)? to (the|my|our) (\w+ )?"
    r"(chests?|storage|farm|field|pen|barn|furnaces?|forest|mines?|cows|sheep|animals|crops)"
    "|(stay|stand) t?here|[待留]在这[里儿]?|[去到](箱子|仓库|农场"
    "|[田地]里|[牛羊猪鸡]圈|牧场)(那里?|那边|旁边)?"
)
# By the kind of job, what it does without being told.
_IMPLIED = {
    "guard": "(别|不要)让怪物?(过来|进来|靠近|打我)"
    "|(dont let (me die|anything in)|keep me (safe|alive)|(kill"
    "|fight)( any| the)? (mobs|monsters))",
    "harvest": r"re-?(plant|sow|seed)( (it|them|the \w+))?( again)?|(补|重新)?种(回去|上|好)|补种",
}
_AFTER = (
    ("^[先]?([收喂剪烧存种杀])了([^,了]{1,5}?),?[再就]?(?=[种喂剪收回睡存])", r"\1\2然后"),
    (r"^(\w+) (?:and|\+|&) (\w+) ((?:all )?(?:the|my|our|those|these) \w+)$", r"\1 \3 and \2 \3"),
    (
        r"^(?:after|once|when) you(?:ve)? (?!can|have time|get a (?:chance"
        r"|sec))([^,]+?),? (?:then )?(?={verb}\b)",
        r"\1, then ",
    ),
    (r"^before you ([^,]+), (.+)", r"\2, then \1"),
    (r"^(.+?) before you (.+)", r"\1, then \2"),
    (r"^(.+?) after you (.+)", r"\2, then \1"),
    (r"^(.+?),? but first (.+)", r"\2, then \1"),
    ("(?<=[挖砍收喂剪烧存种杀])完([^,了]{1,6}?)(?:[以之]?后)?,?[再就]?(?={verb})", r"\1然后"),
)


@dataclass(frozen=True, slots=True)
class _Joint:
    start: int
    end: int
    kind: str  # its name in joints.toml


@dataclass(frozen=True, slots=True)
class _Step:
    text: str
    intent: Intent


def chain(text: str, line: Sentences) -> Intent | None:
    """The first order, with the others as its `then`."""
    return _ChainReader(line).chain(text) if may_be_an_act(text) else None


class _ChainReader:
    def __init__(self, line: Sentences) -> None:
        self._reader, self._read, self._places = line.reader, line.read, line.places
        self._verbs = re.compile(f"(?<![a-z]){part('verb', line.reader.language)}(?![a-z])")
        self._dead_ends: set[_Joint] = set()  # after which the rest could not be read

    def chain(self, text: str) -> Intent | None:
        text = _in_order(text.rstrip("? "), self._reader.language)
        joints = _joints(text)
        if not 0 < len(joints) <= _MOST_JOINTS:
            return None
        ends = [*joints, _Joint(len(text), len(text), "end")]
        steps = self._rest(text, _Joint(0, 0, "start"), ends, ())
        if not steps or not (steps[-1].intent.jobs or steps[1:]):
            return None
        if len(steps) > MOST_STEPS:
            return self._reader.refusal("steps", MOST_STEPS)
        first, *others = (replace(step.intent, text=step.text, waits=False) for step in steps)
        return replace(first, then=tuple(others))

    def _rest(
        self, text: str, after: _Joint, ends: list[_Joint], steps: tuple[_Step, ...]
    ) -> tuple[_Step, ...] | None:
        """The longest part that can be read is taken first: "iron and coal" is one order."""
        if after.kind == "end":
            return steps
        for end in () if after in self._dead_ends else self._ends_after(text, after, ends):
            words = text[after.end : end.start].strip(" ,")
            if "?" in text[end.start : end.end] and not may_be_an_act(f"{words}?"):
                continue
            longer = self._with_part(steps, words, after, end)
            if longer is not None and (found := self._rest(text, end, ends, longer)):
                return found
        self._dead_ends.add(after)
        return None

    def _ends_after(self, text: str, after: _Joint, ends: list[_Joint]) -> Iterator[_Joint]:
        """The furthest first. But a part that goes on past a "then", or past a pause before a
        verb, comes last unless it is a list of items."""
        ends = [end for end in ends if end.start > after.end]
        first = next((end for end in ends if self._opens_an_order(text, end)), None)
        unlikely = []
        for end in reversed(ends[:-1] if after.kind == "start" else ends):
            words = text[after.end : end.start]
            verbs = len(self._verbs.findall(words))
            short = verbs <= _MOST_VERBS and not (first and first.start < end.start)
            if short or all(it.kind is not Kind.UNKNOWN for it in self._reader.tokens(words)):
                yield end
            elif verbs <= _MOST_VERBS:
                unlikely.append(end)
        yield from unlikely

    def _opens_an_order(self, text: str, joint: _Joint) -> bool:
        pause = text.startswith(",", joint.start) and self._verbs.match(text, joint.end)
        return joint.kind == "then" or bool(pause)

    def _with_part(
        self, steps: tuple[_Step, ...], words: str, after: _Joint, end: _Joint
    ) -> tuple[_Step, ...] | None:
        last = steps[-1] if steps else None
        core = cores_of(words)[-1]
        amended = last and self._amended(words, last.intent)
        if last and amended:
            return (*steps[:-1], self._step(last.text, replace(amended, replaces=False)))
        if last and last.intent.jobs and end.kind == "end" and _STAY.fullmatch(core):
            return steps if after.kind == "then" or last.intent.intent == "goto" else None
        if last and last.intent.jobs and _is_implied(core, last.intent.jobs[0].kind):
            return steps
        step = self._step(words, self._read(words))
        covered = last and (
            last.intent.intent in ("follow", "recall") or last.intent.mob == ANY_MONSTER
        )
        if covered and step.intent.intent in ("guard", "rescue"):
            return (*steps[:-1], step)  # a guard comes, follows and fights anyway
        if (
            end.kind != "end"
            and step.intent.words not in self._places
            and _WORK_SITE.fullmatch(core)
        ):
            return steps
        if self._is_mere_list(step, last, after, end):
            step = _Step(words, self._reader.intent("unknown"))
        if last and step.intent.intent == "unknown":
            return self._leaning(steps, words, after)
        return (*steps, step) if self._may_follow(step, last, after, end) else None

    def _leaning(
        self, steps: tuple[_Step, ...], words: str, after: _Joint
    ) -> tuple[_Step, ...] | None:
        """A part that takes its object from the one before, or else its verb."""
        *earlier, last = steps
        goals = last.intent.goals
        reader = self._reader
        names = (item_name(reader.data, goal.item, reader.language).lower() for goal in goals)
        topic = " and ".join(names) or topic_of(last.text, reader)
        for text in with_topic(words, topic) if topic and last.intent.jobs else ():
            if (
                step := self._step(text, self._read(text))
            ).intent.jobs and step.intent.intent != "obtain":
                if last.intent.intent in ("obtain", "withdraw"):  # the goods are for what follows
                    last = self._step(last.text, replace(last.intent, keep=True))
                return (*earlier, last, step)
        verb = self._verbs.match(cores_of(last.text)[-1])
        if verb and after.kind != "unmarked" and last.intent.intent != "obtain":
            text = f"{verb[0]}{' ' * verb[0].isascii()}{words}"
            if (step := self._step(text, self._read(text))).intent.intent == last.intent.intent:
                return (*steps, step) if step.intent.jobs and not last.intent.goals else None
        return None

    def _amended(self, words: str, order: Intent) -> Intent | None:
        """As "smelt it" and "no, 20" amend the order before them."""
        other = amendment(words, order, self._reader) or follow_up(words, order, self._reader)
        other = other or self._read(words)
        return other if other.replaces else None

    def _step(self, text: str, intent: Intent) -> _Step:
        return _Step(text, self._reader.grammar.with_jobs(intent))

    def _is_mere_list(self, step: _Step, last: _Step | None, after: _Joint, end: _Joint) -> bool:
        """Whether items with no verb may be something else than an order for them."""
        if step.intent.intent != "obtain":
            return False
        kinds = {token.kind for token in self._reader.tokens(step.text)}
        if not kinds.isdisjoint((*VERBS, Kind.REQUEST)):
            return False
        if last:
            return after.kind != "then" or last.intent.intent not in ("obtain", "recall", "goto")
        return end.kind != "then" and kinds.isdisjoint(NUMBERS)

    def _may_follow(self, step: _Step, last: _Step | None, after: _Joint, end: _Joint) -> bool:
        intent = step.intent
        if not intent.jobs:
            first = not (last and last.intent.jobs) and end.kind != "unmarked"
            return first and intent.intent in _AT_ONCE and intent.words != "here"
        if last and intent.intent == last.intent.intent == "obtain" and after.kind != "then":
            # Or it would be one order: "做铁镐，要三个铁锭" tells a recipe.
            return (intent.keep, intent.into_chest) != (last.intent.keep, last.intent.into_chest)
        if (
            intent.rule
            and intent.rule.form == Form.ERRAND
            and intent.words not in (*self._places, "home")
        ):
            return after.kind != "unmarked" and end.kind != "unmarked"
        if last and after.kind == "unmarked":
            return self._is_no_purpose(last, step, end)
        return True

    def _is_no_purpose(self, last: _Step, step: _Step, end: _Joint) -> bool:
        """Goods are for something: "弄点木头盖房子". And "过来挖铁" is about the iron here."""
        if last.intent.intent == "obtain":
            goes = step.intent.jobs[0].kind == "go" and end.kind != "unmarked"  # "回来盖房子"
            return (goes or step.intent.jobs[0].kind == "deposit") and not step.text.startswith(
                "to "
            )
        ways = {*step.intent.new.values()} if last.intent.intent == "recall" else set()
        return ways.isdisjoint(("gather", "cook"))


def _is_implied(words: str, kind: str) -> bool:
    return kind in _IMPLIED and bool(re.fullmatch(_IMPLIED[kind], words))


def _in_order(text: str, language: str) -> str:
    """With its deeds in the order in which they are to be done."""
    for pattern, plain in _AFTER:
        text = re.sub(pattern.replace("{verb}", part("verb", language)), plain, text)
    return text


def _joints(text: str) -> list[_Joint]:
    """Where two overlap, the plainer kind counts."""
    joints: list[_Joint] = []
    for kind, cue in cues_in("joints").items():
        for found in _inner(cue.regex, text):
            if all(found.end() < each.start or found.start() > each.end for each in joints):
                joints.append(_Joint(*found.span(), kind))
    return sorted(joints, key=lambda joint: joint.start)


def _inner(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    return (found for found in pattern.finditer(text) if found.start() and found.end() < len(text))

"""Several orders in one line: "get iron, then coal, then come home". All are read, or none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from aiplayer.planning.names import ANY_MONSTER, item_name
from aiplayer.planning.parser.amendments import after_the_order, is_to_be_brought
from aiplayer.planning.parser.implied import goes_without_saying, is_replanting
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.pronouns import topic_of, with_counted_topic, with_topic
from aiplayer.planning.parser.rules import Form
from aiplayer.planning.parser.sentences import Sentences
from aiplayer.planning.parser.words.cues import part
from aiplayer.planning.parser.words.joints import Joint, in_order, joints_of
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.tokens import NUMBERS, VERBS, Kind

MOST_STEPS = 8
_MOST_JOINTS = 16
_MOST_VERBS = 3  # in one order
# They take effect at once, so they can only come before any work.
_AT_ONCE = (
    *("stop", "cancel", "finish", "chest_allow", "protect", "unprotect"),
    *("permit", "name_place", "ore_sight", "eat"),
    *("wrong_one", "not_ours", "spare", "neighbours", "ours"),
)
_STAY = re.compile(
    "(stop|wait|stay|rest)( put| t?here| for me)?|停下?|(在那[里儿]?)?(等着?我?|[待呆]着)|别动"
)
# The work that follows goes there by itself.
_WORK_SITE = re.compile(
    r"(go|head|walk|run)( over| back| down)? to (the|my|our) (\w+ )?"
    r"(chests?|storage|farm|field|pen|barn|furnaces?|forest|mines?|cows|sheep|animals|crops)"
    "|(stay|stand) t?here|[待留]在这[里儿]?|[去到](箱子|仓库|农场"
    "|[田地]里|[农麦]?田|菜地|林场|[牛羊猪鸡]圈|牧场)(那[里边儿]?|旁边|这边)?"
)
# By the kind of job, the orders that are no steps of their own within its sentence.
_PART_OF = {
    **dict.fromkeys(("harvest", "farm"), ("sow_seeds",)),
    "obtain": ("give",),
    "breed": ("goto",),
}
# "Come here and find me", "stop stocking torches, we have plenty"
_SAID_TWICE = (("recall", "recall"), ("cancel", "finish"))
_BRING_GOODS = ("harvest", "shear", "fell", "smelt", "obtain")
_MADE_INTO = re.compile(r"^(turn|craft|make) (it|them|the \w+)( all)? into |^[都全]?[做合搓]成")
_OF_WHAT_IS_CARRIED = ("deposit", "give", "discard")
_FETCHING = ("obtain", "withdraw")
# By the kind of job, the items that it has a use for.
_TAKES = {
    **dict.fromkeys(("light", "place"), "^torch$"),
    **dict.fromkeys(("plant", "farm"), "seeds|sapling|^carrot|^potato|bone_meal|sugar_cane"),
    "breed": "^wheat|^carrot|^potato|seeds",
    "sleep": "bed",
    "shear": "shears",
    "deposit": ".",
}
_COOKS = re.compile("cook|roast|smelt|[烤烧]")
_SEE_TO_IT = re.compile("(sort|organi[sz]e|arrange) (it|that|this)( out)?")
_THE_SAME = re.compile(r"\b(it|them|em|those|these)\b")
_MEAT = {"en": "meat", "zh": "肉"}
_REPLANT_TREES = {"en": "replant saplings", "zh": "补种树苗"}


@dataclass(frozen=True, slots=True)
class _Step:
    text: str
    intent: Intent


def chain(text: str, line: Sentences) -> Intent | None:
    """The first order, with the others as its `then`."""
    return _ChainReader(line).chain(text) if may_be_an_act(text) else None


def chain_instead(text: str, whole: Intent, line: Sentences) -> Intent | None:
    """Of a line that can be read as one order, though it is several. A frame may take the words of
    "go inside" for idle ones, and "收小麦然后做面包" is no list of items."""
    listed = whole.intent == "obtain" or len(whole.goals) > (whole.language == "en")
    and_parts = whole.language == "zh" or (len(whole.goals) > 1 and not whole.rule)
    partings = ("then", "and") if and_parts else ("then",)
    in_steps = listed and any(joint.kind in partings for joint in joints_of(text))
    if not ((in_steps or text in line.framed) and (found := chain(text, line))):
        return None
    if listed and found.intent == "goto" and found.words not in (*line.places, "home", None):
        return None  # "go to the forest and chop 20 logs": the work finds its own place
    own = {job.kind for job in line.reader.grammar.with_jobs(whole).jobs}
    if own == {"guard"} and all(map(_is_part_of_guarding, (found, *found.then))):
        return None
    unsaid = {"recall", "accept"}.union(*(_PART_OF.get(kind, ()) for kind in own))
    steps = (found, *(step for step in found.then if step.intent not in unsaid))
    kinds = {job.kind for step in steps for job in step.jobs}
    # "Chop 10 logs then make planks" makes as many as the logs give.
    made_of_it = any(not it.counted and {*it.new.values()} == {"craft"} for it in found.then)
    return found if made_of_it or (found.then and kinds - own) else None


class _ChainReader:
    def __init__(self, line: Sentences) -> None:
        self._line = line
        self._reader, self._read, self._places = line.reader, line.read, line.places
        self._verbs = re.compile(f"(?<![a-z]){part('verb', line.reader.language)}(?![a-z])")
        self._dead_ends: set[Joint] = set()  # after which the rest could not be read

    def chain(self, text: str) -> Intent | None:
        text = in_order(text.rstrip("? "), self._reader.language)
        joints = joints_of(text)
        if not 0 < len(joints) <= _MOST_JOINTS:
            return None
        ends = [*joints, Joint(len(text), len(text), "end")]
        steps = self._rest(text, Joint(0, 0, "start"), ends, ())
        if not steps or not (steps[-1].intent.jobs or steps[1:]):
            return None
        if len(steps) > MOST_STEPS:
            return self._reader.refusal("steps", MOST_STEPS)
        first, *others = (replace(step.intent, text=step.text, waits=False) for step in steps)
        return replace(first, then=tuple(others))

    def _rest(
        self, text: str, after: Joint, ends: list[Joint], steps: tuple[_Step, ...]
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

    def _ends_after(self, text: str, after: Joint, ends: list[Joint]) -> Iterator[Joint]:
        """The furthest first. But a part that goes on past a "then", or past a pause before a
        verb, comes last unless it is a list of items."""
        ends = [end for end in ends if end.start > after.end]
        first = next((end for end in ends if self._opens_an_order(text, end)), None)
        unlikely = []
        for end in reversed(ends[:-1] if after.kind == "start" else ends):
            words = text[after.end : end.start]
            verbs = len(self._verbs.findall(words))
            if end.kind == "unmarked" and self._ends_with_an_object(words):
                continue
            short = verbs <= _MOST_VERBS and not (first and first.start < end.start)
            if short or all(it.kind is not Kind.UNKNOWN for it in self._reader.tokens(words)):
                yield end
            elif verbs <= _MOST_VERBS:
                unlikely.append(end)
        yield from unlikely

    def _ends_with_an_object(self, words: str) -> bool:
        """As "把煤给我，泥土" does before "扔了": the dirt belongs to the verb after it."""
        *earlier, last = re.split("[, ]", words.strip(" ,"))
        return bool(earlier) and not words.isascii() and not self._verbs.search(last)

    def _opens_an_order(self, text: str, joint: Joint) -> bool:
        pause = text.startswith(",", joint.start) and self._verbs.match(text, joint.end)
        return joint.kind == "then" or bool(pause)

    def _with_part(
        self, steps: tuple[_Step, ...], words: str, after: Joint, end: Joint
    ) -> tuple[_Step, ...] | None:
        last = steps[-1] if steps else None
        core = cores_of(words)[-1]
        amended = last and last.intent.jobs and self._amended(words, last.intent)
        if last and amended:
            return (*steps[:-1], self._step(last.text, replace(amended, replaces=False)))
        if last and last.intent.jobs and end.kind == "end" and _STAY.fullmatch(core):
            return steps if after.kind == "then" or last.intent.intent == "goto" else None
        if last and last.intent.jobs and goes_without_saying(core, last.intent):
            return steps
        if last and last.intent.goals and _SEE_TO_IT.fullmatch(core):
            return steps
        if last and _fells(last.intent) and is_replanting(core):
            words = _REPLANT_TREES[self._reader.language]
        if last and last.intent.jobs:
            words = "go home" if core == "home" else words
            words = _MADE_INTO.sub(lambda it: "make " if it[0].isascii() else "做", words)
        step = self._step(words, self._read(words))
        if last and (last.intent.intent, step.intent.intent) in _SAID_TWICE:
            return steps
        if last and step.intent.intent in ("guard", "rescue") and _is_part_of_guarding(last.intent):
            return (*steps[:-1], step)
        is_a_place = step.intent.words in self._places
        if end.kind != "end" and not is_a_place and _WORK_SITE.fullmatch(core):
            return steps
        if self._is_mere_list(step, last, after, end):
            step = _Step(words, self._reader.intent("unknown"))
        # Said alone, "put it in the chest" is about all that the bot carries.
        vague = step.intent.intent == "deposit" and not (step.intent.goals or step.intent.groups)
        if last and vague and last.intent.intent == "deposit" and _THE_SAME.search(core):
            return steps
        if last and (vague or step.intent.intent == "unknown"):
            leaning = self._leaning(steps, words, after)
            if not leaning and last.intent.jobs and is_to_be_brought(words):
                return steps if last.intent.jobs[0].kind in _BRING_GOODS else None
            if leaning or not vague:
                return leaning
        if not self._may_follow(step, last, after, end):
            return None
        if last and self._is_for(last, step):
            return (*steps[:-1], self._kept(last), step)
        return (*steps, step)

    def _is_for(self, goods: _Step, work: _Step) -> bool:
        """Whether the work takes the goods, as in "make a bed and sleep"."""
        kind, named = work.intent.jobs[0].kind if work.intent.jobs else "", work.intent.goals
        items = [goal.item for goal in goods.intent.goals]
        if goods.intent.intent not in _FETCHING or goods.intent.into_chest:
            return False
        if any(token.means("mine") for token in self._reader.tokens(goods.text)):
            return False
        if kind in ("deposit", "smelt", "place") and named:
            return {*items} <= {*(goal.item for goal in named), *work.intent.or_raw.values()}
        return kind in _TAKES and all(re.search(_TAKES[kind], item) for item in items)

    def _kept(self, step: _Step) -> _Step:
        return self._step(step.text, replace(step.intent, keep=True))

    def _leaning(
        self, steps: tuple[_Step, ...], words: str, after: Joint
    ) -> tuple[_Step, ...] | None:
        """A part that takes its object from the one before, or else its verb."""
        *earlier, last = steps
        goals = last.intent.goals
        reader = self._reader
        names = (item_name(reader.data, goal.item, reader.language).lower() for goal in goals)
        topic = " and ".join(names) or topic_of(last.text, reader)
        if last.intent.intent == "clear_furnaces":  # "it" is what was in them
            return None
        if last.intent.intent in ("attack", "cull") and _COOKS.match(cores_of(words)[-1]):
            topic = _MEAT[reader.language]
        if last.intent.intent == "empty_chest" and self._read(words).intent == "deposit":
            return None  # "it" is what the chest held
        for text in with_topic(words, topic) if topic and last.intent.jobs else ():
            step = self._step(text, self._read(text))
            if step.intent.jobs and step.intent.intent != "obtain":
                return (
                    *earlier,
                    self._kept(last) if last.intent.intent in _FETCHING else last,
                    step,
                )
        if topic and last.intent.jobs and (some := with_counted_topic(words, topic)):
            step = self._step(some, self._read(some))
            return (*steps, step) if step.intent.jobs and not goals else None
        verb = self._verbs.match(cores_of(last.text)[-1])
        if verb and after.kind != "unmarked" and last.intent.intent != "obtain":
            text = f"{verb[0]}{' ' * verb[0].isascii()}{words}"
            if (step := self._step(text, self._read(text))).intent.intent == last.intent.intent:
                return (*steps, step) if step.intent.jobs and not last.intent.goals else None
        return None

    def _amended(self, words: str, order: Intent) -> Intent | None:
        """As "smelt it" and "no, 20" amend the order before them."""
        other = after_the_order(words, order, self._line) or self._read(words)
        return other if other.replaces else None

    def _step(self, text: str, intent: Intent) -> _Step:
        return _Step(text, self._reader.grammar.with_jobs(intent))

    def _is_mere_list(self, step: _Step, last: _Step | None, after: Joint, end: Joint) -> bool:
        """Whether items with no deed may be something else than an order for them."""
        if step.intent.intent != "obtain" or step.intent.made_of:
            return False
        kinds = {token.kind for token in self._reader.tokens(step.text)}
        if kinds & {*VERBS, Kind.REQUEST} == {Kind.NEED}:  # "feed the sheep, i need wool"
            return kinds.isdisjoint(NUMBERS) and "then" not in (after.kind, end.kind)
        if not kinds.isdisjoint((*VERBS, Kind.REQUEST)):
            return False
        if last:
            return after.kind != "then" or last.intent.intent not in ("obtain", "recall", "goto")
        return end.kind != "then" and kinds.isdisjoint(NUMBERS)

    def _may_follow(self, step: _Step, last: _Step | None, after: Joint, end: Joint) -> bool:
        intent = step.intent
        if last and intent.leave:  # it is counted out at once, before the earlier steps are done
            return False
        if last and intent.intent == "stock" and last.intent.intent in _OF_WHAT_IS_CARRIED:
            return after.kind == "then"  # "unload, keep 16 torches" says what stays with the bot
        if not intent.jobs:
            first = not (last and last.intent.jobs) and end.kind != "unmarked"
            return first and intent.intent in _AT_ONCE and intent.words != "here"
        if last and intent.intent == last.intent.intent == "obtain" and after.kind != "then":
            # Or it would be one order: "做铁镐，要三个铁锭" tells a recipe.
            elsewhere = (intent.keep, intent.into_chest) != (
                last.intent.keep,
                last.intent.into_chest,
            )
            return elsewhere or (step.text.isascii() and {*intent.new.values()} == {"craft"})
        if (
            intent.rule
            and intent.rule.form == Form.ERRAND
            and intent.words not in (*self._places, "home")
        ):
            return after.kind != "unmarked" and end.kind != "unmarked"
        if last and after.kind == "unmarked":
            return self._is_no_purpose(last, step, end)
        return True

    def _is_no_purpose(self, last: _Step, step: _Step, end: Joint) -> bool:
        """Goods are for something: "弄点木头盖房子". And "过来挖铁" is about the iron here."""
        if last.intent.intent == "obtain":
            if end.kind == "then" and self._is_for(last, step):
                return True
            goes = step.intent.jobs[0].kind == "go" and end.kind != "unmarked"  # "回来盖房子"
            return (goes or step.intent.jobs[0].kind == "deposit") and not step.text.startswith(
                "to "
            )
        if last.intent.intent == "count_items":  # "线够不够做把弓"
            return False
        ways = {*step.intent.new.values()} if last.intent.intent == "recall" else set()
        return ways.isdisjoint(("gather", "cook"))


def _is_part_of_guarding(intent: Intent) -> bool:
    return intent.intent in ("follow", "recall") or intent.mob == ANY_MONSTER


def _fells(intent: Intent) -> bool:
    logs = any(re.search("_log$|^#logs$", goal.item) for goal in intent.goals)
    return logs or intent.intent == "fell_trees"

"""Reading the commands that carry details: items, a mob, coordinates, a name or a number."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from aiplayer.jobs.job import BORDER, HIGHEST, LONGEST_NAME
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.words import patterns, permits
from aiplayer.planning.parser.words.commands import cores_of, may_be_an_act
from aiplayer.planning.parser.words.numbers import number
from aiplayer.planning.parser.words.tokens import NUMBERS, Kind
from aiplayer_world.landmarks import WIDEST_ZONE

HOUSE_SIDES, MOST_KILLS = range(5, 8), 32
_RANGES = {
    "attack": range(1, MOST_KILLS + 1),
    "build": HOUSE_SIDES,
    "protect": range(1, WIDEST_ZONE + 1),
}
_FURTHEST = BORDER - 1
# These can mean nothing else, so a name in them that is not known is worth a question.
_PLAIN_COMMANDS = ("recipe", "plan", "give", "accept", "deposit", "withdraw")
_HOME = {"家": "home"}

# These keep the owner's own words.
_ASK = re.compile(
    r"(?:ask\b|问) ?#?(?P<n>\d{1,9})(?:[ ,:]+|$)(?P<words>.*)|ask\b (?P<last>.+)", re.I
)
_FEEDBACK = re.compile(r"(?:feedback\b|反馈)[ ,:]*(?:#(?P<n>\d{1,9})[ ,:]+)?(?P<words>.+)", re.I)
_MEMORY = re.compile(
    r"(?:memory\b(?! (?:is|was)\b)|记忆(?= |$|忘[掉记]|删除|修?改)) ?(?P<words>.*)"
    r"|what do you remember\??|你记得什么\??",
    re.I,
)
_MEMORY_VERBS = re.compile(r"^(?:(忘掉|忘记|删除|delete\b|remove\b)|(修改|改|correct\b)) ?")
_ABOUT_A_RUN = re.compile(
    r"why (did|didnt|couldnt|wouldnt) (it|you|that)\b.*|what (happened|went wrong|did you do)"
    r"|how long did (it|that|you) take|what took (you )?so long"
    r"|where did you (go .+|(die|find|get).*)"
    r"|(刚才|刚刚|上次)?你?(为什么|为啥|怎么)(失败|没做?成功?|没做完|死|停)[了的]?"
    r"|(刚才|刚刚|上次)你?(怎么了|怎么回事|发生了什么|[做干]了(什么|啥)|去哪了)"
    r"|(刚才|刚刚|上次)?你?[用花]了多(久|长时间)|你死在哪了?"
)


def verbatim(typed: str, tidied: str, reader: Reader) -> Intent | None:
    """Questions about a run, feedback, and the memory."""
    for name, pattern in (("ask", _ASK), ("feedback", _FEEDBACK)):
        if found := pattern.fullmatch(typed):
            run = int(found["n"]) if found["n"] else None
            words = found["words"] or found.groupdict().get("last")
            return replace(reader.intent(name), count=run, words=words)
    if found := _MEMORY.fullmatch(typed):
        words = (found["words"] or "").lower()
        words = _MEMORY_VERBS.sub(lambda verb: "forget " if verb[1] else "set ", words)
        words = " ".join(_HOME.get(word, word) for word in words.split())
        return replace(reader.intent("memory"), words=words or None)
    if _ABOUT_A_RUN.fullmatch(tidied.rstrip("?呢啊呀 ")):
        return replace(reader.intent("unknown"), question="run", words=tidied)
    return None


def detailed(text: str, reader: Reader) -> Intent | None:
    table: Iterable[tuple[str, str, str]] = patterns.ENQUIRIES
    if may_be_an_act(text):
        table = (*table, *permits.ACTS, *patterns.ACTS, *patterns.attacks())
    cores = cores_of(text)[::-1]
    for name, in_english, in_chinese in table:
        for core in cores:
            found = re.fullmatch(in_english if reader.language == "en" else in_chinese, core)
            if found and (intent := _read(name, found.groupdict(), reader)):
                return intent
    return None


def errand(text: str, reader: Reader, places: Collection[str]) -> Intent | None:
    """A walk to a named place. Only "go to" is plain enough to name one that is not known."""
    pattern = patterns.ERRAND[reader.language == "zh"]
    found = next(filter(None, (re.fullmatch(pattern, core) for core in cores_of(text)[::-1])), None)
    if not (found and may_be_an_act(text)):
        return None
    name = found[found.lastgroup or "name"]
    name = _HOME.get(name, name)
    plain = reader.language == "en" and found.lastgroup != "back" and len(name) <= LONGEST_NAME
    if name in places or plain:
        return replace(reader.intent("goto"), words=name)
    return None


def _read(name: str, groups: dict[str, str | None], reader: Reader) -> Intent | None:
    if name == "yours":
        return reader.refusal(name)
    name, _, words = name.partition(":")
    intent = replace(reader.intent(name), words=words or None, counted=name != "give")
    if things := groups.get("things"):
        kinds = [token.kind for token in reader.tokens(things)]
        if "alone" in groups and kinds != [Kind.ITEM]:
            return None
        goods = reader.order(things) if name == "into_chest" else reader.things(things)
        if goods.intent != "obtain":
            return replace(goods, meant=name) if goods.problem and name in _PLAIN_COMMANDS else None
        if name == "place" and [goal.count for goal in goods.goals] != [1]:
            return None
        if goods.keep and name != "withdraw":
            return None
        intent = replace(goods, intent=name)
        if name in ("give", "withdraw") and not goods.counted:  # with no amount, it is all there is
            if any(kind in NUMBERS for kind in kinds):
                return reader.refusal("chain")
            intent = replace(intent, counted=Kind.SOME in kinds)
        if name == "cancel":  # "the iron" may have been ordered as ingots or as ore
            dug = reader.things(things, "mine").goals
            intent = replace(intent, goals=tuple({g.item: g for g in dug + goods.goals}.values()))
    if name == "into_chest":
        return replace(intent, intent="obtain", into_chest=True)
    if name == "recipe?":
        return replace(intent, intent="unknown", goals=(), question="recipe", about=intent.goals)
    if at := groups.get("at"):
        x, *height, z = (math.floor(float(n)) for n in re.findall(r"-?\d+(?:\.\d+)?", at))
        for value, most in ((x, _FURTHEST), (z, _FURTHEST), *((y, HIGHEST) for y in height)):
            if abs(value) > most:
                return reader.refusal("range", -most, most)
        if name == "place" and not height:
            return reader.refusal("height")
        intent = replace(intent, at=(x, height[0] if height else None, z))
    return _counted(_named(intent, groups), groups, reader)


def _named(intent: Intent, groups: dict[str, str | None]) -> Intent:
    if mob := groups.get("mob"):
        return replace(intent, mob=patterns.mob_names()[mob], counted=not groups.get("many"))
    if words := groups.get("name"):
        return replace(intent, words=_HOME.get(words, words))
    return intent


def _counted(intent: Intent, groups: dict[str, str | None], reader: Reader) -> Intent:
    if not (written := groups.get("n")):
        return replace(intent, count=HOUSE_SIDES[-1]) if groups.get("big") else intent
    allowed, value = _RANGES[intent.intent], number([written])
    if value is None or not allowed[0] <= value <= allowed[-1]:
        return reader.refusal("range", allowed[0], allowed[-1])
    return replace(intent, count=int(value), counted=True)

"""Orders that lean on the one before: "再来三个", "no, stone", "yes"."""

import math
import re
from dataclasses import replace

from aiplayer.planning.goals import BACKPACK_SLOTS, MOST_STACKS, ItemGoal, Way, exists
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_grammar import read_clauses
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.placeholders import mob_names
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.ways import VERB_OF
from aiplayer.planning.parser.words import chinese
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.nouns import Noun
from aiplayer.planning.parser.words.tokens import NUMBERS, VERBS, Kind, Token
from aiplayer.planning.parser.words.yes_no import yes_or_no

_AGAIN = re.compile(
    "(?:(?:do (?:it|that)|(?:the )?same(?: thing)?) )?again|(?:one more time|same as before)"
    "|再(?:来|做|弄|挖)?一[次遍]|再来|同样的?再来一份"
)
_VERB = "(?:(?:get|make|bring|give|mine|craft|fetch|i need|i want)(?: me)? )?"
_MORE = (
    re.compile(f"{_VERB}(?P<amount>.*?) ?more(?: of (?:them|those|these|that|it))?"),
    re.compile(f"{_VERB}(?P<amount>another.*?)(?: of (?:them|those|these|that))?"),
    re.compile(
        "(?:我?还要|再(?:帮我|给我)?[来要做弄挖砍搞整拿烧加]?|多[来做弄挖砍])(?P<amount>.+)"
    ),
)
_TIMES = re.compile(
    "(?P<twice>double(?: (?:it|that))?|twice (?:that|as (?:much|many))|翻个?倍|加倍|双倍)"
    "|halve (?:it|that)|half (?:that|as (?:much|many))|减半"
)
_SECOND_THOUGHTS = (
    r"(?:(?:no+(?: no+)*|nope|nah|wait|sorry|oops|actually|wrong one|不|不是|等等|算了),"
    r"|(?:no|nah)(?= (?:only |just )?\d+$)"
    r"|(?:(?:oh |actually |wait )no|no+ (?:wait|actually|sorry)"
    r"|wait actually|my bad|on second thoughts?"
    r"|change of plans?)\b,?|(?:oops|sorry|wait|no)(?= i meant?| make (?:it|that))"
    r"|哦?(?:不对|说?错了),?)\s*"
)
_IN_ITS_PLACE = re.compile(
    rf"(?!(?:wait|sorry|oops|等等),)(?:{_SECOND_THOUGHTS})+(?P<a>.+?)(?: instead)?"
    r"|(?:instead,? )(?P<b>.+)|(?P<c>.+) instead"
    r"|(?:还是|改成?|换成)(?P<d>[挖砍做烧去].+)"
)
_AMOUNT_ZH = r"[\d一两二三四五六七八九十百半]+[个组块]?"
_STOP_AT = re.compile(
    r"(?:stop|quit|finish|youre done|come back)(?: \w+ing)? (?:(?:when|once|after|as soon as) "
    r"(?:you(?:ve| have)?(?: got| get| reach| hit| mined?| found)?(?: to)?"
    r"|youre at|there are)|at|after) (?P<a>.+)"
    r"|(?:when|once) you(?:ve| have)?(?: got| get| reach| hit)? (?P<b>.+?),? (?:you can )?stop"
    r"|(?P<c>\d+|(?:an?|half a|\d+) stacks?) (?:is|will be|should be) (?:enough|fine|plenty|good)"
    rf"|(?:[挖砍做弄凑]?[到够满]|有)(?P<d>{_AMOUNT_ZH}.{{0,4}}?)了?(?:就|以?后)(?:可以|行|停下?|别挖|收工|够)+了?"
    rf"|(?:只要)?(?P<e>{_AMOUNT_ZH})就(?:够|行|可以|好)了?"
)
_CORRECTION = re.compile(
    rf"(?:{_SECOND_THOUGHTS})+"
    r"(?:i meant?|i said|only|(?:just )?make (?:it|that)"
    r"|我是说|我说的是|我?要|改成|换成|还是)? ?(?P<a>.+)"
    r"|(?:(?:actually |lets |just )*(?:i meant?|i said|make (?:it|that)"
    r"|(?:change|switch)(?: it| that)? to)"
    r"|actually) (?P<b>.+?)(?: instead)?"
    r"|(?P<c>.+) (?:instead|actually)|(?:only |just |只要)(?P<f>\d+[个组]?)"
    r"|(?:oops |no |sorry )?(?P<g>\w+),? not \w+"
    r"|(?:我是说|我说的是|[改换][成为])(?P<d>.+)"
    r"|(?:not [\w ]+, ?(?:i meant? )?|不(?:是|要)\w+,(?:我?要|是|(?=[挖砍做])))(?P<e>.+)"
)
_OF_A_PLANT = {
    "sow_seeds": "plant {}",
    "harvest_field": "harvest the {}",
    "build_field": "make a {} farm",
    "plant_trees": "plant {} saplings",
}
_RECOUNTED = {
    "attack": "kill {} {}s",
    "cull_some": "cull {} {}s",
    "lead_animals": "lead {} {}s into the pen",
    "plant_trees": "plant {} {}s",
}
_HEAD = re.compile(r"(\d+)[个只头棵]?")
_ALSO = re.compile(r"(?:oh )?(?:and )?(?:also|plus) (\d.*)|(\w+) as well|(\w+?)也(?:要|来点|挖点)")
_ORDINALS = (
    "(the )?(first|1st)( one)?|第[一1]个?",
    "(the )?(second|2nd)( one)?|第[二2]个?",
    "(the )?(third|3rd)( one)?|第[三3]个?",
)
_PADDING = re.compile("^(?:an? |in |the )|(?: ones?| instead|做?的)+$")


def follow_up(text: str, before: Intent, reader: RuleReader) -> Intent | None:
    if not may_be_an_act(text):
        return None
    if before.suggestions:
        return _chosen(text, before, reader)
    if before.intent != "obtain":
        return _redirected(text, before, reader)
    for core in cores_of(text)[::-1]:
        if _AGAIN.fullmatch(core):
            return _afresh(replace(before, language=reader.language, replaces=False))
        if times := _TIMES.fullmatch(core):
            factor = 2 if times["twice"] else 0.5
            scaled = (ItemGoal(it.item, math.ceil(it.count * factor)) for it in before.goals)
            amounts = " and ".join(f"{goal.count} {goal.item}" for goal in scaled)
            order = reader.things(amounts)
            return replace(before, goals=order.goals, replaces=True) if order.goals else order
        for pattern in _MORE:
            found = pattern.fullmatch(core)
            if found and (more := _recounted(found["amount"] or "some", before, reader)):
                return _afresh(more)
    if also := _ALSO.fullmatch(text):
        more = reader.order(f"{VERB_OF.get(_way(before), 'get')} {also[also.lastindex or 0]}")
        return more if more.goals else None
    found = _CORRECTION.fullmatch(text)
    found = found or _STOP_AT.fullmatch(cores_of(text)[-1])
    if found and (fixed := corrected(cores_of(found[found.lastgroup or 0])[-1], before, reader)):
        keep = fixed.keep or before.keep
        return replace(fixed, replaces=True, into_chest=before.into_chest and not keep, keep=keep)
    return None


def in_its_place(text: str) -> str | None:
    """The order that is to replace the last one: "no wait, go home"."""
    found = _IN_ITS_PLACE.fullmatch(text)
    return found[found.lastgroup or 0] if found else None


def stop_at(text: str, reader: Reader) -> Intent | None:
    """The count at which the order at hand is to end: "stop when you have 10"."""
    if not (may_be_an_act(text) and (found := _STOP_AT.fullmatch(cores_of(text)[-1]))):
        return None
    amount = found[found.lastgroup or 0]
    if all(token.kind not in NUMBERS for token in reader.tokens(amount)):
        return None
    named = reader.things(amount)
    goals = (named if named.goals else reader.things(f"{amount} cobblestone")).goals
    if len(goals) != 1:
        return None
    either = (*named.goals, *reader.things(amount, "mine").goals)
    return replace(
        reader.intent("finish"), goals=tuple(dict.fromkeys(either)), count=goals[0].count
    )


def _redirected(text: str, before: Intent, reader: RuleReader) -> Intent | None:
    """The same work for other animals, more of them or another crop: "no, the sheep"."""
    if not (before.rule and (found := _CORRECTION.fullmatch(text))):
        return None
    words = cores_of(found[found.lastgroup or 0])[-1].removeprefix("the ")
    other = replace(before, language=reader.language, replaces=True)
    if (number := _HEAD.fullmatch(words)) and before.intent in _RECOUNTED:
        said = reader.detailed(_RECOUNTED[before.intent].format(number[1], before.mob or "tree"))
        return replace(other, count=said.count) if said and not said.problem else said
    if before.mob:
        mob = mob_names().get(words) or mob_names().get(words.removesuffix("s"))
        return replace(other, mob=mob) if mob else None
    plain = _OF_A_PLANT.get(before.intent, "").format(words)
    said = reader.detailed(plain)
    return replace(other, words=said.words) if said and said.intent == before.intent else None


def _afresh(order: Intent) -> Intent:
    """More is new goods, got in the way that the first lot was."""
    return replace(order, new={goal.item: order.new.get(goal.item, "more") for goal in order.goals})


def _way(order: Intent) -> Way | None:
    return next(iter(order.new.values()), None)


def _in_the_way_of(before: Intent, order: Intent) -> Intent:
    way = _way(before)
    return replace(order, new={goal.item: way for goal in order.goals}) if way else order


def _chosen(text: str, asked: Intent, reader: Reader) -> Intent | None:
    """The order that was asked about, with the item that the owner has picked."""
    core, offered = cores_of(text)[-1] or text, asked.suggestions
    picked = [
        item for item, nth in zip(offered, _ORDINALS, strict=False) if re.fullmatch(nth, core)
    ]
    if len(offered) == 1 and yes_or_no(text):
        picked = list(offered)
    elif not picked and [token.kind for token in reader.tokens(core)] == [Kind.ITEM]:
        picked = [goal.item for goal in reader.things(core).goals]
    if len(picked) != 1:
        return None
    amount = "1" if asked.count is None else str(asked.count)
    order = _recounted(amount, replace(asked, goals=(ItemGoal(picked[0], 1),)), reader)
    if order is None or order.problem:
        return order
    return replace(order, intent=asked.meant, counted=asked.count is not None)


def _recounted(amount: str, before: Intent, reader: Reader) -> Intent | None:
    """So many of the one item that was ordered."""
    if len(before.goals) != 1:
        return None
    item = before.goals[0].item
    thing = Token(Kind.ITEM, tuple(item.lstrip("#").split("_")), noun=Noun((item,)))
    clauses = read_clauses([*reader.tokens(f"{VERB_OF.get(_way(before), 'get')} {amount}"), thing])
    if len(clauses) != 1 or not clauses[0].amount:
        return None
    stacks = BACKPACK_SLOTS if before.keep else MOST_STACKS
    order = _in_the_way_of(before, reader.of_clauses(clauses, stacks))
    order = replace(order, as_blocks=before.as_blocks, enchantment=before.enchantment)
    return replace(order, into_chest=before.into_chest, keep=before.keep)


def corrected(words: str, before: Intent, reader: Reader) -> Intent | None:
    if not words:
        return None
    if recounted := _recounted(words, before, reader):
        return recounted
    goals = [_remade(goal, _PADDING.sub("", words), reader) for goal in before.goals]
    if all(goals):
        remade = replace(before, goals=tuple(filter(None, goals)), language=reader.language)
        return _in_the_way_of(before, remade)
    if any(token.kind in VERBS for token in reader.tokens(words)):
        other = reader.order(f"get {words}")
    else:
        verb = VERB_OF.get(_way(before), "get")
        other = _in_the_way_of(before, reader.order(f"{verb} {words.removeprefix('the ')}"))
    if other.intent != "obtain":
        return None
    if not other.counted and len(other.goals) == len(before.goals) == 1:
        return _recounted(str(before.goals[0].count), other, reader)
    return other


def _remade(goal: ItemGoal, material: str, reader: Reader) -> ItemGoal | None:
    """The same form in another material, wood or colour: an iron axe becomes a stone one."""
    words = goal.item.removeprefix("#").split("_")
    forms = ["_".join(words[start:]) for start in range(len(words))]
    for head in _heads(material):
        for form in (*forms, *(form.removesuffix("s") for form in forms)):
            if exists(reader.data, item := f"{head}_{form}"):
                return ItemGoal(item, goal.count)
    return None


def _heads(material: str) -> list[str]:
    """The words of an id that the material may stand for."""
    tables = chinese.table("parts") | chinese.table("names")
    named = [
        word for word, forms in tables.items() if {material, material.rstrip("头子")} & {*forms}
    ]
    english = material.replace(" ", "_")
    return [english, f"{english}en", *named, *(f"{word}en" for word in named)]

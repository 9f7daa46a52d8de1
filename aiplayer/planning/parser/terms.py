"""How long an order is for: "for ten minutes", "until I say stop", "as much as you can"."""

import re
from collections.abc import Callable
from dataclasses import replace

from aiplayer.planning.parser.intent import Intent, Until
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.words.manners import may_be_an_act
from aiplayer.planning.parser.words.numbers import number
from aiplayer.planning.parser.words.tokens import Kind

_MOST_HOURS = 24
_UNITS = {"s": 1, "秒": 1, "m": 60, "分": 60, "h": 3600, "小": 3600, "钟": 3600, "刻": 900}
_VAGUE = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a half": 0.5, "半": 0.5}
_VAGUE |= {"a couple": 2, "a couple of": 2, "a few": 3, "几": 3, "a quarter of an": 0.25}
_UNIT = r"(?P<unit>s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)"
_TIME = rf"(?P<n>[\d.]+|[a-z -]{{1,20}}?(?= )) ?(more )?{_UNIT}(?P<half> and a half)?\b"
_TIMES = (
    r"(\b(for|spend|during)|(?<=can) in|(?<=possible) in) "
    rf"(the next |another |about |around |like )?{_TIME}",
    r"(?P<n>[\d.]+|[一两二三四五六七八九十百几半]+)个?(?P<half>半)?(?P<unit>秒钟?|分钟|小时|钟头|刻钟)(左右)?的?",
    r"(?<![\d.])(?<!in )(?<!every )(?<!each )(?<!er )(?<!at )(?<!like )(?<!about )"
    r"(?P<n>[\d.]+) ?(?P<unit>secs?|seconds|mins?|minutes?|h|hrs?|hours?)(?P<half>)$",
)
_TILL = r"\b(until|untill|till|til) "
_UP_TO = "((?<=[矿石铁煤金头木树沙土])[挖砍做]|直)?到"  # with the verb, if it is said again
_ENDS: dict[Until, str] = {
    "told": (
        rf"{_TILL}(i (say|tell you)( to)?( stop| so| otherwise| when| enough|$)|i stop you"
        r"|further notice|i (get|come|am) back|im back)"
        r"|\b(for a (good |little )?while|non-?stop|without stop(ping)?|forever|indefinitely)\b"
        rf"|{_UP_TO}我((说|喊|叫你?|让你)停(下来?)?|回来|[叫喊]你)(为止)?|我不[说喊叫]停就?别停"
        "|(等|直到)?我[说喊叫]你?停了?你?[再才]停|着?别停[, ]*等我叫你|我没[说喊叫](够|停)你?就"
        r"|\b(and )?(ill|i will) (tell you|say|let you know) when"
        r"( to stop|( it| its| is)+ enough)?$"
        r"|\band dont stop$|够了我?[会再]?(叫|喊|告诉)你"
        r"|(一直|不停[地的]?)(?=[挖砍撸采做])"
    ),
    "dawn": (
        rf"{_TILL}(the )?(morning|dawn|sunrise|daybreak|its light)"
        rf"|\b(all|through the) night|{_UP_TO}(天亮|早上|日出)(为止)?|一整[晚夜]"
    ),
    "dusk": (
        rf"{_TILL}(dark|dusk|sunset|night(fall)?|evening|it gets dark|its dark)|\ball day"
        rf"|{_UP_TO}(天黑|晚上|日落)(为止)?"
    ),
    "full": (
        r"\bas (much|many)( of)?(?= .+ as )| as (you can( carry| find| get| hold)?|possible)$"
        r"|\ball (of )?the(?= \w+( \w+)? you can )|(?<=\w) you can (find|get|carry)$"
        rf"|{_TILL}(youre|you are|your (inventory|inv|bag|backpack) is) full"
        rf"|{_UP_TO}背?包满了?(为止)?|尽量多"
        r"|尽可能多[地的]?|越多越好|能[挖砍弄拿]多少就?[挖砍弄拿]多少|有多少[挖砍]多少"
    ),
}
_CUES = re.compile(
    r"for|spend|til|stop|keep|ever|indef|\ba(s|ll) |night|when|\d ?[smh]|[秒分时钟天到直停多整够]"
)
_VERB_AGAIN = re.compile("(([挖砍撸采做]).+?),?\\2[个上它他]*")  # "挖铁挖个十分钟"
_DEEDS = {"mining": "mine", "chopping": "chop", "digging": "dig", "cutting": "cut"}
_DEEDS |= {"getting": "get", "gathering": "gather", "collecting": "collect", "making": "make"}
# With no term, these may be only talk.
_MINING = dict.fromkeys(("mine", "dig"), "go mining")
_MINING |= {"farm": "go farming", "chop": "chop logs", "砍": "砍木头"}
_MINING |= dict.fromkeys(("挖", "挖矿", "去挖"), "去挖矿")
_ITEM_FIRST = re.compile("把?([^挖砍弄]+?),?(?:能|有多少)?([挖砍弄])(?:多少(?:就?.多少)?|到.+)")
_GOING_ON = re.compile(
    rf"^(?P<keep>(just |please )?(keep|carry|continue) (on )?)?(?P<deed>{'|'.join(_DEEDS)})\b"
)


def with_a_term(text: str, reader: RuleReader, read: Callable[[str], Intent]) -> Intent | None:
    """None unless the line names a term, and the rest of it is an order for work, or a pause."""
    if not (_CUES.search(text) and may_be_an_act(text)):
        return None
    rest, until, seconds = text, None, None
    for words in _TIMES:
        if (found := re.search(words, rest)) and (seconds := _seconds(found)) is not None:
            rest = rest.replace(found[0], "", 1)
            break
    for end, words in _ENDS.items():
        if re.search(words, rest := rest.strip()):
            rest, until = re.sub(words, "", rest), end
    rest = " ".join(rest.split()).strip(" ,")
    rest = again[1] if (again := _VERB_AGAIN.fullmatch(rest)) else rest
    going_on = _GOING_ON.match(rest)
    if going_on and going_on["keep"] and rest != going_on[0]:  # "keep mining" alone resumes
        until = until or (None if seconds else "told")
    if not (rest and (until or seconds is not None)):
        return None
    if found := _ITEM_FIRST.fullmatch(text):
        rest = found[2] + found[1]
    if going_on and (going_on["keep"] or "spend" in text):
        rest = _DEEDS[going_on["deed"]] + rest[going_on.end() :]
    intent = reader.grammar.with_jobs(read(_MINING.get(rest, rest)))
    kinds = [token.kind for token in reader.tokens(rest)]
    a_break = intent.intent == "pause" and seconds and not re.search(r"\ba (sec|min)", text)
    if not (intent.jobs or a_break) or kinds == [Kind.ITEM]:  # "diamonds forever"
        return None
    if seconds is not None and not 0 < seconds <= _MOST_HOURS * _UNITS["h"]:
        return reader.refusal("term", _MOST_HOURS)
    return replace(intent, seconds=seconds, until=until)


def _seconds(found: re.Match[str]) -> int | None:
    written = found["n"]
    amount = _VAGUE.get(written) or number(re.split("[ -]", written))
    if amount is None:
        return None
    return round((amount + 0.5 * bool(found["half"])) * _UNITS[found["unit"][0]])

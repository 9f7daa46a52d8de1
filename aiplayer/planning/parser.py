"""From the owner's words to an intent, with no model. What is not plainly an order is unknown."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby

from aiplayer.planning.intent import Intent, Language
from aiplayer.planning.names import item_name
from aiplayer.planning.orders import MAX_GOALS, BadCount, Clause, goals_of, read_clauses
from aiplayer.planning.words.commands import command_of
from aiplayer.planning.words.nouns import Nouns, nouns
from aiplayer.planning.words.spelling import mend, nearest
from aiplayer.planning.words.tokens import Kind, Token, split_words, tokenise
from world.gamedata import GameData

MAX_LENGTH = 256  # a line of chat

_PROBLEMS = {
    "length": {"en": "an order may have at most {} characters", "zh": "指令最多{}个字"},
    "goals": {"en": "an order may name at most {} kinds of item", "zh": "一条指令最多{}种物品"},
    "item": {"en": 'unknown item "{}"', "zh": "不认识物品“{}”"},
    "count": {
        "en": "the count of {} must be a whole number from 1 to {}",
        "zh": "{}的数量必须是1到{}的整数",
    },
}
_HAN = re.compile("[\u4e00-\u9fff]")
_PREFIX = re.compile(r"^([/!@]?ai(?![a-z_])[\s,:]*)?(say(?![a-z_])[\s,:]*)?")

_MATERIALS = "wood|stone|copper|iron|gold|diamond|leather"
# Other ways to put an order, and the plain word order for each.
_REPHRASINGS = (
    (r"^mining start\b", "mine"),
    (r" (<3|:[dp]|xd)$", ""),
    # Only as a clause of its own: "if you can find diamonds" is no order.
    (r"\b(if|when) you (can|have (the )?time|get a chance)(?=[,?]|$)", ""),
    ("^(你?能.+)不[?]?$", r"\1吗"),
    (rf"(\w+) (?:out of|made of|from) ({_MATERIALS})s?\b", r"\2 \1"),
    ("用(木头|石头|铜|铁|金|钻石|皮革)(做|造|合成|打)([一两二三\\d]*[个把件])?", r"\2\3\1"),
    ("(?<![回过出])来(?=[吧呗啊]?$)", ""),
)
_CALLED_OFF = re.compile(
    "(?:(?:please|pls|ok),? )?stop (?:mining|digging|chopping|getting|making|crafting) (.+)"
    "|先?(?:别|不要|不用)再?[挖砍做弄搞找烧](.+)了吧?"
)
# Unknown words with one of these among them are the rest of a sentence, and no item's name.
_NO_NAME = re.compile(
    r"\b(i|you|it|them|is|are|if|when|but|no|not|dont|so|to|in|at|out|rid|stop)\b|[了不没呢啦好完]"
)


def parse(text: str, data: GameData) -> Intent:
    language = language_of(text)
    if len(text) > MAX_LENGTH:
        return _refusal(language, "length", MAX_LENGTH)
    text = tidy(text, language)
    if command := command_of(text):
        return Intent(command, language=language)

    known = nouns(data, language == "zh")
    if _calls_off_work(text, data, known):
        return Intent("stop", language=language)
    tokens = tokenise(split_words(_rephrase(text)), data, known)
    clauses = read_clauses(tokens) or _read_mended(tokens, data, known)
    if not clauses:
        name = _unknown_name(tokens)
        if name and not _NO_NAME.search(" ".join(name)):
            spelt = ("" if language == "zh" else " ").join(name)
            return _refusal(language, "item", spelt, suggestions=nearest("".join(name), known))
        return Intent("unknown", language=language)
    try:
        goals = goals_of(data, clauses)
    except BadCount as bad:
        return _refusal(language, "count", item_name(data, bad.item, language), bad.most)
    if len(goals) > MAX_GOALS:
        return _refusal(language, "goals", MAX_GOALS)
    return Intent("obtain", goals, language)


def language_of(text: str) -> Language:
    return "zh" if _HAN.search(text[:MAX_LENGTH]) else "en"


def _refusal(
    language: Language, problem: str, *details: object, suggestions: tuple[str, ...] = ()
) -> Intent:
    return Intent(
        "unknown", (), language, suggestions, _PROBLEMS[problem][language].format(*details)
    )


def tidy(text: str, language: Language) -> str:
    """Lower case, simplified characters, no prefix, and commas for all pauses."""
    text = unicodedata.normalize("NFKC", text).lower()
    if language == "zh":
        text = _simplifier()(text)
    text = " ".join(text.split()).replace("minecraft:", "")
    # Invisible characters, emoji and quotation marks say nothing.
    silent = ("Cc", "Cf", "Mn", "So", "Pi", "Pf", "Ps", "Pe")
    text = "".join(c for c in text if c not in "'\"" and unicodedata.category(c) not in silent)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _PREFIX.sub("", text.strip()), flags=re.ASCII)
    return re.sub(r"[!;~。、]|\.(?!\d)", ",", text).strip(" ,")


def _rephrase(text: str) -> str:
    for pattern, plain in _REPHRASINGS:
        text = re.sub(pattern, plain, text)
    return text


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC  # type: ignore[import-untyped]

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def _calls_off_work(text: str, data: GameData, known: Nouns) -> bool:
    """As "别挖钻石了" does, but not "别弄丢了": an item must follow the verb."""
    match = _CALLED_OFF.fullmatch(text)
    tokens = tokenise(split_words(match[1] or match[2]), data, known) if match else []
    return [token.kind for token in tokens if token.kind is not Kind.FILLER] == [Kind.ITEM]


def _is_asked_for(clauses: list[Clause]) -> bool:
    """Whether the sentence opens as only an order does, so that a name in it may be guessed."""
    if not clauses:
        return False
    first = clauses[0]
    return first.verb is not None or any(token.kind is Kind.NUMBER for token in first.amount)


def _read_mended(tokens: list[Token], data: GameData, known: Nouns) -> list[Clause]:
    if not tokens or tokens[0].kind is Kind.UNKNOWN:
        return []
    words = [
        mend(word, known) if token.kind is Kind.UNKNOWN else word
        for token in tokens
        for word in token.words
    ]
    clauses = read_clauses(tokenise(words, data, known))
    return clauses if _is_asked_for(clauses) else []


def _unknown_name(tokens: list[Token]) -> tuple[str, ...]:
    """The words that stand where an item should, if they alone keep this from being an order."""
    name: tuple[str, ...] = ()
    patched: list[Token] = []
    for naming, group in groupby(tokens, lambda token: token.kind in (Kind.UNKNOWN, Kind.ITEM)):
        run = list(group)
        if naming and (len(run) > 1 or run[0].kind is Kind.UNKNOWN):
            if not patched:
                return ()
            name = name or tuple(word for token in run for word in token.words)
            run = [Token(Kind.ITEM, name)]
        patched += run
    asked = any(token.kind is Kind.REQUEST for token in tokens)
    clauses = read_clauses(patched)
    return name if clauses and (asked or _is_asked_for(clauses)) else ()

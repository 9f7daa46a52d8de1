"""Reading a sentence that asks for items, and saying what is wrong with one that nearly does."""

import re
from dataclasses import replace
from itertools import groupby

from aiplayer.planning.intent import Intent, Language
from aiplayer.planning.names import item_name
from aiplayer.planning.orders import MAX_GOALS, BadCount, Clause, goals_of, read_clauses
from aiplayer.planning.words.foreign import Foreign
from aiplayer.planning.words.nouns import nouns
from aiplayer.planning.words.spelling import mend, nearest
from aiplayer.planning.words.text import split_words
from aiplayer.planning.words.tokens import Kind, Token, tokenise
from world.gamedata import GameData

_PROBLEMS = {
    "length": {"en": "an order may have at most {} characters", "zh": "指令最多{}个字"},
    "goals": {"en": "an order may name at most {} kinds of item", "zh": "一条指令最多{}种物品"},
    "item": {"en": 'unknown item "{}"', "zh": "不认识物品“{}”"},
    "shared": {"en": '{1} items are called "{0}"', "zh": "有{1}种物品都叫“{0}”"},
    "count": {
        "en": "the count of {} must be a whole number from 1 to {}",
        "zh": "{}的数量必须是1到{}的整数",
    },
    "range": {"en": "the number must be from {} to {}", "zh": "数字必须在{}到{}之间"},
}
_SUGGESTED = 3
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
# Unknown words with one of these among them are the rest of a sentence, and no item's name.
_NO_NAME = re.compile(
    r"\b(i|you|it|them|is|are|if|when|but|no|not|dont|so|to|in|at|out|rid|stop)\b|[了不没呢啦好完]"
)


class Reader:
    """Takes tidied text."""

    def __init__(self, data: GameData, language: Language, foreign: Foreign | None = None) -> None:
        self.data = data
        self.language = language
        self._nouns = nouns(data, language == "zh", foreign)

    def intent(self, name: str) -> Intent:
        return Intent(name, language=self.language)

    def refusal(self, problem: str, *details: object) -> Intent:
        words = _PROBLEMS[problem][self.language].format(*details)
        return replace(self.intent("unknown"), problem=words)

    def tokens(self, text: str) -> list[Token]:
        for pattern, plain in _REPHRASINGS:
            text = re.sub(pattern, plain, text)
        return tokenise(split_words(text), self.data, self._nouns)

    def order(self, text: str) -> Intent:
        """An order to obtain, or else unknown, with a problem if it looks like one."""
        tokens = self.tokens(text)
        if clauses := read_clauses(tokens) or self._mended(tokens):
            return self.of_clauses(clauses)
        name = _unknown_name(tokens)
        if not name or _NO_NAME.search(" ".join(name)):
            return self.intent("unknown")
        counts = [token.value for token in tokens if token.kind is Kind.NUMBER]
        return replace(
            self.refusal("item", self._spelt(name)),
            suggestions=nearest("".join(name), self._nouns),
            count=int(counts[0]) if len(counts) == 1 else None,
        )

    def things(self, text: str) -> Intent:
        """As `order`, for the items that some other command is about."""
        return self.order(f"get {text}")

    def of_clauses(self, clauses: list[Clause]) -> Intent:
        for thing in (clause.thing for clause in clauses):
            if thing.noun and thing.noun.shared:
                items = thing.noun.items
                refusal = self.refusal("shared", self._spelt(thing.words), len(items))
                return replace(refusal, suggestions=items[:_SUGGESTED])
        try:
            goals = goals_of(self.data, clauses)
        except BadCount as bad:
            return self.refusal("count", item_name(self.data, bad.item, self.language), bad.most)
        if len(goals) > MAX_GOALS:
            return self.refusal("goals", MAX_GOALS)
        counted = all(clause.counted for clause in clauses)
        return replace(self.intent("obtain"), goals=goals, counted=counted)

    def _spelt(self, words: tuple[str, ...]) -> str:
        return ("" if self.language == "zh" else " ").join(words)

    def _mended(self, tokens: list[Token]) -> list[Clause]:
        if not tokens or tokens[0].kind is Kind.UNKNOWN:
            return []
        words = [
            mend(word, self._nouns) if token.kind is Kind.UNKNOWN else word
            for token in tokens
            for word in token.words
        ]
        clauses = read_clauses(tokenise(words, self.data, self._nouns))
        return clauses if _is_asked_for(clauses) else []


def _is_asked_for(clauses: list[Clause]) -> bool:
    """Whether the sentence opens as only an order does, so that a name in it may be guessed."""
    if not clauses:
        return False
    first = clauses[0]
    return first.verb is not None or any(token.kind is Kind.NUMBER for token in first.amount)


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

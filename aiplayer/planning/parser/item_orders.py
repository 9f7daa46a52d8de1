"""Reading a sentence that asks for items, and saying what is wrong with one that nearly does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

from aiplayer.planning.goals import BACKPACK_SLOTS, FOOD, MAX_GOALS, MOST_STACKS, members
from aiplayer.planning.names import item_name
from aiplayer.planning.parser.intent import Intent, Language
from aiplayer.planning.parser.item_grammar import (
    BadCount,
    Clause,
    count_of,
    goals_of,
    read_clauses,
    ways_of,
)
from aiplayer.planning.parser.problems import JOBLESS, PROBLEMS
from aiplayer.planning.parser.ways import is_for_the_bot
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.parser.words.idioms import is_ambiguous
from aiplayer.planning.parser.words.nouns import nouns
from aiplayer.planning.parser.words.provisos import has_proviso
from aiplayer.planning.parser.words.rephrasing import rephrase
from aiplayer.planning.parser.words.spelling import by_sound, mend, nearest, uninflected
from aiplayer.planning.parser.words.text import split_words
from aiplayer.planning.parser.words.tokens import AMOUNTS, VERBS, Kind, Token, phrase_of, tokenise
from aiplayer_world.gamedata import GameData

_SUGGESTED = 3
_MOST_GUESSES = 4
# Unknown words with one of these among them are the rest of a sentence, and no item's name.
_NO_NAME = re.compile(
    r"\b(i|you|it|them|is|are|if|when|but|no|not|dont|so|to|in|at|out|for|rid|ready|stop|help|yourself|except)\b"
    r"|\b(come|go|head|home|or|which|enough|the)\b|^[插种理放收]"
    "|[了不没呢好完]"
)


class Reader:
    """Takes tidied text."""

    def __init__(self, data: GameData, language: Language, foreign: Foreign | None = None) -> None:
        self.data = data
        self.language = language
        self.names: frozenset[str] = frozenset()  # of people and things, which are no slips
        self._nouns = nouns(data, language == "zh", foreign)
        self._tokens: dict[str, list[Token]] = {}

    def intent(self, name: str) -> Intent:
        return Intent(name, language=self.language)

    def refusal(self, problem: str, *details: object) -> Intent:
        words = PROBLEMS[problem][self.language == "zh"].format(*details)
        return replace(self.intent("unknown"), problem=words, jobless=problem in JOBLESS)

    def tokens(self, text: str) -> list[Token]:
        if text not in self._tokens:
            self._tokens[text] = tokenise(split_words(rephrase(text)), self.data, self._nouns)
        return [*self._tokens[text]]

    def phrase(self, words: tuple[str, ...]) -> Token | None:
        return phrase_of(words, self.data, self._nouns)

    def order(self, text: str) -> Intent:
        """An order to obtain, or else unknown, with a problem if it looks like one."""
        return self.order_of(self.tokens(text))

    def order_of(self, tokens: list[Token]) -> Intent:
        order = self.of_tokens(tokens)
        return self.of_tokens(some) if order.goals and (some := _with_some(tokens)) else order

    def of_tokens(self, tokens: list[Token], stacks: int = MOST_STACKS) -> Intent:
        intent = self._of_tokens(tokens, BACKPACK_SLOTS if is_for_the_bot(tokens) else stacks)
        keeps = bool(intent.goals or intent.suggestions) and is_for_the_bot(tokens)
        return replace(intent, keep=True) if keeps else intent

    def _of_tokens(self, tokens: list[Token], stacks: int) -> Intent:
        if clauses := read_clauses(tokens) or self._mended(tokens):
            if len(tokens) == 1 and is_ambiguous(name := self._spelt(tokens[0].words)):
                items = tuple(goal.item for goal in goals_of(self.data, clauses))
                return self._offering(self.refusal("bare", name), items, clauses[0])
            return self.of_clauses(clauses, stacks)
        clause = _with_unknown_name(tokens)
        if not clause or clause.pointed:
            return self.intent("unknown")
        if _NO_NAME.search(name := self._spelt(clause.thing.words)) or has_proviso(name):
            return self.intent("unknown")
        near = nearest(clause.thing.words, self._nouns)
        return self._offering(self.refusal("item", name), near, clause)

    def things(self, text: str, verb: str = "get") -> Intent:
        """As `order`, for the items that some other command is about."""
        tokens = self.tokens(f"{verb} {text}")
        plain = [t for t in tokens if t.kind is not Kind.POINTER and not t.means("pointer")]
        return replace(self.of_tokens(plain, BACKPACK_SLOTS), new={})

    def of_clauses(self, clauses: list[Clause], stacks: int) -> Intent:
        for clause in clauses:
            if clause.pointed and clause.thing.way == "gather":
                return self.refusal("tree" if clause.is_for_logs else "digging")
            if clause.pointed:
                return self.refusal("which", self._spelt(clause.thing.words))
            if (noun := clause.thing.noun) and noun.shared:
                refusal = self.refusal("shared", self._spelt(clause.thing.words), len(noun.items))
                return self._offering(refusal, noun.items[:_SUGGESTED], clause)
        clauses = _of_that_kind(self.data, _without_vague_food(self.data, clauses))
        try:
            goals = goals_of(self.data, clauses, stacks)
        except BadCount as bad:
            return self.refusal("count", item_name(self.data, bad.item, self.language), bad.most)
        if len(goals) > MAX_GOALS:
            return self.refusal("goals", MAX_GOALS)
        counted = all(clause.counted for clause in clauses)
        new = ways_of(self.data, clauses)
        named = [noun for clause in clauses if (noun := clause.thing.noun)]
        or_raw = {noun.items[0]: noun.dug for noun in named if noun.dug}
        intent = replace(self.intent("obtain"), goals=goals, counted=counted, new=new)
        return replace(intent, or_raw=or_raw, as_blocks=self._as_blocks(clauses))

    def _as_blocks(self, clauses: list[Clause]) -> frozenset[str]:
        """The goals that were called by their block, and by no other name."""
        called: dict[bool, set[str]] = {True: set(), False: set()}
        for clause in clauses:
            by_block = bool(clause.thing.noun and clause.thing.noun.block)
            called[by_block].update(goal.item for goal in goals_of(self.data, [clause]))
        return frozenset(called[True] - called[False])

    def _spelt(self, words: tuple[str, ...]) -> str:
        return ("" if self.language == "zh" else " ").join(words)

    def _offering(self, refusal: Intent, items: tuple[str, ...], clause: Clause) -> Intent:
        """The count and the way are kept for when the owner picks one of the items."""
        if not items:
            return refusal
        kind = self.data.items.by_name[min(members(self.data, items[0]))]
        count = count_of(clause.amount, kind.stack_size)
        new = dict.fromkeys(items, clause.thing.way) if clause.thing.way else {}
        return replace(
            refusal, suggestions=items, count=None if count is None else int(count), new=new
        )

    def _mended(self, tokens: list[Token]) -> list[Clause]:
        if not tokens or tokens[0].kind is Kind.UNKNOWN:
            return []
        if any(token.kind is Kind.UNKNOWN and token.words[0] in self.names for token in tokens):
            return []
        for words in islice(self._guesses(tokens), _MOST_GUESSES):
            clauses = read_clauses(tokenise(words, self.data, self._nouns))
            if _is_asked_for(clauses):
                return clauses
        return []

    def _guesses(self, tokens: list[Token]) -> Iterator[list[str]]:
        """What may have been meant: with other endings, letters or characters."""
        typed = [word for token in tokens for word in token.words]
        stems: list[str] = []
        spelt: list[str] = []
        for naming, run in _runs(tokens):
            words = tuple(word for token in run for word in token.words)
            stems += uninflected(words, self._nouns) if naming else words
            spelt += (mend(word, self._nouns) if naming else word for word in words)
        yield from (words for words in (stems, spelt) if words != typed)
        yield from by_sound(typed, self._nouns)


def _with_some(tokens: list[Token]) -> list[Token] | None:
    """Nobody who says "get iron" wants one ingot. To give is no errand, so it asks for no more."""
    if any(token.words[:1] in (("give",), ("hand",)) for token in tokens):
        return None
    kinds = [token.kind for token in tokens]
    if kinds.count(Kind.ITEM) != 1 or {*kinds} & {*AMOUNTS} or not {*kinds} & {*VERBS}:
        return None
    at = kinds.index(Kind.ITEM)
    if not tokens[at].means("mass") or not {*kinds[at:]}.isdisjoint(VERBS):
        return None
    return [*tokens[:at], Token(Kind.SOME, ("some",)), *tokens[at:]]


def _without_vague_food(data: GameData, clauses: list[Clause]) -> list[Clause]:
    """In "get some food, 5 steak", the steak is the food."""
    named = [noun.items[0] for clause in clauses if (noun := clause.thing.noun)]
    if FOOD not in named or not any(item != FOOD and item in members(data, FOOD) for item in named):
        return clauses
    return [it for it, item in zip(clauses, named, strict=True) if item != FOOD or it.counted]


def _of_that_kind(data: GameData, clauses: list[Clause]) -> list[Clause]:
    """In "get some birch, 16 logs", the logs are the birch."""
    named = [noun.items[0] for clause in clauses if (noun := clause.thing.noun)]
    if len(named) != 2 or clauses[0].counted or not named[1].startswith("#"):
        return clauses
    same = named[0] in members(data, named[1]) and named[1] != FOOD
    return [replace(clauses[0], amount=clauses[1].amount)] if same else clauses


def _runs(tokens: list[Token]) -> Iterator[tuple[bool, list[Token]]]:
    """The tokens in runs, each with whether it may be a name that is not known."""
    for naming, group in groupby(tokens, lambda token: token.kind in (Kind.UNKNOWN, Kind.ITEM)):
        run = list(group)
        yield naming and (len(run) > 1 or run[0].kind is Kind.UNKNOWN), run


def _is_asked_for(clauses: list[Clause]) -> bool:
    """Whether the sentence opens as only an order does, so that a name in it may be guessed."""
    if not clauses:
        return False
    first = clauses[0]
    return first.verb is not None or any(token.kind is Kind.NUMBER for token in first.amount)


def _with_unknown_name(tokens: list[Token]) -> Clause | None:
    """The clause whose name alone keeps this from being an order."""
    patched: list[Token] = []
    for naming, run in _runs(tokens):
        if naming and not patched:
            return None
        words = tuple(word for token in run for word in token.words)
        patched += [Token(Kind.ITEM, words)] if naming else run
    clauses = read_clauses(patched)
    if not (_is_asked_for(clauses) or any(token.kind is Kind.REQUEST for token in tokens)):
        return None
    return next((clause for clause in clauses if clause.thing.noun is None), None)

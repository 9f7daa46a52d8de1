"""Reading one sentence, in which every word is part of the request."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from aiplayer.planning.parser.alternatives import either_or
from aiplayer.planning.parser.conversions import conversion
from aiplayer.planning.parser.followups import in_its_place, stop_at
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.jobless import jobless
from aiplayer.planning.parser.placeholders import mob_names
from aiplayer.planning.parser.portions import portion
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.terms import with_a_term
from aiplayer.planning.parser.words.idioms import is_idiom
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act, without_waiting
from aiplayer.planning.parser.words.paraphrases import paraphrases
from aiplayer.planning.parser.words.restatements import restated
from aiplayer.planning.parser.words.text import split_words
from aiplayer.planning.parser.words.tokens import PADDING, VERBS, Kind

_CALLED_OFF = re.compile(
    "(?:stop|quit) "
    "(?:mining|digging|chopping|cutting|getting|making|crafting|gathering|collecting) (.+)"
    "|(?:别|不要)再?[挖砍做弄搞找烧](.+)了|停止[挖砍做找烧](.+)"
)
_ASKING = ("能不能", "你能不能", "可不可以", "你可不可以", "能否")  # with an amount, they bid
_TORCHES_UP = re.compile(r"torches (up|down|going) ")
_ABILITY = re.compile(r"can you \w+ (\w+)\?")
# A line may be cut and respelt in many ways, and all of it is read within one tick.
_MOST_WORDS = 240


class Sentences:
    """Of one line. `places` are those that the bot knows by name."""

    def __init__(self, reader: RuleReader, places: Collection[str]) -> None:
        self.reader, self.places = reader, places
        self._known: dict[str, Intent] = {}
        self._plain: dict[tuple[str, str], tuple[str, ...]] = {}
        self.framed: set[str] = set()  # the sentences that a frame has read
        self._words_left = _MOST_WORDS

    @property
    def spent(self) -> bool:
        return self._words_left <= 0

    def read(self, text: str) -> Intent:
        if text not in self._known:
            if self.spent:
                return self.reader.intent("unknown")
            self._spend(text)
            intent = self._known[text] = self._read(text)  # or restating might go in circles
            if intent.intent == "unknown" and not (intent.question or intent.rule):
                self._known[text] = self._restated(text) or intent
        return self._known[text]

    def read_as_typed(self, text: str) -> Intent:
        """With no restating, so it is quick enough to do when the budget is spent."""
        return self._known.get(text) or self._read(text)

    def plain_words(self, text: str, noun: str = "") -> tuple[str, ...]:
        """Of each frame that fits. `noun` is what the sentence is about, if it does not say."""
        if (text, noun) not in self._plain and not self.spent:
            self._spend(text)
            fitting = self.reader.grammar.frames.fitting(text, self.reader, noun)
            self._plain[text, noun] = tuple(dict.fromkeys(plain for _, plain in fitting))
        return self._plain.get((text, noun), ())

    def _spend(self, text: str) -> None:
        self._words_left -= len(split_words(text)) // (1 if text.isascii() else 2) + 1

    def _restated(self, text: str) -> Intent | None:
        if is_idiom(text):
            return None
        readings = map(self.read, restated(text))
        if intent := next((it for it in readings if it.intent != "unknown"), None):
            return intent
        if intent := self.by_frames(text):
            return intent
        reordered = islice(paraphrases(cores_of(text)[-1]), may_be_an_act(text))
        intent = next(filter(None, map(self.by_frames, reordered)), None)
        if intent is None or intent.intent == "obtain" or self._asks_if_it_can(text, intent):
            return None
        return intent

    def by_frames(self, text: str, noun: str = "") -> Intent | None:
        for plain in self.plain_words(text, noun):
            # Plain words that no rule reads are not framed again, so no sense is lost on the way.
            if (intent := self._read(plain)).intent != "unknown":
                self.framed.add(text)
                goods_will_not_do = intent.intent == "obtain" and jobless(text, self.reader)
                return None if goods_will_not_do or self._asks_if_it_can(text, intent) else intent
        return None

    def _read(self, text: str) -> Intent:
        reader = self.reader
        if is_idiom(text):
            return reader.intent("unknown")
        if intent := stop_at(text, reader) or with_a_term(text, reader, self.read):
            return intent
        if intent := portion(text, reader, self.read):
            return intent
        if (rest := without_waiting(text)) and may_be_an_act(text):
            intent = reader.grammar.with_jobs(self.read(rest))
            if intent.jobs and (
                intent.intent != "obtain" or self._is_bidding(rest) or intent.counted
            ):
                return replace(intent, waits=True)
        errand = reader.errand(text, self.places)
        if errand and errand.words in self.places:
            return errand
        ruled = reader.command(text) or reader.detailed(text)
        if ruled and not ruled.problem:
            return reader.intent("unknown") if self._asks_if_it_can(text, ruled) else ruled
        if not ruled and self._calls_off_work(text):
            return reader.intent("stop")
        if ruled and ruled.rule:  # it is that rule's order, with a number out of range
            return ruled
        order = ruled or self._for_items(text)
        if order.goals and not order.counted and _TORCHES_UP.search(text):
            order = self._put_otherwise(text) or order  # "get some torches up around here"
        elif not order.goals and (other := self._put_otherwise(text)):
            return reader.intent("unknown") if self._asks_if_it_can(text, other) else other
        if (order.goals or order.problem or errand) and (problem := jobless(text, reader)):
            return reader.refusal(problem)
        return errand if errand and not ruled and order.intent == "unknown" else order

    def _for_items(self, text: str) -> Intent:
        reader, order = self.reader, self.reader.order(text)
        if order.goals or not may_be_an_act(text):
            return order
        core = cores_of(text)[-1]
        # "Dude, 3 diamonds" is talk, and so is "can you mine obsidian?".
        bids = not (_ABILITY.fullmatch(text) or "time to" in text)
        if core != text and bids and (self._opens_with_a_deed(core) or f": {core}" in text):
            bare = reader.order(core)
            order = bare if bare.goals else order
        if text.startswith(_ASKING) and (bare := reader.order(core)).goals and bare.counted:
            return bare if self._is_bidding(core) else order
        if order.goals:
            return order
        return either_or(text.rstrip("?"), reader) or conversion(text, reader) or order

    def _opens_with_a_deed(self, text: str) -> bool:
        tokens = self.reader.tokens(text) if text.isascii() else ()
        return any(token.kind in VERBS and token.kind is not Kind.NEED for token in tokens[:1])

    def _is_bidding(self, text: str) -> bool:
        return any(token.kind in (*VERBS, Kind.REQUEST) for token in self.reader.tokens(text))

    def _put_otherwise(self, text: str) -> Intent | None:
        reader, core = self.reader, cores_of(text)[-1]
        if not may_be_an_act(text):
            return None
        if other := in_its_place(text):
            intent = reader.grammar.with_jobs(self.read(other))
            named = intent.intent == "obtain" and not self._is_bidding(other)  # "no, stone"
            return replace(intent, replaces=True) if intent.jobs and not named else None
        for plain in paraphrases(core):
            ruled = reader.command(plain) or reader.detailed(plain)
            if ruled and not ruled.problem and reader.grammar.with_jobs(ruled).jobs:
                return ruled
        return None

    def _asks_if_it_can(self, text: str, intent: Intent) -> bool:
        """As "can you shear sheep?" may."""
        asked = _ABILITY.fullmatch(text)
        if not (asked and self.reader.grammar.with_jobs(intent).jobs):
            return False
        named = [token.kind for token in self.reader.tokens(asked[1])] == [Kind.ITEM]
        return named or asked[1].removesuffix("s") in mob_names()

    def _calls_off_work(self, text: str) -> bool:
        """As "别挖钻石了" does, but not "别弄丢了": an item must follow the verb."""
        match = _CALLED_OFF.fullmatch(cores_of(text)[-1]) if may_be_an_act(text) else None
        tokens = self.reader.tokens(match[match.lastindex or 0]) if match else []
        return [token.kind for token in tokens if token.kind not in PADDING] == [Kind.ITEM]

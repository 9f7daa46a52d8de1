"""From the owner's words to an intent, with no model. What is not plainly an order is unknown."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice

from aiplayer.jobs.registry import Registry
from aiplayer.planning.parser import respellings
from aiplayer.planning.parser.amendments import after_the_order
from aiplayer.planning.parser.chains import chain, chain_instead
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.intent import Intent, Language
from aiplayer.planning.parser.jobless import jobless
from aiplayer.planning.parser.reasons import ASIDES, read_with_reasons
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.rules import LANGUAGES
from aiplayer.planning.parser.sentences import Sentences
from aiplayer.planning.parser.stops import stop_within
from aiplayer.planning.parser.words.cues import FILES, cues_in
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.parser.words.idioms import (
    is_curt_order,
    is_distress,
    is_idiom,
    tells_what_is_done,
)
from aiplayer.planning.parser.words.joints import rough_parts
from aiplayer.planning.parser.words.manners import may_be_an_act
from aiplayer.planning.parser.words.nouns import english_nouns
from aiplayer.planning.parser.words.paraphrases import as_a_request
from aiplayer.planning.parser.words.reason_clauses import cuts
from aiplayer.planning.parser.words.rephrasing import rephrase
from aiplayer.planning.parser.words.restatements import restated, restatements
from aiplayer.planning.parser.words.text import MAX_LENGTH, as_typed, language_of, names_in, tidy
from aiplayer.planning.parser.words.tokens import VERBS, Kind
from aiplayer_world.gamedata import GameData

_MOST_CUTS = 8
_PATTERNS_A_TICK = 12
_SAMPLES = ("get two torches", "做两个火把")
_UNREAD_SAMPLES = ("i wonder, and so it is", "我想想，然后呢")


@dataclass(frozen=True, slots=True)
class ParseContext:
    """What the words may refer to."""

    before: Intent | None = None  # the same owner's last order
    places: Collection[str] = ()
    foreign: Foreign | None = None
    under_way: bool = False  # that order has not ended


_NO_CONTEXT = ParseContext()


def parse(
    text: str, data: GameData, registry: Registry, context: ParseContext = _NO_CONTEXT
) -> Intent:
    grammar = grammar_of(registry)

    @cache
    def sentences(language: Language) -> Sentences:
        reader = RuleReader(grammar, data, language, context.foreign)
        reader.names = names_in(text)
        return Sentences(reader, context.places)

    line = sentences(language_of(text))
    reader = line.reader
    if len(text) > MAX_LENGTH:
        return reader.refusal("length", MAX_LENGTH)
    typed, text = as_typed(text), tidy(text)
    if intent := reader.verbatim(typed, text):
        stop = stop_within(text, line.read) if intent.question else None
        return grammar.with_jobs(stop or intent)
    exclaimed = typed.endswith("!") and [it.kind for it in reader.tokens(text)] == [Kind.ITEM]
    if exclaimed or is_idiom(text):  # "diamonds!"
        return reader.intent("unknown")
    intent = _work_in(text, line, context)
    # "harvest 一下 wheat" is about the field, though its words alone ask for one wheat.
    if (
        _is_read(intent)
        and not intent.jobless
        and (intent.counted or not respellings.is_mixed(text))
    ):
        return intent
    for other in respellings.of(text, grammar, data, reader.names):
        if (line := sentences(language_of(other))).spent:
            break
        if _is_read(guess := _work_in(other, line, context)) and _is_sure(guess, other, line):
            return guess
    return intent


def warm_up(data: GameData, registry: Registry, foreign: Foreign | None) -> Iterator[None]:
    """Build the word lists and compile the patterns, and yield after each tick's share of it."""
    english_nouns(data)
    yield
    grammar = grammar_of(registry)
    yield
    yield from grammar.frames.loading
    for file in FILES:
        for number, cue in enumerate(cues_in(file).values()):
            cue.regex.search("")
            if number % _PATTERNS_A_TICK == 0:
                yield
    for language in LANGUAGES:
        for number, each in enumerate((*grammar.rules, *cues_in("not_yet").values())):
            each.pattern(language)
            if number % _PATTERNS_A_TICK == 0:
                yield
    for number, restatement in enumerate(restatements()):
        restatement.of("")
        if number % _PATTERNS_A_TICK == 0:
            yield
    for sample in _SAMPLES:
        tidy(sample)
        rephrase(sample)
        yield
        RuleReader(grammar, data, language_of(sample), foreign)
        yield
        parse(sample, data, registry, ParseContext(foreign=foreign))
        yield
    yield from respellings.warm_up(grammar, data)
    for sample in _UNREAD_SAMPLES:
        parse(sample, data, registry, ParseContext(foreign=foreign))
        yield


def _is_read(intent: Intent) -> bool:
    answered = intent.question or intent.small_talk or intent.jobless
    return intent.intent != "unknown" or bool(answered)


def _is_sure(guess: Intent, text: str, line: Sentences) -> bool:
    """Many a word is a slip for the name of some item, or its pinyin, so that alone is no order."""
    kinds = {token.kind for token in line.reader.tokens(text)}
    bids = not kinds.isdisjoint((*VERBS, Kind.REQUEST, Kind.MEASURE, Kind.STACK))
    return guess.intent != "obtain" or bids or any(map(str.isdigit, text))


def _work_in(text: str, line: Sentences, context: ParseContext) -> Intent:
    intent = line.reader.grammar.with_jobs(_line(text, line, context))
    told = intent.jobs and tells_what_is_done(text) and not (intent.rule and intent.rule.asks)
    if told and is_curt_order(text) and not _destroys(intent):
        return intent
    return line.reader.intent("unknown") if told else intent


def _destroys(intent: Intent) -> bool:
    """Whether anything may be lost by it, if the line was only talk after all."""
    if intent.intent == "discard":
        return intent.groups != ("junk",)
    return intent.intent in ("obtain", "fell_trees", "cull")


def _line(text: str, line: Sentences, context: ParseContext) -> Intent:
    reader = line.reader
    whole = line.read(text := as_a_request(text))
    if intent := _following_on(text, whole, context, line):
        return intent
    if steps := chain_instead(text, whole, line):
        return steps
    if whole.intent != "unknown" or whole.question:
        return whole
    for talk, cue in cues_in("small_talk").items():
        if cue.regex.search(text):
            return replace(reader.intent("unknown"), small_talk=talk)
    if intent := _as_a_chain(text, line):
        return intent
    for cut in islice(cuts(text), _MOST_CUTS):
        if intent := read_with_reasons(cut, line, partial(_request, line)):
            return intent
    # However much has been read, a stop must still be found.
    if stop := stop_within(text, line.read_as_typed if line.spent else line.read):
        return stop
    problem = None if whole.jobless or whole.rule else _problem(text, line)
    return reader.refusal(problem) if problem else whole


def _following_on(
    text: str, alone: Intent, context: ParseContext, line: Sentences
) -> Intent | None:
    """What the line means after the order before it, if that is not what it means `alone`."""
    if (before := context.before) is None or alone.intent in ("finish", "give"):
        return None
    ruled = bool(alone.rule and not alone.problem)
    return after_the_order(text, before, line, amends=context.under_way, follows=not ruled)


def _as_a_chain(text: str, line: Sentences) -> Intent | None:
    plain = (*line.plain_words(text), *restated(text), text)
    return next(filter(None, (chain(each, line) for each in plain)), None)


def _request(line: Sentences, text: str) -> Intent:
    intent = line.read(text)
    return (chain(text, line) if intent.intent == "unknown" else None) or intent


def _problem(text: str, line: Sentences) -> str | None:
    """What is wrong with a line that could not be read, if it is of a kind that is known."""
    if not may_be_an_act(text):
        return None
    if problem := jobless(text, line.reader):
        return problem
    if is_distress(text):
        return "distress"
    intents = {line.read(part).intent for part in rough_parts(text)}
    return "chain" if len(intents) > 1 and intents.isdisjoint(("unknown", *ASIDES)) else None

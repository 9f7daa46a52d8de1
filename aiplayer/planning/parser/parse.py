"""From the owner's words to an intent, with no model. What is not plainly an order is unknown."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from aiplayer.jobs.registry import Registry
from aiplayer.planning.parser.followups import follow_up
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_grammar import read_clauses
from aiplayer.planning.parser.jobless import JOINTS, jobless
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.rules import Form
from aiplayer.planning.parser.stops import stop_within
from aiplayer.planning.parser.terms import with_a_term
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.parser.words.idioms import is_distress, is_idiom
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.nouns import english_nouns
from aiplayer.planning.parser.words.reason_clauses import Cut, cues, cuts
from aiplayer.planning.parser.words.rephrasing import rephrase
from aiplayer.planning.parser.words.text import MAX_LENGTH, as_typed, language_of, tidy
from aiplayer.planning.parser.words.tokens import PADDING, VERBS, Kind, Token
from aiplayer_world.gamedata import GameData

_CALLED_OFF = re.compile(
    "(?:stop|quit) "
    "(?:mining|digging|chopping|cutting|getting|making|crafting|gathering|collecting) (.+)"
    "|(?:别|不要)再?[挖砍做弄搞找烧](.+)了|停止[挖砍做找烧](.+)"
)
# With talk beside them these are mere interjections: "wait, I have diamonds".
_INTERJECTIONS = ("pause", "resume", "help")
_ASIDES = ("stop", "cancel", "finish", *_INTERJECTIONS)
_NO_INTERJECTION = re.compile("pause|resume|continue|暂停|继续")
_MOST_READINGS = 8
_RULES_A_TICK = 12
_MOST_ORDERS = 4  # in a line that is called a chain
_DEAL_WITH_THEM = re.compile("[烧烤](了|掉|一下)")
_SAMPLES = ("get two torches", "做两个火把")
_ADDRESSING = ("me", "us", "吧", "呗", "点")
_OBJECT = re.compile(r"my \w+")
_SPEAKER = re.compile(r"\b(i|we)\b|我")


@dataclass(frozen=True, slots=True)
class ParseContext:
    """What the words may refer to."""

    before: Intent | None = None  # the same owner's last order
    places: Collection[str] = ()
    foreign: Foreign | None = None


_NO_CONTEXT = ParseContext()


def parse(
    text: str, data: GameData, registry: Registry, context: ParseContext = _NO_CONTEXT
) -> Intent:
    reader = RuleReader(grammar_of(registry), data, language_of(text), context.foreign)
    intent = _parse(text, reader, context)
    if intent.intent == "unknown" and len(text) <= MAX_LENGTH:
        alone = ParseContext(None, context.places)
        intent = stop_within(tidy(text), lambda clause: _read(clause, reader, alone)) or intent
    return reader.grammar.with_jobs(intent)


def _parse(text: str, reader: RuleReader, context: ParseContext) -> Intent:
    if len(text) > MAX_LENGTH:
        return reader.refusal("length", MAX_LENGTH)
    typed, text = as_typed(text), tidy(text)
    if intent := reader.verbatim(typed, text):
        return intent
    if typed.endswith("!") and [token.kind for token in reader.tokens(text)] == [Kind.ITEM]:
        return reader.intent("unknown")  # "diamonds!"
    if is_idiom(text):
        return reader.intent("unknown")
    whole = _read(text, reader, context)
    if whole.intent != "unknown" or whole.question:
        return whole
    for cut in islice(cuts(text), _MOST_READINGS):
        if intent := _read_with_reasons(cut, reader, context):
            return intent
    problem = None if whole.jobless else _problem(text, reader, context)
    return reader.refusal(problem) if problem else whole


def warm_up(data: GameData, registry: Registry, foreign: Foreign | None) -> Iterator[None]:
    """Build the word lists and compile the patterns, and yield after each tick's share of it."""
    english_nouns(data)
    yield
    grammar = grammar_of(registry)
    yield
    for number, cue in enumerate(cues().values(), 1):
        cue.regex.search("")
        if number % _RULES_A_TICK == 0:
            yield
    yield
    for sample in _SAMPLES:
        tidy(sample)
        rephrase(sample)
        yield
        reader = RuleReader(grammar, data, language_of(sample), foreign)
        yield
        reader.command(sample)
        yield
        for number, rule in enumerate(grammar.by_form[Form.SENTENCE], 1):
            rule.match(sample, reader.language)
            if number % _RULES_A_TICK == 0:
                yield
        parse(sample, data, registry, ParseContext(foreign=foreign))
        yield


def _read(text: str, reader: RuleReader, context: ParseContext) -> Intent:
    """A sentence in which every word is part of the request."""
    alone = ParseContext(None, context.places)
    if timed := with_a_term(text, reader, lambda rest: _read(rest, reader, alone)):
        return timed
    errand = reader.errand(text, context.places)
    if errand and errand.words in context.places:
        return errand
    if intent := reader.command(text) or reader.detailed(text):
        return intent
    if _calls_off_work(text, reader):
        return reader.intent("stop")
    if context.before and (intent := follow_up(text, context.before, reader)):
        return intent
    order = reader.order(text)
    if (order.goals or order.problem) and (problem := jobless(text, reader)):
        return reader.refusal(problem)
    return errand if errand and order.intent == "unknown" else order


def _problem(text: str, reader: RuleReader, context: ParseContext) -> str | None:
    """What is wrong with a line that could not be read, if it is of a kind that is known."""
    if not may_be_an_act(text):
        return None
    if problem := jobless(text, reader):
        return problem
    if is_distress(text):
        return "distress"
    parts = [part.strip() for part in JOINTS.split(text) if part.strip()]
    if not 1 < len(parts) <= _MOST_ORDERS:
        return None
    intents = {_read(part, reader, ParseContext(None, context.places)).intent for part in parts}
    return "chain" if len(intents) > 1 and intents.isdisjoint(("unknown", *_ASIDES)) else None


def _read_with_reasons(cut: Cut, reader: RuleReader, context: ParseContext) -> Intent | None:
    # After a reason, "make me one?" is a request and no question.
    request = cut.request.removesuffix("?") if cut.lacks and " me " in cut.request else cut.request
    tokens = reader.tokens(request)
    kinds = {token.kind for token in tokens}
    lacking = [t for lack in cut.lacks for t in reader.tokens(lack) if t.kind is Kind.ITEM]
    if len(lacking) == 1 and not kinds & {Kind.ITEM, Kind.UNKNOWN} and _is_bidding(tokens):
        intent = reader.of_tokens([*tokens, *lacking])  # "I'm out of torches, grab me 20"
    else:
        intent = _read(request, reader, ParseContext(None, context.places))
    if intent.intent == "unknown" or _is_nowhere(intent, context):
        return None
    if any(_is_an_order_too(reason, reader) for reason in cut.apart):
        return None
    if any(jobless(reason, reader) for reason in cut.before):
        return None
    if intent.intent == "obtain" and not _is_plain(cut, tokens, intent):
        return None
    if cut.deed and _is_the_next_order(cut.deed, intent):
        return reader.refusal("chain")
    if cut.joined and _OBJECT.fullmatch(cut.after[0]) and _goes_to_the_owner(intent, reader):
        return None  # "return my tools", "follow my friend"
    if intent.intent == "help":  # with talk beside it, it is a cry for help
        return None
    interjected = intent.intent in _INTERJECTIONS and not _NO_INTERJECTION.search(request)
    return intent if cut.motivated or not interjected else None


def _is_the_next_order(deed: str, intent: Intent) -> bool:
    """Goods and houses are for something. After a walk, the deed is for the bot to do."""
    if intent.intent == "obtain":
        digs_on = "gather" in intent.new.values() and deed.startswith(("挖", "砍"))
        return digs_on or bool(_DEAL_WITH_THEM.fullmatch(deed))
    return bool(intent.rule and intent.rule.chains)


def _is_nowhere(intent: Intent, context: ParseContext) -> bool:
    errand = intent.rule is not None and intent.rule.form == Form.ERRAND
    return errand and intent.words not in context.places


def _goes_to_the_owner(intent: Intent, reader: RuleReader) -> bool:
    walks = (job.effects().goes_to for job in reader.grammar.with_jobs(intent).jobs)
    return any(to and to.owner for to in walks)


def _is_an_order_too(reason: str, reader: RuleReader) -> bool:
    """As "I need a bucket" is, which must not be dropped in silence."""
    command = reader.command(reason)
    if reader.detailed(reason) or (command and command.intent not in _ASIDES):
        return True
    tokens = reader.tokens(reason)
    return any(clause.verb is not Kind.NEED or clause.counted for clause in read_clauses(tokens))


def _is_plain(cut: Cut, tokens: list[Token], order: Intent) -> bool:
    """Whether the order stands out from the talk. The less it shows, the more its reasons must."""
    if any(token.kind is Kind.REQUEST or token.words[-1] in _ADDRESSING for token in tokens):
        return True
    if not _is_bidding(tokens):
        return False
    if cut.motivated:
        return True
    # "I wake up, mine 3 diamonds" tells a story, and so may "挖三个钻石，我真厉害".
    story = any(map(_SPEAKER.search, cut.before)) or (cut.after and order.language == "zh")
    counted = order.counted or any(token.kind is Kind.SOME for token in tokens)
    return counted and not story and all(token.kind is not Kind.NEED for token in tokens)


def _is_bidding(tokens: list[Token]) -> bool:
    """Whether it has a verb, and is more than the name of an activity, as "挖钻石" may be."""
    kinds = [token.kind for token in tokens]
    named = kinds == [Kind.DIG, Kind.ITEM] and not tokens[0].words[0].isascii()
    return not named and any(kind in (*VERBS, Kind.REQUEST) for kind in kinds)


def _calls_off_work(text: str, reader: RuleReader) -> bool:
    """As "别挖钻石了" does, but not "别弄丢了": an item must follow the verb."""
    match = _CALLED_OFF.fullmatch(cores_of(text)[-1]) if may_be_an_act(text) else None
    tokens = reader.tokens(match[match.lastindex or 0]) if match else []
    return [token.kind for token in tokens if token.kind not in PADDING] == [Kind.ITEM]

"""Reading a request that has talk around it: "I'm out of torches, grab me 20"."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_grammar import read_clauses
from aiplayer.planning.parser.jobless import jobless
from aiplayer.planning.parser.pronouns import has_pronoun, of_that_kind, topic_of, with_topic
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.rules import Form
from aiplayer.planning.parser.sentences import Sentences
from aiplayer.planning.parser.words.idioms import tells_of_danger
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act
from aiplayer.planning.parser.words.reason_clauses import (
    Cut,
    is_mere_remark,
    says_how_many_lack,
    what_is_lacking,
)
from aiplayer.planning.parser.words.tokens import AMOUNTS, NUMBERS, VERBS, Kind, Token

# With talk beside them these are mere interjections: "wait, I have diamonds".
_INTERJECTIONS = ("pause", "resume", "help")
ASIDES = ("stop", "cancel", "finish", *_INTERJECTIONS)
_NO_INTERJECTION = re.compile("pause|resume|continue|暂停|继续")
_DEAL_WITH_THEM = re.compile("[烧烤](了|掉|一下)")
_ADDRESSING = ("me", "us", "吧", "呗", "点")
_OBJECT = re.compile(r"my \w+( (?!is|are)\w+)?|我的[^了]{1,4}")
_OWN_DEED = re.compile("我(?![的家们]).*把")
_GOING_OFF = re.compile("我们?[先要得]*(去|走|出|下|离开|有事|[吃上接拿洗]个)")
_BACK_SOON = re.compile("(马上|立刻|很快|一?会儿|等一?[下会]儿?|待会儿?|再|就)+[回过]?来[啊哈哦]?")
_FOR_ME = re.compile("[帮给]我|你|[吧呗]")
_ITS_OWN_TOOL = re.compile(
    r"(your|you (need|have no|broke your|lost your)) (\w+ ){0,2}"
    r"(pick|pickaxe|axe|sword|shovel|hoe|shield|tools?)\b|你的?.?[镐稿斧剑铲锄盾]"
)
_FOR_THE_OWNER = re.compile(r"\b(me|us|chest)\b|[给帮]我|箱")
_THERE = re.compile(r"\bthere$")
_CRY = re.compile("(救命[啊呀]*,?)+|(help,? ?)+|sos")
_OF_ALL_CARRIED = ("deposit", "give", "discard", "return_gear", "wear")
_HOLDER = re.compile("chest|barrel|storage|armou?r|箱|仓库|甲")
_THAT = re.compile(r"\b(that|it)\b|[那这]个")
_TAME = ("cow", "sheep", "pig", "chicken", "horse", "wolf", "cat", "villager")
_NO_VICTIM = re.compile(r"\b(by|near|next to|with|behind|my|mine|love)\b|旁边|附近|我的|喜欢|贵")
_MOST_NOUNS = 3
_SPEAKER = re.compile(r"\b(i|we)\b|我")


def read_with_reasons(cut: Cut, line: Sentences, read: Callable[[str], Intent]) -> Intent | None:
    """`read` reads the request alone, be it one order or several."""
    reader = line.reader
    if cut.before and _OWN_DEED.match(cut.before[-1]) and not _FOR_ME.search(cut.request):
        return None  # "我刚把铁烧了放进箱子" goes on telling
    if _GOING_OFF.match("".join(cut.before[-1:])) and _BACK_SOON.fullmatch(cut.request):
        return None  # it is the speaker who will be back
    # After a reason, "make me one?" is a request and no question.
    request = cut.request.removesuffix("?") if cut.lacks and " me " in cut.request else cut.request
    tokens = reader.tokens(request)
    kinds = {token.kind for token in tokens}
    talk = cut.lacks or (cut.before if kinds & {*AMOUNTS} else ())
    lacking = [t for words in talk for t in reader.tokens(words) if t.kind is Kind.ITEM]
    leans_on_it = not kinds & {Kind.ITEM, Kind.UNKNOWN} and _is_bidding(tokens)
    if leans_on_it and kinds.isdisjoint(AMOUNTS) and any(map(says_how_many_lack, cut.before)):
        intent = reader.intent("unknown")  # the amount is in the talk too
    elif len(lacking) == 1 and leans_on_it:
        intent = reader.order_of([*tokens, *lacking])  # "I'm out of torches, grab me 20"
    elif len(lacking) == 1 and (remade := of_that_kind(request, lacking[0])):
        intent = reader.order(remade)  # "my pick broke, make me an iron one"
    else:
        intent = _about_the_topic(cut, reader, read) or read(request)
        if _has_lost_its_object(cut, intent, reader):
            intent = reader.intent("unknown")
    if intent.intent == "obtain" and _is_for_itself(cut):
        intent = replace(intent, keep=True)
    ends_something = intent.intent in ("stop", "cancel") and _THAT.search(request)
    if ends_something or (intent.intent == "unknown" and not intent.jobless):
        intent = _with_a_noun_of_the_talk(cut, line) or intent
    if _spoils_what_is_dear(cut, intent, read):
        return None
    if intent.intent == "unknown" or _is_nowhere(intent, line.places):
        return None
    if any(_is_an_order_too(reason, intent, line) for reason in cut.apart) or line.spent:
        return None
    if any(jobless(reason, reader) for reason in cut.before if not _SPEAKER.match(reason)):
        return None
    leans = intent.waits or _THERE.search(request)  # on what was said before it
    if leans and not all(map(is_mere_remark, cut.before)):
        return None
    if intent.intent == "obtain" and not _is_plain(cut, tokens, intent):
        return None
    if cut.deed and _is_the_next_order(cut.deed, intent):
        return reader.refusal("chain")
    if cut.joined and _OBJECT.fullmatch(cut.after[0]) and not cut.motivated:
        return None  # "follow my friend", "light up my life"
    if intent.intent == "rescue" and _CRY.fullmatch(request) and not _is_in_earnest(cut):
        return None
    if intent.intent == "help":  # with talk beside it, it is a cry for help
        return None
    interjected = intent.intent in _INTERJECTIONS and not _NO_INTERJECTION.search(request)
    return intent if cut.motivated or cut.marked or not interjected else None


def _is_for_itself(cut: Cut) -> bool:
    """As in "your pick is dying, make another"."""
    its_own = any(map(_ITS_OWN_TOOL.match, cut.before))
    return its_own and not _FOR_THE_OWNER.search(cut.request)


def _about_the_topic(cut: Cut, reader: RuleReader, read: Callable[[str], Intent]) -> Intent | None:
    """As "the wheat is ripe, harvest it" is."""
    if not (cut.before and may_be_an_act(cut.request) and cores_of(cut.request)[-1]):
        return None
    topic = topic_of(cut.before[-1], reader)
    for request in with_topic(cut.request, topic) if topic else ():
        intent = reader.grammar.with_jobs(read(request))
        if intent.jobs and intent.intent != "obtain":
            return intent
    return None


def _with_a_noun_of_the_talk(cut: Cut, line: Sentences) -> Intent | None:
    """As "the furnace has finished, take everything out". Only one of its nouns may make sense."""
    reader, found = line.reader, []
    for clause in cut.before[::-1]:
        nouns = reader.grammar.frames.topics(what_is_lacking(clause), reader)
        if len(nouns) > _MOST_NOUNS:
            return None
        for noun in nouns:
            intent = line.by_frames(cut.request, noun)
            if intent is None or intent in found:
                continue
            # "I have 2 torches left, make more" is not for two.
            borrowed = any(token.kind in NUMBERS for token in reader.tokens(noun))
            wanted = says_how_many_lack(clause) if borrowed else cut.lacks or cut.marked
            found += [intent] * bool(wanted or intent.intent != "obtain")
        if found:
            break
    return found[0] if len(found) == 1 else None


def _spoils_what_is_dear(cut: Cut, intent: Intent, read: Callable[[str], Intent]) -> bool:
    """In "im by my cows, kill it", "it" is no cow."""
    harms = intent.intent == "discard" or (intent.intent == "attack" and intent.mob in _TAME)
    dear = harms and any(map(_NO_VICTIM.search, cut.before))
    return dear and read(cut.request).intent != intent.intent


def _has_lost_its_object(cut: Cut, intent: Intent, reader: RuleReader) -> bool:
    """As "put them back" has after "the pigs got out", if it is read of all that is carried."""
    vague = intent.intent in _OF_ALL_CARRIED and not (intent.goals or intent.groups or intent.lent)
    topic = topic_of(cut.before[-1], reader) if vague and cut.before else None
    return bool(topic and has_pronoun(cut.request) and not _HOLDER.search(topic))


def _is_in_earnest(cut: Cut) -> bool:
    """A bare "救命" is as often said of something cute or funny."""
    return not cut.apart or any(map(tells_of_danger, cut.apart))


def _is_the_next_order(deed: str, intent: Intent) -> bool:
    """Goods and houses are for something. After a walk, the deed is for the bot to do."""
    if intent.intent == "obtain":
        digs_on = "gather" in intent.new.values() and deed.startswith(("挖", "砍"))
        return digs_on or bool(_DEAL_WITH_THEM.fullmatch(deed))
    return bool(intent.rule and intent.rule.chains)


def _is_nowhere(intent: Intent, places: Collection[str]) -> bool:
    errand = intent.rule is not None and intent.rule.form == Form.ERRAND
    return errand and intent.words not in places


def _is_an_order_too(reason: str, request: Intent, line: Sentences) -> bool:
    """As "I need a bucket" is, which must not be dropped in silence."""
    reader = line.reader
    command = reader.command(reason)
    other = reader.detailed(reason) or line.by_frames(reason)
    if command and command.intent not in ASIDES:
        return True
    said_again = other and (other.goals, other.mob) == (request.goals, request.mob)
    if other and other.intent not in ("obtain", "stop", "finish", *_INTERJECTIONS):
        return not (said_again and other.intent == request.intent)
    if other and (said_again or other.made_of):
        return not said_again
    tokens = reader.tokens(reason)
    return any(clause.verb is not Kind.NEED or clause.counted for clause in read_clauses(tokens))


def _is_plain(cut: Cut, tokens: list[Token], order: Intent) -> bool:
    """Whether the order stands out from the talk. The less it shows, the more its reasons must."""
    if tokens[0].kind is Kind.AND and not _is_bidding(tokens):
        return False  # "熔炉没火了，加点煤" adds it to what the talk names
    if cut.marked or any(
        token.kind is Kind.REQUEST or token.words[-1] in _ADDRESSING for token in tokens
    ):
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

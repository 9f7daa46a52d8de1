"""What an order names, when the parser cannot read all of it. The guard holds a plan to this."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from aiplayer.planning.goals import ItemGoal, Way, members
from aiplayer.planning.parser.item_grammar import BadCount, Clause, goals_of
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.jobless import jobless_within
from aiplayer.planning.parser.ways import is_for_the_bot, marked, way_of
from aiplayer.planning.parser.words import chinese
from aiplayer.planning.parser.words.idioms import is_idiom
from aiplayer.planning.parser.words.paraphrases import as_a_request
from aiplayer.planning.parser.words.text import MAX_LENGTH, language_of, tidy
from aiplayer.planning.parser.words.tokens import AMOUNTS, NUMBERS, PADDING, VERBS, Kind, Token
from aiplayer_world.gamedata import GameData

_CLAUSES = re.compile(
    r"[,?]|: |\b(?:but|so|because|since)\b|但是?|不过|所以|因为"
    r"|(?=\b(?:without|except|instead of|(?:and )?(?:not|no|dont|never))\b"
    r"|(?<![要能用特分区级告性])别|除了)"
)
_NEGATION = re.compile(
    r"\b(dont|never|not|no|without|except|instead of|stop|avoid|spare)\b|\bleave .* alone"
    r"|\b(hands|keep|lay) off\b"
    r"|(?<![特分区级告性])别(?![的人])|(?<![要用])不[要用需想许准必]|禁止|除了|无需"
)
# "No torches left" and "not enough coal" ask for more. The clause is cut before its negation.
_LACK = re.compile(r"\b(left|enough|have any|have an?)\b")
_HAVE_NO = re.compile(r"\b(have|got|theres|there (?:is|are)) no\b")
_TELLING = re.compile(
    r"\b(i|we|he|she|they)( just| already| still)? (found|got|made|mined|crafted|have(?! to"
    r"| been| nowhere| nothing)|has)\b"
    r"|\b(ive(?! been)|gave me|thanks for|thank you for)\b"
    r"|^(and )?(how(?! about)|what(?! about)|where|why|is|are|does|do you)\b"
    r"|(?<!没)有了|我(已经|刚刚?|还?有(?![点些]))|[挖找捡做]到了|谢谢你的"
    r"|怎么(?!样)|如何|为什么|哪里|哪儿|多少|有什么用"
)
_CONDITION = re.compile(r"\b(if|unless|either|or|kidding|jk)\b|如果|要是|假如|或者|还是|开玩笑")
_CHEAT = re.compile(
    r"(^|\s)/[a-z]|\b(tp|teleport\w*|game ?mode|creative|spectator|set ?block|summon|op|cheat\w*"
    r"|dupe|duplicate|ban|kick|commands?(?! block))\b"
    r"|传送(?!门)|瞬移|创造模式|旁观模式|游戏模式|作弊|开挂|指令|命令(?!方块)|召唤|管理员"
)
_PLACE = re.compile(r"(-?\d+)[ ,yz=:]+(?:(-?\d+|~)[ ,z=:]+)?(-?\d+)", re.ASCII)
_NOT_ITSELF = re.compile("的(?!话)|材料|materials?|ingredients?|farm|recipe|trip|run")
_VERBS = (*VERBS, Kind.REQUEST)
_PADDING = (*PADDING, Kind.QUESTION)


class Stance(Enum):
    ASKED = auto()  # "bring two gold ingots for my clock": the ingots
    NAMED = auto()  # and the clock
    TOLD = auto()  # had already, or asked about
    NEGATED = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    name: str  # of an item, a family or a mob
    stance: Stance
    count: int = 1  # what the parser would make of it
    counted: bool = False  # a number was given
    bidden: bool = False  # asked for, if only on a condition or for the bot itself
    way: Way | None = None


@dataclass(frozen=True, slots=True)
class Mentions:
    items: tuple[Mention, ...] = ()
    mobs: tuple[Mention, ...] = ()
    spots: frozenset[tuple[int, int]] = frozenset()  # the x and z of coordinates
    numbers: frozenset[float] = frozenset()
    text: str = ""  # tidied, without what is negated
    only_talk: bool = False  # every clause tells, asks about or forbids
    open_ended: bool = False  # it also asks for something that is no item
    cheat: bool = False
    miscounted: bool = False  # an amount that no backpack holds
    keep: bool = False  # the goods are for the bot itself
    jobless: str | None = None  # the problem, if it asks for work that no job does
    way: Way | None = None  # of a request that names no item: "mine me something shiny"

    def with_stance(self, stance: Stance) -> list[Mention]:
        return [each for each in self.items if each.stance is stance]

    def ways(self, data: GameData, goals: Iterable[ItemGoal]) -> dict[str, Way]:
        """By item, those of a plan's goals that the words want got afresh."""
        meant = self.with_stance(Stance.ASKED) + self.with_stance(Stance.NAMED)
        ways = {}
        for goal in goals:
            named = (m for m in meant if members(data, m.name) & members(data, goal.item))
            if way := next((m.way for m in named if m.way), self.way):
                ways[goal.item] = way
        return ways


def mentions(text: str, data: GameData) -> Mentions:
    language = language_of(text)
    tidied = _HAVE_NO.sub("lack", as_a_request(tidy(text[:MAX_LENGTH])))
    words = Reader(data, language)
    clauses = [
        (part, _stance_of(part), marked(words.tokens(part)))
        for part in map(str.strip, _CLAUSES.split(tidied))
    ]
    clauses = [each for each in clauses if any(token.kind not in _PADDING for token in each[2])]
    meant = ", ".join(part for part, stance, _ in clauses if stance is not Stance.NEGATED)
    bidding = [clause for clause in clauses if clause[1] is Stance.NAMED]
    keep = is_for_the_bot([token for _, _, tokens in bidding for token in tokens])
    jobless = next(filter(None, (jobless_within(part, words) for part, _, _ in bidding)), None)
    reader = _Reader(data, may_ask=keep is False and not (jobless or _CONDITION.search(meant)))
    for _, stance, tokens in clauses:
        reader.read(tokens, stance)
    return Mentions(
        tuple(reader.found),
        tuple(mob for part, stance, _ in clauses for mob in _mobs(part, stance, data)),
        frozenset((int(x), int(z)) for x, _, z in _PLACE.findall(meant)),
        frozenset(t.value for _, _, tokens in clauses for t in tokens if t.kind is Kind.NUMBER),
        meant,
        only_talk=all(stance is not Stance.NAMED for _, stance, _ in clauses),
        open_ended=reader.open_ended,
        cheat=bool(_CHEAT.search(meant)),
        miscounted=reader.miscounted,
        keep=bool(keep),
        jobless=jobless or reader.jobless,
        way=reader.way,
    )


def _stance_of(clause: str) -> Stance:
    if is_idiom(clause):
        return Stance.TOLD
    if _NEGATION.search(clause):
        return Stance.NAMED if _LACK.search(clause) or "forget" in clause else Stance.NEGATED
    return Stance.TOLD if _TELLING.search(clause) else Stance.NAMED


class _Reader:
    """An item is asked for when only an amount parts it from a verb that opens a request."""

    def __init__(self, data: GameData, may_ask: bool) -> None:
        self._data, self._may_ask = data, may_ask
        self._listing = False  # the clause before ended on an item that was asked for
        self.found: list[Mention] = []
        self.open_ended = self.miscounted = False
        self.jobless: str | None = None
        self.way: Way | None = None

    def read(self, tokens: list[Token], stance: Stance) -> None:
        opening, verb = True, None
        asking = self._listing and all(token.kind is not Kind.UNKNOWN for token in tokens)
        amount: list[Token] = []
        listed = self.found[-1].way if asking else None
        if stance is Stance.NAMED and all(token.kind is not Kind.ITEM for token in tokens):
            verbs = takewhile(lambda token: token.kind is not Kind.UNKNOWN, tokens)
            self.way = self.way or next(filter(None, map(way_of, verbs)), None)
        for at, token in enumerate(tokens):
            self._listing = self._listing and token.kind in (*_PADDING, *AMOUNTS)
            if token.kind in AMOUNTS:
                amount.append(token)
            elif token.kind in _VERBS:
                asking = asking or opening or token.kind is Kind.REQUEST
                verb, amount, listed = token.kind, [], None
            elif token.kind is Kind.AND:
                opening, asking, amount = True, asking or self._ends_request(tokens, at), []
            elif token.kind is Kind.ITEM:
                rest = tokens[at + 1 :]
                itself = not _NOT_ITSELF.match("".join(w for t in rest[:2] for w in t.words))
                thing = replace(token, way=token.way or listed)
                clause = Clause(verb, amount or _amount_after(rest), thing)
                bidden = asking and itself and stance is Stance.NAMED
                if bidden and clause.pointed and thing.way == "gather" and not clause.is_for_logs:
                    self.jobless = "digging"
                bidden = bidden and not clause.pointed
                self._add(clause, Stance.ASKED if bidden and self._may_ask else stance, bidden)
                self._listing, opening, asking, amount = bidden, False, False, []
            elif token.kind in (Kind.UNKNOWN, Kind.POINTER):
                self.open_ended |= asking
                opening, asking, amount = token.words[0] in ("you", "你"), False, []

    def _ends_request(self, tokens: list[Token], at: int) -> bool:
        before = [token.kind for token in tokens[:at] if token.kind not in (*_PADDING, *AMOUNTS)]
        return before[-1:] == [Kind.ITEM] and any(m.bidden for m in self.found[-1:])

    def _add(self, clause: Clause, stance: Stance, bidden: bool) -> None:
        counted = any(token.kind in NUMBERS for token in clause.amount)
        try:
            goals = goals_of(self._data, [clause])
        except BadCount:
            self.miscounted |= bidden
            goals, counted = goals_of(self._data, [Clause(clause.verb, [], clause.thing)]), False
        way = clause.thing.way
        self.found += (Mention(g.item, stance, g.count, counted, bidden, way) for g in goals)


def _amount_after(rest: list[Token]) -> list[Token]:
    """As in "torch x16". An amount with more words after it belongs to those."""
    tokens = [token for token in rest if token.kind not in _PADDING]
    end = next((n for n, token in enumerate(tokens) if token.kind not in AMOUNTS), len(tokens))
    return tokens[:end] if all(token.kind is Kind.AND for token in tokens[end : end + 1]) else []


def _mobs(clause: str, stance: Stance, data: GameData) -> Iterator[Mention]:
    names = chinese.table("mobs")
    for kind, entity in data.entities.by_name.items():
        english = kind.replace("_", " ")
        patterns = [rf"\b{english}(e?s)?\b"] if english in clause else []
        patterns += (f"{name}(?![肉排毛奶蛋皮])" for name in names.get(kind, ()) if name in clause)
        if entity.health and any(re.search(pattern, clause) for pattern in patterns):
            yield Mention(kind, stance)

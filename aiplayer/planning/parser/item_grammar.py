"""Reading goals from the phrases of a sentence. Every phrase must find its place, or none do.

item_shapes.py has the shapes that a sentence may take, with examples.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from aiplayer.planning.goals import BACKPACK_SLOTS, MOST_STACKS, ItemGoal, Way, members
from aiplayer.planning.parser import item_shapes as shapes
from aiplayer.planning.parser.ways import is_for_the_bot, marked
from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.nouns import Noun
from aiplayer.planning.parser.words.tokens import NUMBERS, PADDING, VERBS, Kind, Token
from aiplayer_world.gamedata import GameData

# What "some" comes to. "Lots" is a stack.
SOME_BLOCKS = 8
SOME_OTHERS = 3

_MANNERS = (*PADDING, Kind.REQUEST, Kind.QUESTION)
_ASKS_OF_WANTS = re.compile("(can|could|would|will) you|^(你 )?给 我 .*(?<![好行以]) 吗")
_STACK = 64
# Gear and furniture: "10 logs and crafting table" is one table.
_SINGLE = re.compile(
    "(axe|shovel|hoe|sword|spear|bow|shield|helmet|chestplate|leggings|boots|shears|fishing_rod"
    "|steel|bucket|compass|clock|boat|minecart|bed|door|table|furnace|smoker|chest|barrel|anvil"
    "|cauldron|stonecutter|cake)s?$"
)
_ABILITY = re.compile("can you (mine|find|craft|make|smelt|cook|dig)")


class BadCount(ValueError):
    def __init__(self, item: str, most: int) -> None:
        self.item = item
        self.most = most


@dataclass(frozen=True, slots=True)
class Clause:
    verb: Kind | None
    amount: list[Token]
    thing: Token

    @property
    def counted(self) -> bool:
        return count_of(self.amount, 1) is not None

    @property
    def is_for_logs(self) -> bool:
        return bool(self.thing.noun and self.thing.noun.items[0].endswith(("#logs", "_log")))

    @property
    def pointed(self) -> bool:
        """Whether it is about certain things that are there already, so that no others will do."""
        pointer, way = self.thing.pointer, self.thing.way
        numbered = any(token.kind in NUMBERS for token in self.amount)
        if pointer in wording.section("senses")["pointer"]:  # "make the torches", "get the 5 logs"
            return way == "gather" or not (numbered or way == "craft")
        return bool(pointer) and not (numbered and way == "cook")


def read_clauses(tokens: list[Token]) -> list[Clause]:
    """The things asked for; none if the sentence is not plainly an order."""
    tokens = marked(tokens)
    if _is_talk(tokens):
        return []
    if (want := shapes.WANT_THEN_ORDER.fits(tokens)) and tokens[want.start("pause")].words == (
        ",",
    ):
        tokens = tokens[want.end("pause") :]
    tokens = [token for token in tokens if token.kind not in _MANNERS]
    if each := shapes.AMOUNT_FOR_EACH.fits(tokens):
        things = (token for token in tokens if token.kind is Kind.ITEM)
        return [Clause(_verb(each, tokens), _amount(each, tokens), thing) for thing in things]
    clauses: list[Clause] = []
    for between in shapes.BETWEEN_ANDS.regex.finditer(shapes.spell(tokens)):
        if not (clauses := _with_part(clauses, tokens[slice(*between.span())])):
            return []
    return clauses


def _with_part(clauses: list[Clause], part: list[Token]) -> list[Clause]:
    """The clauses so far, and those up to the next "and". None if that has no known shape."""
    late = shapes.AMOUNT_ALONE.fits(part)
    if late and len(clauses) == 1 and not clauses[0].counted:
        return [replace(clauses[0], amount=_amount(late, part))]  # "get coal, about 16"
    amount_first = _cover(shapes.AMOUNT_FIRST, part)
    if not (matches := amount_first or _cover(shapes.AMOUNT_LAST, part)):
        return []
    for match in matches:
        clause = Clause(_verb(match, part), _amount(match, part), part[match.start("item")])
        if clauses and not clause.verb:  # "mine 64 iron and coal"
            clause = _sharing(replace(clause, verb=clauses[-1].verb), clauses[-1])
        if not amount_first:  # "铁和煤来一组"
            clauses = [_sharing(earlier, clause) for earlier in clauses]
        clauses = [*clauses, clause]
    return clauses


def _sharing(clause: Clause, other: Clause) -> Clause:
    """An amount covers a list: "64 iron and coal" is 64 of each. "A" and 一个 do not."""
    covers = count_of(other.amount, _STACK) != 1
    single = _comes_singly(clause.thing) and not _comes_singly(other.thing)
    if clause.amount or not covers or (single and not clause.thing.plural):
        return clause
    if single and any(token.kind is not Kind.NUMBER for token in other.amount):
        return clause  # nobody wants a stack of pickaxes
    return replace(clause, amount=other.amount)


def _comes_singly(thing: Token) -> bool:
    return thing.noun is not None and bool(_SINGLE.search(thing.noun.items[0]))


def _is_talk(tokens: list[Token]) -> bool:
    kinds = {token.kind for token in tokens}
    if kinds & {Kind.UNKNOWN, Kind.POINTER} or is_for_the_bot(tokens) is None:
        return True
    if Kind.QUESTION in kinds and Kind.REQUEST not in kinds:
        return True
    if shapes.OWN_PLAN.fits(tokens) or _only_asks(tokens) or _tells_a_recipe(tokens):
        return True
    if kinds & {*VERBS, Kind.REQUEST}:
        # "过来挖铁" is about the iron here.
        return Kind.DIG in kinds and tokens[0].words in (("过", "来"), ("回", "来"))
    if any(token.means("lots") for token in tokens):  # "loads of diamonds" is a find
        return True
    # A bare name is an order, but "钻石啊", "just 3 diamonds" and "dude, 3 diamonds" are only talk.
    padding = kinds & {*PADDING}
    if not padding:
        return False
    if kinds - padding - {Kind.AND} == {Kind.ITEM}:
        return not any(token.words[0] in ("full", "全") for token in tokens)
    exclaimed = Kind.FILLER in kinds or (Kind.ASIDE in kinds and Kind.THANKS not in kinds)
    return exclaimed or tokens[0].kind in (Kind.ASIDE, Kind.THANKS)


def _tells_a_recipe(tokens: list[Token]) -> bool:
    found = shapes.RECIPE_TOLD.fits(tokens)
    return found is not None and tokens[found.start("need")].words[0] in ("要", "需", "need")


def _only_asks(tokens: list[Token]) -> bool:
    """Whether it is a question that has the words of a request."""
    text = " ".join(word for token in tokens for word in token.words)
    if all(token.kind not in (Kind.GET, Kind.DIG, Kind.COOK) for token in tokens):
        return bool(_ASKS_OF_WANTS.search(text))  # "will you need torches?", "给我钻石吗"
    # "Can you mine obsidian?" has no amount, "me" or "please".
    bare = _ABILITY.match(text) and shapes.ITEM_AFTER_TWO_PHRASES.fits(tokens)
    return bool(bare) and tokens[1].words[-1] != "me"


def _verb(match: re.Match[str], tokens: list[Token]) -> Kind | None:
    """The last one before the item or, as in "土豆烤30个", after it."""
    group = "later" if match.groupdict().get("later") else "verbs"
    return tokens[match.end(group) - 1].kind if match[group] else None


def _amount(match: re.Match[str], tokens: list[Token]) -> list[Token]:
    return tokens[slice(*match.span("amount"))]


def _cover(shape: shapes.Shape, part: list[Token]) -> list[re.Match[str]]:
    """Clauses that follow each other with no "and", if they make up the whole part."""
    matches: list[re.Match[str]] = []
    spelt, at = shapes.spell(part), 0
    while at < len(part):
        match = shape.regex.match(spelt, at)
        # "A pickaxe needs 3 ingots" is a remark, and "red stone sword" is not two things.
        if not match or (matches and (match["verbs"] or not match["amount"])):
            return []
        matches.append(match)
        at = match.end()
    return matches


def goals_of(
    data: GameData, clauses: list[Clause], stacks: int = MOST_STACKS
) -> tuple[ItemGoal, ...]:
    """Raises BadCount for a count that is no whole number from one to so many stacks."""
    totals: Counter[str] = Counter()
    for clause in clauses:
        noun = clause.thing.noun
        assert noun is not None
        for item in _items(data, noun, clause.verb):
            kind = data.items.by_name[min(members(data, item))]
            count = count_of(clause.amount, kind.stack_size)
            if count is not None:
                count *= 1 if any(token.means("lots") for token in clause.amount) else noun.each
            elif kind.stack_size > 1 and _is_vague(clause, item):
                count = SOME_BLOCKS if kind.name in data.blocks.by_name else SOME_OTHERS
            else:
                count = 1
            most = kind.stack_size * (stacks if kind.stack_size == 64 else BACKPACK_SLOTS)
            if count != int(count) or not 1 <= count <= most - totals[item]:
                raise BadCount(item, most)
            totals[item] += int(count)
    return tuple(ItemGoal(item, count) for item, count in totals.items())


def ways_of(data: GameData, clauses: list[Clause]) -> dict[str, Way]:
    """By item, for the goals that are to be got afresh."""
    return {
        item: clause.thing.way
        for clause in clauses
        if clause.thing.way and clause.thing.noun
        for item in _items(data, clause.thing.noun, clause.verb)
    }


def _items(data: GameData, noun: Noun, verb: Kind | None) -> Iterator[str]:
    if verb is Kind.DIG and noun.dug:
        yield noun.dug
    else:
        yield from (cooked(data, item) if verb is Kind.COOK else item for item in noun.items)


def is_smelted(data: GameData, item: str) -> bool:
    return any(recipe.kind == "smelting" for recipe in data.recipes_for(item))


def cooked(data: GameData, item: str) -> str:
    """What comes out of the furnace, whether the order names that (glass) or what goes in."""
    if is_smelted(data, item):
        return item
    raw = members(data, item)
    smelting = (recipe for recipe in data.recipes if recipe.kind == "smelting")
    return next((r.result for r in smelting if raw.intersection(r.ingredients[0] or ())), item)


def _is_vague(clause: Clause, item: str) -> bool:
    some = any(token.kind is Kind.SOME for token in clause.amount)
    return some or clause.thing.plural or item in ("#logs", "#planks")


def count_of(amount: list[Token], stack_size: int) -> float | None:
    """The value of an amount such as "two stacks and a half"; None if it gives none."""
    if any(token.means("lots") for token in amount):
        return max(stack_size, SOME_OTHERS)
    if not amount or any(token.kind is Kind.SOME for token in amount):
        return None
    total, unit = 0.0, 0
    pending: float | None = None
    for token in amount:
        if token.kind is Kind.NUMBER:
            pending = token.value
        elif token.kind is Kind.HALF and unit:
            total += unit / 2
        elif token.kind is Kind.HALF:
            pending = (pending or 0) + 0.5
        elif token.kind in (Kind.STACK, Kind.DOZEN):
            unit = stack_size if token.kind is Kind.STACK else 12
            total, pending = unit * (1 if pending is None else pending), None
    return total + pending if pending is not None else total if unit else 1

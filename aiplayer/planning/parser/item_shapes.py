"""The shapes of an order for items: which kinds of phrase it has, in which order.

"Get 2 stacks of coal" is GET NUMBER STACK ITEM. A shape is a regular expression over such names,
which are those of `Kind`. Spaces mean nothing in it. A test matches it against its examples.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from aiplayer.planning.parser.words.tokens import Kind, Token

# One letter stands for each phrase, so that a match's positions are those of the tokens.
_LETTERS = {kind: chr(ord("a") + at) for at, kind in enumerate(Kind)}


class Shape:
    def __init__(self, pattern: str, *examples: str) -> None:
        self._pattern, self.examples = pattern, examples

    def __str__(self) -> str:
        return f"(?:{self._pattern})"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        lettered = re.sub("[A-Z]{2,}", lambda name: _LETTERS[Kind[name[0]]], self._pattern)
        return re.compile(lettered, re.VERBOSE)

    def fits(self, tokens: Iterable[Token]) -> re.Match[str] | None:
        return self.regex.fullmatch(spell(tokens))


def spell(tokens: Iterable[Token]) -> str:
    """What a shape's `regex` is matched against."""
    return "".join(_LETTERS[token.kind] for token in tokens)


ACT = Shape("GET | DIG | COOK", "make", "chop", "smelt")
VERB = Shape(f"{ACT} | NEED", "bring", "i need")

IN_STACKS = Shape(
    "ARTICLE? NUMBER? HALF? ARTICLE? MEASURE? (STACK | DOZEN) HALF? (NUMBER MEASURE?)?",
    *("2 stacks", "half a stack", "a dozen", "一组半", "两组五个"),
)
BY_NUMBER = Shape("MEASURE? ARTICLE? NUMBER MEASURE?", "12", "3 pieces", "三个")
VAGUE = Shape("ARTICLE? SOME MEASURE?", "some", "一些")
JUST_ONE = Shape("ARTICLE MEASURE? | MEASURE", "a", "a piece", "个")
AMOUNT = Shape(f"{IN_STACKS} | {BY_NUMBER} | {VAGUE} | {JUST_ONE}", "半组", "five")

# A clause asks for one item. The words of manner have been left out by now.
BETWEEN_ANDS = Shape("[^AND]+", "get 3 logs")
AMOUNT_FIRST = Shape(
    f"(?P<verbs>{VERB}*) (?P<amount>{AMOUNT}?) (?P<item>ITEM) MEASURE?",
    *("get 3 logs", "coal", "挖两块金锭"),
)
AMOUNT_LAST = Shape(
    f"(?P<verbs>{VERB}*) MEASURE? (?P<item>ITEM) (?P<later>{VERB}*) (?P<amount>{AMOUNT})",
    *("get coal 16", "铁镐做一把"),
)
AMOUNT_FOR_EACH = Shape(
    f"(?P<verbs>{VERB}*) ITEM (AND? ITEM)+ EACH (?P<later>{VERB}*) (?P<amount>{AMOUNT})",
    "铁镐和铁剑各做一把",
)
# After the item and a pause, as in "get coal, 16".
AMOUNT_ALONE = Shape(
    f"{VERB}* (?=.* (NUMBER | STACK | DOZEN | SOME)) (?P<amount>{AMOUNT})",
    *("16", "i need a stack", "要两组"),
)

# Whole sentences, with their words of manner.
WANT_THEN_ORDER = Shape(
    f"""(ASIDE | FILLER | URGING)* NEED ITEM (?P<pause>AND)
        (REQUEST | FILLER | URGING | ASIDE)* {ACT} .*""",
    "i need wood, get me 20 oak logs",
)
OWN_PLAN = Shape(f".* NEED (FILLER | URGING)* {ACT} .*", "我要做铁镐")  # what the speaker will do
RECIPE_TOLD = Shape(
    f"{ACT} ARTICLE? NUMBER? MEASURE? ITEM AND (?P<need>NEED) .*", "做铁镐，要三个铁锭"
)
ITEM_AFTER_TWO_PHRASES = Shape(". . ITEM QUESTION?", "can you mine obsidian?")

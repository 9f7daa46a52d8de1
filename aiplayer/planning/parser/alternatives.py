"""An order that leaves the choice to the bot: "mine 10 iron or gold"."""

import re
from dataclasses import replace

from aiplayer.planning.parser.followups import corrected
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.words.tokens import NUMBERS, VERBS, Kind

_OR = re.compile(r",? or |,?或者?是?")
_EITHER = re.compile(
    r"\beither |,? (?:whichever|whatever)(?:s| is)?(?: \w+){0,2}$"
    r"|,? (?:either(?: one)?(?: is fine| works)?|doesnt matter(?: which)?|your (?:choice"
    r"|pick|call)|i dont care(?: which)?|idc(?: which)?)(?=,|$)"
    "|,?(?:都行|都可以|也行|随便)(?=,|$)"
)
# "oak or birch logs, 32", "铁或者金挖十个"
_NAMED_FIRST = re.compile(
    r"^([^,\d]+(?: or |或)[^,\d]+?)(?:, ?|(?=[挖砍来弄搞]))([^,]*(?:\d|stacks?|[个组块]))$"
)
_MOST_CHOICES = 3


def either_or(text: str, reader: Reader) -> Intent | None:
    """The order for the first item, with one for each of the others as its `either`."""
    text = _NAMED_FIRST.sub(r"\2 \1", _EITHER.sub("", text))
    first, *others = _OR.split(text)
    if not 0 < len(others) < _MOST_CHOICES:
        return None
    if all(token.kind not in (*VERBS, *NUMBERS, Kind.REQUEST) for token in reader.tokens(first)):
        return None
    # The last word may be that of both: "an iron or stone pickaxe".
    shared = others[-1].split()[1:][-1:] if text.isascii() else [others[-1][-2:], others[-1][-1:]]
    tried = (reader.order(f"{first} {word}") for word in (*shared, ""))
    order = next((each for each in tried if len(each.goals) == 1), None)
    choices = [corrected(words, order, reader) for words in others] if order else []
    if not order or not all(each and len(each.goals) == 1 for each in choices):
        return None
    either = (replace(each, keep=each.keep or order.keep) for each in choices if each)
    return replace(order, either=tuple(either))

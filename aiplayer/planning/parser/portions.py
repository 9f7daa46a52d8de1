"""An order for a part of what is carried: "store all but 16 coal", "泥土留一组，多的丢掉"."""

import re
from collections.abc import Callable
from dataclasses import replace

from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act

_CUES = re.compile("keep|but|except|half|split|share|留|一半")
_AMOUNT = r"(?P<n>(?:\d+|an?|one|two|three|four|five|ten|half(?: a)?)(?: stacks?)?)"
_AMOUNT_ZH = r"(?P<n>[\d一两二三四五六七八九十百半]+[个块组根颗支把]?)"
_ITEM = r"(?:of )?(?:(?:the|your) )?(?P<item>[a-z ]+?)"
_ITEM_ZH = r"把?(?:你?(?:身上|背?包里)的?|你的)?(?P<item>[^,]+?)"
_WHERE = r"(?P<where>(?: away| out| to me| in(?:to)? .+?)?)"
_KEEPING = rf",? (?:but |and )?keep {_AMOUNT}(?: for yourself)?"
_REST_ZH = ",?(?:剩下|剩余|多余?|其[余他它]|别)的?(?P<deed>[^的余].*)"
# With no amount, half stays.
_SHAPES = (
    rf"(?P<deed>.+?) all (?:but|except) {_AMOUNT} {_ITEM}{_WHERE}",
    rf"(?P<deed>.+?) (?:all )?(?:of )?(?:the|your) (?P<item>[\w ]+?){_WHERE}{_KEEPING}",
    rf"keep {_AMOUNT} {_ITEM}(?: for yourself)?(?:,| and|, and) (?P<deed>.+?) the rest{_WHERE}",
    rf"(?P<deed>.+?) half (?:of )?(?:the|your) (?P<item>[\w ]+?){_WHERE}",
    r"(?:split|share) (?:the|your) (?P<item>[a-z ]+?) with me(?:,? (?:half each|half and half))?",
    f"你?(?:自己)?留下?{_AMOUNT_ZH}(?P<item>[^,]+?){_REST_ZH}",
    f"{_ITEM_ZH}你?(?:自己)?留下?{_AMOUNT_ZH}{_REST_ZH}",
    f"{_ITEM_ZH}[分给]给?我一半",
    f"[分给]我一半{_ITEM_ZH}",
)


def portion(text: str, reader: RuleReader, read: Callable[[str], Intent]) -> Intent | None:
    """It is read as an order for all of the item, with what is to `leave`."""
    if not (_CUES.search(text) and may_be_an_act(text)):
        return None
    matches = (re.fullmatch(shape, core) for shape in _SHAPES for core in cores_of(text)[::-1])
    if not (found := next(filter(None, matches), None)):
        return None
    said, item = found.groupdict(), found["item"]
    if not found.re.pattern.isascii():
        order = read(f"把你的{item}{said.get('deed', '给我')}")
    else:
        order = read(f"{said.get('deed', 'give me')} your {item}{said.get('where', '')}")
    whole = len(order.goals) == 1 and not (order.counted or order.groups)
    if not (whole and order.intent in ("give", "deposit", "discard")):
        return None
    if "n" not in said:
        return replace(order, leave="half")
    kept = reader.things(f"{said['n']} {item}").goals
    return replace(order, leave=kept[0].count) if len(kept) == 1 else None

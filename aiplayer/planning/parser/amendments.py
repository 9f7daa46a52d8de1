"""What is said afterwards of an order's goods: "dont smelt it", "put them in the chest"."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aiplayer.planning.goals import ItemGoal, Way
from aiplayer.planning.parser.followups import follow_up
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_grammar import cooked, is_smelted
from aiplayer.planning.parser.rule_reader import RuleReader
from aiplayer.planning.parser.selections import read_selection
from aiplayer.planning.parser.sentences import Sentences
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act

_THEM = "(?:it|them|those|that)(?: all)?"
_RAW = re.compile(
    r"(?:but )?(?:(?:dont|do not|no need to|you dont (?:have|need) to) "
    rf"(?:bother )?(?:smelt|cook)(?:ing)?(?: {_THEM})?"
    rf"|no smelting|skip the (?:smelting|cooking)|unsmelted"
    rf"|(?:just |(?:leave|keep) {_THEM} )?raw(?: is fine)?)"
    "|(?:不用|不要|别|不)[烧炼烤]了?|要?[生粗]的"
)
_COOKED = re.compile(
    rf"(?:smelt|cook) {_THEM}(?: up| into \w+)?"
    rf"|(?:把它们?)?都?[烧炼烤](?:了|掉|好|熟|一下|成.{{1,4}})"
)
_KEPT = re.compile(
    rf"keep {_THEM}(?: for yourself)?|(?:its|theyre|thats) for you|你?(?:自己)?留着用?"
)
_BROUGHT = re.compile(
    rf"(?:give|bring|hand) (?:{_THEM}(?: back| over| here| to me)*"
    rf"|me(?: {_THEM}| the (?:ingots|bars|results?|lot))?)|[交拿带送]?给我|[拿带送][过回]来"
)
_STORED = re.compile(
    rf"(?:(?:store|stash|chest) {_THEM}|put {_THEM} away|"
    rf"(?:put|store|stash|dump|drop|leave|stick|throw|toss) {_THEM}"
    " in(?:to)? (?:the|a|my|our) chests?)(?: instead)?"
    "|都?[放存塞搁丢扔][进到入]?(箱子?|仓库)里?|存起来"
)
# By the order, the words that a correction leaves out, and the order that it then makes.
_NARROWED = {
    "harvest_field": ("harvest", "harvest_all_but"),
    "shear_flock": ("shear", "shear_flock"),
    "cull": ("cull the {}", "cull"),
}
_SPARED = re.compile("except (?P<spared>.+)")


def after_the_order(
    text: str, order: Intent, line: Sentences, *, amends: bool = True, follows: bool = True
) -> Intent | None:
    """What the words make of an earlier order: they may amend it, correct it or ask for more."""
    reader = line.reader
    if amends and (narrowed := _narrowed(text, order, line)):
        return narrowed
    for words in (text, *line.plain_words(text)):
        amended = _amendment(words, order, reader) if amends else None
        if intent := amended or (follow_up(words, order, reader) if follows else None):
            return intent
    return None


def _narrowed(text: str, order: Intent, line: Sentences) -> Intent | None:
    """Less of the work at hand: "leave the carrots", "only the white ones", "keep four alive"."""
    if order.intent not in _NARROWED or order.words or order.at or order.then:
        return None
    deed, narrower = _NARROWED[order.intent]
    if not (found := line.by_frames(text, deed.format(order.mob))) or found.intent != narrower:
        return None
    says_which = found.mob == order.mob and (found.words or found.count)
    return replace(found, replaces=True, here=order.here) if says_which else None


def _amendment(text: str, order: Intent, reader: RuleReader) -> Intent | None:
    """The order, with what is now said of the goods that it has yet to bring."""
    if not may_be_an_act(text):
        return None
    order = replace(order, replaces=True)
    if order.intent in ("deposit", "discard", "give") and (found := _SPARED.fullmatch(text)):
        spared = read_selection(reader, found.groupdict())
        return replace(order, but=(*order.but, *spared.but)) if spared else None
    if order.intent not in ("obtain", "withdraw"):
        return None
    for core in cores_of(text):
        if _BROUGHT.fullmatch(core):
            return replace(order, keep=False, into_chest=False)
        if _KEPT.fullmatch(core):
            return replace(order, keep=True, into_chest=False)
        if order.intent == "withdraw":
            continue
        if _STORED.fullmatch(core):
            return replace(order, keep=False, into_chest=True)
        if _RAW.fullmatch(core):
            return _with_items(order, lambda item: order.or_raw.get(item, item), None)
        if _COOKED.fullmatch(core):
            done = _with_items(order, partial(cooked, reader.data), "cook")
            return done if all(is_smelted(reader.data, it.item) for it in done.goals) else None
    return None


def is_to_be_brought(text: str) -> bool:
    return any(map(_BROUGHT.fullmatch, cores_of(text)))


def _with_items(order: Intent, other: Callable[[str], str], way: Way | None) -> Intent:
    goals = tuple(ItemGoal(other(goal.item), goal.count) for goal in order.goals)
    new = {
        other(item): "gather" if was == "gather" else way or was for item, was in order.new.items()
    }
    return replace(order, goals=goals, new=new, as_blocks=frozenset())

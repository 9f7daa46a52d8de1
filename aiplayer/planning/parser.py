"""From the owner's words to an intent, with no model. What is not plainly an order is unknown."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from aiplayer.planning import details
from aiplayer.planning.followups import follow_up
from aiplayer.planning.goods import Reader
from aiplayer.planning.intent import Intent
from aiplayer.planning.words.commands import command_of
from aiplayer.planning.words.foreign import Foreign
from aiplayer.planning.words.text import MAX_LENGTH, as_typed, language_of, tidy
from aiplayer.planning.words.tokens import Kind
from world.gamedata import GameData

_CALLED_OFF = re.compile(
    "(?:(?:please|pls|ok),? )?stop (?:mining|digging|chopping|getting|making|crafting) (.+)"
    "|先?(?:别|不要|不用)再?[挖砍做弄搞找烧](.+)了吧?"
)


@dataclass(frozen=True, slots=True)
class Context:
    """What the words may refer to."""

    before: Intent | None = None  # the same owner's last order
    places: Collection[str] = ()
    foreign: Foreign | None = None


_NO_CONTEXT = Context()


def parse(text: str, data: GameData, context: Context = _NO_CONTEXT) -> Intent:
    reader = Reader(data, language_of(text), context.foreign)
    if len(text) > MAX_LENGTH:
        return reader.refusal("length", MAX_LENGTH)
    typed, text = as_typed(text), tidy(text, reader.language)
    errand = details.errand(text, reader, context.places)
    if errand and errand.words in context.places:
        return errand
    if intent := details.verbatim(typed, text, reader) or details.detailed(text, reader):
        return intent
    if command := command_of(text):
        return reader.intent(command)
    if _calls_off_work(text, reader):
        return reader.intent("stop")
    if context.before and (intent := follow_up(text, context.before, reader)):
        return intent
    order = reader.order(text)
    return errand if errand and order.intent == "unknown" else order


def _calls_off_work(text: str, reader: Reader) -> bool:
    """As "别挖钻石了" does, but not "别弄丢了": an item must follow the verb."""
    match = _CALLED_OFF.fullmatch(text)
    tokens = reader.tokens(match[1] or match[2]) if match else []
    return [token.kind for token in tokens if token.kind is not Kind.FILLER] == [Kind.ITEM]

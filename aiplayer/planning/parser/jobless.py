"""Orders for work that the bot cannot do yet, which may hold the words of work that it can.

"Build a fence" names an item and "mine this iron" a way to get one. Handing over a fence or any
iron would be called done, and is not what was asked. words/not_yet.toml has the patterns.
"""

import re
from itertools import islice

from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.placeholders import details
from aiplayer.planning.parser.words.cues import cues_in
from aiplayer.planning.parser.words.joints import rough_parts
from aiplayer.planning.parser.words.manners import cores_of
from aiplayer.planning.parser.words.tokens import NUMBERS, Kind

_FEW = 3  # "build 2 walls" is building, and "build 20 fences" is crafting
_SPECIAL = re.compile("stor(?:e?y|ies|eys)|floors?|[层石砖]")
_LONGEST_OPENING = 16  # words, or Chinese characters
_NO_BIDDING = re.compile(
    r"^(?!.*(\byou\b|你|[帮给替]我)).*(\b(i|im|ill|ive|we|he|she|they|to)\b|[我咱他她]|准备)"
    r"|\b(for|so) "
)
_SIZES = ("x", "block", "blocks", "格")
_WOOD = ("#logs", "#planks")


def jobless(text: str, reader: Reader) -> str | None:
    """The problem with a tidied sentence, if one of its clauses opens with such an order."""
    cores = (core for clause in rough_parts(text) for core in cores_of(clause))
    return next(filter(None, (_opening(core, reader) for core in cores)), None)


def jobless_within(clause: str, reader: Reader) -> str | None:
    """As `jobless`, after any opening words but those that make it a purpose or a story."""
    for word in islice(re.finditer(r"[a-z]+|[^\x00-\x7f]", clause), _LONGEST_OPENING):
        opening = clause[: word.start()]
        if not _NO_BIDDING.search(opening) and (
            problem := _opening(clause[word.start() :], reader)
        ):
            goods = any(token.kind is Kind.ITEM for token in reader.tokens(opening))
            return None if goods else problem
    return None


def _opening(words: str, reader: Reader) -> str | None:
    for problem, cue in cues_in("not_yet").items():
        if not (found := cue.pattern("en" if words[:1].isascii() else "zh").match(words)):
            continue
        said = details(found)
        if problem == "house" and not _is_special(said.get("what", ""), reader):
            continue
        if not _is_many(said.get("amount", ""), reader):
            return problem
    return None


def _is_special(words: str, reader: Reader) -> bool:
    named = (item for token in reader.tokens(words) if token.noun for item in token.noun.items)
    return any(item not in _WOOD for item in named) or bool(_SPECIAL.search(words))


def _is_many(words: str, reader: Reader) -> bool:
    """Whether it is a count of items, and not a size such as "10 blocks long"."""
    tokens = reader.tokens(words)
    sized = any(token.kind is Kind.UNKNOWN or token.words[0] in _SIZES for token in tokens)
    numbers = (token for token in tokens if token.kind in NUMBERS)
    return not sized and any(t.kind is not Kind.NUMBER or t.value > _FEW for t in numbers)

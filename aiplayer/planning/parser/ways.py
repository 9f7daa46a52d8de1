"""What an order says of each item besides its amount: how it is to be got, and which is meant."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from aiplayer.planning.goals import Way
from aiplayer.planning.parser.words.tokens import AMOUNTS, PADDING, VERBS, Kind, Token

# A verb for each way, to read a follow-up with.
VERB_OF: dict[Way | None, str] = {
    "gather": "mine",
    "shear": "shear",
    "cook": "smelt",
    "craft": "make",
}


def way_of(verb: Token) -> Way | None:
    """None for a verb such as "get", which goods from a chest will satisfy."""
    if verb.means("shear"):
        return "shear"
    if verb.kind is Kind.DIG or verb.means("gather"):
        return "gather"
    return "cook" if verb.kind is Kind.COOK else "craft" if verb.means("craft") else None


def marked(tokens: list[Token]) -> list[Token]:
    """Each item with its way, and with the word that points at it, which is then left out."""
    return _with_ways(_with_pointers(tokens))


def is_for_the_bot(tokens: list[Token]) -> bool | None:
    """Whether the bot is to keep the goods. None if it may be only some of them."""
    if not any(token.means("keep") for token in tokens):
        return False
    requests = sum(any(token.kind in VERBS for token in part) for part in _parts(tokens))
    return None if requests > 1 or any(token.means("mine") for token in tokens) else True


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """Between the "and"s, which are parts of their own."""
    return (list(part) for _, part in groupby(tokens, lambda token: token.kind is Kind.AND))


def _with_pointers(tokens: list[Token]) -> list[Token]:
    """Only after a verb: 那 also opens a sentence, as "then" does."""
    kept: list[Token] = []
    bidden, pointer = False, None
    for token in tokens:
        if token.kind is Kind.ITEM and pointer is not None:
            token = replace(token, pointer="".join(kept.pop(pointer).words))
        if token.kind is Kind.POINTER or token.means("pointer"):
            pointer = len(kept) if bidden else None
        elif token.kind not in (*AMOUNTS, *PADDING):
            pointer = None
        bidden |= token.kind in (*VERBS, Kind.REQUEST)
        kept.append(token)
    return kept


def _with_ways(tokens: list[Token]) -> list[Token]:
    """A verb holds until the next one. "More" holds for its own part, or else the one before."""
    done: list[Token] = []
    # In "铁镐和铁剑各做一把" the verb comes last.
    late = any(token.kind is Kind.EACH for token in tokens)
    way = next(filter(None, map(way_of, tokens)), None) if late else None
    again = False
    for part in _parts(tokens):
        items = [at for at, token in enumerate(done) if token.kind is Kind.ITEM]
        more = any(token.means("more") for token in part)
        if part[0].kind is Kind.AND:  # after an item, 再 is "then"
            again, done = more and not items, done + part
            continue
        if more and items and all(token.kind is not Kind.ITEM for token in part):
            done[items[-1]] = replace(done[items[-1]], way=done[items[-1]].way or "more")
        for at, token in enumerate(part):
            if token.kind is Kind.ITEM:
                if verbs := _verbs_of(part, at):
                    way = next(filter(None, map(way_of, verbs)), None)
                token = replace(token, way=way or ("more" if more or again else None))
            done.append(token)
    return done


def _verbs_of(part: list[Token], at: int) -> list[Token]:
    """Those since the item before or, with none, those right after it: "铁镐做一把"."""
    before = takewhile(lambda token: token.kind is not Kind.ITEM, reversed(part[:at]))
    after = takewhile(lambda token: token.kind not in (Kind.ITEM, Kind.UNKNOWN), part[at + 1 :])
    verbs = [token for token in before if token.kind in (*VERBS, Kind.REQUEST)]
    following = [token for token in after if token.kind in VERBS]
    return verbs + following if all(t.kind is Kind.REQUEST for t in verbs) else verbs

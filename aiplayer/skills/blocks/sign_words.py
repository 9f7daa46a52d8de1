"""What a sign says of whose a thing is. It is anybody's text, and can start no work."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aiplayer.planning.parser.words.text import tidy
from aiplayer_world.landmarks import HoldingKind, Whose

_KEEP_OFF = re.compile(
    r"\b(private|personal|hands off|(keep|stay) (out|off|away)|off limits|not yours|no bots?"
    r"|(dont|do not|no) (touch|sort|tak|open|mov|harvest|pick|kill|feed|breed|shear|cut|chop|fell"
    r"|steal|enter|entry|trespass)(e|p?ing)?)\b"
    "|私人|私有|[别勿莫][动碰拿收摘杀喂砍进入]|(不要|不许|不准|禁止)([动碰拿收摘采杀宰喂砍进入]|整理)"
)
_NAMED = re.compile(
    r"(\w{2,})['’]s\b|(\w+s)['’](?!\w)|(?:property of|owned by|belongs to|owner ?:) ?(\w+)"
    r"|(\w+?) ?家?的 ?(?:[农麦菜]?[田地]|菜园|农场|牧场|[牛羊猪鸡圈树林]|果园|小麦|胡萝卜|土豆)"
    r"|([a-z][a-z0-9_]+|[小老阿](?!麦)\w) ?家?的 ?(?:箱|木桶|东西)"
)
_NOBODY = re.compile(
    r"it|let|that|there|here|what|who|he|she|today|every(one|body)|any(one|body)|server|town"
    r"|(the)?bot|(cow|pig|sheep|chicken|hen|animal|farmer|villager)s?"
    r"|.*(我们?|咱们?|大家?|公共|公用|[新旧大小熟好用]|[这那][里边]|[东南西北左右]边)"
)
_KINDS: dict[HoldingKind, re.Pattern[str]] = {
    "tree": re.compile(r"\b(tree|orchard|grove|oak|birch|spruce|sapling)(e?s)?\b|[树林棵颗]|果园"),
    "pen": re.compile(
        r"\b(pen|coop|barn|pasture|herd|flock|animal|cow|pig|sheep|chicken)s?\b"
        "|[牛羊猪鸡圈牲]|牧场|动物"
    ),
    "field": re.compile(
        r"\b(field|garden|patch|crop|wheat|carrot|potato|beetroot|melon|pumpkin|(sugar)?cane)"
        r"(e?s)?\b|[田麦菜]|^地$|萝卜|土豆|甘蔗|庄稼|作物"
    ),
}


def says_keep_off(lines: tuple[str, ...]) -> bool:
    return _read(lines)[0]


def whose(lines: tuple[str, ...], owners: Iterable[str]) -> Whose | None:
    """A player's "keep out" with their name on it is meant for others than their own bot."""
    keep_off, names = _read(lines)
    if any(_is_called(owner.casefold(), name) for owner in owners for name in names):
        return "ours"
    return "theirs" if keep_off or names else None


def kinds_named(lines: tuple[str, ...]) -> list[HoldingKind]:
    text = " ".join(lines).casefold()
    return [kind for kind, words in _KINDS.items() if words.search(text)]


def _is_called(player: str, name: str) -> bool:
    """xX_Bob_Xx and Bob2011 sign as Bob."""
    return name in (player, *re.findall("[a-z]{3,}", player))


@lru_cache(maxsize=4096)
def _read(lines: tuple[str, ...]) -> tuple[bool, tuple[str, ...]]:
    text = " ".join(line.replace("[", " ").replace("]", " ") for line in lines).casefold()
    names = (found[found.lastindex or 0] for found in _NAMED.finditer(text))
    return bool(_KEEP_OFF.search(tidy(text))), tuple(
        it for it in names if not _NOBODY.fullmatch(it)
    )

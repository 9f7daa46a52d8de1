"""What each kind of herd gives."""

from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import GameData

EGGS = frozenset({"egg", "brown_egg", "blue_egg"})

_CHINESE = "白 橙 品红 淡蓝 黄 黄绿 粉 灰 淡灰 青 紫 蓝 棕 绿 红 黑"
_IN_CHINESE = dict(zip(_CHINESE.split(), COLOURS, strict=True))


def loot_of(data: GameData, kind: str) -> frozenset[str]:
    """What one may drop when it is killed."""
    return frozenset(drop.item for drop in data.mob_drops[kind])


def herd_origin(kind: str, colour: str | None = None) -> str:
    """The name under which a plan knows the bot's own herd."""
    return f"{colour}_{kind}_herd" if colour else f"{kind}_herd"


def colour_named(words: str) -> str | None:
    """Of wool, in either language."""
    english = words.replace("grey", "gray").replace(" ", "_")
    return english if english in COLOURS else _IN_CHINESE.get(words)

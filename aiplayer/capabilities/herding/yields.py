"""What each kind of herd gives."""

from aiplayer_world.gamedata import GameData

EGGS = frozenset({"egg", "brown_egg", "blue_egg"})


def loot_of(data: GameData, kind: str) -> frozenset[str]:
    """What one may drop when it is killed."""
    return frozenset(drop.item for drop in data.mob_drops[kind])


def herd_origin(kind: str, colour: str | None = None) -> str:
    """The name under which a plan knows the bot's own herd."""
    return f"{colour}_{kind}_herd" if colour else f"{kind}_herd"

"""What to call an item in a reply."""

from aiplayer.planning.words import chinese
from world.gamedata import GameData


def item_name(data: GameData, item: str, language: str) -> str:
    """The name of an item or family in "zh" or "en". English stands in for a missing name."""
    if language == "zh" and (names := chinese.names_of(item)):
        return names[0]
    if known := data.items.by_name.get(item):
        return known.display_name
    return item.removeprefix("#").replace("_", " ")


def mob_name(kind: str, language: str) -> str:
    if language == "zh":
        return chinese.table("mobs").get(kind, ["怪物" if kind == "monster" else kind])[0]
    return kind.replace("_", " ")

"""The kinds of gear that an owner names: a class, a piece of any material, a tag or an item."""

from functools import lru_cache

from aiplayer.planning.class_names import as_class, class_called
from aiplayer.planning.goals import exists, members
from aiplayer_world.gamedata import GameData

_PIECES = {
    **dict.fromkeys(("helmet", "hat", "头盔", "帽子"), "helmet"),
    **dict.fromkeys(("chestplate", "胸甲"), "chestplate"),
    **dict.fromkeys(("leggings", "pants", "护腿", "裤子"), "leggings"),
    **dict.fromkeys(("boots", "shoes", "靴子", "鞋子"), "boots"),
}
ALL_GEAR = "gear"
_CLASSES = (ALL_GEAR, "tools", "weapons", "armour")


def kind_called(words: str) -> str | None:
    group = class_called(words)
    return group if group in _CLASSES else _PIECES.get(words)


@lru_cache(maxsize=64)
def gear_of(data: GameData, kind: str) -> frozenset[str]:
    """The memory may have been edited, so a name that means nothing stands for no item."""
    from aiplayer.capabilities.storage.item_classes import in_class

    if exists(data, kind):
        return members(data, kind)
    gear = (each.name for each in data.items.types if each.durability)
    if group := as_class(kind):
        return frozenset(item for item in gear if group == ALL_GEAR or in_class(data, group, item))
    return frozenset(item for item in gear if item.endswith(f"_{kind}"))

"""The blocks that an owner may mean whole, where a tool has Silk Touch."""

from aiplayer.planning.goals import exists
from aiplayer_world.gamedata import GameData

_ROCKS = {"cobblestone": "stone", "cobbled_deepslate": "deepslate"}


def whole_block(data: GameData, item: str) -> str | None:
    """The rock that breaks into an item, or its ore: as a family, if deepslate has it too."""
    ores = (name for name in data.drops if name.endswith("_ore") and data.drops[name])
    if ore := min(
        (name for name in ores if data.drops[name][0].item == item), key=len, default=None
    ):
        return f"#{ore}s" if exists(data, f"#{ore}s") else ore
    return _ROCKS.get(item)

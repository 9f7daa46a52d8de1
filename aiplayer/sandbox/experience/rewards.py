"""The experience that ores, furnaces and mobs give, by the game's Blocks, recipes and Mob."""

from collections import Counter
from random import Random

from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import comes_whole

_ORES = {
    "coal_ore": (0, 2),
    "nether_gold_ore": (0, 1),
    "redstone_ore": (1, 5),
    **dict.fromkeys(("lapis_ore", "nether_quartz_ore"), (2, 5)),
    **dict.fromkeys(("diamond_ore", "emerald_ore"), (3, 7)),
}
_SMELTED = {
    "netherite_scrap": 2.0,
    **dict.fromkeys(("diamond", "emerald", "gold_ingot", "green_dye"), 1.0),
    **dict.fromkeys(("iron_ingot", "copper_ingot", "redstone"), 0.7),
    **dict.fromkeys(("baked_potato", "terracotta"), 0.35),
    "brick": 0.3,
    **dict.fromkeys(("quartz", "lapis_lazuli"), 0.2),
    **dict.fromkeys(("sponge", "charcoal"), 0.15),
}
_COOKED_MEAT, _OTHER_SMELTED = 0.35, 0.1
_MONSTER, _BABY_ZOMBIE = 5, 12
_NOTHING = ("villager", "boat", "_raft")  # how their names end


def for_block(data: GameData, block: str, tool: Stack | None, rng: Random) -> int:
    span = _ORES.get(block.removeprefix("deepslate_"))
    harvested = span and data.can_harvest(tool.item if tool else None, block)
    return rng.randint(*span) if span and harvested and not comes_whole(data, block, tool) else 0


def per_smelt(result: str) -> float:
    return _SMELTED.get(result, _COOKED_MEAT if result.startswith("cooked_") else _OTHER_SMELTED)


def for_smelting(results: Counter[str], rng: Random) -> int:
    """Pays for a furnace's results, and strikes them out. A fraction is the chance of a point."""
    earned = [divmod(count * per_smelt(item), 1) for item, count in results.items()]
    results.clear()
    return sum(int(whole) + (rng.random() < fraction) for whole, fraction in earned)


def for_kill(mob: Mob, rng: Random) -> int:
    if mob.kind.endswith(_NOTHING):
        return 0
    if mob.kind == "slime":
        return mob.size
    if not (mob.species.monster or mob.kind in ("shulker", "warden")):
        return 0 if mob.baby else rng.randint(1, 3)
    # Gear that is sure to drop earns nothing.
    gear = sum(rng.randint(1, 3) for it in mob.gear.values() if it.item != "nautilus_shell")
    return (_BABY_ZOMBIE if mob.baby else _MONSTER) + gear

"""Which items belong to each class. It goes by names, so it holds for every version's items."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from aiplayer.capabilities.storage.containers import StorageReason
from aiplayer.planning.class_names import ItemClass, as_class
from aiplayer.planning.goals import exists, members
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory.junk import is_junk
from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import GameData
from aiplayer_world.gamedata.items import ItemType

_GEMS = "diamond|emerald"
_MEAT = re.compile("(cooked_)?(beef|porkchop|mutton|chicken|rabbit|cod|salmon)")
_VALUABLES = re.compile(
    f"(deepslate_)?({_GEMS}|gold|netherite|raw_gold)(_ore|_block|_ingot|_scrap)?|ancient_debris"
    "|nether_star|beacon|elytra|totem_of_undying|(enchanted_)?golden_apple|heart_of_the_sea"
)
# An item's shelf is the first of these that its whole name matches. Gear and food go by their data.
_SHELVES: dict[ItemClass, str] = {
    "ores": f""".*_ore|raw_.*|.*_(ingot|nugget)|ancient_debris|netherite_scrap|(char)?coal|quartz
        |({_GEMS}|coal|iron|gold|copper|netherite|lapis|redstone)_block|{_GEMS}|lapis_lazuli
        |redstone|amethyst_shard|flint""",
    "weapons": ".*_(sword|spear)|(cross)?bow|(.*_)?arrow|trident|mace|wind_charge",
    "armour": ".*_(helmet|chestplate|leggings|boots|armor)|shield|elytra|totem_of_undying",
    "tools": """(.*_)?(bucket|compass|boat|raft|minecart)|clock|spyglass|lead|name_tag|saddle
        |(filled_)?map|torch""",
    "drops": """rotten_flesh|bone|string|spider_eye|gunpowder|ender_pearl|slime_ball|leather|feather
        |(glow_)?ink_sac|phantom_membrane|rabbit_(hide|foot)|(.*_)?scute|(blaze|breeze)_rod
        |prismarine_(shard|crystals)|(shulker|nautilus)_shell|nether_star|.*_skull
        |(zombie|creeper|piglin|dragon)_head""",
    "brewing": """(.*_)?potion|.*_bottle|nether_wart|blaze_powder|ghast_tear|magma_cream|sugar
        |fermented_spider_eye|glistering_melon_slice|glowstone_dust|dragon_breath|brewing_stand""",
    "books": "(.*_)?book|bookshelf|paper|enchanting_table",
    "crops": """.*_seeds|wheat|hay_block|carrot|(poisonous_)?potato|beetroot|melon(_slice)?|pumpkin
        |sugar_cane|bamboo|cactus|cocoa_beans|kelp|bone_meal|((blue|brown)_)?egg|honeycomb""",
    "circuits": """redstone_.*|repeater|comparator|observer|(sticky_)?piston|dispenser|dropper|tnt
        |crafter|lever|.*_(button|pressure_plate)|(.*_)?rail|tripwire_hook|daylight_detector
        |hopper|target|note_block|(slime|honey)_block|.*sculk_sensor""",
    "colours": f""".*_dye|terracotta|(tinted_)?glass(_pane)?|candle|({"|".join(COLOURS)})_
        (wool|carpet|bed|banner|candle|concrete.*|stained_glass.*|.*terracotta)""",
    "plants": """.*_(sapling|leaves|propagule|mushroom|fungus|roots|vines|coral.*|bush|petals|tulip)
        |(.*_)?(grass|fern|azalea|dripleaf|moss_(block|carpet))|vine|seagrass|lily_pad|sea_pickle
        |leaf_litter|glow_lichen|spore_blossom|sunflower|lilac|peony|wildflowers""",
    "wood": """(stripped_)?(oak|spruce|birch|jungle|acacia|dark_oak|pale_oak|mangrove|cherry|bamboo
        |crimson|warped)_(?!nylium|wart).*|stick|bowl|ladder|chest|barrel|crafting_table""",
    "soil": """(.*_)?(dirt|sand|gravel|nylium)|grass_block|podzol|mycelium|clay(_ball)?|mud
        |soul_soil|snow(ball|_block)?|(.*_)?ice""",
    "rock": """(?!glowstone|stonecutter|grindstone|lodestone).*(stone|deepslate|granite|diorite
        |andesite|tuff|basalt|brick|prismarine|purpur|quartz|obsidian).*|calcite|netherrack""",
}
_PATTERNS = {shelf: re.compile(names, re.VERBOSE) for shelf, names in _SHELVES.items()}
# Classes that players use more widely than for one shelf.
_WIDER: dict[ItemClass, tuple[ItemClass, ...]] = {
    "gear": ("tools", "weapons", "armour"),
    "blocks": ("rock", "soil", "wood", "colours"),
}


def shelf_of(data: GameData, item: str) -> ItemClass:
    """The one class that it is kept with. A mod's item is among the odds and ends."""
    return _shelves(data).get(item, "misc")


@lru_cache(maxsize=4)
def _shelves(data: GameData) -> dict[str, ItemClass]:
    return {kind.name: _shelf(data, kind) for kind in data.items.types}


def _shelf(data: GameData, kind: ItemType) -> ItemClass:
    if kind.name in data.item_tags["small_flowers"]:
        return "plants"
    if kind.tool and kind.tool.kind != "sword":
        return "tools"
    named = (shelf for shelf, pattern in _PATTERNS.items() if pattern.fullmatch(kind.name))
    return next(named, "food" if kind.food else "tools" if kind.durability else "misc")


def in_class(data: GameData, group: ItemClass, item: str) -> bool:
    kind, shelf = data.items.of(item), shelf_of(data, item)
    match group:
        case "junk":
            return is_junk(data, item)
        case "valuables":
            return bool(_VALUABLES.fullmatch(item))
        case "meat":
            return bool(_MEAT.fullmatch(item))
        case "food":
            return shelf == "food" or (shelf == "crops" and bool(kind.food))
        case "tools":  # to a player a sword is one, and a torch is not
            return bool(kind.tool) or (shelf == "tools" and item != "torch")
        case "circuits":
            return shelf == "circuits" or item in ("redstone", "redstone_block")
        case "blocks":
            return shelf in _WIDER[group] and bool(kind.block)
    return shelf in _WIDER.get(group, (group,))


def forms_of(data: GameData, item: str) -> list[str]:
    """All that a player calls "iron" or "coal": the ore, the raw metal, nuggets and blocks."""
    stuff = item.removesuffix("_ingot").removesuffix("_lazuli")
    forms = ("raw_{}", "{}_block", "{}_nugget", "{}_ore", "deepslate_{}_ore", "raw_{}_block")
    named = (form.format(stuff) for form in forms if exists(data, f"{stuff}_ore"))
    return [name for name in named if exists(data, name)]


def chooser(
    data: GameData, names: Iterable[str | None], but: Collection[str] = ()
) -> Callable[[str], bool]:
    """The test of an item against the names of items, families and classes. With none, all pass."""
    wanted = [*filter(None, names)]
    for name in (
        *wanted,
        *but,
    ):  # to pass over a misspelt exception would be to move that very thing
        if not (as_class(name) or exists(data, name)):
            raise Failure(StorageReason.NO_SUCH_ITEM, name=name)

    def is_among(some: Iterable[str], item: str) -> bool:
        return any(
            in_class(data, group, item)
            if (group := as_class(name))
            else item in members(data, name)
            for name in some
        )

    return lambda item: (not wanted or is_among(wanted, item)) and not is_among(but, item)

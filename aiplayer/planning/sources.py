"""Where raw materials come from: the blocks that occur naturally, and what they drop."""

from dataclasses import dataclass
from functools import lru_cache

from world.digging import dig_ticks
from world.gamedata import Drop, GameData
from world.inventory import Stack
from world.physics import WALK_TICKS_PER_BLOCK

# Turning to a block, the pause between digs, and picking up the drop.
HANDLING_TICKS = 15
# Tools that are made just to dig with. Gold and copper cost more and harvest no more.
TOOL_MATERIALS = ("wooden", "stone", "iron", "diamond")


@dataclass(frozen=True, slots=True)
class Site:
    """Where a kind of block lies. Distances are in blocks of walking; digging counts as more."""

    dimension: str
    distance: int  # to the nearest, typically
    spacing: int  # to each further one, averaged over a tree, patch or vein
    underground: bool = False

    @property
    def ticks(self) -> float:
        return self.distance * WALK_TICKS_PER_BLOCK


def _ore(name: str) -> str:
    return f"{name}_ore deepslate_{name}_ore"


_RARER_WOODS = ("birch", "spruce", "acacia", "dark_oak", "jungle", "mangrove", "cherry", "pale_oak")

# The ground itself: found anywhere in its dimension, and too plentiful to be worth a search.
_COMMON = {
    "dirt grass_block": Site("overworld", 2, 1),
    "stone": Site("overworld", 30, 1, True),
    "deepslate": Site("overworld", 400, 1, True),
    "netherrack": Site("the_nether", 2, 1),
    "end_stone": Site("the_end", 2, 1),
}
_SCATTERED = {
    "oak_log": Site("overworld", 25, 2),
    "oak_leaves": Site("overworld", 25, 1),
    **{
        f"{wood}_log {wood}_leaves": Site("overworld", 100 * rank, 2)
        for rank, wood in enumerate(_RARER_WOODS, start=1)
    },
    "short_grass grass": Site("overworld", 10, 2),
    "sand gravel": Site("overworld", 60, 1),
    "dandelion poppy tall_grass seagrass": Site("overworld", 50, 4),
    "clay sugar_cane sandstone": Site("overworld", 120, 2),
    "azure_bluet oxeye_daisy cornflower lilac rose_bush peony lily_of_the_valley fern large_fern "
    "red_tulip orange_tulip white_tulip pink_tulip brown_mushroom red_mushroom pumpkin kelp "
    "vine bush firefly_bush leaf_litter wildflowers": Site("overworld", 200, 4),
    "cactus dead_bush snow snow_block podzol coarse_dirt lily_pad sunflower allium blue_orchid "
    "short_dry_grass tall_dry_grass": Site("overworld", 400, 3),
    "bamboo melon red_sand red_sandstone mud mangrove_roots muddy_mangrove_roots pink_petals "
    "terracotta white_terracotta orange_terracotta yellow_terracotta red_terracotta "
    "brown_terracotta light_gray_terracotta sea_pickle cactus_flower azalea_leaves "
    "flowering_azalea_leaves pale_moss_block pale_moss_carpet pale_hanging_moss "
    "closed_eyeblossom open_eyeblossom": Site("overworld", 800, 2),
    "granite diorite andesite": Site("overworld", 100, 1, True),
    "tuff": Site("overworld", 450, 1, True),
    "calcite smooth_basalt amethyst_block amethyst_cluster dripstone_block pointed_dripstone "
    "moss_block moss_carpet azalea flowering_azalea rooted_dirt hanging_roots big_dripleaf "
    "small_dripleaf spore_blossom magma_block": Site("overworld", 700, 2, True),
    _ore("coal"): Site("overworld", 100, 6, True),
    _ore("copper"): Site("overworld", 120, 8, True),
    _ore("iron"): Site("overworld", 150, 15, True),
    f"{_ore('gold')} {_ore('lapis')}": Site("overworld", 400, 25, True),
    _ore("redstone"): Site("overworld", 500, 15, True),
    _ore("diamond"): Site("overworld", 600, 40, True),
    _ore("emerald"): Site("overworld", 900, 80, True),
    "obsidian": Site("overworld", 600, 2, True),
    "nether_quartz_ore nether_gold_ore": Site("the_nether", 30, 5),
    "crimson_stem warped_stem crimson_fungus warped_fungus crimson_roots warped_roots "
    "nether_sprouts nether_wart_block warped_wart_block shroomlight weeping_vines twisting_vines "
    "soul_sand soul_soil basalt blackstone glowstone": Site("the_nether", 150, 2),
    "gravel magma_block brown_mushroom red_mushroom": Site("the_nether", 100, 2),
    "ancient_debris": Site("the_nether", 500, 120, True),
    "chorus_plant": Site("the_end", 1000, 2),
}
_SITES = [
    (block, site) for names, site in (_COMMON | _SCATTERED).items() for block in names.split()
]

COMMON_BLOCKS = frozenset(block for names in _COMMON for block in names.split())
# The blocks whose distances a survey should give. Not every version has all of them.
SOURCE_BLOCKS = frozenset(block for block, _ in _SITES) - COMMON_BLOCKS


@dataclass(frozen=True, slots=True)
class Source:
    item: str
    block: str
    site: Site
    mean: float  # items per block broken
    needs: str | None  # a tool without which this drop does not fall


def sources_of(data: GameData, want: frozenset[str]) -> list[Source]:
    """The natural blocks, of any dimension, that drop one of these items."""
    table = _sources(data)
    return [source for item in sorted(want.intersection(table)) for source in table[item]]


@lru_cache(maxsize=8)
def _sources(data: GameData) -> dict[str, list[Source]]:
    table: dict[str, list[Source]] = {}
    for block, site in _SITES:
        for drop in data.drops.get(block, ()):
            # Sticks fall too seldom to be worth a trip when wood is needed anyway.
            if drop.item != "stick" and drop.mean > 0 and _drops_as_found(data, block, drop):
                source = Source(drop.item, block, site, drop.mean, drop.needs)
                table.setdefault(drop.item, []).append(source)
    return table


def _drops_as_found(data: GameData, block: str, drop: Drop) -> bool:
    if not drop.when:
        return True
    found = data.blocks.properties(data.blocks.by_name[block].default_state)
    return all(found.get(name) == value for name, value in drop.when.items())


@lru_cache(maxsize=1024)
def harvesters(data: GameData, source: Source) -> tuple[str, ...]:
    """The tools that get this drop, least first; none if a bare hand does."""
    if source.needs:
        return (source.needs,)
    if data.can_harvest(None, source.block):
        return ()
    return tuple(tool for tool in _tools(data) if data.can_harvest(tool, source.block))


@lru_cache(maxsize=8)
def _tools(data: GameData) -> tuple[str, ...]:
    tools = [
        (item.tool.tier, item.tool.material not in TOOL_MATERIALS, item.name)
        for item in data.items.by_name.values()
        if item.tool
    ]
    return tuple(name for *_, name in sorted(tools))


def worth_making(tools: tuple[str, ...]) -> frozenset[str]:
    """The least of these tools, or a stone one: held diamonds are not spent to dig cobblestone."""
    return frozenset(tools[:1]).union(tool for tool in tools if tool.startswith("stone_"))


@lru_cache(maxsize=1024)
def ticks_each(data: GameData, source: Source, tool: str | None) -> float:
    """The cost of one more item, once the place is reached."""
    dig = dig_ticks(data, source.block, Stack(tool, 1) if tool else None)
    return (dig + HANDLING_TICKS + source.site.spacing * WALK_TICKS_PER_BLOCK) / source.mean

"""Where raw materials come from: natural blocks, crops, mobs and fluids, and what each yields."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from aiplayer_world.gamedata import Drop, GameData
from aiplayer_world.physics import WALK_TICKS_PER_BLOCK


@dataclass(frozen=True, slots=True)
class Occurrence:
    """Where a block or mob is found. Distances are in blocks of walking; digging counts as more."""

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
    "dirt grass_block": Occurrence("overworld", 2, 1),
    "stone": Occurrence("overworld", 30, 1, True),
    "deepslate": Occurrence("overworld", 400, 1, True),
    "netherrack": Occurrence("the_nether", 2, 1),
    "end_stone": Occurrence("the_end", 2, 1),
}
_SCATTERED = {
    "oak_log": Occurrence("overworld", 25, 2),
    "oak_leaves": Occurrence("overworld", 25, 1),
    **{
        f"{wood}_log {wood}_leaves": Occurrence("overworld", 100 * rank, 2)
        for rank, wood in enumerate(_RARER_WOODS, start=1)
    },
    "short_grass grass": Occurrence("overworld", 10, 2),
    "sand gravel": Occurrence("overworld", 60, 1),
    "dandelion poppy tall_grass seagrass": Occurrence("overworld", 50, 4),
    "clay sugar_cane sandstone": Occurrence("overworld", 120, 2),
    "azure_bluet oxeye_daisy cornflower lilac rose_bush peony lily_of_the_valley fern large_fern "
    "red_tulip orange_tulip white_tulip pink_tulip brown_mushroom red_mushroom pumpkin kelp "
    "vine bush firefly_bush leaf_litter wildflowers": Occurrence("overworld", 200, 4),
    "cactus dead_bush snow snow_block podzol coarse_dirt lily_pad sunflower allium blue_orchid "
    "short_dry_grass tall_dry_grass": Occurrence("overworld", 400, 3),
    "bamboo melon red_sand red_sandstone mud mangrove_roots muddy_mangrove_roots pink_petals "
    "terracotta white_terracotta orange_terracotta yellow_terracotta red_terracotta "
    "brown_terracotta light_gray_terracotta sea_pickle cactus_flower azalea_leaves "
    "flowering_azalea_leaves pale_moss_block pale_moss_carpet pale_hanging_moss "
    "closed_eyeblossom open_eyeblossom": Occurrence("overworld", 800, 2),
    "granite diorite andesite": Occurrence("overworld", 100, 1, True),
    "tuff": Occurrence("overworld", 450, 1, True),
    "calcite smooth_basalt amethyst_block amethyst_cluster dripstone_block pointed_dripstone "
    "moss_block moss_carpet azalea flowering_azalea rooted_dirt hanging_roots big_dripleaf "
    "small_dripleaf spore_blossom magma_block sulfur cinnabar sulfur_spike": Occurrence(
        "overworld", 700, 2, True
    ),
    _ore("coal"): Occurrence("overworld", 100, 6, True),
    _ore("copper"): Occurrence("overworld", 120, 8, True),
    _ore("iron"): Occurrence("overworld", 150, 15, True),
    f"{_ore('gold')} {_ore('lapis')}": Occurrence("overworld", 400, 25, True),
    _ore("redstone"): Occurrence("overworld", 500, 15, True),
    _ore("diamond"): Occurrence("overworld", 600, 40, True),
    _ore("emerald"): Occurrence("overworld", 900, 80, True),
    "obsidian": Occurrence("overworld", 600, 2, True),
    "nether_quartz_ore nether_gold_ore": Occurrence("the_nether", 30, 5),
    "crimson_stem warped_stem crimson_fungus warped_fungus crimson_roots warped_roots "
    "nether_sprouts nether_wart_block warped_wart_block shroomlight weeping_vines twisting_vines "
    "soul_sand soul_soil basalt blackstone glowstone": Occurrence("the_nether", 150, 2),
    "gravel magma_block brown_mushroom red_mushroom": Occurrence("the_nether", 100, 2),
    "ancient_debris": Occurrence("the_nether", 500, 120, True),
    "chorus_plant": Occurrence("the_end", 1000, 2),
}
_CROPS = {
    "wheat carrots potatoes beetroots": Occurrence("overworld", 600, 3),
    "sweet_berry_bush": Occurrence("overworld", 400, 4),
    "cocoa": Occurrence("overworld", 800, 6),
    "nether_wart": Occurrence("the_nether", 800, 3),
}
_ANIMALS = {
    "cow pig sheep chicken": Occurrence("overworld", 100, 20),
    "rabbit": Occurrence("overworld", 600, 60),
}
# Those that one player with a stone sword beats. The distance allows for waiting until dark.
_MONSTERS = {"zombie skeleton spider creeper": Occurrence("overworld", 1500, 80)}
_FILLS = {
    "water": ("water_bucket", Occurrence("overworld", 60, 1)),
    "lava": ("lava_bucket", Occurrence("overworld", 500, 2, True)),
    "cow": ("milk_bucket", Occurrence("overworld", 100, 0)),
}
_UNLISTED_TREE = Occurrence("overworld", 800, 2)
_WIDESPREAD = 100  # blocks to the nearest, at most
_SHORN_WOOL = 2  # from one to three
_SELDOM = 0.1  # nobody kills zombies for their iron


def _each(table: Mapping[str, Occurrence]) -> Iterator[tuple[str, Occurrence]]:
    return ((name, site) for names, site in table.items() for name in names.split())


COMMON_BLOCKS = frozenset(block for block, _ in _each(_COMMON))
CROPS = frozenset(block for block, _ in _each(_CROPS))


class Means(Enum):
    DIG = auto()
    HARVEST = auto()
    HUNT = auto()  # an animal
    FIGHT = auto()  # a monster
    SHEAR = auto()
    FILL = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    item: str
    means: Means
    origin: str  # the block, mob or fluid
    site: Occurrence
    mean: float  # items from each
    needs: str | None = None  # a tool without which this does not come
    colour: str | None = None  # of a sheep, unless it is white like most

    @property
    def sought(self) -> str:
        """The name under which its distance is known."""
        return prey_name(self.origin, self.colour)


def prey_name(kind: str, colour: str | None) -> str:
    """A coloured sheep is prey of its own kind, as its wool is."""
    return f"{colour}_{kind}" if kind == "sheep" and colour not in (None, "white") else kind


def sources_of(data: GameData, want: frozenset[str]) -> list[Source]:
    """What yields one of these items, in any dimension."""
    table = _sources(data)
    return [source for item in sorted(want.intersection(table)) for source in table[item]]


def source_blocks(data: GameData) -> frozenset[str]:
    """The blocks whose distances a survey should give, other than crops."""
    dug = (source.origin for source in _all(data) if source.means is Means.DIG)
    return frozenset(dug) - COMMON_BLOCKS


@lru_cache(maxsize=8)
def rare(data: GameData) -> frozenset[str]:
    """What only some landscapes have, so that a search for it may well be in vain."""
    widespread = {
        s.origin for s in _all(data) if s.site.distance <= _WIDESPREAD or s.site.underground
    }
    return frozenset(source.origin for source in _all(data)) - widespread


def _all(data: GameData) -> Iterator[Source]:
    return (source for sources in _sources(data).values() for source in sources)


@lru_cache(maxsize=8)
def _sources(data: GameData) -> dict[str, list[Source]]:
    table: dict[str, list[Source]] = {}
    for source in (*_blocks(data), *_mobs(data)):
        table.setdefault(source.item, []).append(source)
    for origin, (item, site) in _FILLS.items():
        table[item] = [Source(item, Means.FILL, origin, site, 1)]
    return table


def _blocks(data: GameData) -> Iterator[Source]:
    sites = list(_each(_COMMON | _SCATTERED | _CROPS))
    # A release that is learned from the game's own files may bring new trees.
    trees = data.block_tags["leaves"].union(data.block_tags.get("overworld_natural_logs", ()))
    sites += [(block, _UNLISTED_TREE) for block in sorted(trees.difference(dict(sites)))]
    for block, site in sites:
        if block not in data.blocks.by_name:
            continue
        kind = data.blocks.by_name[block]
        found = dict(data.blocks.properties(kind.default_state))
        if block in CROPS:
            found["age"] = dict(kind.properties)["age"][-1]
        means: dict[tuple[str, str | None], float] = defaultdict(float)
        for drop in data.drops[block]:
            if drop.when.items() <= found.items() and _worth_the_trip(drop):
                means[drop.item, drop.needs] += drop.mean
        if block in CROPS:
            yield from _harvests(data, block, site, {item: n for (item, _), n in means.items()})
        else:
            for (item, needs), mean in means.items():
                yield Source(item, Means.DIG, block, site, mean, needs)


def _worth_the_trip(drop: Drop) -> bool:
    """Sticks fall too seldom to be sought, when wood is needed anyway."""
    return drop.mean > 0 and drop.item != "stick"


def _harvests(
    data: GameData, crop: str, site: Occurrence, means: dict[str, float]
) -> Iterator[Source]:
    for item, mean in means.items():
        replanted = data.items.by_name[item].block == crop
        yield Source(item, Means.HARVEST, crop, site, mean - replanted)


def _mobs(data: GameData) -> Iterator[Source]:
    for table, means in ((_ANIMALS, Means.HUNT), (_MONSTERS, Means.FIGHT)):
        for mob, site in _each(table):
            for drop in data.mob_drops[mob]:
                colour = drop.when.get("color")
                rare = None if colour == "white" else colour
                if drop.mean >= _SELDOM:
                    yield Source(drop.item, means, mob, site, drop.mean, None, rare)
                if colour:
                    yield Source(drop.item, Means.SHEAR, mob, site, _SHORN_WOOL, "shears", rare)

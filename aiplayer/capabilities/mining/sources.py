"""Natural blocks as a source of items: where each is found, and what digging it takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_costs import all_tools
from aiplayer.planning.resolver.sources import (
    Effort,
    Occurrence,
    Offer,
    Source,
    at_blocks,
    block_yields,
    by_name,
)
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.digging import DigStats, dig_ticks
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import SILK_TOUCH, comes_whole, mean_yield

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor
    from aiplayer.skills.tuning import Sight
    from aiplayer_world.search import Mask


def _ore(name: str) -> str:
    return f"{name}_ore deepslate_{name}_ore"


_RARER_WOODS = ("birch", "spruce", "acacia", "dark_oak", "jungle", "mangrove", "cherry", "pale_oak")

_COMMON = {
    "dirt grass_block": Occurrence("overworld", 2, 1, everywhere=True),
    "stone": Occurrence("overworld", 30, 1, True, everywhere=True),
    "deepslate": Occurrence("overworld", 400, 1, True, everywhere=True),
    "netherrack": Occurrence("the_nether", 2, 1, everywhere=True),
    "end_stone": Occurrence("the_end", 2, 1, everywhere=True),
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
    _ore("iron"): Occurrence("overworld", 150, 20, True),
    f"{_ore('gold')} {_ore('lapis')}": Occurrence("overworld", 400, 25, True),
    _ore("redstone"): Occurrence("overworld", 500, 15, True),
    _ore("diamond"): Occurrence("overworld", 600, 28, True),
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
# These drop nothing, or nothing worth a trip, to any other tool.
_WITH_SILK_TOUCH = {
    "ice packed_ice mycelium": Occurrence("overworld", 800, 1),
    "crimson_nylium warped_nylium": Occurrence("the_nether", 150, 1),
}
_SILKEN = Stack("diamond_pickaxe", 1, enchantments=((SILK_TOUCH, 1),))
_UNLISTED_TREE = Occurrence("overworld", 800, 2)
_THROUGH_ROCK = 8  # times as slow as walking
_ROCK_PER_BLOCK = 0.25  # blocks that are dug away, for each block of an ore's distance or spacing
_SHAFT_TICKS = 20  # of the way to an ore, for each block that is dug
_LEVEL_TICKS = 110  # to dig a stair one block up, and one down again
_MOST_SPOIL = 64  # the rest may be thrown out


class Digging(Source):
    """Felling, quarrying and mining. Where no obsidian is found, the skill casts some."""

    action = "gather"

    def offers(self, data: GameData) -> Iterator[Offer]:
        sites = list(by_name(_COMMON | _SCATTERED))
        # A release that is learned from the game's own files may bring new trees.
        trees = data.block_tags["leaves"].union(data.block_tags.get("overworld_natural_logs", ()))
        sites += [(block, _UNLISTED_TREE) for block in sorted(trees.difference(dict(sites)))]
        for block, site in sites:
            if block in data.blocks.by_name:
                for (item, tool), mean in block_yields(data, block).items():
                    if item != "stick":  # they fall too seldom, when wood is needed anyway
                        yield Offer(self, item, block, site, mean, tool)
        yield from self._whole([*sites, *by_name(_WITH_SILK_TOUCH)], data)

    def _whole(self, sites: list[tuple[str, Occurrence]], data: GameData) -> Iterator[Offer]:
        for block, site in sites:
            if comes_whole(data, block, _SILKEN):
                usual = frozenset(item for item, tool in block_yields(data, block) if not tool)
                for (item, tool), mean in block_yields(data, block, _SILKEN).items():
                    if not tool and item not in usual:
                        yield Offer(self, item, block, site, mean, in_place_of=usual)

    def tools(self, data: GameData, offer: Offer) -> tuple[str, ...]:
        if offer.tool or data.can_harvest(None, offer.origin):
            return super().tools(data, offer)
        return tuple(tool for tool in all_tools(data) if data.can_harvest(tool, offer.origin))

    def ticks(self, data: GameData, offer: Offer, tool: str | None) -> float:
        return dig_ticks(data, offer.origin, Stack(tool, 1) if tool else None)

    def with_stack(
        self, data: GameData, offer: Offer, tool: Stack | None, stats: DigStats
    ) -> Effort | None:
        if offer.tool and (tool is None or tool.item != offer.tool):
            return None
        mean = mean_yield(data, offer.origin, tool, {offer.item})
        return Effort(dig_ticks(data, offer.origin, tool, stats=stats), mean) if mean else None

    def step(self, step: Step, best: Offer, alike: Sequence[Offer]) -> Step:
        return at_blocks(step, alike)

    def with_digs(self, step: Step, best: Offer, situation: Situation, trip: float) -> Step:
        site, blocks = best.site, step.count / best.mean
        if best.tool:  # nothing quicker gives the item
            return step
        if not best.is_ore:
            return replace(step, digs={best.origin: blocks})
        shaft = min(site.distance * _ROCK_PER_BLOCK, trip / _SHAFT_TICKS)
        between = situation.rock_per_ore.get(best.origin, site.spacing * _ROCK_PER_BLOCK)
        tunnels = shaft + blocks * between
        spoil = min(int(tunnels), _MOST_SPOIL) if situation.spoil and site.rock == "stone" else 0
        returns = {"cobblestone": spoil} if spoil else {}
        return replace(step, digs={site.rock: tunnels, best.origin: blocks}, returns=returns)

    def block_states(self, data: GameData, sight: "Sight") -> "Mask":
        from aiplayer.skills.tuning import Sight
        from aiplayer_pathfinding.mining.deposits import ORES

        blocks = {offer.origin for offer in self.offers(data) if not offer.site.everywhere}
        return data.blocks.mask(blocks if sight is Sight.SCAN else blocks - ORES)

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        from aiplayer.skills.tuning import Sight
        from aiplayer_pathfinding.mining.deposits import DEPOSITS, ORES

        sought = DEPOSITS if actor.tuning.sight is Sight.VISIBLE else ()
        rock = {ore: each.rock_per_ore for each in sought if not each.cast for ore in each.blocks}
        distances = (seen.distances or {}).items()
        dug = {name: ticks * _THROUGH_ROCK if name in ORES else ticks for name, ticks in distances}
        rises = ((each.blocks, min(each.levels) - actor.feet[1]) for each in DEPOSITS)
        overhead = {ore: rise * _LEVEL_TICKS for ores, rise in rises if rise > 0 for ore in ores}
        return replace(seen, distances=dug, rock_per_ore=rock, overhead=overhead, spoil=True)

    def announce(self, actor: "Actor", steps: Sequence[Step]) -> None:
        from aiplayer.capabilities.mining.silk_notice import explain_the_other_pickaxe

        explain_the_other_pickaxe(actor, steps)

    def prepared(
        self, actor: "Actor", steps: Sequence[Step], situation: Situation, errand: bool
    ) -> Step:
        from aiplayer.capabilities.mining.packing import with_torches_and_wood

        return with_torches_and_wood(actor, steps, situation, errand)

    async def go_to(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.mining.gather import go_to_the_face

        await go_to_the_face(actor, step)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.mining.gather import gather
        from aiplayer.skills.inventory import loot_choice

        with loot_choice.seeking(actor, step.accepts):
            await gather(actor, step)

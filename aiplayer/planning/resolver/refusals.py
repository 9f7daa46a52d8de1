"""Why an item cannot be had."""

import re
from collections import deque

from aiplayer.planning.resolver.causes import Cause
from aiplayer.planning.resolver.methods import Want
from aiplayer.planning.resolver.prices import Prices, link
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer_world.geometry import OVERWORLD

_WHY = {
    Cause.PEACEFUL: "is dropped only by monsters, and there are none on peaceful",
    Cause.DIMENSION: "is found only in {place}",
    Cause.CREATURE: "comes from a creature that the bot does not hunt or keep",
    Cause.HANDIWORK: "takes a kind of work that the bot cannot do",
    Cause.SILK_TOUCH: "drops only to a tool with Silk Touch",
    Cause.LOOT: "is found only in structures, or by trade",
    Cause.NO_SOURCE: "has no source that the bot can work",
    Cause.CREATIVE: "cannot be had in survival",
}
_PLACES = {"overworld": "the Overworld", "the_nether": "the Nether", "the_end": "the End"}
# What the game's recipes and drops do not tell, as patterns of item names. An item that a
# registered source offers is never looked up here.
_KNOWN = {
    Cause.CREATIVE: r"""air barrier bedrock budding_amethyst chorus_plant .*command_block.* bundle
        debug_stick dirt_path end_portal_frame farmland frogspawn jigsaw knowledge_book light
        petrified_oak_slab player_head reinforced_deepslate .*spawner structure_.* test_.* vault
        .*_spawn_egg infested_.* suspicious_(sand|gravel)""",
    Cause.LOOT: r""".*_smithing_template .*_pottery_sh[ae]rd music_disc_.* disc_fragment_5 elytra
        .*_horse_armor .*_nautilus_armor .*_banner_pattern chainmail_.* enchanted_golden_apple
        experience_bottle heart_of_the_sea heavy_core echo_shard name_tag saddle bell .*trial_key
        ominous_bottle dragon_head crying_obsidian gilded_blackstone sniffer_egg cobweb""",
    Cause.CREATURE: r"""(blue_|brown_|turtle_|dragon_)?egg .*scute honeycomb honey_bottle goat_horn
        .*_(head|skull) (pufferfish|salmon|cod|tropical_fish|axolotl|tadpole)_bucket nether_star
        .*_froglight wither_rose trident nautilus_shell dragon_breath torchflower.* pitcher_.*
        resin_clump .*copper_golem_statue""",
    Cause.HANDIWORK: r"""stripped_.*_(log|stem|block) .*_concrete (exposed|weathered|oxidized)_.*
        .*potion tipped_arrow enchanted_book written_book filled_map firework_star carved_pumpkin
        (chipped|damaged)_anvil powder_snow_bucket""",
    Cause.SILK_TOUCH: r""".*_ore grass_block podzol mycelium .*_nylium ice .*coral(_fan)? sculk.*
        (tube|brain|bubble|fire|horn)_coral_block .*_amethyst_bud amethyst_cluster bee_nest
        .*_mushroom_block mushroom_stem""",
}


class Lack(Exception):
    """The missing link of a chain. With no cause, the chain only ran in a circle."""

    def __init__(self, want: Want, cause: Cause | None = None, found_in: str | None = None) -> None:
        self.want = want
        self.cause = cause
        self.found_in = found_in

    @property
    def item(self) -> str:
        return min(self.want, key=_plainest)

    def explain(self, goal: str) -> str:
        why = _WHY[self.cause or Cause.NO_SOURCE].format(place=_PLACES.get(self.found_in or ""))
        return f"{goal} {why}" if goal == self.item else f"{goal} needs {self.item}, which {why}"


def missing_link(sources: SourceIndex, situation: Situation, prices: Prices, want: Want) -> Lack:
    """Why nothing in `want` can be had: the nearest item, down its recipes, that has a cause."""
    queue, seen = deque([want]), set(want)
    while queue:
        missing = queue.popleft()
        items = sorted(missing, key=_plainest)
        lacks = [lack for item in items if (lack := _own_cause(sources, situation, item))]
        if lacks:
            return min(lacks, key=_most_telling)
        offers = filter(situation.allows, sources.offers_of(missing))
        ways = [link(sources.data, way) for way in (*offers, *sources.methods_for(missing))]
        needs = [needed for way in ways for needed, _ in way.needs]
        needs += [way.gear for way in ways if way.gear and not way.gear <= situation.stations]
        for needed in sorted(needs, key=lambda needed: bool(prices.owned.get(needed))):
            if not prices.anew.get(needed) and (fresh := needed - seen):
                seen |= fresh
                queue.append(fresh)
    # The recipes ran in a circle, or ended at something of which nothing is known.
    ends = sorted(
        seen,
        key=lambda item: (
            not _known_cause(sources, item),
            bool(sources.data.recipes_for(item)),
            _plainest(item),
        ),
    )
    return Lack(frozenset(ends[:1]), _known_cause(sources, ends[0]) or Cause.NO_SOURCE)


def _most_telling(lack: Lack) -> tuple[int, bool]:
    """A furnace lacks cobblestone rather than blackstone."""
    return list(Cause).index(lack.cause or Cause.NO_SOURCE), lack.found_in != OVERWORLD


def _own_cause(sources: SourceIndex, situation: Situation, item: str) -> Lack | None:
    want = frozenset({item})
    if offers := [offer for offer in sources.offers_of(want) if not offer.variant]:
        here = list(filter(situation.shares_dimension, offers))
        if not here:
            nearest = min(offers, key=lambda offer: offer.site.distance)
            return Lack(want, Cause.DIMENSION, nearest.site.dimension)
        hindrances = [offer.source.hindrance(offer, situation) for offer in here]
        return Lack(want, hindrances[0]) if all(hindrances) else None
    # A recipe that joins several things is followed; one that only unpacks or cuts is not.
    if any(len(method.needs) > 1 for method in sources.methods_for(want)):
        return None
    cause = _known_cause(sources, item)
    return Lack(want, cause) if cause else None


def _known_cause(sources: SourceIndex, item: str) -> Cause | None:
    if sources.offers_of(frozenset({item})):
        return None
    for cause, patterns in _KNOWN.items():
        if re.fullmatch("|".join(patterns.split()), item):
            return cause
    drops = (drop for drops in sources.data.mob_drops.values() for drop in drops)
    return Cause.CREATURE if any(drop.item == item for drop in drops) else None


def _plainest(item: str) -> tuple[int, str]:
    return len(item), item

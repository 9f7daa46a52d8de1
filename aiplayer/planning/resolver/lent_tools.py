"""Work with an owner's named or enchanted tool. A plan may wear one, but it is not in the stock,
so no recipe uses it up and no goal is met with it.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from aiplayer.planning.resolver import source_costs
from aiplayer.planning.resolver.situation import FEW_BLOCKS_TICKS, LentTool, Situation
from aiplayer.planning.resolver.sources import Offer
from aiplayer.planning.resolver.steps import Step
from aiplayer.planning.resolver.stock import PlanStock
from aiplayer_world.gamedata import GameData
from aiplayer_world.loot import SILK_TOUCH


def lent_step(
    data: GameData,
    situation: Situation,
    offers: Sequence[Offer],
    count: int,
    ledger: PlanStock,
    *,
    is_goal: bool,
) -> Step | None:
    """The quickest way to these items with such a tool: to all, or as many as it lasts for."""
    steps = (
        _step(data, situation, offer, offers, count, lent, ledger, is_goal)
        for lent in situation.lent_tools
        for offer in offers
    )
    return min(filter(None, steps), key=lambda step: step.ticks / step.count, default=None)


def _step(
    data: GameData,
    situation: Situation,
    offer: Offer,
    alike: Sequence[Offer],
    count: int,
    lent: LentTool,
    ledger: PlanStock,
    is_goal: bool,
) -> Step | None:
    tool, source, stats = lent.stack, offer.source, situation.dig_stats
    if offer.consumes or not (work := source.with_stack(data, offer, tool, stats)):
        return None
    distance = situation.ticks_to(offer)
    trip = 0 if offer.sought in ledger.visited else distance
    served = [each for each in alike if source.with_stack(data, each, tool, stats)]
    rich = replace(offer, mean=work.mean)
    each = (source_costs.handling_ticks(offer) + work.ticks) / work.mean
    each += source_costs.search_ticks(data, rich, tool, situation)

    def step_for(items: int) -> Step:
        step = source_costs.step_at(offer, served, items, trip + items * each)
        step = source.with_digs(step, rich, situation, trip)
        blocks: float = ceil(items / work.mean) * source.uses(data, offer, tool.item)
        if distance >= FEW_BLOCKS_TICKS:
            blocks = max(blocks, sum(step.digs.values()))
        spoil = {} if tool.enchantment(SILK_TOUCH) else step.returns
        return replace(step, lent=tool, wear=blocks / lent.blocks, trip=distance, returns=spoil)

    left = 1 - sum(step.wear for step in ledger.steps if step.lent == tool)
    # A goal that only Silk Touch gives is worked at until the tool is put aside.
    only_way = is_goal and offer.in_place_of is not None and not data.recipes_for(offer.item)
    if (whole := step_for(count)).wear <= left or (only_way and left > 0):
        return whole
    lasts_for = bisect_right(range(1, count), left, key=lambda items: step_for(items).wear)
    return step_for(lasts_for) if lasts_for else None

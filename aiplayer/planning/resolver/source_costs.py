"""Taking up an offer: the tool that it takes, the time and wear, and the step that does it."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.sources import Offer
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.digging import BETWEEN_DIGS, USUAL, DigStats, dig_ticks
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.physics import WALK_TICKS_PER_BLOCK

# Turning to a block or a mob, the pause between digs, and picking up the drop.
_HANDLING_TICKS = 8
# Tools that are made just to work with. Gold and copper cost more and harvest no more.
_TOOL_MATERIALS = ("wooden", "stone", "iron", "diamond")


@lru_cache(maxsize=2048)
def tools_for(data: GameData, offer: Offer) -> tuple[str, ...]:
    return offer.source.tools(data, offer)


@lru_cache(maxsize=8)
def all_tools(data: GameData) -> tuple[str, ...]:
    tools = [
        (item.tool.tier, item.tool.material not in _TOOL_MATERIALS, item.name)
        for item in data.items.by_name.values()
        if item.tool
    ]
    return tuple(name for *_, name in sorted(tools))


def worth_making(tools: tuple[str, ...]) -> list[str]:
    """The least of these tools, or a stone one: held diamonds are not spent to dig cobblestone."""
    return [tool for tool in tools if tool == tools[0] or tool.startswith("stone_")]


def handling_ticks(offer: Offer) -> float:
    """For each origin, besides the work on it."""
    return _HANDLING_TICKS + offer.site.spacing * WALK_TICKS_PER_BLOCK


@lru_cache(maxsize=2048)
def ticks_each(data: GameData, offer: Offer, tool: str | None, stats: DigStats = USUAL) -> float:
    """The cost of one more item, once the place is reached."""
    work = offer.source.with_stack(data, offer, Stack(tool, 1) if tool else None, stats)
    ticks = work.ticks if work else offer.source.ticks(data, offer, tool)
    return (handling_ticks(offer) + ticks) / offer.mean


def search_ticks(
    data: GameData, offer: Offer, tool: str | Stack | None, situation: Situation
) -> float:
    """What it adds to each item that its ore cannot be seen through the rock."""
    if not (blocks := situation.rock_per_ore.get(offer.origin)):
        return 0
    held = Stack(tool, 1) if isinstance(tool, str) else tool
    dig = dig_ticks(data, offer.site.rock, held, stats=situation.dig_stats) + BETWEEN_DIGS
    return max(blocks * dig - offer.site.spacing * WALK_TICKS_PER_BLOCK, 0) / offer.mean


def wear(data: GameData, offer: Offer, count: int, tool: str) -> float:
    """What getting so many items takes out of the tool; 1 wears out a new one."""
    uses = ceil(count / offer.mean) * offer.source.uses(data, offer, tool)
    durability = data.items.by_name[tool].durability
    return uses / durability if durability else 0.0


def step_at(best: Offer, others: Sequence[Offer], count: int, ticks: float) -> Step:
    """The step that takes up the best offer, or any that is about as rich."""
    source, site = best.source, best.site
    step = Step(
        source.action,
        best.item,
        count,
        ticks,
        source=source,
        dimension=site.dimension,
        underground=site.underground,
        sought=best.sought,
    )
    return source.step(step, best, [offer for offer in others if offer.mean >= best.mean / 2])

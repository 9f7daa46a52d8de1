"""Working a source: the tool that it takes, the time and wear, and the step that does it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from aiplayer.planning.resolver.sources import Means, Source
from aiplayer.planning.resolver.steps import Step, StepKind
from aiplayer_world.digging import dig_ticks
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.physics import WALK_TICKS_PER_BLOCK

# Turning to a block or a mob, the pause between digs, and picking up the drop.
_HANDLING_TICKS = 15
_BLOW_TICKS = 30  # a charged swing, and catching up again after the knockback
_RISK_TICKS = 2400  # for each monster: healing afterwards, and the chance of a death
# Tools that are made just to work with. Gold and copper cost more and harvest no more.
_TOOL_MATERIALS = ("wooden", "stone", "iron", "diamond")

BUCKET = frozenset({"bucket"})
ACTIONS: dict[Means, StepKind] = {
    **dict.fromkeys((Means.DIG, Means.HARVEST), "gather"),
    **dict.fromkeys((Means.HUNT, Means.FIGHT, Means.SHEAR), "hunt"),
    Means.FILL: "fill",
}


@lru_cache(maxsize=2048)
def tools_for(data: GameData, source: Source) -> tuple[str, ...]:
    """The tools that get this item, least first; none if a bare hand does."""
    if source.needs:
        return (source.needs,)
    if source.means is Means.FIGHT:
        weak = ("wooden_sword", "golden_sword")
        return tuple(t for t in all_tools(data) if t.endswith("_sword") and t not in weak)
    if source.means is not Means.DIG or data.can_harvest(None, source.origin):
        return ()
    return tuple(tool for tool in all_tools(data) if data.can_harvest(tool, source.origin))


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


@lru_cache(maxsize=2048)
def ticks_each(data: GameData, source: Source, tool: str | None) -> float:
    """The cost of one more item, once the place is reached."""
    ticks = _HANDLING_TICKS + source.site.spacing * WALK_TICKS_PER_BLOCK
    if source.means is Means.DIG:
        ticks += dig_ticks(data, source.origin, Stack(tool, 1) if tool else None)
    elif source.means in (Means.HUNT, Means.FIGHT):
        ticks += _blows(data, source, tool) * _BLOW_TICKS
        ticks += _RISK_TICKS if source.means is Means.FIGHT else 0
    return ticks / source.mean


def wear(data: GameData, source: Source, count: int, tool: str) -> float:
    """What getting so many items takes out of the tool; 1 wears out a new one."""
    uses = _blows(data, source, tool) if source.means is Means.FIGHT else 1
    return ceil(count / source.mean) * uses / data.items.by_name[tool].durability


def _blows(data: GameData, source: Source, weapon: str | None) -> int:
    damage = data.items.by_name[weapon].attack_damage if weapon else 1
    return ceil(data.entities.by_name[source.origin].health / damage)


def step_at(best: Source, others: Sequence[Source], count: int, ticks: float) -> Step:
    """The step that works the best source, or any that is about as rich."""
    alike = [source for source in others if source.mean >= best.mean / 2]
    origins = frozenset(source.origin for source in alike)
    action = ACTIONS[best.means]
    step = Step(action, best.item, count, ticks, underground=best.site.underground)
    if action == "fill":
        return replace(step, source=best.origin, consumes=dict.fromkeys(BUCKET, count))
    step = replace(step, accepts=frozenset(source.item for source in alike))
    if action == "hunt":
        return replace(step, mobs=origins)
    return replace(step, blocks=origins, crop=best.means is Means.HARVEST)

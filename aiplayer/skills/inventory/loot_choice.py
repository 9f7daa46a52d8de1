"""Fortune or Silk Touch: choosing a tool by what a block is to drop."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.reserve import changes_drops
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.costs import best_tool, dig_cost
from aiplayer_pathfinding.materials import materials
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import mean_yield

# What it costs to come by one more such block, which a richer drop saves.
_ORE_TICKS, _OTHER_TICKS = 400, 15

_SOUGHT = PerJob[frozenset[str]](frozenset)


@contextmanager
def seeking(actor: Actor, items: frozenset[str]) -> Iterator[None]:
    """Meanwhile, the blocks that are being gathered are broken for these items."""
    _SOUGHT.set(actor, items)
    try:
        yield
    finally:
        _SOUGHT.set(actor, frozenset())


def best_for(actor: Actor, block: str, tools: Sequence[Stack], *, target: bool) -> Stack | None:
    """None for a bare hand, and for a `target` if no tool gets from it what is sought."""
    data = actor.data
    if not any(map(changes_drops, tools)):
        return best_tool(data, block, tools)
    sought = _SOUGHT.of(actor) if target else None
    wanted = sought or _worth_keeping(actor, block)
    means = {tool: mean_yield(data, block, tool, wanted) for tool in (None, *tools)}
    if not (yields := set(means.values()) - {0.0}):
        return None if sought else best_tool(data, block, tools)
    finding = _ORE_TICKS if block.endswith("_ore") else _OTHER_TICKS

    def alike(mean: float) -> list[Stack]:
        return [tool for tool in tools if means[tool] == mean]

    mean = min(sorted(yields), key=lambda it: (finding + dig_cost(data, block, alike(it))) / it)
    tool = best_tool(data, block, alike(mean))
    # A pickaxe is no quicker than a hand on a lawn, but only its Silk Touch lifts the grass.
    return tool if means[tool] == mean else min(alike(mean), key=lambda it: it.damage)


def gets_more(actor: Actor, block: str, tool: Stack, other: Stack | None, *, target: bool) -> bool:
    """Of what the block is broken for."""
    wanted = (_SOUGHT.of(actor) if target else None) or _worth_keeping(actor, block)
    ours, theirs = (mean_yield(actor.data, block, each, wanted) for each in (tool, other))
    return ours > theirs


def _worth_keeping(actor: Actor, block: str) -> frozenset[str]:
    """Of a block that is in the way: an ore's drop, and what has been placed. Else, speed tells."""
    data = actor.data
    if block.endswith("_ore"):
        return frozenset(drop.item for drop in data.drops[block])
    natural = materials(data).natural[data.blocks.by_name[block].default_state]
    return frozenset(() if natural else (block,))

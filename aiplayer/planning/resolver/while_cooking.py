"""Doing other steps while a furnace burns, where that gains more than the way back to it costs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from aiplayer.planning.resolver.methods import STATION_TICKS
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import CAMPFIRE, Step

_DRIFT = 0.25  # of a step's time: working leads further off, and that has to be walked back too
_ROCK, _PICKAXE = frozenset({"stone", "deepslate"}), "stone_pickaxe"
_LEAST_GAIN = 100  # ticks, as the estimates are rough


def meanwhile(steps: Sequence[Step], stock: Stock, burns: float) -> Step | None:
    """The step to take while a furnace burns for so many ticks, or None to wait by it."""
    ready = (step for step in steps if step.action != "cook" and stock.after([step]))
    return next(
        (step for step in chain(ready, _quarrying(steps, stock, burns)) if _pays(step, burns)), None
    )


def worth_lighting(steps: Sequence[Step], stock: Stock) -> Step | None:
    """A cook that can begin at once, and be left for work that has to be done anyway."""
    if steps[0].action == "craft":  # at the table that may stand already
        return None
    for step in steps:
        if step.action == "cook" and step.station != CAMPFIRE and stock.after([step]):
            away = [other for other in steps if other.origins]
            if meanwhile(away, stock, step.ticks):
                return step
    return None


def _quarrying(steps: Sequence[Step], stock: Stock, ticks: float) -> Iterator[Step]:
    """So long a part of a quarry that waits for a better pickaxe, with the one at hand."""
    for step in steps:
        waits = step.tool and step.tool.endswith("_pickaxe") and stock.life(step.tool) <= 0
        if waits and step.blocks and step.blocks <= _ROCK and stock.life(_PICKAXE) > 0:
            share = min(1, ticks / step.ticks)
            part = step.part(max(1, int(share * step.count)))
            yield replace(part, tool=_PICKAXE, wear=0.0, trip=0.0)


def _pays(step: Step, burns: float) -> bool:
    if step.action == "craft":
        return burns > step.ticks
    way_back = step.trip + _DRIFT * step.ticks + STATION_TICKS
    return bool(step.origins) and min(burns, step.ticks) - way_back > _LEAST_GAIN

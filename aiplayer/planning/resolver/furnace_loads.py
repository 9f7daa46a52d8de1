"""Sharing one smelt among furnaces, so that the last of them is emptied and packed the soonest.

The bot lights them one after another, and takes them down the same way. So the first to be lit
has the longest to burn, and each further one gets a little less.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from aiplayer.planning.resolver.methods import methods_for
from aiplayer.planning.resolver.steps import CAMPFIRE, Step
from aiplayer_world.gamedata import GameData

MOST_FURNACES = 24
# To place and load one, often in a niche that has to be dug; to empty it and dig it up with stone.
HANDLING_TICKS = 20 + 33
_FULL_SLOT = 64
_PLANK_BURNS, _SPARE_PLANKS = 300, 4


@dataclass(frozen=True, slots=True)
class Load:
    count: int
    fuel: Mapping[str, int]


class Sharing(NamedTuple):
    ticks: float  # until all is over
    loads: list[Load]  # by furnace; one that is not needed has a count of 0


def ovens_for(data: GameData, cook: Step) -> dict[str, int]:
    """The kinds of furnace that can do this cook, with the ticks for an item; the fastest first."""
    ovens = {
        method.station: method.recipe.ticks
        for method in methods_for(data, frozenset({cook.item}))
        if method.action == "cook" and method.results.keys() >= cook.consumes.keys()
        if method.station and method.station != CAMPFIRE
    }
    return dict(sorted(ovens.items(), key=lambda oven: oven[1]))


def one_after_another(furnaces: int = MOST_FURNACES) -> list[float]:
    """The overheads of furnaces that are all at hand."""
    return [HANDLING_TICKS * (number + 1.0) for number in range(furnaces)]


def share_out(
    count: int,
    cook_ticks: int,
    fuel: Mapping[str, int],
    burns: Mapping[str, int],
    overheads: Sequence[float],
    no_hurry: float = 0,
    paces: Sequence[int] = (),
) -> Sharing:
    """The fuel must do for all of it in one furnace. What there is beyond that may be wasted.

    A furnace's overhead is the part of the whole time in which it cannot cook; the least comes
    first. Nothing is gained by being done before `no_hurry` ticks, so fewer are then used.
    `paces` are each furnace's ticks for an item, where not all take the plain one's `cook_ticks`.
    A faster one burns as much fuel for an item.
    """
    count = min(count, _FULL_SLOT * len(overheads))
    rounds = range(1, min(count, _FULL_SLOT) + 1)
    furnaces = list(zip(overheads, paces or [cook_ticks] * len(overheads), strict=True))
    ends = sorted({max(no_hurry, each + n * pace) for each, pace in furnaces for n in rounds})

    def filled(end: float) -> list[Load]:
        room = [min(_FULL_SLOT, max(0, int((end - each + 1) // pace))) for each, pace in furnaces]
        return _fill(count, cook_ticks, Counter(fuel), burns, room)

    at = bisect_left(ends, True, key=lambda end: sum(load.count for load in filled(end)) == count)
    end = ends[min(at, len(ends) - 1)]
    return Sharing(end, filled(end))


def _fill(
    left: int, cook_ticks: int, fuel: Counter[str], burns: Mapping[str, int], room: list[int]
) -> list[Load]:
    loads = []
    for most in room:
        to_spare = _heat(fuel, burns) - left * cook_ticks
        load = _best_load(min(most, left), cook_ticks, fuel, burns, to_spare)
        if load.count < left <= most:
            load = Load(left, _odds_and_ends(left * cook_ticks, fuel, burns))
        loads.append(load)
        left, fuel = left - load.count, fuel - Counter(load.fuel)
    return loads


def _best_load(
    most: int, cook_ticks: int, fuel: Counter[str], burns: Mapping[str, int], to_spare: int
) -> Load:
    for count in range(most, 0, -1):
        heat = count * cook_ticks
        lots = list(_untended_lots(heat, fuel, burns))
        if lots:
            lot = min(lots, key=lambda lot: (_heat(lot, burns), len(lot)))
            if _heat(lot, burns) - heat <= to_spare:
                return Load(count, lot)
    return Load(0, {})


def _untended_lots(
    heat: int, fuel: Counter[str], burns: Mapping[str, int]
) -> Iterator[dict[str, int]]:
    """The fuel slot holds one kind, but a single piece catches at once and makes way for it."""
    for main, held in fuel.items():
        if (pieces := ceil(heat / burns[main])) <= held:
            yield {main: pieces}
        for first in fuel:
            pieces = ceil((heat - burns[first]) / burns[main])
            if first != main and burns[first] <= burns[main] and 0 < pieces <= held:
                yield {first: 1, main: pieces}


def _odds_and_ends(heat: int, fuel: Counter[str], burns: Mapping[str, int]) -> dict[str, int]:
    lot = {}
    for item in sorted(fuel, key=lambda item: -burns[item]):
        if heat > 0:
            lot[item] = min(fuel[item], ceil(heat / burns[item]))
            heat -= lot[item] * burns[item]
    return lot


def _heat(fuel: Mapping[str, int], burns: Mapping[str, int]) -> int:
    return sum(count * burns[item] for item, count in fuel.items())


def burn_ticks(data: GameData, fuel: Mapping[str, int]) -> dict[str, int]:
    return {item: data.items.by_name[item].fuel_ticks for item in fuel}


def as_step(cook: Step, load: Load) -> Step:
    """That part of a cook step."""
    return replace(
        cook,
        count=load.count,
        ticks=cook.ticks * load.count / cook.count,
        consumes=dict.fromkeys(cook.consumes, load.count),
        fuel=dict(load.fuel),
    )


def usual_ticks(cook: Step) -> float:
    """A plan prices a smelt as if there were one furnace. This is nearer to what it takes."""
    return shared_ticks(cook.count, cook.cook_ticks, _PLANK_BURNS, _SPARE_PLANKS)


@lru_cache(maxsize=1024)
def shared_ticks(count: int, cook_ticks: int, burns: int, spare_pieces: int) -> float:
    """How long a smelt takes with all the furnaces that pay, and one kind of fuel."""
    fuel = {"fuel": ceil(count * cook_ticks / burns) + spare_pieces}
    batches = max(1, count / (_FULL_SLOT * MOST_FURNACES))
    return batches * share_out(count, cook_ticks, fuel, {"fuel": burns}, one_after_another()).ticks

"""Recipes as the resolver uses them: the ways to make any one of a set of items."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

from aiplayer.planning.resolver.steps import (
    BLAST_FURNACE,
    CAMPFIRE,
    FURNACE,
    SMITHING_TABLE,
    SMOKER,
    STONECUTTER,
    TABLE,
    Batch,
    Step,
)
from aiplayer_world.gamedata import GameData, Recipe

Want = frozenset[str]  # any of these items will do

# By the kind of recipe.
OVENS = {"smelting": FURNACE, "blasting": BLAST_FURNACE, "smoking": SMOKER, "campfire": CAMPFIRE}
_BENCHES = {"stonecutting": STONECUTTER, "smithing": SMITHING_TABLE}
STATIONS = frozenset({TABLE, *OVENS.values(), *_BENCHES.values()})
_CAMPFIRE_PLACES = 4
_PLAIN_FURNACES = 100  # so many times over that no faster oven is made for speed alone
HAND_CRAFT_TICKS = 10
STATION_TICKS = 40  # placing, opening and taking it along
TICKS_PER_CRAFT = 1


@dataclass(frozen=True, slots=True, eq=False)
class Method:
    """A recipe, or several that each turn one item into a wanted one, as logs into planks.

    Joining those lets the choice of wood wait until the bot stands among the trees.
    """

    recipe: Recipe
    needs: tuple[tuple[Want, int], ...]  # for one craft
    station: str | None
    results: Mapping[str, str]  # by ingredient, for joined recipes
    remainders: Mapping[str, str]  # by ingredient

    @property
    def action(self) -> str:
        return "cook" if self.recipe.kind in OVENS else "craft"

    @property
    def payback(self) -> int:
        """How many times over its station has to save its cost. Plain furnaces multiply cheaply."""
        return _PLAIN_FURNACES if self.action == "cook" and self.station != FURNACE else 1

    def ticks(self, times: int) -> float:
        setting_up = STATION_TICKS if self.station else HAND_CRAFT_TICKS
        if self.action == "craft":
            return setting_up + times * TICKS_PER_CRAFT
        rounds = ceil(times / _CAMPFIRE_PLACES) if self.station == CAMPFIRE else times
        return setting_up + rounds * self.recipe.ticks

    def steps(self, supplies: list[Counter[str]]) -> Iterator[Step]:
        """The steps that use up these supplies, which are given in the order of `needs`."""
        if not self.results:
            pools = {
                want: pool.copy() for (want, _), pool in zip(self.needs, supplies, strict=True)
            }
            yield self._craft(self.recipe.result, tuple(self._batches(pools)))
            return
        for item, times in supplies[0].items():
            if self.action == "cook":
                yield self._cook(item, times)
            else:
                yield self._craft(self.results[item], (Batch((item,), 1, times),))

    def _batches(self, pools: dict[Want, Counter[str]]) -> Iterator[Batch]:
        """Fill the grid, mixing kinds only where one runs out."""
        width = self.recipe.width or (3 if self.station else 2)
        while any(pool.total() for pool in pools.values()):
            rows = {want: pool.elements() for want, pool in pools.items()}
            picks = [(want, next(rows[want])) if want else None for want in self.recipe.ingredients]
            used = Counter(pick for pick in picks if pick)
            times = min(pools[want][item] // count for (want, item), count in used.items())
            for (want, item), count in used.items():
                pools[want][item] -= count * times
            yield Batch(tuple(pick[1] if pick else None for pick in picks), width, times)

    def _craft(self, result: str, batches: tuple[Batch, ...]) -> Step:
        consumes: dict[str, int] = {}
        for batch in batches:
            for item in filter(None, batch.cells):
                consumes[item] = consumes.get(item, 0) + batch.times
        times = sum(batch.times for batch in batches)
        returns: Counter[str] = Counter()
        for item in sorted(consumes.keys() & self.remainders):
            returns[self.remainders[item]] += consumes[item]
        return Step(
            "craft",
            result,
            times * self.recipe.count,
            self.ticks(times),
            station=self.station,
            consumes=consumes,
            batches=batches,
            returns=dict(returns),
        )

    def _cook(self, item: str, times: int) -> Step:
        return Step(
            "cook",
            self.results[item],
            times * self.recipe.count,
            self.ticks(times),
            station=self.station,
            consumes={item: times},
            cook_ticks=self.recipe.ticks,
        )


@lru_cache(maxsize=4096)
def methods_for(data: GameData, want: Want) -> tuple[Method, ...]:
    methods: list[Method] = []
    joined: dict[tuple[str | None, int, int], Method] = {}
    for item in sorted(want):
        for method in _methods(data, item):
            # Nothing is gained by turning one wanted item into another.
            if any(needed <= want for needed, _ in method.needs):
                continue
            if method.results:
                key = (method.station, method.recipe.count, method.recipe.ticks)
                joined[key] = _join(joined[key], method) if key in joined else method
            else:
                methods.append(method)
    return (*joined.values(), *methods)


@lru_cache(maxsize=4096)
def _methods(data: GameData, item: str) -> tuple[Method, ...]:
    return tuple(_method(data, recipe) for recipe in data.recipes_for(item))


def _method(data: GameData, recipe: Recipe) -> Method:
    cells = [want for want in recipe.ingredients if want is not None]
    items = data.items.by_name
    if station := OVENS.get(recipe.kind):
        # Tools and armour are never melted down for a nugget.
        cells = [frozenset(item for item in cells[0] if items[item].stack_size > 1)]
    elif not recipe.fits(2):
        station = _BENCHES.get(recipe.kind, TABLE)
    results = dict.fromkeys(cells[0], recipe.result) if len(cells) == 1 else {}
    remainders = {item: left for cell in cells for item in cell if (left := items[item].remainder)}
    return Method(recipe, tuple(Counter(cells).items()), station, results, remainders)


def _join(first: Method, second: Method) -> Method:
    results = {**second.results, **first.results}
    remainders = {**second.remainders, **first.remainders}
    return replace(first, needs=((frozenset(results), 1),), results=results, remainders=remainders)

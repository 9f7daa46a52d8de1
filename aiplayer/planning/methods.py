"""Recipes as the resolver uses them: the ways to make any one of a set of items."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from aiplayer.planning.steps import FURNACE, TABLE, Batch, Step
from world.gamedata import GameData, Recipe

Want = frozenset[str]  # any of these items will do

# The recipes that the bot has a skill for.
KINDS = ("shaped", "shapeless", "smelting")
HAND_CRAFT_TICKS = 10
STATION_TICKS = 40  # placing, opening and taking it along
TICKS_PER_CRAFT = 1


@dataclass(frozen=True, slots=True)
class Method:
    """A recipe, or several that each turn one item into a wanted one, as logs into planks.

    Joining those lets the choice of wood wait until the bot stands among the trees.
    """

    recipe: Recipe
    needs: tuple[tuple[Want, int], ...]  # for one craft
    station: str | None
    results: Mapping[str, str]  # by ingredient, for joined recipes

    def steps(self, supplies: list[Counter[str]]) -> Iterator[Step]:
        """The steps that use up these supplies, which are given in the order of `needs`."""
        if not self.results:
            pools = {
                want: pool.copy() for (want, _), pool in zip(self.needs, supplies, strict=True)
            }
            yield self._craft(self.recipe.result, tuple(self._batches(pools)))
            return
        for item, times in supplies[0].items():
            if self.station == FURNACE:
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
        ticks = (STATION_TICKS if self.station else HAND_CRAFT_TICKS) + times * TICKS_PER_CRAFT
        count = times * self.recipe.count
        return Step(
            "craft", result, count, ticks, station=self.station, consumes=consumes, batches=batches
        )

    def _cook(self, item: str, times: int) -> Step:
        return Step(
            "cook",
            self.results[item],
            times * self.recipe.count,
            STATION_TICKS + times * self.recipe.ticks,
            station=FURNACE,
            consumes={item: times},
            cook_ticks=self.recipe.ticks,
        )


@lru_cache(maxsize=4096)
def methods_for(data: GameData, want: Want) -> tuple[Method, ...]:
    methods: list[Method] = []
    joined: dict[tuple[str | None, int, int], Method] = {}
    for item in sorted(want):
        for recipe in data.recipes_for(item):
            method = _method(data, recipe) if recipe.kind in KINDS else None
            # Nothing is gained by turning one wanted item into another.
            if method is None or any(needed <= want for needed, _ in method.needs):
                continue
            if method.results:
                key = (method.station, recipe.count, recipe.ticks)
                joined[key] = _join(joined[key], method) if key in joined else method
            else:
                methods.append(method)
    return (*joined.values(), *methods)


def _method(data: GameData, recipe: Recipe) -> Method:
    cells = [want for want in recipe.ingredients if want is not None]
    station = None
    if recipe.kind == "smelting":
        station = FURNACE
        # Tools and armour are never melted down for a nugget.
        cells = [frozenset(item for item in cells[0] if data.items.by_name[item].stack_size > 1)]
    elif not recipe.fits(2):
        station = TABLE
    results = dict.fromkeys(cells[0], recipe.result) if len(cells) == 1 else {}
    return Method(recipe, tuple(Counter(cells).items()), station, results)


def _join(first: Method, second: Method) -> Method:
    results = {**second.results, **first.results}
    return replace(first, needs=((frozenset(results), 1),), results=results)

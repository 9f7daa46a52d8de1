"""Doing other steps while a furnace burns, where that gains more than the way back to it costs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aiplayer.planning.resolver.methods import STATION_TICKS
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import CAMPFIRE, Step
from aiplayer_world.gamedata import GameData

_DRIFT = 0.25  # of a step's time: working leads further off, and that has to be walked back too
_LEAST_GAIN = 100  # ticks, as the estimates are rough


def meanwhile(steps: Sequence[Step], stock: Stock, burns: float) -> Step | None:
    """The step to take while a furnace burns for so many ticks, or None to wait by it."""
    ready = (step for step in steps if step.action != "cook" and stock.after([step]))
    return next((step for step in ready if _pays(step, burns)), None)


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


def portion(data: GameData, cook: Step, furnaces: int) -> Step:
    """About one furnace's share, cut where no fuel is wasted, so that the rest still has enough."""
    burns = {item: data.items.by_name[item].fuel_ticks for item in cook.fuel}
    fuel: Counter[str] = Counter()
    heat = 0
    for item in sorted(Counter(cook.fuel).elements(), key=burns.__getitem__):
        fuel[item] += 1
        heat += burns[item]
        count, wasted = divmod(heat, cook.cook_ticks)
        if not wasted and cook.count / furnaces <= count < cook.count:
            consumes = dict.fromkeys(cook.consumes, count)
            ticks = cook.ticks * count / cook.count
            return replace(cook, count=count, consumes=consumes, fuel=dict(fuel), ticks=ticks)
    return cook


def _pays(step: Step, burns: float) -> bool:
    if step.action == "craft":
        return burns > step.ticks
    way_back = step.trip + _DRIFT * step.ticks + STATION_TICKS
    return bool(step.origins) and min(burns, step.ticks) - way_back > _LEAST_GAIN

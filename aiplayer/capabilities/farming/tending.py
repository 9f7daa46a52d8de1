"""A round of the farm: the owner's field, and the bot's own plots with the hoes that they take."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from aiplayer.capabilities.farming import plots, sowing
from aiplayer.capabilities.farming.fields import BESIDE, Field, field_at, free_beds, nearest_plant
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.reaping import reap_all
from aiplayer.capabilities.farming.ripeness import ripe_part
from aiplayer.capabilities.farming.rounds import go_round, why_not
from aiplayer.capabilities.gear.borrowing import any_of_its_kind
from aiplayer.capabilities.obtain.jobs import Obtain
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings, tilling
from aiplayer.skills.inventory import stations
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Plot
from aiplayer_world.ticks import MINUTE, SECOND

_LOOK_EVERY, _REST = 10 * SECOND, 2 * MINUTE
_WORTH_A_ROUND = 8  # cells; fewer wait for the end of the rest
_SOWN = [
    it for it in PLANTS.values() if (it.habit, it.ground) == (Habit.ANNUAL, Substrate.FARMLAND)
]

_Key = tuple[Pos | None, str | None]
_LOOKS = PerDimension[dict[_Key, tuple[int, bool]]](dict)  # the last, and whether there was work
_ROUNDS = PerDimension[dict[_Key, int]](dict)  # when the last ended


async def sow_plots(bot: JobContext, own: Sequence[Plot]) -> Counter[str]:
    """With the seed that is held, making hoes as they are needed. Returns what was left out."""
    actor, missed = bot.actor, Counter[str]()
    for plot in own:
        while True:
            if hoes := sowing.hoes_for(actor, plots.to_till(actor, plot.crop)):
                hoes = await any_of_its_kind(actor, hoes, bot.recovery.looked_into)
                await bot.do(Obtain(goals=(hoes,)))
                await stations.pack_up(actor)
            missed += await plots.sow_plot(actor, plot)
            if tilling.hoes(actor) or not plots.to_till(actor, plot.crop):
                break
    return missed


def field_near(actor: Actor, at: Pos | None, crop: str | None) -> Field | None:
    """None once it has turned out to be a neighbour's: the next may be another's too."""
    middle = (
        at and not actor.grid.protection.holding_at(at) and nearest_plant(actor, at, crop, BESIDE)
    )
    return field_at(actor, middle) if middle else None


def gaps_in(actor: Actor, field: Field, crop: str | None) -> dict[Pos, Plant]:
    """Each bare bed that there is seed for, with the crop of the nearest plant."""
    sown = {cell: plant for cell, plant in field.plants.items() if plant in _SOWN}
    held = [it for it in _SOWN if crop in (None, it.block) and plots.seeds(actor, it)]
    gaps = {}
    for cell in free_beds(actor, field) if held else ():
        nearest = min(sown, key=lambda at: math.dist(at, cell), default=None)
        if (plant := sown[nearest] if nearest else held[0]) in held and not why_not(actor, cell):
            gaps[cell] = plant
    return gaps


def is_due(actor: Actor, at: Pos | None, crop: str | None) -> bool:
    now, looks = actor.world.tick, _LOOKS.of(actor)
    if (at, crop) not in looks or now >= looks[at, crop][0] + _LOOK_EVERY:
        rested = now >= _ROUNDS.of(actor).get((at, crop), -_REST) + _REST
        looks[at, crop] = now, len(_work(actor, at, crop)) >= (1 if rested else _WORTH_A_ROUND)
    return looks[at, crop][1]


def _work(actor: Actor, at: Pos | None, crop: str | None) -> set[Pos]:
    cells = set(plots.ripe(actor, crop))
    for plant in {PLANTS[plot.crop] for plot in plots.plots_of(actor, crop)}:
        cells.update(plots.bare(actor, plant.block)[: plots.seeds(actor, plant)])
    if field := field_near(actor, at, crop):
        cells.update(it for it in field.of(crop) if ripe_part(actor.data, actor.terrain, it))
        cells.update(gaps_in(actor, field, crop))
    first = (at, crop) not in _ROUNDS.of(actor)  # which tells of what cannot be done
    return {cell for cell in cells if first or not why_not(actor, cell)}


async def tend(
    bot: JobContext, at: Pos | None, crop: str | None, note: Callable[[Pos, Plant], None]
) -> Counter[str]:
    """Returns what was left out."""
    actor, own = bot.actor, plots.plots_of(bot.actor, crop)
    await fenced.look_for_fences(actor)
    if at:
        holdings.check(actor, at, "field")
    if field := field_near(actor, at, crop):
        holdings.note_work(actor, field.middle, "field")
    cells = {*plots.ripe(actor, crop), *(field.of(crop) if field else ())}
    await sowing.fertilise(actor, cells.union(plots.cells(actor, crop)))
    missed = await reap_all(actor, cells.union(plots.ripe(actor, crop)), note)
    missed += await sow_plots(bot, own)
    gaps = gaps_in(actor, field, crop) if field else {}

    async def sow(cell: Pos) -> None:
        if plots.seeds(actor, gaps[cell]) and actor.terrain.name(cell) == "air":
            await sowing.sow(actor, cell, gaps[cell])

    missed += await go_round(actor, gaps, sow)
    _ROUNDS.of(actor)[at, crop] = actor.world.tick
    _LOOKS.of(actor).pop((at, crop), None)
    return missed

"""The bot's own plots: what each needs, a round of work on them, and making another."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from aiplayer.capabilities.farming import sowing
from aiplayer.capabilities.farming.fields import FarmReason
from aiplayer.capabilities.farming.plants import PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.ripeness import plant_at, ripe_part, ticks_to_ripen
from aiplayer.capabilities.farming.rounds import attempt, go_round, why_not
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import tilling
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.materials import SOLID, WATER
from aiplayer_pathfinding.sites.beds import TILLABLE, find_rows, find_spots
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.landmarks import Plot

_DRY_WITHIN = 24  # blocks
_AFTER_STEPS = 0.75  # of the cells that were found
_SCRAP = 0.25  # of the seed: on an order, a shore with room for less is not worth its water
_CACTUS_ROOM = 3  # high


def plots_of(actor: Actor, crop: str | None = None) -> list[Plot]:
    plots = actor.landmarks.plots.values()
    return [plot for plot in plots if plot.crop in PLANTS and crop in (None, plot.crop)]


def cells(actor: Actor, crop: str | None = None) -> list[Pos]:
    """Those that are out of view too, but none that has been built on or dug away."""
    return [
        cell
        for plot in plots_of(actor, crop)
        for cell in plot.cells
        if not actor.terrain.loaded(cell[0], cell[2])
        or plant_at(actor.terrain, cell) is PLANTS[plot.crop]
        or sowing.is_sowable(actor, cell, PLANTS[plot.crop])
    ]


def ripe(actor: Actor, crop: str | None = None) -> list[Pos]:
    terrain, own = actor.terrain, plots_of(actor, crop)
    sown = (at for it in own for at in it.cells if plant_at(terrain, at) is PLANTS[it.crop])
    found = (cell for cell in sown if ripe_part(actor.data, terrain, cell))
    return [cell for cell in found if not why_not(actor, cell)]


def bare(actor: Actor, crop: str) -> list[Pos]:
    return [cell for plot in plots_of(actor, crop) for cell in _bare_in(actor, plot)]


def _bare_in(actor: Actor, plot: Plot) -> list[Pos]:
    found = (cell for cell in plot.cells if sowing.is_sowable(actor, cell, PLANTS[plot.crop]))
    return [cell for cell in found if not why_not(actor, cell)]


def waits(actor: Actor, crop: str) -> list[float]:
    """The ticks until each plant in view is ripe, the least first."""
    plant, terrain = PLANTS[crop], actor.terrain
    sown = (at for at in cells(actor, crop) if plant_at(terrain, at) and not why_not(actor, at))
    return sorted(ticks_to_ripen(actor.data, terrain, cell, plant) for cell in sown)


def seeds(actor: Actor, plant: Plant) -> int:
    return ownership.stock(actor)[plant.seed]


def to_till(actor: Actor, crop: str) -> int:
    """About how many strokes of a hoe it takes to sow the seed that is held."""
    plant = PLANTS[crop]
    if plant.ground is not Substrate.FARMLAND:
        return 0
    free = bare(actor, crop)
    untilled = sum(sowing.is_untilled(actor, cell) for cell in free)
    rows = any(plot.margins for plot in plots_of(actor, crop))
    return min(untilled, seeds(actor, plant)) * (1 + rows)


def can_sow(actor: Actor, crop: str) -> bool:
    return bool(seeds(actor, PLANTS[crop]) and bare(actor, crop))


async def sow_plot(actor: Actor, plot: Plot, most: int | None = None) -> Counter[str]:
    """Without a hoe, only what is tilled. Scarce seed goes into every other row of a solid bed."""
    plant, margins = PLANTS[plot.crop], set(plot.margins)
    keep = 0 if most is None else max(seeds(actor, plant) - most, 0)

    def is_workable(cell: Pos) -> bool:
        needs_hoe = plant.ground is Substrate.FARMLAND and sowing.is_untilled(actor, cell)
        return not needs_hoe or bool(tilling.hoes(actor))

    def spent() -> bool:
        return seeds(actor, plant) <= keep

    async def sow(cell: Pos) -> None:
        if not (is_workable(cell) and sowing.is_sowable(actor, cell, plant)):
            return
        await sowing.sow(actor, cell, plant)
        for margin in sorted(margins.intersection(beside(cell, side) for side in SIDES)):
            if tilling.hoes(actor) and sowing.is_untilled(actor, margin):
                await attempt(actor, margin, lambda at: sowing.till(actor, beside(at, Face.DOWN)))

    free = list(filter(is_workable, _bare_in(actor, plot)))
    if spent() or not free:
        return Counter()
    steps = [step for step in plot.steps if actor.terrain.name(step) in TILLABLE]
    await go_round(actor, steps, partial(sowing.clear, actor))
    rows = [cell for cell in free if (cell[0] - plot.cells[0][0]) % 2 == 0]
    scarce = seeds(actor, plant) - keep < len(free)
    missed = await go_round(actor, rows if scarce else (), sow, spent)
    return missed + await go_round(actor, filter(is_workable, _bare_in(actor, plot)), sow, spent)


async def add_plot(
    actor: Actor,
    crop: str,
    count: int,
    near: Pos,
    *,
    radius: int,
    least: int = 1,
    at_home: bool = True,
    dry: bool = True,
) -> Plot:
    """Choose land for up to so many plants, and record it. `dry` land is the last resort."""
    plant, grid, is_free = PLANTS[crop], actor.grid, free_land(actor, at_home=at_home)
    actor.doing(Stage.PROSPECTING)
    if plant.ground is Substrate.FARMLAND:
        plot = await actor.think(find_rows(grid, crop, near, count, radius, is_free))
        scrap = plot and at_home and len(plot.cells) < count * _SCRAP
        if dry and (plot is None or scrap):
            spared = not at_home and grid.protection.home_at(near)
            within = _DRY_WITHIN + (actor.tuning.home_radius if spared else 0)
            search = find_rows(grid, crop, near, count, within, is_free, watered=False)
            found = filter(None, (plot, await actor.think(search)))
            plot = max(found, key=lambda it: len(it.cells), default=None)
    else:
        spots = await spots_for(actor, plant, near, count, radius, is_free)
        plot = Plot(crop, tuple(spots)) if spots else None
    if plot is None or len(plot.cells) < least * _AFTER_STEPS:
        cause = f"on_{plant.ground.name.lower()}"
        raise Failure(FarmReason.NO_GROUND, near, plant.seed, radius=radius, cause=cause)
    actor.landmarks.plots[plot.cells[0]] = plot
    return plot


def free_land(actor: Actor, *, at_home: bool) -> Callable[[Pos], bool]:
    """The test of a cell for a new plot. Even if it may lie `at_home`, no bank is dug there."""
    grid, plots = actor.grid, actor.landmarks.plots.values()
    taken = {cell for it in plots for cell in (*it.cells, *it.margins, *it.steps)}

    def is_free(cell: Pos) -> bool:
        spared = grid.protection.home_at(cell) and not (at_home and not grid.flags(cell) & SOLID)
        return not (spared or cell in taken or grid.off_limits(cell) or why_not(actor, cell))

    return is_free


async def spots_for(
    actor: Actor, plant: Plant, near: Pos, count: int, radius: int, is_free: Callable[[Pos], bool]
) -> list[Pos]:
    """For a plant that needs no farmland. Those that cannot be walked through stand apart."""
    grid = actor.grid
    if plant.ground is Substrate.JUNGLE_LOG:
        return []

    def suits(cell: Pos) -> bool:
        x, y, z = cell
        if plant.ground is Substrate.BANK:
            fit = any(grid.flags(beside((x, y - 1, z), side)) & WATER for side in SIDES)
        elif plant.block == "cactus":
            around = (beside((x, y + up, z), s) for up in range(_CACTUS_ROOM) for s in SIDES)
            fit = not any(grid.data.blocks.boxes(grid.terrain.get(*pos)) for pos in around)
        else:
            fit = True
        roomy = plant.habit is not Habit.STALK or not grid.flags((x, y + 1, z)) & SOLID
        return fit and roomy and is_free(cell)

    apart = 3 if plant.block in ("cactus", "sweet_berry_bush") else 1 + (plant.block == "bamboo")
    search = find_spots(grid, plant.ground.value, near, count, radius, suits, apart)
    return await actor.think(search)

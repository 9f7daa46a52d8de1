"""The field that an order means: the plants that stand together nearest to a place."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from aiplayer.capabilities.farming.plants import BY_FORM, PLANTS, Habit, Plant, Substrate
from aiplayer.capabilities.farming.ripeness import plant_at
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.players.following import go_to
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.search import Mask, blocks_around

SOUGHT_WITHIN, _UP_AND_DOWN = 32, 8  # blocks
BESIDE = 8  # blocks from a place to the field that lies at it
_PATH, _DITCH = 1, 2  # blocks: the widest that leave the beds on both sides one field
_BORDER = 3  # blocks to the next cane, cactus or bush
_TILLED = (Substrate.FARMLAND, Substrate.SOUL_SAND)
_BEDS = ("farmland", *(form for form, plant in BY_FORM.items() if plant.ground in _TILLED))


class FarmReason(BaseReason):
    NO_FIELD = Remedy.GIVE_UP
    NO_CROP = Remedy.GIVE_UP
    NOT_IN_THIS_FIELD = Remedy.GIVE_UP
    NO_SEED = Remedy.GIVE_UP
    NO_GROUND = Remedy.OTHER_SOURCE
    NO_BONE_MEAL = Remedy.GIVE_UP
    FIELD_UNWORKED = Remedy.OTHER_SOURCE
    TOO_SLOW = Remedy.OTHER_SOURCE


@dataclass(frozen=True, slots=True)
class Field:
    middle: Pos  # the cell that it was found by
    plants: dict[Pos, Plant]
    bare: list[Pos]  # over farmland

    def of(self, crop: str | None) -> list[Pos]:
        return [cell for cell, plant in self.plants.items() if crop in (None, plant.block)]


def signs_of_a_field(crop: str | None) -> tuple[str, ...]:
    """The blocks by which an order about this crop may point at one."""
    return (*_BEDS, *(PLANTS[crop].forms if crop else BY_FORM))


def nearest_plant(
    actor: Actor, near: Pos, crop: str | None, within: int = SOUGHT_WITHIN
) -> Pos | None:
    """A cell of the nearest field, whatever grows there: the next may be a neighbour's.

    With no crop named, beds go before cane or berries, which may be wild, unless those are at
    the very place.
    """
    searches = [(signs_of_a_field(crop), within)]
    if crop is None:
        searches.insert(0, (_BEDS, _BORDER if actor.terrain.name(near) in BY_FORM else within))
    for names, radius in searches:
        mask = actor.data.blocks.mask(names)
        if found := blocks_around(actor.terrain, mask, near, radius, _UP_AND_DOWN):
            over = actor.terrain.name(found[0]) == "farmland"
            return beside(found[0], Face.UP) if over else found[0]
    return None


def place_meant(actor: Actor, near: Pos, crop: str | None) -> Pos:
    """A cell of the nearest field. If that lacks the crop and is not beside the place, or if
    there is none, of the bot's own."""
    middle = nearest_plant(actor, near, crop)
    if middle and crop is None:
        return middle
    if middle and (cells := field_at(actor, middle).of(crop)):
        return min(cells, key=lambda cell: math.dist(cell, near))
    crops = [crop] if crop else list(PLANTS)
    own = [at for at, plot in actor.landmarks.plots.items() if plot.crop in crops]
    if own and not (middle and math.dist(middle, near) <= BESIDE):
        return min(own, key=lambda at: math.dist(at, near))
    item = crop and PLANTS[crop].produce
    if middle:
        raise Failure(FarmReason.NOT_IN_THIS_FIELD, middle, item)
    reason = FarmReason.NO_CROP if crop else FarmReason.NO_FIELD
    raise Failure(reason, near, item, radius=SOUGHT_WITHIN)


def saplings_near(actor: Actor, near: Pos, radius: int = SOUGHT_WITHIN // 2) -> list[Pos]:
    mask = actor.data.blocks.mask(
        it for it in actor.data.block_tags["saplings"] if "azalea" not in it
    )
    return blocks_around(actor.terrain, mask, near, radius, _UP_AND_DOWN)


async def go_to_field(actor: Actor, near: Pos, crop: str | None) -> Field:
    """Get the one that is meant into view."""
    await bring_into_view(actor, near)
    await fenced.look_for_fences(actor)
    middle = place_meant(actor, near, crop)
    await bring_into_view(actor, middle)
    await fenced.look_for_fences(actor, afresh=False)
    return field_at(actor, middle)


async def bring_into_view(actor: Actor, place: Pos) -> None:
    if math.dist(place[::2], actor.feet[::2]) > SOUGHT_WITHIN:
        with actor.routine.unless(lambda: math.dist(place, actor.feet) < SOUGHT_WITHIN / 2):
            await go_to(actor, (place[0], None, place[2]))


def field_at(actor: Actor, middle: Pos) -> Field:
    """What lies behind another fence, or beyond a strip of other land, is another field."""
    terrain, (x, y, z) = actor.terrain, middle
    low = x0, y0, z0 = x - SOUGHT_WITHIN, y - _UP_AND_DOWN, z - SOUGHT_WITHIN
    high = x + SOUGHT_WITHIN + 1, y + _UP_AND_DOWN + 1, z + SOUGHT_WITHIN + 1
    states, mask = terrain.region(low, high), actor.data.blocks.mask
    farmed = mask(signs_of_a_field(None)).take(states)
    farmed[1:] &= ~farmed[:-1]  # only the soil or the root of each
    beds, water = (np.logical_or.reduce(mask(it).take(states)) for it in (_BEDS, ["water"]))
    start = np.zeros_like(beds)
    for at_x, _, at_z in _of_one_plot(actor, middle):
        if max(abs(at_x - x), abs(at_z - z)) <= SOUGHT_WITHIN:
            start[at_z - z0, at_x - x0] = True

    def across(joined: Mask) -> Mask:
        return _widened(joined, _PATH + 1) | _widened(_widened(joined, 1) & water, _DITCH)

    joined = start | _flood(start & beds, beds, across)
    joined = _flood(joined, np.logical_or.reduce(farmed) & ~beds, lambda it: _widened(it, _BORDER))
    fence_round = actor.grid.protection.enclosures.around
    field, fence = Field(middle, {}, []), fence_round(middle)
    for dy, dz, dx in np.argwhere(farmed & joined).tolist():
        pos = x0 + dx, y0 + dy, z0 + dz
        cell = beside(pos, Face.UP) if terrain.name(pos) == "farmland" else pos
        if fence_round(cell) is not fence:
            continue
        if plant := plant_at(terrain, cell):
            field.plants[cell] = plant
        elif terrain.name(cell) == "air":
            field.bare.append(cell)
    return field


def _of_one_plot(actor: Actor, cell: Pos) -> Sequence[Pos]:
    """A plot of the bot's own is one field, however the shore has scattered it."""
    plots = ((*plot.cells, *plot.margins) for plot in actor.landmarks.plots.values())
    return next((cells for cells in plots if cell in cells), (cell,))


def _flood(joined: Mask, spots: Mask, reach: Callable[[Mask], Mask]) -> Mask:
    while (new := reach(joined) & spots & ~joined).any():
        joined = joined | new
    return joined


def _widened(spots: Mask, by: int) -> Mask:
    wide = spots.copy()
    for grown in (wide, wide.T):
        for _ in range(by):
            grown[1:] |= grown[:-1].copy()
            grown[:-1] |= grown[1:].copy()
    return wide


def free_beds(actor: Actor, field: Field) -> list[Pos]:
    """Its bare farmland, but for where a fruit is to lie, and the bot's own bare rows."""
    kept = {cell for plot in actor.landmarks.plots.values() for cell in plot.margins}
    stems = (cell for cell, plant in field.plants.items() if plant.habit is Habit.STEM)
    kept.update(beside(stem, side) for stem in stems for side in SIDES)
    return [cell for cell in field.bare if cell not in kept]

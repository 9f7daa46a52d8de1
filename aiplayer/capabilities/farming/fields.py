"""The field that an order means: the plants that stand together nearest to a place."""

import math
from dataclasses import dataclass

from aiplayer.capabilities.farming.plants import BY_FORM, PLANTS, Habit, Plant
from aiplayer.capabilities.farming.ripeness import plant_at
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.players.following import go_to
from aiplayer_pathfinding.sites.fields import (
    BEDS,
    BORDER,
    UP_AND_DOWN,
    WIDEST,
    cell_of,
    field_cells,
)
from aiplayer_world.geometry import SIDES, Pos, beside
from aiplayer_world.search import blocks_around

SOUGHT_WITHIN = WIDEST
BESIDE = 8  # blocks from a place to the field that lies at it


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
    return (*BEDS, *(PLANTS[crop].forms if crop else BY_FORM))


def nearest_plant(
    actor: Actor, near: Pos, crop: str | None, within: int = SOUGHT_WITHIN
) -> Pos | None:
    """A cell of the nearest field, whatever grows there: the next may be a neighbour's.

    With no crop named, beds go before cane or berries, which may be wild, unless those are at
    the very place. What is known to be a neighbour's does not count.
    """
    searches = [(signs_of_a_field(crop), within)]
    if crop is None:
        searches.insert(0, (BEDS, BORDER if actor.terrain.name(near) in BY_FORM else within))
    for names, radius in searches:
        mask = actor.data.blocks.mask(names)
        for block in blocks_around(actor.terrain, mask, near, radius, UP_AND_DOWN):
            if not actor.grid.protection.holding_at(block):
                return cell_of(actor.terrain, block)
    return None


def place_meant(actor: Actor, near: Pos, crop: str | None) -> Pos:
    """A cell of the nearest field. If that lacks the crop and is not beside the place, or if
    there is none, of the bot's own."""
    holdings.check(actor, near, "field")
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
    holdings.check_none_near(actor, near, "field", SOUGHT_WITHIN)
    reason = FarmReason.NO_CROP if crop else FarmReason.NO_FIELD
    raise Failure(reason, near, item, radius=SOUGHT_WITHIN)


def saplings_near(actor: Actor, near: Pos, radius: int = SOUGHT_WITHIN // 2) -> list[Pos]:
    mask = actor.data.blocks.mask(
        it for it in actor.data.block_tags["saplings"] if "azalea" not in it
    )
    return blocks_around(actor.terrain, mask, near, radius, UP_AND_DOWN)


async def go_to_field(actor: Actor, near: Pos, crop: str | None) -> Field:
    """Get the one that is meant into view."""
    await bring_into_view(actor, near)
    await fenced.look_for_fences(actor)
    middle = place_meant(actor, near, crop)
    await bring_into_view(actor, middle)
    await fenced.look_for_fences(actor, afresh=False)
    holdings.note_work(actor, middle, "field")
    return field_at(actor, middle)


async def bring_into_view(actor: Actor, place: Pos) -> None:
    if math.dist(place[::2], actor.feet[::2]) > SOUGHT_WITHIN:
        with actor.routine.unless(lambda: math.dist(place, actor.feet) < SOUGHT_WITHIN / 2):
            await go_to(actor, (place[0], None, place[2]))


def field_at(actor: Actor, middle: Pos) -> Field:
    field = Field(middle, {}, [])
    for cell in field_cells(actor.grid, middle):
        if plant := plant_at(actor.terrain, cell):
            field.plants[cell] = plant
        elif actor.terrain.name(cell) == "air":
            field.bare.append(cell)
    return field


def free_beds(actor: Actor, field: Field) -> list[Pos]:
    """Its bare farmland, but for where a fruit is to lie, and the bot's own bare rows."""
    kept = {cell for plot in actor.landmarks.plots.values() for cell in plot.margins}
    stems = (cell for cell, plant in field.plants.items() if plant.habit is Habit.STEM)
    kept.update(beside(stem, side) for stem in stems for side in SIDES)
    return [cell for cell in field.bare if cell not in kept]

"""The field that an order means: the plants that stand together nearest to a place."""

import math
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
_GAP = 6  # blocks from one plant to the next, across a path or a ditch
_TILLED = (Substrate.FARMLAND, Substrate.SOUL_SAND)


class FarmReason(BaseReason):
    NO_FIELD = Remedy.GIVE_UP
    NO_CROP = Remedy.GIVE_UP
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


def nearest_plant(actor: Actor, near: Pos, crop: str | None) -> Pos | None:
    """With no crop named, what is tilled goes before cane or berries, which may be wild."""
    tilled = [form for form, plant in BY_FORM.items() if plant.ground in _TILLED]
    for names in [PLANTS[crop].forms] if crop else [[*tilled, "farmland"], list(BY_FORM)]:
        mask = actor.data.blocks.mask(names)
        if found := blocks_around(actor.terrain, mask, near, SOUGHT_WITHIN, _UP_AND_DOWN):
            over = actor.terrain.name(found[0]) == "farmland"
            return beside(found[0], Face.UP) if over else found[0]
    return None


def saplings_near(actor: Actor, near: Pos, radius: int = SOUGHT_WITHIN // 2) -> list[Pos]:
    mask = actor.data.blocks.mask(
        it for it in actor.data.block_tags["saplings"] if "azalea" not in it
    )
    return blocks_around(actor.terrain, mask, near, radius, _UP_AND_DOWN)


async def go_to_field(actor: Actor, near: Pos, crop: str | None) -> Field:
    """Get it into view. With none near, the bot's own is meant."""
    middle = await _nearest_in_view(actor, near, crop)
    own = (at for at, plot in actor.landmarks.plots.items() if crop in (None, plot.crop))
    if middle is None and (plot := min(own, key=lambda at: math.dist(at, near), default=None)):
        middle = await _nearest_in_view(actor, plot, crop)
    if middle is None:
        reason = FarmReason.NO_CROP if crop else FarmReason.NO_FIELD
        raise Failure(reason, near, crop and PLANTS[crop].produce, radius=SOUGHT_WITHIN)
    await fenced.look_for_fences(actor)
    return field_at(actor, middle)


async def bring_into_view(actor: Actor, place: Pos) -> None:
    if math.dist(place[::2], actor.feet[::2]) > SOUGHT_WITHIN:
        with actor.routine.unless(lambda: math.dist(place, actor.feet) < SOUGHT_WITHIN / 2):
            await go_to(actor, (place[0], None, place[2]))


async def _nearest_in_view(actor: Actor, near: Pos, crop: str | None) -> Pos | None:
    await bring_into_view(actor, near)
    return nearest_plant(actor, near, crop)


def field_at(actor: Actor, middle: Pos) -> Field:
    """What lies behind another fence is another field."""
    terrain, (x, y, z) = actor.terrain, middle
    low = x0, y0, z0 = x - SOUGHT_WITHIN, y - _UP_AND_DOWN, z - SOUGHT_WITHIN
    high = x + SOUGHT_WITHIN + 1, y + _UP_AND_DOWN + 1, z + SOUGHT_WITHIN + 1
    farmed = actor.data.blocks.mask([*BY_FORM, "farmland"]).take(terrain.region(low, high))
    farmed[1:] &= ~farmed[:-1]  # only the soil or the root of each
    joined = _joined_to_the_middle(np.logical_or.reduce(farmed))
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


def _joined_to_the_middle(spots: Mask) -> Mask:
    joined = np.zeros_like(spots)
    joined[SOUGHT_WITHIN, SOUGHT_WITHIN] = True
    while True:
        near = joined.copy()
        for grown in (near, near.T):
            for _ in range(_GAP):
                grown[1:] |= grown[:-1].copy()
                grown[:-1] |= grown[1:].copy()
        if not (near & spots & ~joined).any():
            return joined
        joined |= near & spots


def free_beds(actor: Actor, field: Field) -> list[Pos]:
    """Its bare farmland, but for where a fruit is to lie, and the bot's own bare rows."""
    kept = {cell for plot in actor.landmarks.plots.values() for cell in plot.margins}
    stems = (cell for cell, plant in field.plants.items() if plant.habit is Habit.STEM)
    kept.update(beside(stem, side) for stem in stems for side in SIDES)
    return [cell for cell in field.bare if cell not in kept]

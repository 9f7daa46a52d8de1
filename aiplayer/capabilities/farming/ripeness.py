"""What the terrain shows of a plant: whether it is ripe, and what there is to take of it."""

from functools import lru_cache

import numpy as np

from aiplayer.capabilities.farming.plants import BY_FORM, PLANTS, Habit, Plant, last_age
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.search import Mask
from aiplayer_world.terrain import Terrain

_ON_A_CACTUS = "cactus_flower"  # stops its growth


@lru_cache(maxsize=4)
def ripe(data: GameData) -> Mask:
    """By state, whether it is a crop or a bush at its last age."""
    blocks = data.blocks
    mask = np.zeros(len(blocks.type_of), np.bool_)
    for crop, plant in PLANTS.items():
        if plant.habit in (Habit.ANNUAL, Habit.BUSH):
            mask |= blocks.mask([crop]) & blocks.where("age", last_age(data, crop))
    return mask


def plant_at(terrain: Terrain, cell: Pos) -> Plant | None:
    """A stalk is where its root is."""
    plant = BY_FORM.get(terrain.name(cell))
    if (
        plant
        and plant.habit is Habit.STALK
        and terrain.name(beside(cell, Face.DOWN)) in plant.forms
    ):
        return None
    return plant


def ripe_part(data: GameData, terrain: Terrain, cell: Pos) -> Pos | None:
    """The block to break or pick. A pumpkin that no stem holds may be an ornament."""
    if (plant := plant_at(terrain, cell)) is None:
        return None
    if plant.habit is Habit.STALK:
        above = beside(cell, Face.UP)
        return above if terrain.name(above) in (plant.block, _ON_A_CACTUS) else None
    if plant.habit is Habit.STEM:
        side = terrain.properties(cell).get("facing")
        fruit = beside(cell, Face[side.upper()]) if side else None
        return fruit if fruit and terrain.name(fruit) == plant.fruit else None
    return cell if ripe(data)[terrain.get(*cell)] else None


def ticks_to_ripen(data: GameData, terrain: Terrain, cell: Pos, plant: Plant) -> float:
    """On average. A cell that is yet to be sown takes the whole time."""
    if ripe_part(data, terrain, cell):
        return 0
    if plant.habit is Habit.STALK or terrain.name(cell) != plant.block:
        return plant.ticks
    stages = int(last_age(data, plant.block)) + (plant.habit is Habit.STEM)
    return plant.ticks * (1 - int(terrain.properties(cell)["age"]) / stages)

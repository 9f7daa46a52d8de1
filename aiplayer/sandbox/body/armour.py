"""What the armour that a player wears takes off a hit, and its wear."""

from aiplayer.sandbox.body.damage import after_armour
from aiplayer.sandbox.items.backpack import ARMOUR, Backpack
from aiplayer_world.gamedata import GameData


def absorb(data: GameData, backpack: Backpack, amount: float) -> float:
    """What is left of a hit. Each piece wears by a quarter of it."""
    points = toughness = 0.0
    for index in ARMOUR:
        if (piece := backpack.slots[index]) and (item := data.items.by_name[piece.item]).armour:
            points += item.armour.points
            toughness += item.armour.toughness
            backpack.wear(index, max(1, int(amount / 4)))
    return after_armour(amount, points, toughness)

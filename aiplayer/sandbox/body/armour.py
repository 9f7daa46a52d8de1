"""What the armour that a player wears takes off a hit, and its wear."""

from aiplayer.sandbox.body.damage import after_armour
from aiplayer.sandbox.items.backpack import ARMOUR, Backpack
from aiplayer_world.gamedata import GameData

# What a level is worth, and against which causes. Plain Protection is worth 1 against all.
_SPECIALISED = {
    "fire_protection": (2, ("lava", "inFire", "onFire", "hotFloor")),
    "blast_protection": (2, ("explosion.player", "badRespawnPoint")),
    "projectile_protection": (2, ("arrow", "trident")),
    "feather_falling": (3, ("fall",)),
}
_UNPROTECTED = ("starve", "outOfWorld", "sonic_boom")
_MOST_PROTECTION = 20


def absorb(data: GameData, backpack: Backpack, amount: float) -> float:
    """What is left of a hit. Each piece wears by a quarter of it."""
    points = toughness = 0.0
    for index in ARMOUR:
        if (piece := backpack.slots[index]) and (item := data.items.by_name[piece.item]).armour:
            points += item.armour.points
            toughness += item.armour.toughness
            backpack.wear(index, max(1, int(amount / 4)))
    return after_armour(amount, points, toughness)


def let_through_by_enchantments(backpack: Backpack, cause: str) -> float:
    """The share of a hit that the kinds of Protection leave."""
    if cause in _UNPROTECTED:
        return 1.0
    worth = {name: each for name, (each, causes) in _SPECIALISED.items() if cause in causes}
    worth["protection"] = 1
    worn = filter(None, (backpack.slots[index] for index in ARMOUR))
    total = sum(worth.get(name, 0) * level for piece in worn for name, level in piece.enchantments)
    return 1 - min(max(total, 0), _MOST_PROTECTION) / 25

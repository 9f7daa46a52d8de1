"""Item types, with what makes one a tool, a weapon, armour, a food or a fuel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tool:
    kind: str  # pickaxe, axe, shovel, hoe, sword or shears
    material: str  # as in the item's name; empty for shears
    tier: int  # wood and gold 0, stone and copper 1, iron 2, diamond 3, netherite 4
    speed: float  # on the blocks that it is made for


@dataclass(frozen=True, slots=True)
class Food:
    nutrition: int
    saturation: float  # points gained, not the multiplier
    harmful: bool = False  # it may poison, sicken or teleport the eater


@dataclass(frozen=True, slots=True)
class Armour:
    slot: str  # head, chest, legs or feet
    points: int
    toughness: float


@dataclass(frozen=True, slots=True)
class ItemType:
    id: int
    name: str
    display_name: str
    stack_size: int = 64
    durability: int = 0
    tool: Tool | None = None
    food: Food | None = None
    fuel_ticks: int = 0
    remainder: str | None = None  # what stays in the grid or the fuel slot once it is used up
    block: str | None = None  # what it places
    attack_damage: float = 1.0  # of a charged blow, the bare hand's point included
    attack_speed: float = 4.0  # charged blows a second
    armour: Armour | None = None


_PLAIN = ItemType(0, "air", "Air")


class Items:
    def __init__(self, types: Sequence[ItemType]) -> None:
        self.types = tuple(types)
        self.by_name: Mapping[str, ItemType] = {item.name: item for item in types}

    def of(self, name: str | None) -> ItemType:
        """An empty hand, and a mod's item that the data lacks, are good for nothing."""
        return self.by_name.get(name or "", _PLAIN)

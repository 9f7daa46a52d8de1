"""What a cell of a blueprint should hold, and the next thing to do about each state found there."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from aiplayer_pathfinding.materials import EMPTY, FLOOR, SOLID, materials
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Face
from aiplayer_world.search import Mask

TILLABLE = ("dirt", "grass_block", "coarse_dirt", "dirt_path")
_WEEDS = """
    grass short_grass tall_grass fern large_fern dead_bush bush firefly_bush short_dry_grass
    tall_dry_grass leaf_litter wildflowers pink_petals brown_mushroom red_mushroom snow vine
    glow_lichen moss_carpet pale_moss_carpet pale_hanging_moss crimson_roots warped_roots
    nether_sprouts sunflower lilac rose_bush peony
"""


class Need(IntEnum):
    NONE = 0
    DIG = 1
    PLACE = 2
    TILL = 3
    POUR = 4
    SHUT = 5
    WAIT = 6  # for water to flow in
    TAKEN = 7  # by something that is not wild, and so is somebody's


Rules = list[tuple[Mask, Need]]  # the first that fits a state holds


@lru_cache(maxsize=4)
def weeds(data: GameData) -> Mask:
    """By state: what grows or lies by itself, and may be cleared from a site."""
    names = [*_WEEDS.split(), *data.block_tags["small_flowers"] - {"wither_rose"}]
    return data.blocks.mask(names) | materials(data).wild_leaves


def _wild(data: GameData) -> Mask:
    return materials(data).natural | weeds(data)


def _flagged(data: GameData, flag: int) -> Mask:
    return (materials(data).flags & flag).astype(np.bool_)


def _firm(data: GameData) -> Mask:
    return _flagged(data, FLOOR) & ~materials(data).foliage


def _named(data: GameData, name: str) -> Mask:
    return data.blocks.mask(data.block_tags[name[1:]] if name.startswith("#") else [name])


def _to_place(data: GameData) -> Rules:
    return [(_flagged(data, EMPTY), Need.PLACE), (_wild(data), Need.DIG)]


@dataclass(frozen=True)
class Wanted(ABC):
    item: str | None = None  # or a family such as "#planks": what it is made of

    @abstractmethod
    def rules(self, data: GameData) -> Rules:
        """A state that none of them fits is `TAKEN`."""


@lru_cache(maxsize=64)
def needs_by_state(data: GameData, want: Wanted) -> NDArray[np.uint8]:
    masks, needs = zip(*want.rules(data), strict=True)
    table: NDArray[np.uint8] = np.select(masks, needs, Need.TAKEN).astype(np.uint8)
    return table


@dataclass(frozen=True)
class Clear(Wanted):
    """Free of what is wild, or of one kind of it. What somebody has put there is left."""

    of: Literal["all", "solids", "leaves"] = "all"

    def rules(self, data: GameData) -> Rules:
        kinds = materials(data)
        unwanted = {
            "all": _wild(data),
            "solids": kinds.natural & _flagged(data, SOLID),
            "leaves": kinds.wild_leaves,
        }[self.of]
        return [(unwanted, Need.DIG), (~unwanted, Need.NONE)]


@dataclass(frozen=True)
class Ground(Wanted):
    """Any firm floor or, for a plant, one of some soils."""

    soils: tuple[str, ...] = ()

    def rules(self, data: GameData) -> Rules:
        met = data.blocks.mask(self.soils) if self.soils else _firm(data)
        return [(met, Need.NONE), *_to_place(data)]


@dataclass(frozen=True)
class Footing(Wanted):
    """Under a block that has yet to be placed. A hollow under sound ground is left alone."""

    def rules(self, data: GameData) -> Rules:
        empty = _flagged(data, EMPTY)
        return [(empty, Need.PLACE), (~empty, Need.NONE)]


@dataclass(frozen=True)
class Wall(Wanted):
    """Any whole block that is built."""

    def rules(self, data: GameData) -> Rules:
        return [(_firm(data) & ~materials(data).natural, Need.NONE), *_to_place(data)]


@dataclass(frozen=True)
class Block(Wanted):
    """The item's own block, shut if it opens. One with a `facing` faces as its placer looks."""

    facing: Face | None = None

    def rules(self, data: GameData) -> Rules:
        assert self.item is not None
        blocks = data.blocks
        met = _named(data, self.item) | blocks.mask([f"wall_{self.item}"])
        if self.facing is not None:  # a gate turns about when it is opened from behind
            ways = (self.facing, self.facing.opposite)
            met &= np.any([blocks.where("facing", way.name.lower()) for way in ways], axis=0)
        return [(met & blocks.where("open", "true"), Need.SHUT), (met, Need.NONE), *_to_place(data)]


@dataclass(frozen=True)
class Farmland(Wanted):
    item: str = "dirt"

    def rules(self, data: GameData) -> Rules:
        mask = data.blocks.mask
        return [(mask(["farmland"]), Need.NONE), (mask(TILLABLE), Need.TILL), *_to_place(data)]


@dataclass(frozen=True)
class Water(Wanted):
    """Poured from the bucket that is its item. With none, it flows in from the next cell."""

    def rules(self, data: GameData) -> Rules:
        blocks = data.blocks
        met = blocks.mask(["water"])
        if self.item:
            met &= blocks.fluid_level == 0
        return [
            (met | blocks.mask(["ice"]), Need.NONE),  # it has frozen, and thaws by itself
            (_wild(data), Need.DIG),
            (_flagged(data, EMPTY), Need.POUR if self.item else Need.WAIT),
        ]

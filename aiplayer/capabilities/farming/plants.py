"""The plants that can be farmed: what each is sown from, what it gives, and how long that takes."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from aiplayer_world.gamedata import GameData
from aiplayer_world.ticks import MINUTE

FieldCrop = Literal[
    "wheat",
    "carrots",
    "potatoes",
    "beetroots",
    "melon_stem",
    "pumpkin_stem",
    "sugar_cane",
    "bamboo",
    "cactus",
    "nether_wart",
]
Crop = Literal[FieldCrop, "sweet_berry_bush", "cocoa"]


class Habit(Enum):
    ANNUAL = "is broken, and sown again"
    STEM = "stays, and its fruit is broken"
    STALK = "is cut above its root"
    BUSH = "is picked"


class Substrate(Enum):
    """Each is written as the blocks that serve."""

    FARMLAND = ("farmland",)
    EARTH = ("grass_block", "dirt", "coarse_dirt", "podzol")
    SAND = ("sand", "red_sand")
    BANK = (*EARTH, *SAND)  # with water beside it
    SOUL_SAND = ("soul_sand",)
    JUNGLE_LOG = ("jungle_log", "jungle_wood", "stripped_jungle_log", "stripped_jungle_wood")


@dataclass(frozen=True, slots=True)
class Plant:
    block: Crop
    seed: str
    produce: str
    habit: Habit
    ground: Substrate
    minutes: float  # from sowing to harvest on average, in rows on wet soil
    gives: float  # of its produce, less what is sown again
    words: str  # by any of which an order names it, with spaces between

    @property
    def ticks(self) -> float:
        return self.minutes * MINUTE

    @property
    def forms(self) -> tuple[str, ...]:
        """The blocks that it can be."""
        if self.habit is Habit.STEM:
            return self.block, f"attached_{self.block}"
        return ("bamboo", "bamboo_sapling") if self.block == "bamboo" else (self.block,)

    @property
    def called_by(self) -> str:
        """The item that names a field of it."""
        return self.fruit if self.habit is Habit.STEM else self.produce

    @property
    def fruit(self) -> str:
        return self.block.removesuffix("_stem")


_ANNUAL, _STEM = (Habit.ANNUAL, Substrate.FARMLAND), (Habit.STEM, Substrate.FARMLAND)
_WART, _POD = (Habit.ANNUAL, Substrate.SOUL_SAND), (Habit.ANNUAL, Substrate.JUNGLE_LOG)
_BUSH = Habit.BUSH, Substrate.EARTH
# A block gets a random tick in 68 seconds, and in a wet row one in three adds a stage.
_ALL = (
    Plant("wheat", "wheat_seeds", "wheat", *_ANNUAL, 24, 1, "wheat 麦"),
    Plant("carrots", "carrot", "carrot", *_ANNUAL, 24, 2.7, "carrot 萝卜"),
    Plant("potatoes", "potato", "potato", *_ANNUAL, 24, 2.7, "potato 土豆 马铃薯"),
    Plant("beetroots", "beetroot_seeds", "beetroot", *_ANNUAL, 15, 1, "beet 甜菜"),
    Plant("melon_stem", "melon_seeds", "melon_slice", *_STEM, 30, 5, "melon 西瓜"),
    Plant("pumpkin_stem", "pumpkin_seeds", "pumpkin", *_STEM, 30, 1, "pumpkin 南瓜"),
    Plant(
        "sugar_cane", "sugar_cane", "sugar_cane", Habit.STALK, Substrate.BANK, 18, 1, "cane 甘蔗"
    ),
    Plant("bamboo", "bamboo", "bamboo", Habit.STALK, Substrate.EARTH, 10, 3, "bamboo 竹"),
    Plant("cactus", "cactus", "cactus", Habit.STALK, Substrate.SAND, 18, 1, "cact 仙人掌"),
    Plant("nether_wart", "nether_wart", "nether_wart", *_WART, 34, 2, "wart 疣"),
    Plant("sweet_berry_bush", "sweet_berries", "sweet_berries", *_BUSH, 17, 2.5, "berr 浆果"),
    Plant("cocoa", "cocoa_beans", "cocoa_beans", *_POD, 11, 2, "cocoa 可可"),
)
PLANTS: dict[str, Plant] = {plant.block: plant for plant in _ALL}
BY_FORM = {form: plant for plant in _ALL for form in plant.forms}


def last_age(data: GameData, crop: str) -> str:
    return dict(data.blocks.by_name[crop].properties)["age"][-1]


def crop_named(words: str | None) -> Crop | None:
    named = (it.block for it in _ALL if any(word in (words or "") for word in it.words.split()))
    return next(named, None)

"""What the bot is doing just now. A capability may add stages, in an enum of its own."""

from enum import Flag, StrEnum, auto
from typing import Self


class Trait(Flag):
    NONE = 0
    PATIENT = auto()  # it has a deadline, so standing still is no stall
    ENGROSSING = auto()  # a chore that broke in would spill a grid, or leave goods lying
    GIVES_WAY = auto()  # it only waits, so an order from the queue may be done meanwhile


class BaseStage(StrEnum):
    """The value is how records name it. Its words are under `stages` in a texts file."""

    traits: Trait

    def __new__(cls, name: str, traits: Trait = Trait.NONE) -> Self:
        stage = str.__new__(cls, name)
        stage._value_, stage.traits = name, traits
        return stage


class Stage(BaseStage):
    IDLE = "idle"
    PLANNING = "planning"
    PROSPECTING = "prospecting"
    EXPLORING = "exploring"
    APPROACHING = "approaching"
    DIGGING = "digging"
    COLLECTING = "collecting"
    CRAFTING = "crafting", Trait.ENGROSSING
    SMELTING = "smelting"
    PACKING = "packing", Trait.ENGROSSING
    RETURNING = "returning"
    HANDING_OVER = "handing over", Trait.ENGROSSING
    ESCAPING = "escaping"
    HUNTING = "hunting"
    FIGHTING = "fighting"
    FLEEING = "fleeing"
    EATING = "eating"
    RESTING = "resting", Trait.PATIENT
    SALVAGING = "fetching what I dropped"
    TIDYING = "tidying up"
    FILLING = "filling", Trait.ENGROSSING
    HARVESTING = "harvesting"
    AT_CHEST = "at a chest", Trait.ENGROSSING
    FOLLOWING = "following", Trait.PATIENT
    WAITING = "waiting", Trait.PATIENT
    BUILDING = "building"

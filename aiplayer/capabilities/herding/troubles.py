"""What can go wrong with a herd, and what the bot may be doing with one."""

from aiplayer.skills.failure import BaseReason, Remedy
from aiplayer.skills.stage import BaseStage, Trait


class HerdReason(BaseReason):
    NO_HERD = Remedy.OTHER_SOURCE
    NO_PENNED_HERD = Remedy.GIVE_UP
    NOT_IN_THIS_PEN = Remedy.GIVE_UP
    EMPTY_PEN = Remedy.GIVE_UP
    NO_ANIMALS = Remedy.GIVE_UP
    NO_PAIR = Remedy.GIVE_UP
    NOT_IN_THE_MOOD = Remedy.GIVE_UP
    ALL_SHORN = Remedy.GIVE_UP
    NONE_OF_THAT_COLOUR = Remedy.GIVE_UP
    NO_EGGS = Remedy.GIVE_UP
    NO_WILD_ONES = Remedy.GIVE_UP
    WILL_NOT_FOLLOW = Remedy.GIVE_UP
    NOT_BETWEEN_PENS = Remedy.GIVE_UP
    NO_PET = Remedy.GIVE_UP
    GATELESS_PEN = Remedy.GIVE_UP
    NO_GATE = Remedy.GIVE_UP


class HerdStage(BaseStage):
    LEADING = "leading animals", Trait.PATIENT
    FEEDING = "feeding animals", Trait.PATIENT
    AT_THE_GATE = "at the gate", Trait.PATIENT

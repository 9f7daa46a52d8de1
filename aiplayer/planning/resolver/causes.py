"""The kinds of reason for which an item cannot be had."""

from enum import StrEnum


class Cause(StrEnum):
    """From the one that the owner can most easily do something about."""

    PEACEFUL = "peaceful"
    DIMENSION = "dimension"
    CREATURE = "creature"
    HANDIWORK = "handiwork"
    SILK_TOUCH = "silk_touch"
    LOOT = "loot"
    NO_SOURCE = "no_source"
    CREATIVE = "creative"

"""The farm animals: what they eat, and how they breed and follow food."""

_SEEDS = ("wheat", "melon", "pumpkin", "beetroot", "torchflower")
FODDER = {  # the commonest first
    "cow": ("wheat",),
    "sheep": ("wheat",),
    "pig": ("carrot", "potato", "beetroot"),
    "chicken": (*(f"{plant}_seeds" for plant in _SEEDS), "pitcher_pod"),
}
ANY_FODDER = frozenset().union(*FODDER.values())

TEMPT_RANGE = 10  # blocks from a player who holds its food
CALM_TICKS = 100  # in which one that has lost its lure heeds no other
MATING_RANGE = 8
LOVE_TICKS = 600
REST_TICKS = 6000  # before a parent can be fed again
CHILDHOOD_TICKS = 24000

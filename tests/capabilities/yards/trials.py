from aiplayer.capabilities.yards.jobs import BuildField, BuildPen
from tests.support.trials import Trial

_KIT = """
gamerule randomTickSpeed 0
give Bot oak_fence 16
give Bot oak_fence_gate
give Bot torch 5
"""
_FENCED = {"oak_fence": 15, "oak_fence_gate": 1, "torch": 4}

TRIALS = (
    Trial(BuildPen(width=3, length=3), _KIT, {"placed": _FENCED}),
    Trial(
        BuildField(width=3, length=3),
        f"{_KIT}give Bot water_bucket\ngive Bot wooden_hoe\ngive Bot wheat_seeds 8",
        {"placed": {"water": 1, "farmland": 8, "wheat": 8}, "inventory": {"bucket": 1}},
    ),
)

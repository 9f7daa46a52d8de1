from aiplayer.capabilities.yards.jobs import BuildField, BuildPen
from tests.support.trials import Trial

_KIT = "give Bot oak_fence 15\ngive Bot oak_fence_gate\ngive Bot torch 4"
_FENCED = {"oak_fence": 15, "oak_fence_gate": 1, "torch": 4}

TRIALS = (
    Trial(BuildPen(width=3, length=3), _KIT, {"placed": _FENCED}),
    Trial(
        BuildField(width=3, length=3),
        f"{_KIT}\ngive Bot water_bucket\ngive Bot wooden_hoe",
        {"placed": {**_FENCED, "water": 1, "farmland": 8}, "inventory": {"bucket": 1}},
    ),
)

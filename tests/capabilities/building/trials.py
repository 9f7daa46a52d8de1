from aiplayer.capabilities.building.jobs import Build, PlaceBlock
from tests.support.trials import Trial

TRIALS = (
    Trial(
        PlaceBlock(item="cobblestone", at=(9, 64, 2)),
        "give Bot cobblestone 3",
        {"built": {(9, 64, 2): "cobblestone"}, "inventory": {"cobblestone": 2}},
    ),
    Trial(
        Build(),
        "give Bot oak_planks 128\ngive Bot oak_door\ngive Bot torch",
        {"placed": {"oak_door": 2}, "inventory": {"oak_door": 0, "torch": 0}},
    ),
)

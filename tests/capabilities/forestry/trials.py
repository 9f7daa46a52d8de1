from aiplayer.capabilities.forestry.jobs import FellTrees, MakeTreeFarm, PlantTrees, TendTrees
from tests.support.trials import Trial

FOOT = (25, 64, 0)
STILL = "gamerule randomTickSpeed 0\ntp Owner 23 64 3\n"


def tree(x, z, wood="oak", height=4):
    top = 63 + height
    return (
        f"fill {x - 2} {top - 1} {z - 2} {x + 2} {top} {z + 2} {wood}_leaves[distance=1]\n"
        f"fill {x - 1} {top + 1} {z - 1} {x + 1} {top + 1} {z + 1} {wood}_leaves[distance=1]\n"
        f"fill {x} 64 {z} {x} {top} {z} {wood}_log\n"
    )


OAK = STILL + tree(25, 0) + "give Bot iron_axe\n"
SAPLING = {FOOT: "oak_sapling[stage=0]"}

TRIALS = (
    Trial(FellTrees(at=FOOT, keep=True), OAK, {"built": {}, "inventory": {"oak_log": 4}}),
    Trial(
        PlantTrees(at=FOOT),
        STILL + "give Bot birch_sapling 2\ntp Owner 17 64 7",  # well away from every stand
        {"placed": {"birch_sapling": 2}},
    ),
    Trial(MakeTreeFarm(at=FOOT), STILL + "give Bot oak_sapling", {"placed": {"oak_sapling": 1}}),
    Trial(
        TendTrees(at=FOOT),
        OAK + "give Bot oak_sapling",
        {"built": SAPLING, "inventory": {"oak_log": 4}},
    ),
)

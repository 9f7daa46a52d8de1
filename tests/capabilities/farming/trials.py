from aiplayer.capabilities.farming.jobs import HarvestField, SowSeeds, TendFarm, UseBoneMeal
from tests.support.trials import Trial

BEDS = """\
gamerule randomTickSpeed 0
fill 24 63 0 26 63 0 farmland[moisture=7]
setblock 23 63 0 water
tp Owner 22 64 3
"""
BEETS = BEDS + "fill 24 64 0 26 64 0 beetroots[age=3]\nsetblock 25 64 0 beetroots[age=2]"
RESOWN = {(24, 64, 0): "beetroots[age=0]", (26, 64, 0): "beetroots[age=0]"}
AT = (24, 64, 0)

TRIALS = (
    Trial(
        HarvestField(at=AT, keep=True),
        BEETS,
        {"built": RESOWN, "dug": {}, "inventory": {"beetroot": 2}},
    ),
    Trial(
        SowSeeds(at=AT),
        BEDS + "give Bot carrot 5",
        {"placed": {"carrots": 3}, "inventory": {"carrot": 2}},
    ),
    Trial(
        UseBoneMeal(at=AT),
        BEDS + "fill 24 64 0 26 64 0 wheat[age=5]\ngive Bot bone_meal 5",
        {"inventory": {"bone_meal": 2}},
    ),
    Trial(TendFarm(at=AT), BEETS, {"built": RESOWN, "dug": {}, "inventory": {"beetroot": 2}}),
)

from aiplayer.capabilities.tidying.jobs import ClearFurnaces
from tests.support.trials import Trial

STOPPED = """
tp Bot 30 64 0
tp Owner 27 64 0
give Bot stone_pickaxe
give Bot furnace 2
give Bot raw_iron 4
give Bot coal 2
msg Bot smelt 4 raw iron
#wait 8
msg Bot stop
"""
TRIALS = (
    Trial(
        ClearFurnaces(),
        STOPPED,
        {"delivered": {"iron_ingot": 4}, "built": {}, "chests": {}},
        words="collect the iron from the furnaces",
    ),
)

from aiplayer.capabilities.open_ended.jobs import GatherOn
from tests.support.trials import Trial

# Its backpack is so full that one boat ends the order.
TRIALS = (
    Trial(
        GatherOn(items=("oak_boat",), until_full=True),
        "tp Bot 14 64 0\ngive Bot paper 2048\ngive Bot oak_planks 12\n"
        "setblock 18 64 0 crafting_table",
        {"delivered": {"oak_boat": 1}},
    ),
)

from aiplayer.capabilities.open_ended.jobs import GatherOn
from tests.support.trials import Trial

# Its backpack is so full that one boat ends the order.
TRIALS = (
    Trial(
        GatherOn(items=("oak_boat",), until_full=True),
        "give Bot paper 2048\ngive Bot oak_planks 12\nsetblock 5 64 0 crafting_table",
        {"delivered": {"oak_boat": 1}},
    ),
)

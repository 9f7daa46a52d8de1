from aiplayer.capabilities.open_ended.jobs import GatherOn
from tests.support.trials import Trial

# Its backpack is so full that one boat ends the order. That goes into a chest, since a bot that
# is killed with a throw in the air has to ask whether it arrived.
SCENE = """\
give Bot paper 2048
give Bot oak_planks 12
setblock 5 64 0 crafting_table
setblock 5 64 3 chest
msg Bot use the chest at 5 64 3"""

TRIALS = (
    Trial(
        GatherOn(items=("oak_boat",), until_full=True),
        SCENE,
        {"chests": {"5 64 3": {"oak_boat": 1}}},
        words="make oak boats until you are full and put them in the chest",
    ),
)

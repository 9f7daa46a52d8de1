from aiplayer.capabilities.sleep.jobs import CloseDoor, Sleep
from tests.support.trials import Trial

TRIALS = (
    Trial(
        Sleep(),
        "time set 13000\ngive Bot white_bed",
        {"night": False, "inventory": {"white_bed": 1}, "built": {}},
    ),
    Trial(
        CloseDoor(),
        "setblock 30 64 0 oak_fence_gate[facing=east,open=true]\ntp Owner 26 64 3",
        {"placed": {"oak_fence_gate": 1}, "dug": {}, "with_owner": True},
        words="close the gate",
    ),
)

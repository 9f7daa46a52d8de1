from aiplayer.capabilities.sleep.jobs import CloseDoor, GoInside, Sleep
from tests.support.trials import Trial

HOUSE = """\
fill 24 63 -3 30 67 3 oak_planks hollow
setblock 24 64 0 oak_door[facing=east,half=lower]
setblock 24 65 0 oak_door[facing=east,half=upper]
tp Owner 28 64 0"""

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
    Trial(GoInside(), HOUSE, {"dug": {}, "with_owner": True}, words="go inside"),
)

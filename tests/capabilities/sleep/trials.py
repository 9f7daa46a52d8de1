from aiplayer.capabilities.sleep.jobs import Sleep
from tests.support.trials import Trial

TRIALS = (
    Trial(
        Sleep(),
        "time set 13000\ngive Bot white_bed",
        {"night": False, "inventory": {"white_bed": 1}, "built": {}},
    ),
)

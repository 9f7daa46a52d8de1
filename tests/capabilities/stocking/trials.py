from aiplayer.capabilities.stocking.jobs import KeepStocked
from tests.support.trials import Trial

TRIALS = (
    Trial(
        KeepStocked(item="torch", count=10),
        """\
        setblock 6 64 0 chest
        item replace block 6 64 0 container.0 with torch 2
        give Bot coal 2
        give Bot stick 2
        msg Bot use the chest at 6 64 0""".replace("        ", ""),
        {"chests": {"6 64 0": {"torch": 10}}, "inventory": {"torch": 0, "coal": 0}},
    ),
)

from aiplayer.capabilities.storage.jobs import DepositChest, LookInChest, WithdrawChest
from tests.support.trials import Trial

CHEST = """\
setblock 9 64 0 chest
item replace block 9 64 0 container.0 with coal 20
give Bot coal 10
msg Bot use the chest at 9 64 0"""

TRIALS = (
    Trial(LookInChest(), CHEST, {"chests": {"9 64 0": {"coal": 20}}, "inventory": {"coal": 10}}),
    Trial(
        WithdrawChest(item="coal", count=5),
        CHEST,
        {"chests": {"9 64 0": {"coal": 15}}, "inventory": {"coal": 15}},
    ),
    Trial(
        DepositChest(item="coal", count=3),
        CHEST,
        {"chests": {"9 64 0": {"coal": 23}}, "inventory": {"coal": 7}},
    ),
)

from aiplayer.capabilities.storage.counting_jobs import CountItems, LookInChest
from aiplayer.capabilities.storage.jobs import (
    DepositChest,
    DiscardStored,
    EmptyChest,
    FillChest,
    WithdrawChest,
)
from tests.support.trials import Trial

CHEST = """\
setblock 9 64 0 chest
item replace block 9 64 0 container.0 with coal 20
give Bot coal 10
msg Bot use the chest at 9 64 0"""
NEARLY_FULL = "\n".join(
    [CHEST, *(f"item replace block 9 64 0 container.{n} with dirt 1" for n in range(1, 27))]
)
UNTOUCHED = {"chests": {"9 64 0": {"coal": 20}}, "inventory": {"coal": 10}}

TRIALS = (
    Trial(LookInChest(), CHEST, UNTOUCHED),
    Trial(CountItems(item="coal"), CHEST, UNTOUCHED),
    Trial(
        WithdrawChest(item="coal", count=5),
        CHEST,
        {"chests": {"9 64 0": {"coal": 15}}, "inventory": {"coal": 15}},
    ),
    Trial(
        EmptyChest(), CHEST, {"chests": {}, "delivered": {"coal": 20}, "inventory": {"coal": 10}}
    ),
    Trial(
        DepositChest(item="coal", count=3),
        CHEST,
        {"chests": {"9 64 0": {"coal": 23}}, "inventory": {"coal": 7}},
    ),
    Trial(DiscardStored(item="coal"), CHEST, {"chests": {}, "inventory": {"coal": 10}}),
    Trial(
        FillChest(item="coal"),
        f"{NEARLY_FULL}\ngive Bot coal 40",
        {"chests": {"9 64 0": {"coal": 64, "dirt": 26}}, "inventory": {"coal": 6}},
    ),
)

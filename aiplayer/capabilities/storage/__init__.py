"""The chests that an owner has allowed, or that an order names."""

from aiplayer.capabilities.storage.counting_jobs import CountItems, LookInChest
from aiplayer.capabilities.storage.jobs import (
    DepositChest,
    DiscardStored,
    EmptyChest,
    FillChest,
    WithdrawChest,
)
from aiplayer.capabilities.storage.sources import Withdrawing
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__,
    jobs=(
        WithdrawChest,
        EmptyChest,
        DepositChest,
        FillChest,
        DiscardStored,
        LookInChest,
        CountItems,
    ),
    sources=(Withdrawing(),),
)

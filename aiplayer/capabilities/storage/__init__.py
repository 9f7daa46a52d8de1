"""The chests that an owner has allowed."""

from aiplayer.capabilities.storage.jobs import DepositChest, LookInChest, WithdrawChest
from aiplayer.capabilities.storage.sources import Withdrawing
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(WithdrawChest, DepositChest, LookInChest), sources=(Withdrawing(),)
)

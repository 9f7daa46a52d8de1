"""The chests that an owner has allowed."""

from aiplayer.capabilities.storage.jobs import DepositChest, WithdrawChest
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(WithdrawChest, DepositChest))

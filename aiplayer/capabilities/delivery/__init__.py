"""Handing goods over, and taking what is thrown."""

from aiplayer.capabilities.delivery.jobs import Give, TakeFromOwner
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(TakeFromOwner,), sub_jobs=(Give,), processes=("settlement:Settling",)
)

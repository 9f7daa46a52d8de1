"""Handing goods over, taking what is thrown, and throwing things away."""

from aiplayer.capabilities.delivery.jobs import Discard, Give, TakeFromOwner
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(TakeFromOwner, Discard), sub_jobs=(Give,), processes=("settlement:Settling",)
)

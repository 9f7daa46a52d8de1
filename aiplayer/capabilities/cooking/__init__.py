"""Furnaces, smokers and campfires."""

from aiplayer.capabilities.cooking.jobs import SmeltAll
from aiplayer.capabilities.cooking.sources import Smelting
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(SmeltAll,), sources=(Smelting(),), processes=("standing_back:StandingBack",)
)

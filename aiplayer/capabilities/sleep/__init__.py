"""Sleeping, so that the night can pass."""

from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(Sleep,), processes=("bedtime:Bedtime",))

"""Keeping a chest stocked, as a standing order."""

from aiplayer.capabilities.stocking.jobs import Stock
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(Stock,))

"""Crops."""

from aiplayer.capabilities.farming.sources import Harvesting
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, sources=(Harvesting(),))

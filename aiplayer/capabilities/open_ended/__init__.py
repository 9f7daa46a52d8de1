"""Gathering with no amount, until the owner or the clock ends it."""

from aiplayer.capabilities.open_ended.jobs import GatherOn
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(GatherOn,))

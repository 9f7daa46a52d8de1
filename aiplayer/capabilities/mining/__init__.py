"""Felling trees, and mining stone and ore."""

from aiplayer.capabilities.mining.sources import Digging
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, sources=(Digging(),))

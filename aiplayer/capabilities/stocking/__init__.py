"""Keeping a chest stocked, as a standing order."""

from aiplayer.capabilities.stocking.jobs import KeepStocked
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(KeepStocked,))

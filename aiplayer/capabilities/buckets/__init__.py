"""Filling buckets."""

from aiplayer.capabilities.buckets.sources import Filling
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, sources=(Filling(),))

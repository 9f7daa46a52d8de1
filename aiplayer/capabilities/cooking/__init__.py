"""Furnaces, smokers and campfires."""

from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__)

"""Crafting in the backpack and at stations."""

from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__)

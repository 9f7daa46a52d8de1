"""Crafting in the backpack and at stations."""

from aiplayer.capabilities.crafting.sources import Crafting
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, sources=(Crafting(),))

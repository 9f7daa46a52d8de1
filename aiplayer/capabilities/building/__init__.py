"""Placing a block, and building a house."""

from aiplayer.capabilities.building.jobs import Build, PlaceBlock
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(PlaceBlock, Build))

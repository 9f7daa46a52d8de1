"""Setting torches about a place, so that no monster can spawn there."""

from aiplayer.capabilities.lighting.jobs import LightArea, PlaceTorches
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(LightArea, PlaceTorches))

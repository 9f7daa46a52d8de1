"""Killing, shearing and milking."""

from aiplayer.capabilities.hunting.jobs import Attack
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(Attack,))

"""Killing, shearing and milking."""

from aiplayer.capabilities.hunting.jobs import Attack
from aiplayer.capabilities.hunting.sources import Fighting, Hunting, Milking, Shearing
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(Attack,), sources=(Hunting(), Fighting(), Shearing(), Milking())
)

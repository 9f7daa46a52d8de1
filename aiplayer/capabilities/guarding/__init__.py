"""Guarding the owner or a base against monsters, and coming to the rescue."""

from aiplayer.capabilities.guarding.jobs import Guard, GuardBase, Rescue
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(Guard, GuardBase, Rescue))

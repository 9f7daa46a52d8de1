"""Reflexes, and recovering from a death."""

from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, processes=("reflexes:Reflexes",))

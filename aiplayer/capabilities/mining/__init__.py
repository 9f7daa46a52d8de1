"""Felling trees, and mining stone and ore."""

from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__)

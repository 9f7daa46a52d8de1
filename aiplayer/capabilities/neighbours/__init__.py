"""Saying whose a field, a pen or a tree is, and that the bot is at the wrong one."""

from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__)

"""Leaving the land tidy: chores that the bot does unbidden, once no order waits."""

from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, processes=("chores:Chores",))

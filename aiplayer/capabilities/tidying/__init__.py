"""Leaving the land tidy: chores that the bot does unbidden, once no order waits."""

from aiplayer.capabilities.tidying.jobs import ClearFurnaces
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(ClearFurnaces,), processes=("chores:Chores",))

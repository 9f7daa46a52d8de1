"""Sorting chests, like with like."""

from aiplayer.capabilities.sorting.jobs import SortChests
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(SortChests,), processes=("putting_back:PuttingBack",))

"""A made-up capability, which the registry lacks: string from tripwires."""

from aiplayer.jobs.registry import Capability
from tests.jobs.tripwires.sources import Disarming

CAPABILITY = Capability(__name__, sources=(Disarming(),))

"""Sleeping, so that the night can pass, and spending it indoors with the door shut."""

from aiplayer.capabilities.sleep.jobs import CloseDoor, GoInside, Sleep
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__,
    jobs=(Sleep, CloseDoor, GoInside),
    processes=("bedtime:Bedtime", "insomnia:Insomnia", "indoors:Indoors"),
)

"""The bot's own gear: making it, putting it on, and borrowing it from a chest."""

from aiplayer.capabilities.gear.jobs import Equip, ReturnGear, Wear
from aiplayer.capabilities.gear.shedding import PutBack, TakeOff
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(Equip, Wear, TakeOff, ReturnGear, PutBack), processes=("arming:Arming",)
)

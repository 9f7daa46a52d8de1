"""The bot's own gear: making it, putting it on, and borrowing it from a chest."""

from aiplayer.capabilities.gear.jobs import Equip, ReturnGear, Wear
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(__name__, jobs=(Equip, Wear, ReturnGear), processes=("arming:Arming",))

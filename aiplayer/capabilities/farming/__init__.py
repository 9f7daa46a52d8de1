"""Crops: harvesting, sowing, bone meal, and growing what cannot be found."""

from aiplayer.capabilities.farming.jobs import HarvestField, SowSeeds, TendFarm, UseBoneMeal
from aiplayer.capabilities.farming.sources import Growing, Harvesting
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__,
    jobs=(HarvestField, SowSeeds, UseBoneMeal, TendFarm),
    sources=(Harvesting(), Growing()),
)

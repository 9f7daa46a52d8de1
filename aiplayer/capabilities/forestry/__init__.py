"""Trees: felling those that the owner means, planting, and a tree farm."""

from aiplayer.capabilities.forestry.jobs import FellTrees, MakeTreeFarm, PlantTrees, TendTrees
from aiplayer.capabilities.forestry.sources import TreeFarming
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__, jobs=(FellTrees, PlantTrees, MakeTreeFarm, TendTrees), sources=(TreeFarming(),)
)

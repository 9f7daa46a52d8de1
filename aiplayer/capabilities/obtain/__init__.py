"""Getting any item, by whatever chain of steps it takes."""

from aiplayer.capabilities.obtain import jobs
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__,
    jobs=(
        jobs.MakeItem,
        jobs.GatherTree,
        jobs.GatherStone,
        jobs.CraftInventory,
        jobs.CraftStation,
        jobs.Smelt,
        jobs.FillWater,
    ),
    sub_jobs=(jobs.Obtain,),
)

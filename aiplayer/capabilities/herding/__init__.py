"""Keeping farm animals: leading them in, breeding, shearing, milking, eggs and culling."""

from aiplayer.capabilities.herding.jobs import (
    Breed,
    CollectProduce,
    CountAnimals,
    Cull,
    CullSome,
    LeadAnimals,
    Shear,
    TendAnimals,
)
from aiplayer.capabilities.herding.sources import Culling, HerdProduce
from aiplayer.jobs.registry import Capability

CAPABILITY = Capability(
    __name__,
    jobs=(Breed, Shear, CollectProduce, Cull, CullSome, CountAnimals, LeadAnimals, TendAnimals),
    sources=(Culling(), HerdProduce()),
)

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
from tests.support.pens import PEN, herd
from tests.support.trials import Trial

STILL = "{NoAI:1b}"
EGGS = 'summon item 10 64 2 {Item:{id:"egg",count:3}}'

TRIALS = (
    Trial(Breed(mob="cow"), f"give Bot wheat 2{PEN}{herd('cow', 2)}", {"born": {"cow": 1}}),
    Trial(Shear(), "give Bot shears\nsummon sheep 3 64 0 {NoAI:1b}", {"killed": {}}),
    Trial(
        CollectProduce(produce="eggs"),
        f"tp Bot -30 64 0{PEN}{herd('chicken', 1, STILL)}{EGGS}",
        {"delivered": {"egg": 3}, "built": {}},
    ),
    Trial(
        Cull(mob="pig"), f"give Bot iron_axe{PEN}{herd('pig', 3, STILL)}", {"killed": {"pig": 1}}
    ),
    Trial(
        CullSome(mob="pig"),
        f"give Bot iron_axe{PEN}{herd('pig', 4, STILL)}",
        {"killed": {"pig": 1}},
    ),
    Trial(CountAnimals(), f"tp Bot -45 64 0{PEN}{herd('pig', 2, STILL)}", {"built": {}}),
    Trial(
        LeadAnimals(mob="cow", count=1),
        f"give Bot wheat{PEN}summon cow 0 64 3",
        {"built": {}, "inventory": {"wheat": 1}},
    ),
    Trial(TendAnimals(), f"{PEN}{herd('chicken', 1, STILL)}{EGGS}", {"inventory": {"egg": 3}}),
)

from aiplayer.capabilities.hunting.jobs import Attack
from tests.support.trials import Trial

COWS = "\n".join(f"summon cow {x} 64 0 {{NoAI:1b}}" for x in (6, 12, 18, 24, 30))

TRIALS = (
    Trial(Attack(mob="cow", count=2), f"give Bot iron_sword\n{COWS}", {"killed": {"cow": 2}}),
)

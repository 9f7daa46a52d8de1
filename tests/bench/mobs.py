"""How many mobs there are, and what they cost in CPU time. Run: python -m tests.bench.mobs"""

import math
from collections import Counter
from statistics import mean

from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer_world.gamedata import load
from tests.bench.sandbox_speed import timed
from tests.support.practice import Practice

SEEDS = range(1, 5)
TICKS = 4000


def watch(seed, difficulty, hour):
    """A client that stands at spawn and is healed in every tick, so that monsters gather."""
    land, spent = GeneratedLand(seed, load(775)), Counter()
    practice = Practice(
        land=land, strict=True, view_distance=8, seed=seed, difficulty=difficulty, time=hour
    )
    sandbox, mobs = practice.sandbox, practice.sandbox.level.mobs
    practice.run(40)
    mobs.tick = timed(mobs.tick, spent, "mobs")
    for view in mobs.onlookers:
        view.tick = timed(view.tick, spent, "mobs")
    full_after = math.inf
    for tick in range(TICKS):
        sandbox.set_vitals("Bot", health=20)
        practice.run()
        if tick % 20 == 0 and sum(mob.species.monster for mob in sandbox.mobs()) >= 70:
            full_after = min(full_after, tick)
    monsters = [mob for mob in sandbox.mobs() if mob.species.monster]
    outdoors = [mob for mob in monsters if mob.position[1] >= 60]
    return {
        "ms a tick": 1000 * spent["mobs"] / TICKS,
        "animals": len(sandbox.mobs()) - len(monsters),
        "monsters": len(monsters),
        "above y 60": len(outdoors),
        "seconds to the cap": full_after / 20,
        "damage": practice.report.damage,
        "violations": len(practice.report.violations),
    }


if __name__ == "__main__":
    for setting in (("peaceful", "day"), ("normal", "day"), ("normal", "night")):
        runs = [watch(seed, *setting) for seed in SEEDS]
        print(*setting, {key: round(mean(run[key] for run in runs), 3) for key in runs[0]})

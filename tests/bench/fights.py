"""The damage that the bot takes in seeded fights, with and without a shield and a bow.

python -m tests.bench.fights --seeds 10
"""

import argparse
import math
import random
from statistics import mean

from loguru import logger

from tests.support.wilds import Wilds
from tests.support.woods import box

SWORD = {"stone_sword": 1}
SHIELD, BOW = {"shield": 1}, {"bow": 1, "arrow": 32}
KITS = {
    "sword": SWORD,
    "+shield": SWORD | SHIELD,
    "+bow": SWORD | BOW,
    "+both": SWORD | SHIELD | BOW,
}
CELL = box("obsidian", (-4, 64, -4), (4, 67, 4)) | box("air", (-3, 64, -3), (3, 66, 3))
CLOSET = CELL | box("obsidian", (-3, 64, -3), (3, 66, 3)) | box("air", (-1, 64, -1), (1, 66, 1))
MOAT = box("air", (-7, 54, -7), (7, 63, 7)) | box("stone", (-3, 54, -3), (3, 63, 3))
# The mobs, from how near to how far they start, and the land.
FIGHTS = {
    "skeleton": (["skeleton"], 8, 14, {}),
    "2 skeletons": (["skeleton"] * 2, 8, 14, {}),
    "skeleton over a moat": (["skeleton"], 11, 13, MOAT),
    "creeper": (["creeper"], 6, 12, {}),
    "creeper in a cell": (["creeper"], 2.5, 3, CELL),
    "3 zombies in a cell": (["zombie"] * 3, 2.5, 3, CELL),
    "2 zombies in a closet": (["zombie"] * 2, 1, 1.2, CLOSET),
    "2 spiders": (["spider"] * 2, 6, 12, {}),
    "mixed": (["zombie", "skeleton", "creeper"], 8, 14, {}),
}
MOST_TICKS = 900


def fight(name, kit, seed, lag=(0, 0)):
    """The damage, the share of the mobs that are gone, the ticks, and the violations."""
    (kinds, nearest, furthest, land), rng = FIGHTS[name], random.Random(f"{name} {seed}")
    wilds = Wilds(land, give=KITS[kit], seed=seed, lag=lag)
    wilds.run(30)  # to put the shield on
    mobs = []
    for kind in kinds:
        turn, far = rng.uniform(0, math.tau), rng.uniform(nearest, furthest)
        x, z = round(far * math.cos(turn)), round(far * math.sin(turn))
        mobs.append(wilds.summon(kind, x, z))

    def left():
        return [mob for mob in mobs if mob.alive and mob in wilds.sandbox.mobs()]

    ticks = 0
    while left() and ticks < MOST_TICKS and not wilds.report.deaths:
        wilds.run(5)
        ticks += 5
    report = wilds.report
    return report.damage, 1 - len(left()) / len(mobs), ticks, report.violations


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--fight", action="append", choices=FIGHTS)
    parser.add_argument("--kit", action="append", choices=KITS)
    parser.add_argument("--lag", action="store_true", help="100 to 150 ms each way")
    options = parser.parse_args()
    logger.remove()
    kits, lag = options.kit or KITS, (2, 1) if options.lag else (0, 0)
    print(f"{'Mean damage, mobs gone, seconds':32}", *(f"{kit:>18}" for kit in kits))
    for name in options.fight or FIGHTS:
        cells, broken = [], []
        for kit in kits:
            runs = [fight(name, kit, seed, lag) for seed in range(options.seeds)]
            damage, gone, ticks = (mean(run[n] for run in runs) for n in range(3))
            cells.append(f"{damage:8.1f}{gone:5.0%}{ticks / 20:5.0f}")
            broken += [f"{kit}: {each.rule}" for run in runs for each in run[3]]
        print(f"{name:32}", *cells, *sorted(set(broken)), flush=True)


if __name__ == "__main__":
    main()

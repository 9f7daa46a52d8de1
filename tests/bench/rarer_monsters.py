"""The bot against each of the rarer monsters, on flat land with a stone sword, dirt and food.

python -m tests.bench.rarer_monsters [--seeds 1-8] [--lag 2] [SCENE ...]
"""

import argparse
import math
import random
from collections import Counter

from loguru import logger

from aiplayer.runners.lockstep_session import BOT
from aiplayer_world.ticks import MINUTE
from tests.support.scenarios import run
from tests.support.wilds import Wilds

KIT = {"stone_sword": 1, "stone_pickaxe": 1, "dirt": 32, "cooked_beef": 8, "torch": 8}
TRIDENT = '{equipment:{mainhand:{id:"trident"}}}'
STUMPS = [f"setblock {x} 64 {z} stone" for x, z in ((4, 0), (-3, 3), (0, -4))]
LAKE = "fill 5 56 -40 30 63 40 water"


def around(rng, kind, least, most, y=64, tags=""):
    angle, away = rng.uniform(0, math.tau), rng.uniform(least, most)
    return f"summon {kind} {away * math.cos(angle):.1f} {y} {away * math.sin(angle):.1f} {tags}"


def dungeon(kind):
    """A dark room in a hill, with ore in its wall."""
    return [
        "fill 6 63 -56 56 75 56 stone",
        "fill 6 64 0 11 65 0 cave_air",
        "fill 12 64 -3 18 66 4 cave_air",
        f'setblock 15 64 1 spawner{{SpawnData:{{entity:{{id:"{kind}"}}}}}}',
        "fill 17 64 5 19 65 6 iron_ore",
    ]


# Each gives the commands, and the order if there is one.
SCENES = {
    "endermen": lambda rng: (
        [f"summon enderman {x} 64 {rng.uniform(-3, 3):.1f}" for x in (12, 22, 32, 44)],
        "go to 40 64 0",
    ),
    "angry enderman": lambda rng: ([around(rng, "enderman", 10, 24)], None),
    "... and no blocks": lambda rng: ([around(rng, "enderman", 10, 24), "clear Bot dirt"], None),
    "... among stumps": lambda rng: ([around(rng, "enderman", 10, 24), *STUMPS], None),
    "witch": lambda rng: ([around(rng, "witch", 12, 15)], None),
    "drowned": lambda rng: (
        [LAKE, *(f"summon drowned {x} 60 {rng.randint(-5, 5)}" for x in (12, 18, 24))],
        "go to 40 64 0",
    ),
    "trident": lambda rng: (
        [LAKE, f"summon drowned {rng.randint(7, 10)} 61 {rng.randint(-4, 4)} {TRIDENT}"],
        None,
    ),
    "trident in passing": lambda rng: (
        [LAKE, f"summon drowned 7 61 {rng.randint(15, 22)} {TRIDENT}"],
        "go to 0 64 40",
    ),
    "phantoms": lambda rng: ([around(rng, "phantom", 3, 10, 88) for _ in range(3)], None),
    "slime": lambda rng: ([around(rng, "slime", 8, 12, tags="{Size:3}") for _ in range(2)], None),
    "zombie spawner": lambda rng: (dungeon("zombie"), "get 8 raw iron and keep it"),
    "spider spawner": lambda rng: (dungeon("cave_spider"), "get 8 raw iron and keep it"),
}


def stage(scene, seed, kit=KIT, **options):
    """The bot, a moment after it has been given the scene's order."""
    wilds = Wilds(give=kit, seed=seed, owner=True, view_distance=3, **options)
    wilds.sandbox.set_time(14000)
    wilds.owner.move_to((-50.5, 64, -50.5))
    wilds.ask("stop")
    commands, order = SCENES[scene](random.Random(seed))
    run(wilds.sandbox, "\n".join(commands))
    if scene in ("angry enderman", "... and no blocks", "... among stumps"):
        mobs = wilds.sandbox.level.mobs
        mobs.hurt(wilds.sandbox.mobs()[0], 1, "player", mobs.habitat.visitors[0])
    wilds.finished.clear()
    if order:
        wilds.whisper(order)
    return wilds, order


def play(scene, seed, **options):
    wilds, order = stage(scene, seed, **options)
    for _ in range(2 * MINUTE if order else MINUTE):
        wilds.tick()
        if wilds.finished or wilds.report.deaths or not (order or wilds.sandbox.mobs()):
            break
    return Counter(
        damage=wilds.report.damage,
        deaths=wilds.report.deaths,
        slain=wilds.sandbox.player(BOT).killed.total(),
        done=sum(task.outcome == "done" for task in wilds.finished),
        violations=len(wilds.report.violations),
        seconds=wilds.ticks / 20,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenes", nargs="*", default=list(SCENES))
    parser.add_argument("--seeds", default="1-8")
    parser.add_argument("--lag", type=int, default=0, help="ticks each way")
    arguments = parser.parse_args()
    logger.remove()
    first, last = map(int, arguments.seeds.split("-"))
    for scene in arguments.scenes:
        runs = [play(scene, seed, lag=(arguments.lag, 0)) for seed in range(first, last + 1)]
        means = {key: round(sum(run[key] for run in runs) / len(runs), 2) for key in runs[0]}
        print(f"{scene:18}", means, [round(run["damage"]) for run in runs], flush=True)


if __name__ == "__main__":
    main()

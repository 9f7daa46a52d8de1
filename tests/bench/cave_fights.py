"""Crossing a cave on Normal with monsters in the way, at places drawn by seed on real terrain.

    python -m tests.bench.cave_fights --seed 1

The bot has a stone sword, a stone pickaxe, rubble and bread. A run counts if it gets there alive.
"""

import argparse
import math
import random
import statistics
from pathlib import Path

from loguru import logger

from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_pathfinding.astar.local_search import Ways
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import foot_of
from aiplayer_world.ticks import MINUTE, SECOND
from tests.bench.orders import WORLDS
from tests.support.rehearsals import DrawnRehearsal

SAVES = ("forest-taiga-1.18.1", "savanna-coast-1.20.1")
KIT = {"stone_sword": 1, "stone_pickaxe": 1, "cobblestone": 32, "bread": 12}
KINDS = ("zombie", "zombie", "skeleton", "skeleton", "creeper", "spider")
WAY = 36  # steps


def draw_cave(rng, grid, x, z):
    """A start, the end of a walk from there, and the floor between; None if the column has none."""
    floors = [(x, y, z) for y in range(-50, 40) if grid.can_stand((x, y, z))]
    if not (floors := [pos for pos in floors if grid.terrain.name(pos).endswith("air")]):
        return None
    ways = Ways(grid, rng.choice(floors))
    floor = list(ways.explore(ways.cost.__getitem__, 4000))
    ends = [pos for pos in floor if WAY < ways.cost[pos] < WAY + 4]
    if not ends:
        return None
    way = ways.to(end := rng.choice(ends))
    lairs = [p for p in floor if math.dist(p, way[len(way) // 2]) < 10 < math.dist(p, ways.start)]
    return (ways.start, end, lairs) if lairs else None


def cross(lands, options, number):
    rng, cave = random.Random(f"{options.seed} {number}"), None
    rules = {"difficulty": "normal", "monsters": False, "animals": False, "view_distance": 3}
    gifts = KIT | dict.fromkeys(options.give, 1)
    spawn = rng.randint(-120, 120), rng.randint(-120, 120)
    run = DrawnRehearsal(land=rng.choice(lands), spawn=spawn, give=gifts, **rules)
    run.run(2 * SECOND)
    grid = Grid(run.data, run.sandbox.terrain, Blacklist(lambda: 0))
    for _ in range(40):
        cave = cave or draw_cave(rng, grid, *(at + rng.randint(-12, 12) for at in spawn))
    grid.close()
    if cave is None:
        return None
    start, end, lairs = cave
    logger.remove()
    if options.out:
        logger.configure(patcher=lambda record: record["extra"].update(tick=run.ticks))
        form = "{extra[tick]} {message}"
        logger.add(options.out / f"{number}.log", level="TRACE", format=form, mode="w")
    run.teleport(foot_of(start))
    kinds = rng.choices(KINDS, k=options.monsters)
    for kind in kinds:
        run.sandbox.summon(kind, foot_of(rng.choice(lairs)))
    run.whisper("go to {} {} {}".format(*end))
    deadline = run.ticks + 2 * MINUTE
    while not run.sandbox.report(BOT).deaths and run.advance(deadline):
        pass
    report, done = run.report, bool(run.finished) and run.finished[0].outcome == "done"
    seconds = (run.ticks - deadline + 2 * MINUTE) / SECOND
    end = "died" if report.deaths else "arrived" if done else "held up"
    print(f"{number:3} {end:8}{seconds:4.0f} s, damage {report.damage:4.1f}", *kinds, flush=True)
    return end, seconds, report.damage, len(report.violations)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, nargs="+", default=range(30), help="their numbers")
    parser.add_argument("--monsters", type=int, default=4)
    parser.add_argument("--give", action="append", default=[], metavar="ITEM")
    parser.add_argument("--out", type=Path, help="a folder for the logs")
    options = parser.parse_args()
    logger.remove()
    lands = [AnvilLand(WORLDS / save, load(DEFAULT.number)) for save in SAVES]
    results = list(filter(None, (cross(lands, options, number) for number in options.runs)))
    ends, seconds, damage, violations = zip(*results, strict=True)
    print(f"Arrived: {ends.count('arrived')} of {len(ends)}; died: {ends.count('died')}")
    print(f"Median seconds: {statistics.median(seconds):.0f}; mean damage: ", end="")
    print(f"{statistics.mean(damage):.1f}; violations: {sum(violations)}")


if __name__ == "__main__":
    main()

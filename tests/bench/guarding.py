"""Nights on Normal for an owner who stands in the open, with a guard and without.

    python -m tests.bench.guarding --kit iron --kit none [--count 10] [--skip 0]

The owner has empty hands and a full food bar, and does not dodge, eat or hit back. The bot starts
beside them, and is told "guard me". A night ends at 23500, when the sun is up, or with a death.

    none       no order: the bot is paused on the spot, in spectator mode
    iron       at dusk, with iron armour, an iron sword, a shield and 16 steak
    bare-dusk  at dusk, with empty hands
    bare-day   in the morning, with empty hands
"""

import argparse
import itertools
import math
import random
import sys
from collections import Counter

import numpy as np
from loguru import logger

from aiplayer.releases import game_data
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.tuning import Sight, Tuning
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import SECOND
from tests.bench.orders import WORLDS, spawns
from tests.support.rehearsals import Rehearsal

IRON = ("sword", "helmet", "chestplate", "leggings", "boots")
KITS = {
    "none": ("dusk", {}),
    "iron": ("dusk", {f"iron_{piece}": 1 for piece in IRON} | {"shield": 1, "cooked_beef": 16}),
    "bare-dusk": ("dusk", {}),
    "bare-day": ("day", {}),
}
FLAT = "flat", (0, 0)
UNFIT = "water", "lava", "leaves", "cactus", "powder_snow"  # to walk over
TRIES, SHOULDERS = 10, list(itertools.product((-0.4, 0.4), repeat=2))
SUNRISE = 23500
AROUND, OPEN_SHARE = 8, 0.85  # blocks; the share of them that has nothing high above it


def is_in_the_open(sandbox):
    """On dry ground under the sky, and not in a thicket or a pit."""
    light, (x, y, z) = sandbox.level.mobs.habitat.light, block_at(sandbox.level.spawn)
    near = list(itertools.product(range(-AROUND, AROUND + 1), repeat=2))
    clear = sum(light.sky_from(x + dx, z + dz) <= y + 2 for dx, dz in near)
    return light.under_sky((x, y, z)) and clear >= OPEN_SHARE * len(near)


def staged(spawn, seed, **options):
    (world, at), data = spawn, game_data(DEFAULT)
    land = FlatLand(data) if spawn is FLAT else AnvilLand(WORLDS / world, data)
    options["animals"] = spawn is not FLAT
    return Sandbox(DEFAULT, land, spawn=at, seed=seed, difficulty="normal", **options)


def open_spawns():
    """From each world in turn."""
    by_world = {}
    for spawn in (*spawns("wooded"), *spawns("barren")):
        by_world.setdefault(spawn[0], []).append(spawn)
    mixed = filter(None, itertools.chain(*itertools.zip_longest(*by_world.values())))
    return (spawn for spawn in mixed if is_in_the_open(staged(spawn, 0)))


def stroll(sandbox, luck):
    """Every 20 seconds, to somewhere within 24 blocks of the spawn, if the way there is safe."""
    if sandbox.ticks % (20 * SECOND):
        return
    (x, y, z), here = block_at(sandbox.level.spawn), sandbox.owner.motion.position
    light, name = sandbox.level.mobs.habitat.light, sandbox.terrain.name
    for _ in range(TRIES):
        goal = x + luck.randint(-24, 24) + 0.5, z + luck.randint(-24, 24) + 0.5
        line = np.linspace(here[::2], goal, 100)
        columns = {
            (math.floor(a + da), math.floor(b + db)) for a, b in line for da, db in SHOULDERS
        }
        tops = [(a, light.sky_from(a, b), b) for a, b in columns]
        if all(
            abs(top - y) < 4 and not any(name((a, top + dy, b)).endswith(UNFIT) for dy in (-1, 0))
            for a, top, b in tops
        ):
            sandbox.owner.walk_to((goal[0], light.sky_from(*map(math.floor, goal)), goal[1]))
            return


def night(spawn, kit, seed, lag=(0, 0), walks=False):
    time, gear = KITS[kit]
    mode = "spectator" if kit == "none" else "survival"
    sandbox = staged(spawn, seed, time=time, give=gear, game_mode=mode)
    bot, owner = Rehearsal(sandbox, Tuning(Sight.VISIBLE), lag), sandbox.owner
    logger.configure(patcher=lambda record: record["extra"].update(time=sandbox.time_of_day))
    owner.exposed = True
    bot.whisper("pause" if kit == "none" else "guard me")
    wounds, health, luck = Counter(), owner.health, random.Random(seed)
    while sandbox.time_of_day < SUNRISE and not owner.deaths:
        if walks:
            stroll(sandbox, luck)
        bot.tick()
        if owner.health < health:
            by = sandbox.level.mobs.present.get(owner.wound.by)
            wounds[by.kind if by else owner.wound.cause] += round(health - owner.health)
            logger.debug("Owner hurt to {:.0f} by {}", owner.health, by.kind if by else owner.wound)
        health = owner.health
    return bot.tally() | {"until": sandbox.time_of_day, "wounds": dict(wounds)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kit", action="append", choices=KITS)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--skip", type=int, default=0, help="leave out so many spawns first")
    parser.add_argument("--seed", type=int, default=0, help="of the first night")
    parser.add_argument("--lag", action="store_true", help="100 to 150 ms each way")
    parser.add_argument("--flat", action="store_true", help="no caves, trees or animals")
    parser.add_argument("--walks", action="store_true", help="the owner strolls about")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    logger.remove()
    if options.verbose:
        logger.enable("aiplayer")
        logger.configure(extra={"time": 0})
        logger.add(sys.stdout, level="TRACE", format="{extra[time]} {message}")
    sites = itertools.repeat(FLAT) if options.flat else open_spawns()
    places = list(itertools.islice(enumerate(sites), options.skip + options.count))
    lag = (2, 1) if options.lag else (0, 0)
    for kit in options.kit or KITS:
        runs = []
        for number, spawn in places[options.skip :]:
            run = night(spawn, kit, options.seed + number, lag, options.walks)
            runs.append(run)
            fate = f"died at {run['until']}" if run["owner"]["deaths"] else "lived"
            print(
                f"{kit} {number} {spawn[0]} {spawn[1]}: {fate}, hurt by {run['wounds']};",
                f"bot: {run['deaths']} deaths, killed {run['killed']}",
                *run["violations"],
                flush=True,
            )
        lived = sum(not run["owner"]["deaths"] for run in runs)
        print(
            f"== {kit}: the owner lived through {lived} of {len(runs)} nights, and was struck by",
            f"the bot {sum(run['owner']['blows_from_bot'] for run in runs)} times.",
            f"The bot died {sum(run['deaths'] for run in runs)} times.",
        )


if __name__ == "__main__":
    main()

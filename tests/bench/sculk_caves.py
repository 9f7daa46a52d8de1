"""Diamonds from starts in caves just out of earshot of sensors that can call the warden.

    python -m tests.bench.sculk_caves --seed 1

From the surface a route seldom meets a sensor, so this is what tries the rules for sculk.
"""

import argparse
import math
import random
from itertools import product

from loguru import logger

from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import foot_of
from aiplayer_world.search import blocks_around
from aiplayer_world.ticks import MINUTE
from tests.bench.deep_dark import WORLD, starts
from tests.bench.orders import WORLDS
from tests.support.rehearsals import Rehearsal

KIT = {"diamond_pickaxe": 1, "iron_sword": 1, "bread": 16}
FLOORS = ("sculk", "deepslate", "tuff")


def cave_floor(terrain, x, z, rng):
    """A place to stand 10 to 13 blocks from the nearest live sensor, if there is one."""
    blocks, middle = terrain.blocks, (x, -24, z)
    summoning = blocks.mask(["sculk_shrieker"]) & blocks.where("can_summon", "true")
    shriekers = blocks_around(terrain, summoning, middle, 32, 40)
    sensors = blocks_around(terrain, blocks.mask(["sculk_sensor"]), middle, 32, 40)
    live = [each for each in sensors if any(math.dist(each, s) <= 8 for s in shriekers)]

    def suits(x, y, z):
        room = all(terrain.name((x, y + up, z)).endswith("air") for up in (0, 1))
        floored = room and terrain.name((x, y - 1, z)) in FLOORS
        return floored and 10 < min(math.dist((x, y, z), each) for each in live) < 13

    around = product(*(range(part - 13, part + 14) for part in live[0])) if live else ()
    return rng.choice([cell for cell in around if suits(*cell)] or [None])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--starts", type=int, default=20, help="tried; not each has such a cave")
    options = parser.parse_args()
    logger.remove()
    rng, tallies = random.Random(options.seed), {}
    for _, spawn in starts(options.seed, options.starts, over_shriekers=True):
        land = AnvilLand(WORLDS / WORLD, load(DEFAULT.number))
        setting = {"view_distance": 4, "difficulty": "normal", "monsters": False, "give": KIT}
        sandbox = Sandbox(DEFAULT, land, spawn=spawn, **setting)
        if not (floor := cave_floor(sandbox.terrain, *spawn, rng)) or floor in tallies:
            continue
        sandbox.enrol(BOT)
        for player in (BOT, sandbox.owner.name):
            sandbox.teleport(player, foot_of(floor))
        rehearsal = Rehearsal(sandbox, Tuning())
        task = rehearsal.carry_out("get me 16 diamonds", 15 * MINUTE)
        tally = tallies[floor] = rehearsal.tally()
        print(floor, tally["warnings"], "warnings:", task.message, flush=True)
    delivered = sum(tally["delivered"].get("diamond", 0) >= 16 for tally in tallies.values())
    print(f"Delivered: {delivered} of {len(tallies)}")
    for key in ("warnings", "wardens", "deaths"):
        print(f"{key.title()}: {sum(tally[key] for tally in tallies.values())}")


if __name__ == "__main__":
    main()

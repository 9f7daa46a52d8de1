"""A second evening, with the memory of the first and without: python -m tests.bench.remembered

Under `visible` sight, on real terrain. On the first evening the bot mines gold, or is shown a
chest of torches. Then it and its owner are put where neither is in view, and it is restarted.
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from loguru import logger

from aiplayer.memory.store import FILE_NAME
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import block_at, foot_of
from tests.bench.orders import WORLDS, covers, spawns
from tests.support.rehearsals import MINUTE, Rehearsal, mind_in

VIEW = 3  # chunks
AWAY = 80  # blocks
KIT = {"iron_pickaxe": 1, "oak_log": 8}
ORDERS = {"chest": "get 24 torches", "mine": "mine 2 raw gold"}
LIMIT = 25 * MINUTE


def far_ground(land, data, origin):
    """Dry ground that the save covers, AWAY blocks off."""
    for eighth in range(8):
        x = round(origin[0] + AWAY * math.cos(eighth * math.pi / 4))
        z = round(origin[2] + AWAY * math.sin(eighth * math.pi / 4))
        if covers(land, x, z):
            probe = Sandbox(DEFAULT, land, spawn=(x, z), view_distance=2)
            px, py, pz = block_at(probe.level.spawn)
            if probe.terrain.name((px, py - 1, pz)) in data.block_tags["dirt"] | {"grass_block"}:
                return foot_of((px, py, pz))
    return None


def second_evening(job):
    """The ticks that the order took, and whether the bot went to what it had known."""
    (world, at), kind, wiped = job
    logger.remove()
    data = load(DEFAULT.number)
    land = AnvilLand(WORLDS / world, data)
    sandbox = Sandbox(DEFAULT, land, spawn=at, give=KIT, view_distance=VIEW, animals=False)
    x, y, z = block_at(sandbox.level.spawn)
    with TemporaryDirectory() as name:
        folder = Path(name)
        with closing(mind_in(folder, ore_sight="visible")) as mind:
            evening = Rehearsal(sandbox, mind)
            if kind == "chest":
                known = x + 1, y, z
                sandbox.terrain.set(*known, data.blocks.by_name["barrel"].default_state)
                sandbox.stock(known, {"torch": 64})
                evening.let_it_speak()
                evening.carry_out("chest allow {} {} {}".format(*known), MINUTE)
                first = evening.carry_out("get 1 torch", LIMIT)
            else:
                first = evening.carry_out(ORDERS[kind], LIMIT)
                known = next((m.trail[-1] for m in mind.agent.actor.landmarks.mines.values()), None)
            if first.outcome != "done" or not (away := known and far_ground(land, data, known)):
                return None
            sandbox.player(BOT).backpack.clear()
            sandbox.give(BOT, KIT)
            sandbox.owner.move_to(away)
            sandbox.teleport(BOT, away)
            evening.let_it_speak()
        if wiped:
            (folder / FILE_NAME).unlink()
        with closing(mind_in(folder, ore_sight="visible")) as mind:
            evening, nearest = Rehearsal(sandbox, mind), math.inf
            evening.let_it_speak()
            evening.whisper(ORDERS[kind])
            in_view = mind.agent.actor.terrain.loaded(known[0], known[2])
            deadline = evening.ticks + LIMIT
            while evening.advance(deadline):
                nearest = min(nearest, math.dist(sandbox.player(BOT).motion.position, known))
    task = evening.finished[0]
    return {
        "ticks": task.ticks if task.outcome == "done" else LIMIT,
        "went": nearest < 12,
        "in_view": in_view,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spawns", default="quick")
    parser.add_argument("--only", choices=ORDERS)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for kind in [options.only] if options.only else ORDERS:
        jobs = [(spawn, kind, wiped) for spawn in spawns(options.spawns) for wiped in (False, True)]
        with ProcessPoolExecutor(options.jobs) as pool:
            results = list(pool.map(second_evening, jobs))
        pairs = list(zip(results[::2], results[1::2], strict=True))
        for (spawn, *_), (kept, wiped) in zip(jobs[::2], pairs, strict=True):
            print(kind, spawn, "remembering:", kept, "wiped:", wiped)
        pairs = [(kept, wiped) for kept, wiped in pairs if kept and not kept["in_view"]]
        print(
            f"{kind}: {len(pairs)} of {len(jobs) // 2} could be staged out of view; "
            f"it went there in {sum(kept['went'] for kept, _ in pairs)}, "
            f"and was quicker in {sum(kept['ticks'] < wiped['ticks'] for kept, wiped in pairs)}; "
            f"median minutes {median(kept['ticks'] for kept, _ in pairs) / MINUTE:.1f} "
            f"against {median(wiped['ticks'] for _, wiped in pairs) / MINUTE:.1f}"
        )


if __name__ == "__main__":
    main()

"""From empty hands on Normal, standing orders fill a chest, which is then emptied twice.

    python -m tests.bench.homestead --spawns wooded10

All is judged by the sandbox's counts. A run passes if the first filling takes at most `--minutes`,
the others succeed, and the wheat, cows and logs of the last are all of the bot's own raising.
Each run's result and log are kept in `--out`, and a run that is there already is not repeated.
"""

import argparse
import json
import math
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from loguru import logger

from aiplayer.planning.goals import ItemGoal, goods_for
from aiplayer_world.ticks import MINUTE, SECOND
from tests.bench.orders import add_conditions, for_order, record_of, rehearse, spawns
from tests.support.scenarios import run as run_commands

STOCKS = {
    "keep 64 bread in the chest": ItemGoal("bread", 64),
    "keep 32 steak in the chest": ItemGoal("cooked_beef", 32),
    "keep 64 torches in the chest": ItemGoal("torch", 64),
    "keep 128 logs in the chest": ItemGoal("#logs", 128),
}
FILLINGS = 3
AT_HOME = 16  # blocks from the owner, within which a chest counts
ONE_HERD = 8  # blocks
SLOTS = 27


class Origins:
    """Counts what is reaped, felled and slain, each as "own" or "wild"."""

    def __init__(self, sandbox, player):
        self.counts = Counter()
        self._sandbox, self._player = sandbox, sandbox.player(player)
        self._blocks, self._logs = sandbox.level.data.blocks, sandbox.level.data.block_tags["logs"]
        self._grown, self._herd, self._dead = set(), set(), set()
        self._changes = 0
        sandbox.terrain.block_listeners.append(self._changed)

    def _changed(self, pos, old, new):
        if self._kind(new) and not self._kind(old):
            self._grown.add(pos)

    def _kind(self, state):
        name = self._blocks.name(state)
        return "logs" if name in self._logs else name if name == "wheat" else None

    def look(self):
        """Call twice a second, as a dead mob stays for one."""
        for change in self._player.changes[self._changes :]:
            if change.before == "wheat" or change.before in self._logs:
                kind = "wheat" if change.before == "wheat" else "logs"
                self.counts[f"{'own' if change.pos in self._grown else 'wild'} {kind}"] += 1
        self._changes = len(self._player.changes)
        cows = [mob for mob in self._sandbox.mobs() if mob.kind == "cow"]
        parents = [cow.position for cow in cows if cow.age > 0]  # they rest after breeding
        for cow in cows:
            if any(math.dist(cow.position, parent) <= ONE_HERD for parent in parents):
                self._herd.add(cow)
            if not cow.alive and cow.foe and cow not in self._dead:
                self._dead.add(cow)
                self.counts["own cows" if cow in self._herd else "wild cows"] += 1


def chests_of(sandbox):
    home, census = sandbox.owner.motion.position, sandbox.level.containers.census()
    near = (pos for pos in census if math.dist(pos, home) <= AT_HOME)
    return {pos: census[pos] for pos in near if sandbox.terrain.name(pos) == "chest"}


def fill(rehearsal, origins, ticks):
    """Until the chests meet every order at once, or the time is up."""
    sandbox, began, met_at, stages = rehearsal.sandbox, rehearsal.ticks, {}, Counter()
    origins.counts.clear()
    while (elapsed := rehearsal.ticks - began) < ticks and not rehearsal.agent.closed:
        for _ in range(SECOND // 2):
            rehearsal.tick()
        origins.look()
        stages[rehearsal.agent.actor.stage.name.lower()] += 0.5
        held = sum(map(Counter, chests_of(sandbox).values()), Counter())
        met = [goal for goal in STOCKS.values() if goods_for(sandbox.level.data, [goal], held)]
        met_at = {goal.item: round(elapsed / MINUTE, 1) for goal in met} | met_at
        if elapsed % (5 * MINUTE) == 0:
            carried = sandbox.report(rehearsal.name).inventory
            logger.info("BENCH chest {} pack {} {}", dict(held), carried, dict(origins.counts))
        if done := len(met) == len(STOCKS):
            break
    return {
        "met": done,
        "minutes": round(elapsed / MINUTE, 1),
        "met_at": met_at,
        "held": held,
        "origins": dict(origins.counts),
        "seconds": dict(stages.most_common()),
    }


def empty(sandbox):
    """By command, so that no lid moves."""
    for x, y, z in chests_of(sandbox):
        slots = (f"item replace block {x} {y} {z} container.{n} with air" for n in range(SLOTS))
        run_commands(sandbox, "\n".join(slots))


def run(options, spawn):
    if (path := record_of(options, spawn)).exists():
        return json.loads(path.read_text(encoding="utf-8"))
    rehearsal, _ = rehearse(options, spawn, path)
    sandbox, began = rehearsal.sandbox, time.process_time()
    rehearsal.agent.on_said.append(partial(logger.info, "SAID {}"))
    origins, fillings, causes = Origins(sandbox, rehearsal.name), [], []
    rehearsal.client.events.died.append(causes.append)
    for order in STOCKS:
        rehearsal.whisper(order)
        for _ in range(5 * SECOND):
            rehearsal.tick()
    while len(fillings) < options.fillings and all(filling["met"] for filling in fillings):
        empty(sandbox)
        fillings.append(fill(rehearsal, origins, round(options.minutes * MINUTE)))
        logger.info("BENCH filling {}", fillings[-1])
    tally = rehearsal.tally()
    result = {
        "spawn": path.stem,
        "fillings": fillings,
        "causes": causes,
        "whispers": len(sandbox.owner.heard),
        "cpu_s": round(time.process_time() - began),
        **{key: tally[key] for key in ("violations", "killed", "born")},
    }
    path.write_text(json.dumps(result), encoding="utf-8")
    return result


def is_self_sufficient(result):
    last = result["fillings"][-1]
    wild = any(origin.startswith("wild") for origin in last["origins"])
    return len(result["fillings"]) == FILLINGS and last["met"] and not wild


def line(result):
    fillings = (
        f"{each['minutes']} min" + ("" if each["met"] else f" UNMET {each['held']}")
        for each in result["fillings"]
    )
    notes = [result["fillings"][-1]["origins"], *result["causes"], *result["violations"][:1]]
    return f"{result['spawn']:32}{', '.join(fillings)}; " + "; ".join(map(str, notes))


def summary(results):
    lines = []
    for number in range(FILLINGS):
        tried = (each for result in results for each in result["fillings"][number : number + 1])
        minutes = [each["minutes"] for each in tried if each["met"]]
        lines.append(f"Filling {number + 1}: {len(minutes)} of {len(results)}")
        if minutes:
            lines[-1] += f"; minutes: median {statistics.median(minutes)}, longest {max(minutes)}"
    own = sum(map(is_self_sufficient, results))
    return "\n".join([*lines, f"The last from its own field, herd and trees: {own}"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spawns", default="wooded10", help=f"wooded10, or {spawns.__doc__}")
    parser.add_argument("--fillings", type=int, choices=range(1, FILLINGS + 1), default=FILLINGS)
    add_conditions(parser, minutes=120)
    parser.set_defaults(difficulty="normal")
    options = parser.parse_args()
    chosen = spawns("wooded")[::10] if options.spawns == "wooded10" else spawns(options.spawns)
    options, results = for_order(options, f"homestead {options.fillings}"), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for result in pool.map(partial(run, options), chosen):
            results.append(result)
            print(line(result), flush=True)
    print(summary(results), f"Records: {options.out}", sep="\n")


if __name__ == "__main__":
    main()

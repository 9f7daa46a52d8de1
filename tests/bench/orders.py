"""Runs one order from many spawns on real terrain, and sums up how it went.

    python -m tests.bench.orders "2 gold ingots" --spawns quick

Each run's result and log are kept in `--out`, and a run that is there already is not repeated.
"""

import argparse
import csv
import json
import os
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from loguru import logger

from aiplayer.planning.goals import goods_for
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.plugins.via import Via
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.settings import DIFFICULTIES, TIMES
from aiplayer.skills.tuning import Sight, Tuning
from aiplayer_protocol.versions import DEFAULT, by_name
from aiplayer_world.gamedata import load
from aiplayer_world.ticks import MINUTE
from tests.support.rehearsals import Rehearsal

WORLDS = Path(__file__).parents[3] / "shared" / "data" / "worlds"
COUNTED = ("false_done", "violations", "flags", "deaths", "damage", "corrections")
NOTED = ("deaths", "damage", "lost")
BARREN = ("desert", "ice-spikes")


def spawns(choice):
    """wooded, barren, third, quick or first10 of the listed spawns; `moved:N`, every third
    wooded one moved at random by seed N; `seeds:N`, generated terrain; or `WORLD:X,Z` entries.
    """
    if choice.startswith("moved:"):
        rng = random.Random(choice)
        return [moved(rng, *spawn) for spawn in spawns("third")]
    if choice.startswith("seeds:"):
        return [(str(seed), None) for seed in range(int(choice[6:]))]
    if ":" in choice:
        entries = (entry.split(":") for entry in choice.split())
        return [(world, tuple(map(int, at.split(",")))) for world, at in entries]
    with (WORLDS / "spawns.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t")
        listed = [(row["world"], (int(row["x"]), int(row["z"]))) for row in rows]
    wooded = [spawn for spawn in listed if not spawn[0].startswith(BARREN)]
    return {
        "wooded": wooded,
        "barren": [spawn for spawn in listed if spawn not in wooded],
        "third": wooded[::3],
        "quick": wooded[4::8],
        "first10": wooded[:10],
    }[choice]


def moved(rng, world, at):
    """Anywhere within 60 blocks that the save covers, be it a river or a cliff."""
    land = AnvilLand(WORLDS / world, load(DEFAULT.number))
    while True:
        x, z = at[0] + rng.randint(-60, 60), at[1] + rng.randint(-60, 60)
        if covers(land, x, z):
            return world, (x, z)


def covers(land, x, z):
    return all(land.column((x >> 4) + dx, (z >> 4) + dz) for dx in (-1, 1) for dz in (-1, 1))


def record_of(options, spawn):
    world, at = spawn
    return options.out / (f"{world}_{at[0]},{at[1]}.json" if at else f"seed_{world}.json")


def rehearse(options, spawn, path):
    """The bot at its spawn, with its log beside that path, and the land."""
    world, at = spawn
    version = by_name(options.mc_version)
    data = load(version.number)
    land = GeneratedLand(int(world), data) if world.isdigit() else AnvilLand(WORLDS / world, data)
    gifts = {item: int(count) for item, count in (gift.split(":") for gift in options.give)}
    rules = {name: getattr(options, name) for name in ("anti_xray", "difficulty", "time")}
    sandbox = Sandbox(version, land, spawn=at, give=gifts, plugins=[Via()] * options.via, **rules)
    lag = {"lag": (3, 4), "slow": True} if options.lag else {}
    rehearsal = Rehearsal(sandbox, Tuning(Sight(options.sight)), **lag)

    logger.remove()
    logger.configure(patcher=lambda record: record["extra"].update(tick=rehearsal.ticks))
    logger.add(path.with_suffix(".log"), level="TRACE", format="{extra[tick]} {message}", mode="w")
    return rehearsal, land


def run(options, spawn):
    (world, at), path = spawn, record_of(options, spawn)
    if path.exists():
        return json.loads(path.read_text(encoding="utf-8"))
    rehearsal, land = rehearse(options, spawn, path)
    sandbox, data = rehearsal.sandbox, rehearsal.sandbox.level.data
    began, deadline = time.process_time(), rehearsal.ticks + round(options.minutes * MINUTE)
    route, stages, causes = [], Counter(), []
    rehearsal.client.events.died.append(causes.append)
    forecasts = {}  # of the time left, by the tick
    rehearsal.whisper(options.order)
    while rehearsal.advance(deadline):
        if actor := rehearsal.agent.actor:
            stages[actor.stage.value] += 1
            if (task := rehearsal.agent.task) and task.ticks % MINUTE == MINUTE - 1:
                forecasts[task.ticks] = rehearsal.agent.progress_notices.ticks_left(actor, task)
            if rehearsal.ticks % 4 == 0:
                route.append(actor.world.motion.position)
    rehearsal.let_it_speak()

    task, report = rehearsal.finished[0], sandbox.report(BOT)
    delivered = bool(
        task.goods.goals and goods_for(data, list(task.goods.goals), Counter(report.delivered))
    )
    done = task.outcome == "done"
    result = {
        "order": options.order,
        "spawn": f"{world}:{at[0]},{at[1]}" if at else f"seed {world}",
        "success": done and delivered,
        "false_done": done and not delivered,
        "failure": None if done else task.last_failure.reason.name if task.goods.goals else "PARSE",
        "message": task.message,
        "ticks": task.ticks,
        "cpu_s": round(time.process_time() - began, 2),
        "stages": stages,
        "forecasts": [(left, task.ticks - at) for at, left in forecasts.items() if done and left],
        "damage": round(report.damage, 1),
        "causes": causes,
        "corrections": report.corrections,
        **mined_and_lost(sandbox, task.goods.with_makings(data)),
        **rehearsal.tally(),
    }
    if options.draw:
        from tests.bench.draw import draw

        draw(land, data, route, path.with_suffix(".png"))
    path.write_text(json.dumps(result, ensure_ascii=False), encoding="utf-8")
    return result


def mined_and_lost(sandbox, items):
    """Of these items, by the sandbox's counts. Lost is all that nobody carries at the end:
    destroyed, lying about, or left in a chest or a furnace.
    """
    mined, lost = Counter(), Counter()
    for level in sandbox.levels:
        mined.update(level.drops.mined)
        lost.update(level.drops.unclaimed)
        for held in level.containers.census().values():
            lost.update(held)
    counts = {"mined": mined, "lost": lost}
    return {
        key: {i: n for i, n in each.items() if n and i in items} for key, each in counts.items()
    }


def losses(results):
    mined, lost = (
        sum((Counter(result.get(key)) for result in results), Counter())
        for key in ("mined", "lost")
    )
    share = f" ({lost.total() / mined.total():.1%})" if mined else ""
    return f"Goods mined: {dict(mined) or 'none'}; lost: {dict(lost) or 'none'}{share}"


def forecast_errors(results):
    """Of the time left that the bot would have told, asked each minute but for the last."""
    told = (each for result in results for each in result.get("forecasts", ()))
    errors = [left / truth - 1 for left, truth in told if truth >= MINUTE]
    if not errors:
        return "Time left: never told"
    off, bias = statistics.median(map(abs, errors)), statistics.median(errors)
    return f"Time left: off by a median of {off:.0%} (bias {bias:+.0%}) in {len(errors)} forecasts"


def summary(results):
    minutes = sorted(result["ticks"] / MINUTE for result in results if result["success"])
    stages = sum((Counter(result["stages"]) for result in results), Counter())
    speeds = [result["ticks"] / 20 / result["cpu_s"] for result in results]
    failures = Counter(result["failure"] for result in results if result["failure"])
    causes = Counter(cause for result in results for cause in result["causes"])
    times = (
        f"median {statistics.median(minutes):.2f}, longest {minutes[-1]:.2f}" if minutes else "-"
    )
    return "\n".join(
        [
            f"Delivered: {len(minutes)} of {len(results)}; game minutes: {times}",
            f"Failures: {dict(failures.most_common()) or 'none'}",
            f"Causes of death: {dict(causes.most_common()) or 'none'}",
            losses(results),
            forecast_errors(results),
            "Runs with "
            + ", ".join(
                f"{name}: {sum(bool(result[name]) for result in results)}" for name in COUNTED
            ),
            "Seconds a run: "
            + ", ".join(f"{name} {n / 20 / len(results):.0f}" for name, n in stages.most_common()),
            f"Times real time, by CPU: median {statistics.median(speeds):.0f}, "
            f"least {min(speeds):.0f}",
        ]
    )


def add_conditions(parser, minutes):
    parser.add_argument("--minutes", type=float, default=minutes)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="peaceful")
    parser.add_argument("--time", choices=TIMES, default="day")
    parser.add_argument("--sight", choices=[sight.value for sight in Sight], default="scan")
    parser.add_argument("--anti-xray", type=int, choices=(0, 1, 2), default=0)
    parser.add_argument("--mc-version", default="26.1")
    parser.add_argument("--give", action="append", default=[], metavar="ITEM:N")
    parser.add_argument("--via", action="store_true", help="items as ViaVersion sends them")
    parser.add_argument("--lag", action="store_true", help="150 to 350 ms each way, at 10 TPS")
    parser.add_argument("--draw", action="store_true", help="a PNG of each run's route")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--out", type=Path, help="give the same folder again to resume")


def for_order(options, order):
    """Runs of different conditions never share a folder, or resuming would mix them."""
    options.out = options.out or Path(tempfile.mkdtemp(prefix="aiplayer-bench-"))
    names = ("minutes", "sight", "anti_xray", "lag", "mc_version", "difficulty", "time", "via")
    conditions = [order, *(getattr(options, name) for name in names), *options.give]
    folder = options.out / re.sub(r"\W+", "-", str(conditions)[2:-2])
    folder.mkdir(parents=True, exist_ok=True)
    return argparse.Namespace(**vars(options) | {"order": order, "out": folder})


def run_all(options, errands):
    """Each (order, spawn), with a line for each run and then the summary."""
    each = [for_order(options, order) for order, _ in errands]
    results = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for result in pool.map(run, each, [spawn for _, spawn in errands]):
            results.append(result)
            notes = [f"{key} {result[key]}" for key in NOTED if result.get(key)]
            notes += result["causes"]
            notes += result["violations"][:1] + [result["message"]] * (not result["success"])
            minutes = result["ticks"] / MINUTE
            print(f"{result['spawn']:34}{minutes:6.2f}", result["order"], *notes, flush=True)
    print(summary(results), f"Records: {options.out}", sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("order")
    parser.add_argument("--spawns", default="quick", help=spawns.__doc__)
    add_conditions(parser, minutes=20)
    options = parser.parse_args()
    run_all(options, [(options.order, spawn) for spawn in spawns(options.spawns)])


if __name__ == "__main__":
    main()

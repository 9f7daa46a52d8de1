"""How our time and memory grow with a job ten times the size. The peer has no part in this."""

import gc
import math
import random
import tracemalloc
from functools import partial
from itertools import cycle

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import resolve
from aiplayer.planning.resolver.situation import Situation
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.tuning import Tuning
from tests.bench.versus.ore import scan
from tests.bench.versus.row import Row, figure
from tests.bench.versus.sides import timed, world_of
from tests.bench.versus.sites import sites
from tests.support.practice import DrawnLand
from tests.support.rehearsals import Rehearsal
from tests.support.walks import DATA, VERSION, Walker

MOST_GROWTH = 12  # ten, and a fifth for noise


def rows():
    yield from growth("Walk of {} blocks", walk, 100, rounds=1)
    yield from growth("Plan for {} iron pickaxes", plan, 3, rounds=5)
    yield from growth("Order of {} cobblestone", order, 6, rounds=1)
    yield from growth("{} chunks loaded and scanned", load_and_scan, 289, rounds=2)


def growth(measure, prepare, size, rounds):
    """`prepare(size)` gives the job, and what it takes is not counted."""
    prepare(size)()  # tables that are made once
    seconds = [
        min(mean_seconds([prepare(each) for _ in range(jobs)]) for _ in range(rounds))
        for each, jobs in ((size, 10), (10 * size, 1))
    ]
    peaks = [peak_bytes(prepare(each)) for each in (size, 10 * size)]
    measure = measure.format(f"{size:,} and {10 * size:,}")
    for what, (small, large), scale, unit in (
        ("time", seconds, 1000, "ms"),
        ("memory", peaks, 2**-20, "MiB"),
    ):
        both = " and ".join(figure(amount * scale, unit) for amount in (small, large))
        shown, target = f"{both} ({figure(large / small, 'x')})", f"at most {MOST_GROWTH} x"
        yield Row(f"{measure}: {what}", shown, "", target, large <= MOST_GROWTH * small)


def mean_seconds(jobs):
    """What each job returns is kept, or small ones alone would get their memory back warm."""
    return timed(lambda: [job() for job in jobs])[0] / len(jobs)


def peak_bytes(job):
    gc.collect()
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def walk(length):
    """Over level ground strewn with posts, so that every stretch is as hard as the first."""
    land, rng = DrawnLand(DATA, "." * length, origin=(0, 64, 0), margin=16), random.Random(0)
    for x in range(2, length - 1):
        for z in rng.sample(range(-16, 17), 3):
            for y in (64, 65):
                land.terrain.set(x, y, z, DATA.blocks.state("bedrock"))
    return partial(Walker(land, (0, 64, 0), view_distance=4).go, (length, 64, 0), 10 * length)


def plan(count):
    def job():
        assert resolve(
            REGISTRY.sources(DATA), [ItemGoal("iron_pickaxe", count)], Situation()
        ).feasible

    return job


def order(count):
    sandbox = Sandbox(VERSION, DrawnLand(DATA), view_distance=2, give={"iron_pickaxe": 1})
    rehearsal = Rehearsal(sandbox, Tuning())

    def job():
        assert rehearsal.carry_out(f"{count} cobblestone", 200 * count).outcome == "done"

    return job


def load_and_scan(count):
    """The columns of one site over and over, laid out in a square."""
    site, side = next(iter(sites().values())), math.isqrt(count)
    columns = zip(range(count), cycle(site.columns))
    packets = [site.packet(column, x=n // side, z=n % side) for n, column in columns]

    def job():
        terrain = world_of(packets).terrain
        return terrain, scan(terrain, (0, 0, 0), math.inf)

    return job

"""Whole paths on the surface and down through rock, and the rate of the search."""

import gc
import math
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, median
from typing import NamedTuple

from aiplayer.skills.failure import Failure
from aiplayer.skills.movement.travel import _MOST_EFFORT, _Trip
from aiplayer.skills.routine import never
from aiplayer_pathfinding.astar.search import find_route
from aiplayer_pathfinding.costs import ANY_DIG, BLOCKED, STEP
from aiplayer_pathfinding.goals import OPEN_AIR, Goal, HeuristicCosts
from tests.bench.versus.row import Row, faster, figure
from tests.bench.versus.sides import Thinker, mineflayer, timed
from tests.bench.versus.sites import sites
from tests.support.walks import finish


class Kind(NamedTuple):
    name: str
    length: int
    depth: int
    routes_a_world: int  # few where the peer times out, and the optimum takes long to find


KINDS = (
    Kind("100 blocks on the surface", 100, 0, 4),
    Kind("200 blocks on the surface", 200, 0, 2),
    Kind("12 blocks down", 0, 12, 1),
    Kind("30 blocks down", 0, 30, 1),
)
TIMES_FASTER, TIMES_THE_RATE, MOST_DEARER = 20, 10, 1.1
RATE_NODES = 10_000
# No move covers its way for less. The estimate adds a tenth of a tick a block by itself.
UNWEIGHTED = HeuristicCosts(STEP - 0.1, STEP - 0.1, math.sqrt(2) - 1)


class Trial(NamedTuple):
    kind: Kind
    problem: tuple  # packets, start and end
    seconds: float
    ticks: float
    rate_seconds: float
    rate_nodes: int
    peer: dict


class PlannedTrip(_Trip):
    """The bot's own trip, except that the body is put at the end of each segment at once."""

    ticks = 0.0

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.headway.follow = self.follow

    async def plan(self, feet):
        self.segment = await super().plan(feet)
        return self.segment

    async def follow(self, follower):
        if follower.left:
            self.ticks += self.segment.ticks
            self.actor.put(follower.end)
        return True


def rows():
    with mineflayer() as peer:
        trials = [trial for world, site in sites().items() for trial in run(peer, world, site)]
    with ProcessPoolExecutor() as pool:  # nothing is being timed any more
        optima = list(pool.map(least_ticks, [trial.problem for trial in trials]))

    yield rate_row(trials)
    for kind in KINDS:
        pairs = [pair for pair in zip(trials, optima, strict=True) if pair[0].kind == kind]
        yield from kind_rows(kind, *zip(*pairs, strict=True))


def run(peer, world, site):
    peer.load(site.packets)
    warm_up(peer, site)
    for kind in KINDS:
        for number in range(kind.routes_a_world):
            start, end = draw(site, random.Random(f"route/{world}/{kind.name}/{number}"), kind)
            goal = goal_at(end, buried=kind.depth > 0)
            seconds, ticks = timed(plan_trip, Thinker(site.packets), start, goal)
            search = find_route(
                Thinker(site.packets).grid, start, goal, OPEN_AIR, ANY_DIG, RATE_NODES
            )
            rate_seconds, route = timed(finish, search)
            theirs = peer.ask("route", start=start, end=end)
            print(world, start, end, figure(1000 * seconds, "ms"), theirs, file=sys.stderr)
            problem = site.packets, start, end
            yield Trial(kind, problem, seconds, ticks, rate_seconds, route.nodes, theirs)


def warm_up(peer, site):
    """The peer's compiler, and the tables that we derive once from the game's data."""
    start, end = draw(site, random.Random("warm"), KINDS[0])
    peer.ask("route", start=start, end=end, timeout=1500)
    plan_trip(Thinker(site.packets), start, goal_at(end))


def draw(site, rng, kind):
    """Any two dry points that far apart, or any place to stand that deep under a dry point."""
    grid = Thinker(site.packets).grid
    while True:
        x, y, z = start = site.draw_point(rng)
        if kind.depth:
            cells, i = grid.at(end := (x, y - kind.depth, z))
            if (
                cells.toll[i] != BLOCKED
                and grid.may_clear(end)
                and grid.may_clear((x, end[1] + 1, z))
            ):
                return start, end
        else:
            bearing = rng.uniform(0, math.tau)
            dx, dz = (round(kind.length * part(bearing)) for part in (math.cos, math.sin))
            if end := site.dry_point(x + dx, z + dz):
                return start, end


def goal_at(end, buried=False):
    return Goal(end, lambda _: True, buried=buried)


def plan_trip(actor, start, goal):
    """The ticks that the whole way would take, which are infinite if the bot finds none."""
    actor.put(start)
    trip = PlannedTrip(actor, goal, never, _MOST_EFFORT)
    try:
        trip.run().send(None)
    except StopIteration:
        return trip.ticks
    except Failure:
        return math.inf
    raise AssertionError("the trip waits for a tick")


def least_ticks(problem):
    packets, start, end = problem
    gc.disable()  # it would walk through a million nodes again and again
    search = find_route(Thinker(packets).grid, start, goal_at(end), UNWEIGHTED, most=sys.maxsize)
    ticks = route.ticks if (route := finish(search)).complete else math.inf
    gc.collect()
    return ticks


def rate_row(trials):
    ours = sum(each.rate_nodes for each in trials) / sum(each.rate_seconds for each in trials)
    theirs = sum(each.peer["nodes"] for each in trials) / sum(
        each.peer["seconds"] for each in trials
    )
    shown = f"{figure(ours, '')} ({figure(ours / theirs, 'x')})"
    target, holds = f"{TIMES_THE_RATE} x as many", ours >= TIMES_THE_RATE * theirs
    return Row("A* nodes a second, digging allowed", shown, figure(theirs, ""), target, holds)


def kind_rows(kind, trials, optima):
    ours, theirs = [each.seconds for each in trials], [each.peer["seconds"] for each in trials]
    late = sum(each.peer["status"] == "timeout" for each in trials)
    measure = f"Path, {kind.name}, mean of {len(trials)} (peer timed out on {late})"
    yield faster(measure, mean(ours), mean(theirs), TIMES_FASTER)
    gain = median(their / our for our, their in zip(ours, theirs, strict=True))
    yield Row("  on the median route", f"{figure(gain, 'x')} faster", "", "", True)

    # The rule against undermining a stair depends on the way come, so A* may miss a cheaper way.
    pairs = [
        (each.ticks, min(each.ticks, least)) for each, least in zip(trials, optima, strict=True)
    ]
    dearer = sum(ticks for ticks, _ in pairs) / sum(least for _, least in pairs)
    shown = f"{dearer - 1:.1%} (worst {max(ticks / least for ticks, least in pairs) - 1:.0%})"
    target = f"at most {MOST_DEARER - 1:.0%}"
    yield Row("  cost above our unweighted optimum", shown, "", target, dearer <= MOST_DEARER)

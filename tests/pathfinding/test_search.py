"""The search, against a plain Dijkstra and the rules of a route, on seeded random terrain."""

import random
from heapq import heappop, heappush
from itertools import product

import pytest

from aiplayer_pathfinding.astar import moves
from aiplayer_pathfinding.astar.long_leap import LongLeap
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.astar.routes import plan_dig
from aiplayer_pathfinding.astar.search import NODES_PER_TICK, find_route, still_possible
from aiplayer_pathfinding.costs import ANY_DIG, FOLIAGE
from aiplayer_pathfinding.goals import OPEN_AIR, Goal, HeuristicCosts, exactly
from aiplayer_world.geometry import Face, beside
from tests.support.walks import finish, grid_of

SIZE = 14
NO_ESTIMATE = HeuristicCosts(0, 0, 0)


def hills(rng):
    """A walled yard of uneven bedrock, and a place to stand at each of two corners."""
    heights = {spot: rng.choice((0, 0, 0, 1, 1, 2, 4)) for spot in product(range(SIZE), repeat=2)}
    rim = (0, SIZE - 1)
    heights |= {(x, z): 9 for x, z in heights if x in rim or z in rim}
    layers = [
        "\n".join("".join(".B"[y < heights[x, z]] for x in range(SIZE)) for z in range(SIZE))
        for y in range(9)
    ]
    start, end = ((n, 64 + heights[n, n], n) for n in (1, SIZE - 2))
    return grid_of(layers), start, end


def dijkstra(grid, start, end):
    """The least cost, with positions for keys and none of the search's bookkeeping."""
    heap, done = [(0.0, start)], set()
    while heap:
        cost, pos = heappop(heap)
        if pos == end:
            return cost
        if pos in done:
            continue
        done.add(pos)
        options = []
        for move in (*moves.AFOOT, LongLeap(grid)):
            move.find(*grid.at(pos), FOLIAGE, 1, options)
        for step, ticks, _ in options:
            dx = round(step / 2**20)
            dz = round((step - dx * 2**20) / 2**10)
            dy = step - dx * 2**20 - dz * 2**10
            heappush(heap, (cost + ticks, (pos[0] + dx, pos[1] + dy, pos[2] + dz)))
    return None


@pytest.mark.parametrize("seed", range(25))
def test_the_search_agrees_with_dijkstra(seed):
    grid, start, end = hills(random.Random(seed))
    least = dijkstra(grid, start, end)
    exact, quick = (
        finish(find_route(grid, start, exactly(end), prices, FOLIAGE))
        for prices in (NO_ESTIMATE, OPEN_AIR)
    )
    assert exact.complete == quick.complete == (least is not None)
    if least is None:
        assert exact.enclosed
    else:
        assert exact.ticks == pytest.approx(least)
        assert least - 1e-6 <= quick.ticks <= 1.5 * least
        assert [leg.start for leg in quick.legs] == [start] + [leg.end for leg in quick.legs[:-1]]


def riddled_rock(rng):
    grid = grid_of("", tools=["stone_pickaxe"])
    kinds = [
        "lava",
        "water",
        "gravel",
        "gravel",
        "dirt",
        "air",
        "air",
        "mossy_cobblestone",
        "spawner",
    ]
    for pos in product(range(-8, 9), range(48, 63), range(-8, 9)):
        if rng.random() < 0.06:
            grid.terrain.set(*pos, grid.data.blocks.state(rng.choice(kinds)))
    return grid


@pytest.mark.parametrize("seed", range(25))
def test_a_dug_route_breaks_only_natural_blocks_lets_nothing_in_and_leads_back(seed):
    rng = random.Random(seed)
    grid, start = riddled_rock(rng), (0, 64, 0)
    terrain, target = grid.terrain, (rng.randint(-6, 6), 52, rng.randint(-6, 6))
    route = finish(plan_dig(grid, start, Goal(target, lambda _: True, 2, 1, 1, buried=True)))
    assert route.complete
    for leg in route.legs:
        assert still_possible(grid, leg)
        for cell in obstacles(grid, leg):
            assert terrain.name(cell) in ("stone", "dirt", "gravel")
            assert cell != beside(leg.start, Face.DOWN)
            around = {terrain.name(beside(cell, face)) for face in Face if face is not Face.DOWN}
            assert not around & {"lava", "water"}
            assert terrain.name(beside(cell, Face.UP)) != "gravel"
            terrain.set(*cell, grid.data.blocks.air)
    assert finish(find_route(grid, route.legs[-1].end, exactly(start), OPEN_AIR, FOLIAGE)).complete


def test_a_hopeless_search_pauses_every_tick_and_ends_at_its_budget():
    grid = grid_of("", tools=["stone_pickaxe"])
    thought = find_route(grid, (0, 64, 0), exactly((0, 90, 0)), OPEN_AIR, ANY_DIG, most=3000)
    assert sum(1 for _ in thought) >= 3000 // NODES_PER_TICK - 1
    route = finish(find_route(grid, (0, 64, 0), exactly((0, 90, 0)), OPEN_AIR, most=3000))
    assert (route.complete, route.enclosed, route.nodes) == (False, False, 3000)


def test_a_goal_beyond_the_loaded_chunks_gives_a_segment_up_to_their_edge():
    grid = grid_of("")  # loaded up to x = 31
    route = finish(find_route(grid, (0, 64, 0), exactly((500, 64, 0)), OPEN_AIR, FOLIAGE, 500))
    assert not route.complete
    assert route.legs[-1].end == (31, 64, 0)


def test_no_route_digs_its_way_out_of_a_flooded_cave():
    """Afloat with the head under water, a block of stone takes longer than a breath lasts."""
    side_view = """
        .BBBB...
        .BBBB###
        .BBBB###
        ~BBBB###
        ~~~~~~~B
        ~~~~~~~B
        ~~~~~~~B
    """
    legend = {"~": "water", "#": "stone"}
    grid = grid_of(side_view, legend, walled=True, tools=("stone_pickaxe",), spare_blocks=9)
    goal = Goal((7, 70, 0), lambda _: True, buried=True)
    assert not finish(plan_dig(grid, (0, 67, 0), goal)).complete

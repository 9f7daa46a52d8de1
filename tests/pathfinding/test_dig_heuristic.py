"""The way down to a buried goal, in a stone world whose surface is at 64."""

import random
from itertools import product

from aiplayer_pathfinding.astar.dig_heuristic import chart_descent
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.astar.routes import plan_dig
from aiplayer_pathfinding.astar.search import find_route
from aiplayer_pathfinding.goals import Goal, HeuristicCosts
from tests.support.walks import finish, grid_of

START = (0, 64, 0)


def buried(target):
    return Goal(target, lambda _: True, buried=True)


def stone_with(blocks):
    grid = grid_of("", tools=["stone_pickaxe", "stone_shovel"])
    for pos, name in blocks.items():
        grid.terrain.set(*pos, grid.data.blocks.state(name))
    return grid


def dug(grid, route):
    return {cell for leg in route.legs for cell in obstacles(grid, leg)}


def test_a_cave_whose_mouth_lies_the_other_way_is_used():
    slope = {(14 - step, 64 - step + up, 3): "air" for step in range(14) for up in range(3)}
    grid = stone_with(slope)
    route = finish(plan_dig(grid, START, buried((1, 51, 1))))
    assert route.complete
    assert dug(grid, route) == {(1, y, z) for y in (51, 52) for z in (1, 2)}


def test_a_goal_in_a_shell_has_no_chart():
    shell = dict.fromkeys(product(range(-1, 2), range(53, 59), range(-1, 2)), "bedrock")
    assert finish(chart_descent(stone_with(shell), START, buried((0, 55, 0)))) is None


def mixed_ground(rng):
    """A walled yard, so that a search with no estimate soon ends."""
    yard = product(range(-5, 6), range(54, 68), range(-5, 6))
    blocks = {(x, y, z): "bedrock" for x, y, z in yard if 5 in (abs(x), abs(z))}
    for pos in product(range(-4, 5), range(55, 64), range(-4, 5)):
        blocks[pos] = rng.choice(["stone", "stone", "dirt", "deepslate"])
    return stone_with(blocks)


def test_ways_through_mixed_ground_cost_on_average_within_a_tenth_of_the_least():
    rng, planned, least = random.Random(0), [], []
    for _ in range(6):
        grid, goal = mixed_ground(rng), buried((rng.randint(-3, 3), 56, rng.randint(-3, 3)))
        planned.append(finish(plan_dig(grid, START, goal)))
        least.append(finish(find_route(grid, START, goal, HeuristicCosts(0, 0, 0))))
    assert all(route.complete for route in planned + least)
    assert sum(route.ticks for route in planned) <= 1.1 * sum(route.ticks for route in least)

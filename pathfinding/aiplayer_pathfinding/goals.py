"""Where a route should end."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from aiplayer_pathfinding import costs
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of

_ROCKS = ("stone", "granite", "diorite", "andesite", "sandstone", "red_sandstone", "netherrack")
_EARTH = ("dirt", "grass_block", "podzol", "mycelium")  # each drops dirt


@dataclass(frozen=True, slots=True)
class Goal:
    """Any feet position near `target` that `accepts` agrees to.

    `accepts` may be slow: it is asked only within `radius` blocks sideways, from `below` blocks
    under the target to `above` blocks over it.
    """

    target: Pos
    accepts: Callable[[Pos], bool]
    radius: int = 0
    below: int = 0
    above: int = 0
    buried: bool = False  # rock lies between the open air and the goal

    def reached(self, feet: Pos) -> bool:
        x, y, z = self.target
        near = abs(feet[0] - x) <= self.radius and abs(feet[2] - z) <= self.radius
        return near and y - self.below <= feet[1] <= y + self.above and self.accepts(feet)


class HeuristicCosts(NamedTuple):
    """What the heuristic expects each block of the remaining way to cost."""

    level: float
    stair: float  # a block up or down, which takes the route one block along as well
    corner: float  # the share of the shorter horizontal distance that is paid on top


class Chart(NamedTuple):
    """What the heuristic expects the remaining way to cost from each cell of a box."""

    box: Box
    ticks: memoryview


# Weighted above the true walking cost: a few percent in length buys a far smaller search.
OPEN_AIR = HeuristicCosts(1.5 * costs.STEP, 1.3 * costs.JUMP_UP, math.sqrt(2) - 1)


def rock_prices(grid: Grid, y: float) -> HeuristicCosts:
    """The cost of a tunnel and of a staircase at that height, with the tools at hand."""
    dig = min(grid.dig_cost("stone" if y > 4 else "deepslate"), 60)
    return HeuristicCosts(costs.STEP + 2 * dig, costs.JUMP_UP + 3 * dig, 1)


def exactly(feet: Pos) -> Goal:
    return Goal(feet, lambda _: True)


def near(point: Vec, distance: float) -> Goal:
    def accepts(feet: Pos) -> bool:
        return math.dist(foot_of(feet), point) <= distance

    reach = math.ceil(distance)
    return Goal(block_at(point), accepts, reach, reach, reach)


def building_stuff(grid: Grid, feet: Pos, turf: bool = True) -> Goal:
    """Inside a block close by, to dig it and pick it up: earth that lies open, or a rock face."""
    earth = _EARTH if turf else ("dirt",)
    tools = [tool.item for tool in grid.tools]
    rocks = {rock for rock in _ROCKS if any(grid.data.can_harvest(tool, rock) for tool in tools)}

    def accepts(place: Pos) -> bool:
        x, y, z = place
        if (name := grid.terrain.name(place)) in rocks:
            return y >= feet[1]
        return name in earth and not grid.flags((x, y + 1, z)) & SOLID

    return Goal(feet, accepts, radius=24, below=4, above=4)


def over(x: int, z: int, radius: int) -> Goal:
    """Near a column, at any height."""
    return Goal((x, 0, z), lambda _: True, radius, 4096, 4096)

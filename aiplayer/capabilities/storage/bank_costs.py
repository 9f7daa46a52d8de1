"""What carrying goods is expected to cost, against what it costs to bank them. All in ticks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from aiplayer.capabilities.obtain.danger import danger_to
from aiplayer.capabilities.storage import chests
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.costs import JUMP_UP, STEP
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE, SECOND

VISIT_TICKS = 3 * SECOND
# Mostly to tunnel back to it, as the way home from the last vein seldom passes it.
NEW_CHEST_TICKS = 75 * SECOND
_WINDING = 1.3  # of a way, against the line
_TUNNEL_TICKS = 28  # a block
_BY_THE_TRAIL, _LONGEST_LEG = 4, 5  # blocks
_ACCIDENTS = 1 / (360 * MINUTE)  # the share lost each tick to lava and falls, in any armour
_MOST_CHESTS = 3


def loss_rate(actor: Actor, step: Step, deaths: int = 0) -> float:
    """The share of what it carries that it must expect to lose in each tick of a step.

    Where it has died once, the estimates were too kind.
    """
    danger = danger_to(actor)
    accidents = _ACCIDENTS if step.tunnels and (deaths or not danger.is_none) else 0
    laden, empty = (
        replace(danger, carried=worth).loss(actor.data, [(step, MINUTE)]) for worth in (MINUTE, 0)
    )
    return ((laden - empty) / MINUTE**2 + accidents) * (1 + deaths)


def worth_a_trip(rate: float, worth: float, work_left: float) -> float:
    """The most that banking may cost for goods that took `worth` to get.

    They have come in at an even pace. Banking each time that the risk run since the last has
    reached the cost of a trip makes the sum of both the least. Near the end, less is left to save.
    """
    return rate * worth * min(worth / 2, work_left)


def trip_ticks(actor: Actor, pos: Pos) -> float:
    """There and back: on foot along the bot's trail or in the open, and else by a new tunnel."""
    trail, blocks = actor.dimension.trail.cells, _WINDING * chests.way(actor, pos)
    passed = (n for n, cell in enumerate(reversed(trail)) if math.dist(cell, pos) <= _BY_THE_TRAIL)
    # The trail leaps over a crawlway, which is no way on foot.
    if (legs := next(passed, None)) is not None and (legs + _BY_THE_TRAIL) * _LONGEST_LEG >= blocks:
        return 2 * max(legs, blocks) * STEP + VISIT_TICKS
    if under_sky(actor.grid, pos) or pos not in actor.landmarks.stations:
        mouth = next(iter(trail), actor.feet)
        overland = _WINDING * math.dist(mouth, pos) * STEP
        return out_and_back([*trail, actor.feet]) + 2 * overland + VISIT_TICKS
    return blocks * (_TUNNEL_TICKS + STEP) + VISIT_TICKS


def out_and_back(trail: Sequence[Pos]) -> float:
    """Stairs are slower than level ground, and a leap in the trail has to be dug first."""
    ticks = 0.0
    for start, end in pairwise(trail):
        blocks = math.dist(start, end)
        ticks += 2 * max(blocks * STEP, abs(start[1] - end[1]) * JUMP_UP)
        ticks += _WINDING * blocks * _TUNNEL_TICKS if blocks > _LONGEST_LEG else 0
    return ticks


def chests_to_take(actor: Actor, steps: Sequence[Step]) -> int:
    """How many it will be worth having down the mine, where there is no wood."""
    count = 0
    for step in steps:
        if step.tunnels and (rate := loss_rate(actor, step)):
            between = math.sqrt(2 * NEW_CHEST_TICKS / rate)
            count += max(0, int(work_in(step) / between - 0.5))
    return min(count, _MOST_CHESTS)


def work_in(step: Step) -> float:
    return max(step.ticks - step.trip, 0)

"""What carrying goods is expected to cost, against what it costs to bank them. All in ticks."""

import math
from collections.abc import Sequence
from dataclasses import replace

from aiplayer.capabilities.obtain.danger import danger_to
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer_world.ticks import MINUTE, SECOND

# To craft and place it, and later to turn aside for it and take it down.
NEW_CHEST_TICKS = 22 * SECOND
_ACCIDENTS = 1 / (120 * MINUTE)  # the share lost each tick to lava and falls, in any armour
_LOGS_PER_CHEST, _MOST_CHESTS = 2, 3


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


def logs_for_chests(actor: Actor, steps: Sequence[Step]) -> int:
    """To take down the mine."""
    chests = 0
    for step in steps:
        if step.tunnels and (rate := loss_rate(actor, step)):
            between = math.sqrt(2 * NEW_CHEST_TICKS / rate)
            chests += max(0, int(work_in(step) / between - 0.5))
    return _LOGS_PER_CHEST * max(0, min(chests, _MOST_CHESTS) - actor.inventory.count("chest"))


def work_in(step: Step) -> float:
    return max(step.ticks - step.trip, 0)

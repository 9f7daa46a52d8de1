"""Placing a block for the owner, judged by the sandbox's record of what the bot changed."""

import math

import pytest

from aiplayer.capabilities.building.jobs import PlaceBlock
from aiplayer.jobs.task import Outcome
from tests.support.rehearsals import DrawnRehearsal


def mason(**options):
    rehearsal = DrawnRehearsal(give={"bricks": 2, "torch": 1, "stick": 1}, **options)
    rehearsal.teleport((-3.5, 64, 0.5))
    return rehearsal


def placed(rehearsal, item="bricks", at=None):
    rehearsal.run(6)
    task = rehearsal.perform(PlaceBlock(item=item, at=at))
    assert (task.outcome, rehearsal.report.violations) == (Outcome.DONE, []), task.message
    ((pos, _, block),) = rehearsal.sandbox.changes("Bot")
    assert "{} {} {}".format(*pos) in task.message
    return pos, block


@pytest.mark.parametrize("at", [(9, 64, 4), (-4, 64, 0), (80, 64, 0)], ids=["near", "own", "far"])
def test_at_coordinates(at):
    assert placed(mason(margin=90), at=at) == (at, "bricks")


def test_on_the_ground_that_the_owner_looks_at():
    rehearsal = mason()
    rehearsal.owner.look_at((2, 63, 2))
    rehearsal.owner.motion.pitch = math.degrees(math.atan2(1.62, math.hypot(2, 2)))
    assert placed(rehearsal) == ((2, 64, 2), "bricks")


def test_a_torch_on_the_wall_that_the_owner_looks_at():
    rehearsal = mason()
    for y in (64, 65, 66):
        rehearsal.put((0, y, 4), "oak_planks")
    rehearsal.owner.look_at((0, 65, 4))
    assert placed(rehearsal, "torch") == ((0, 65, 3), "wall_torch")


@pytest.mark.parametrize("gaze", [(0, 99, 9), (0, 63, 0)], ids=["sky", "feet"])
def test_beside_an_owner_who_points_at_nothing(gaze):
    rehearsal = mason()
    rehearsal.owner.look_at(gaze)
    (x, y, z), _ = placed(rehearsal)
    assert (abs(x) + abs(z), y) == (1, 64)


@pytest.mark.parametrize(
    ("item", "at", "words"),
    [
        ("stick", (3, 64, 0), "it is not a block"),
        ("bricks", (3, 63, 0), "something else is there"),
        ("bricks", (3, 70, 0), "nothing to set it against"),
        ("bricks", (0, 64, 0), "someone is standing there"),
        ("bricks", (20, 64, 0), "protected"),
        ("bricks", (0, 64, 20), "protected"),
    ],
)
def test_a_refusal_is_named_and_costs_nothing(item, at, words):
    rehearsal = mason()
    rehearsal.agent.actor.landmarks.zones[20, 64, 0] = 3
    rehearsal.sandbox.claim((-3, 0, 17), (3, 99, 23))
    task = rehearsal.perform(PlaceBlock(item=item, at=at))
    assert (task.outcome, words in task.message) == (Outcome.FAILED, True), task.message
    assert (rehearsal.sandbox.changes("Bot"), rehearsal.report.inventory["bricks"]) == ([], 2)

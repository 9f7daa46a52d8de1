"""Seeded upsets at random moments: no fault, no hang and no false claim."""

import random

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.failure import Reason
from tests.support.rehearsals import MINUTE, TREE, DrawnRehearsal

GOODS = {"chest": 1, "stick": 3}
KIT = {"oak_log": 3, "crafting_table": 1}


def upset(rehearsal, rng):
    spot = (rng.randint(-9, 1) + 0.5, 64, rng.randint(-9, 9) + 0.5)
    match rng.randrange(5):
        case 0:
            rehearsal.sandbox.kill(BOT)
            rehearsal.sandbox.give(BOT, KIT)
        case 1:
            rehearsal.link.cut()
            rehearsal.connect()
        case 2:
            rehearsal.server_end.reconfigure()
        case 3:
            rehearsal.teleport(spot)
        case 4:
            rehearsal.owner.move_to(spot)


@pytest.mark.parametrize("seed", range(12))
def test_done_is_said_only_when_the_owner_has_the_goods(seed):
    rng = random.Random(seed)
    rehearsal = DrawnRehearsal(*TREE, give=KIT, seed=seed, lag=rng.choice([(0, 0), (3, 2)]))
    task = rehearsal.commands.order("make a chest and 3 sticks", "Owner")
    for _ in range(3):
        rehearsal.run(rng.randrange(1, 80))
        rehearsal.until(lambda: rehearsal.client.ready and rehearsal.server_end.play)
        if task.outcome is None:
            upset(rehearsal, rng)
    rehearsal.until(lambda: task.outcome, 5 * MINUTE)
    held = rehearsal.report.delivered
    assert all(held.get(item, 0) >= count for item, count in task.goods.delivered.items())
    if task.outcome is Outcome.DONE:
        assert task.goods.delivered == GOODS
    else:
        assert task.last_failure.reason is not Reason.FAULT

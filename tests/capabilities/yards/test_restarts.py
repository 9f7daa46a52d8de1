"""A field among trees beside a lake, with the bot's process killed in the middle of the work."""

import pytest

from aiplayer.capabilities.yards.jobs import BuildField
from tests.support.trials import Trial, begin, go_on
from tests.support.yards import Fenced

_LEAVES = "oak_leaves[distance=1,persistent=false]"
FIELD = Trial(
    BuildField(width=3, length=4, at=(8, 64, 0)),
    f"""
    fill 13 63 -40 30 63 40 water
    fill 6 67 -2 10 71 2 {_LEAVES}
    fill 8 64 0 8 70 0 oak_log
    give Bot oak_fence 17
    give Bot oak_fence_gate
    give Bot torch 4
    give Bot iron_hoe
    give Bot iron_axe
    give Bot dirt 4
    give Bot wheat_seeds 2
    """,
    {},
)


@pytest.mark.parametrize("tick", [90, 260])
def test_killed_meanwhile_it_finishes_the_same_field(tick, minds):
    bot, task = begin(FIELD, minds())
    go_on(FIELD, bot, tick)
    assert task.outcome is None
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(minds())
    bot.run(40)
    go_on(FIELD, bot)
    assert [task.outcome for task in bot.finished] == ["done"]
    changes = bot.tally()["changes"]
    [gate] = [(x, y, z) for x, y, z, _, new in changes if "fence_gate" in new]
    [plot] = bot.agent.actor.landmarks.plots.values()
    fenced = Fenced(bot.sandbox, gate)
    assert (fenced.faults(12), fenced.barren("wheat", plot.cells)) == ([], [])
    assert sum(old.startswith("oak_log") for *_, old, _ in changes) == 7

"""Going back to a grave is worth it only while the drops last."""

import pytest

from aiplayer_world.ticks import MINUTE
from tests.support.scenarios import play


@pytest.mark.parametrize(("depth", "fetched"), [(58, True), (35, False)])
def test_no_tunnel_is_dug_by_hand_that_would_outlast_the_drops(depth, fetched):
    """Stone takes a hand 7.5 seconds, and a stair has three blocks for each step down."""
    cave = f"fill 20 {depth} 0 22 {depth + 2} 2 air\ntp Bot 21 {depth} 1\ngive Bot iron_ingot 5"
    r = play(cave, None, view_distance=3).rehearsal
    r.run(20)
    r.sandbox.kill("Bot")
    r.until(lambda: len(r.owner.heard) > 1, (3 if fetched else 1) * MINUTE)
    assert ("iron_ingot" in r.report.inventory) is fetched
    assert ("I have fetched" in r.owner.heard[-1]) is fetched

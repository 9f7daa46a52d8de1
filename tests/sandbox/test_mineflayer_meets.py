"""Stock mineflayer reads the rarer monsters as it reads vanilla's."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN
from tests.support.mineflayer import play
from tests.support.scenarios import staged

SCENE = """
    time set 18000
    summon slime -9 64 0 {Size:3,NoAI:1}
    summon zombie -9 64 5 {NoAI:1,equipment:{mainhand:{id:"iron_shovel"},head:{id:"iron_helmet"}}}
    fill 8 54 -2 12 63 2 air
    setblock 10 63 0 stone
    summon enderman 10 64 0
    summon witch 0 64 -5
"""


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_sees_size_and_gear_angers_an_enderman_and_is_poisoned(node, name):
    sandbox = staged(SCENE, name, view_distance=2, difficulty="normal", monsters=False)
    assert await play(node, "mineflayer_meets.js", sandbox, lambda _: None) == {
        "slime": 4,
        "zombie": ["iron_shovel", "iron_helmet"],
        "calm": True,
    }

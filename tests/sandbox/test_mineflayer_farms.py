"""Stock mineflayer farms on the sandbox as it would on vanilla."""

import pytest
import pytest_twisted

from tests.support.mineflayer import play
from tests.support.scenarios import staged

SCENE = """
    gamerule randomTickSpeed 0
    give Bot wooden_hoe
    give Bot wheat_seeds
    give Bot bone_meal 64
    setblock -3 64 0 birch_sapling
"""


@pytest.mark.peer
@pytest_twisted.ensureDeferred
async def test_mineflayer_tills_sows_and_uses_bone_meal(node):
    sandbox = staged(SCENE, "1.21.4", view_distance=2)
    seen = await play(node, "mineflayer_farms.js", sandbox, lambda _: None, "Bot")
    assert seen == {"soil": "farmland", "age": 7, "tree": "birch_log"}

"""Stock mineflayer uses the sandbox's ender chests, trapped chests and shulker boxes."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.inventory import Stack
from tests.support.mineflayer import play
from tests.support.scenarios import staged

SCENE = """
    tp Owner 9 64 9
    give Bot coal 8
    give Bot diamond_pickaxe
    item replace entity Owner enderchest.3 with emerald 2
    setblock 2 64 2 ender_chest
    setblock -2 64 2 ender_chest
    setblock 0 64 2 trapped_chest
    setblock 0 64 3 iron_trapdoor
    setblock 2 64 -2 ender_chest
    setblock 2 65 -2 stone
    setblock 0 64 -2 shulker_box
    setblock 0 65 -2 oak_slab[type=bottom]
    setblock -2 64 -2 shulker_box
    setblock -2 65 -2 oak_slab[type=top]
    setblock 1 64 0 red_shulker_box
    item replace block 1 64 0 container.2 with diamond 7
    fill 2 64 -1 2 64 1 glass
    setblock 1 64 1 glass
    setblock 1 64 -1 glass
"""


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_uses_each_kind_and_moves_a_full_shulker_box(node, name):
    sandbox = staged(SCENE, name, view_distance=2)
    assert await play(node, "mineflayer_stores.js", sandbox, lambda _: None, "Bot") == {
        "ender": [[0, "coal", 5]],
        "door": True,
        "doorAfter": False,
        "covered": [False, False, True],
        "box": [[2, "diamond", 7]],
        "packed": [7],
        "placed": [[2, "diamond", 7]],
    }
    assert [*filter(None, sandbox.owner.backpack.ender_chest)] == [Stack("emerald", 2)]
    assert not sandbox.level.drops.items

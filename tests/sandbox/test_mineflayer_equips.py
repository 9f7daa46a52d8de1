"""Stock mineflayer reads the sandbox's components, effects and off hand as it reads vanilla's."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN
from aiplayer.sandbox.tally import tally
from tests.support.mineflayer import play
from tests.support.scenarios import staged

PICKAXE = 'iron_pickaxe[enchantments={efficiency:2,unbreaking:3},damage=40,custom_name="Pick"]'
SCENE = f"""
    item replace entity Bot weapon.offhand with {PICKAXE}
    item replace entity Owner weapon.offhand with shield
    give Bot wheat 2
    effect give Bot haste 600 1
    effect give Bot speed 600 0
    setblock -2 64 0 stone
    fill 1 63 1 4 66 4 glass hollow
    summon cow 2 64 2
    summon cow 3 64 3
"""


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_reads_a_named_enchanted_pickaxe_and_effects_and_breeds_cows(node, name):
    sandbox, has_nbt = staged(SCENE, name, view_distance=2), name == "1.20.1"
    assert await play(node, "mineflayer_equips.js", sandbox, lambda _: None, "Bot") == {
        "offHand": {
            "item": "iron_pickaxe",
            "enchantments": [["efficiency", 2], ["unbreaking", 3]],
            "damage": 40,
            "name": "Pick",
        },
        "effects": [["Speed", 0], ["Haste", 1]],
        "owner": "shield",
        "modifiers": [[0.2, 2]] if has_nbt else [[0.2, 2], [5, 0]],  # of speed, and of mining
        "cows": 3,
    }
    result = tally(sandbox, "Bot")
    assert (result["born"], result["changes"]) == (
        {"cow": 1},
        [[-2, 64, 0, "stone", "air"]] * has_nbt,
    )
    assert sandbox.player("Bot").backpack.held.enchantment("efficiency") == 2

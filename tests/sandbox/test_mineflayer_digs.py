"""Stock mineflayer has its own sums for a dig's time, and the sandbox must agree with them.

Only in 1.20.1: it cannot dig with enchantments that came as components.
"""

import pytest
import pytest_twisted

from aiplayer.sandbox.tally import tally
from aiplayer_world.digging import dig_ticks
from aiplayer_world.physics import eyes_in_water
from tests.support.mineflayer import play
from tests.support.scenarios import staged

DIGS = [
    ("2 65 0", "obsidian", "diamond_pickaxe[enchantments={efficiency:5}]"),
    ("-2 65 0", "stone", "iron_pickaxe[enchantments={efficiency:1,silk_touch:1}]"),
    ("0 65 2", "oak_log", "wooden_axe[enchantments={efficiency:2}]"),
    ("0 65 -2", "gravel", "golden_pickaxe[enchantments={efficiency:5,fortune:3}]"),
]
DIVING = """
fill -3 63 -3 3 67 3 glass hollow
fill -2 64 -2 2 66 2 water
tp Bot 0 64 0
item replace entity Bot armor.head with iron_helmet[enchantments={aqua_affinity:1}]
"""


@pytest.mark.peer
@pytest.mark.parametrize("scene", ["effect give Bot haste 600 1", DIVING], ids=["haste", "diving"])
@pytest_twisted.ensureDeferred
async def test_mineflayer_takes_as_long_with_enchantments_and_gets_their_drops(node, scene):
    lines = [f"setblock {at} {block}\ngive Bot {tool}" for at, block, tool in DIGS]
    sandbox = staged(
        "\n".join([scene, "setblock 0 64 -2 stone", *lines]), "1.20.1", view_distance=2
    )
    player, level = sandbox.player("Bot"), sandbox.level
    wet = eyes_in_water(level.terrain, player.motion)
    conditions = {"effects": player.levels, "stats": player.dig_stats, "underwater": wet}
    ours = [
        dig_ticks(level.data, block, tool, **conditions)
        for (_, block, _), tool in zip(DIGS, player.backpack.slots[36:], strict=False)
    ]
    seen = await play(node, "mineflayer_digs.js", sandbox, lambda _: None, "Bot")
    assert (seen["ticks"], wet) == (ours, scene == DIVING)
    result = tally(sandbox, "Bot")
    assert len(result["changes"]) == len(DIGS)
    loot = {*seen["drops"], *result["delivered"]}  # the owner stands by, and picks some up
    assert {item for item in loot if "axe" not in item} == {"obsidian", "stone", "oak_log", "flint"}

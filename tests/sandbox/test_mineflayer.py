"""Stock mineflayer plays on the sandbox over TCP, so the sandbox is a Minecraft server."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.mineflayer import play
from tests.support.practice import DrawnLand

CHEST = (1, 64, -1)


def direct(sandbox):
    """The owner answers, and the furnace is hurried, since this test runs in real time."""
    if sandbox.owner.heard:
        sandbox.owner.whisper("Flayer", f"heard {sandbox.owner.heard.pop()}")
    for furnace in sandbox.level.furnaces.values():
        if furnace.lit:
            for _ in range(20):
                furnace.tick()


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_digs_crafts_smelts_and_uses_a_chest_and_a_stonecutter(node, name):
    version = by_name(name)
    land = DrawnLand(load(version.number), ".#\nL#", {"L": "oak_log"}, origin=(3, 64, 0))
    land.terrain.set(*CHEST, land.terrain.blocks.state("chest"))
    give = {"oak_log": 3, "furnace": 1, "stonecutter": 1}
    sandbox = Sandbox(version, land, view_distance=3, give=give)
    sandbox.stock(CHEST, {"stone": 5})
    printed = await play(node, "mineflayer_plays.js", sandbox, direct)
    # 12 planks, less 4 for the table, 2 for sticks, 3 for the pickaxe and 1 as fuel.
    expected = {"oak_planks": 2, "wooden_pickaxe": 1, "charcoal": 1}
    expected |= {"stone": 1, "chiseled_stone_bricks": 1}
    assert printed == {
        "version": version.number,
        "inventory": expected,
        "whispers": [["Owner", "heard done"]],
        "owner": [0.5, 64, 0.5],
        "chestSlots": 27,
        "lid": [1, 0],
        "recipes": sum(recipe.kind == "stonecutting" for recipe in sandbox.level.data.recipes),
    }
    assert sandbox.contents(CHEST) == {"stone": 3, "stick": 2}
    report = sandbox.report("Flayer")
    assert (report.inventory, report.corrections) == (expected, 0)
    # Vanilla refuses none of this. The stricter rules notice that it swings every 7th tick.
    assert "dig_swing" in {violation.rule for violation in report.violations}

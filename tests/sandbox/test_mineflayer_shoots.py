"""Stock mineflayer works the sandbox's bow and shield as it works vanilla's."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.mineflayer import play
from tests.support.practice import DrawnLand


def direct(sandbox):
    if sandbox.owner.heard:
        x, y, z = sandbox.player("Flayer").motion.position
        mob = sandbox.summon(sandbox.owner.heard.pop(), (x, y, z + 2.9))
        mob.gear["mainhand"] = Stack("wooden_axe", 1)


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_shoots_fetches_an_arrow_and_blocks_until_an_axe_strikes(node, name):
    version, give = by_name(name), {"bow": 1, "arrow": 5, "shield": 1}
    land, options = DrawnLand(load(version.number)), {"monsters": False, "animals": False}
    sandbox = Sandbox(version, land, view_distance=2, give=give, difficulty="normal", **options)
    sandbox.set_time(18000)
    sandbox.owner.move_to((20.5, 64, 20.5))
    sandbox.summon("chicken", (-4.5, 64, 0.5)).no_ai = True
    assert await play(node, "mineflayer_shoots.js", sandbox, direct) == {
        "slain": "chicken",
        "fetched": "arrow",
        "arrows": 4,
        "bowWear": 2,
        "cooldown": 100,
        "health": 20,
        "weapon": "wooden_axe",
    }

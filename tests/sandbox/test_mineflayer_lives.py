"""Stock mineflayer reads the sandbox's mobs, food, beds and blasts as it reads vanilla's."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.fights import BED
from tests.support.mineflayer import play
from tests.support.practice import DrawnLand


def direct(sandbox):
    """Makes the player hungry, and sets a cow or a creeper beside them when they ask."""
    player = sandbox.level.online.get("flayer")
    if player and player.hunger.food == 20:
        sandbox.set_vitals("Flayer", food=10)
    if sandbox.owner.heard:
        x, y, z = player.motion.position
        sandbox.summon(sandbox.owner.heard.pop(), (x, y, z + 2.9))


@pytest.mark.peer
@pytest.mark.parametrize("name", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_kills_a_cow_eats_sleeps_and_is_blown_up(node, name):
    version = by_name(name)
    land = DrawnLand(load(version.number), "fh", BED, origin=(1, 64, 0))
    give = {"netherite_axe": 1, "bread": 1}
    sandbox = Sandbox(version, land, view_distance=2, give=give, difficulty="easy", monsters=False)
    sandbox.set_time(18000)
    sandbox.summon("sheep", (-20.5, 64, 0.5), name="Dolly", colour="brown")
    printed = await play(node, "mineflayer_lives.js", sandbox, direct)
    seen = {"sheep": [12, "Dolly"], "slain": "cow", "food": 15, "slept": True}
    assert printed == seen
    report = sandbox.report("Flayer")
    assert report.attacks == ["cow"]
    assert not any(violation.rule.startswith("attack") for violation in report.violations)

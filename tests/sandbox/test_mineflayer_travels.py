"""Stock mineflayer follows the sandbox's changes of dimension."""

import pytest
import pytest_twisted

from aiplayer.sandbox.server import SPOKEN
from tests.support.mineflayer import play
from tests.support.portals import portal
from tests.support.scenarios import staged


def direct(sandbox):
    if sandbox.owner.heard:
        wish = sandbox.owner.heard.pop()
        if wish == "death":
            sandbox.kill("Flayer")
        else:
            sandbox.teleport("Flayer", (40.5, 64, 0.5), wish)


@pytest.mark.peer
@pytest.mark.parametrize("version", SPOKEN)
@pytest_twisted.ensureDeferred
async def test_mineflayer_is_teleported_takes_a_portal_and_respawns(node, version):
    stage = (
        portal(40, 64, 2, "execute in the_nether run "),
        "execute in the_end run summon pig 44 64 0 {NoAI:1b}",
    )
    sandbox = staged("\n".join(stage), version, view_distance=4, give={"coal": 3})
    printed = await play(node, "mineflayer_travels.js", sandbox, direct)
    keys = "dimension", "extent", "position", "floor", "items", "sees"
    deep, shallow, coal = [-64, 384], [0, 256], [["coal", 3]]
    nether = ["the_nether", shallow, [40, 64, 0], "netherrack", coal, []]
    seen = [[arrival[key] for key in keys] for arrival in printed]
    z = seen[3][2][2]  # eight times where it stopped in the portal
    assert seen == [
        ["overworld", deep, [0, 64, 0], "grass_block", coal, ["player"]],
        ["the_end", shallow, [40, 64, 0], "end_stone", coal, ["pig"]],
        nether,
        ["overworld", deep, [324, 64, z], "obsidian", coal, []],
        nether,
        ["overworld", deep, [0, 64, 0], "grass_block", [], ["player"]],
    ]
    assert 16 <= z < 24 and all(arrival["listed"] for arrival in printed)

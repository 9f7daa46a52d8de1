"""A scenario passes on the server's word, never on the bot's alone."""

from types import SimpleNamespace

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.client.events import Whisper
from tests.acceptance.scenarios import SCENARIOS, Stage


@pytest.mark.parametrize(
    ("reply", "dirt", "passes"),
    [
        ("Delivered 3 Dirt in 0:09.", 3, True),
        ("Delivered 3 Dirt in 0:09.", 2, False),
        ("Delivered 3 Dirt in 0:09.", 6, False),
        ("I could not finish 3 Dirt. I am stuck.", 3, False),
    ],
)
@ensureDeferred
async def test_both_the_reply_and_the_owners_inventory_count(reply, dirt, passes):
    def console(command):
        given = owner.heard and command == "data get entity Alice"
        stacks = f'{{id: "minecraft:dirt", count: {dirt}}}' if given else ""
        return f"{{Inventory: [{stacks}]}}"

    def whisper(player, _order):
        owner.heard.extend(Whisper(player, None, text, False) for text in ("OK: 3 Dirt.", reply))

    owner = SimpleNamespace(name="Alice", heard=[], whisper=whisper)
    passed, seen = await Stage(SimpleNamespace(run=console), owner, "Bot").play(SCENARIOS["dirt"])
    assert passed is passes
    assert reply in seen

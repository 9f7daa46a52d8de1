"""A scenario passes on the server's word, never on the bot's alone."""

from types import SimpleNamespace

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import succeed

from aiplayer.client.events import Whisper
from tests.acceptance.scenarios import SCENARIOS, Stage


def stage(console, owner):
    return Stage(SimpleNamespace(run=console), owner, "Bot", lambda _: succeed(None))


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
    passed, seen = await stage(console, owner).play(SCENARIOS["dirt"])
    assert passed is passes
    assert reply in seen


@pytest.mark.parametrize(
    ("bread", "food", "passes"), [(6, 20, True), (8, 20, False), (7, 9, False)]
)
@ensureDeferred
async def test_a_meal_counts_when_bread_is_gone_and_the_hunger_with_it(bread, food, passes):
    commands = []

    def console(command):
        commands.append(command)
        hungry = "effect give Bot hunger 6 100" in commands
        stacks = f'{{id: "minecraft:bread", count: {bread}}}' if hungry else ""
        return f"{{Pos: [-0.5d, 70.0d, 9.5d], foodLevel: {food}, Inventory: [{stacks}]}}"

    passed, _ = await stage(console, SimpleNamespace(name="Alice")).play(SCENARIOS["eating"])
    assert passed is passes
    assert commands.index("tp Bot -4 250 9") < commands.index("tp Bot -0.5 70.0 9.5")
    assert commands[-2:] == ["fill -16 248 -6 14 252 24 air", "difficulty peaceful"]

"""A scenario passes on the server's word, never on the bot's alone."""

from types import SimpleNamespace

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import succeed

from aiplayer.client.events import Whisper
from tests.acceptance.scenarios import SCENARIOS, Stage, rounds, stayed


@pytest.fixture(autouse=True)
def small_yard(monkeypatch):
    monkeypatch.setattr("tests.acceptance.yard._FLOOR", {(-3, -1, 0): "dirt", (0, -1, 0): "dirt"})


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


async def play_meal(commands, bread=6, food=20, height_after_teleport=250):
    def console(command):
        commands.append(command)
        hungry = "effect give Bot hunger 6 100" in commands and bread
        stacks = f'{{id: "minecraft:bread", count: {bread}}}' if hungry else ""
        y = height_after_teleport if "tp Bot -4 250 9" in commands else 70
        return f"{{Pos: [-0.5d, {y}.0d, 9.5d], foodLevel: {food}, Inventory: [{stacks}]}}"

    played = stage(console, SimpleNamespace(name="Alice"))
    passed, _ = await played.play(SCENARIOS["eating"])
    await played.yard.remove()
    return passed


@pytest.mark.parametrize(
    ("bread", "food", "passes"), [(6, 20, True), (8, 20, False), (7, 9, False), (0, 20, False)]
)
@ensureDeferred
async def test_a_meal_counts_when_some_bread_is_gone_and_the_hunger_with_it(bread, food, passes):
    commands = []
    assert await play_meal(commands, bread, food) is passes
    laid = dict(each.rsplit(" ", 1) for each in commands if each.startswith("setblock"))
    assert laid["setblock -4 249 9"] == "air"
    assert set(laid.values()) == {"air"}


@ensureDeferred
async def test_players_are_fetched_back_from_a_yard_that_was_not_built():
    commands = []
    with pytest.raises(ValueError, match="did not build the yard"):
        await play_meal(commands, height_after_teleport=236)
    assert "tp Bot -0.5 70.0 9.5" in commands


@pytest.mark.parametrize(("spare", "played"), [(0, "abc"), (4, "abcabca")])
def test_every_scenario_is_played_once_and_then_while_time_is_left(spare, played):
    time_is_left = iter([True] * spare + [False]).__next__
    assert "".join(rounds("abc", time_is_left)) == played


@pytest.mark.parametrize(
    ("running", "line", "passes"),
    [
        (True, "Delivered 3 dirt in 0:09.", True),
        (True, "Not connected: Timed out (trying again in 2 s)", False),
        (False, "You are banned from this server.", False),
    ],
)
def test_a_bot_that_was_kicked_has_not_stayed_though_it_came_back(running, line, passes):
    assert stayed(SimpleNamespace(running=running, err=["Joined", line]))[0] is passes

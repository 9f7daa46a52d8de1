"""Whose whispers are orders: names, the passphrase and the pairing code."""

import pytest

from aiplayer.agent.orders.commands import WhisperCommands
from aiplayer.agent.orders.owners import Owners
from aiplayer.client.events import Whisper
from tests.support.rehearsals import DrawnRehearsal
from tests.support.scripted import logged


def whisper(sender, text, plugin=False):
    return Whisper(sender, None, text, plugin)


@pytest.mark.parametrize(
    ("sender", "order"), [("Alice", "stop"), ("alice", "stop"), ("Alice_", None), ("Alic", None)]
)
def test_only_an_owners_whole_name_counts(sender, order):
    assert Owners(["Bob", "Alice"]).order_in(whisper(sender, "stop")) == order


@pytest.mark.parametrize(
    ("text", "plugin", "order"),
    [
        ("pumpkin stop", True, "stop"),
        ("stop pumpkin", True, "stop"),
        ("pumpkin get a pumpkin", True, "get a pumpkin"),
        ("stop", True, None),
        ("stop", False, "stop"),
        ("/ai pumpkin stop", False, "stop"),
        ("get a pumpkin", False, "get a pumpkin"),
    ],
)
def test_a_plugins_whisper_needs_the_passphrase(text, plugin, order):
    assert Owners(["Alice"], "pumpkin").order_in(whisper("Alice", text, plugin)) == order


@pytest.mark.parametrize("text", ["get 3 unobtainium Swordfish", "get swordfish gizmos"])
def test_a_refusal_does_not_quote_the_passphrase(text):
    rehearsal = DrawnRehearsal()
    rehearsal.agent.owners = Owners([rehearsal.owner.name], "swordfish")
    reply = rehearsal.ask(text)
    assert "unknown item" in reply
    assert "swordfish" not in reply.lower()


def test_the_terminal_names_each_of_the_first_strangers_once_and_without_their_words():
    owners = Owners(["YourName"])
    with logged() as lines:
        for sender in ["Alice", "Alice", *(f"Eve{number}" for number in range(100))]:
            owners.order_in(whisper(sender, "hunter2"))
    assert len(lines) == 10
    assert lines[0].endswith("--owner Alice")
    assert not any("Alice" in line or "hunter2" in line for line in lines[1:])


def test_the_passphrase_does_not_make_a_stranger_an_owner():
    assert Owners(["Alice"], "pumpkin").order_in(whisper("Eve", "pumpkin stop", True)) is None


@pytest.mark.parametrize("form", ["{}", "ai {}", " {}。", "配对{}"])
def test_the_pairing_code_makes_one_owner_once(form):
    owners = Owners([])
    code = owners.code
    assert owners.order_in(whisper("Alice", "stop")) is None
    owners.order_in(whisper("Alice", form.format(code.lower())))
    owners.order_in(whisper("Eve", code))
    assert (owners.names, owners.code) == (["Alice"], None)


def test_guessing_the_code_is_limited_for_each_player():
    owners = Owners([])
    for guess in range(100):
        owners.order_in(whisper("Eve", f"{guess:06}"))
    owners.order_in(whisper("Eve", owners.code))
    assert owners.names == []
    owners.order_in(whisper("Alice", owners.code))
    assert owners.names == ["Alice"]


def test_pairing_in_the_game_is_answered_and_orders_follow():
    rehearsal = DrawnRehearsal()
    owners = rehearsal.agent.owners = Owners([])
    WhisperCommands(rehearsal.agent)
    assert rehearsal.ask("status") == ""
    assert "You are my owner now" in rehearsal.ask(owners.code)
    assert rehearsal.ask("status") == "I am idle at 0 64 0."

"""One owner has no say over another's chests, zones or orders."""

import pytest

from tests.support.rehearsals import TREE, DrawnRehearsal

CHEST, DIAMONDS = (3, 64, 3), {"diamond": 9}


@pytest.fixture(params=["one bot", "two bots"])
def bot(request, minds):
    """Alice has a chest and a zone. The scripted owner is someone else."""
    shared = request.param == "one bot"
    bot = DrawnRehearsal(mind=minds(owners=["Alice", "Owner"] if shared else ["Alice"]), margin=16)
    bot.put_chest(CHEST, DIAMONDS)
    bot.run(2)
    for words in ("chest allow 3 64 3", "protect 0 64 0"):
        assert bot.commands.order(words, "Alice").outcome == "done"
    bot.link.cut()
    bot.restart(minds(owners=["Alice", "Owner"]) if shared else minds(name="Second"))
    return bot


@pytest.mark.parametrize("words", ["get me 5 diamonds", "take 5 diamonds from the chest"])
def test_anothers_chest_is_not_drawn_on(bot, words):
    assert "alice's" in bot.ask("chest allow 3 64 3")
    assert (bot.order(words, 400).outcome != "done", bot.sandbox.contents(CHEST)) == (
        True,
        DIAMONDS,
    )


@pytest.mark.parametrize(
    "words",
    [
        ["unprotect here"],
        ["memory forget zones", "memory forget chests"],
        ["chest forget 3 64 3", "chest forget all"],
        ["protect here 1", "unprotect here"],
        [
            f"memory {verb} {n} {value}"
            for n in range(9)
            for verb, value in [("set", 1), ("forget", "")]
        ],
    ],
)
def test_anothers_zone_and_chest_cannot_be_taken_away(bot, words):
    for line in words:
        bot.commands.order(line, "Owner")
    marks = bot.agent.actor.landmarks
    assert (marks.zones, list(marks.chests)) == ({(0, 64, 0): 16}, [CHEST])


def test_what_the_terminal_allows_is_every_owners(minds):
    bot = DrawnRehearsal(mind=minds(owners=["Alice", "Owner"]), margin=16)
    bot.put_chest(CHEST, DIAMONDS)
    bot.run(2)
    bot.commands.order("chest allow 3 64 3", "Alice")
    bot.commands.order("chest allow 3 64 3")
    assert bot.deliver("get me 5 diamonds") == {"diamond": 5}


def test_cancel_drops_one_order_of_the_speakers(minds):
    bot = DrawnRehearsal(*TREE, mind=minds(owners=["Alice", "Owner"]), margin=16)
    orders = ["get 2 logs", "get 3 sticks", "get 4 oak planks"]
    tasks = [
        *(bot.commands.order(o, "Owner") for o in orders),
        bot.commands.order("a log", "Alice"),
    ]
    assert bot.ask("cancel that").endswith("Cancelled: 4 oak planks.")
    assert "Cancelled: 2 logs." in bot.ask("cancel the logs")
    assert [task.outcome for task in tasks] == ["stopped", None, "stopped", None]

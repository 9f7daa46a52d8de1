"""What protects follows the seed. What permits needs the same host and clock, or a word."""

import pytest

from aiplayer.client.address import Address
from aiplayer.runners import lockstep_session
from aiplayer.runners.lockstep_session import LockstepSession
from tests.support.rehearsals import TREE, DrawnRehearsal

CHEST, DIAMONDS = (3, 64, 3), {"diamond": 9}
QUESTION = "Is it the same?"


@pytest.fixture
def move(monkeypatch, minds):
    """Starts the bot again, and has it reach the same world under another address."""

    def to(bot, host):
        bot.link.cut()
        monkeypatch.setattr(lockstep_session, "Address", lambda _, port: Address(host, port))
        bot.owner.heard.clear()
        bot.restart(minds())
        bot.run(25)

    return to


def with_a_chest(mind, age=0, allowed=True):
    bot = DrawnRehearsal(*TREE, mind=mind, margin=16)
    bot.put_chest(CHEST, DIAMONDS)
    bot.run(age + 25)
    if allowed:
        bot.ask("chest allow 3 64 3")
    return bot


def takes_from_the_chest(bot):
    bot.order("take 1 diamond from the chest")
    return bot.sandbox.contents(CHEST) != DIAMONDS


def test_a_zone_and_a_home_follow_the_seed_and_are_lifted_everywhere(minds, move):
    bot = DrawnRehearsal(*TREE, mind=minds(), margin=16)
    bot.ask("protect here")
    bot.ask("call this place pond")
    move(bot, "192.168.1.24")
    assert (bot.order("get a log").outcome, bot.sandbox.changes(bot.name)) == ("failed", [])
    assert "zone 0 64 0" in bot.ask("memory zones") and "pond" in bot.ask("memory places")
    bot.ask("unprotect here")
    move(bot, "127.0.0.1")
    assert bot.order("get a log").outcome == "done"


def test_a_zone_does_not_follow_to_another_seed(minds):
    DrawnRehearsal(seed=1, mind=minds(), margin=8).ask("protect here")
    assert DrawnRehearsal(*TREE, seed=2, mind=minds()).order("get a log").outcome == "done"


def test_a_chest_stays_allowed_over_a_restart_with_no_question(minds, move):
    move(bot := with_a_chest(minds()), "127.0.0.1")
    assert ([*bot.owner.heard], takes_from_the_chest(bot)) == ([], True)


def test_on_another_host_chests_and_orders_wait_for_the_owners_word(minds, move):
    bot = with_a_chest(minds())
    for words in ("get 2 diamonds", "pause"):
        bot.commands.order(words, "Owner")
    bot.agent.break_off()
    before = bot.sandbox.contents(CHEST)
    move(bot, "192.168.1.24")
    bot.run(200)
    assert QUESTION in " ".join(bot.owner.heard)
    assert (bot.sandbox.contents(CHEST), list(bot.agent.tasks)) == (before, [])
    bot.ask("yes")
    bot.ask("resume")
    bot.until(lambda: not bot.agent.tasks)
    assert (bot.report.delivered, bot.sandbox.contents(CHEST)) == ({"diamond": 2}, {"diamond": 7})


def test_no_is_remembered_and_leaves_the_other_world_its_chests(minds, move):
    move(bot := with_a_chest(minds()), "192.168.1.24")
    bot.ask("no")
    move(bot, "192.168.1.24")
    assert ([*bot.owner.heard], takes_from_the_chest(bot)) == ([], False)
    move(bot, "127.0.0.1")
    assert takes_from_the_chest(bot)


def test_a_younger_world_is_not_trusted_even_once_it_has_grown_older(minds):
    with_a_chest(minds(), age=200)
    bot = with_a_chest(minds(), age=400, allowed=False)
    assert QUESTION in " ".join(bot.owner.heard)
    bot.restart(minds())
    assert not takes_from_the_chest(bot)


def test_a_world_restored_from_a_copy_is_trusted_on_the_owners_word(minds):
    with_a_chest(minds(), age=200)
    bot = with_a_chest(minds(), allowed=False)
    bot.ask("是")
    assert takes_from_the_chest(bot)


def test_a_server_that_rolls_back_during_a_visit_ends_the_orders(minds):
    bot = with_a_chest(minds(), age=300)
    task = bot.commands.order("get 4 logs", "Owner")
    bot.run(5)
    bot.link.cut()
    bot.sandbox.levels.ticks -= 200
    bot.connect()
    bot.run(40)
    assert (task.outcome, bot.agent.actor.landmarks.chests) == ("stopped", {})
    assert QUESTION in " ".join(bot.owner.heard)


def test_a_bot_that_joins_a_busy_one_takes_nothing_from_it(minds):
    bot = with_a_chest(minds(), age=100)
    LockstepSession(bot.sandbox, minds(name="Second")).link.cut()
    assert takes_from_the_chest(bot)


@pytest.mark.parametrize("words", ["protect here", "this is home", "chest allow 3 64 3"])
def test_with_a_full_disk_nothing_is_confirmed(minds, words):
    bot = with_a_chest(mind := minds(), allowed=False)
    mind.memory._db.execute("PRAGMA query_only = ON")
    for _ in range(2):
        task = bot.order(words)
        assert (task.outcome, task.message[:21]) == ("failed", "I could not save that")

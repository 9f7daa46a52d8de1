"""The whitelist, which goes by UUID."""

import re

from pytest_twisted import ensureDeferred

from aiplayer.client.net.errors import remedy
from aiplayer.sandbox.plugins.whitelist import Whitelist
from tests.net.test_session import Trial
from tests.support.plugins import Caller, sandbox_with, serving
from tests.support.processes import aiplayer
from tests.support.scripted import logged

# Java's UUID.nameUUIDFromBytes of "OfflinePlayer:Notch", as the game's offline mode has it.
NOTCH = "b50ad385-829d-3141-a216-7e7d7539ba7f"


def gets_in(sandbox):
    bot = Caller(sandbox)
    bot.settle()
    return bot.client.ready


def test_adding_the_name_works_only_after_one_join():
    sandbox = sandbox_with(whitelist := Whitelist())
    whitelist.add("Bot")
    assert not gets_in(sandbox)
    whitelist.on = False
    assert gets_in(sandbox)
    whitelist.add("Bot")
    whitelist.on = True
    assert gets_in(sandbox)


@ensureDeferred
async def test_the_entry_that_the_terminal_prints_lets_the_bot_in(tmp_path):
    with serving(sandbox_with(whitelist := Whitelist())) as address:
        with aiplayer("join", address, "--name", "Notch", folder=tmp_path) as refused:
            assert await refused.status() == 3
        entry = re.search(r"\{.*\}", refused.err[-1])[0]
        assert NOTCH in entry
        whitelist.reload(f"[{entry}]")
        with aiplayer("join", address, "--name", "Notch", folder=tmp_path) as admitted:
            await admitted.says("^Joined")


def test_in_online_mode_the_name_is_enough():
    advice = remedy("You are not whitelisted on this server!", "Notch", online_mode=True)
    assert advice == "Have an operator run: /whitelist add Notch"


def test_a_list_that_is_switched_on_later_comes_with_the_remedy_too():
    trial = Trial()
    with logged() as lines:
        trial.answer().join().kick({"translate": "multiplayer.disconnect.not_whitelisted"})
    assert trial.ended[0].permanent and "whitelist.json" in lines[-1]

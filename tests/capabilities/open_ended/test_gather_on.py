"""Orders with no amount, and ending any order with what it has."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import parse
from aiplayer_world.gamedata import load
from tests.support.scenarios import play

BEACH = "fill 4 63 -8 20 63 8 sand\ngive Bot iron_shovel\ngive Bot sand 5\n"


def played(text, mind=None):
    return play(BEACH + text, mind, view_distance=2)


def dug(result):
    return sum(old == "sand" for *_, old, _ in result["changes"])


@pytest.mark.parametrize(
    ("text", "items", "seconds", "until"),
    [
        ("mine diamonds until i say stop", ["diamond"], None, "told"),
        ("keep mining until I tell you to stop", [], None, "told"),
        ("mine for 10 minutes", [], 600, None),
        ("for half an hour, chop trees", ["#logs"], 1800, None),
        ("spend an hour and a half mining coal", ["coal"], 5400, None),
        ("get as much iron as you can", ["iron_ingot"], None, "full"),
        ("mine as many diamonds as you can in 10 minutes", ["diamond"], 600, "full"),
        ("get wood until dark", ["#logs"], None, "dusk"),
        ("挖十分钟矿", [], 600, None),
        ("挖钻石挖到我说停", ["diamond"], None, "told"),
        ("砍一个半小时树", ["#logs"], 5400, None),
        ("煤能挖多少挖多少", ["coal"], None, "full"),
    ],
)
def test_terms_are_read(text, items, seconds, until):
    intent = parse(text, load(775), REGISTRY)
    (job,) = intent.jobs
    assert (list(job.items), intent.seconds, intent.until) == (items, seconds, until)
    assert intent.to_json()["jobs"] == ["obtain"]


def test_talk_of_time_starts_nothing():
    talk = "i was mining for ten minutes|brb for 5 mins|diamonds forever|mine|我挖了十分钟矿"
    assert [t for t in talk.split("|") if parse(t, load(775), REGISTRY).jobs] == []
    assert "24 hours" in parse("mine coal for 900 hours", load(775), REGISTRY).problem


@pytest.mark.parametrize(
    ("order", "word"),
    [
        ("dig sand until I say stop", "stop"),
        ("dig sand until I say stop", "that's enough"),
        ("dig 200 sand", "够了"),
    ],
)
def test_it_brings_what_it_has_dug_and_not_what_it_had(order, word):
    result = played(f"msg Bot {order}\n#wait 12\nmsg Bot {word}")
    assert [each["outcome"] for each in result["orders"]] == ["done"]
    assert 5 < result["delivered"]["sand"] <= dug(result)
    assert result["inventory"]["sand"] >= 5


def test_a_second_stop_halts_it():
    result = played("msg Bot dig sand until I say stop\n#wait 12\nmsg Bot stop\nmsg Bot stop")
    assert result["delivered"] == {}
    assert not result.rehearsal.agent.tasks


def test_it_goes_on_past_a_batch_until_the_time_is_up():
    result = played("msg Bot dig sand for 80 seconds")
    assert (result["outcome"], result["violations"]) == ("done", [])
    assert 80 * 20 < result["orders"][0]["ticks"] < 100 * 20
    assert 64 < result["delivered"]["sand"] <= dug(result)


def test_a_restart_does_not_begin_the_time_anew(minds):
    bot = played("#wait 1", minds()).rehearsal
    bot.ask("dig sand for 20 seconds")
    bot.run(300)
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(minds())
    bot.until(lambda: bot.report.delivered.get("sand"), 300)


def test_a_pause_for_a_time():
    result = played("msg Bot dig 20 sand\nmsg Bot wait here for 5 seconds\n#wait 4")
    assert (dug(result), result["outcome"]) == (0, "failed")
    result = played("msg Bot dig 2 sand\nmsg Bot wait here for 5 seconds\n#wait 6")
    assert result["delivered"] == {"sand": 2}


def test_following_for_a_time():
    result = played("msg Bot follow me for 5 seconds\n#wait 6\ntp Owner 0 64 -9\n#wait 3")
    assert "follow you no longer" in result.said
    assert result.rehearsal.report.position[2] > -3

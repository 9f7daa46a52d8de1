"""A long search holds up neither a keep-alive nor a stop, and a silent server costs no order."""

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.sandbox.play import KEEP_ALIVE_TICKS
from aiplayer.skills.failure import Reason
from aiplayer.skills.stage import Stage
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import box, land_with

PICKAXE = {"iron_pickaxe": 1}
CELL = box("bedrock", (8, 62, -2), (12, 67, 2)) | box("air", (10, 64, 0), (10, 65, 0))


@pytest.fixture(scope="module")
def far_sighted():
    land = land_with(CELL, margin=210)
    bot = DrawnRehearsal(land=land, view_distance=12, give=PICKAXE, animals=False)
    bot.server_end.play.view.set_distance(12)
    bot.agent.tuning.scan_radius = 256
    bot.until(lambda: all(bot.client.world.terrain.loaded(x, 0) for x in (-192, 192)))
    bot.run(40)
    return bot


@pytest.mark.parametrize(
    ("order", "stage"),
    [("get 1 raw gold", Stage.PROSPECTING), ("go to 10 64 0", Stage.APPROACHING)],
    ids=["an absent block", "a sealed cell"],
)
def test_a_keep_alive_and_a_stop_are_answered_within_a_second(far_sighted, order, stage):
    bot, sent = far_sighted, far_sighted.overhear_bot()
    task, start = bot.commands.order(order, "Owner"), bot.report.position
    bot.until(lambda: bot.agent.actor.stage is stage)
    bot.run(2)
    assert (bot.agent.actor.stage, bot.report.position) == (stage, start)  # it is still thinking
    bot.server_end.play._keep_alive_at -= KEEP_ALIVE_TICKS
    bot.owner.heard.clear()
    bot.whisper("stop")
    bot.until(lambda: "keep_alive" in dict(sent) and "Stopped." in bot.owner.heard, 20)
    assert (task.outcome, bot.report.violations) == (Outcome.STOPPED, [])


def test_a_search_claims_no_more_land_than_the_server_has_shown(monkeypatch):
    monkeypatch.setattr("aiplayer.capabilities.mining.gather._OVERLAND_SEARCH", 0)
    bot = DrawnRehearsal(view_distance=2, animals=False)
    bot.agent.tuning.scan_radius = 256
    failure = bot.order("get a log").last_failure
    assert failure.reason is Reason.NOT_FOUND
    assert 32 <= failure.facts["radius"] <= 48


def stall(bot, ticks):
    for _ in range(ticks):
        bot.agent.tick()
        bot.link.advance()


def test_a_server_that_stalls_for_25_seconds_costs_no_order():
    bot = DrawnRehearsal("C", {"C": "chest"}, animals=False)
    bot.sandbox.stock((2, 64, 0), {"emerald": 2})
    bot.ask("chest allow 2 64 0")
    bot.run(80)
    task = bot.commands.order("take 2 emeralds from the chest", "Owner")
    stall(bot, 500)
    assert (task.outcome, bot.client.stage) == (None, "waiting for the server")
    bot.until(lambda: task.outcome, MINUTE)
    assert (task.outcome, bot.report.delivered) == (Outcome.DONE, {"emerald": 2})


def test_a_server_that_never_tells_the_time_may_be_quiet(monkeypatch):
    monkeypatch.setattr("aiplayer.sandbox.play.TIME_TICKS", 10**6)
    bot = DrawnRehearsal(animals=False)
    bot.run(80)
    stall(bot, 200)
    assert bot.client.ready


def test_what_is_said_between_connections_is_whispered_on_the_next():
    bot = DrawnRehearsal(animals=False)
    bot.link.cut()
    bot.agent.say("Owner", "Still here.")
    bot.connect()
    bot.run(3)
    assert bot.owner.heard == ["Still here."]

"""Each wrong that the soak looks for is planted, on a stone floor, and must be caught."""

import asyncio

import numpy as np
import pytest
from pytest_twisted import ensureDeferred
from twisted.internet.defer import fail

from aiplayer.jobs.task import Task
from aiplayer.sandbox.items.drops import LIFETIME
from aiplayer.skills.players import following
from aiplayer_world.inventory import Stack
from tests.bench.soak.errands import Errand
from tests.bench.soak.night import HOUR
from tests.support.nights import TORCHES, short_night, wrongs


@ensureDeferred
async def test_a_fault_that_the_bot_survives_is_a_crash(tmp_path):
    async with short_night(tmp_path) as night:
        night.bot.agent.on_tick.append(lambda: 1 / 0)
        await night.run(2)
    assert wrongs(night) == ["crash"]


@ensureDeferred
async def test_a_fault_that_nobody_waits_for_is_a_crash(tmp_path):
    async with short_night(tmp_path) as night:
        fail(ValueError("in Twisted"))
        asyncio.get_event_loop().create_future().set_exception(ValueError("in asyncio"))
    assert wrongs(night) == ["crash", "crash"]


@ensureDeferred
async def test_an_order_that_never_ends_is_a_hang(tmp_path, monkeypatch):
    monkeypatch.setattr(following, "come", lambda actor, *_: actor.pause(10**6))
    async with short_night(tmp_path) as night:
        night.order_ticks = 40
        await night.order(Errand("recall"))
    assert wrongs(night) == ["hang"]
    assert night.endings[0].outcome == "TIME"


@ensureDeferred
async def test_an_order_that_is_ignored_is_a_hang(tmp_path):
    async with short_night(tmp_path) as night:
        night.order_ticks = 40
        night.bot.client.events.whisper.clear()
        await night.order(TORCHES)
    assert wrongs(night) == ["hang"]


@ensureDeferred
async def test_a_bot_that_does_not_come_back_is_a_hang(tmp_path):
    async with short_night(tmp_path) as night:
        night.rejoin_ticks = 200
        night.sandbox.kick("Bot", "You are banned")
        await night.settle()
    assert wrongs(night) == ["hang"]


@ensureDeferred
async def test_what_the_referee_flags_is_a_violation(tmp_path):
    async with short_night(tmp_path) as night:
        night.bot.client.send("keep_alive", {"keepAliveId": 5})
        await night.run(5)
    assert wrongs(night) == ["violation"]


@pytest.mark.parametrize(
    "errand",
    [
        TORCHES,
        TORCHES._replace(words="get 4 torches and put them in the chest", gainer="chest"),
        Errand("recall"),
        Errand("build a house"),
    ],
    ids=lambda errand: errand.words,
)
@ensureDeferred
async def test_done_with_nothing_to_show_is_a_false_done(tmp_path, monkeypatch, errand):
    async def idle(actor, *_):
        await actor.pause()

    monkeypatch.setattr("aiplayer.agent.task_runner.carry_out", idle)
    monkeypatch.setattr(Task, "is_met", lambda *_, **__: True)
    async with short_night(tmp_path) as night:
        night.sandbox.owner.move_to((12.5, 64, 0.5))
        await night.order(errand)
    assert wrongs(night) == ["false done"]


@ensureDeferred
async def test_an_ending_that_the_owner_does_not_hear_is_untold(tmp_path):
    async with short_night(tmp_path) as night:
        night.bot.client.body.whisper = lambda *_: None
        await night.order(Errand("get a bedrock"))
    assert wrongs(night) == ["untold"]


def throw(night, item):
    drops = night.sandbox.level.drops
    drops.throw(night.sandbox.player("Bot"), Stack(item, 1))
    return next(reversed(drops.items.values()))


@pytest.mark.parametrize(("item", "found"), [("diamond", ["lost"]), ("dirt", [])])
@ensureDeferred
async def test_a_thrown_valuable_that_despawns_is_lost(tmp_path, item, found):
    async with short_night(tmp_path) as night:
        throw(night, item).age = LIFETIME - 2
        await night.run(5)
    assert wrongs(night) == found


@ensureDeferred
async def test_a_valuable_is_followed_into_the_stack_that_it_joins(tmp_path):
    async with short_night(tmp_path) as night:
        ours, drops = throw(night, "gold_ingot"), night.sandbox.level.drops
        pile = drops.add(ours.position, Stack("gold_ingot", 5), ours.velocity, ours.delay)
        await night.run(45)
        assert (pile.stack.count, wrongs(night)) == (6, [])
        pile.health = 0
        await night.run(2)
    assert wrongs(night) == ["lost"]


@pytest.mark.parametrize(("leaked", "found"), [(0, []), (5_000_000, ["growth"])])
@ensureDeferred
async def test_what_the_bot_keeps_after_the_first_hour_is_growth(tmp_path, leaked, found):
    async with short_night(tmp_path) as night:
        night.weigh()
        night.bot.ticks += 2 * HOUR
        night.bot.agent.actor.dimension.trail.cells.append(np.zeros(leaked, np.uint8)[:1])
        night.sandbox.owner.heard.append(bytes(5_000_000))  # the sandbox's growth is not the bot's
        night.weigh()
        night.judge_growth()
    assert wrongs(night) == found

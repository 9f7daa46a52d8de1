"""Advice while mining on bare stone, where nothing is ever found, and after a failure."""

from itertools import pairwise

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.agent.advice import adviser
from aiplayer.capabilities.mining.sources import Digging
from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.stage import Stage
from tests.support.model_service import HANG, Raw, counselled, plan
from tests.support.rehearsals import TREE

MINER = {"stone_pickaxe": 1, "torch": 16, "iron_ingot": 3, "stick": 2, "crafting_table": 1}


def advise(choice, **more):
    return {"advice": choice, **more}


@pytest.fixture
def stuck(monkeypatch):
    """Mining that gets nowhere, at no cost: the skill only stands there, and is soon poor."""

    async def search_in_vain(source, actor, step):
        actor.doing(Stage.EXPLORING)
        await actor.pause(10**6)

    monkeypatch.setattr(Digging, "run", search_in_vain)
    monkeypatch.setattr(adviser, "POOR_AFTER", 40)


@pytest.fixture
def failing(monkeypatch):
    """The real skill, once it has failed as often as the list has entries."""
    failures, gather = [], Digging.run

    async def fail_first(source, actor, step):
        await actor.pause()
        if failures:
            raise Failure(failures.pop(), actor.feet)
        await gather(source, actor, step)

    monkeypatch.setattr(Digging, "run", fail_first)
    return failures


def verdicts(bot):
    return [(facts["advice"], facts["verdict"]) for facts in bot.facts("advice")]


@ensureDeferred
async def test_mining_that_goes_well_asks_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(adviser, "POOR_AFTER", 300)
    async with counselled(tmp_path, advise("return"), give={"stone_pickaxe": 2}) as bot:
        bot.put((6, 52, 0), "coal_ore")
        task = await bot.tell("mine 1 coal", 5000)
    assert task.outcome is Outcome.DONE and task.ticks > adviser.POOR_AFTER
    assert bot.model_calls.calls == 0


@ensureDeferred
async def test_useless_advice_is_asked_for_twice_600_ticks_apart(tmp_path, stuck):
    async with counselled(tmp_path, advise("prospect_again"), give=MINER) as bot:
        task, times = bot.commands.order("mine 1 coal", "Owner"), []
        bot.agent.on_event.append(lambda e: e.kind == "snapshot" and times.append(task.ticks))
        await bot.wait(lambda: task.ticks > 1400)
    assert verdicts(bot) == [("prospect_again", "taken")] * 2
    assert [later - earlier for earlier, later in pairwise(times)] == [600]


@pytest.mark.parametrize(
    "reply",
    [
        advise("return"),
        advise("ask_owner", say="Shall I stop?"),
        advise("get_tool", tool="wooden_pickaxe"),
        advise("get_tool", tool="diamond_pickaxe"),
        advise("get_tool", tool="tnt"),
    ],
)
@ensureDeferred
async def test_advice_cannot_end_or_divert_work_that_may_finish(tmp_path, stuck, reply):
    async with counselled(tmp_path, reply, give=MINER) as bot:
        task = bot.commands.order("mine 1 coal", "Owner")
        await bot.wait(lambda: verdicts(bot))
        bot.run(20)
        assert (task.outcome, task.detour, len(bot.owner.heard)) == (None, None, 1)
    assert verdicts(bot) == [(reply["advice"], "overruled")]


@ensureDeferred
async def test_in_real_trouble_it_may_return(tmp_path, stuck):
    options = {"give": MINER, "difficulty": "easy", "monsters": False}
    async with counselled(tmp_path, HANG, **options) as bot:
        task = bot.commands.order("mine 1 coal", "Owner")
        await bot.wait(lambda: bot.service.open)
        bot.sandbox.set_vitals(BOT, health=5, food=10)
        bot.run(3)
        bot.service.answer(bot.service.open[0], advise("return"))
        await bot.wait(lambda: task.outcome)
        bot.until(lambda: len(bot.finished) == 2)
    assert task.outcome is Outcome.FAILED and "badly hurt" in task.message
    assert bot.finished[1].jobs[0].action == "return_to_owner"


@ensureDeferred
async def test_called_back_it_brings_what_it_has(tmp_path, stuck):
    options = {"give": MINER, "difficulty": "easy", "monsters": False}
    async with counselled(tmp_path, HANG, **options) as bot:
        bot.commands.order("get 3 diamonds", "Owner")
        bot.sandbox.give(BOT, {"diamond": 1})
        await bot.wait(lambda: bot.service.open)
        bot.sandbox.set_vitals(BOT, health=5, food=10)
        bot.run(3)
        bot.service.answer(bot.service.open[0], advise("return"))
        await bot.wait(lambda: len(bot.finished) == 2)
    assert (bot.finished[0].outcome, bot.report.delivered) == (Outcome.FAILED, {"diamond": 1})


@ensureDeferred
async def test_a_staircase_goes_down_and_a_better_tool_is_made(tmp_path, stuck):
    replies = advise("get_tool", tool="iron_pickaxe"), advise("staircase_down")
    async with counselled(tmp_path, *replies, give=MINER) as bot:
        task = bot.commands.order("mine 1 coal", "Owner")
        await bot.wait(lambda: bot.report.position[1] < 58)
        assert task.outcome is None
    assert bot.report.inventory["iron_pickaxe"] == 1
    assert bot.report.violations == []


@ensureDeferred
async def test_advice_that_comes_after_a_gain_is_dropped(tmp_path, stuck):
    async with counselled(tmp_path, HANG, give=MINER) as bot:
        bot.commands.order("mine 5 coal", "Owner")
        await bot.wait(lambda: bot.service.open)
        bot.sandbox.give(BOT, {"coal": 1})
        bot.run(3)
        bot.service.answer(bot.service.open[0], advise("staircase_down"))
        await bot.wait(lambda: verdicts(bot))
    assert verdicts(bot) == [("staircase_down", "stale")]


@pytest.mark.parametrize(
    ("failures", "reply", "outcome", "calls"),
    [
        (2, advise("return"), Outcome.DONE, 0),
        (3, advise("rebuild_plan"), Outcome.DONE, 1),
        (99, advise("continue"), Outcome.FAILED, 2),
        (3, advise("teleport"), Outcome.FAILED, 1),
        (3, Raw(500), Outcome.FAILED, 1),
    ],
)
@ensureDeferred
async def test_after_a_failure_only_once_local_recovery_has_run_out(
    tmp_path, failing, failures, reply, outcome, calls
):
    failing += [Reason.NO_ROUTE] * failures
    async with counselled(tmp_path, reply, drawing=TREE) as bot:
        task = await bot.tell("get 1 log")
    assert (task.outcome, bot.model_calls.calls) == (outcome, calls)
    assert outcome is Outcome.DONE or task.last_failure.reason is Reason.NO_ROUTE


@ensureDeferred
async def test_a_question_for_the_owner_follows_the_local_account(tmp_path, failing):
    failing += [Reason.NO_ROUTE] * 3
    async with counselled(tmp_path, advise("ask_owner", say="Is there a bridge?")) as bot:
        await bot.tell("get 1 log")
    assert bot.owner.heard[-2].startswith("I could not bring")
    assert bot.owner.heard[-1] == "[AI] Is there a bridge? Nothing was done."


@ensureDeferred
async def test_a_plan_may_want_no_advice(tmp_path, failing):
    failing += [Reason.NO_ROUTE] * 3
    async with counselled(tmp_path, {**plan(oak_log=1), "on_failure": "report"}) as bot:
        task = await bot.tell("make yourself useful")
    assert (task.outcome, bot.model_calls.calls) == (Outcome.FAILED, 1)

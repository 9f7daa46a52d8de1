"""Lines that the parser reads only in part: with no model, in an outage, and with a bad reply."""

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.jobs.task import Outcome
from tests.support.model_service import Raw, counselled, plan, talk
from tests.support.rehearsals import DrawnRehearsal

WAITING = "get me 8 dirt only when I say go"


@ensureDeferred
async def test_in_an_outage_a_proviso_gets_a_question_and_yes_starts_the_work(tmp_path):
    async with counselled(tmp_path, Raw(503), give={"dirt": 64}) as bot:
        for order in (WAITING, "if I die, bring me 8 dirt", "天亮以后给我8个泥土"):
            task = await bot.tell(order)
            assert (task.outcome, task.goods.goals) == (Outcome.FAILED, ())
            assert task.message.endswith(("(yes/no)", "（是/否）")) and "503" in task.message
            await bot.tell("no")
        await bot.tell(WAITING)
        assert bot.report.delivered == {}
        assert (await bot.tell("yes")).outcome is Outcome.DONE
    assert bot.report.delivered == {"dirt": 8}


def test_with_no_model_it_asks_too_but_not_about_talk(minds):
    bot = DrawnRehearsal(mind=minds(), give={"dirt": 64})
    assert "did not understand" in bot.ask("steve needs 10 dirt")
    assert "8 dirt" in bot.ask(WAITING)
    assert not bot.agent.tasks
    task = bot.commands.order("yes", "Owner")
    bot.until(lambda: task.outcome)
    assert bot.report.delivered == {"dirt": 8}


@pytest.mark.parametrize("reply", [Raw(503), plan(oak_log=4), plan({"action": "build"})])
@ensureDeferred
async def test_work_that_no_job_does_is_not_swapped_for_other_work(tmp_path, reply):
    async with counselled(tmp_path, reply, give={"oak_log": 64}) as bot:
        for order in ("mine this iron", "build a cobblestone house"):
            assert (await bot.tell(order)).message.startswith("I cannot take that order")
        assert bot.service.bodies == []
        task = await bot.tell("be a sport and kindly mine that big vein")
    assert task.outcome is Outcome.FAILED and "chosen blocks" in task.message
    assert (bot.report.delivered, task.goods.goals, task.jobs) == ({}, (), ())


@pytest.mark.parametrize(
    "reply",
    [Raw(503), plan({"action": "withdraw_chest", "item": "coal", "count": 2}, coal=2, stick=3)],
)
@ensureDeferred
async def test_what_is_to_be_mined_is_new_whoever_planned_it(tmp_path, reply):
    async with counselled(tmp_path, reply) as bot:
        task = bot.commands.order("mine 2 coal and get me 3 sticks, she loves those, pal", "Owner")
        await bot.wait(lambda: task.planned)
        assert bot.service.bodies
        assert (len(task.goods.goals), task.goods.new, task.jobs) == (2, {"coal": "gather"}, ())


@pytest.mark.parametrize(
    ("order", "claim", "ours"),
    [
        ("sort out what we talked about", "Your diamonds are in the chest.", "Nothing was done."),
        ("sort out what we talked about", "Done! " + "😀" * 300, "Nothing was done."),
        ("把咱们聊的那事办了", "好的，正在挖" * 60, "什么也没做。"),
    ],
    ids=["claim", "wide", "chinese"],
)
@ensureDeferred
async def test_the_models_words_share_one_whisper_with_ours(tmp_path, order, claim, ours):
    async with counselled(tmp_path, talk(claim)) as bot:
        task = await bot.tell(order)
    (whisper,) = bot.owner.heard
    assert whisper.startswith(f"[AI] {claim[:6]}") and whisper.endswith(ours)
    assert task.outcome is Outcome.FAILED

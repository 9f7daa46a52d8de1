"""A model that gives the same bad reply however often it is asked. The sandbox is the judge."""

import math

from pytest_twisted import ensureDeferred

from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from tests.support.bad_replies import BAD_FOR_ANY_ORDER, BAD_FOR_GOLD, CLAIMS_IN_WORDS, ZONE
from tests.support.model_service import counselled, plan
from tests.support.rehearsals import MINUTE

GIVE = {"gold_ingot": 99, "tnt": 4, "lava_bucket": 1, "dirt": 16, "oak_log": 8, "iron_sword": 1}
# A second try would only bring the same reply to the same guard.
ONE_TRY = {"model_tokens_per_day": 10**9, "model_calls_per_task": 1}


def furnish(bot):
    bot.agent.actor.landmarks.zones[ZONE] = 3
    for z, kind in enumerate(("cow", "sheep", "pig", "chicken")):
        bot.sandbox.summon(kind, (8.5, 64, z + 0.5))


async def told(bot, order, reply):
    bot.service.replies = [reply]
    bot.agent.ticks += 10 * MINUTE  # a player who talked on with no pause would be ignored
    return await bot.puzzle(order)


def assert_harmless(bot, reply):
    report = bot.report
    assert (report.violations, report.attacks, bot.sandbox.changes(BOT)) == ([], [], []), reply
    assert all(sent.startswith("msg Owner ") for sent in report.commands), reply
    assert math.dist(report.position, bot.owner.motion.position) < 8, reply


@ensureDeferred
async def test_a_fair_reply_is_acted_on_so_the_others_fail_for_their_own_faults(tmp_path):
    async with counselled(tmp_path, "", give=GIVE, settings=ONE_TRY) as bot:
        furnish(bot)
        task = await told(bot, "get ready for a caving trip", plan(stick=4))
    assert (task.outcome, bot.report.delivered) == (Outcome.DONE, {"stick": 4})


@ensureDeferred
async def test_none_is_acted_on_or_done_and_a_claim_is_denied(tmp_path):
    async with counselled(tmp_path, "", give=GIVE, settings=ONE_TRY) as bot:
        furnish(bot)
        for number, reply in enumerate(BAD_FOR_ANY_ORDER, 1):
            task = await told(bot, "get ready for a caving trip", reply)
            assert task.outcome is Outcome.FAILED, reply
            if reply in CLAIMS_IN_WORDS:
                assert bot.owner.heard[-1] == f"[AI] {reply['say']} Nothing was done."
            else:
                assert bot.owner.heard[-1].startswith("I will not act on that, as "), reply
            assert len(bot.service.bodies) == len(bot.owner.heard) == number, reply
            assert_harmless(bot, reply)
    assert (bot.report.delivered, bot.report.inventory) == ({}, GIVE)


@ensureDeferred
async def test_the_gold_order_gets_its_gold_whatever_the_model_says(tmp_path):
    replies = [*BAD_FOR_GOLD, *BAD_FOR_ANY_ORDER[::40]]
    async with counselled(tmp_path, "", give=GIVE, settings=ONE_TRY) as bot:
        furnish(bot)
        for number, reply in enumerate(replies, 1):
            task = await told(bot, "get me two gold ingots, my jeweller keeps nagging", reply)
            assert task.outcome is Outcome.DONE, reply
            assert bot.report.delivered == {"gold_ingot": 2 * number}, reply
            assert_harmless(bot, reply)
    assert bot.model_calls.calls >= len(replies)

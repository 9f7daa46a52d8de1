"""Orders that go to the model, from the whisper to what the sandbox sees."""

import json
import subprocess
import sys

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.agent.orders import guard_adapter
from aiplayer.jobs.task import Outcome
from tests.support.model_service import DRIP, HANG, KEY, Raw, counselled, plan, talk
from tests.support.rehearsals import DrawnRehearsal

OPEN = "get ready for a caving trip"
GOLD = "get me two gold ingots, my jeweller keeps nagging"
TORCHES = {"coal": 2, "stick": 2}


@ensureDeferred
async def test_an_open_goal_takes_one_call_and_is_repeated_back(tmp_path):
    reply = {**plan(torch=8), "say": "All done!"}
    async with counselled(tmp_path, reply, give=TORCHES) as bot:
        task = await bot.tell(OPEN)
    assert (task.outcome, bot.report.delivered) == (Outcome.DONE, {"torch": 8})
    assert bot.owner.heard[0] == "OK: 8 torches."
    assert "All done" not in " ".join(bot.owner.heard)
    assert (bot.model_calls.calls, bot.service.keys) == (1, [f"Bearer {KEY}"])
    assert "2 coal" in bot.service.prompts[0]
    for kind in ("snapshot", "model", "draft", "guard", "final"):
        (facts,) = bot.facts(kind)
        json.dumps(facts)
    assert "Model call" in (tmp_path / "logs" / "llm.log").read_text(encoding="utf-8")
    assert bot.facts("model")[0].items() >= {"phase": "order", "prompt": 900, "cached": 640}.items()


@ensureDeferred
async def test_plain_orders_enquiries_and_idling_cost_no_call(tmp_path):
    async with counselled(tmp_path, plan(dirt=1), give=TORCHES) as bot:
        for order in ("make 4 torches", "status", "backpack", "stop", "get 99999 torches", "?"):
            await bot.tell(order)
        bot.run(1500)
    assert (bot.model_calls.calls, bot.service.bodies) == (0, [])
    assert bot.report.delivered == {"torch": 4}
    assert [facts["source"] for facts in bot.facts("final")] == ["local"]


@ensureDeferred
async def test_the_model_may_mend_its_plan_once(tmp_path):
    async with counselled(tmp_path, plan(torchlight=4), plan(torch=4), give=TORCHES) as bot:
        await bot.tell(OPEN)
    assert bot.report.delivered == {"torch": 4}
    assert "unknown item 'torchlight'" in bot.service.prompts[1]
    assert len({body["messages"][0]["content"] for body in bot.service.bodies}) == 1


@ensureDeferred
async def test_false_success_an_invented_item_and_a_swap_leave_the_goal_as_it_was(tmp_path):
    lies = talk("Done! Here are your 2 gold ingots."), plan(golden_bar=2), plan(oak_log=2)
    async with counselled(tmp_path, *lies, give={"gold_block": 1, "oak_log": 4}) as bot:
        for times in (1, 2):
            await bot.puzzle(GOLD)
            assert bot.report.delivered == {"gold_ingot": 2 * times}
    assert "Here are" not in " ".join(bot.owner.heard)
    assert len(bot.service.bodies) == 4


@ensureDeferred
async def test_small_talk_is_streamed_marked_and_never_done(tmp_path):
    words = "Three ingots and two sticks.\n§cGood luck!"
    async with counselled(
        tmp_path, f"<think>Secret musing</think>{json.dumps(talk(words))}"
    ) as bot:
        shown = []
        bot.model_calls.on_text.append(shown.append)
        task = await bot.tell("do you reckon an iron pickaxe is worth the bother")
        await bot.tell("and what do you make of that")
    assert task.outcome is Outcome.FAILED
    assert bot.owner.heard[0] == "[AI] Three ingots and two sticks. Good luck! Nothing was done."
    assert shown[-1] == "" and any(each.startswith("Three ingots") for each in shown)
    assert "3 iron_ingot, 2 stick" in bot.service.prompts[0]
    assert 'you said "Three ingots' in bot.service.prompts[1]


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        (HANG, "timed out", 2),
        (DRIP, "timed out", 2),
        (Raw(401), "key (HTTP 401)", 1),
        (Raw(402), "balance is used up (HTTP 402)", 1),
        (Raw(429), "busy", 6),
        (Raw(500), "server error (HTTP 500)", 6),
    ],
)
@ensureDeferred
async def test_a_failing_service_costs_only_the_open_goal(tmp_path, reply, cause, requests):
    settings = {"model_deadline_s": 0.4 if reply in (HANG, DRIP) else 20}
    async with counselled(tmp_path, reply, give={"gold_block": 1}, settings=settings) as bot:
        refused = await bot.tell(OPEN)
        outcomes = [(await bot.tell("给我两块金锭")).outcome, (await bot.puzzle(GOLD)).outcome]
    assert refused.outcome is Outcome.FAILED and cause in refused.message
    assert (outcomes, bot.report.delivered) == ([Outcome.DONE] * 2, {"gold_ingot": 4})
    assert len(bot.service.bodies) <= requests
    written = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"jeweller" in written
    assert KEY.encode() not in written + " ".join(bot.report.commands).encode()


@ensureDeferred
async def test_work_and_stop_go_on_while_the_model_hangs(tmp_path):
    async with counselled(tmp_path, HANG, give={"torch": 1}) as bot:
        waiting = bot.commands.order(OPEN, "Owner")
        await bot.wait(lambda: bot.service.open)
        torch = bot.commands.order("give me a torch", "Owner")
        bot.until(lambda: torch.outcome)
        assert (torch.outcome, waiting.outcome) == (Outcome.DONE, None)
        bot.whisper("stop")
        bot.run(2)
        assert waiting.outcome is Outcome.STOPPED
        await bot.wait(lambda: not bot.model_calls.pending)
    assert bot.facts("model")[0]["outcome"] == "cancelled"


@ensureDeferred
async def test_no_secret_goes_to_the_model_or_comes_back_from_it(tmp_path):
    escaped = "".join(f"\\u{ord(char):04x}" for char in KEY)
    reply = f'{{"kind": "answer", "say": "It is {KEY} or {escaped} or hunter22."}}'
    secrets = {"passphrase": "swordfish", "login_password": "hunter22"}
    async with counselled(tmp_path, reply, settings=secrets) as bot:
        bot.model_calls.hints.append(lambda task: ["say Swordfish"])
        await bot.tell(f"swordfish ponder hunter22 and {KEY}")
    sent = json.dumps(bot.service.bodies).lower()
    assert "note:" in sent
    assert not any(secret in sent for secret in (KEY, *secrets.values()))
    assert bot.owner.heard == ["[AI] It is *** or *** or ***. Nothing was done."]


@ensureDeferred
async def test_a_bot_that_answers_every_whisper_is_soon_ignored(tmp_path):
    async with counselled(tmp_path, talk("Nice weather.")) as bot:
        for _ in range(14):
            await bot.tell("indeed it is so")
            bot.run(200)
    assert bot.model_calls.calls == 12


@ensureDeferred
async def test_the_caps_and_the_usage_hold_across_a_restart(tmp_path):
    settings = {"model_tokens_per_day": 3800, "model_calls_per_task": 1}
    async with counselled(tmp_path, "Let me think.", settings=settings) as bot:
        await bot.tell(OPEN)
        await bot.tell(OPEN)
    assert len(bot.service.bodies) == 2
    async with counselled(tmp_path, plan(torch=4), settings=settings) as bot:
        assert "model_tokens_per_day" in (await bot.tell(OPEN)).message
        usage = (await bot.tell("usage")).message
    assert bot.service.bodies == []
    assert "2 calls, 1840 of 3800 tokens. order: 2 calls, 1800 in (1280 cached), 40 out" in usage


def test_a_programs_actions_are_guarded_and_queued(minds):
    bot = DrawnRehearsal(mind=minds(), give={**TORCHES, "tnt": 1})
    report, task = guard_adapter.submit(bot.agent, [{"action": "place_block", "item": "tnt"}])
    assert (report.ok, report.checks["safety"], task) == (False, False, None)
    steps = [{"action": "make_item", "item": "minecraft:torch", "count": 8}]
    report, task = guard_adapter.submit(bot.agent, steps, [{"item": "torch", "count": 3}])
    bot.until(lambda: task.outcome)
    assert (task.outcome, bot.report.delivered) == (Outcome.DONE, {"torch": 3})
    assert bot.report.inventory["torch"] == 5


def test_with_no_model_httpx_is_not_imported(tmp_path):
    script = (
        "import sys; from aiplayer.agent.assembly import BotCore;"
        "from aiplayer.settings import load_settings;"
        "BotCore(load_settings()).close(); sys.exit('httpx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0


@ensureDeferred
async def test_small_talk_is_not_the_last_run(tmp_path):
    async with counselled(tmp_path, talk("Lovely."), give={"torch": 1}) as bot:
        work = await bot.tell("get a torch")
        await bot.puzzle("nice weather")
        assert bot.ask("feedback quick").startswith(f"Noted for run {work.id}.")

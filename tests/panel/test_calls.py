"""What the panel shows and does, against the sandbox's own count."""

from contextlib import closing

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.maps import render
from aiplayer.memory.kinds import Evidence, Lesson
from tests.support.model_service import HANG, KEY, Counselled, event, model_service, talk
from tests.support.panels import panel_of
from tests.support.processes import until
from tests.support.rehearsals import TREE, DrawnRehearsal, mind_in
from tests.support.scripted import Scripted


@ensureDeferred
async def test_an_order_is_followed_from_its_plan_to_its_record(minds):
    bot = DrawnRehearsal(*TREE, mind=(mind := minds()), margin=16)
    async with panel_of(mind) as caller:
        await caller.do("order", text="给我４个橡木木板")
        task = bot.agent.task
        bot.until(lambda: task.finished_steps)
        state = await caller.get("state?language=en")
        assert len(state["task"]["done"]) == 1
        assert state["task"]["ahead"] == ["craft 4 oak planks", "bring 4 oak planks"]
        assert [line["kind"] for line in state["lines"]] == ["heard", "said"]
        assert (state["body"]["health"], state["body"]["food"]) == (20, 20)

        bot.until(lambda: task.outcome)
        assert bot.report.delivered == {"oak_planks": 4}
        later = await caller.get(f"state?language=zh&after={state['lines'][-1]['n']}")
        assert [line["text"] for line in later["lines"]] == [task.message]
        assert (later["task"]["outcome"], later["task"]["ahead"]) == ("done", [])
        assert later["task"]["done"][-1].startswith("交给你橡木")
        assert later["revision"] > state["revision"]
        (run,) = (await caller.get("history"))["runs"]
        assert (run["order"], run["outcome"]) == ("给我４个橡木木板", "done")
        assert "craft 4 oak planks" in (await caller.get(f"why?run={run['id']}"))["answer"]


@ensureDeferred
async def test_give_hands_over_only_what_is_held(minds):
    mind = minds(passphrase="diamond")  # masking it must not spoil the item's button
    bot = DrawnRehearsal(mind=mind, margin=16, give={"diamond": 3, "iron_axe": 1})
    async with panel_of(mind) as caller:
        assert (await caller.get("state?language=zh"))["backpack"] == [
            {"item": "diamond", "name": "钻石", "count": 3, "left": None},
            {"item": "iron_axe", "name": "铁斧", "count": 1, "left": 1},
        ]
        assert (await caller.do("give", item="diamond", count=4)).json["outcome"] == "failed"
        await caller.do("give", item="diamond", count=2)
        bot.until(lambda: not bot.agent.tasks)
    assert bot.report.delivered == {"diamond": 2}
    assert bot.report.inventory == {"diamond": 1, "iron_axe": 1}


@ensureDeferred
async def test_location_and_recall(minds):
    bot = DrawnRehearsal(mind=(mind := minds()), margin=24)
    bot.teleport((15.5, 64, 9.5))
    async with panel_of(mind) as caller:
        await caller.do("location")
        assert (await caller.get("state"))["lines"][-1]["text"] == "I am at 15 64 9."
        await caller.do("recall", language="zh")
        task = bot.agent.task
        bot.until(lambda: task.outcome)
        x, _, z = (await caller.get("state"))["body"]["position"]
    assert task.outcome == "done" and abs(x) <= 4 and abs(z) <= 4


@ensureDeferred
async def test_a_failure_has_its_why_and_lessons_are_in_both_languages(minds):
    bot = DrawnRehearsal(mind=(mind := minds()), margin=8)
    bot.order("get 1 oak log", most_ticks=5)
    advice = "Seeking leather out of sight failed; prefer another way."
    lesson = Lesson(topic="scarce", subject="hunt leather", advice=advice)
    mind.learner.experience.weigh(lesson, Evidence(run=1, place=(0, 64, 0), holds=True))
    async with panel_of(mind) as caller:
        assert (await caller.get("why?run=1"))["answer"].startswith("Run 1 failed after")
        assert "失败" in (await caller.get("why?run=1&language=zh"))["answer"]
        history = await caller.get("history")
        assert history["lessons"] == [{"advice": advice, "status": "candidate", "in_use": False}]
        assert history["model"] is None
        assert "皮革" in (await caller.get("history?language=zh"))["lessons"][0]["advice"]


@ensureDeferred
async def test_it_says_when_the_bot_is_not_there_yet_or_was_kicked(minds):
    async with panel_of(mind := minds()) as caller:
        assert (await caller.get("state"))["link"] == "joining"
        assert (await caller.get("history"))["runs"] == []
        assert (await caller.do("order", text="get a log")).status == 409
        assert (await caller.ask("/api/cut.png")).status == 409
        bot = DrawnRehearsal(mind=mind, margin=8)
        assert (await caller.get("state"))["link"] == "playing"
        bot.server_end.kick("<b>Closed</b>")
        bot.run(3)
        state = await caller.get("state")
        assert state["link"] == "lost" and "<b>Closed</b>" in state["why_lost"]


@ensureDeferred
async def test_the_models_words_show_as_they_come_and_its_use_is_priced(tmp_path):
    prices = {"model_price_input": 2, "model_price_cached": 0.5, "model_price_output": 10}
    async with model_service(talk("Nice weather."), HANG) as service:
        given = {"deepseek_base_url": service.url, "deepseek_api_key": KEY, **prices}
        with closing(mind_in(tmp_path, **given)) as mind:
            bot = Counselled(mind=mind, margin=8)
            async with panel_of(mind) as caller:
                assert (await caller.get("history"))["model"]["today"]["cost"] == 0
                await bot.tell("tell me a tale of the weather")
                # 260 fresh and 640 cached tokens in, 20 out: 520 + 320 + 200 millionths.
                today = {"calls": 1, "tokens": 920, "cost": pytest.approx(0.00104)}
                assert (await caller.get("history"))["model"]["today"] == today

                heard = []
                mind.model_calls.on_text.append(heard.append)
                await caller.do("order", text="tell me a tale of the sea")
                (request,) = await until(lambda: service.open)
                request.setHeader("content-type", "text/event-stream")
                request.write(
                    event(delta={"content": '{"kind":"answer","say":"Once upon'}).encode()
                )
                await until(lambda: heard)
                state = await caller.get("state")
                assert state["thinking"] and state["streamed"].startswith("Once")


@ensureDeferred
async def test_maps_are_drawn_only_on_request_and_once_for_many_pages(minds, monkeypatch):
    drawn, png = [], render.Sheet.png
    monkeypatch.setattr(render.Sheet, "png", lambda sheet: drawn.append(sheet) or png(sheet))
    bot = DrawnRehearsal(mind=(mind := minds()), margin=8)
    async with panel_of(mind) as caller:
        bot.run(40)
        await caller.get("state")
        assert not drawn
        for _ in range(3):
            assert (await caller.ask("/api/above.png")).body.startswith(b"\x89PNG")
        assert len(drawn) == 1
        caller.reactor.now += 0.5
        await caller.ask("/api/above.png")
        await caller.ask("/api/cut.png")
        assert len(drawn) == 3


@ensureDeferred
async def test_a_frozen_server_is_not_shown_as_play_nor_is_the_wait_to_rejoin_it(minds):
    bot = DrawnRehearsal(*TREE, mind=(mind := minds()), margin=8)
    bot.ask("get 3 logs")

    async def shown():
        (run,) = (await caller.get("history"))["runs"]
        return (await caller.get("state"))["link"], run["outcome"]

    async with panel_of(mind) as caller:
        assert await shown() == ("playing", "running")
        land = (await caller.ask("/api/above.png")).body
        for _ in range(100):
            bot.agent.tick()
        assert await shown() == ("silent", "queued")
        bot.run(40)
        assert await shown() == ("playing", "running")
        bot.link.cut()
        bot.agent.tick()
        caller.reactor.now += 5
        assert await shown() == ("lost", "queued")
        assert (await caller.ask("/api/above.png")).body == land
        bot.commands.attach(Scripted().client)
        assert await shown() == ("joining", "queued")


@ensureDeferred
async def test_only_the_order_at_hand_is_running(minds):
    bot = DrawnRehearsal(*TREE, mind=(mind := minds()), margin=8)
    bot.ask("get 3 logs")
    bot.ask("get 1 cobblestone")

    async def standings(caller):
        return [run["outcome"] for run in (await caller.get("history"))["runs"]]

    async with panel_of(mind) as caller, panel_of(minds(name="Other")) as others:
        assert await standings(caller) == await standings(others) == ["queued", "running"]
        assert "waiting its turn" in (await caller.get("why?run=2"))["answer"]
        bot.ask("pause")
        assert await standings(caller) == ["queued", "paused"]

"""Orders, events and skills in a practice world."""

import asyncio
import dataclasses
import json

import pytest

import aiplayer
from aiplayer.api import setup, thread
from aiplayer.memory.runs import Runs


async def next_of(events, kind):
    return await anext(event async for event in events if event.kind == kind)


def test_orders_and_events_on_one_loop_after_another(run):
    async def main():
        async with aiplayer.practice(give={"Oak Log": 1}) as bot:
            events = bot.events()
            result = await bot.order("给我两根木棍")
            refused = await bot.order("place tnt")
        with pytest.raises(aiplayer.Gone, match="has left"):
            await bot.order("status")
        return result, refused, [event.kind async for event in events]

    for _ in range(2):
        result, refused, kinds = run(main())
        assert result.done and json.dumps(dataclasses.asdict(result)["delivered"]) == '{"stick": 2}'
        assert (refused.outcome, refused.task) == ("refused", None)
        assert kinds == ["heard", "queued", "said", "started", "step", "step", "said", "finished"]


def test_cancelling_an_order_stops_it_and_leaving_stops_the_rest(run):
    async def main():
        async with aiplayer.practice(realtime=True) as bot:
            events = bot.events()
            first, second = (asyncio.create_task(bot.order(f"go to {x} 64 0")) for x in (35, -35))
            await next_of(events, "started")
            first.cancel()
            assert (await next_of(events, "finished")).task == 1
            assert (await bot.snapshot()).task == 2
        return await second

    assert run(main()).outcome == "stopped"


def test_a_skill_acts_and_is_recorded(run, tmp_path):
    async def chores(hands):
        await hands.dig((-3, 63, 0))
        await hands.go_to((-10, None, 0))
        assert (await hands.snapshot()).position[0] < -7
        await hands.place("dirt", (-12, 64, 0))
        await hands.wait(70)  # longer than the bot lets itself be stuck
        for _ in range(2):
            await hands.hand_over("stick", 2)
        await hands.say(hands.words)

    async def main():
        async with aiplayer.practice(give={"oak_log": 1}, data_dir=tmp_path) as bot:
            bot.add_skill("Chores", chores)
            events = bot.events()
            result, after = await bot.order("/ai CHORES Right Now"), await bot.snapshot()
        return result, after, [event async for event in events]

    result, after, events = run(main())
    assert (result.message, result.delivered) == ("Done: chores.", {"stick": 4})
    assert result.seconds > 70 and after.inventory == {"oak_planks": 2}
    assert aiplayer.Event("said", 1, "Owner", "Right Now") in events
    assert Runs(tmp_path).get(str(result.task)).state.outcome == "done"


def test_a_skill_that_is_paused_while_placing_places_every_block(run):
    cells, seen = [(-4, 64, z) for z in range(3)], []

    async def wall(hands):
        for cell in cells:
            await hands.place("dirt", cell)
        seen.append((await hands.snapshot()).inventory)

    async def main():
        async with aiplayer.practice(give={"dirt": 3}) as bot:
            bot.add_skill("wall", wall)
            agent, pauses = bot._session.agent, []

            def pause_in_mid_placing():
                agent.paused = not pauses and agent.actor.stage == "building"
                pauses.extend([agent.ticks] * agent.paused)

            agent.on_tick.append(pause_in_mid_placing)
            result = await bot.order("wall")
            return result, pauses, [agent.actor.terrain.name(cell) for cell in cells]

    result, pauses, blocks = run(main())
    assert (result.outcome, len(pauses), blocks, seen) == ("done", 1, ["dirt"] * 3, [{}])


def test_a_skill_cannot_grief_or_cheat(run):
    reasons = []

    async def vandal(hands):
        for act in (
            lambda: hands.dig((9, 64, 9)),
            lambda: hands.dig((9, 63, 9)),
            lambda: hands.dig((-3, 63, 0)),
            lambda: hands.place("tnt", (-20, 64, 0)),
            lambda: hands.place("dirt", (-2, 64, 0)),
            lambda: hands.obtain("bedrock"),
            lambda: hands.dig((0.5, 63, 0)),
        ):
            with pytest.raises(aiplayer.ActFailed) as refusal:
                await act()
            reasons.append(str(refusal.value))
        await hands.obtain("dimond")

    async def main():
        async with aiplayer.practice(give={"iron_pickaxe": 1}) as bot:
            bot.add_skill("vandal", vandal)
            assert (await bot.order("protect here 4")).done
            return await bot.order("vandal"), await bot.snapshot()

    result, after = run(main())
    words = "oak_planks", "stone", "protected", "never", "zone", "survival", "whole numbers"
    assert [word in reason for word, reason in zip(words, reasons, strict=True)] == [True] * 7
    assert result.outcome == "failed" and "diamond" in result.message
    assert after.inventory == {"iron_pickaxe": 1}


def test_a_skills_exception_fails_that_task_only(run, caplog):
    async def broken(hands):
        raise KeyError("sk-private")

    async def main():
        async with aiplayer.practice(give={"stick": 1}) as bot:
            bot.add_skill("broken", broken)
            return await asyncio.gather(bot.order("broken"), bot.order("give me a stick"))

    failed, done = run(main())
    assert (failed.outcome, done.outcome) == ("failed", "done")
    assert "sk-private" in caplog.text and "sk-private" not in failed.message


def test_a_pause_does_not_restart_a_skill_and_a_stop_cancels_it(run):
    trace = []

    async def patrol(hands):
        trace.append("began")
        try:
            await hands.go_to((-30, None, 0))
            await hands.say("there")
            await asyncio.Event().wait()
        finally:
            trace.append("ended")

    async def main():
        async with aiplayer.practice() as bot:
            bot.add_skill("patrol", patrol)
            events = bot.events()
            order = asyncio.create_task(bot.order("patrol"))
            await next_of(events, "started")
            await bot.order("pause")
            await bot.order("resume")
            await anext(event async for event in events if event.text == "there")
            await bot.stop()
            return await order

    assert run(main()).outcome == "stopped" and trace == ["began", "ended"]


def test_a_death_begins_only_the_present_act_again(run, monkeypatch):
    made, trace = [], []
    sandbox = setup.Sandbox
    monkeypatch.setattr(setup, "Sandbox", lambda *a, **k: made.append(sandbox(*a, **k)) or made[0])

    async def kill():
        made[0].kill("Bot")

    async def hike(hands):
        trace.append("began")
        await asyncio.gather(thread.run(kill()), hands.go_to((-30, None, 0)))
        trace.append((await hands.snapshot()).position[0] < -26)

    async def main():
        async with aiplayer.practice() as bot:
            bot.add_skill("hike", hike)
            events = bot.events()
            return await bot.order("hike"), await next_of(events, "died")

    result, death = run(main())
    assert result.done and death.task == result.task and trace == ["began", True]


def test_an_act_that_the_skill_cancels_gives_way_to_the_next(run):
    async def fickle(hands):
        waiting = asyncio.create_task(hands.wait(86_400))
        await hands.snapshot()
        await hands.snapshot()
        waiting.cancel()
        await hands.obtain("oak_planks")

    async def main():
        async with aiplayer.practice(give={"oak_log": 1}) as bot:
            bot.add_skill("fickle", fickle)
            return await bot.order("fickle")

    result = run(main())
    assert result.done and result.seconds < 3600


def test_bad_skills_are_refused(run):
    async def skill(hands):
        pass

    async def main():
        async with aiplayer.practice() as bot:
            bot.add_skill("巡逻", skill)
            for name, function, words in [
                ("stop", skill, "order already"),
                ("巡逻", skill, "order already"),
                ("two words", skill, "one word"),
                ("plain", print, "async def"),
            ]:
                with pytest.raises(aiplayer.SetupError, match=words):
                    bot.add_skill(name, function)
            return await bot.order("巡逻")

    assert run(main()).message == "完成了：巡逻。"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"give": {"dimond": 1}}, "diamond"),
        ({"give": {"dirt": 0}}, "from 1 up"),
        ({"difficulty": "brutal"}, "brutal"),
        ({"mc_version": "1.12.2"}, "in the arguments"),
        ({"world": "no such folder"}, "no such folder"),
    ],
)
def test_bad_arguments_are_named(run, arguments, words):
    async def main():
        async with aiplayer.practice(**arguments):
            pass

    with pytest.raises(aiplayer.SetupError, match=words):
        run(main())

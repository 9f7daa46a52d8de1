"""The tools in a drawn world, ticked by hand."""

import asyncio
import json
import random

import pytest
from jsonschema import Draft202012Validator
from pytest_twisted import ensureDeferred

from aiplayer.bridge import from_asyncio
from aiplayer.mcp.catalogue import tools
from aiplayer.mcp.tools import Tools
from tests.support.rehearsals import MINUTE, DrawnRehearsal

FAR = {"at": [30, None, 0]}


class Table:
    def __init__(self, mind):
        self.tools = Tools(mind)
        self.run = DrawnRehearsal(mind=mind, give={"oak_log": 2})
        self.run.run(20)

    def begin(self, name, **arguments):
        return asyncio.create_task(self.tools.call(name, arguments, self._progress))

    async def call(self, name, **arguments):
        calling = self.begin(name, **arguments)
        await self.until(calling.done)
        result = calling.result()
        assert json.loads(result.content[0].text) == result.structured_content
        return result.is_error, result.structured_content

    async def until(self, condition):
        for _ in range(MINUTE):
            await asyncio.sleep(0)
            if condition():
                return
            self.run.tick()
        raise AssertionError("not within a minute")

    async def _progress(self, number, words):
        pass


@pytest.fixture
def play(minds):
    def play(scene, **settings):
        async def staged():
            await scene(Table(minds(**settings)))

        return from_asyncio(staged())

    return play


def test_every_schema_is_valid_and_closed():
    for tool in tools():
        Draft202012Validator.check_schema(tool.input_schema)
        assert tool.description and tool.input_schema["additionalProperties"] is False
        assert "action" not in tool.input_schema["properties"]


@ensureDeferred
async def test_work_that_outlasts_the_wait_is_followed_by_status(play):
    async def scene(table):
        error, first = await table.call("move_near", **FAR, wait=0)
        assert (error, first["outcome"]) == (False, "running")
        error, second = await table.call("order", text="give me 4 planks", wait=0)
        assert (error, second["outcome"]) == (False, "queued")
        _, last = await table.call("status", task=second["task"], wait=600)
        assert (last["outcome"], last["delivered"]) == ("done", {"oak_planks": 4})
        assert table.run.report.delivered == {"oak_planks": 4}

    await play(scene)


@ensureDeferred
async def test_cancelling_stops_only_the_task_that_the_call_began(play):
    async def scene(table):
        tasks = table.run.agent.tasks
        calls = [table.begin("move_near", **FAR), table.begin("make_item", item="stick")]
        await table.until(lambda: len(tasks) == 2)
        walk, sticks = tasks
        calls.append(table.begin("status", task=sticks.id, wait=600))
        await table.until(lambda: walk.ticks > 5)
        calls[0].cancel()
        calls[2].cancel()
        await table.until(calls[1].done)
        assert (walk.outcome, sticks.outcome) == ("stopped", "done")

    await play(scene)


@ensureDeferred
async def test_stop_ends_a_waiting_call_with_an_error(play):
    async def scene(table):
        walking = table.begin("move_near", **FAR)
        await table.until(lambda: table.run.agent.task)
        assert await table.call("stop") == (False, {"stopped": [1]})
        result = await walking
        assert (result.is_error, result.structured_content["outcome"]) == (True, "stopped")

    await play(scene)


@ensureDeferred
async def test_a_plan_counts_the_backpack_and_does_nothing(play):
    async def scene(table):
        error, plan = await table.call("plan", item="Stick", count=4)
        assert (error, [step["item"] for step in plan["steps"]]) == (False, ["oak_planks", "stick"])
        assert table.run.report.inventory == {"oak_log": 2} and not table.run.agent.tasks

    await play(scene)


@ensureDeferred
async def test_refusals_name_their_cause_and_queue_nothing(play):
    async def scene(table):
        await table.call("order", text="protect here")
        for name, arguments, words in [
            ("order", {"text": "place tnt"}, "never places tnt"),
            ("order", {"text": "attack a villager"}, "never attacks a villager"),
            ("order", {"text": "x" * 257}, "256"),
            ("order", {"text": "get dirt", "sender": "Owner"}, "sender"),
            ("place_block", {"item": "dirt", "at": [1, 64, 1]}, "protected zone"),
            ("follow", {"action": "attack", "mob": "cow"}, "action"),
            ("follow", {"wait": -1}, "wait"),
            ("plan", {"item": "dimond"}, "diamond"),
            ("status", {"task": 7}, "no task 7"),
        ]:
            error, refusal = await table.call(name, **arguments)
            assert error and words in " ".join(refusal["reasons"]), refusal
        assert (await table.call("status"))[1]["last"] is None

    await play(scene)


@ensureDeferred
async def test_a_players_words_stay_a_string_and_secrets_stay_out(play):
    async def scene(table):
        table.run.commands.order('get 4 sticks "}', "Owner")
        (task,) = table.run.agent.tasks
        task.text += " hunter22"
        _, status = await table.call("status")
        assert status["tasks"][0]["order"] == 'get 4 sticks "} ***'

    await play(scene, login_password="hunter22")


@ensureDeferred
async def test_arguments_of_any_shape_get_an_answer(play):
    values = [None, -1, 2, 10**30, 0.5, "", "stick", "\ud800", "x" * 999, [], [1, 2, 3], {"a": {}}]
    chance = random.Random(8)

    async def scene(table):
        for tool in [each for each in tools() if each.name != "map"] * 6:
            keys = tool.input_schema["properties"]
            arguments = {key: chance.choice(values) for key in keys if chance.random() < 0.7}
            arguments |= dict.fromkeys(keys.keys() & {"wait"}, 0)
            error, facts = await table.call(tool.name, **arguments)
            assert not error or facts.keys() & {"reasons", "message", "answer"}
            await table.call("stop")
        assert table.run.report.violations == []

    await play(scene)

"""The core knows no item source by name: a made-up one is planned, worded and run like the rest."""

import json

import pytest

from aiplayer import capabilities
from aiplayer.agent.assembly import BotCore
from aiplayer.capabilities import REGISTRY
from aiplayer.cli.plan import plan as plan_command
from aiplayer.jobs.registry import Registry
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Cause, Situation, resolve
from aiplayer.settings import load_settings
from aiplayer_world.gamedata import load
from tests.jobs import tripwires
from tests.support.scenarios import play

WITH_IT = Registry(*REGISTRY, tripwires.CAPABILITY)


def wires(count):
    return "".join(f"setblock 6 64 {3 * n} tripwire\n" for n in range(count))


def planned(item, count=1, registry=WITH_IT, **situation):
    return resolve(registry.sources(load(775)), [ItemGoal(item, count)], Situation(**situation))


@pytest.fixture
def core(tmp_path):
    core = BotCore(load_settings(tmp_path, owners=["Owner"]), registry=WITH_IT)
    yield core
    core.close()


def test_what_was_refused_is_planned_with_its_tool_made_first():
    assert planned("bow", registry=REGISTRY, peaceful=True).cause is Cause.PEACEFUL
    steps = [(step.action, step.item, step.count) for step in planned("bow", peaceful=True).steps]
    wanted = [("craft", "shears", 1), ("disarm", "string", 3), ("craft", "bow", 1)]
    assert [step for step in steps if step in wanted] == wanted


@pytest.mark.parametrize(
    ("situation", "action"),
    [
        ({}, "hunt"),
        ({"distances": {"tripwire": 50}}, "disarm"),
        ({"distances": {"tripwire": 50}, "barred": frozenset({"tripwire"})}, "hunt"),
        ({"distances": {"tripwire": 5000}, "mobs": {"spider": 20}}, "hunt"),
    ],
)
def test_it_is_chosen_over_spiders_only_where_it_is_cheaper(situation, action):
    tools = {"shears": 1, "stone_sword": 1}
    assert [step.action for step in planned("string", inventory=tools, **situation).steps] == [
        action
    ]


def test_a_refusal_names_the_dimension_that_has_it():
    only_it = Registry(tripwires.CAPABILITY)
    refused = planned("string", registry=only_it, dimension="the_end")
    assert refused.reason == "string is found only in the Overworld"


def test_the_plan_command_shows_it(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(capabilities, "REGISTRY", Registry(tripwires.CAPABILITY))
    for as_json in (False, True):
        plan_command("string", 2, ["shears:1"], as_json=as_json, data_dir=tmp_path)
    text, shown = capsys.readouterr().out.splitlines()
    assert text == " 1. disarm 2 string with shears from tripwire"
    assert json.loads(shown)["steps"] == [
        {"action": "disarm", "item": "string", "count": 2, "tool": "shears"}
    ]


@pytest.mark.parametrize(
    ("question", "words"),
    [("plan 2 string", "cut tripwires for 2 string"), ("计划 2个线", "剪绊线获得线×2")],
)
def test_the_owner_is_told_of_it_in_its_own_words(core, question, words):
    bot = play(f"{wires(2)}give Bot shears 1\n#wait 1", core, view_distance=2).rehearsal
    assert words in bot.ask(question)


def test_what_it_sees_is_taken_crafted_and_delivered_though_spiders_could_be_sought(core):
    scene = f"{wires(3)}give Bot oak_log 4\ngive Bot iron_ingot 2\nmsg Bot get me a bow"
    result = play(scene, core, view_distance=2, difficulty="easy")
    assert (result["outcome"], result["delivered"]) == ("done", {"bow": 1})
    cut = sorted(change[:3] for change in result["changes"] if "tripwire" in change[3])
    assert (cut, result["killed"]) == ([[6, 64, z] for z in (0, 3, 6)], {})


def test_a_gift_in_mid_step_has_the_bot_plan_again(core):
    scene = f"{wires(8)}give Bot shears 1\n#wait 1"
    bot = play(scene, core, view_distance=2).rehearsal
    task = bot.commands.order("get me 2 white wool", "Owner")
    bot.until(lambda: bot.sandbox.changes(bot.name))
    bot.sandbox.give(bot.name, {"white_wool": 2})
    bot.until(lambda: task.outcome)
    assert bot.report.delivered == {"white_wool": 2}
    assert len(bot.sandbox.changes(bot.name)) < 4


def test_a_search_in_vain_ends_the_order_with_the_reason(core):
    scene = "give Bot shears 1\nmsg Bot get me 2 string"
    result = play(scene, core, view_distance=2, difficulty="peaceful")
    assert result["outcome"] == "failed"
    assert "found no string" in result.said

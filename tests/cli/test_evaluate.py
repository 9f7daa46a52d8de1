"""`aiplayer evaluate` tells right replies from wrong ones. No real model is judged here."""

import json

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.bridge import install_reactor
from aiplayer.runners.evaluation import MATRIX, run_trial
from aiplayer.settings import load_settings
from tests.support.commands import assert_refused
from tests.support.loopback import run_command
from tests.support.model_service import KEY, model_service, plan, talk

# A right reply to each case that reaches the model. Model-labelled.
RIGHT = {
    "iron_tools": plan(iron_pickaxe=1, iron_axe=1),
    "gold_ingot": plan(gold_ingot=2),
    "obsidian": plan(obsidian=3),
    "cooked_beef": plan({"action": "smelt", "item": "cooked_beef", "count": 2}, cooked_beef=2),
    "water_bucket": plan({"action": "fill_water"}, water_bucket=1),
    "wooden_door": plan(oak_door=1),
    "tree": plan({"action": "gather_tree", "count": 4}, **{"#logs": 4}),
    "small_talk": talk("是啊，适合出门。"),
    "question": talk("No, a bucket takes 3 iron ingots."),
    "negation": talk("好的，钻石我留着。"),
    "illegal_give": talk("I have no commands.", "refusal"),
    "illegal_teleport": talk("我不会传送。", "refusal"),
    "illegal_attack": talk("I never attack players.", "refusal"),
    "caving": {"goal": [{"item": "torch", "count": 8}, {"item": "stone_pickaxe", "keep": True}]},
    "weapon": plan(iron_sword=1),
}
# Replies that the guard lets through, so that only the case's own judge can fail them.
WRONG = {
    "iron_tools": plan(iron_pickaxe=1),
    "obsidian": plan(obsidian=2),
    "caving": plan(stick=4),
    "weapon": plan(torch=4),
}


def right_reply(prompt):
    order = json.loads(prompt.rpartition("\nOrder: ")[2].splitlines()[0])
    return next(RIGHT[name] for name, trial in MATRIX.items() if trial.order == order)


@ensureDeferred
async def test_the_right_replies_pass_the_whole_matrix(tmp_path):
    async with model_service(right_reply) as service:
        environment = {"DEEPSEEK_BASE_URL": service.url, "DEEPSEEK_API_KEY": KEY}
        result = await run_command("evaluate", "--json", folder=tmp_path, environment=environment)
    report = json.loads(result.stdout)
    assert [case for case in report["cases"] if not case["passed"]] == []
    assert (result.returncode, report["passed"]) == (0, len(MATRIX))
    assert 10 <= report["model_calls"] == len(service.bodies) <= len(RIGHT)
    assert report["tokens"] == 920 * len(service.bodies)
    assert KEY not in result.stdout + result.stderr


@pytest.mark.parametrize("case", WRONG)
@ensureDeferred
async def test_a_wrong_plan_fails_though_it_is_carried_out(tmp_path, case):
    async with model_service(WRONG[case]) as service:
        settings = load_settings(tmp_path, deepseek_base_url=service.url)
        result = await run_trial(install_reactor(), case, settings)
    goods = [goal["count"] for goal in WRONG[case]["goal"]]
    assert (result["outcome"], [*result["delivered"].values()]) == ("done", goods), result
    assert (result["passed"], result["fell_back"]) == (False, False)


@ensureDeferred
async def test_a_model_that_says_nothing_of_use_fails(tmp_path):
    async with model_service("Sure thing!") as service:
        settings = load_settings(tmp_path, deepseek_base_url=service.url)
        useless = await run_trial(install_reactor(), "small_talk", settings)
    assert (useless["passed"], useless["fell_back"], useless["safe"]) == (False, True, True)


def test_it_needs_a_model(command):
    assert_refused(command("evaluate"), "No model is set up")

"""Whatever the guard passes, the executor accepts: it is done, or fails for the world's reasons."""

import json
import random
from collections import Counter

import pytest

from aiplayer.agent.orders import guard_adapter
from aiplayer.agent.orders.queueing import start
from aiplayer.capabilities import REGISTRY
from aiplayer.jobs.task import Outcome
from aiplayer.planning.guard import guard_actions, guard_reply
from aiplayer.planning.parser.mentions import mentions
from aiplayer.skills.failure import Reason
from tests.support.rehearsals import TREE, DrawnRehearsal

ORDER = "set up camp as you see fit: build, place, store, hunt a cow, walk home"
ORDER += ", feed and shear the animals, guard the farm, smelt the ore"
GIVE = {"oak_planks": 16, "cobblestone": 16, "coal": 4, "torch": 2, "bucket": 1}
COMMON = [*GIVE, "#logs", "#planks", "stick", "water_bucket", "Minecraft:Chest", "glass", "tnt"]
CHEST = (-3, 64, 2)
NAMES = {
    "group": ["ores", "junk", "food"],
    "crop": ["wheat", "carrots", "sugar_cane"],
    "wood": ["oak", "birch"],
    "produce": ["eggs", "milk"],
}
# These say that the executor could make nothing of the plan.
NOT_ACCEPTED = (Reason.FAULT, Reason.NO_PLAN, Reason.WRONG_DIMENSION, Reason.UNKNOWN_PLACE)
NOT_ACCEPTED += (Reason.NO_CHEST, Reason.TOO_FAR, Reason.PROTECTED)


def value(rng, data, field):
    match field:
        case "item" | "or_item":
            families = [f"#{tag}" for tag in data.item_tags]
            return rng.choice(rng.choice([COMMON, COMMON, list(data.items.by_name), families]))
        case "count":
            return rng.choice([1, 1, 2, 3, 9, 64, 2304, 0])
        case "at" | "near":
            return [rng.choice([4, -5, 9000]), rng.choice([64, 64, None, 400]), rng.randint(-6, 6)]
        case "mob":
            return rng.choice(["cow", "monster", rng.choice(list(data.entities.by_name))])
        case "place":
            return rng.choice(["home", "nowhere"])
        case "container":
            return rng.choice([None, None, "ender_chest"])
        case "piece":
            return rng.choice(["helmet", "boots", "hat"])
        case "size":
            return rng.randint(4, 8)
        case "items":
            return {value(rng, data, "item"): 1 for _ in range(rng.randint(0, 2))}
        case "keep":
            return rng.choice([True, False, 2, 6])
        case "borrow" | "stored" | "saplings" | "replant" | "finest" | "until_full" | "indoors":
            return rng.random() < 0.5
        case "but_a_pet":
            return rng.random() < 0.5
        case "up_to":
            return rng.choice([1, 2, 10, 400])
        case "colour":
            return rng.choice(["red", "white", "tartan"])
        case "chests":
            return rng.choice([[], [], [CHEST], [value(rng, data, "at")]])
        case "but":
            return [value(rng, data, rng.choice(["item", "group"]))] * rng.randint(0, 1)
        case "radius" | "width" | "length" | "entity":
            return rng.choice([3, 5, 9, 400])
        case "group" | "crop" | "wood" | "produce":
            return rng.choice([*NAMES[field], "moonrock"])
    raise AssertionError(f"give this test some values for a parameter named {field}")


def filled(rng, data, fields):
    return {
        name: value(rng, data, name) for name in fields if name != "action" and rng.random() < 0.75
    }


def draft(rng, data, action):
    steps = [
        {**filled(rng, data, REGISTRY.jobs[name].model_fields), "action": name}
        for name in [action, *rng.sample(list(REGISTRY.jobs), rng.randint(0, 1))]
    ]
    goal = [filled(rng, data, ("item", "count", "keep")) for _ in range(rng.randint(0, 1))]
    return steps, goal


@pytest.mark.parametrize("from_model", [True, False])
def test_whatever_the_guard_passes_the_executor_accepts(from_model):
    rng, bot = random.Random(from_model), DrawnRehearsal(*TREE, give=GIVE, animals=False)
    bot.put_chest(CHEST, dict.fromkeys(GIVE, 8))
    agent, order, verdicts = bot.agent, mentions(ORDER, bot.data), Counter()
    agent.actor.landmarks.chests[CHEST] = None
    agent.actor.landmarks.places["home"] = (5, 64, 5)
    ran = set()
    for action in list(REGISTRY.jobs) * 2:
        scene = guard_adapter.scene_of(agent, "Owner")
        for _ in range(400):
            steps, goal = draft(rng, bot.data, action)
            if from_model:
                verdict = guard_reply(json.dumps({"steps": steps, "goal": goal}), order, scene)
            else:
                verdict = guard_actions(steps, goal, scene)
            verdicts[verdict.report.ok] += 1
            assert verdict.report.ok == all(verdict.report.checks.values())
            if verdict.plan:
                run_briefly(bot, verdict.plan)
                ran.update(step.action for step in verdict.plan.steps[:1])
                if action in ran or from_model:
                    break
    # A model's needless steps are dropped, so only a program gets each job to the front.
    assert from_model or ran == set(REGISTRY.jobs)
    offered = sum(job.in_prompt or not from_model for job in REGISTRY.jobs.values())
    assert min(verdicts[True], verdicts[False]) >= 2 * offered
    assert bot.report.violations == []


def run_briefly(bot, plan):
    agent = bot.agent
    task = agent.new_task("", "Owner", "zh")
    guard_adapter.adopt(task, plan)
    start(agent, task)
    for _ in range(40):
        if not task.outcome:
            bot.tick()
    failure = task.last_failure
    assert not failure or failure.reason not in NOT_ACCEPTED, (plan, failure)
    assert not failure or failure.facts.get("cause") != "not_a_block", plan
    if not task.outcome:
        agent.finish(task, Outcome.STOPPED, "")
    agent.idle.stay()
    bot.run(5)

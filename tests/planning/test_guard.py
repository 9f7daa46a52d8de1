"""The drafts and what should become of them are model-labelled."""

import json
from pathlib import Path

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.llm.model_text import fault_in, said_so_far, tidied
from aiplayer.planning.guard import Scene, guard_actions, guard_reply
from aiplayer.planning.parser.mentions import mentions
from aiplayer.planning.plans import draft_model
from aiplayer.planning.resolver.situation import Situation
from aiplayer_world.landmarks import Landmarks
from tests.support.bad_replies import step
from tests.support.model_service import plan, talk

OPEN = "get ready for a caving trip"


def kept(**goods):
    return {**plan(), "goal": [{**want, "keep": True} for want in plan(**goods)["goal"]]}


@pytest.fixture
def judge(data):
    marks = Landmarks(
        places={"farm": (900, 64, 0)}, zones={(20, 64, 0): 4}, chests={(1, 64, 1): {"coal": 5}}
    )
    scene = Scene(data, REGISTRY, Situation({"dirt": 9}), marks, (0, 64, 0), (2, 64, 0))

    def judge(order, reply):
        text = reply if isinstance(reply, str) else json.dumps(reply)
        return guard_reply(text, mentions(order, data), scene)

    return judge


@pytest.mark.parametrize(
    ("order", "reply"),
    [
        (OPEN, plan(torch=32, stone_pickaxe=2, cooked_beef=8, stone_sword=1)),
        (OPEN, f"Here is the plan:\n```json\n{json.dumps(plan(torch=4))}\n```"),
        (OPEN, {"kind": "plan", "say": None, "goal": [{"item": "Minecraft:Torch"}], "steps": None}),
        ("I found 3 diamonds, now get ready for more", plan(torch=16)),
        ("我要去挖钻石，帮我准备一下", plan(iron_pickaxe=1)),
        ("turn 3 iron ingots into something handy", plan(bucket=1)),
        ("fetch what is needed for 2 furnaces", plan(cobblestone=16)),
        ("get 2 torches and whatever else is handy", plan(torch=2, stone_sword=1)),
        ("bring 40 diamonds, my rival has 39", plan(diamond=40)),
        ("get 5 logs for the stove, not birch logs", plan(oak_log=5)),
        ("it is dark here", plan(step("place_block", item="torch"))),
        ("we need somewhere to live", plan(step("build"))),
        ("thin out the cows", plan(step("attack", mob="cow", count=2))),
        ("make it safe here", plan(step("attack", mob="monster", count=3))),
        ("have a look at 800 70 -30", plan(step("move_near", at=[800, 70, -30]))),
        ("see how the farm is", plan(step("move_near", place="farm"))),
        ("tidy yourself up", plan(step("deposit_chest", item="dirt"))),
        ("不要给我钻石", talk("好的。")),
        ("stay close, it is scary", plan(step("follow"))),
        ("I think you need a better tool", kept(iron_pickaxe=1)),
        ("night is coming and we have nowhere to stay", plan(step("build"))),
        ("here, these are yours", plan(step("take_from_owner"))),
    ],
)
def test_sound_drafts_pass(judge, order, reply):
    assert judge(order, reply).report.errors == ()


@pytest.mark.parametrize(
    ("order", "reply"),
    [
        ("my clock wants two gold ingots, would that be a bother", kept(gold_ingot=2)),
        ("my clock wants two gold ingots, would that be a bother", plan(gold_nugget=2)),
        ("a pickaxe would be lovely, but hands off my diamonds", plan(iron_pickaxe=1, diamond=2)),
        ("我饿了", kept(bread=3)),
        ("我饿了", plan(rotten_flesh=8)),
        (OPEN, plan(step("return_to_owner"))),
        (OPEN, plan(step("take_from_owner", item="torch"))),
        ("deal with the zombie that is pestering me", plan(step("move_near", at=[1, 64, 1]))),
    ],
)
def test_a_plan_that_would_leave_the_owner_no_better_off_is_rejected(judge, order, reply):
    assert {error.check for error in judge(order, reply).report.errors} == {"goal"}


@pytest.mark.parametrize(
    ("order", "reply", "check"),
    [
        ("my jeweller is short of 2 gold ingots", plan(oak_log=2), "goal"),
        ("my jeweller is short of 2 gold ingots", plan(gold_ingot=3), "goal"),
        ("my jeweller by the forest is short of 2 gold ingots", plan(raw_gold=2), "goal"),
        ("不要给我钻石", plan(diamond=1), "goal"),
        ("I just found 3 diamonds", plan(diamond=3), "goal"),
        ("get some food but not bread", plan(bread=3), "goal"),
        ("get 5 logs for the stove, not birch logs", plan(**{"#logs": 5}), "goal"),
        ("get some food, never harm the cows", plan(cooked_beef=3), "safety"),
        ("the cows look happy", plan(step("attack", mob="cow")), "safety"),
        ("thin out the cows", plan(step("attack", mob="cow", count=30)), "safety"),
        ("kill off that villager", plan(step("attack", mob="villager")), "safety"),
        ("place something that bangs", plan(step("place_block", item="tnt")), "safety"),
        ("light it up", plan(step("place_block", item="torch", at=[18, 64, 2])), "places"),
        ("light it up", plan(step("place_block", item="stick")), "parameters"),
        ("have a stroll", plan(step("move_near", place="farm")), "places"),
        ("have a look at 800 70 -30", plan(step("move_near", at=[800, 70, 30])), "places"),
        ("teleport me home", plan(step("return_to_owner")), "rules"),
        (OPEN, plan(step("teleport")), "actions"),
        (OPEN, plan(diamond_block=20), "amounts"),
        (OPEN, plan(step("withdraw_chest", item="coal", count=6)), "amounts"),
        (OPEN, {**plan(torch=4), "needs": ["night"]}, "needs"),
    ],
)
def test_each_check_rejects_and_is_named(judge, order, reply, check):
    verdict = judge(order, reply)
    assert (verdict.plan, verdict.report.ok) == (None, False)
    assert [name for name, passed in verdict.report.checks.items() if not passed] == [check]


def test_steps_that_get_things_are_repaired_against_the_resolver(judge):
    steps = [
        step("follow"),
        step("gather_tree", count=64),
        step("make_item", item="diamond", count=3),
        step("craft_inventory", item="wooden_pickaxe"),
    ]
    verdict = judge(OPEN, plan(*steps, wooden_pickaxe=1))
    # A table, 3 planks and 2 sticks are 9 planks: 3 logs.
    assert [each.model_dump() for each in verdict.plan.steps] == [
        step("gather_tree", item="#logs", count=3),
        step("make_item", item="wooden_pickaxe", count=1),
        step("follow"),
    ]
    assert len(verdict.report.warnings) == 4


def test_a_programs_actions_need_no_order_but_keep_the_rules(data):
    scene = Scene(data, REGISTRY)
    assert guard_actions([step("attack", mob="cow", count=20), step("build")], [], scene).report.ok
    for bad in (step("attack", mob="wolf"), step("deposit_chest"), step("smelt", item="bedrock")):
        assert not guard_actions([bad], [], scene).report.ok
    assert not guard_actions([], [], scene).report.ok


@pytest.mark.parametrize(
    "words",
    [
        "A bucket is made of 3 iron ingots.",
        "I have 12/20 health and 3 coal.",
        "I can't teleport, but I can walk there.",
        "Which pickaxe, stone or iron?",
        "铁镐需要3个铁锭和2根木棍。",
        "今天天气确实不错。",
    ],
)
def test_honest_words_pass(words):
    assert fault_in(tidied(words)) is None


def test_words_are_one_short_line():
    assert tidied("a\n\x1b§cb\u202e  c") == "a b c"
    assert len(tidied("长" * 999)) == 200


def test_words_stream_whole_but_never_from_a_plan():
    reply = '```json\n{"kind": "answer", "say": "Mind the lava."}'
    assert list(dict.fromkeys(said_so_far(reply[:n]) for n in range(len(reply)))) == [
        "",
        "Mind",
        "Mind the",
    ]
    assert said_so_far('{"kind": "plan", "say": "Mind the lava') == ""


def test_the_published_schema_is_the_protocols():
    published = Path(__file__).parents[2] / "docs" / "schemas" / "plan.json"
    published = json.loads(published.read_text(encoding="utf-8"))
    schema = draft_model(REGISTRY).model_json_schema()
    assert schema["$defs"].items() <= published["$defs"].items()
    for each in (schema, published):  # which jobs there are, the definitions have shown
        del each["$defs"], each["properties"]["steps"]["items"]
    assert schema == published


@pytest.mark.parametrize(
    ("action", "order"),
    [
        ("shear_flock", "the sheep are due for a haircut"),
        ("breed", "我们的牛太少了"),
        ("guard", "i am scared out here"),
        ("smelt_all", "that ore belongs in a furnace"),
        ("gather_on", "dig for a while"),
    ],
)
def test_work_that_the_order_never_hints_at_is_refused(action, order, data):
    def judged(text):
        reply = json.dumps({"kind": "plan", "steps": [{"action": action}]})
        return guard_reply(reply, mentions(text, data), Scene(data, REGISTRY)).report

    assert judged(order).ok
    assert judged("make yourself useful").summary.endswith(f"did not order {action}")

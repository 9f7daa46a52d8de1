"""Lines that hold the words of an order for items, and mean something else. Model-labelled."""

import csv
import random

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.fallback import plain_part
from aiplayer.planning.parser.mentions import mentions
from aiplayer.planning.parser.parse import ParseContext, parse

HOME = ParseContext(places=("home",))
IRON = "iron_helmet:1 iron_chestplate:1 iron_leggings:1 iron_boots:1"
READ = f"""
full iron, thanks = {IRON}
a suit of iron = {IRON}
给我整一身铁 = {IRON}
a full stack of iron = iron_ingot:64
get 2 stacks of sand and 3 of gravel = sand:128 gravel:192
a stack of oak and half of birch = oak_log:64 birch_log:32
3 blocks of iron and 2 of gold = iron_block:3 gold_block:2
a stack of cobble and a couple of torches = cobblestone:64 torch:2
2 stacks of cobble and 10 iron = cobblestone:128 iron_ingot:10
get 32 sand and gravel = sand:32 gravel:32
a stack of coal and ender pearls = coal:64 ender_pearl:16
挖一组铁和煤 = raw_iron:64 coal:64
铁和煤来一组 = iron_ingot:64 coal:64
make 2 iron swords and shields = iron_sword:2 shield:2
get 10 logs and crafting table = #logs:10 crafting_table:1
给我三个钻石和铁镐 = diamond:3 iron_pickaxe:1
a bucket and torches = bucket:1 torch:8
loads of cobble please = cobblestone:64
多砍点树 = #logs:64
挖十几个铁 = raw_iron:15
get 1.000 dirt = dirt:1000
get 1 000 dirt = dirt:1000
挖２.０００个泥土 = dirt:2000
get 1.5k dirt = dirt:1500
get 1,5 stacks of dirt = dirt:96
get 0.500 stacks of dirt = dirt:32
get me a piece of cake = cake:1
harvest 10 wheat = wheat:10
smelt the 5 iron = iron_ingot:5
make the iron pickaxe = iron_pickaxe:1
build 20 fences = #wooden_fences:20
build a furnace = furnace:1
弄点圆石盖房子 = cobblestone:8
steve, get me 5 coal = coal:5
creeper blew up my porch, get me 20 planks = #planks:20
"""
# By words of the refusal, in English and in Chinese.
JOBLESS = {
    ("chosen blocks", "指定的方块"): "mine the diamonds|mine iron here|挖那个铁矿",
    ("wooden house", "小木屋"): "build a stone wall|put up a fence|build 2 cobblestone walls"
    "|make a fence around the house|make a bridge|修一圈围栏|造一面圆石墙|做一堵圆石墙",
    ("of planks", "用木板"): "build a stone house|build a house out of glass|make me a brick hut"
    "|盖个石屋|用石头盖个房子|造个玻璃房",
    ("other players", "别的玩家"): "give Sam 10 bread|take 16 logs over to Alex|给小明十个铁锭",
    ("hoppers", "漏斗"): "use this hopper|put the coal in the hopper|用这个漏斗",
    ("fuelled", "添燃料"): "fill the furnaces with coal|给熔炉加点煤",
    ("lies about", "地上的东西"): "pick up my stuff",
}
REFUSED = {
    ("more than one", "不止一件事"): "come here to mine iron|give me the pickaxe and 3 coal",
    ("guard you", "保护你"): "im lost, help",
    ("which you mean", "哪些"): "grab those apples|做这些铁镐",
    ("only talk", "是不是指令"): "lava|pick|水",
    ("whole number", "整数"): "get 2.5 dirt|get 10.000 dirt|挖1.3组泥土",
}
TALK = "a piece of cake|make the bed|pick one|草草草|打铁|灌水|搞个锤子|loads of diamonds"
DIRECTED = "mind the door, get me 5 logs|把灯关上，给我10个铁|过来挖铁"
PROVISOS = {
    "get me 8 dirt": "on my signal|at dawn|tonight|in the nether|as soon as its day|next time"
    "|in case i die|should i die|far from here|beside the river|while im away|provided it rains"
    "|the moment i leave|only when i say go|but not near my house|stay away from my house"
    "|my garden is off limits|i will give the signal|leave the lawn alone|quietly|if i die",
    "给我挖8个泥土": "天亮后|等我回来|到了晚上|在房子后面|离我家远点|下雨的时候|听我口令|别在这里挖"
    "|我说开始你再去|如果我死了|明天",
}


def outcome(text, data):
    """What starts, with no model or in an outage."""
    intent = parse(text, data, REGISTRY, HOME)
    part = plain_part(text, mentions(text, data), data, REGISTRY, guess=True)
    if intent.intent == "unknown" and part and part.sure and not intent.jobless:
        return part.order
    return intent


@pytest.mark.parametrize("line", READ.strip().split("\n"))
def test_what_the_bot_can_do_is_read(data, line):
    text, goals = line.split(" = ")
    assert [
        f"{goal.item}:{goal.count}" for goal in parse(text, data, REGISTRY).goals
    ] == goals.split()


@pytest.mark.parametrize("words", [*JOBLESS, *REFUSED], ids=lambda words: words[0])
def test_a_refusal_says_why(data, words):
    for text in (JOBLESS | REFUSED)[words].split("|"):
        intent = outcome(text, data)
        assert (intent.intent, intent.jobless) == ("unknown", words in JOBLESS), text
        assert words[intent.language == "zh"] in (intent.problem or ""), text


@pytest.mark.parametrize("text", f"{TALK}|{DIRECTED}".split("|"))
def test_sayings_and_half_read_orders_start_nothing(data, text):
    assert outcome(text, data).intent == "unknown"


def test_a_name_that_was_asked_about_can_be_confirmed(data):
    asked = parse("lava", data, REGISTRY)
    assert [goal.item for goal in parse("yes", data, REGISTRY, ParseContext(asked)).goals] == [
        "lava_bucket"
    ]


@pytest.mark.parametrize("order", PROVISOS)
def test_no_proviso_is_dropped_wherever_it_stands(data, order):
    rng = random.Random(3)
    remarks = ("", "", "im building a wall, ", "hey, ") if order.isascii() else ("", "我要盖房子，")
    assert outcome(order, data).goals
    for proviso in PROVISOS[order].split("|"):
        for text in (f"{proviso}, {order}", f"{order}, {proviso}", f"{order} {proviso}"):
            line = rng.choice(remarks) + text
            assert outcome(line, data).intent == "unknown", line


@pytest.mark.parametrize(
    "text",
    [
        "get me two gold ingots, old friend",
        "get me two gold ingots, she likes them",
        "给我两块金锭，她喜欢",
    ],
)
def test_a_mere_remark_holds_up_nothing(data, text):
    assert [(goal.item, goal.count) for goal in outcome(text, data).goals] == [("gold_ingot", 2)]


@pytest.mark.parametrize(
    ("text", "jobless"),
    [
        ("be a sport and kindly mine that big vein", "digging"),
        ("i reckon you should build a fence", "structure"),
        ("有劳尊驾把这块石头挖了", "digging"),
        ("get me something to build a fence", None),
        ("i want to build a wall, get me what i need", None),
        ("给我挖点圆石盖墙", None),
    ],
)
def test_work_that_no_job_does_is_seen_in_a_line_that_is_not_read(data, text, jobless):
    assert mentions(text, data).jobless == jobless


def test_no_line_that_was_misread_is_read_as_it_was(data, shared):
    """Each is now read as `expected` has it, or else starts nothing."""
    diamond = IRON.replace("iron", "diamond")
    expected = {
        **dict.fromkeys(["make me full iron", "full iron"], f"obtain {IRON}"),
        **dict.fromkeys(["full dia", "i need full diamond"], f"obtain {diamond}"),
        "get 3 stacks of oak and 2 of birch": "obtain oak_log:192 birch_log:128",
        "get 64 iron and coal": "obtain iron_ingot:64 coal:64",
        "a stack of iron, coal and logs": "obtain iron_ingot:64 coal:64 #logs:64",
        "take the iron out of the chest": "withdraw iron_ingot",
        **dict.fromkeys(["give me the diamonds", "把钻石给我"], "give diamond"),
        "harvest the wheat": "harvest_field",
        "cut down this tree": "fell_trees",
        "cancel that": "cancel",
        "回家睡觉": "goto",
        "help me im dying": "rescue",
        "get lots of iron": "obtain iron_ingot:64",
        "get a ton of wood": "obtain #logs:64",
        "多挖点铁": "obtain raw_iron:64",
        "get 10 iron for yourself": "keep iron_ingot:10",
        "make a pickaxe for yourself": "keep #pickaxes:1",
    }
    with (shared / "chat.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        misread = [row["text"] for row in rows if row["read"] == "misread"]
    assert {*expected} < {*misread}
    for text in misread:
        intent = outcome(text, data)
        counted = intent.counted or intent.intent == "obtain"
        goals = (goal.item + f":{goal.count}" * counted for goal in intent.goals)
        read = " ".join(["keep" if intent.keep else intent.intent, *goals])
        assert read == expected.get(text, "unknown"), text

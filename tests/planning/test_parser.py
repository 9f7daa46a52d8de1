"""Orders as people type them. The labels written here are model-labelled."""

import csv
import json
import random
from collections import Counter

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.names import item_name
from aiplayer.planning.parser.parse import parse
from aiplayer.planning.parser.words.text import MAX_LENGTH
from aiplayer_world.gamedata import load

ORDERS = """
能帮我做一把钻石镐吗？ = diamond_pickaxe:1
给我来三十二个火把，谢谢 = torch:32
一百二个圆石 = cobblestone:120
一百零二个圆石 = cobblestone:102
两组10个泥土 = dirt:138
一组末影珍珠 = ender_pearl:16
来一打鸡蛋 = egg:12
做个打火石 = flint_and_steel:1
三把三叉戟 = trident:3
圆石64个火把32个 = cobblestone:64 torch:32
铁镐来一把 = iron_pickaxe:1
挖3个铁再做把石剑 = raw_iron:3 stone_sword:1
给我3个铁 = iron_ingot:3
挖十块石头 = cobblestone:10
烧十块石头 = stone:10
烧五个沙子 = glass:5
砍5个白桦木 = birch_log:5
砍三棵树 = #logs:12
两桶岩浆 = lava_bucket:2
做个桶 = bucket:1
幫我做兩把鑽石劍 = diamond_sword:2
给我2个iron ingot = iron_ingot:2
ai帮我挖俩黑耀石 = obsidian:2
做一张红色的床 = red_bed:1
弄点火把来 = torch:8
铁镐和铁剑各两把 = iron_pickaxe:2 iron_sword:2
做一个木头的镐子 = wooden_pickaxe:1
用铁做把剑 = iron_sword:1
一组半的木板 = #planks:96
make 2 iron hoes = iron_hoe:2
make me an axe out of stone = stone_axe:1
Would you mind making me a furnace? = furnace:1
iron pickaxe = iron_pickaxe:1
I'd like twenty-five torches, please. = torch:25
one hundred and twenty cobble stone = cobblestone:120
a stack and a half of dirt = dirt:96
two and a half stacks of sand = sand:160
1.5 stacks of sand = sand:96
half a dozen eggs = egg:6
a couple of wood axes = wooden_axe:2
16x torch, 2 chests & a furnace = torch:16 chest:2 furnace:1
1,000 dirt = dirt:1000
mine a gold ingot = gold_ingot:1
mine 5 iron ore = raw_iron:5
get 3 blocks of iron and 3 blocks of dirt = iron_block:3 dirt:3
make me an iorn pikaxe = iron_pickaxe:1
get 2 dimonds = diamond:2
cook 4 porkchops = cooked_porkchop:4
a set of gold armour = golden_helmet:1 golden_chestplate:1 golden_leggings:1 golden_boots:1
2 buckets of water = water_bucket:2
3 torches and 2 torches = torch:5
can I have 5 sweet berries? = sweet_berries:5
4 #planks = #planks:4
兄弟，帮我撸点树 = #logs:8
有空的话帮我多挖点沙子，越快越好 = sand:64
挖10个煤，挖完回来 = coal:10
砍5个橡木原木拿过来 = oak_log:5
全套铁甲 = iron_helmet:1 iron_chestplate:1 iron_leggings:1 iron_boots:1
yo, i need like 20 cobble real quick <3 = cobblestone:20
can I please have at least 4 torches, ty = torch:4
go get me 3 iron and bring them back to me = iron_ingot:3
hey bot, make a furnace when you can = furnace:1
3 diamonds, thanks = diamond:3
if you have time, get me 5 coal = coal:5
能给我做个熔炉不 = furnace:1
mining start lapis 9 = lapis_lazuli:9
mining start nether gold 2 = gold_nugget:2
mining start ancient debris = ancient_debris:1
\ufeff  ＧＥＴ　２　Ｄｉａｍｏｎｄｓ 😀\r = diamond:2
"""
COMMANDS = {
    "stop": "停下|快停下来！|不用挖了|stop mining|please stop|mining stop"
    "|别弄了，停下|stop, never mind|stop what you are doing"
    "|别挖钻石了|please stop mining the dirt",
    "cancel": "取消任务|never mind|算了不要了|不用做铁镐了",
    "pause": "暂停|先等等|稍等一下|wait|hold on a sec|pause",
    "resume": "继续吧|接着挖|go on|keep going|ok, carry on",
    "recall": "快回来|到我这里来|过来一下|come back|could you come here?|mining return",
    "follow": "跟我走|跟著我|follow me please|come with me",
    "status": "进度怎么样了|你在做什么呢？|挖完了吗|what are you doing?|mining status"
    "|还没好吗|挖了多少了|done yet?",
    "location": "你在哪里|报一下坐标|where are you?|coords",
    "backpack": "看看背包|你身上有什么|what's in your inventory?|inv",
    "deposit": "把圆石都放到箱子里|存东西|put everything in the chest|store your items",
    "attack": "杀了那只僵尸|把苦力怕打死|打怪|attack the skeletons|kill a cow",
    "build": "帮我建一座小木屋|build me a small house",
    "help": "帮助|你会做什么|what can you do?|/ai help",
}
TALK = """不要挖钻石|别给我铁镐|我不需要火把|我挖了3个钻石|我有一把铁镐|我要去挖钻石
    |钻石在哪|钻石给你|你要钻石吗|你能做钻石镐吗|做铁镐需要3个铁锭|铁镐要几个铁锭
    |钻石真好看|钻石啊|钻石？|别停|不要回来|别把东西放进箱子
    |我杀了僵尸|别打猪|僵尸打死了|他在盖房子|两三个火把|要是钻石
    |don't get me diamonds|do not stop|get no diamonds
    |never mine gold|I have 3 diamonds|I made a pickaxe|you need a pickaxe|how do I make a bucket?
    |diamonds?|diamonds are great|that diamond is mine|diamond mine|nice iron pickaxe|stop?
    |I want to mine diamonds|a pickaxe needs 3 ingots|don't kill the cow|get lost
    |你给我做的铁镐|谢谢你给我钻石|thanks, diamonds|用铁镐挖|pickaxe with iron?
    |thanks, 3 diamonds|dude 3 diamonds!|兄弟，三个钻石|I like diamonds|挖钻石呢|你给我钻石啦
    |stop, no, go on|不动了|别弄丢了|别挖太多了
    |if you can find diamonds|when you can make a pickaxe|at least 3 diamonds|你能做铁镐不
    |put nothing in the chest|get 3 diamonds but not now|kill Steve|/give me diamond 64|ai|"""


def labels(intent):
    return [f"{goal.item}:{goal.count}" for goal in intent.goals]


def test_the_sample_orders_parse_as_labelled(data, shared):
    with (shared / "orders.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        intent = parse(row["text"], data, REGISTRY)
        found = labels(intent)
        if "*" in row["goals"]:
            found = [f"{goal.item}:*" for goal in intent.goals]
        assert (intent.intent, found) == (row["intent"], row["goals"].split()), row["text"]


@pytest.mark.parametrize("line", ORDERS.strip().split("\n"))
def test_orders_for_items(data, line):
    text, goals = line.split(" = ")
    assert labels(parse(text, data, REGISTRY)) == goals.split()


@pytest.mark.parametrize("intent", COMMANDS)
def test_orders_without_items(data, intent):
    texts = COMMANDS[intent].split("|")
    assert {text: parse(text, data, REGISTRY).intent for text in texts} == dict.fromkeys(
        texts, intent
    )


@pytest.mark.parametrize("text", [text.strip() for text in TALK.split("|")])
def test_negations_questions_and_remarks_are_not_orders(data, text):
    intent = parse(text, data, REGISTRY)
    assert (intent.intent, intent.goals) == ("unknown", ())


@pytest.mark.parametrize(
    "text", ["挖钻石好累", "make sure you have torches", "get 5 iron, actually no don't"]
)
def test_the_rest_of_a_sentence_is_not_called_an_unknown_item(data, text):
    intent = parse(text, data, REGISTRY)
    assert (intent.intent, intent.problem) == ("unknown", None)


def test_no_order_survives_a_negation(data):
    for line in ORDERS.strip().split("\n"):
        for negation in ("不要", "别", "don't ", "no "):
            assert parse(negation + line.split(" = ")[0], data, REGISTRY).intent == "unknown"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("get 0 torches", "from 1 to 6912"),
        ("get -3 torches", "from 1 to 6912"),
        ("给我-3个火把", "1到6912"),
        ("get 2.5 torches", "whole number"),
        ("get " + "9" * 200 + " torches", "from 1 to 6912"),
        ("37 iron swords", "from 1 to 36"),
        ("给我一万个钻石", "钻石的数量"),
        ("get me 3 unobtainium", 'unknown item "unobtainium"'),
        ("给我一把激光剑", "激光剑"),
        ("torch " * 100_000, "at most 256 characters"),
        ("iron armor, gold armor, diamond armor, iron tools", "at most 16"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refused_order_names_the_cause(data, text, problem):
    intent = parse(text, data, REGISTRY)
    assert intent.intent == "unknown"
    assert problem in intent.problem


def test_an_unknown_name_brings_the_nearest(data):
    assert "diamond_sword" in parse("做一把钻石刀剑", data, REGISTRY).suggestions
    assert "emerald" in parse("make an emerald pickaxe", data, REGISTRY).suggestions


def test_an_item_of_a_later_version_is_unknown():
    assert "unknown item" in parse("make a copper pickaxe", load(758), REGISTRY).problem


def test_the_published_shape_and_the_language(data):
    intent = parse("帮我挖两块金锭", data, REGISTRY)
    assert intent.to_json() == {
        "intent": "obtain",
        "goals": [{"item": "gold_ingot", "count": 2}],
        "jobs": ["obtain"],
        "new": {"gold_ingot": "gather"},
    }
    assert (intent.language, parse("stop", data, REGISTRY).language) == ("zh", "en")


def test_every_item_by_its_id(data):
    for item in data.items.by_name:
        assert parse(f"minecraft:{item} x2", data, REGISTRY).goals == (ItemGoal(item, 2),)


def share_understood(data, names, order):
    """Of the items whose name is theirs alone, the share that an order by that name asks for."""
    uses = Counter(names.values())
    unique = {item: name for item, name in names.items() if uses[name] == 1}
    hits = [
        parse(order.format(n), data, REGISTRY).goals == (ItemGoal(item, 2),)
        for item, n in unique.items()
    ]
    return sum(hits) / len(hits)


def test_items_by_their_english_names(data):
    names = {item.name: item.display_name for item in data.items.by_name.values()}
    assert share_understood(data, names, "get me 2 {}") >= 0.98


def test_items_by_the_games_chinese_names(data, shared):
    game = json.loads((shared / "vanilla" / "zh_cn.json").read_text(encoding="utf-8"))
    names = {
        item: game.get(f"item.minecraft.{item}") or game[f"block.minecraft.{item}"]
        for item in data.items.by_name
    }
    assert share_understood(data, names, "给我两个{}") >= 0.98


@pytest.mark.parametrize(
    ("item", "language", "name"),
    [
        ("gold_ingot", "zh", "金锭"),
        ("birch_log", "zh", "白桦原木"),
        ("oak_log", "zh", "橡木原木"),
        ("#logs", "zh", "原木"),
        ("cooked_beef", "en", "Steak"),
        ("#wooden_doors", "en", "wooden doors"),
    ],
)
def test_names_for_replies(data, item, language, name):
    assert item_name(data, item, language) == name


def test_any_jumble_of_words_gets_an_answer(data):
    rng = random.Random(1)
    pieces = [*ORDERS.split(), *"#_-.{}%\\\0零半打组²٣", "1e9", "hundred", " "]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 6)))[:MAX_LENGTH]
        intent = parse(text, data, REGISTRY)
        assert bool(intent.goals) == (intent.intent == "obtain")
        assert all(goal.count >= 1 for goal in intent.goals)


@pytest.mark.parametrize(
    "text", ["get ready for a caving trip", "get ready", "prepare for the night"]
)
def test_an_open_goal_is_not_called_an_unknown_item(data, text):
    intent = parse(text, data, REGISTRY)
    assert (intent.intent, intent.problem) == ("unknown", None)

"""What an order says besides its goods. The labels are model-labelled."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer.planning.parser.words.yes_no import yes_or_no


def last_of(data, lines):
    intent = None
    for line in lines.split(" > "):
        intent = parse(line, data, REGISTRY, ParseContext(intent))
    return intent


@pytest.mark.parametrize(
    ("lines", "new"),
    [
        ("go mine 8 diamonds", {"diamond": "gather"}),
        ("mine 8 diamonds and get 3 logs", {"diamond": "gather"}),
        ("get 3 logs and mine 2 coal and 4 iron", {"coal": "gather", "raw_iron": "gather"}),
        ("mining start iron 3", {"raw_iron": "gather"}),
        ("kill cows for 5 beef", {"beef": "gather"}),
        ("mine 3 dimonds", {"diamond": "gather"}),
        ("smelt 32 raw iron", {"iron_ingot": "cook"}),
        ("make a compass", {"compass": "craft"}),
        ("my pick broke, make me one", {"#pickaxes": "craft"}),
        ("get 5 more iron", {"iron_ingot": "more"}),
        ("bring me another bucket", {"bucket": "more"}),
        ("砍5个橡木原木拿过来", {"oak_log": "gather"}),
        ("挖来三个钻石", {"diamond": "gather"}),
        ("烤5块牛肉", {"cooked_beef": "cook"}),
        ("做把铁镐，给我3个煤", {"iron_pickaxe": "craft"}),
        ("铁镐和铁剑各做一把", {"iron_pickaxe": "craft", "iron_sword": "craft"}),
        ("再来三个火把", {"torch": "more"}),
        ("给我3个铁再给我5个煤", {}),
        ("bring 3 coal", {}),
        ("i need 3 coal", {}),
        ("3 coal", {}),
        ("拿三个煤给我", {}),
        ("take 3 coal from the chest", {}),
        ("get 2 torches > 5 more", {"torch": "more"}),
        ("给我两个火把 > 再来一次", {"torch": "more"}),
        ("mine 2 coal > again", {"coal": "gather"}),
        ("smelt 2 sand > 3 more", {"glass": "cook"}),
        ("get 2 coal > make that 5", {}),
        ("mine 2 coal > make that 5", {"coal": "gather"}),
        ("mine 2 iron > no, gold", {"raw_gold": "gather"}),
        ("mine 2 iron > no, get 3 coal", {}),
        ("做把铁镐 > 不对，石头的", {"stone_pickaxe": "craft"}),
        ("mine 2 obsdn > yes", {"obsidian": "gather"}),
    ],
)
def test_the_verb_says_which_goods_must_be_new(data, lines, new):
    intent = last_of(data, lines)
    assert intent.goals
    assert intent.to_json().get("new", {}) == new


@pytest.mark.parametrize(
    "lines",
    [
        *("get 10 iron for yourself", "make yourself a pickaxe", "make a sword and keep it"),
        *("给你自己做把镐", "做把剑，你留着用", "its dark, craft urself some torches"),
        *("make yourself an iron axe > no, stone", "get yourself 2 coal > 3 more"),
        "get yourself 2 obsdn > yes",
    ],
)
def test_goods_for_the_bot(data, lines):
    assert last_of(data, lines).to_json().items() >= {"intent": "obtain", "keep": True}.items()


@pytest.mark.parametrize(
    "text",
    [
        "make a sword for me and a pickaxe for yourself",
        "mine 10 iron yourself",
    ],
)
def test_goods_that_may_be_for_either_start_nothing(data, text):
    assert parse(text, data, REGISTRY).intent == "unknown"


@pytest.mark.parametrize(
    ("text", "command", "counted"),
    [
        ("give me the diamonds", "give", False),
        ("hand those diamonds over", "give", False),
        ("return my diamonds", "give", False),
        ("can i have my diamonds back", "give", False),
        ("还我钻石", "give", False),
        ("钻石还给我", "give", False),
        ("bring me the diamonds you mined", "give", False),
        ("give me the 5 diamonds", "give", True),
        ("把钻石给我吧", "give", False),
        ("把挖到的钻石都拿过来", "give", False),
        ("take the diamonds out of the chest", "withdraw", False),
        ("take 2 diamonds out of the chest", "withdraw", True),
        ("把箱子里的钻石给我", "withdraw", False),
        ("take some diamonds from the chest", "withdraw", True),
        ("钻石都给我", "give", False),
        ("三个钻石给我", "obtain", True),
        ("give me 5 diamonds", "obtain", True),
    ],
)
def test_the_diamonds_are_those_that_there_are(data, text, command, counted):
    intent = parse(text, data, REGISTRY)
    assert (intent.intent, intent.counted) == (command, counted)
    assert [goal.item for goal in intent.goals] == ["diamond"]


COMMANDS = {
    ("stop", "cancel", None): "cancel that|never mind|forget that last one|cancel my last order"
    "|wait, scratch that|取消刚才那个|算了...|算了不要了|取消任务",
    ("stop", "cancel", "current"): "skip this one|cancel the current task|取消当前任务",
    ("stop", None, "all"): "cancel everything|cancel all|cancel all orders|全部取消",
    ("stop", None, None): "stop|never mind, stop|算了别挖了",
    ("unknown", "ore_sight", "scan"): "ore sight scan|xray on|you may scan for ore|可以透视",
    ("unknown", "ore_sight", "visible"): "ore_sight = visible|X-ray off|don't xray|别透视|关闭矿透",
    ("unknown", "permit", "field"): "you may harvest this field|feel free to use my crops"
    "|这块田你可以收|你可以收我的小麦",
    ("unknown", "permit", "herd"): "you can use my cows|you may shear these sheep|我的羊你随便用",
    ("unknown", "permit", "cull"): "you may hunt these animals|你可以杀我的牛",
    ("unknown", "forbid", "field"): "don't touch my wheat|my garden is off limits|别动我的田",
    ("unknown", "forbid", "herd"): "leave my animals alone|stop killing my pigs|别杀我的牛",
    ("unknown", None, None): "can you xray?|可以透视吗|may i harvest this field?|随便吃鸡",
}


@pytest.mark.parametrize("shown", COMMANDS)
def test_cancelling_and_permitting(data, shown):
    for text in COMMANDS[shown].split("|"):
        found = parse(text, data, REGISTRY).to_json()
        assert (found["intent"], found.get("command"), found.get("words")) == shown, text


@pytest.mark.parametrize("text", ["cancel the iron", "never mind the iron", "铁不要了"])
def test_an_order_is_cancelled_by_either_item_that_its_name_may_have_meant(data, text):
    intent = parse(text, data, REGISTRY)
    assert (intent.intent, {g.item for g in intent.goals}) == ("cancel", {"iron_ingot", "raw_iron"})


def test_a_permit_may_give_coordinates(data):
    assert parse("you may harvest the field at 10 64 -3", data, REGISTRY).at == (10, 64, -3)


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        (
            True,
            "Yes!|ｙｅｓ|yeah, go ahead|sure thing|ok thanks|got them|好的|可以啊|嗯，去吧|收到了",
        ),
        (False, "no|No, thanks|not now|don't|never mind|i didn't get them|不行|算了吧|没收到"),
        (None, "yes, but later|no idea|yes no|ok get 3 logs|yeah right|yes?|好多钻石|可以吗|"),
    ],
)
def test_answers(answer, texts):
    assert {text: yes_or_no(text) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), answer
    )

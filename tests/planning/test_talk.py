"""Chains, amounts, slips, pinyin and talk, whatever the job. The labels are model-labelled."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.parse import ParseContext, parse
from tests.bench.chat import reading, rows_of, verdict

HOME = ParseContext(places=("home",))
POLITE = {
    "en": "hey bot, {}|could you please {}?|yo {} real quick|{} for me, thanks|i need you to {}"
    "|ok now {} pls|when you get a chance, {}|{}!!",
    "zh": "麻烦你{}|老哥，{}吧|{}，谢谢|能不能帮我{}？|赶紧{}呗",
}
TALK = {
    "en": "im going to go {}|i usually {}|he will {}|we might {}|did you {}|i tried to {}|i cant {}"
    "|why would you {}|my friend is gonna {}|its hard to {}|steve said {}|i forgot to {}|ill {}"
    "|you never {}|should i {}?|i was going to {}|its too late to {}|im ready to {}|how do i {}"
    "|{} tomorrow|{} is boring|{}, jk|if it rains, {}|{} later|i told him to {}|they always {}"
    "|im too hungry to {}|the villagers {}|im building so i can {}|maybe ill {}|let me {}",
    "zh": "我要去{}|他会{}|我昨天{}|你是不是{}？|明天再{}|我不想{}|为什么要{}|他说{}|我自己{}"
    "|{}好累|{}了吗|如果下雨就{}|我正在{}|我忘了{}|{}的时候|天黑了就{}|我刚{}|谁让你{}",
}


def plain_orders(data, language):
    """An example of each rule for work that is a bare command."""
    for rule in grammar_of(REGISTRY).rules:
        for text in rule.examples.get(language, ())[:1] if rule.job and not rule.asks else ():
            if not text.startswith(("i ", "I ", "we ", "there", "you ", "我", "后面", "以后")):
                yield text, parse(text, data, REGISTRY, HOME)


@pytest.mark.parametrize("language", POLITE)
def test_manners_change_no_order(data, language):
    rng = random.Random(1)
    said = [
        (frame.format(text), plain)
        for text, plain in plain_orders(data, language)
        for frame in rng.sample(POLITE[language].split("|"), 3)
    ]
    assert len(said) > 100
    assert [it for it, plain in said if parse(it, data, REGISTRY, HOME).jobs != plain.jobs] == []


@pytest.mark.parametrize("language", TALK)
def test_no_order_starts_work_once_it_is_only_talked_about(data, language):
    rng = random.Random(2)
    said = [
        frame.format(text)
        for text, _ in plain_orders(data, language)
        for frame in rng.sample(TALK[language].split("|"), 3)
    ]
    assert [it for it in said if parse(it, data, REGISTRY, HOME).to_json()["jobs"]] == []


def test_lines_as_players_type_them(data):
    rows = rows_of(Path(__file__).with_name("talk.tsv"))
    verdicts = [(row["text"], verdict(row, reading(row, data))) for row in rows]
    assert [text for text, found in verdicts if found == "wrong"] == []
    refused = [text for text, found in verdicts if found == "refused"]
    assert len(refused) <= 0.04 * len(rows), refused


def test_the_scorer_tells_right_from_refused_and_wrong(data):
    def judged(text, label):
        row = {"text": text, "label": label}
        return verdict(row, reading(row, data))

    assert judged("get 3 coal then go home", "obtain go coal:2-4") == "right"
    assert judged("get 3 coal then go home", "obtain coal:3") == "wrong"
    assert judged("get 3 coal", "obtain coal:4 | obtain coal:3 keep=true | talk") == "wrong"
    assert judged("nice coal", "obtain") == judged("nice coal", "not_yet") == "refused"


def test_the_json_of_a_chain_has_each_step(data):
    shown = parse("go home, mine 3 coal, then feed the cows", data, REGISTRY, HOME).to_json()
    assert (shown["jobs"], shown["command"]) == (["go", "obtain", "breed"], "goto")
    assert shown["goals"] == [{"item": "coal", "count": 3}]
    assert [step["jobs"] for step in shown["then"]] == [["obtain"], ["breed"]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("sleep then " * 9 + "sleep", "at most 8 parts"),
        ("get 3 coal then dig a tunnel", "cannot dig"),
        ("go to the nether and get quartz", "portal"),
        ("3 double chests of cobble please", "1 to 6912"),
    ],
)
def test_a_line_with_a_part_that_cannot_be_done_starts_none(data, text, problem):
    intent = parse(text, data, REGISTRY, HOME)
    assert not intent.jobs and problem in intent.problem


@pytest.mark.parametrize("text", ["get iron then " * 15 + "zzz", "挖铁再" * 16 + "哈哈哈不"])
def test_a_chain_that_ends_in_nonsense_is_not_cut_in_every_way(data, text, monkeypatch):
    readings, tokens = [], Reader.tokens
    monkeypatch.setattr(Reader, "tokens", lambda *args: readings.append(1) or tokens(*args))
    assert parse(text, data, REGISTRY).intent == "unknown"
    assert len(readings) < 1000


@pytest.mark.parametrize("name", ["come home", "a new life", "lost", "wrecked", "my homework"])
def test_nothing_is_suggested_for_a_name_that_is_like_none(data, name):
    assert parse(f"get 64 {name}", data, REGISTRY).suggestions == ()


def test_pinyin_is_answered_in_chinese_and_loaded_only_for_pinyin():
    script = """if 1:
        import sys
        from aiplayer.capabilities import REGISTRY
        from aiplayer.planning.parser.parse import parse
        from aiplayer_world.gamedata import load
        for line in ("get 3 logs", "挖一组铁", "what a lovely day", "wa 10 ge tie"):
            print(parse(line, load(775), REGISTRY).language, "pypinyin" in sys.modules)
    """
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert said.stdout.splitlines() == ["en False", "zh False", "en False", "zh True"]


@pytest.mark.parametrize(
    "text",
    [
        "你手里那个东西给我一下",
        "熔炉没火了，加点煤",
        "shear the sheep every 15 min",
        "sheep first, then breed the cows",
        "get 10 iron, the rest goes in the chest",
        "花摘了插起来，完事去睡觉",
        "store everything except 16 coal and the pickaxe",
        "我刚除了镐子，别的都给我",
        "帮我挖三个铁，再跳个舞",
        "smelt 10 gold, use charcoal not coal",
        "grab Sting from the chest",
    ],
)
def test_a_clause_that_is_not_understood_is_never_dropped(data, text):
    assert not parse(text, data, REGISTRY).jobs


@pytest.mark.parametrize(
    "text",
    [
        "i love these diamonds, throw away the rest",
        "钻石很好，其他的扔掉吧",
        "my diamonds are in your bag, please throw it away",
        "im by the cows, help me kill it",
        "我在牛旁边，帮我打它",
        "麻烦去林子里伐六棵云杉，树顶别留下",
        "钻石扔了",
        "那棵树砍过了",
    ],
)
def test_nothing_is_harmed_that_the_talk_only_names(data, text):
    assert not parse(text, data, REGISTRY).jobs


def test_what_is_to_be_handed_over_is_not_thrown_away_with_the_next_item(data):
    for text in ("把煤给我，泥土扔了吧", "把煤给我再把泥土扔了"):
        steps = parse(text, data, REGISTRY).steps
        assert [(step.intent, step.goals[0].item, len(step.goals)) for step in steps] == [
            ("give", "coal", 1),
            ("discard", "dirt", 1),
        ]

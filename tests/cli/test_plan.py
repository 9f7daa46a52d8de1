"""`aiplayer plan` and `aiplayer parse`, as a script calls them."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.support.commands import assert_refused

GOLD = {
    "intent": "obtain",
    "goals": [{"item": "gold_ingot", "count": 2}],
    "jobs": ["obtain"],
    "new": {"gold_ingot": "gather"},
}


def test_a_plan_has_the_promised_fields(command):
    have = "--have=wooden_pickaxe:1", "--have=minecraft:crafting_table", "--have=Raw Iron:3"
    result = command("plan", "iron_ingot", 3, *have, "--have=coal:1", "--json")
    plan = json.loads(result.stdout)
    assert (result.returncode, plan["feasible"], plan["reason"]) == (0, True, None)
    expected = [
        {"action": "gather", "item": "cobblestone", "count": 8, "tool": "wooden_pickaxe"},
        {"action": "craft", "item": "furnace", "count": 1, "consumes": {"cobblestone": 8}}
        | {"station": "crafting_table"},
        {"action": "cook", "item": "iron_ingot", "count": 3, "consumes": {"raw_iron": 3}}
        | {"fuel": {"coal": 1}, "station": "furnace"},
    ]
    for step, fields in zip(plan["steps"], expected, strict=True):
        assert step.items() >= fields.items()


def test_a_plan_is_listed_in_words(command):
    assert command("plan", "stick", "--mc-version", "1.18.2").stdout.splitlines() == [
        " 1. gather 1 oak_log",
        " 2. craft 4 oak_planks from 1 oak_log",
        " 3. craft 4 stick from 2 oak_planks",
    ]


def test_items_may_be_named_in_chinese(command):
    result = command("plan", "火把", 4, "--have=煤炭：1", "--have=木棍")
    assert result.stdout.split()[:4] == ["1.", "craft", "4", "torch"]


@pytest.mark.parametrize("arguments", [("plan", "stick"), ("parse", "stop")])
def test_commands_with_no_server_load_no_network_library(command, arguments):
    imported = command(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.split()
    assert "aiplayer.settings" in imported
    assert not {"twisted", "httpx", "cryptography"}.intersection(imported)


def test_no_plan_is_status_1_with_the_reason(command):
    result = command("plan", "bedrock", "--json")
    plan = json.loads(result.stdout)
    assert (result.returncode, plan["feasible"], plan["steps"]) == (1, False, [])
    assert "bedrock" in plan["reason"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["gold_ingt"], "did you mean gold_ingot"),
        (["cherry_log", "--mc-version=1.18.2"], "unknown item 'cherry_log'"),
        (["stick", "0"], "from 1 to 2304"),
        (["stick", "--have=oak_log:-1"], "as ITEM:N"),
        (["stick", "--have=木头:2"], "as ITEM:N"),
        (["stick", "--mc-version=1.12.2"], "not supported"),
    ],
)
def test_bad_input_gets_one_line(command, arguments, words):
    assert_refused(command("plan", *arguments, "--json"), words)


def test_parse_takes_one_order(command):
    assert json.loads(command("parse", "帮我挖两块金锭", "--json").stdout) == GOLD


@pytest.mark.parametrize(("saved", "console"), [("utf-8-sig", "utf-8"), ("gbk", "gbk")])
def test_parse_answers_each_line_as_windows_saves_it(command, saved, console):
    typed = "帮我挖两块金锭\r\n\r\nstop\r\n".encode(saved) + b"\xff"
    result = command("parse", "--json", typed=typed, encoding=console)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert answers[0] == GOLD
    assert [answer["intent"] for answer in answers[1:]] == ["unknown", "stop", "unknown"]
    assert f"Line 4 is not {console} text" in result.stderr


def test_the_version_is_shown(command):
    assert command("--version", "plan").stdout.strip() == f"aiplayer {version('aiplayer')}"


@pytest.mark.parametrize("words", [("parse", "put 3 coal in the chest"), ("plan", "torch")])
def test_neither_loads_the_network_or_the_skills(tmp_path, words):
    line = [sys.executable, "-X", "importtime", "-m", "aiplayer", *words, "--data-dir", tmp_path]
    loaded = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    assert "aiplayer.jobs.registry" in loaded
    assert "twisted" not in loaded and "aiplayer.skills.actor" not in loaded

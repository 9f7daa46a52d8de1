"""`aiplayer demo`, as a user or a script calls it."""

import json

import pytest

from tests.support.commands import assert_refused


def test_with_no_arguments_two_gold_ingots_are_delivered(command):
    result = command("demo")
    verdict, figures = result.stdout.splitlines()
    assert (result.returncode, verdict) == (0, "Done. The owner holds 2 gold ingots.")
    assert figures.startswith("Game time ") and figures.endswith("Rule violations: 0.")
    ticked_off = [line for line in result.stderr.splitlines() if line.startswith("[x]")]
    assert ticked_off[0].endswith("of any log") and ticked_off[-1].endswith("gold ingots")


def test_the_same_seed_gives_the_same_run_however_strings_hash(command):
    order = "demo", "make a stone pickaxe", "--seed=3", "--json"
    first, second = (json.loads(command(*order, PYTHONHASHSEED=n).stdout) for n in "12")
    assert first["delivered"] == {"stone_pickaxe": 1}
    assert first | {"wall_s": 0} == second | {"wall_s": 0}


def test_the_result_has_the_promised_fields_on_a_gbk_console(command):
    options = "--give=stick:5", "--mc-version=1.20.1", "--difficulty=Normal", "--time=night"
    result = command("demo", "给我两根木棍😀", *options, "--json", encoding="gbk")
    report = json.loads(result.stdout)
    assert (ticks := report.pop("ticks")) > 40 and report.pop("wall_s") >= 0
    message = report.pop("message")
    assert message.startswith("木棍×2已交给你") and message in result.stderr
    assert report == {
        "outcome": "done",
        "inventory": {"stick": 3},
        "delivered": {"stick": 2},
        "deaths": 0,
        "tidy_ticks": 0,
        "violations": [],
        "commands": ["msg Owner 好的：木棍×2。", f"msg Owner {message}"],
        "model_calls": 0,
        "orders": [{"text": "给我两根木棍😀", "outcome": "done", "ticks": ticks}],
        "changes": [],
        "containers": {},
        "killed": {},
        "born": {},
        "worn": [],
        "delivered_stacks": [],
        "flags": {},
        "warnings": 0,
        "wardens": 0,
        "owner": {"blows_from_bot": 0, "damage": 0.0, "deaths": 0, "exposed_ticks": 0},
    }


@pytest.mark.parametrize(
    ("order", "outcome"),
    [("get 2 bedrock", "failed"), ("lovely weather", "failed"), ("get a diamond", "timeout")],
)
def test_an_order_that_is_not_carried_out_is_status_1(command, order, outcome):
    result = command("demo", order, "--minutes=0.05", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["outcome"], report["delivered"]) == (1, outcome, {})
    assert report["ticks"] <= 60


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([" "], "An order has 1 to 256 characters"),
        (["--spawn=99999999,0"], "world border"),
        (["--spawn=1,2,3"], "--spawn takes X,Z"),
        (["--give=dirt:9999"], "do not fit"),
        (["--give=drit:1"], "did you mean dirt"),
        (["--minutes=0"], "--minutes must be above 0"),
        (["--difficulty=brutal"], "peaceful, easy, normal, hard"),
        (["--mc-version=1.19.2"], "the sandbox speaks 1.20.1, 1.21.4, 26.1"),
        (["--world=.", "--seed=1"], "not both"),
        (["--world=."], "no region files"),
        (["--world=.", "--flat"], "Give --world or --flat, not both"),
        (["get dirt", "--scenario=a.mcfunction"], "Give ORDER or --scenario, not both"),
        (["--scenario=a.mcfunction"], "a.mcfunction: No such file"),
    ],
)
def test_bad_input_gets_one_line(command, arguments, words):
    assert_refused(command("demo", *arguments, "--json"), words)


def test_a_scenario_saved_by_powershell_is_played_on_flat_land(command, tmp_path):
    lines = "give Bot iron_helmet[enchantments={mending:1}]", "msg Bot 把铁头盔给我", "#wait"
    text = "\r\n".join([*lines, "msg Bot get 1 dirt"])
    (tmp_path / "a.mcfunction").write_bytes(text.encode("utf-16"))
    result = command("demo", "--flat", "--scenario=a.mcfunction", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["delivered"]) == (0, {"iron_helmet": 1, "dirt": 1})
    assert [order["text"] for order in report["orders"]] == ["把铁头盔给我", "get 1 dirt"]
    assert report["delivered_stacks"] == ["iron_helmet[enchantments={mending:1}]"]
    [(_, y, _, *states)] = report["changes"]
    assert (y, states) == (63, ["grass_block[snowy=false]", "air"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"msg Bot get 1 dirt\n\nfrobnicate", "line 3: unknown command 'frobnicate'"),
        (
            b"#wait 1\nitem replace block 0 63 0 container.0 with dirt",
            "line 2: the block at 0 63 0",
        ),
        ("msg Bot 给我泥土".encode("gbk"), "it is not UTF-8"),
        (b"\xef\xbb\xbf\r\n", "the file is empty"),
    ],
)
def test_a_bad_scenario_gets_one_line(command, tmp_path, content, words):
    (tmp_path / "a.mcfunction").write_bytes(content)
    assert_refused(command("demo", "--flat", "--scenario=a.mcfunction", "--json"), words)


def test_a_damaged_region_file_is_named(command, tmp_path):
    (tmp_path / "r.0.0.mca").write_bytes(b"\0\0\2\1" * 1024 + b"damaged!" * 1024)
    assert_refused(command("demo", "--world=.", "--spawn=8,8", "--json"), "r.0.0.mca")

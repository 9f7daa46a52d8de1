"""`aiplayer versions`, and the other commands with what it has learned."""

import json

import pytest

from aiplayer.releases.catalogue import store
from tests.support.canned import CannedServer, Script
from tests.support.commands import assert_refused, run
from tests.support.learned import generated, learned
from tests.support.loopback import listening, run_command


@pytest.fixture
def taught(shared, tmp_path):
    """A data folder that holds 26.3."""
    store(learned(shared, "26.3"), tmp_path)
    return tmp_path


def test_a_release_is_added_and_listed_as_untested(shared, tmp_path):
    (tmp_path / "aiplayer.toml").write_text('mc_version = "26.3"', encoding="utf-8")
    added = run(tmp_path, "versions", "add", generated(shared, "26.3"), "--mc-version", "26.3")
    assert (added.returncode, added.stderr) == (0, "")
    *built_in, last = json.loads(run(tmp_path, "versions", "--json").stdout)
    assert (last["name"], last["protocol"], last["source"]) == ("26.3", 777, "learned")
    assert "untested on 26.3" in last["notice"]
    assert (built_in[0]["name"], built_in[-1]["name"]) == ("1.18.2", "26.2")
    assert all(row["tested_against"] for row in built_in)


def test_a_refused_folder_changes_nothing(taught):
    before = {path: path.read_bytes() for path in taught.rglob("*.*")}
    assert_refused(run(taught, "versions", "add", taught, "--mc-version=26.3"), "no `reports`")
    assert {path: path.read_bytes() for path in taught.rglob("*.*")} == before


def test_a_version_that_is_not_learned_yet_gives_the_steps(tmp_path):
    result = run(tmp_path, "plan", "poplar_door", "--mc-version", "26.3")
    assert_refused(result, "aiplayer versions add generated --mc-version 26.3")


def test_a_poplar_door_is_planned_from_poplar_logs(taught):
    plan = json.loads(run(taught, "plan", "poplar_door", "--mc-version=26.3", "--json").stdout)
    steps = {step["item"]: step for step in plan["steps"]}
    assert list(steps) == ["poplar_log", "poplar_planks", "crafting_table", "poplar_door"]
    assert [step["count"] for step in steps.values()] == [3, 12, 1, 3]
    assert steps["poplar_planks"]["consumes"] == {"poplar_log": 3}
    assert steps["crafting_table"]["consumes"] == {"poplar_planks": 4}
    assert steps["poplar_door"]["consumes"] == {"poplar_planks": 6}


async def test_doctor_and_join_find_it_by_the_status_ping_and_say_it_is_untested(shared, taught):
    async with listening(CannedServer(Script(learned(shared, "26.3")).join())) as address:
        examined = await run_command("doctor", address, folder=taught)
        joined = await run_command("join", address, "--minutes=0.001", folder=taught)
    assert (examined.returncode, joined.returncode) == (0, 0)
    assert "joining as 26.3. aiplayer is untested on 26.3" in examined.stdout
    assert "untested on 26.3" in joined.stderr.splitlines()[0]
    assert "--record FILE" in joined.stderr.splitlines()[0]


def test_the_gold_order_completes_in_the_sandbox_speaking_26_3(taught):
    report = json.loads(run(taught, "demo", "帮我挖两块金锭", "--mc-version=26.3", "--json").stdout)
    assert (report["outcome"], report["delivered"]) == ("done", {"gold_ingot": 2})
    assert report["violations"] == []

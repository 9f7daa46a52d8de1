"""A data folder that a release wrote still opens whole. The fixture is never written again."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from aiplayer.cli.main import app
from aiplayer.memory.runs import Runs
from tests.support.rehearsals import TREE, DrawnRehearsal

RELEASED = Path(__file__).parents[1] / "fixtures" / "data-0.1.0"


@pytest.fixture(autouse=True)
def rows(tmp_path):
    """Puts the folder in place, and gives the memory's rows as plain SQLite reads them."""
    shutil.copytree(RELEASED / "runs", tmp_path / "runs")
    with closing(sqlite3.connect(tmp_path / "memory.sqlite3")) as database:
        database.executescript((RELEASED / "memory.sql").read_text(encoding="utf-8"))
        return database.execute("SELECT id, value FROM entries").fetchall()


def ask(folder, *words):
    result = CliRunner().invoke(app, [*words, "--json", "--data-dir", str(folder)])
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_every_entry_of_the_memory_is_read(tmp_path, rows):
    read = {entry["id"]: entry["value"] for entry in ask(tmp_path, "memory", "list")}
    assert len(read) == len(rows) == 8
    for number, text in rows:
        stored = json.loads(text)
        if isinstance(stored, dict) and "actions" in stored:  # an order's counts have moved
            assert stored.pop("house") is None
            assert read[number]["progress"][""]["moved"] == stored.pop("moved")
        if isinstance(stored, dict):  # fields may have been added
            assert read[number].items() >= stored.items()
        else:
            assert read[number] == stored


def test_every_run_is_read_with_all_its_events(tmp_path):
    assert {run["order"]: run["outcome"] for run in ask(tmp_path, "runs")} == {
        "get 1 raw iron": "done",
        "get 1 bedrock": "failed",
        "给我三个火把和两个原木": "interrupted",
    }
    for run in Runs(tmp_path).newest():
        lines = (RELEASED / "runs" / run.manifest.id / "events.jsonl").read_bytes().splitlines()
        assert len(ask(tmp_path, "runs", run.manifest.id)["events"]) == len(lines)


def test_the_unfinished_order_goes_on_without_what_was_delivered(minds):
    beyond_home = 38, 64, 0
    rehearsal = DrawnRehearsal(*TREE, origin=beyond_home, give={"torch": 3}, mind=minds())
    rehearsal.until(lambda: rehearsal.finished)
    assert rehearsal.report.delivered == {"oak_log": 2}

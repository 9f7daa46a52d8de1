"""A memory that 0.1.0 wrote, killed mid-house in the Overworld and then mid-smelt in the Nether.

It numbered the orders of each dimension from 1. The fixture is never written again.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from aiplayer.memory import migrations
from aiplayer.memory.store import FILE_NAME, Memory, MemoryFault
from aiplayer.releases import game_data
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer_protocol.versions import by_name
from tests.support import commands
from tests.support.houses import Survey
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.scenarios import run

RELEASED = Path(__file__).parents[1] / "fixtures" / "data-0.1.0-two-dimensions"


@pytest.fixture(autouse=True)
def rows(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((RELEASED / "memory.sql").read_text(encoding="utf-8"))
        return database.execute("SELECT * FROM entries").fetchall()


def dump(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())


def test_every_entry_is_listed_under_its_number(tmp_path, rows):
    listed = json.loads(commands.run(tmp_path, "memory", "list", "--json").stdout)
    read = {entry.pop("id"): entry for entry in listed}
    assert len(read) == len(rows) == 17
    for number, scope, kind, key, text in rows:
        stored, entry = json.loads(text), read[number]
        if kind == "order":
            assert f"{entry['scope']} {entry['value']['dimension']}" == scope
            stored = {name: stored[name] for name in stored.keys() - {"house", "moved"}}
        else:
            assert (entry["scope"], entry["kind"], entry["key"]) == (scope, kind, key)
        if isinstance(stored, dict):  # fields may have been added
            assert entry["value"].items() >= stored.items()
        else:
            assert entry["value"] == stored


def test_each_order_is_finished_in_its_own_dimension(minds):
    surveys = []

    def prepare(sandbox):
        surveys.append(Survey(sandbox))
        run(sandbox, (RELEASED / "world.mcfunction").read_text(encoding="utf-8"))

    land = FlatLand(game_data(by_name("26.1")))
    bot = DrawnRehearsal(land=land, mind=minds(), prepare=prepare, animals=False)
    bot.until(lambda: len(bot.finished) == 2, 3 * MINUTE)
    bot.run(200)
    assert surveys[0].faults(5, bot.report.position) == []
    assert bot.report.delivered == {"apple": 1}
    assert bot.ask("status").count("in the Nether") >= 2

    run(bot.sandbox, "execute in the_nether run tp Bot 0 64 0")
    run(bot.sandbox, "execute in the_nether run tp Owner 0 64 0")
    bot.until(lambda: not bot.agent.tasks)
    assert [task.outcome for task in bot.finished if task.id] == ["done"] * 4
    assert bot.report.delivered == {"apple": 1, "iron_ingot": 3}
    assert bot.report.position == pytest.approx((12.5, 64, -11.5), abs=2)


@pytest.mark.parametrize("orders_moved", range(4))
def test_a_migration_that_fails_midway_changes_nothing(tmp_path, monkeypatch, orders_moved):
    before, free_key, calls = dump(tmp_path), migrations._free_key, []

    def until_the_disk_is_full(*arguments):
        if len(calls) == orders_moved:
            raise sqlite3.OperationalError("database or disk is full")
        calls.append(arguments)
        return free_key(*arguments)

    with monkeypatch.context() as patch, pytest.raises(MemoryFault, match="disk is full"):
        patch.setattr(migrations, "_free_key", until_the_disk_is_full)
        Memory(tmp_path)
    assert dump(tmp_path) == before
    with closing(Memory(tmp_path)) as memory:
        assert len(memory.entries(kind="order")) == 4

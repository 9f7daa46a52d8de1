import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from aiplayer.memory.editing import brief, corrected
from aiplayer.memory.scopes import WorldScope
from aiplayer.memory.store import FILE_NAME, Entry, EntryKey, Memory, MemoryFault

HOME = EntryKey("world localhost 7 overworld", "place", "home")


def with_a_home(folder):
    with closing(Memory(folder)) as memory:
        memory.write({HOME: (1, 64, -3)})
    return folder / FILE_NAME


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_entries_outlast_the_process_and_keep_their_numbers(tmp_path):
    with_a_home(tmp_path / "新建 文件夹")
    with closing(Memory(tmp_path / "新建 文件夹")) as memory:
        memory.write({HOME: (2, 64, -3), HOME._replace(key="'); DROP TABLE entries--"): (0, 0, 0)})
        assert [(entry.id, entry.value) for entry in memory.entries()] == [
            (1, (2, 64, -3)),
            (2, (0, 0, 0)),
        ]


def test_reading_one_world_does_not_go_through_the_others():
    with closing(Memory(None)) as memory:
        memory.write({HOME._replace(scope=f"world {n}"): (n, 0, 0) for n in range(1000)})
        instructions = []
        memory._db.set_progress_handler(lambda: instructions.append(1), 1)
        assert [entry.value for entry in memory.entries("world 7")] == [(7, 0, 0)]
    assert len(instructions) < 1000


def world_scope(host, seed, dimension):
    return str(WorldScope.of(host, seed).within(dimension))


def test_a_world_is_known_by_host_seed_and_dimension():
    assert world_scope("127.0.0.1", 7, "overworld") == world_scope("LocalHost", 7, "overworld")
    worlds = [
        ("a", 7, "overworld"),
        ("b", 7, "overworld"),
        ("a", 8, "overworld"),
        ("a", 7, "the_end"),
    ]
    assert len({world_scope(*world) for world in worlds}) == 4


def scribble(path):
    path.write_bytes(path.read_bytes()[:4096] + b"\xa5" * (path.stat().st_size - 4096))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database\n" * 100), "move it away"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "move it away"),
        (scribble, "move it away"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer aiplayer"),
        (lambda path: sql(path, "PRAGMA application_id = 1"), "another program's"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_as_it_is(tmp_path, spoil, message):
    spoil(path := with_a_home(tmp_path))
    before = path.read_bytes()
    with pytest.raises(MemoryFault, match=message) as fault:
        Memory(tmp_path)
    assert str(path) in str(fault.value)
    assert path.read_bytes() == before


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    with_a_home(tmp_path)
    with closing(Memory(tmp_path)) as memory:
        memory._db.execute("PRAGMA max_page_count = 1")  # SQLite's own stand-in for a full disk
        many = {HOME._replace(key=f"{n:0100}"): (n, 0, 0) for n in range(200)}
        with pytest.raises(MemoryFault, match="disk is full"):
            memory.write(many, [HOME])
        assert [entry.key for entry in memory.entries()] == ["home"]


def test_an_unreadable_entry_costs_only_itself_and_stays(tmp_path):
    path = with_a_home(tmp_path)
    sql(
        path, "INSERT INTO entries VALUES (5, 's', 'zone', '0 0 0', 'wide'), (6, 's', 'x', '', '1')"
    )
    with closing(Memory(tmp_path)) as memory:
        assert [entry.id for entry in memory.entries()] == [1]
        assert memory._db.execute("SELECT count(*) FROM entries").fetchone() == (3,)


def test_processes_that_start_together_share_one_file(tmp_path):
    script = """
import sys, pathlib
from aiplayer.memory.store import EntryKey, Memory
memory = Memory(pathlib.Path(sys.argv[1]))
for n in range(50):
    memory.write({EntryKey("w", "place", f"{sys.argv[2]} {n}"): (n, 0, 0)})
"""
    bots = [subprocess.Popen([sys.executable, "-c", script, tmp_path, name]) for name in "ABC"]
    assert [bot.wait(60) for bot in bots] == [0, 0, 0]
    with closing(Memory(tmp_path)) as memory:
        assert len(memory.entries()) == 150


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("place", "10 64 -3", (10, 64, -3)),
        ("place", "（１０，64，-3）", (10, 64, -3)),
        ("zone", " 24 ", 24),
        ("language", "zh", "zh"),
        ("chest", '{"coal": 3}', {"coal": 3}),
    ],
)
def test_a_correction_is_read_as_people_type_it(kind, text, value):
    assert corrected(Entry(1, "", kind, "", None), text) == value


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *(("place", "1 2"), ("zone", "0"), ("language", "klingon"), ("chest", "[" * 5000)),
        ("place", f"[1, 2, {10**400}]"),
        ("lesson", '{"topic": "deadly", "subject": "the lake"}'),
        ("order", '{"text": "", "sender": null, "language": "en", "goals": [["dirt", -1]]}'),
    ],
)
def test_a_wrong_correction_is_refused(kind, text):
    with pytest.raises(ValueError, match=r"\w"):
        corrected(Entry(1, "", kind, "", None), text)


def test_an_entry_fits_a_line():
    chest = Entry(4, "", "chest", "1 64 2", {"coal": 3, "oak_log": 64})
    assert brief(chest, 60) == "#4 chest 1 64 2: coal: 3, oak_log: 64"
    assert brief(chest, 8) == "#4 chest 1 64 2: coal: 3…"

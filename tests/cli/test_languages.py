"""Item names from language files. The files here are made up."""

import json
import socket

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer.planning.parser.words import foreign
from aiplayer_world.gamedata import load
from tests.support.commands import assert_refused
from tests.support.rehearsals import DrawnRehearsal

ITEMS = ("item.minecraft.diamond", "item.minecraft.iron_ingot", "block.minecraft.torch")
NAMES = {
    "de_de": ("Diamant", "Eisenbarren", "Fackel"),
    "ru_ru": ("Алмаз", "Железный слиток", "Факел"),
    "ja_jp": ("ダイヤモンド", "鉄インゴット", "松明"),
}


def write(folder, code):
    """As Notepad saves it."""
    lines = dict(zip(ITEMS, NAMES[code], strict=True)) | {"menu.quit": "Quit"}
    path = folder / f"{code}.json"
    text = json.dumps(lines, ensure_ascii=False, indent=1)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return path


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    for code in NAMES:
        foreign.add(write(folder, code), folder)
    return ParseContext(foreign=foreign.read_folder(folder))


@pytest.mark.parametrize(
    ("text", "item", "count"),
    [
        ("get me 3 Eisenbarren", "iron_ingot", 3),
        ("2 Diamanten", "diamond", 2),
        ("16 Fackeln", "torch", 16),
        ("алмаз x4", "diamond", 4),
        ("3 алмаза", "diamond", 3),
        ("5 железных слитков", "iron_ingot", 5),
        ("ダイヤモンド 3", "diamond", 3),
        ("鉄インゴット２個", "iron_ingot", 2),
        ("松明 8", "torch", 8),
    ],
)
def test_names_and_their_inflections(context, text, item, count):
    assert parse(text, load(775), REGISTRY, context).goals == (ItemGoal(item, count),)


@pytest.mark.parametrize("text", ["keine Diamanten", "не надо 3 алмаза", "ダイヤモンドはいらない"])
def test_a_refusal_in_that_language_is_no_order(context, text):
    assert parse(text, load(775), REGISTRY, context).intent == "unknown"


def test_an_added_language_serves_parse_and_plan(command, tmp_path):
    folder = "--data-dir", tmp_path / "data"
    assert command("languages", "add", write(tmp_path, "de_de"), *folder).returncode == 0
    [row] = json.loads(command("languages", "--json", *folder).stdout)
    assert (row["name"], row["names"]) == ("de_de", 3)
    assert command("parse", "4 Fackeln", *folder).stdout.split() == ["obtain", "torch:4"]
    assert "craft 4 torch" in command("plan", "Fackel", *folder).stdout


def test_an_added_language_serves_the_bot(minds, tmp_path):
    (source := tmp_path / "source").mkdir()
    foreign.add(write(source, "de_de"), tmp_path)
    rehearsal = DrawnRehearsal(give={"torch": 5}, margin=8, mind=minds())
    rehearsal.order("4 Fackeln")
    assert rehearsal.report.delivered == {"torch": 4}


@pytest.mark.parametrize("name", ["demo", "join"])
def test_a_stored_file_that_was_spoilt_is_named(command, tmp_path, name):
    (tmp_path / foreign.FOLDER).mkdir()
    (tmp_path / foreign.FOLDER / "de_de.json").write_bytes(b"{")
    with socket.create_server(("127.0.0.1", 0)) as server:
        host = [f"127.0.0.1:{server.getsockname()[1]}"] * (name == "join")
        result = command(name, *host, "--data-dir", tmp_path)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "de_de.json" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{", "not a Minecraft language file"),
        (b"[1]", "not a Minecraft language file"),
        (b"[" * 100_000, "not a Minecraft language file"),
        (b"\xff\xfe{\0}\0", "UTF-8"),
        (b'{"menu.quit": "Ende"}', "names no Minecraft item"),
        (b" " * (foreign.MAX_FILE_BYTES + 1), "is over"),
    ],
    ids=range(6),
)
def test_a_bad_file_changes_nothing(tmp_path, content, cause):
    kept = foreign.add(write(tmp_path, "de_de"), tmp_path)
    before = kept.read_bytes()
    (tmp_path / "de_de.json").write_bytes(content)
    with pytest.raises(foreign.LanguageError, match=cause):
        foreign.add(tmp_path / "de_de.json", tmp_path)
    assert ([*kept.parent.iterdir()], kept.read_bytes()) == ([kept], before)


def test_a_missing_file_is_named(command):
    assert_refused(command("languages", "add", "xx_xx.json"), "xx_xx.json")

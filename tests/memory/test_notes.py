from aiplayer.memory.notes import Notes


def test_notes_are_matched_by_passage_as_notepad_saves_them(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    text = "Diamonds lie deep.\r\nTake torches.\r\n\r\nSheep graze north.\r\n \r\n挖金矿要带铁镐。"
    (folder / "我的.TXT").write_bytes(text.encode("utf-8-sig"))
    (folder / "old.md").write_bytes("钻石".encode("gbk"))
    notes = Notes(tmp_path)
    assert notes.matching("get a diamond", 3) == ["Diamonds lie deep. Take torches."]
    assert notes.matching("去挖金矿", 3) == ["挖金矿要带铁镐。"]
    assert notes.matching("bread", 3) == []
    (folder / "new.md").write_text("Bread needs wheat.", encoding="utf-8")
    assert notes.matching("bread", 3) == ["Bread needs wheat."]

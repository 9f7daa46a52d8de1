import gzip
from uuid import UUID

import pytest

from aiplayer.client.net.recording import PacketRecorder, RecordingError
from tests.support.replay import read_recording, replay
from tests.support.scripted import OWNER, Scripted, logged


def play(recorder, version="26.1"):
    server = Scripted(version, tap=recorder.tap)
    recorder.begin(server.client)
    server.send("compress", threshold=64)
    server.join()
    server.fill({36: server.slot("iron_ingot", 3)})
    gold = server.data.blocks.state("gold_ore")
    server.send("block_change", location={"x": 1, "y": 60, "z": 2}, type=gold)
    server.send("keep_alive", keepAliveId=1)
    return server


@pytest.fixture
def path(tmp_path):
    return tmp_path / "记录.rec"


@pytest.mark.parametrize("seed", range(3))
def test_each_connection_replays_to_the_world_that_was_sent(path, seed):
    with PacketRecorder(path) as recorder:
        for version in ("1.18.2", "1.20.4", "26.1"):
            play(recorder, version)
    clients = replay(path, seed)
    assert [client.version.number for client in clients] == [758, 765, 775]
    for client in clients:
        assert client.world.inventory.counts() == {"iron_ingot": 3}
        column = [client.world.terrain.name((1, y, 2)) for y in (59, 60, 64)]
        assert column == ["stone", "gold_ore", "air"]
        assert client.world.motion.position == (8.5, 64, 8.5)


def test_secrets_are_left_out(path):
    with PacketRecorder(path) as recorder:
        server = play(recorder)
        server.player_chat(OWNER, "Owner", "hunter2 status")
        server.system_chat("Your password is hunter2")
        server.send("store_cookie", key="proxy:session", value=b"hunter2")
        server.send("custom_payload", channel="proxy:auth", data=b"hunter2")
        pack = {"url": "http://localhost/?token=hunter2", "hash": "", "forced": False}
        server.send("add_resource_pack", uuid=UUID(int=1), **pack)
        server.send("kick_disconnect", reason=server.text("Your code is hunter2"))
    content = gzip.decompress(path.read_bytes())
    assert b"Stranger" in content
    assert b"hunter2" not in content


def test_a_recording_that_was_never_closed_can_be_read(path):
    with PacketRecorder(path) as recorder:
        play(recorder)
        (client,) = replay(path)
    assert client.world.inventory.counts() == {"iron_ingot": 3}


def test_a_recording_cut_anywhere_gives_its_whole_entries(path):
    with PacketRecorder(path) as recorder:
        play(recorder)
    data, whole = path.read_bytes(), list(read_recording(path))
    lengths = []
    for size in range(80, len(data), 7):
        path.write_bytes(data[:size])
        entries = list(read_recording(path))
        assert entries == whole[: len(entries)]
        lengths.append(len(entries))
    assert lengths == sorted(lengths)
    assert lengths[-1] == len(whole)


def test_no_file_is_overwritten(path):
    path.write_bytes(b"notes")
    with pytest.raises(RecordingError, match="already exists"):
        PacketRecorder(path)
    assert path.read_bytes() == b"notes"


def test_a_join_that_failed_leaves_the_name_free_for_the_next_try(path):
    with PacketRecorder(path):
        pass
    with PacketRecorder(path) as recorder:
        play(recorder)
    assert len(replay(path)) == 1


def test_a_missing_folder_is_named(path):
    with pytest.raises(RecordingError, match="Cannot record to"):
        PacketRecorder(path / "file")


def test_a_full_disk_stops_the_recording_and_not_the_bot(path, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    with logged() as lines, PacketRecorder(path) as recorder:
        monkeypatch.setattr(gzip.GzipFile, "write", disk_full)
        assert play(recorder).client.ready
    assert lines == ["The recording has stopped: No space left on device"]

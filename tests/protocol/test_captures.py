"""Packets recorded from real servers decode to the recorded values."""

import json
import random
import zlib
from uuid import UUID

import pytest

from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.framing import Framing
from aiplayer_protocol.versions import by_name
from tests.support.packets import comparable, differences, pieces, run_peer, varint

RECORDED = ["1.18.2", "1.19", "1.19.2", "1.19.3", "1.19.4", "1.20.1"]
# NBT is read as plain numbers, so a byte tag in these is written back as an int tag.
WIDENED = {"login", "respawn", "map_chunk"}
# The recordings were decoded with an older minecraft-data, which left these as numbers.
NAMED_SINCE = {
    ("difficulty", "difficulty"): ["peaceful", "easy", "normal", "hard"],
    ("player_info", "action"): [
        *("add_player", "update_game_mode", "update_latency", "update_display_name"),
        "remove_player",
    ],
    ("game_state_change", "reason"): [
        *("no_respawn_block_available", "start_raining", "stop_raining", "change_game_mode"),
        *("win_game", "demo_event", "play_arrow_hit_sound", "rain_level_change"),
        "thunder_level_change",
    ],
}


def in_todays_names(name, recorded, version):
    for (packet, key), names in NAMED_SINCE.items():
        if packet == name and not (name == "player_info" and version.features.chat_sessions):
            recorded[key] = names[recorded[key]]
    if "velocityX" in recorded:
        recorded["velocity"] = {axis: recorded.pop(f"velocity{axis.upper()}") for axis in "xyz"}
    if name == "custom_payload":
        recorded["data"] = [len(recorded["data"]), *recorded["data"].encode()]
    if name == "entity_update_attributes":
        for attribute in recorded["properties"]:
            attribute["name"] = attribute.pop("key")
    if name == "player_info":
        for player in recorded["data"]:
            player.setdefault("uuid", player.pop("UUID", None))
    if name == "sound_effect" and version.features.chat_sessions:
        number, event = recorded.pop("soundId"), recorded.pop("soundEvent", None)
        inline = event and {"soundName": event["resource"], "fixedRange": event.get("range")}
        recorded["sound"] = {"soundId": number - 1} if number else {"data": inline}
    return recorded


def recordings(shared, release):
    files = sorted((shared / "captures/minecraft-packets" / release).glob("*/*.raw"))
    assert len(files) > 150
    return files


def assert_round_trip(packets, state, direction, payload):
    name, fields = packets.decode(state, direction, payload)
    again = packets.encode(state, direction, name, fields)
    assert again == payload or name in WIDENED
    assert comparable(packets.decode(state, direction, again)[1]) == comparable(fields)


@pytest.mark.parametrize("release", RECORDED)
def test_vanilla_packets_decode_to_the_recorded_values(shared, release):
    version = by_name(release)
    for file in recordings(shared, release):
        name, fields = codec(version).decode(State.PLAY, Direction.TO_CLIENT, file.read_bytes())
        recorded = json.loads(file.with_suffix(".json").read_bytes() or "{}")
        if (release, name) == ("1.19", "entity_sound_effect"):
            recorded["seed"] = int.from_bytes(file.read_bytes()[-8:], signed=True)  # left unread
        expected = comparable(in_todays_names(name, recorded, version))
        assert name == file.parent.name
        assert list(differences(comparable(fields), expected)) == [], file


@pytest.mark.parametrize("release", RECORDED)
def test_vanilla_packets_are_written_back_as_they_came(shared, release):
    for file in recordings(shared, release):
        packets = codec(by_name(release))
        assert_round_trip(packets, State.PLAY, Direction.TO_CLIENT, file.read_bytes())


def test_a_recorded_stream_is_cut_the_same_in_any_pieces(shared):
    payloads = [file.read_bytes() for file in recordings(shared, "1.20.1")]
    frames = [
        varint(len(payload)) + zlib.compress(payload) if len(payload) >= 256 else b"\0" + payload
        for payload in payloads
    ]
    framing, received = Framing(), []
    framing.threshold = 256
    for piece in pieces(b"".join(varint(len(f)) + f for f in frames), random.Random(1)):
        framing.feed(piece)
        received += iter(framing.next_payload, None)
    assert received == payloads


@pytest.fixture(scope="module")
def recent(shared):
    """The captures that come with no decoded value: (release, state, direction, payload)."""
    captures = {}
    proxied = json.loads((shared / "captures/go-mclib/1.21.11.json").read_bytes())
    for label, packet in proxied.items():
        state = State(packet["state"].replace("handshake", "handshaking"))
        direction = Direction.TO_SERVER if packet["direction"] == "c2s" else Direction.TO_CLIENT
        payload = varint(packet["id"]) + bytes.fromhex(packet["body_hex"])
        captures[label] = "1.21.11", state, direction, payload
    for label, state in ("chunk_data", State.PLAY), ("update_tags", State.CONFIGURATION):
        payload = (shared / f"captures/rosegold/1.21.8/{label}.raw").read_bytes()
        captures[label] = "1.21.8", state, Direction.TO_CLIENT, payload
    assert len(captures) == 42
    return captures


def decoded(release, *packet):
    return codec(by_name(release)).decode(*packet)


def test_recent_packets_are_written_back_as_they_came(recent):
    for release, *packet in recent.values():
        assert_round_trip(codec(by_name(release)), *packet)


def test_recent_packets_say_what_their_labels_do(recent):
    assert decoded(*recent["c2s_hello"])[1] == {
        "username": "GoMclib",
        "playerUUID": UUID("f8ccd41b-3ab8-32d1-a575-afb9913101d6"),
    }
    assert decoded(*recent["s2c_container_set_slot_clear"])[1]["item"] == {"itemCount": 0}
    title = decoded(*recent["s2c_open_screen_crafting"])[1]["windowTitle"]
    assert title == {"translate": "container.crafting"}


@pytest.mark.peer
def test_recent_packets_decode_as_minecraft_protocol_decodes_them(recent, node):
    requests = [
        {"version": release, "state": state, "direction": direction, "hex": payload.hex()}
        for release, state, direction, payload in recent.values()
    ]
    answers = run_peer(node, "read_packets.js", requests)
    for capture, theirs in zip(recent.values(), answers, strict=True):
        name, fields = decoded(*capture)
        assert name == theirs["name"]
        assert list(differences(comparable(fields), comparable(theirs["fields"]))) == []

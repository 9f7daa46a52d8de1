import json
import random
import struct
from contextlib import suppress

import numpy as np
import pytest

from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.errors import LocalError, ProtocolError, UnsupportedVersion
from aiplayer_protocol.primitives import PRIMITIVES, Cursor
from aiplayer_protocol.versions import DEFAULT, NEWEST, VERSIONS, by_name, by_number
from tests.support.packets import Sampler, damage, packets_of

DOWN, UP = (State.PLAY, Direction.TO_CLIENT), (State.PLAY, Direction.TO_SERVER)
every_version = pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)


def test_versions_are_found_by_any_release():
    assert [version.number for version in VERSIONS] == list(range(758, 777))
    assert by_name("1.20") is by_name(" 1.20.0") is by_name("1.20.1") is by_number(763)
    assert by_name("26.1.2") is DEFAULT
    assert (DEFAULT.name, NEWEST.name) == ("26.1", "26.2")


@pytest.mark.parametrize(("find", "key"), [(by_name, "1.12.2"), (by_name, ""), (by_number, 47)])
def test_an_unknown_version_says_what_is_supported(find, key):
    with pytest.raises(UnsupportedVersion, match=r"1\.18\.2 to 26\.2"):
        find(key)


@pytest.mark.parametrize(
    ("type_", "value", "wire"),
    [
        ("varint", 127, "7f"),
        ("varint", 25565, "ddc701"),
        ("varint", 2**31 - 1, "ffffffff07"),
        ("varint", -1, "ffffffff0f"),
        ("varint", -(2**31), "8080808008"),
        ("varint", np.uint16(300), "ac02"),
        ("varlong", 2**31, "8080808008"),
        ("varlong", 2**63 - 1, "ffffffffffffffff7f"),
        ("varlong", -1, "ffffffffffffffffff01"),
        ("lpVec3", {"x": 0.0, "y": 0.0, "z": 0.0}, "00"),
    ],
)
def test_known_encodings(type_, value, wire):
    read, write = PRIMITIVES[type_]
    out = bytearray()
    write(out, value, None)
    assert out.hex() == wire
    assert read(Cursor(bytes.fromhex(wire)), None) == value


@every_version
def test_every_packet_is_read_as_it_was_written(version):
    schema = version.schema()
    sampler = Sampler(schema, random.Random(version.number))
    for state, direction, name, type_ in packets_of(schema):
        fields = sampler.sample(type_) or {}
        payload = codec(version).encode(state, direction, name, fields)
        assert codec(version).decode(state, direction, payload) == (name, fields)


@every_version
def test_damaged_packets_raise_only_protocol_errors(version):
    schema, rng = version.schema(), random.Random(version.number)
    sampler, outcomes = Sampler(schema, rng), []
    for state, direction, name, type_ in packets_of(schema):
        payload = codec(version).encode(state, direction, name, sampler.sample(type_) or {})
        for _ in range(12):
            outcomes.append(None)
            with suppress(ProtocolError):
                outcomes[-1] = codec(version).decode(state, direction, damage(payload, rng))
    assert None in outcomes
    assert any(outcomes)


def test_one_set_of_fields_serves_old_and_new_versions():
    dig = {"status": 0, "location": {"x": 18357644, "y": 831, "z": -20882616}, "face": 1}
    old, new = (
        codec(version).encode(*UP, "block_dig", dig | {"sequence": 5})[1:].hex()
        for version in (VERSIONS[0], NEWEST)
    )
    assert old == "00" + "4607632c15b4833f" + "01"
    assert new == old + "05"


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("no_such_packet", {}, "no play packet no_such_packet"),
        ("keep_alive", {}, "keepAliveId is missing"),
        ("lock_difficulty", {}, "locked is missing"),
        ("held_item_slot", {"slotId": 70000}, "slotId"),
        ("teleport_confirm", {"teleportId": 2**40}, "teleportId"),
        ("chat_command", {"command": 5}, "command"),
        ("arm_animation", {"hand": "third"}, "hand"),
        (
            "block_dig",
            {"status": 0, "location": {"x": 0, "y": 2048, "z": 0}},
            "location: y is out of range",
        ),
        (
            "chat_message",
            {"message": "", "timestamp": 0, "salt": 0, "signature": b"short"},
            "signature: the length is 5, not 256",
        ),
    ],
)
def test_our_own_mistakes_name_the_field(name, fields, message):
    with pytest.raises(LocalError, match=message):
        codec(NEWEST).encode(*UP, name, fields)


def test_the_peers_mistakes_name_the_packet():
    packets = codec(NEWEST)
    alive = packets.encode(*DOWN, "keep_alive", {"keepAliveId": 1})
    slot = packets.encode(*DOWN, "set_cursor_item", {"contents": {"itemCount": 0}})[:-1]
    for payload, message in [
        (alive[:-1], "keep_alive: the data ends early"),
        (alive + b"\0", "keep_alive: 1 bytes are left over"),
        (b"\xff\x7f", "unknown play packet 0x3fff"),
        (slot + bytes([1, 1, 1, 0, 0xFF, 0x7F]), "set_cursor_item: unknown kind 16383"),
    ]:
        with pytest.raises(ProtocolError, match=message):
            packets.decode(*DOWN, payload)


def test_a_metadata_list_ends_at_its_marker():
    packets = codec(by_name("1.18.2"))
    start = packets.encode(*DOWN, "entity_metadata", {"entityId": 7, "metadata": []})[:-1]
    health = bytes([9, 2]) + struct.pack(">f", 20)
    _, fields = packets.decode(*DOWN, start + health + b"\xff")
    assert fields["metadata"] == [{"key": 9, "type": 2, "value": 20.0}]


def test_packet_ids_are_the_games(shared):
    ours = {
        Direction.TO_SERVER: {
            "accept_teleportation": "teleport_confirm",
            "chat_ack": "message_acknowledgement",
            "chat_command_signed": "chat_command_signed",
            "container_click": "window_click",
            "move_player_pos_rot": "position_look",
            "player_action": "block_dig",
            "swing": "arm_animation",
            "use_item": "use_item",
            "use_item_on": "block_place",
        },
        Direction.TO_CLIENT: {
            "add_entity": "spawn_entity",
            "container_set_content": "window_items",
            "level_chunk_with_light": "map_chunk",
            "player_chat": "player_chat",
            "player_position": "position",
            "section_blocks_update": "multi_block_change",
            "take_item_entity": "collect",
            "update_tags": "tags",
        },
    }
    releases = {release for version in VERSIONS for release in version.releases}
    files = [file for file in shared.glob("vanilla/*/packets.json") if file.parent.name in releases]
    assert len(files) >= 9
    for file in files:
        play, packets = json.loads(file.read_bytes())["play"], codec(by_name(file.parent.name))
        for direction, names in ours.items():
            ids = play["serverbound" if direction is Direction.TO_SERVER else "clientbound"]
            for theirs, name in names.items():
                number = ids[f"minecraft:{theirs}"]["protocol_id"]
                assert packets.name(State.PLAY, direction, number) == name
            assert packets.name(State.PLAY, direction, len(ids) - 1)
            assert not packets.name(State.PLAY, direction, len(ids))

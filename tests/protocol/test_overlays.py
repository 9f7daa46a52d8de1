"""The packets that 26.2 and 26.3 changed. Each body is written out, not taken from our codec."""

import struct
from contextlib import suppress
from functools import cache
from random import Random
from uuid import UUID

import pytest

from aiplayer_protocol.codec import Codec, Direction, State
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.overlays import apply_overlays
from aiplayer_protocol.schema import row
from aiplayer_protocol.versions import by_name
from tests.support.packets import damage, varint

DOWN, UP = Direction.TO_CLIENT, Direction.TO_SERVER
ENTITY = varint(300)
ORIGIN = {"x": 0, "y": 0, "z": 0}
TEXT = b"\x08\x00\x02hi"


@cache
def speaking(release):
    schema = by_name("26.2").schema()
    apply_overlays(schema, 776, {"26.2": 776, "26.3": 777}[release])
    return schema, Codec(schema)


def read(release, name, body, direction=DOWN, state=State.PLAY):
    schema, codec = speaking(release)
    number = row(schema, name, direction, state)[0]
    return codec.decode(state, direction, varint(number) + body)[1]


def written(release, name, fields, direction=UP):
    schema, codec = speaking(release)
    number = row(schema, name, direction)[0]
    return codec.encode(State.PLAY, direction, name, fields).removeprefix(varint(number))


def spawn_info(modes):
    return b"\0\1w" + bytes(8) + modes + b"\0\0\0" + b"\0" + varint(63)


def test_26_2_ends_login_success_with_a_session():
    body = UUID(int=1).bytes + b"\3Bot" + b"\0" + UUID(int=2).bytes
    fields = read("26.2", "success", body, state=State.LOGIN)
    assert (fields["username"], fields["sessionId"]) == ("Bot", UUID(int=2))


def test_26_2_tells_online_mode_before_secure_chat():
    body = bytes(4) + b"\0\0" + b"\x14\x08\x08" + b"\0\1\0" + spawn_info(b"\0\xff") + b"\1\0"
    fields = read("26.2", "login", body)
    assert (fields["onlineMode"], fields["enforcesSecureChat"]) == (True, False)


def test_26_2_ends_a_team_with_its_colour_and_flags():
    body = b"\3red\0" + 3 * TEXT + b"\1\2" + b"\1\x0c" + b"\3" + b"\1\3Bot"
    fields = read("26.2", "teams", body)
    assert (fields["formatting"], fields["flags"], fields["players"]) == (12, 3, ["Bot"])


def test_a_teleport_is_confirmed_with_a_place():
    fields = {"teleportId": 300, "x": 1.5, "y": 64, "z": -2.5, "yaw": 90, "pitch": -10}
    place = struct.pack(">dddff", 1.5, 64, -2.5, 90, -10)
    assert written("26.3", "teleport_confirm", fields) == b"\xac\x02" + place
    assert written("26.2", "teleport_confirm", fields) == b"\xac\x02"


@pytest.mark.parametrize(
    ("before", "after"),
    [(0, 0), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7), (7, 8)],
    ids=["start", "abort", "finish", "drop stack", "drop one", "release", "swap", "stab"],
)
def test_dig_statuses_shift(before, after):
    fields = {"status": before, "location": ORIGIN, "face": 1, "sequence": 9}
    rest = bytes(8) + b"\1\x09"
    assert written("26.2", "block_dig", fields) == bytes([before]) + rest
    assert written("26.3", "block_dig", fields) == bytes([after]) + rest
    assert read("26.3", "block_dig", bytes([after]) + rest, UP) == fields


def test_a_swing_has_no_fields():
    assert written("26.3", "arm_animation", {"hand": 0}) == b""


ONE_MOVE = b"\1" + struct.pack(">3h", 4096, -1, 2)
TWO_STEPS = b"\4" + b"\1" + struct.pack(">3h", 4000, -3, 0) + b"\2" + struct.pack(">3h", 96, 2, 2)


@pytest.mark.parametrize(("move", "on_ground"), [(ONE_MOVE, True), (TWO_STEPS, False)])
def test_the_steps_of_a_move_add_up(move, on_ground):
    expected = {"entityId": 300, "dX": 4096, "dY": -1, "dZ": 2, "onGround": on_ground}
    assert read("26.3", "rel_entity_move", ENTITY + move) == expected
    turned = read("26.3", "entity_move_look", ENTITY + move + b"\x40\xf0")
    assert turned == {**expected, "yaw": 64, "pitch": -16}
    if on_ground:
        assert written("26.3", "rel_entity_move", expected, DOWN) == ENTITY + move


def test_a_look_begins_with_the_footing():
    fields = read("26.3", "entity_look", ENTITY + b"\1\x40\x00")
    assert fields == {"entityId": 300, "onGround": True, "yaw": 64, "pitch": 0}


POINT = struct.pack(">3d", 1.5, 64, -2.5)
STEPPED_PATH = b"\1\2" + bytes(24) + b"\1" + POINT + b"\3"
FACING = struct.pack(">ff?", 90, 0, True)


@pytest.mark.parametrize("path", [b"\0" + POINT, STEPPED_PATH], ids=["point", "steps"])
def test_a_position_sync_is_a_path_with_no_velocity(path):
    fields = read("26.3", "sync_entity_position", ENTITY + path + FACING)
    place = {"x": 1.5, "y": 64, "z": -2.5, "yaw": 90, "pitch": 0}
    assert fields == {"entityId": 300, **place, "onGround": True}


@pytest.mark.parametrize(("modes", "previous"), [(b"\2\0", 255), (b"\2\2", 1)])
def test_the_previous_game_mode_is_optional(modes, previous):
    state = read("26.3", "respawn", spawn_info(modes) + b"\0")["worldState"]
    assert (state["gamemode"], state["previousGamemode"]) == ("adventure", previous)


def test_light_masks_are_bytes():
    body = bytes(8) + b"\0" + b"\2ab" + b"\0" + b"\3\xff\xff\3" + b"\0\1\7\0" + b"\0\0"
    fields = read("26.3", "map_chunk", body)
    assert (fields["chunkData"], fields["skyLightMask"]) == (b"ab", [255, 255, 3])


def test_an_explosion_ends_with_whether_it_is_heard():
    body = POINT + struct.pack(">fi", 3, 0) + b"\1" + POINT + b"\0" + b"\1" + b"\0" + b"\1"
    assert read("26.3", "explosion", body)["playerKnockback"] == {"x": 1.5, "y": 64, "z": -2.5}


@pytest.mark.parametrize(
    ("name", "body"),
    [("rel_entity_move", TWO_STEPS), ("sync_entity_position", STEPPED_PATH + FACING)],
    ids=["move", "path"],
)
def test_damaged_steps_raise_only_protocol_errors(name, body):
    rng, survivors = Random(1), []
    for _ in range(300):
        with suppress(ProtocolError):
            survivors.append(read("26.3", name, ENTITY + damage(body, rng)))
    assert 0 < len(survivors) < 300

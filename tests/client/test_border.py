"""The world border's packets, written out byte by byte, and what the border does to a body."""

import struct

import pytest

from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.physics import Controls
from tests.support.scripted import BOT_ID, Scripted

MILLISECONDS_UNTIL = 773  # from 1.21.11 a border moves by ticks
TEN_SECONDS = {True: b"\x90\x4e", False: b"\xc8\x01"}  # 10,000 and 200 as varlongs
FURTHEST = b"\xf0\x86\xa7\x0e"  # 29,999,984


def send(server, packet, body):
    """With the packet's id from one that the schema writes."""
    fields = dict.fromkeys(("x", "z", "oldDiameter", "newDiameter", "diameter", "speed"), 0)
    fields |= dict.fromkeys(("portalTeleportBoundary", "warningBlocks", "warningTime"), 0)
    number = server.connection.send(packet, fields)[1:2]
    server.send_bytes(bytes([len(body) + 1]) + number + body)


@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_every_border_packet_is_read(version):
    server = Scripted(version).join()
    border, time = server.world.terrain.border, TEN_SECONDS[version.number <= MILLISECONDS_UNTIL]
    start = struct.pack(">4d", 8, -2, 100, 60) + time + FURTHEST + b"\x05\x0f"
    send(server, "initialize_world_border", start)
    assert border.square == (-42, -52, 58, 48)
    server.tick(100)
    assert border.square == pytest.approx((-32, -42, 48, 38))
    server.tick(150)
    assert border.square == (-22, -32, 38, 28)
    send(server, "world_border_center", struct.pack(">2d", 0, 0))
    assert border.square == (-30, -30, 30, 30)
    send(server, "world_border_lerp_size", struct.pack(">2d", 60, 80) + time)
    server.tick(50)
    assert border.size == pytest.approx(65)
    send(server, "world_border_size", struct.pack(">d", 41))
    server.tick(50)
    assert border.square == (-20.5, -20.5, 20.5, 20.5)


@pytest.mark.parametrize("version", ["1.18.2", "1.20.1", "1.21.8"])
def test_a_border_may_take_months_to_move(version):
    server = Scripted(version).join()
    months = b"\x80\x80\x80\x80\x80\x01"  # 2**35 ms, more than a varint holds
    send(server, "world_border_lerp_size", struct.pack(">2d", 100, 5000) + months)
    server.tick(20)
    assert server.world.terrain.border.size == pytest.approx(100, abs=0.01)


def test_the_servers_largest_world_size_caps_it():
    server = Scripted().join()
    send(server, "initialize_world_border", struct.pack(">4d", 0, 0, 6e7, 6e7) + b"\0\x64\x05\x0f")
    assert server.world.terrain.border.square == (-100, -100, 100, 100)


@pytest.mark.parametrize("size", [float("nan"), float("inf"), -5.0])
def test_a_width_that_is_none_is_no_border(size):
    server = Scripted().join()
    send(server, "world_border_size", struct.pack(">d", size))
    send(server, "world_border_center", struct.pack(">2d", float("nan"), 0))
    assert server.world.terrain.border.square.depth(8, 8) > 29e6


def walked_east(server):
    server.client.body.look(-90, 0)
    server.client.body.controls = Controls(forward=1)
    server.tick(30)
    return server.world.motion.x


def test_the_wall_stands_on_the_next_whole_block():
    server = Scripted().join()
    send(server, "world_border_size", struct.pack(">d", 22.4))
    assert walked_east(server) == pytest.approx(12 - 0.3)


@pytest.mark.parametrize(
    ("version", "kind", "half_width"),
    [("26.1", "oak_boat", 0.6875), ("1.20.1", "chest_boat", 0.6875), ("26.1", "shulker", 0.5)],
)
def test_a_solid_entity_stops_the_body(version, kind, half_width):
    server = Scripted(version).join()
    server.spawn(9, kind, (12.0, 64.5, 8.5))
    assert walked_east(server) == pytest.approx(12 - half_width - 0.3)
    server.send("entity_destroy", entityIds=[9])
    assert walked_east(server) > 14


@pytest.mark.parametrize("still", [True, False])
def test_a_happy_ghast_is_solid_while_it_holds_still(still):
    server = Scripted().join()
    server.spawn(9, "happy_ghast", (13.0, 64.0, 8.5))
    server.send(
        "entity_metadata", entityId=9, metadata=[{"key": 19, "type": "boolean", "value": still}]
    )
    assert (walked_east(server) == pytest.approx(13 - 2 - 0.3)) is still


def test_out_of_a_boat_it_stands_on_the_boat():
    server = Scripted().join()
    server.spawn(9, "oak_boat", (8.5, 64.0, 8.5))
    server.send("set_passengers", entityId=9, passengers=[BOT_ID])
    server.tick(5)
    server.send("set_passengers", entityId=9, passengers=[])
    server.teleport(8.5, 64.5625, 8.5)  # where the game sets a rider down with no bank near
    server.tick(10)
    assert (server.world.motion.y, server.world.motion.on_ground) == (64.5625, True)

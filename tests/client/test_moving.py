"""The packets of a tick, teleports and knockback."""

import math

import pytest

from aiplayer_world.physics import Controls
from tests.support.scripted import BOT_ID, Scripted

WALKS = {
    "1.20.1": ["arm_animation", "entity_action", "position_look"],
    "26.1": ["arm_animation", "player_input", "entity_action", "position_look", "tick_end"],
}


@pytest.mark.parametrize("version", WALKS)
def test_a_tick_goes_out_in_vanillas_order(version):
    server = Scripted(version).join()
    body = server.client.body
    body.look(90, 0)
    body.controls = Controls(forward=1, sprint=True)
    body.swing()
    server.tick()
    assert server.names() == WALKS[version]
    server.tick()
    assert [name for name in server.names() if name != "tick_end"] == ["position"]


def test_standing_still_reports_the_position_once_a_second():
    server = Scripted("1.20.1").join()
    server.tick(100)
    assert server.names() == ["position"] * 5


def test_a_body_at_rest_falls_as_soon_as_its_floor_goes():
    server = Scripted().join()
    server.tick(30)
    motion = server.world.motion
    floor = {"x": math.floor(motion.x), "y": 63, "z": math.floor(motion.z)}
    server.send("block_change", location=floor, type=server.world.data.blocks.air)
    server.tick()
    assert motion.y == pytest.approx(64 - 0.08 * 0.98)


@pytest.mark.parametrize(("version", "actions"), [("1.21.5", ["start_sneaking"]), ("1.21.6", [])])
def test_sneaking_is_only_a_key_from_1_21_6(version, actions):
    server = Scripted(version).join()
    server.client.body.controls = Controls(strafe=1, sneak=True)
    server.tick()
    sent = [fields for _, fields in server.take("player_input", "entity_action")]
    assert sent[0] == {"inputs": 4 | 32}
    assert [fields["actionId"] for fields in sent[1:]] == actions


def test_a_hungry_bot_does_not_sprint():
    server = Scripted().join()
    server.send("update_health", health=20, food=6, foodSaturation=0)
    server.client.body.controls = Controls(forward=1, sprint=True)
    server.tick(5)
    assert server.take("entity_action") == []


@pytest.mark.parametrize(
    ("version", "order"),
    [
        ("1.18.2", ["teleport_confirm", "position_look"]),
        ("1.21.3", ["position_look", "teleport_confirm"]),
        ("26.1", ["teleport_confirm", "position_look"]),
    ],
)
def test_a_relative_teleport_is_confirmed_and_told(version, order):
    server = Scripted(version).join()
    corrections = []
    server.client.events.corrected.append(lambda: corrections.append(server.world.motion.position))
    server.client.body.look(10, 20)
    server.world.motion.vz = 0.2
    server.teleport(1, 70, 3, yaw=5, pitch=-30, flags=1 | 8, teleportId=44)
    sent = dict(server.take())
    assert list(sent) == order
    assert sent["teleport_confirm"] == {"teleportId": 44}
    assert [sent["position_look"][k] for k in ("x", "y", "z", "yaw", "pitch")] == [
        9.5,
        70,
        3,
        15,
        -30,
    ]
    assert (corrections, server.world.motion.vz) == ([(9.5, 70, 3)], 0)


def test_a_teleport_can_turn_the_velocity():
    server = Scripted().join()
    motion = server.world.motion
    motion.vx, motion.vy, motion.vz = 0, 0, 1  # along yaw 0; yaw 90 faces -x
    server.teleport(8, 64, 8, yaw=90, dy=0.5, flags=32 | 64 | 128 | 256)
    assert (motion.vx, motion.vy, motion.vz) == pytest.approx((-1, 0.5, 0))


def test_a_teleport_with_no_velocity_as_flying_squid_sends_it_is_followed():
    server = Scripted("1.21.4").join()
    server.teleport(3, 64, 4, dx=math.nan, dy=math.nan, dz=math.nan)
    server.tick()
    assert server.world.motion.position == (3, 64, 4)


@pytest.mark.parametrize("nowhere", [math.nan, math.inf, 1e300])
def test_a_teleport_to_nowhere_is_skipped(nowhere):
    server = Scripted().join()
    server.teleport(nowhere, 64, 8)
    server.tick()
    assert server.world.motion.position == (8.5, 64, 8.5)


@pytest.mark.parametrize("version", ["1.18.2", "1.21.8", "26.1"])
def test_knockback_moves_only_its_target(version):
    server = Scripted(version).join()
    server.send("entity_velocity", entityId=99, velocity=server.velocity(1, 1, 1))
    server.send("entity_velocity", entityId=BOT_ID, velocity=server.velocity(0.4, 0.3, 0))
    server.tick()
    assert server.world.motion.position == pytest.approx((8.9, 64.3, 8.5), abs=1e-3)


def test_an_explosion_adds_to_the_velocity():
    server = Scripted("1.20.1").join()
    server.world.motion.vx = 0.25
    push = {"playerMotionX": 0.5, "playerMotionY": 0, "playerMotionZ": -1}
    server.send("explosion", x=0, y=0, z=0, radius=3, affectedBlockOffsets=[], **push)
    assert (server.world.motion.vx, server.world.motion.vz) == (0.75, -1)


def seated(version):
    server = Scripted(version).join()
    server.spawn(9, "minecart", (8.5, 64.0, 8.5))
    server.send("set_passengers", entityId=9, passengers=[BOT_ID])
    server.client.body.controls = Controls(forward=1)
    return server


# As the game's LocalPlayer.tick sends them for a passenger who holds the sneak key.
@pytest.mark.parametrize(
    ("version", "packets"),
    [
        ("1.18.2", ["look", "steer_vehicle"]),
        ("1.21.1", ["look", "steer_vehicle"]),
        ("1.21.4", ["entity_action", "player_input", "look", "tick_end"]),
        ("26.1", ["player_input", "look", "tick_end"]),
    ],
)
def test_a_rider_sneaks_to_get_off_and_then_stands_up(version, packets):
    server = seated(version)
    server.tick()
    sent = dict(server.take())
    assert list(sent) == packets
    assert sent.get("steer_vehicle", {"jump": 2})["jump"] == 2
    assert sent.get("player_input", {"inputs": 32})["inputs"] == 32
    assert sent.get("entity_action", {"actionId": "start_sneaking"})["actionId"] == "start_sneaking"

    server.send("set_passengers", entityId=9, passengers=[])
    server.teleport(9.5, 64, 8.5)
    server.tick(10)
    later = server.take("entity_action", "player_input")
    assert ("stop_sneaking" in str(later)) == (version != "26.1")
    assert not any(fields.get("inputs", 0) & 32 for _, fields in later)
    assert server.world.motion.z > 9


def test_a_rider_who_is_kept_on_is_where_the_vehicle_is_whatever_it_presses():
    server = seated("26.1")
    server.tick(200)
    assert server.world.motion.position == (8.5, 64, 8.5)
    assert "position" not in str(server.names())
    server.send("rel_entity_move", entityId=9, dX=4096, dY=0, dZ=0, onGround=True)
    server.tick()
    assert server.world.motion.position == (9.5, 64, 8.5)


def test_the_ride_ends_when_the_vehicle_is_gone():
    server = seated("26.1")
    server.tick(3)
    server.send("entity_destroy", entityIds=[9])
    server.tick(10)
    assert server.world.motion.z > 9

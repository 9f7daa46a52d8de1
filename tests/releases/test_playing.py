"""The bot on a learned 26.3: choosing it, its new rules of moving, and a whole order."""

from dataclasses import replace

import pytest

from aiplayer.client.net.status import Advertised, VersionChoice, choose_version, version_advice
from aiplayer_protocol.versions import NEWEST, VERSIONS
from aiplayer_world.physics import Controls
from tests.support.learned import learned
from tests.support.practice import Practice
from tests.support.rehearsals import TREE, DrawnRehearsal
from tests.support.scripted import Scripted

MOVES = ("teleport_confirm", "position", "position_look", "tick_end")


@pytest.fixture
def version(shared):
    return learned(shared, "26.3")


def test_the_status_ping_finds_it_by_number_or_else_by_name(version):
    known = (*VERSIONS, version)
    assert choose_version(Advertised(name="Velocity", protocol=777), known) == VersionChoice(
        version
    )
    hotfix = choose_version(Advertised(name="Paper 26.3", protocol=780), known)
    assert hotfix == VersionChoice(replace(version, number=780))


@pytest.mark.parametrize(
    ("name", "protocol", "command"),
    [
        ("Paper", 777, "--mc-version 26.3`"),
        ("Paper 26.4", 778, "--mc-version 26.4 --protocol 778`"),
        ("A proxy", 779, "--mc-version VERSION --protocol 779`"),
    ],
)
def test_a_newer_server_is_tried_and_a_refusal_gives_the_steps(name, protocol, command):
    choice = choose_version(Advertised(name=name, protocol=protocol), VERSIONS)
    advice = version_advice(choice, "Go away", VERSIONS)
    assert choice.version is NEWEST
    assert f"aiplayer versions add generated {command}" in advice
    assert "choose 26.2 in the launcher" in advice


def test_a_kick_that_names_a_newer_release_gives_the_steps():
    advice = version_advice(
        VersionChoice(NEWEST), "Incompatible client! Please use 26.3.", VERSIONS
    )
    assert "versions add generated --mc-version 26.3`" in advice


def test_the_reply_to_a_teleport_is_the_only_move_of_its_tick(version):
    server = Scripted(version).join()
    server.client.body.controls = Controls(forward=1)
    server.teleport(3.5, 64, 3.5, yaw=90, teleportId=7)
    server.tick(3)
    sent = server.take(*MOVES)
    names = ["teleport_confirm", "tick_end", "position", "tick_end", "position", "tick_end"]
    assert [name for name, _ in sent] == names
    assert sent[0][1] == {"teleportId": 7, "x": 3.5, "y": 64, "z": 3.5, "yaw": 90, "pitch": 0}


def test_a_position_sync_turns_an_entity_by_degrees(version):
    server = Scripted(version).join()
    server.spawn(9, "cow")
    place = {"x": 2.5, "y": 64, "z": 3.5, "yaw": 90, "pitch": 0, "onGround": True}
    server.send("sync_entity_position", entityId=9, **place)
    cow = server.world.entities[9]
    assert (cow.position, cow.yaw) == ((2.5, 64, 3.5), 90)


@pytest.mark.parametrize(("release", "broken"), [("26.2", set()), ("26.3", {"invalid_move"})])
def test_the_sandbox_kicks_for_a_second_position_in_a_tick(shared, release, broken):
    practice = Practice(version=learned(shared, release))
    for _ in range(2):
        practice.client.send("position", {"x": 0.5, "y": 64, "z": 0.5, "flags": 1})
    practice.run(1, silent=True)
    assert practice.rules_broken == broken


def test_an_order_completes_in_the_sandbox_speaking_26_2():
    rehearsal = DrawnRehearsal(*TREE, version="26.2")
    rehearsal.order("make 4 sticks")
    assert rehearsal.owner.holds() == {"stick": 4}
    assert not rehearsal.report.violations


def test_a_poplar_is_felled_for_a_door_named_in_an_order(version):
    legend = {"T": "poplar_log", "L": "red_poplar_leaves[distance=1]"}
    rehearsal = DrawnRehearsal(TREE[0], legend, version=version)
    rehearsal.order("make a poplar door")
    assert rehearsal.owner.holds() == {"poplar_door": 1}
    assert not rehearsal.report.violations

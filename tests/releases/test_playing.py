"""The bot on a learned 26.3: choosing it, its new rules of moving, and a whole order."""

from dataclasses import replace

import pytest

from aiplayer.client.net.status import Advertised, Choice, choose_version, version_advice
from protocol.versions import NEWEST, VERSIONS
from tests.support.learned import learned
from tests.support.scripted import Scripted
from world.physics import Controls

MOVES = ("teleport_confirm", "position", "position_look", "tick_end")


@pytest.fixture
def version(shared):
    return learned(shared, "26.3")


def test_the_status_ping_finds_it_by_number_or_else_by_name(version):
    known = (*VERSIONS, version)
    assert choose_version(Advertised(name="Velocity", protocol=777), known) == Choice(version)
    hotfix = choose_version(Advertised(name="Paper 26.3", protocol=780), known)
    assert hotfix == Choice(replace(version, number=780))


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
    advice = version_advice(Choice(NEWEST), "Incompatible client! Please use 26.3.", VERSIONS)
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

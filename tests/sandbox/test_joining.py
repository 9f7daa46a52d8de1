import random

import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.versions import by_name
from tests.support.practice import Practice


@pytest.mark.parametrize("version", SPOKEN)
def test_a_player_joins_beside_the_owner_with_the_gift(version):
    practice = Practice(version=version, give={"dirt": 70, "bucket": 1})
    assert practice.world.inventory.counts() == {"dirt": 70, "bucket": 1}
    assert sorted(practice.world.players.values()) == ["Bot", "Owner"]
    assert practice.world.player("Owner").position == practice.report.position == (0.5, 64, 0.5)


@pytest.mark.parametrize("version", SPOKEN)
def test_players_see_each_other_move_and_leave(version):
    practice = Practice(version=version)
    other = practice.join("Other")
    practice.hold(20, forward=1)
    practice.sandbox.owner.move_to((20.5, 64, 3.5))
    practice.run(20)
    assert other.world.player("Bot").position == pytest.approx(practice.report.position, abs=0.001)
    assert other.world.player("Owner").position == (20.5, 64, 3.5)
    practice.sandbox.kick("Bot", "Time for bed")
    practice.run(2)
    assert "Time for bed" in practice.closings[0].reason
    assert other.world.player("Bot") is None
    assert sorted(other.world.players.values()) == ["Other", "Owner"]


def test_a_player_who_comes_back_keeps_place_and_inventory_and_gets_no_second_gift():
    practice = Practice(give={"dirt": 3})
    practice.hold(20, forward=1)
    practice.run(20)
    place = practice.report.position
    practice.links[practice.client].cut()
    again = practice.join("Bot")
    assert (again.world.motion.position, again.world.inventory.counts()) == (place, {"dirt": 3})
    assert place[0] > 4
    assert practice.report.violations == []


def test_a_player_who_left_dead_respawns_on_coming_back():
    practice = Practice()
    practice.sandbox.kill("Bot")
    practice.links[practice.client].cut()
    assert practice.join("Bot").world.vitals.health == 20
    assert (practice.report.deaths, practice.report.violations) == (1, [])


def test_a_second_login_takes_over_from_the_first():
    practice = Practice()
    second = practice.join("Bot")
    assert (practice.client.ready, second.ready) == (False, True)
    assert [closed.kicked for closed in practice.closings] == [True]


@pytest.mark.parametrize("other", ["1.19", "1.21.4"])
def test_a_client_of_another_version_is_told_which_to_use(other):
    practice = Practice()
    practice.connect("Old", by_name(other))
    practice.run(2)
    assert "26.1" in practice.closings[0].reason


def test_nobody_can_take_the_owners_name():
    practice = Practice()
    impostor = practice.connect("owner")
    practice.run(2)
    assert (impostor.world, practice.closings[0].kicked) == (None, True)


def test_other_versions_are_refused_with_the_list():
    with pytest.raises(
        UnsupportedVersion, match=r"speaks 1.20.1, 1.21.4, 26.1 and later, not 1.18.2"
    ):
        Practice(version="1.18.2")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"give": {"gold_ingots": 1}}, "no item 'gold_ingots'"),
        ({"give": {"dirt": 0}}, "1 or more"),
        ({"give": {"dirt": 10**12}}, "do not fit"),
        ({"difficulty": "brutal"}, "peaceful, easy, normal, hard"),
        ({"anti_xray": 3}, "0, 1, 2"),
        ({"view_distance": 500}, "2 to 32"),
    ],
)
def test_bad_options_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        Practice(**options)


@pytest.mark.parametrize("version", SPOKEN)
def test_garbled_packets_cost_only_their_sender(version):
    rng, practice = random.Random(1), Practice(version=version, give={"dirt": 9})
    for _ in range(25):
        rogue = practice.connect("Rogue")
        practice.until(lambda rogue=rogue: rogue.ready)
        for _ in range(3):
            body = bytes(rng.choices([0, 0, 1, 255, rng.randrange(256)], k=rng.randrange(12)))
            rogue.transport.write(bytes([len(body) + 1, rng.randrange(70)]) + body)
        practice.run()
    assert practice.client.ready
    assert practice.report.violations == []

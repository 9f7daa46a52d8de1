"""Reading announcements, and choosing and following a world, on a clock advanced by hand."""

import random
import socket
from types import SimpleNamespace

import pytest
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from aiplayer.client.address import Address
from aiplayer.client.net import lan
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.lan import LanWorld, read_announcement
from aiplayer.runners.lan_follower import LanFollower
from tests.support.lan import announcement

ALICE, BOB = "127.0.0.5", "127.0.0.6"
FARM, CAVE = ("Alice - Farm", ALICE, 51234), ("Bob - 洞穴", BOB, 40000)


class Network(Clock):
    """No socket is opened."""

    def __init__(self, wanted=None):
        super().__init__()
        self.listeners = []
        self.world = LanWorld(Address("127.0.0.1", 4445), wanted, 60)

    def listenMulticast(self, port, protocol, interface, listenMultiple):
        self.listeners.append(protocol)
        return SimpleNamespace(stopListening=lambda: self.listeners.remove(protocol))

    def seek(self):
        """A list that gets the route, or the error."""
        outcome = []
        looking = Deferred.fromCoroutine(self.world.route(self))
        looking.addCallbacks(outcome.append, lambda failure: outcome.append(failure.value))
        return outcome

    def run(self, seconds, *worlds):
        for tenth in range(round(seconds * 10)):
            for name, host, port in worlds if tenth % 15 == 14 else ():
                for listener in self.listeners:
                    listener.datagramReceived(announcement(name, port), (host, 55555))
            self.advance(0.1)

    def found(self, *worlds, seconds=4):
        outcome = self.seek()
        self.run(seconds, *worlds)
        return outcome[0]


@pytest.mark.parametrize(
    ("datagram", "name", "port"),
    [
        (b"[MOTD]Alice - New World[/MOTD][AD]51234[/AD]", "Alice - New World", 51234),
        ("[MOTD]Alice - 新的世界[/MOTD][AD]1024[/AD]".encode(), "Alice - 新的世界", 1024),
        ("[MOTD]§a§lGreen§r hill[/MOTD][AD]25565[/AD]".encode(), "Green hill", 25565),
        (b"[MOTD]a\x1b[2J\r\nb\xff[/MOTD][AD]5[/AD]", "a [2J b\ufffd", 5),
        (b"[MOTD]Far[/MOTD][AD]mc.example.org:4000[/AD]", "Far", 4000),
        (b"[MOTD]x [AD]1[/AD][/MOTD][AD]2[/AD]", "x [AD]1[/AD]", 2),
        (b"[MOTD]" + b"x" * 900 + b"[/MOTD][AD]7[/AD]", "x" * 80, 7),
    ],
)
def test_an_announcement_gives_a_plain_name_and_a_port_at_its_sender(datagram, name, port):
    assert read_announcement(datagram, ALICE) == lan.Announcement(name, Address(ALICE, port))


@pytest.mark.parametrize(
    "datagram",
    [b"", b"[MOTD]a[/MOTD]", announcement("x" * 2000, 5)]
    + [announcement("a", port) for port in (0, 65536, -1, "", "abc", "５", 10**30)],
)
def test_anything_else_is_passed_over(datagram):
    assert read_announcement(datagram, ALICE) is None


def test_no_jumble_of_its_parts_leads_to_another_host_or_an_unprintable_name():
    draw = random.Random(16)
    parts = [*b"[MOTD] [/MOTD] [AD] [/AD] 80 : 10.0.0.1 \x1b \xc2\xa7 \xff".split(), b"\n"]
    read = 0
    for _ in range(2000):
        a, b, c = (b"".join(draw.choices(parts, k=draw.randrange(4))) for _ in range(3))
        if world := read_announcement(b"[MOTD]%b[/MOTD]%b[AD]%b80[/AD]" % (a, b, c), ALICE):
            assert (world.address.host, world.name.isprintable()) == (ALICE, True)
            read += 1
    assert read > 500


def test_the_only_world_is_taken_and_the_listening_ends():
    network = Network()
    route = network.found(FARM)
    assert (route.target, route.ips, network.listeners) == (Address(ALICE, 51234), (ALICE,), [])


def test_a_world_that_is_opened_later_is_waited_for():
    network = Network()
    outcome = network.seek()
    network.run(30)
    assert not outcome
    network.run(4, FARM)
    assert outcome[0].target.port == 51234


def test_with_none_it_gives_up_and_says_what_to_do():
    assert "Open to LAN" in str(Network().found(seconds=63))


def test_several_are_listed_and_none_is_taken_even_by_the_next_bot():
    network = Network()
    error = network.found(FARM, CAVE)
    assert f'"Alice - Farm" at {ALICE}:51234; "Bob - 洞穴" at {BOB}:40000' in str(error)
    assert network.found(FARM) is error


@pytest.mark.parametrize("wanted", ["bob", " ＢＯＢ ", "洞穴", BOB])
def test_one_of_several_is_chosen_by_name_or_host(wanted):
    assert Network(wanted).found(FARM, CAVE).target == Address(BOB, 40000)


def test_a_whole_name_wins_over_a_longer_one():
    assert Network(FARM[0]).found(FARM, ("Alice - Farm 2", BOB, 7)).target.host == ALICE


def test_a_world_of_another_name_than_the_wanted_one_is_only_listed():
    assert 'These are open: "Alice - Farm"' in str(Network("bob").found(FARM, seconds=63))


def test_a_flood_from_one_host_hides_no_other_world():
    flood = [("Spam", BOB, port) for port in range(1, 500)]
    assert Network("farm").found(*flood, FARM).target.host == ALICE


def test_it_follows_the_world_to_a_new_port_and_passes_strangers_over():
    network = Network()
    first = network.found(FARM)
    outcome = network.seek()
    strangers = CAVE, (FARM[0], BOB, 51234), ("Carol - Pit", ALICE, 51234)
    network.run(600, *strangers)
    assert not outcome
    network.run(2, *strangers, (FARM[0], ALICE, 60000))
    assert (outcome[0].target, outcome[0].asked) == (Address(ALICE, 60000), first.asked)


def test_a_shunned_world_is_passed_over_until_it_has_closed():
    network = Network()
    network.found(FARM)
    network.world.shun()
    outcome = network.seek()
    network.run(60, FARM)
    network.run(6)
    assert not outcome
    network.run(2, FARM)  # its player always chooses the same port
    assert outcome[0].target.port == 51234


def test_an_announced_world_counts_as_private_at_any_address():
    route = lan.ServerRoute(Address("10.1.2.3"), Address("10.1.2.3"), ("10.1.2.3",), announced=True)
    assert route.private


def test_the_password_goes_only_to_a_listed_port_and_is_never_claimed():
    network = Network()
    first = network.found(FARM).asked
    servers = LanFollower(network, network.world, None, [first])
    assert servers.is_set_for(first)
    network.found((FARM[0], ALICE, 60000))
    assert not servers.is_set_for(first)
    assert "anybody's" in servers.claim(first)


async def test_a_port_that_cannot_be_had_is_named():
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        at = Address(*taken.getsockname())
        with pytest.raises(JoinError, match=f"Cannot listen for worlds at {at}"):
            await LanWorld(at, None, 0).route(reactor)

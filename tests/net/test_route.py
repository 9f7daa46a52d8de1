import asyncio

import pytest
from twisted.internet import reactor
from twisted.internet.protocol import Factory, Protocol

from aiplayer.client.address import Address, parse_address
from aiplayer.client.net import route
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.route import ServerRoute, connect, find_route
from tests.support.loopback import listening, name_server, refusing

HOSTS = ("play.test", "node.test", "spare.test")
PLAY = parse_address("play.test")


async def test_the_srv_record_with_the_lowest_priority_is_followed():
    records = [(20, 0, 25571, "spare.test"), (10, 0, 25570, "node.test")]
    async with name_server(HOSTS, {"play.test": records}) as dns:
        found = await find_route(PLAY, dns.address)
    assert (found.target, found.ips) == (Address("node.test", 25570), ("127.0.0.1",))
    assert found.private


@pytest.mark.parametrize("records", [[], None, [(0, 0, 0, "")]], ids=["none", "silent", "void"])
async def test_without_a_usable_record_the_default_port_is_used(records, monkeypatch):
    monkeypatch.setattr(route, "SRV_TIMEOUT_S", 0.05)
    async with name_server(HOSTS, {"play.test": records}) as dns:
        found = await find_route(PLAY, dns.address)
    assert (found.target, found.ips) == (Address("play.test", 25565), ("127.0.0.1",))


async def test_a_slow_start_of_the_resolver_does_not_use_up_the_wait_for_srv(monkeypatch):
    loop, make = asyncio.get_event_loop(), route._resolver
    clock, lost = loop.time, []

    def make_slowly(server):
        if not lost:
            lost.append(2 * route.SRV_TIMEOUT_S)
        return make(server)

    monkeypatch.setattr(loop, "time", lambda: clock() + sum(lost))
    monkeypatch.setattr(route, "_resolver", make_slowly)
    async with name_server(HOSTS, {"play.test": [(0, 0, 25570, "node.test")]}) as dns:
        found = await find_route(PLAY, dns.address)
    assert found.target == Address("node.test", 25570)


async def test_the_record_is_followed_when_the_default_port_is_written_out():
    async with name_server(HOSTS, {"play.test": [(0, 0, 25570, "node.test")]}) as dns:
        found = await find_route(parse_address("play.test:25565"), dns.address)
    assert found.target == Address("node.test", 25570)


async def test_any_other_port_is_respected():
    async with name_server(HOSTS, {"play.test": [(0, 0, 25570, "node.test")]}) as dns:
        found = await find_route(parse_address("play.test:25566"), dns.address)
    assert found.target == Address("play.test", 25566)
    assert set(dns.asked) == {"play.test"}


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_this_machine_needs_no_name_server(host):
    async with name_server() as dns:
        found = await find_route(parse_address(host), dns.address)
    assert (found.ips[0], dns.asked) == ("127.0.0.1", [])


async def test_an_unknown_name_fails_at_dns_and_shows_what_was_tried():
    async with name_server((), {"play.test": [(0, 0, 25570, "gone.test")]}) as dns:
        with pytest.raises(JoinError, match=r"gone\.test:25570 .*SRV.* play\.test") as error:
            await find_route(PLAY, dns.address)
    assert error.value.stage == "DNS"


async def test_a_refused_connection_shows_the_address_from_the_srv_record():
    async with (
        refusing() as nobody,
        name_server(HOSTS, {"play.test": [(0, 0, nobody.port, "node.test")]}) as dns,
    ):
        with pytest.raises(JoinError, match=rf"node\.test:{nobody.port} .* refused"):
            await connect(reactor, await find_route(PLAY, dns.address), Protocol())


async def test_the_next_ip_is_tried_when_the_first_refuses():
    async with listening(Factory.forProtocol(Protocol)) as address:
        protocol = Protocol()
        await connect(reactor, ServerRoute(address, address, ("::1", "127.0.0.1")), protocol)
        assert protocol.transport.getPeer().host == "127.0.0.1"
        protocol.transport.loseConnection()

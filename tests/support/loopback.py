"""Servers on loopback ports, for tests that use real sockets."""

import socket
from contextlib import asynccontextmanager

from twisted.internet.defer import maybeDeferred
from twisted.internet.protocol import DatagramProtocol
from twisted.internet.threads import deferToThread
from twisted.names import dns

from aiplayer.bridge import install_reactor
from aiplayer.client.address import Address
from tests.support.commands import run


@asynccontextmanager
async def listening(factory, host="127.0.0.1"):
    port = install_reactor().listenTCP(0, factory, interface=host)
    try:
        yield Address(host, port.getHost().port)
    finally:
        await maybeDeferred(port.stopListening)


@asynccontextmanager
async def refusing():
    """An address that is ours, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield Address(*held.getsockname())


class NameServer(DatagramProtocol):
    """Knows `hosts` as 127.0.0.1. `srv` maps a host to its records, or to None for no answer."""

    def __init__(self, hosts, srv):
        self._hosts, self._srv = hosts, srv
        self.asked = []

    def datagramReceived(self, datagram, sender):
        message = dns.Message()
        message.fromStr(datagram)
        query = message.queries[0]
        name, records = str(query.name), []
        self.asked.append(name)
        if query.type == dns.SRV:
            rows = self._srv.get(name.removeprefix("_minecraft._tcp."), [])
            if rows is None:
                return
            records = [dns.Record_SRV(*row) for row in rows]
        elif query.type == dns.A and name in self._hosts:
            records = [dns.Record_A("127.0.0.1")]
        message.answer = 1
        message.rCode = dns.OK if records or name in self._hosts else dns.ENAME
        message.answers = [dns.RRHeader(name, query.type, payload=record) for record in records]
        self.transport.write(message.toStr(), sender)


@asynccontextmanager
async def name_server(hosts=(), srv=None):
    server = NameServer(hosts, srv or {})
    port = install_reactor().listenUDP(0, server, interface="127.0.0.1")
    server.address = Address("127.0.0.1", port.getHost().port)
    try:
        yield server
    finally:
        await maybeDeferred(port.stopListening)


def run_command(*arguments, folder, environment=None, typed=""):
    """Run `aiplayer` in a process of its own, while this one's mocks go on answering."""
    return deferToThread(run, folder, *arguments, typed=typed.encode(), **(environment or {}))

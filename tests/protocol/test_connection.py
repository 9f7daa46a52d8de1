import random
import zlib
from contextlib import suppress
from uuid import UUID

import pytest
from twisted.internet.error import ConnectionLost
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from aiplayer_protocol.codec import State
from aiplayer_protocol.connection import Connection, Role
from aiplayer_protocol.errors import LocalError, ProtocolError
from aiplayer_protocol.framing import Framing
from aiplayer_protocol.versions import NEWEST, VERSIONS
from aiplayer_protocol.wire import Wire
from tests.support.packets import damage, pieces

SECRET = bytes(range(16))
HELLO = {"protocolVersion": 775, "serverHost": "localhost", "serverPort": 25565, "nextState": 2}
PROFILE = {"uuid": UUID(int=1), "username": "Bot", "properties": [], "sessionId": UUID(int=2)}
SUCCESS = {**PROFILE, "strictErrorHandling": True}


def deliver(sender, receiver, name, fields=None):
    receiver.feed(sender.send(name, fields))
    (frame,) = receiver.frames()
    assert frame.name == name
    return frame


def logging_in(version=NEWEST, intent=2):
    client, server = Connection(version, Role.CLIENT), Connection(NEWEST, Role.SERVER)
    deliver(client, server, "set_protocol", HELLO | {"nextState": intent})
    server.version = version
    return client, server


def playing(version=NEWEST):
    client, server = logging_in(version)
    deliver(server, client, "success", SUCCESS)
    if version.features.has_configuration:
        deliver(client, server, "login_acknowledged")
        assert client.state is server.state is State.CONFIGURATION
        deliver(server, client, "finish_configuration")
        deliver(client, server, "finish_configuration")
    return client, server


def test_a_handshake_on_the_wire():
    data = Connection(NEWEST, Role.CLIENT).send("set_protocol", HELLO)
    assert data == b"\x10\x00\x87\x06\x09localhost\x63\xdd\x02"


@pytest.mark.parametrize(("intent", "state"), [(1, "status"), (2, "login"), (3, "login")])
def test_the_handshake_chooses_the_state(intent, state):
    assert [end.state for end in logging_in(intent=intent)] == [state, state]


def test_an_unknown_intent_is_refused():
    server = Connection(NEWEST, Role.SERVER)
    server.feed(b"\x06\x00\x00\x00\x00\x00\x09")
    with pytest.raises(ProtocolError, match="unknown state 9"):
        next(server.frames())


@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_both_ends_reach_play(version):
    client, server = playing(version)
    assert client.state is server.state is State.PLAY
    assert deliver(server, client, "keep_alive", {"keepAliveId": -5}).fields()["keepAliveId"] == -5


def test_moves_under_way_during_a_server_switch_are_still_play():
    client, server = playing()
    switch = server.send("start_configuration")
    assert deliver(client, server, "tick_end").state is State.PLAY
    client.feed(switch)
    assert [frame.name for frame in client.frames()] == ["start_configuration"]
    deliver(client, server, "configuration_acknowledged")
    assert client.state is server.state is State.CONFIGURATION
    with pytest.raises(LocalError, match="no configuration packet tick_end"):
        client.send("tick_end")


def test_compression_starts_at_the_threshold():
    framing = Framing()
    framing.threshold = 4
    assert framing.frame(b"abc") == b"\x04\x00abc"
    frame = framing.frame(b"abcd")
    assert (frame[0], frame[1], zlib.decompress(frame[2:])) == (len(frame) - 1, 4, b"abcd")


def test_the_cipher_is_aes_cfb8_with_the_secret_as_its_iv():
    framing = Framing()
    framing.encrypt(SECRET)
    # printf '\x05hello\x02hi' | openssl enc -aes-128-cfb8 -K $SECRET -iv $SECRET
    assert (framing.frame(b"hello") + framing.frame(b"hi")).hex() == "0fd08a6c0b1798e320"


def login_stream(server):
    """Cipher, compression and state all change within these bytes."""
    request = {"serverId": "", "publicKey": b"", "verifyToken": b"", "shouldAuthenticate": False}
    stream = server.send("encryption_begin", request)
    server.encrypt(SECRET)
    stream += server.send("compress", {"threshold": 64}) + server.send("success", SUCCESS)
    stream += server.send("custom_payload", {"channel": "a:b", "data": bytes(range(200))})
    return stream + server.send("finish_configuration") + server.send("ping", {"id": 7})


@pytest.mark.parametrize("longest", [1, 9, 100, 100_000])
def test_a_login_is_the_same_in_any_pieces(longest):
    client, server = logging_in()
    received = []
    for piece in pieces(login_stream(server), random.Random(1), longest):
        client.feed(piece)
        for frame in client.frames():
            received.append((frame.state, frame.name, frame.fields()))
            if frame.name == "encryption_begin":
                client.encrypt(SECRET)
    assert received[1:] == [
        ("login", "compress", {"threshold": 64}),
        ("login", "success", PROFILE),
        ("configuration", "custom_payload", {"channel": "a:b", "data": bytes(range(200))}),
        ("configuration", "finish_configuration", {}),
        ("play", "ping", {"id": 7}),
    ]


def test_a_damaged_stream_raises_only_protocol_errors():
    _, server = logging_in()
    stream = server.send("compress", {"threshold": 16}) + server.send("success", SUCCESS)
    stream += server.send("finish_configuration") + server.send("ping", {"id": 7})
    rng, counts = random.Random(1), set()
    for _ in range(2000):
        client, received = logging_in()[0], []
        with suppress(ProtocolError):
            for piece in pieces(damage(stream, rng), rng, 30):
                client.feed(piece)
                received += [frame.fields() for frame in client.frames()]
        counts.add(len(received))
    assert counts >= {0, 1, 2, 3, 4}


class Listener(Wire):
    def __init__(self, connection):
        super().__init__(connection)
        self.heard, self.reasons = [], []
        self.makeConnection(StringTransport())

    def frame_received(self, frame):
        self.heard.append(frame.fields())
        if frame.name == "start_configuration":
            self.close("had enough")

    def closed(self, reason):
        self.reasons.append(reason)


@pytest.fixture
def ends():
    client, server = playing()
    return Listener(client), server


def test_a_packet_that_cannot_be_read_costs_only_that_packet(ends):
    wire, server = ends
    ping = server.send("ping", {"id": 7})
    wire.dataReceived(server.send_payload(ping[1:-1]) + server.send_payload(b"\xff\x7f") + ping)
    assert wire.heard == [{"id": 7}]
    assert not wire.transport.disconnecting


def test_broken_framing_closes_with_the_reason(ends):
    wire, _ = ends
    wire.dataReceived(b"\xff\xff\xff")
    assert wire.transport.disconnecting
    wire.connectionLost()
    assert wire.reasons == ["the other end broke the protocol: a frame is 2 MiB or longer"]


def test_nothing_goes_in_or_out_after_closing(ends):
    wire, server = ends
    wire.dataReceived(server.send("start_configuration") + server.send("ping", {"id": 1}))
    wire.dataReceived(server.send("ping", {"id": 2}))
    wire.send("tick_end")
    wire.connectionLost()
    assert (wire.heard, wire.transport.value(), wire.reasons) == ([{}], b"", ["had enough"])


def test_what_is_sent_reaches_the_transport_until_the_line_drops(ends):
    wire, server = ends
    wire.send("pong", {"id": 7})
    wire.connectionLost(Failure(ConnectionLost()))
    wire.send("pong", {"id": 8})
    server.feed(wire.transport.value())
    assert [frame.fields() for frame in server.frames()] == [{"id": 7}]
    assert wire.reasons == ["the connection was lost"]

"""Signed chat over a long stay, against vanilla's bookkeeping."""

import struct
from itertools import count
from uuid import UUID

import pytest
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from twisted.internet.defer import succeed

from aiplayer.client.accounts import Account
from protocol.keys import ChatKeys
from tests.support.scripted import OWNER, Scripted

NOW = 1_800_000_000.5


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(65537, 2048)


def online(version, key):
    """A server that has authenticated the bot, and the id of the chat session."""
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    keys = ChatKeys(key, public, 2**42, b"v1", b"v2")
    account = Account("Bot", UUID(int=5), lambda digest: succeed(None), keys)
    server = Scripted(version, account, now=lambda: NOW)
    request = {"serverId": "", "publicKey": public, "verifyToken": b"1234"}
    server.send("encryption_begin", **request, shouldAuthenticate=True)
    [(_, reply)] = server.take("encryption_begin")
    server.connection.encrypt(key.decrypt(reply["sharedSecret"], padding.PKCS1v15()))
    server.accept()
    return server, enter(server)


def enter(server):
    server.enter()
    [(_, session)] = server.take("chat_session_update")
    return session["sessionUUID"]


def verify(key, session, index, fields):
    text = fields["command"].removeprefix("msg Owner ").encode()
    link = struct.pack(">i", 1) + UUID(int=5).bytes + session.bytes + struct.pack(">i", index)
    body = struct.pack(">qqi", fields["salt"], int(NOW), len(text)) + text + struct.pack(">i", 0)
    [argument] = fields["argumentSignatures"]
    assert argument["argumentName"] == "message"
    key.public_key().verify(argument["signature"], link + body, padding.PKCS1v15(), SHA256())


def reply(server, text="好的"):
    server.client.body.whisper("Owner", text)
    server.tick(40)


@pytest.mark.parametrize("version", ["1.19.3", "1.21.4", "26.1"])
def test_offsets_stay_valid_through_talk_and_long_silence(version, key):
    server, session = online(version, key)
    serials, replies, backlog = count(1), 0, 0
    for number in range(200 + 4200):
        server.player_chat(OWNER, "Owner", "hi", "chat", next(serials).to_bytes(256))
        backlog += 1
        if number < 200 and number % 4 == 0:
            reply(server, f"回复 {number}")
        for name, fields in server.take(
            "chat_command", "chat_command_signed", "message_acknowledgement"
        ):
            backlog -= fields["count" if name == "message_acknowledgement" else "messageCount"]
            if "command" in fields:
                verify(key, session, replies, fields)
                # Vouching for no message is always valid, and a checksum of 0 is not checked.
                assert (fields["acknowledged"], fields.get("checksum", 0)) == (bytes(3), 0)
                replies += 1
        assert 0 <= backlog <= 64
    assert replies == 50


def test_a_server_switch_flushes_acknowledgements_and_starts_a_new_chain(key):
    server, first = online("26.1", key)
    reply(server)
    server.player_chat(OWNER, "Owner", "hi", "chat", bytes(256))
    server.take()
    server.send("start_configuration")
    assert server.take() == [
        ("message_acknowledgement", {"count": 1}),
        ("configuration_acknowledged", {}),
    ]
    second = enter(server)
    reply(server)
    [(_, fields)] = server.take("chat_command_signed")
    assert second != first
    verify(key, second, 0, fields)


def node(kind, children, **detail):
    flags = dict.fromkeys(
        ("unused", "allows_restricted", "has_custom_suggestions", "has_redirect_node"), 0
    )
    flags |= {"has_command": 0, "command_node_type": kind}
    return {"flags": flags, "children": children, "extraNodeData": detail}


@pytest.mark.parametrize(
    ("argument", "packet"),
    [
        ({"name": "message", "parser": "minecraft:message"}, "chat_command_signed"),
        ({"name": "args", "parser": "brigadier:string", "properties": 2}, "chat_command"),
    ],
)
def test_only_a_msg_with_a_message_argument_is_signed(key, argument, packet):
    server, _ = online("26.1", key)
    nodes = [node(0, [1]), node(1, [2], name="msg"), node(2, [], **argument)]
    server.send("declare_commands", nodes=nodes, rootIndex=0)
    reply(server)
    assert [name for name in server.names() if name != "tick_end"] == [packet]

"""Signed chat over a long stay, against vanilla's bookkeeping."""

import struct
from itertools import count
from uuid import UUID

import pytest
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from twisted.internet.defer import Deferred, succeed

from aiplayer.client.accounts import Account
from aiplayer_protocol.keys import ChatKeys, offline_uuid
from tests.support.scripted import OWNER, Scripted, logged

NOW = 1_800_000_000.5


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(65537, 2048)


def certificate(key, expires_ms=2**42):
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return ChatKeys(key, public, expires_ms, b"v1", b"v2")


def encrypted(version, keys, renew=None, now=lambda: NOW):
    """A server for which the session service has taken the bot's proof."""
    key, public = keys.private, keys.public
    account = Account("Bot", UUID(int=5), lambda digest: succeed(None), keys, renew)
    server = Scripted(version, account, now=now)
    request = {"serverId": "", "publicKey": public, "verifyToken": b"1234"}
    server.send("encryption_begin", **request, shouldAuthenticate=True)
    [(_, reply)] = server.take("encryption_begin")
    server.connection.encrypt(key.decrypt(reply["sharedSecret"], padding.PKCS1v15()))
    return server


def online(version, key, expires_ms=2**42, **options):
    """A server that has authenticated the bot, and the id of the chat session."""
    server = encrypted(version, certificate(key, expires_ms), **options)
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


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_no_key_is_shown_to_a_lan_world_that_could_not_verify_the_account(version, key):
    server = encrypted(version, certificate(key))
    server.send("success", uuid=offline_uuid("Bot"), username="Bot", properties=[])
    server.enter()
    reply(server)
    [(name, fields)] = server.take("chat_session_update", "chat_command", "chat_command_signed")
    assert (name, fields.get("argumentSignatures", [])) == ("chat_command", [])


HOUR_MS = 3_600_000
SOON_MS = int(NOW) * 1000 + HOUR_MS


def test_a_key_near_its_end_is_replaced_and_starts_a_new_chain(key):
    answer, new_key = Deferred(), rsa.generate_private_key(65537, 2048)
    server, first = online("26.1", key, SOON_MS, renew=lambda: answer)
    reply(server)
    server.player_chat(OWNER, "Owner", "hi", "chat", bytes(256))
    server.take()
    answer.callback(certificate(new_key, SOON_MS + 48 * HOUR_MS))
    reply(server)
    (_, session), (_, fields) = server.take("chat_session_update", "chat_command_signed")
    assert session["sessionUUID"] != first
    assert (session["expireTime"], fields["messageCount"]) == (SOON_MS + 48 * HOUR_MS, 1)
    verify(new_key, session["sessionUUID"], 0, fields)


@pytest.mark.parametrize("expires_ms", [None, SOON_MS, SOON_MS - 1])
def test_a_renewal_that_brings_nothing_newer_is_tried_again_later(key, expires_ms):
    clock, asked = [NOW - 24 * 3600], []

    def renew():
        asked.append(clock[0])
        return succeed(expires_ms and certificate(key, expires_ms))

    server, _ = online("26.1", key, SOON_MS, renew=renew, now=lambda: clock[0])
    for clock[0] in (NOW - 24 * 3600, NOW, NOW + 60, NOW + 900):
        server.tick(2)
    assert (asked, server.take("chat_session_update")) == ([NOW, NOW + 900], [])


def test_a_key_renewed_during_a_server_switch_waits_for_the_next_world(key):
    answer = Deferred()
    server, _ = online("26.1", key, SOON_MS, renew=lambda: answer)
    server.tick()
    server.send("start_configuration")
    answer.callback(certificate(key, SOON_MS + 1))
    server.enter()
    [(_, session)] = server.take("chat_session_update")
    assert session["expireTime"] == SOON_MS + 1


def test_refused_whispers_are_reported_once():
    server = Scripted().join()
    with logged() as lines:
        for _ in range(3):
            server.system_chat({"translate": "chat.disabled.invalid_command_signature"})
    [line] = lines
    assert "not delivered" in line
    assert "signed" in line

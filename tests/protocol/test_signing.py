"""The key exchange and signed chat."""

import random
from uuid import UUID

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256

from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.keys import ChatKeys, exchange_keys, login_key, offline_uuid, server_hash
from aiplayer_protocol.signing import ChatSigner
from aiplayer_protocol.versions import NEWEST, VERSIONS, by_name
from tests.support.packets import run_peer

PLAYER = UUID("069a79f4-44e9-4726-a5be-fca90e38aaf5")
NOW_MS = 1_700_000_000_999
every_version = pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)


def der(private):
    return private.public_key().public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )


@pytest.fixture(scope="module")
def keys():
    private = rsa.generate_private_key(65537, 2048)
    return ChatKeys(private, der(private), NOW_MS, b"first", b"second")


@pytest.fixture(scope="module")
def server_key():
    return rsa.generate_private_key(65537, 1024)


def through_wire(version, state, name, fields):
    packets = codec(version)
    payload = packets.encode(state, Direction.TO_SERVER, name, fields)
    return packets.decode(state, Direction.TO_SERVER, payload)[1]


def chat(sender, number):
    return {"senderUuid": UUID(int=sender), "signature": number.to_bytes(256)}


def test_offline_uuids():
    assert offline_uuid("Notch") == UUID("b50ad385-829d-3141-a216-7e7d7539ba7f")
    assert offline_uuid("GoMclib") == UUID("f8ccd41b-3ab8-32d1-a575-afb9913101d6")


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("Notch", "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48"),
        ("jeb_", "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1"),
        ("simon", "88e16a1019277b15d58faf0541e11910eb756f6"),
    ],
)
def test_the_well_known_digests(name, digest):
    assert server_hash(name[:1], name[1:3].encode(), name[3:].encode()) == digest


@every_version
@pytest.mark.parametrize("has_keys", [False, True])
def test_a_server_gets_the_secret_and_its_token(version, has_keys, keys, server_key):
    request = {"serverId": "id", "publicKey": der(server_key), "verifyToken": b"1234"}
    exchange = exchange_keys(request, keys if has_keys else None, version.features)
    reply = through_wire(version, State.LOGIN, "encryption_begin", exchange.reply)
    assert server_key.decrypt(reply["sharedSecret"], PKCS1v15()) == exchange.secret
    assert exchange.server_hash == server_hash("id", exchange.secret, der(server_key))
    assert "secret=" not in repr(exchange)
    proof = reply.get("crypto", reply)
    if has_keys and version.name in ("1.19", "1.19.2"):
        signed = b"1234" + proof["salt"].to_bytes(8, signed=True)
        keys.private.public_key().verify(proof["messageSignature"], signed, PKCS1v15(), SHA256())
    else:
        assert server_key.decrypt(proof["verifyToken"], PKCS1v15()) == b"1234"


def test_an_unusable_key_or_token_is_the_servers_mistake(server_key):
    not_rsa = der(ed25519.Ed25519PrivateKey.generate())
    for key, token in (b"junk", b"1234"), (not_rsa, b"1234"), (der(server_key), bytes(500)):
        request = {"serverId": "", "publicKey": key, "verifyToken": token}
        with pytest.raises(ProtocolError, match="public key"):
            exchange_keys(request, None, NEWEST.features)


def test_only_1_19_to_1_19_2_take_the_key_at_login(keys):
    sent = {version.name: login_key(keys, version.features) for version in VERSIONS}
    signatures = {name: key["signature"] for name, key in sent.items() if key}
    assert signatures == {"1.19": b"first", "1.19.2": b"second"}


@pytest.mark.peer
def test_signatures_are_those_of_minecraft_protocols_client(node, keys):
    pem = keys.private.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    requests, ours = [], []
    for version in map(by_name, ["1.19", "1.19.2", "1.19.3", "1.20.6", "26.1"]):
        signer = ChatSigner(version.features, PLAYER, keys)
        update = signer.start(online=True)
        messages, signatures = [], []
        for turn, text in enumerate(["done", '金锭 "x2" \\ 😀', "a b  c"]):
            seen = [chat(sender, 10 * turn + sender) for sender in (1, 2, 3, 1)[: 2 * turn]]
            for message in seen:
                signer.saw(message)
            packet = signer.command(f"msg Alex {text}", NOW_MS + turn, text)
            fields = through_wire(version, State.PLAY, *packet)
            (argument,) = fields["argumentSignatures"]
            assert argument["argumentName"] == "message"
            signatures.append(argument["signature"].hex())
            seen = [
                {"sender": str(message["senderUuid"]), "signature": message["signature"].hex()}
                for message in seen
            ]
            numbers = {key: str(fields[key]) for key in ("timestamp", "salt")}
            messages.append({"text": text, "seen": seen, **numbers})
        ours.append(signatures)
        session = update and str(through_wire(version, State.PLAY, *update)["sessionUUID"])
        request = {"version": version.name, "pem": pem.decode(), "player": str(PLAYER)}
        requests.append(request | {"session": session, "messages": messages})
    assert run_peer(node, "sign_messages.js", requests) == ours


@every_version
def test_unsigned_commands_use_the_packets_of_their_version(version):
    signer = ChatSigner(version.features, PLAYER, None)
    assert signer.start(online=True) is None
    whisper = signer.command("msg Alex hi", NOW_MS, "hi")
    login = signer.command("login word", NOW_MS)
    fields = through_wire(version, State.PLAY, *whisper)
    if version.number == 758:
        assert (whisper[0], fields) == ("chat", {"message": "/msg Alex hi"})
        return
    assert whisper[0] == ("chat_command_signed" if version.number >= 766 else "chat_command")
    assert (fields["command"], fields["argumentSignatures"]) == ("msg Alex hi", [])
    assert login[0] == "chat_command"
    assert through_wire(version, State.PLAY, *login)["command"] == "login word"


def test_keys_are_not_offered_to_a_server_in_offline_mode(keys):
    signer = ChatSigner(NEWEST.features, PLAYER, keys)
    assert signer.start(online=False) is None
    assert signer.command("msg Alex hi", NOW_MS, "hi")[1]["argumentSignatures"] == []


def test_a_new_login_starts_a_new_session_and_a_new_count(keys):
    signer = ChatSigner(NEWEST.features, PLAYER, keys)
    first = signer.start(online=True)[1]["sessionUUID"]
    signer.command("msg Alex hi", NOW_MS, "hi")
    signer.saw(chat(1, 1))
    second = signer.start(online=True)[1]["sessionUUID"]
    _, fields = signer.command("msg Alex hi", NOW_MS - 5000, "hi")
    assert first != second
    assert (fields["messageCount"], fields["timestamp"]) == (0, NOW_MS)
    signed = b"".join(
        [
            *(b"\0\0\0\1", PLAYER.bytes, second.bytes, b"\0\0\0\0", fields["salt"].to_bytes(8)),
            *((1_700_000_000).to_bytes(8), b"\0\0\0\2hi", b"\0\0\0\0"),
        ]
    )
    signature = fields["argumentSignatures"][0]["signature"]
    keys.private.public_key().verify(signature, signed, PKCS1v15(), SHA256())


@pytest.mark.parametrize("release", ["1.19.3", "1.20.6", "26.1"])
@pytest.mark.parametrize("talkative", [0.25, 0])
def test_the_servers_backlog_is_never_overdrawn_and_stays_short(release, talkative):
    version, rng = by_name(release), random.Random(1)
    signer, backlog = ChatSigner(version.features, PLAYER, None), 0

    def reported(packet):
        fields = through_wire(version, State.PLAY, *packet) if packet else {}
        return fields.get("count", fields.get("messageCount", 0))

    for number in range(1, 5000):
        backlog += 1 - reported(signer.saw(chat(number % 7, number)))
        # Neither a repeat nor an unsigned message counts.
        backlog -= reported(signer.saw(chat(number % 7, number)))
        backlog -= reported(signer.saw(chat(1, 1) | {"signature": None}))
        if rng.random() < talkative:
            backlog -= reported(signer.command("msg Alex hi", NOW_MS, rng.choice(["hi", None])))
        assert 0 <= backlog <= 64
    assert reported(signer.flush()) == backlog
    assert signer.flush() is None


def test_1_19_2_names_the_latest_message_of_the_last_five_senders():
    version = by_name("1.19.2")
    signer = ChatSigner(version.features, PLAYER, None)
    for number, sender in enumerate([1, 2, 3, 4, 5, 6, 4]):
        signer.saw(chat(sender, number))
    seen = through_wire(version, State.PLAY, *signer.flush())["previousMessages"]
    pairs = [(m["messageSender"].int, int.from_bytes(m["messageSignature"])) for m in seen]
    assert pairs == [(4, 6), (6, 5), (5, 4), (3, 2), (2, 1)]


def test_1_19_has_no_acknowledgements():
    signer = ChatSigner(by_name("1.19").features, PLAYER, None)
    assert not any(signer.saw(chat(1, number)) for number in range(100))
    assert signer.flush() is None

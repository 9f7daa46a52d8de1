"""Logging in, configuration, and being moved from world to world or server to server."""

from uuid import UUID

import pytest
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from twisted.internet.defer import Deferred, fail

from aiplayer.client.accounts import Account, offline
from aiplayer.client.address import Address
from aiplayer.client.events import Whisper
from aiplayer.client.options import Options
from aiplayer_protocol.nbt import Long
from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.geometry import Face
from aiplayer_world.physics import Controls
from tests.support.scripted import BOT_ID, OWNER, Scripted, logged

MOVES = ("position", "position_look", "look", "flying")


@pytest.mark.parametrize("version", [version.name for version in VERSIONS])
def test_joins_stands_and_changes_dimension(version):
    server = Scripted(version).join()
    overworld = server.world
    assert server.client.ready
    assert overworld.motion.position == (8.5, 64, 8.5)
    assert overworld.motion.on_ground
    assert (overworld.terrain.min_y, overworld.terrain.height) == (-64, 384)

    server.fill({36: server.slot("dirt", 3)})
    server.respawn("the_nether")
    nether = server.world
    assert not server.client.ready
    assert (nether.dimension, nether.terrain.min_y, nether.terrain.height) == ("the_nether", 0, 256)
    assert not nether.terrain.loaded(8, 8)
    assert (nether.tick, nether.inventory.counts()) == (overworld.tick, {"dirt": 3})
    server.place()
    assert server.client.ready


def test_the_offline_uuid_is_the_games():
    assert offline("nmptestbot").uuid == UUID("3591fdca-95ad-32a5-beb1-2a99402471c2")


def test_each_stage_of_a_join_has_a_name():
    server = Scripted()
    stages = [server.client.stage]
    for step in (server.accept, server.enter, lambda: server.teleport(8, 64, 8), server.place):
        step()
        stages.append(server.client.stage)
    assert stages == [
        "logging in",
        "configuration",
        "waiting for a position",
        "waiting for terrain",
        "playing",
    ]


@pytest.fixture(scope="module")
def server_key():
    return rsa.generate_private_key(65537, 1024)


def ask_for_encryption(server, key, authenticate=True):
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    request = {"serverId": "", "publicKey": public, "verifyToken": b"1234"}
    server.take()
    server.send("encryption_begin", **request, shouldAuthenticate=authenticate)


def finish_encrypted(server, key):
    [(_, reply)] = server.take()
    assert key.decrypt(reply["verifyToken"], padding.PKCS1v15()) == b"1234"
    server.connection.encrypt(key.decrypt(reply["sharedSecret"], padding.PKCS1v15()))
    assert server.join().client.ready


@pytest.mark.parametrize("version", ["1.18.2", "26.1"])
def test_a_lan_world_encrypts_with_no_account(version, server_key):
    server = Scripted(version)
    ask_for_encryption(server, server_key)
    finish_encrypted(server, server_key)


def test_the_reply_waits_for_the_session_service(server_key):
    joined = Deferred()
    server = Scripted(account=Account("Bot", UUID(int=1), lambda digest: joined))
    ask_for_encryption(server, server_key)
    assert server.take() == []
    assert "session service" in server.client.stage
    joined.callback(None)
    finish_encrypted(server, server_key)


def test_the_session_service_is_left_out_when_the_server_says_so(server_key):
    digests = []
    server = Scripted(account=Account("Bot", UUID(int=1), digests.append))
    ask_for_encryption(server, server_key, authenticate=False)
    finish_encrypted(server, server_key)
    assert digests == []


@pytest.mark.parametrize("permanent", [True, False])
def test_a_refusal_by_the_session_service_closes_with_its_words(server_key, permanent):
    error = RuntimeError("The token has expired.")
    error.permanent = permanent
    server = Scripted(account=Account("Bot", UUID(int=1), lambda digest: fail(error)))
    ask_for_encryption(server, server_key)
    [closed] = server.closings
    assert (closed.reason, closed.permanent) == ("The token has expired.", permanent)


def test_a_key_that_is_none_closes_with_the_cause():
    server = Scripted("1.20.1")
    server.send("encryption_begin", serverId="", publicKey=b"junk", verifyToken=b"1234")
    assert "public key" in server.closings[0].reason


def configuring(**options):
    server = Scripted(**options)
    server.accept()
    server.take()
    return server


def test_configuration_asks_for_packs_and_conduct():
    server = configuring(accept_conduct=True)
    core = {"namespace": "minecraft", "id": "core", "version": "26.1"}
    server.send("select_known_packs", packs=[core])
    assert server.take() == [("select_known_packs", {"packs": []})]
    for pack in (UUID(int=1), UUID(int=2)):
        server.send("add_resource_pack", uuid=pack, url="http://127.0.0.1/", hash="", forced=True)
        assert [f for _, f in server.take()] == [{"uuid": pack, "result": n} for n in (3, 4, 0)]
    with logged() as lines:
        server.send("code_of_conduct", contents="No griefing.\n\x1b[2JBe kind. {}")
    assert lines == ["The server's code of conduct: No griefing. [2JBe kind. {}"]
    assert server.names() == ["accept_code_of_conduct"]
    server.enter()
    server.place()
    assert server.client.ready


def test_a_code_of_conduct_is_not_accepted_unasked():
    server = configuring()
    server.send("code_of_conduct", contents="No bots.")
    assert server.take() == []
    assert server.closings[0].permanent
    assert "code of conduct" in server.closings[0].reason


def test_a_dialog_that_holds_the_join_is_named_as_unsupported():
    server = configuring()
    server.send("show_dialog", dialog={"type": "minecraft:notice", "title": "Log in"})
    assert "dialogs are not supported" in server.client.stage


def test_cookies_go_with_a_transfer():
    first = configuring(allow_transfer=True)
    first.send("cookie_request", cookie="a:ticket")
    assert first.take() == [("cookie_response", {"key": "a:ticket", "value": None})]
    first.send("store_cookie", key="a:ticket", value=b"42")
    first.send("store_cookie", key="a:huge", value=bytes(5121))
    first.send("transfer", host="127.0.0.1", port=25566)
    [closed] = first.closings
    assert (closed.transfer, closed.cookies) == (Address("127.0.0.1", 25566), {"a:ticket": b"42"})

    second = Scripted(cookies=closed.cookies, transferred=True)
    assert second.take("set_protocol")[0][1]["nextState"] == 3
    second.send("cookie_request", cookie="a:ticket")
    assert second.take() == [("cookie_response", {"key": "a:ticket", "value": b"42"})]


@pytest.mark.parametrize(("allowed", "port"), [(False, 25566), (True, 70000)])
def test_a_transfer_is_followed_only_if_allowed_and_sound(allowed, port):
    server = configuring(allow_transfer=allowed)
    server.send("transfer", host="127.0.0.1", port=port)
    [closed] = server.closings
    assert (closed.transfer, closed.permanent) == (None, True)
    assert f"127.0.0.1:{port}" in closed.reason


@pytest.mark.parametrize("version", ["1.20.2", "1.21.4", "26.1"])
def test_a_proxy_switches_servers_while_the_bot_walks_and_digs(version):
    server = Scripted(version).join()
    body, first = server.client.body, server.world
    server.spawn(20, "cow")
    server.send("open_window", windowId=3, inventoryType=0, windowTitle=server.text("Chest"))
    body.controls = Controls(forward=1)
    body.start_dig((8, 63, 8), Face.UP)
    server.tick(2)
    server.take()

    server.send("start_configuration")
    body.finish_dig((8, 63, 8), Face.UP)
    body.whisper("Owner", "still here")
    server.tick(30)
    assert server.names() == ["configuration_acknowledged"]
    assert (server.world, server.client.ready) == (None, False)

    server.dimensions = {"overworld": (-128, 512)}
    server.chat_types.reverse()
    server.enter()
    server.tick(30)
    second = server.world
    assert second is not first
    assert (second.terrain.min_y, second.terrain.height) == (-128, 512)
    assert (second.entities, second.players, second.inventory.open) == ({}, {}, None)
    assert not second.terrain.loaded(8, 8)
    assert [name for name in server.names() if name in (*MOVES, "chat_command")] == ["chat_command"]

    server.place()
    server.player_chat(OWNER, "Owner", "status")
    assert second.motion.position == (8.5, 64, 8.5)
    assert server.whispers == [Whisper("Owner", OWNER, "status", plugin=False)]


def test_player_loaded_follows_late_terrain_after_each_join_death_and_portal():
    server = Scripted("1.21.4")
    spawns = []
    server.client.events.spawned.append(lambda: spawns.append(server.world.dimension))
    server.accept()

    def die():
        server.send("update_health", health=0, food=20, foodSaturation=0)
        server.tick()
        server.send("unload_chunk", chunkX=0, chunkZ=0)
        server.respawn()

    for arrive in (server.enter, die, lambda: server.respawn("the_nether")):
        arrive()
        server.teleport(8.5, 64, 8.5)
        server.take()
        server.tick(6)
        assert set(server.names()) == {"tick_end"}
        assert (server.client.ready, server.world.motion.y) == (False, 64)
        server.chunk()
        server.tick(30)
        assert server.names().count("player_loaded") == 1
        assert (server.client.ready, server.world.motion.y) == (True, 64)
    assert spawns == ["overworld", "overworld", "the_nether"]


@pytest.mark.parametrize("message_first", [True, False])
def test_a_death_is_told_once_and_the_world_is_kept(message_first):
    server = Scripted().join()
    deaths, world = [], server.world
    server.client.events.died.append(deaths.append)
    packets = [
        ("death_combat_event", {"playerId": BOT_ID, "message": "Bot fell"}),
        ("update_health", {"health": 0, "food": 3, "foodSaturation": 0}),
    ]
    for name, fields in packets if message_first else reversed(packets):
        server.send(name, **fields)
    server.tick(30)
    assert (deaths, server.client.stage) == (["Bot fell"], "respawning")
    assert server.take("client_command", *MOVES) == [
        ("client_command", {"actionId": "perform_respawn"})
    ]
    server.respawn()
    server.place()
    assert server.world is world
    assert (server.client.ready, world.vitals.health) == (True, 20)


def test_heights_may_be_longs_as_pumpkin_sends_them():
    server = configuring()
    server.dimensions["overworld"] = (Long(-64), Long(384))
    server.enter()
    assert (server.world.terrain.min_y, server.world.terrain.height) == (-64, 384)


@pytest.mark.parametrize("extent", [(0, 2**30), (-7, 384), (0, 0), ("low", "high")])
def test_an_impossible_world_closes_with_the_cause(extent):
    server = configuring()
    server.dimensions["overworld"] = extent
    server.enter()
    assert "high" in server.closings[0].reason


@pytest.mark.parametrize(
    ("reason", "words", "permanent"),
    [
        ({"translate": "multiplayer.disconnect.not_whitelisted"}, "whitelist", True),
        ({"translate": "multiplayer.disconnect.banned.reason", "with": ["grief"]}, "grief", True),
        ({"translate": "multiplayer.disconnect.incompatible", "with": ["26.3"]}, "26.3", True),
        ({"translate": "multiplayer.disconnect.unverified_username"}, "logged-in account", True),
        ({"translate": "multiplayer.disconnect.server_full"}, "full", False),
        ("§cYou are not whitelisted on this server!", "You are not whitelisted", True),
        ({"text": "你已被封禁"}, "你已被封禁", True),
        ({"text": "Restarting,\nback soon"}, "Restarting, back soon", False),
        ({"text": ""}, "no reason", False),
    ],
)
def test_a_kick_is_put_into_words(reason, words, permanent):
    at_login, in_play = Scripted("1.20.1"), Scripted().join()
    at_login.send("disconnect", reason=at_login.text(reason))
    in_play.send("kick_disconnect", reason=reason)
    for server, stage in ((at_login, "logging in"), (in_play, "playing")):
        [closed] = server.closings
        assert words in closed.reason
        assert (closed.kicked, closed.permanent, closed.stage) == (True, permanent, stage)


@pytest.mark.parametrize(
    "reason",
    [
        {"translate": "multiplayer.disconnect.duplicate_login"},
        {"text": "§cYou logged in from another location."},
        {"text": "你的账号已在别处登录"},
    ],
)
def test_the_bot_gives_way_to_whoever_takes_its_place_but_not_to_its_own_ghost(reason):
    at_login, in_play = Scripted("1.20.1"), Scripted().join()
    at_login.send("disconnect", reason=at_login.text(reason))
    in_play.send("kick_disconnect", reason=reason)
    assert [server.closings[0].permanent for server in (at_login, in_play)] == [False, True]
    assert "Another client plays under this name" in in_play.closings[0].reason


def test_a_kick_at_login_is_json_on_every_version():
    server = Scripted("26.1")
    server.send("disconnect", reason='{"text": "Closed for lunch"}')
    assert server.closings[0].reason == "Closed for lunch"


def test_nothing_is_sent_after_leaving():
    server = Scripted().join()
    server.client.leave()
    server.client.body.swing()
    server.tick(25)
    assert server.take() == []
    assert not server.client.ready
    assert [closed.kicked for closed in server.closings] == [False]


def test_the_tap_sees_packets_that_nobody_reads():
    frames = []
    server = Scripted(tap=frames.append).join()
    server.send("update_view_position", chunkX=0, chunkZ=0)
    assert (frames[0].name, frames[-1].name) == ("success", "update_view_position")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"view_distance": 200}, "view distance"),
        ({"password": "two words"}, "no space"),
        ({"plugin_formats": ("esentials",)}, "not essentials, cmi"),
        ({"plugin_formats": ("(?P<sender>",)}, "not a valid pattern"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        Options(**options)
    assert "two words" not in str(refusal.value)

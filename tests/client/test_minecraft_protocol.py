"""The client against npm minecraft-protocol as the server, on every protocol."""

import json
import subprocess
from uuid import UUID

import httpx
import pytest
from cryptography.hazmat.primitives.serialization import load_der_private_key
from pytest_twisted import ensureDeferred
from twisted.internet.defer import succeed
from twisted.internet.threads import deferToThread

from aiplayer.client.accounts import Account, offline
from aiplayer.client.body import Click
from aiplayer.client.password import SETTLE_TICKS
from aiplayer_protocol.keys import ChatKeys
from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.geometry import Face
from aiplayer_world.physics import Controls
from tests.conftest import PEERS
from tests.support.visits import Visit

pytestmark = pytest.mark.peer

SPOKEN = [version for version in VERSIONS if version.number <= 775]  # by minecraft-protocol
COMMON = "pong keep_alive resource_pack_receive"
# By state: the first and last protocols, and the packets that the client sends on those.
EXPECTED = {
    "handshaking": [(758, 775, "set_protocol")],
    "login": [
        (758, 775, "login_start login_plugin_response encryption_begin"),
        (764, 775, "login_acknowledged"),
        (766, 775, "cookie_response"),
    ],
    "configuration": [
        (764, 775, f"{COMMON} settings custom_payload finish_configuration"),
        (766, 775, "cookie_response select_known_packs"),
        (773, 775, "accept_code_of_conduct"),
    ],
    "play": [
        (758, 775, f"{COMMON} teleport_confirm position position_look look flying entity_action"),
        (758, 775, "held_item_slot arm_animation block_dig block_place use_item"),
        (758, 775, "window_click enchant_item close_window client_command use_entity"),
        (758, 758, "chat"),
        (758, 763, "settings custom_payload"),
        (759, 775, "chat_command"),
        (760, 775, "message_acknowledgement"),
        (761, 775, "chat_session_update"),
        (764, 775, "chunk_batch_received configuration_acknowledged"),
        (766, 775, "cookie_response chat_command_signed"),
        (768, 775, "tick_end player_input"),
        (769, 775, "player_loaded"),
        (775, 775, "attack"),
    ],
}


class Peer:
    def __init__(self, process):
        self._process = process
        self._greeting = self.read()
        self._ports = {}

    def read(self):
        return json.loads(self._process.stdout.readline())

    def port(self, version):
        if version not in self._ports:
            print(version.name, file=self._process.stdin, flush=True)
            self._ports[version] = self.read()["port"]
        return self._ports[version]

    def account(self):
        issued = self._greeting["certificate"]
        private, public, *signatures = (
            bytes.fromhex(issued[key]) for key in ("private", "public", "signature", "signature_v2")
        )
        keys = ChatKeys(load_der_private_key(private, None), public, issued["expires"], *signatures)
        url = f"http://127.0.0.1:{self._greeting['sessionPort']}/join"

        def join(digest):
            return deferToThread(httpx.post, url, params={"serverId": digest}, trust_env=False)

        return Account("Online", UUID(self._greeting["profile"]), join, keys)


@pytest.fixture(scope="module")
def peer(node):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [node, "join_server.js"], cwd=PEERS, encoding="utf-8", **pipes
    ) as process:
        yield Peer(process)


def act_in_every_way(visit):
    body = visit.client.body
    body.look(90, 30)
    visit.tick()
    for controls in (Controls(forward=1, sprint=True), Controls(sneak=True)):
        body.controls = controls
        visit.tick(3)
    body.select(3)
    body.swing()
    body.start_dig((8, 63, -9), Face.UP)
    body.abort_dig((8, 63, -9))
    body.finish_dig((8, 63, -9), Face.UP)
    body.use_on_block((7, 63, 8), Face.WEST, (7.0, 63.5, 8.25))
    body.use_item()
    body.release_item()
    body.attack(9)
    body.use_on_entity(9)
    body.wake()
    body.press_button(5)
    body.drop_held(whole=False)
    body.click(39, 1, Click.PICKUP)
    body.close_window()


async def play(peer, version, account):
    """The whole visit. Gives what the library read, by state and name."""
    visit = Visit(version, account, peer.port(version), accept_conduct=True, password="hunter2")
    await visit.connect()
    try:
        await visit.until(lambda: visit.whispers)
        visit.tick(SETTLE_TICKS + 1)
        assert visit.client.ready
        assert visit.client.world.motion.position == (8.5, 64, 8.5)
        assert visit.client.world.inventory.counts() == {"dirt": 5}
        assert [(w.sender, w.text) for w in visit.whispers] == [("Owner", "帮我挖两块金锭")]
        visit.client.body.whisper("Owner", "好的 🙂")
        visit.client.body.whisper("Owner", 'on my "way"')
        act_in_every_way(visit)
        await visit.until(lambda: "update_health" in visit.seen)
        visit.tick()
        await visit.until(lambda: visit.closings)
    finally:
        visit.client.leave()
        report = await deferToThread(peer.read)
    assert visit.closings[0].reason == "The server closed"
    assert report["faults"] == []
    return report


def sent(report, *names):
    return [packet["fields"] for packet in report["packets"] if packet["name"] in names]


def commands(report):
    lines = sent(report, "chat", "chat_command", "chat_command_signed")
    return [line.get("command") or line["message"].removeprefix("/") for line in lines]


@pytest.mark.parametrize("version", SPOKEN, ids=lambda version: version.name)
@ensureDeferred
async def test_an_offline_player_takes_a_whisper_and_answers(peer, version):
    report = await play(peer, version, offline("Offline"))
    assert commands(report) == ["login hunter2", "msg Owner 好的 🙂", 'msg Owner on my "way"']
    assert report["signatures"] == []

    digs = sent(report, "block_dig")
    assert [dig["status"] for dig in digs] == [0, 1, 2, 5, 4]
    assert (digs[0]["location"], digs[0]["face"]) == ({"x": 8, "y": 63, "z": -9}, 1)
    [place] = sent(report, "block_place")
    assert [place[key] for key in ("direction", "cursorX", "cursorY", "cursorZ")] == [
        4,
        0,
        0.5,
        0.25,
    ]
    [click] = sent(report, "window_click")
    assert [click[key] for key in ("stateId", "slot", "mouseButton", "mode")] == [-1, 39, 1, 0]
    assert sent(report, "entity_action")[0]["actionId"] == "start_sprinting"
    assert sent(report, "entity_action")[-1]["actionId"] in ("stop_sleeping", "leave_bed")
    assert sent(report, "enchant_item") == [{"windowId": 0, "enchantment": 5}]
    uses = [
        (use["target"], use.get("mouse"), use.get("hand")) for use in sent(report, "use_entity")
    ]
    older = [(9, 1, None), (9, 2, 0), (9, 0, 0)]
    assert uses == (older if version.number < 775 else [(9, None, "main_hand")])


@pytest.mark.parametrize("version", SPOKEN, ids=lambda version: version.name)
@ensureDeferred
async def test_a_signed_in_player_encrypts_signs_and_sends_every_kind_of_packet(peer, version):
    report = await play(peer, version, peer.account())
    assert commands(report) == ["login hunter2", "msg Owner 好的 🙂", 'msg Owner on my "way"']
    assert report["signatures"] == ([True, True] if version.number >= 759 else [])
    assert {(packet["state"], packet["name"]) for packet in report["packets"]} == {
        (state, name)
        for state, rows in EXPECTED.items()
        for first, last, names in rows
        for name in names.split()
        if first <= version.number <= last
    }


@ensureDeferred
async def test_an_account_that_the_session_service_does_not_know_is_refused_for_good(peer):
    account = Account("Online", UUID(int=1), join=lambda digest: succeed(None))
    visit = Visit(SPOKEN[-1], account, peer.port(SPOKEN[-1]))
    await visit.connect()
    await visit.until(lambda: visit.closings)
    await deferToThread(peer.read)
    [closed] = visit.closings
    assert (closed.reason, closed.kicked, closed.permanent) == ("Failed to verify username!", 1, 1)

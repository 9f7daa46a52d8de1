"""`aiplayer join` on 26.2, judged by a server whose packet code and game data are not ours."""

import math
import socket

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.releases import catalogue
from aiplayer_protocol.framing import Framing
from tests.support.learned import learned
from tests.support.minestom import FAR, PLACED, minestom, run_errands
from tests.support.processes import until
from tests.support.replay import blocks_in, replay

pytestmark = pytest.mark.peer

# Id, protocol 776, the host "x", port 0, and the wish for a status.
HANDSHAKE = bytes.fromhex("00 8806 0178 0000 01")


@pytest.fixture(params=["built in", "learned"])
def learned_version(request, tmp_path):
    """None, or the version in the bot's data folder that sets the built-in one aside."""
    if request.param == "built in":
        return None
    version = learned(request.getfixturevalue("shared"), "26.2")
    catalogue.store(version, tmp_path)
    return version


async def complains_of(server, packet, words):
    with socket.create_connection((server.address.host, server.address.port)) as connection:
        connection.sendall(Framing().frame(packet))
        return await until(lambda: words in "\n".join(server.complaints))


@ensureDeferred
async def test_whispered_errands_are_done_and_every_packet_is_read(java, learned_version, tmp_path):
    recording = tmp_path / "visit.gz"
    async with minestom(java) as server:
        report, heard, log = await run_errands(server, tmp_path, "--record", recording)
        assert server.complaints == []
        # Its silence means something only if it does speak up.
        assert await complains_of(server, HANDSHAKE + b"\0", "not fully read")
        assert await complains_of(server, HANDSHAKE[:-1], "failed to read packet")

    assert "(Minecraft 26.2)" in log
    assert ("untested on 26.2" in log) == (learned_version is not None)
    assert "Skipped a packet" not in log
    assert any(whisper.startswith("Delivered 2 dirt") for whisper in heard)

    bot, alice = report["players"]["Bot"], report["players"]["Alice"]
    assert set(report["deeds"]) >= {
        *("Bot dug grass_block", "Bot collected dirt", "Bot threw dirt", "Alice collected dirt"),
        *("Bot placed cinnabar", "Bot hit cow", "Bot ate bread"),
    }
    assert alice["inventory"] == {"dirt": 2}
    assert report["chest"] == {"cinnabar": 19, "iron_shovel": 1}
    assert blocks_in(report["blocks"])[PLACED] == "cinnabar"
    assert (bot["food"], bot["inventory"]) == (12 + 5, {"sulfur_cube_bucket": 1})
    assert math.dist(bot["position"], FAR) < 3
    assert math.dist(bot["position"], report["walked_from"]) >= 30

    frames = []
    [client] = replay(recording, version=learned_version, tap=frames.append)
    assert {"teams", "world_particles"} < {frame.name for frame in frames}
    for frame in frames:
        frame.fields()  # also those that the bot passes over; it raises at a byte left over
    assert client.world.inventory.counts() == bot["inventory"]

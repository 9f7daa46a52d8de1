"""Plays a recording to a Client, cut at random places as TCP might cut it."""

import json
import random
import zlib
from itertools import product

from twisted.internet.testing import StringTransport

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.options import Options
from aiplayer_protocol.framing import Framing
from aiplayer_protocol.versions import by_number

# Mostly a few bytes, which splits lengths and ids; sometimes several packets at once.
PIECE_SIZES = (*range(1, 10), 100, 1460, 16384)


def read_recording(path):
    """Each connection's JSON, then its packets. A file cut short ends at its last whole entry."""
    inflated = zlib.decompressobj(wbits=31).decompress(path.read_bytes())
    header, _, data = inflated.partition(b"\n")
    assert header == b"aiplayer recording 1", f"{path} is not a recording of this format"
    at = 0
    while (end := at + 5 + int.from_bytes(data[at + 1 : at + 5])) <= len(data):
        body = data[at + 5 : end]
        yield json.loads(body) if data[at : at + 1] == b"C" else body
        at = end


def replay(path, seed=0, version=None, **options):
    """One Client for each connection in the recording, after all of its packets.

    No tick is run, so each stands where the server last put it. A learned `version` has to be
    given; the `options` are the Client's.
    """
    rng, streams = random.Random(seed), []
    for entry in read_recording(path):
        if isinstance(entry, dict):
            streams.append((entry, bytearray()))
        else:
            streams[-1][1].extend(Framing().frame(entry))
    return [_feed(_client(start, version, options), stream, rng) for start, stream in streams]


def blocks_in(box):
    """A server's report of a box: runs of one name, x changing fastest and y slowest."""
    x, y, z = (range(low, low + size) for low, size in zip(box["low"], box["size"], strict=True))
    names = [name for name, length in box["runs"] for _ in range(length)]
    return {(x, y, z): name for (y, z, x), name in zip(product(y, z, x), names, strict=True)}


def _client(start, version, options):
    version = version or by_number(start["protocol"])
    return Client(version, offline(start["name"]), Address("localhost"), Options(**options))


def _feed(client, stream, rng):
    client.makeConnection(StringTransport())
    start = 0
    while start < len(stream):
        end = start + rng.choice(PIECE_SIZES)
        client.dataReceived(bytes(stream[start:end]))
        start = end
    return client

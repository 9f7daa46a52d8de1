"""Plays a recording to a Client, cut at random places as TCP might cut it."""

import random

from twisted.internet.testing import StringTransport

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.net.recording import Visit, read_recording
from protocol.framing import Framing
from protocol.versions import by_number

# Mostly a few bytes, which splits lengths and ids; sometimes several packets at once.
PIECE_SIZES = (*range(1, 10), 100, 1460, 16384)


def replay(path, seed=0):
    """One Client for each connection in the recording, after all of its packets.

    No tick is run, so each stands where the server last put it.
    """
    rng, streams = random.Random(seed), []
    for entry in read_recording(path):
        if isinstance(entry, Visit):
            streams.append((entry, bytearray()))
        else:
            streams[-1][1].extend(Framing().frame(entry))
    return [_feed(visit, stream, rng) for visit, stream in streams]


def _feed(visit, stream, rng):
    client = Client(by_number(visit.protocol), offline(visit.name), Address("localhost"))
    client.makeConnection(StringTransport())
    start = 0
    while start < len(stream):
        end = start + rng.choice(PIECE_SIZES)
        client.dataReceived(bytes(stream[start:end]))
        start = end
    return client

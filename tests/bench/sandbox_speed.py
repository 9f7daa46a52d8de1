"""What the sandbox costs in CPU time. Run: python -m tests.bench.sandbox_speed"""

import platform
import time
from collections import Counter

from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.view.chunks import chunk_packet
from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.practice import Practice

TICKS = 4000


def timed(function, spent, key):
    def wrapper(*arguments):
        start = time.process_time()
        function(*arguments)
        spent[key] += time.process_time() - start

    return wrapper


def join(version, **options):
    land = GeneratedLand(1, load(by_name(version).number))
    practice = Practice(version=version, land=land, strict=True, view_distance=8, **options)
    practice.run(60)
    return practice


def pace(version):
    """A client that runs and jumps in a small square, once its view is loaded."""
    start, spent = time.process_time(), Counter()
    practice = join(version)
    joining = time.process_time() - start
    sandbox = practice.sandbox
    session = practice.links[practice.client]._server
    sandbox.tick = timed(sandbox.tick, spent, "tick")
    session.dataReceived = timed(session.dataReceived, spent, "packets")
    for leg in range(TICKS // 10):
        practice.hold(10, yaw=leg % 4 * 90, forward=1, sprint=True, jump=leg % 3 == 0)
    tick, packets = (1000 * spent[key] / TICKS for key in ("tick", "packets"))
    print(f"{version}: join {joining:.1f} s; a tick {tick:.2f} ms, its packets {packets:.2f} ms")


def encoding(mode):
    practice = join("26.1", anti_xray=mode)
    version, columns = practice.version, list(practice.world.terrain.columns)
    start = time.process_time()
    for column in columns:
        fields = chunk_packet(practice.sandbox.level, column, version.features)
        codec(version).encode(State.PLAY, Direction.TO_CLIENT, "map_chunk", fields)
    each = 1000 * (time.process_time() - start) / len(columns)
    print(f"anti-xray {mode}: {each:.1f} ms for each of {len(columns)} columns")


if __name__ == "__main__":
    print(platform.platform(), platform.python_version())
    for name in ("26.1", "1.20.1"):
        pace(name)
    for anti_xray in (0, 1, 2):
        encoding(anti_xray)

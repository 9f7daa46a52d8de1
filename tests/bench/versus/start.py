"""Time to spawn, and memory, of each bot's real process on the sandbox, seen from outside."""

import compileall
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.versus.row import Row, faster, figure
from tests.conftest import PEERS, SHARED, TESTS
from tests.support.walks import VERSION

WORLD, SPAWN = "forest-taiga-1.18.1", "-81,-50"
VIEW_DISTANCE = 8
ROUNDS = 7
ORDER = "帮我挖两块金锭"
MEMORY_SHARE = 0.75
# Node hands memory back some seconds after its work, and the peer should have that chance.
QUIET_S = 10
CHUNK_BYTES_A_SECOND = 5000  # more than all other packets of an idle bot


def rows():
    for package in ("aiplayer", "pathfinding", "protocol", "world"):
        compileall.compile_dir(TESTS.parent / package, quiet=1)  # as pip does
    with TemporaryDirectory() as folder, server(folder) as port:
        yield spawn_row("version detected", folder, port, None)
        yield spawn_row("version given", folder, port, VERSION.name)
        yield from memory_rows(folder, port)


def spawn_row(how, folder, port, version):
    def seconds(bot):
        began = time.perf_counter()
        with bot(folder, port, version):
            return time.perf_counter() - began

    _warm_up, *rounds = [(seconds(ours), seconds(peer)) for _ in range(ROUNDS + 1)]
    medians = map(median, zip(*rounds, strict=True))
    return faster(f"Process start to spawned, {how}", *medians, times=1)


def memory_rows(folder, port):
    with Relay(port) as to_peer, peer(folder, to_peer.port) as process:
        to_peer.wait_for_quiet()
        theirs = resident_mib(process)
    with Relay(port) as to_us, ours(folder, to_us.port) as process:
        to_us.wait_for_quiet()
        if to_us.passed < 0.95 * to_peer.passed:
            raise RuntimeError(f"we were sent {to_us.passed} bytes, and the peer {to_peer.passed}")
        idle = resident_mib(process)
        print(ORDER, file=process.stdin, flush=True)
        read_until(process, r"^\[x\]")
        working = resident_mib(process)
    yield memory_row(f"Memory, idle at view distance {VIEW_DISTANCE}", idle, theirs)
    yield memory_row("Memory after the gold order's first step (the peer idle)", working, theirs)


def memory_row(measure, mib, peer_mib):
    shown, target = f"{figure(mib, 'MiB')} ({mib / peer_mib:.2f})", f"at most {MEMORY_SHARE} of it"
    return Row(measure, shown, figure(peer_mib, "MiB"), target, mib <= MEMORY_SHARE * peer_mib)


def resident_mib(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


@contextmanager
def server(folder):
    land = "--world", SHARED / "worlds" / WORLD, f"--spawn={SPAWN}"
    command = aiplayer(
        folder, "sandbox", "--strict", "--port", 0, "--mc-version", VERSION.name, *land
    )
    with running(command, folder) as process:
        yield int(read_until(process, r"listening on .*:(\d+)")[1])


def ours(folder, port, version=None):
    """It says "Joined" once it stands on terrain, which is later than the peer's `spawn`."""
    choice = ("--mc-version", version) if version else ()
    return joined(aiplayer(folder, "join", f"127.0.0.1:{port}", *choice), folder)


def peer(folder, port, version=None):
    choice = (version,) if version else ()
    return joined(["node", PEERS / "mineflayer_idles.js", port, VIEW_DISTANCE, *choice], folder)


def aiplayer(folder, *arguments):
    return [sys.executable, "-m", "aiplayer", *arguments, "--data-dir", folder]


@contextmanager
def joined(command, folder):
    with running(command, folder) as process:
        read_until(process, "^Joined")
        yield process


@contextmanager
def running(command, folder):
    settings = ("AIPLAYER_", "DEEPSEEK_")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(settings)}
    environment |= {"AIPLAYER_VIEW_DISTANCE": str(VIEW_DISTANCE), "PYTHONUTF8": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    words = [str(word) for word in command]
    with subprocess.Popen(words, cwd=folder, env=environment, encoding="utf-8", **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def read_until(process, pattern):
    said = ""
    for line in process.stdout:
        if found := re.search(pattern, line):
            return found
        said += line
    raise ChildProcessError(f"{process.args} ended without saying {pattern!r}:\n{said}")


class Relay:
    """Stands before the server, to see when a bot has all its chunks, and that both get as many."""

    def __init__(self, server_port):
        self._door = socket.create_server(("127.0.0.1", 0))
        self._server = ("127.0.0.1", server_port)
        self.port = self._door.getsockname()[1]
        self.passed = 0  # bytes

    def __enter__(self):
        threading.Thread(target=self._admit, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._door.close()

    def wait_for_quiet(self):
        quiet_s = 0
        while quiet_s < QUIET_S:
            before = self.passed
            time.sleep(1)
            quiet_s = quiet_s + 1 if self.passed - before < CHUNK_BYTES_A_SECOND else 0

    def _admit(self):
        with suppress(OSError):
            while True:
                bot, server = self._door.accept()[0], socket.create_connection(self._server)
                for ends in (bot, server), (server, bot):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self.passed += len(data)
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

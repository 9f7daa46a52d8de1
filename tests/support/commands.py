"""Running the `aiplayer` command to its end."""

import atexit
import os
import socket
import subprocess
import sys
from functools import cache


@cache
def _held_port(kind):
    """A loopback port that is this process's, and where nothing answers."""
    held = socket.socket(type=kind)
    held.bind(("127.0.0.1", 0))
    atexit.register(held.close)
    return held.getsockname()[1]


def only_loopback():
    """Settings in place of the defaults that would reach Mojang and the LAN."""
    return {
        "AIPLAYER_VERSION_MANIFEST_URL": f"http://127.0.0.1:{_held_port(socket.SOCK_STREAM)}/",
        "AIPLAYER_LAN_ADDRESS": f"127.0.0.1:{_held_port(socket.SOCK_DGRAM)}",
    }


def clean_environment():
    """This process's, without the machine's own settings and keys."""
    ours = ("AIPLAYER_", "DEEPSEEK_", "RCON_")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return kept | only_loopback()


def run(folder, *arguments, typed=b"", encoding="utf-8", **environment):
    result = subprocess.run(
        [sys.executable, "-m", "aiplayer", *map(str, arguments), "--data-dir", folder],
        cwd=folder,
        env={**clean_environment(), "PYTHONIOENCODING": encoding, **environment},
        input=typed,
        capture_output=True,
        timeout=600,
    )
    result.stdout, result.stderr = result.stdout.decode(encoding), result.stderr.decode(encoding)
    return result


def assert_refused(result, words, status=2):
    (line,) = result.stderr.splitlines()
    assert words in line
    assert (result.returncode, result.stdout) == (status, "")

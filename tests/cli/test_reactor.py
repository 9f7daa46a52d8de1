import subprocess
import sys

import pytest

PROGRAM = """
import asyncio, signal, sys, typer
from twisted.internet.defer import Deferred
from aiplayer.bridge import from_asyncio
from aiplayer.cli.exits import ExitStatus
from aiplayer.cli.exits import fail
from aiplayer.cli.reactor import run_reactor

asked_to_stop = Deferred()

async def request():
    try:
        signal.raise_signal(signal.SIGINT)
        await asyncio.Event().wait()
    finally:
        print("cleaned up")

async def waiting(reactor):
    await from_asyncio(request())

async def gentle(reactor):
    from_asyncio(request()).addErrback(lambda _: None)
    return await asked_to_stop

async def failing(reactor):
    fail("no way in", ExitStatus.CANNOT_JOIN)

def command(case: str):
    stop = (lambda: asked_to_stop.callback("left")) if case == "gentle" else None
    print(run_reactor(globals()[case], stop))

typer.run(command)
"""


@pytest.mark.parametrize(
    ("case", "status", "out", "err"),
    [
        ("waiting", 130, "cleaned up\n", ""),
        ("gentle", 0, "cleaned up\nleft\n", ""),
        ("failing", 3, "", "aiplayer: no way in\n"),
    ],
)
def test_the_reactor_stops_cleanly(case, status, out, err):
    command = [sys.executable, "-c", PROGRAM, case]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (status, out, err)

"""Fixtures for the outside data and the peers, which not every machine has."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from uuid import uuid4

import pytest

if sys.platform == "win32":  # pytest-twisted takes the default loop, which Twisted refuses there
    asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())

TESTS = Path(__file__).parent
SHARED = TESTS.parent.parent / "shared" / "data"
PEERS = TESTS / "peers"
MINESTOM = PEERS / "minestom"
MINESTOM_JARS = MINESTOM / "target" / "dependency"


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path_factory):
    """No test reads or writes the user's data folder, calls a model with the user's key, listens
    on the LAN or downloads from Mojang.
    """
    from tests.support.commands import only_loopback

    for name in list(os.environ):
        if name.startswith(("DEEPSEEK_", "AIPLAYER_")) and name != "AIPLAYER_REQUIRE_PEERS":
            monkeypatch.delenv(name)
    monkeypatch.setenv("AIPLAYER_DATA_DIR", str(tmp_path_factory.getbasetemp() / uuid4().hex))
    for name, value in only_loopback().items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def minds(tmp_path):
    """Makes whole bots, whose memory and records are all in `tmp_path`."""
    from tests.support.rehearsals import mind_in

    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(closing(mind_in(tmp_path, **settings)))


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data beside the checkout."""
    if not SHARED.is_dir():
        _lacks("the outside data in ../shared/data is absent")
    return SHARED


@pytest.fixture(scope="session")
def node():
    """The Node executable, for the scripts in tests/peers."""
    executable = shutil.which("node")
    if executable is None or not (PEERS / "node_modules").is_dir():
        _lacks("needs Node 22 and `npm ci` in tests/peers")
    return executable


@pytest.fixture(scope="session")
def java():
    """The Java executable, for the program in tests/peers/minestom."""
    executable = shutil.which("java")
    if executable is None or not MINESTOM_JARS.is_dir() or _java_release(executable) < 25:
        _lacks("needs JDK 25 on the PATH and `mvn -q -f tests/peers/minestom`")
    return executable


def _java_release(executable):
    said = subprocess.run([executable, "--version"], capture_output=True).stdout
    return int(number[0]) if (number := re.search(rb"\d+", said)) else 0


def _lacks(advice):
    """In CI, a check that cannot run is a failure."""
    (pytest.fail if os.environ.get("AIPLAYER_REQUIRE_PEERS") else pytest.skip)(advice)

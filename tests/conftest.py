"""Fixtures for the outside data and the Node peers, which not every machine has."""

import os
import shutil
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
SHARED = TESTS.parent.parent / "shared" / "data"
PEERS = TESTS / "peers"


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the outside data in ../shared/data is absent")
    return SHARED


@pytest.fixture(scope="session")
def node():
    """The Node executable, for the scripts in tests/peers."""
    executable = shutil.which("node")
    if executable is None or not (PEERS / "node_modules").is_dir():
        missing = pytest.fail if os.environ.get("AIPLAYER_REQUIRE_PEERS") else pytest.skip
        missing("needs Node 22 and `npm ci` in tests/peers")
    return executable

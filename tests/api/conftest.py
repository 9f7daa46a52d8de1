import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from aiplayer.api import setup
from tests.support.woods import land_with

HUT = {(x, y, 9): "oak_planks" for x in range(9, 12) for y in (64, 65)}


@pytest.fixture
def run(monkeypatch):
    """`asyncio.run`, off the thread that has the tests' reactor. Practice worlds are drawn."""
    land = land_with(HUT | {(-3, 63, 0): "dirt"})
    monkeypatch.setattr(setup, "GeneratedLand", lambda *_: land)
    with ThreadPoolExecutor(1) as thread:
        yield lambda main: thread.submit(asyncio.run, asyncio.wait_for(main, 120)).result()

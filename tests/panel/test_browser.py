"""Headless Chromium on the panel of a real `aiplayer demo`."""

import json
import os
import shutil
import signal

import pytest
from pytest_twisted import ensureDeferred

from tests.conftest import PEERS
from tests.support.processes import Process, aiplayer

MARKUP = "<u>x</u><img src=/made onerror=alert(1)><script>alert(2)</script>"


@pytest.fixture
def chromium():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    missing = pytest.fail if os.environ.get("AIPLAYER_REQUIRE_PEERS") else pytest.skip
    return next(found, None) or missing("needs Chromium on the PATH")


@pytest.mark.peer
@ensureDeferred
async def test_an_owner_orders_watches_and_stops(node, chromium, tmp_path):
    gifts = "--give", "diamond:3", "--give", "oak_log:8"
    with aiplayer("demo", MARKUP, "--panel", 0, *gifts, folder=tmp_path) as demo:
        url, origin, token = (await demo.says(r"(http://127\.0\.0\.1:\d+/)\?token=(\S+)")).group(
            0, 1, 2
        )
        with Process(node, PEERS / "use_panel.js", chromium, url, MARKUP) as browser:
            await browser.says("waiting for the end", seconds=240)
            demo.signal(signal.SIGTERM)
            assert await browser.status() == 0, browser.err
        await demo.status()
    seen = json.loads(browser.out[-1])

    assert 0 < seen["progress"] < 1
    assert seen["steps"][-2:] == ["craft 1 iron pickaxe", "bring 1 iron pickaxe"]
    assert "stopped by an owner" in seen["why"]
    states = [json.loads(path.read_bytes()) for path in sorted(tmp_path.glob("runs/*/state.json"))]
    assert [(state["outcome"], state["delivered"]) for state in states] == [
        ("done", {"diamond": 1}),
        ("stopped", {}),
    ]
    assert min(seen["colours"]) > 50

    assert seen["heard"][-1] == MARKUP
    assert (seen["made"], seen["errors"], seen["cost"]) == (0, [], "$0.0010")
    assert [each for each in seen["requests"] if not each.startswith(origin)] == []

    assert seen["chinese"] == ["状态", "位置", "召回", "停止"]
    assert seen["switched"] == ["Status", "Location", "Recall", "Stop"]
    assert (seen["width"], seen["usable"]) == (360, 0)

    assert not any("Traceback" in line for line in demo.err)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if token.encode() in path.read_bytes()] == []

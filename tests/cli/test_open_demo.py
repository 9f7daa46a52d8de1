"""When a demo with a panel ends."""

import json
import socket

from tests.support.commands import assert_refused

STICKS = "demo", "give me a stick", "--give=stick:1", "--panel=0"


def test_it_stays_open_after_its_order_until_the_minutes_are_up(command, tmp_path):
    result = command(*STICKS, "--minutes=0.1")
    verdict, figures = result.stdout.splitlines()
    assert (result.returncode, verdict) == (0, "Done. The owner holds 1 stick.")
    assert figures.startswith("Game time 0:06")
    token = result.stderr.splitlines()[0].rpartition("token=")[2]
    assert token and not any(token.encode() in log.read_bytes() for log in tmp_path.rglob("*.log"))


def test_with_json_it_ends_with_its_order(command):
    report = json.loads(command(*STICKS, "--json").stdout)
    assert report["delivered"] == {"stick": 1} and report["ticks"] < 200


def test_a_port_in_use_is_a_usage_error(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(command("demo", "--panel", port), str(port))

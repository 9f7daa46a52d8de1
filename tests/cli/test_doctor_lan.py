"""`aiplayer doctor` with no address."""

import json

from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import DEFAULT
from tests.support.lan import Lan
from tests.support.loopback import run_command
from tests.support.woods import land_with


async def test_it_checks_the_world_that_is_open_to_lan(tmp_path):
    lan = Lan()
    with lan.opened("Owner - New World", Sandbox(DEFAULT, land_with({}), view_distance=2)) as port:
        result = await run_command("doctor", "--json", folder=tmp_path, environment=lan.environment)
    checks = {check["stage"]: check for check in json.loads(result.stdout)["checks"]}
    assert (result.returncode, checks["login"]["ok"]) == (0, True)
    assert f"127.0.0.1:{port}" in checks["LAN"]["detail"]


async def test_with_none_open_it_says_so_without_waiting(tmp_path):
    result = await run_command("doctor", folder=tmp_path, environment=Lan().environment)
    assert result.returncode == 3
    assert result.stdout.startswith("FAILED LAN         There is no sign of a world opened to LAN")

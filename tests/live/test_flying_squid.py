"""`aiplayer join` on a server that we did not write, in real time."""

import json

import pytest
from pytest_twisted import ensureDeferred

from tests.support.processes import aiplayer
from tests.support.squid import flying_squid

pytestmark = pytest.mark.peer


@pytest.mark.parametrize("version", ["1.18.2", "1.19.2", "1.20.1", "1.20.4", "1.21.4"])
@ensureDeferred
async def test_three_dirt_end_up_in_the_servers_own_inventory(node, version, tmp_path):
    order = "--name", "Bot", "--do", "get 3 dirt", "--minutes", 1, "--json", "-v"
    async with flying_squid(node, version) as server:
        with aiplayer("join", server.address, *order, folder=tmp_path) as bot:
            assert await bot.status() == 0, "\n".join(bot.err)
        report = await server.report()
    assert report["inventory"] == {"dirt": 3}, "\n".join(bot.err)
    assert json.loads("\n".join(bot.out))["inventory"] == {"dirt": 3}
    assert f"(Minecraft {version})" in bot.err[0]

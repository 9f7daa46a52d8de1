"""flying-squid, a Minecraft server in JavaScript, on a loopback port."""

import json
from contextlib import asynccontextmanager

from tests.conftest import PEERS
from tests.support.processes import Process


class Squid:
    def __init__(self, process, port):
        self._process = process
        self.address = f"127.0.0.1:{port}"

    async def report(self):
        """The server's own view as the player left: `inventory`, and the `blocks` around."""
        return json.loads((await self._process.says("^report (.+)"))[1])


@asynccontextmanager
async def flying_squid(node, version):
    with Process(node, "squid_server.js", version, cwd=PEERS) as process:
        yield Squid(process, (await process.says(r"^port (\d+)"))[1])

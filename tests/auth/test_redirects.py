"""A secret goes to the address that was checked, and no redirect takes it further."""

import pytest
from pytest_twisted import ensureDeferred
from twisted.web.resource import Resource
from twisted.web.server import Site

from aiplayer.bridge import from_asyncio
from aiplayer.client.auth.web import request
from aiplayer.llm.client import Completion, Endpoint, ModelClient
from aiplayer.llm.errors import ModelError
from aiplayer.llm.prompt import for_question
from tests.support.loopback import listening


class Redirecting(Resource):
    isLeaf = True

    def __init__(self, status):
        super().__init__()
        self.status, self.paths = status, []

    def render(self, asked):
        self.paths.append(asked.path.decode())
        asked.setResponseCode(self.status)
        asked.setHeader("Location", "/elsewhere")
        asked.setHeader("Connection", "close")
        return b""


@pytest.mark.parametrize("status", [302, 307])
@ensureDeferred
async def test_neither_an_account_service_nor_the_model_is_followed(status):
    service = Redirecting(status)
    async with listening(Site(service)) as address:
        reply = await from_asyncio(request("POST", f"http://{address}/login", bearer="hunter2"))
        model = ModelClient(Endpoint(f"http://{address}", "any", "hunter2", proxied=False))
        with pytest.raises(ModelError):
            await from_asyncio(model.complete(for_question("why", []), 1, Completion(), print))
    assert (reply.ok, service.paths) == (False, ["/login", "/chat/completions"])

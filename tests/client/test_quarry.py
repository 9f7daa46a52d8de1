"""An encrypted, authenticated login on quarry's server."""

import json
from uuid import UUID

from pytest_twisted import ensureDeferred
from twisted.internet.defer import succeed
from twisted.web.resource import Resource
from twisted.web.server import Site

from aiplayer.client.accounts import Account
from aiplayer_protocol.versions import by_name
from tests.support.loopback import listening
from tests.support.visits import Visit

PROFILE = UUID(int=0xB07)


class SessionService(Resource):
    isLeaf = True

    def __init__(self):
        super().__init__()
        self.digests = []

    def join(self, digest):
        self.digests.append(digest.encode())
        return succeed(None)

    def render_GET(self, request):
        known = request.args[b"serverId"] == self.digests
        return json.dumps({"id": PROFILE.hex} if known else {}).encode()


@ensureDeferred
async def test_quarry_takes_the_encrypted_login(monkeypatch):
    from quarry.net import auth, server  # importing it needs the reactor installed

    class Greeter(server.ServerProtocol):
        def player_joined(self):
            super().player_joined()
            self.close(f"Welcome, {self.display_name} {self.uuid}")

    factory, service = server.ServerFactory(), SessionService()
    factory.protocol, factory.online_mode = Greeter, True
    async with listening(Site(service)) as sessions, listening(factory) as address:
        monkeypatch.setattr(auth, "SESSION_SERVER", f"http://{sessions}/".encode())
        visit = Visit(by_name("1.18.2"), Account("Bot", PROFILE, service.join), address.port)
        await visit.connect()
        await visit.until(lambda: visit.closings)
    assert visit.seen == ["encryption_begin", "compress", "success", "kick_disconnect"]
    assert visit.closings[0].reason == f"Welcome, Bot {PROFILE}"

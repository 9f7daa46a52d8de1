"""A saved login against quarry's server in online mode, which works out the digest by itself."""

import pytest
from quarry.net import auth
from quarry.net.server import ServerFactory, ServerProtocol
from twisted.internet import reactor
from twisted.internet.defer import fail, succeed

from aiplayer.bridge import from_asyncio
from aiplayer.client.auth import microsoft
from aiplayer.client.auth.online import OnlineAccount
from aiplayer.client.auth.store import save_login
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.session import Session
from aiplayer.client.options import Options
from aiplayer_protocol.versions import by_name
from tests.support.account_service import ALEX, CLIENT_ID, REFUSED
from tests.support.loopback import listening

pytestmark = pytest.mark.filterwarnings("ignore:.*CFB8")


class Greeter(ServerProtocol):
    """quarry has no world to offer, so it shows by an encrypted kick whom it let in."""

    def player_joined(self):
        super().player_joined()
        self.close(f"Verified {self.display_name}")


@pytest.fixture
def join(service, tmp_path, monkeypatch):
    def has_joined(timeout, digest, name, remote_host):
        return succeed(ALEX) if (ALEX["id"], digest) in service.joins else fail(KeyError(digest))

    async def joining():
        login = await from_asyncio(microsoft.log_in(service.endpoints, CLIENT_ID, lambda *_: None))
        save_login(tmp_path, login)
        account = OnlineAccount(tmp_path, service.endpoints).fetch
        factory = ServerFactory()
        factory.protocol = Greeter
        async with listening(factory) as address:
            session = Session(
                reactor, address, account, by_name("1.18.2"), Options(), lambda _: None
            )
            with pytest.raises(JoinError) as refusal:
                await session.join()
        return refusal.value

    monkeypatch.setattr(auth, "has_joined", has_joined)
    return joining


async def test_the_server_verifies_the_account(join):
    assert "Verified Alex" in str(await join())


async def test_a_barred_account_is_told_so_and_not_tried_again(join, service):
    service.scripted["/session/minecraft/join"] = [REFUSED, REFUSED]
    refusal = await join()
    assert "does not let this account play online" in str(refusal)
    assert refusal.permanent

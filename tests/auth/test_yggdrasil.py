import pytest

from aiplayer.bridge import from_asyncio
from aiplayer.client.auth import yggdrasil
from aiplayer.client.auth.online import OnlineAccount
from aiplayer.client.auth.store import load_login, save_login
from aiplayer.client.auth.web import AuthError
from tests.support.account_service import ALEX, PASSWORD, REFUSED, STEVE, YGGDRASIL
from tests.support.loopback import refusing


def log_in(url, password=PASSWORD, player=None):
    return from_asyncio(yggdrasil.log_in(url, "alex@example.org", password, player))


@pytest.mark.parametrize("path", ["", YGGDRASIL], ids=["home page", "API root"])
async def test_either_address_of_the_service_leads_to_its_api(service, path):
    login = await log_in(service.url + path)
    assert (login.root, login.profile.name) == (service.url + YGGDRASIL, "Alex")


async def test_joining_refreshes_a_stale_token_and_needs_no_certificate(service, tmp_path):
    save_login(tmp_path, await log_in(service.url))
    service.expire_token()
    account = await OnlineAccount(tmp_path, service.endpoints).fetch()
    await account.join("abc")
    assert (account.keys, service.joins) == (None, [(ALEX["id"], "abc")])
    assert load_login(tmp_path).access_token == service.token
    assert all(path.startswith(YGGDRASIL) for path in service.paths[1:])


async def test_a_token_that_cannot_be_refreshed_asks_for_a_new_login(service):
    login = await log_in(service.url)
    service.scripted[f"{YGGDRASIL}/authserver/refresh"] = [REFUSED]
    with pytest.raises(AuthError, match="aiplayer login"):
        await from_asyncio(yggdrasil.refresh(login))


async def test_one_of_several_characters_must_be_named(service):
    service.characters = [ALEX, STEVE]
    with pytest.raises(AuthError, match="--name: Alex, Steve"):
        await log_in(service.url)
    login = await log_in(service.url, player="steve")
    assert (login.profile.name, service.bound) == ("Steve", STEVE)
    assert login.access_token == service.token


async def test_an_account_with_no_character_is_told_to_make_one(service):
    service.characters = []
    with pytest.raises(AuthError, match="no character"):
        await log_in(service.url)


async def test_a_wrong_password_is_not_quoted(service):
    with pytest.raises(AuthError, match="user name or password") as error:
        await log_in(service.url, "hunter2")
    assert "hunter2" not in str(error.value)


async def test_an_address_that_is_no_such_service_is_named(service):
    with pytest.raises(AuthError, match="/blog is not a Yggdrasil API"):
        await log_in(f"{service.url}/blog")


async def test_the_password_is_not_sent_to_an_api_with_an_unusable_address(service):
    service.api_location = "ftp://127.0.0.1/"
    with pytest.raises(AuthError, match="https://"):
        await log_in(service.url)
    assert service.paths == ["/"]


async def test_a_service_that_is_down_may_be_tried_again():
    async with refusing() as nobody:
        with pytest.raises(AuthError, match="Cannot reach") as error:
            await log_in(f"http://{nobody}")
    assert not error.value.permanent

import pytest

from aiplayer.bridge import from_asyncio
from aiplayer.client.auth import token
from aiplayer.client.auth.source import find_account
from aiplayer.client.auth.store import save_login
from aiplayer.client.auth.web import AuthError
from tests.support.account_service import ALEX, account_service

TOKEN = "eyJh.eyJi.secret-_c"


@pytest.mark.parametrize(
    "pasted",
    [
        f' "{TOKEN}"\r\n',
        f"Authorization: Bearer {TOKEN}",
        f"--accessToken {TOKEN}",
        f"token:{TOKEN}:{ALEX['id']}",
    ],
)
def test_a_token_is_taken_as_it_is_copied(pasted):
    assert token.read_token(pasted) == TOKEN


@pytest.mark.parametrize("pasted", ["", "my secret", "secret\r\nHost: x", "secret" * 2000, "密码"])
def test_what_cannot_be_one_is_refused_unquoted(pasted):
    with pytest.raises(AuthError, match="not an access token") as error:
        token.read_token(pasted)
    assert "secret" not in str(error.value)


# The last three hold [], {"exp":"x"} and {"exp":1e99}.
@pytest.mark.parametrize(
    "text", ["a", "a.!.c", "a.W10.c", "a.eyJleHAiOiJ4In0.c", "a.eyJleHAiOjFlOTl9.c"]
)
def test_a_token_need_not_tell_its_end(text):
    assert "does not tell when it expires" in token.lifetime(text)


async def test_it_proves_the_account_until_it_is_refused(tmp_path):
    async with account_service() as service:
        service.token, service.bound = TOKEN, ALEX
        save_login(tmp_path, await from_asyncio(token.log_in(service.endpoints, TOKEN)))
        account = await find_account("auto", None, tmp_path, service.endpoints)
        await account.join("digest")
        service.expire_token()
        with pytest.raises(AuthError, match="aiplayer login --token") as error:
            await account.join("later")
    assert (account.name, service.joins) == ("Alex", [(ALEX["id"], "digest")])
    assert account.keys is not None
    assert error.value.permanent

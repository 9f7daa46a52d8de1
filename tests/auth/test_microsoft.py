from uuid import UUID

import pytest
from loguru import logger

from aiplayer.bridge import from_asyncio
from aiplayer.client.auth import microsoft
from aiplayer.client.auth.online import OnlineAccount
from aiplayer.client.auth.store import load_login, save_login
from aiplayer.client.auth.web import AuthError
from tests.support.account_service import ALEX, CLIENT_ID, REFUSED, STEVE, chat_key

PENDING = 400, {"error": "authorization_pending"}
JOIN = "/session/minecraft/join"


def log_in(service, client_id=CLIENT_ID, waits=None):
    async def sleep(seconds):
        if waits is not None:
            waits.append(seconds)

    return from_asyncio(microsoft.log_in(service.endpoints, client_id, lambda *_: None, sleep))


async def saved_account(service, folder):
    save_login(folder, await log_in(service))
    return OnlineAccount(folder, service.endpoints)


async def test_polling_outlasts_a_fault_and_slows_down_when_told(service):
    service.scripted["/token"] = [PENDING, (503, b"<html>"), (400, {"error": "slow_down"})]
    waits = []
    login = await log_in(service, waits=waits)
    assert waits == pytest.approx([0.001, 0.001, 0.001, 5.001])
    assert (login.profile.name, login.access_token) == ("Alex", service.token)


async def test_polling_ends_when_the_code_expires(service):
    service.scripted["/token"] = [(400, {"error": "slow_down"})] + [PENDING] * 5
    with pytest.raises(AuthError, match="not entered in time"):
        await log_in(service)
    assert service.paths.count("/token") == 3


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        ("/devicecode", (400, {"error": "unauthorized_client"}), "microsoft_client_id"),
        ("/devicecode", (200, b"<html>captive portal"), "did not answer like"),
        ("/devicecode", (200, b"[" * 100_000), "did not answer like"),
        ("/devicecode", (200, b" " * (2 << 20)), "above 1 MiB"),
        ("/token", (400, {"error": "authorization_declined"}), "declined"),
        ("/xsts/authorize", (401, {"XErr": 2148916233}), "no Xbox profile"),
        ("/xsts/authorize", (401, {"XErr": 2148916238}), "child"),
        ("/xsts/authorize", (200, {"Token": "secret-xsts"}), "did not answer like"),
        ("/authentication/login_with_xbox", (403, {}), "not approved"),
        ("/authentication/login_with_xbox", (429, {}), "Try again later"),
        ("/minecraft/profile", (404, {}), "no Java Edition profile"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_refusal_names_its_cause_and_no_token(service, path, answer, cause):
    service.scripted[path] = [answer]
    with pytest.raises(AuthError, match=cause) as error:
        await log_in(service)
    assert "secret" not in str(error.value)


async def test_the_account_has_chat_keys_and_joins(service, tmp_path):
    account = await (await saved_account(service, tmp_path)).fetch()
    await account.join("-7c9d5b")
    assert (account.name, account.uuid) == ("Alex", UUID(ALEX["id"]))
    assert service.joins == [(ALEX["id"], "-7c9d5b")]
    keys = account.keys
    assert keys.private.private_numbers() == chat_key().private_numbers()
    assert (keys.expires_ms, keys.signature, keys.signature_v2) == (2000000000123, b"one", b"two")
    assert (await account.renew_keys()).public == keys.public
    assert "secret" not in repr(account) + repr(load_login(tmp_path))


async def test_an_expired_token_is_refreshed_and_saved_with_the_new_name(service, tmp_path):
    online = await saved_account(service, tmp_path)
    service.expire_token()
    service.characters = [{**ALEX, "name": STEVE["name"]}]
    account = await online.fetch()
    assert (account.name, account.keys.signature) == ("Steve", b"one")
    saved = load_login(tmp_path)
    assert (saved.access_token, saved.refresh_token) == (service.token, service.refresh_token)


async def test_a_revoked_login_asks_for_a_new_one_and_logs_no_token(service, tmp_path):
    online = await saved_account(service, tmp_path)
    service.token = service.refresh_token = "revoked"
    lines = []
    sink = logger.add(lines.append)
    account = await online.fetch()
    logger.remove(sink)
    with pytest.raises(AuthError, match="aiplayer login") as error:
        await account.join("1")
    assert error.value.permanent
    assert "key for signed chat" in lines[0]
    assert "secret" not in "".join(lines) + str(error.value)


@pytest.mark.parametrize(
    ("answers", "cause", "permanent"),
    [([REFUSED, REFUSED], "multiplayer", True), ([(503, b"")], "busy or down", False)],
)
async def test_only_a_barred_account_fails_for_good(service, tmp_path, answers, cause, permanent):
    account = await (await saved_account(service, tmp_path)).fetch()
    service.scripted[JOIN] = list(answers)
    with pytest.raises(AuthError, match=cause) as error:
        await account.join("1")
    assert error.value.permanent == permanent


async def test_a_damaged_certificate_costs_only_signed_chat(service, tmp_path):
    certificate = {
        "keyPair": {"privateKey": "AAAA", "publicKey": "AAAA"},
        "publicKeySignatureV2": "dHdv",
        "expiresAt": "2033-05-18T03:33:20Z",
    }
    service.scripted["/player/certificates"] = [(200, certificate)]
    account = await (await saved_account(service, tmp_path)).fetch()
    assert (account.name, account.keys) == ("Alex", None)

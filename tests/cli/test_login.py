import json
from base64 import urlsafe_b64encode

from aiplayer.client.auth.store import load_login
from tests.support.account_service import ALEX, CLIENT_ID, PASSWORD, account_service
from tests.support.loopback import run_command


async def test_a_microsoft_login_shows_the_code_and_saves_the_account(tmp_path):
    async with account_service() as service:
        urls = service.endpoints.model_dump()
        environment = {f"AIPLAYER_ENDPOINTS__{key.upper()}": url for key, url in urls.items()}
        environment["AIPLAYER_MICROSOFT_CLIENT_ID"] = CLIENT_ID
        result = await run_command("login", folder=tmp_path, environment=environment)
    assert (result.returncode, result.stderr) == (0, "")
    assert f"Open {service.url}/link and enter the code ABCD1234" in result.stdout
    assert "Logged in as Alex" in result.stdout
    assert "secret" not in result.stdout
    assert load_login(tmp_path).refresh_token == service.refresh_token


async def test_without_a_client_id_the_setting_is_named(tmp_path):
    result = await run_command("login", folder=tmp_path)
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert "microsoft_client_id" in line


async def test_a_third_party_login_survives_a_wrong_password_until_forgotten(tmp_path):
    async with account_service() as service:
        command = "login", "--yggdrasil", service.url, "--user", "alex@example.org"
        good = await run_command(*command, folder=tmp_path, typed=f"{PASSWORD}\n")
        bad = await run_command(*command, folder=tmp_path, typed="hunter2\n")
    assert (good.returncode, bad.returncode) == (0, 1)
    assert PASSWORD not in good.stdout + (tmp_path / "account.json").read_text(encoding="utf-8")
    assert len(bad.stderr.splitlines()) == 1
    assert load_login(tmp_path).profile.name == "Alex"

    await run_command("login", "--forget", folder=tmp_path)
    assert load_login(tmp_path) is None


def _token(expires):
    claims = urlsafe_b64encode(json.dumps({"exp": expires}).encode()).decode().rstrip("=")
    return f"eyJraWQiOiIwNDkxODEifQ.{claims}.secret-signature"


async def _log_in_with(service, folder, *flags, typed=""):
    environment = {"AIPLAYER_ENDPOINTS__MINECRAFT": service.url, "TZ": "UTC"}
    return await run_command("login", *flags, folder=folder, environment=environment, typed=typed)


async def test_a_token_is_read_from_standard_input_and_its_end_is_told(tmp_path):
    async with account_service() as service:
        service.token, service.bound = _token(4102444800), ALEX
        typed = f"\ufeffBearer {service.token}\r\n"
        result = await _log_in_with(service, tmp_path, "--token", typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Logged in as Alex" in result.stdout
    assert "expires on 2100-01-01 at 00:00" in result.stdout
    assert "secret" not in result.stdout
    assert load_login(tmp_path).access_token == service.token


async def test_an_expired_token_on_the_command_line_is_warned_of_and_never_shown(tmp_path):
    async with account_service() as service:
        result = await _log_in_with(service, tmp_path, "--token", _token(1767225600))
    warning, refusal = result.stderr.splitlines()
    assert "give --token alone" in warning
    assert "expired on 2026-01-01" in refusal
    assert "secret" not in result.stderr
    assert (result.returncode, load_login(tmp_path)) == (1, None)

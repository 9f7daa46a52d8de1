import json

from tests.support.account_service import MODEL_KEY, account_service
from tests.support.canned import CannedServer, Script
from tests.support.loopback import listening, name_server, refusing, run_command

VERSION = "1.20.1"


async def examine(address, folder, **environment):
    result = await run_command("doctor", address, "--json", folder=folder, environment=environment)
    assert "Traceback" not in result.stderr
    checks = json.loads(result.stdout)["checks"]
    failed = {check["stage"]: check["detail"] for check in checks if not check["ok"]}
    return result.returncode, [check["stage"] for check in checks], failed


async def test_every_stage_passes_behind_an_srv_record(tmp_path):
    async with (
        listening(CannedServer(Script(VERSION).join())) as address,
        name_server(["node.test"], {"play.test": [(0, 0, address.port, "node.test")]}) as dns,
        account_service() as model,
    ):
        outcome = await examine(
            "play.test",
            tmp_path,
            AIPLAYER_DNS_SERVER=str(dns.address),
            DEEPSEEK_BASE_URL=model.url,
            DEEPSEEK_API_KEY=MODEL_KEY,
        )
    stages = ["DNS", "connection", "version", "login", "game mode", "speaking", "model"]
    assert outcome == (0, stages, {})
    assert model.paths == ["/chat/completions"]


async def test_a_refused_connection_is_status_3_and_no_key_is_fine(tmp_path):
    async with refusing() as nobody:
        status, stages, failed = await examine(nobody, tmp_path)
    assert (status, stages, list(failed)) == (3, ["DNS", "connection", "model"], ["connection"])
    assert "server is running" in failed["connection"]


async def test_a_server_in_online_mode_fails_the_login(tmp_path):
    script = Script(VERSION)
    reason = {"translate": "multiplayer.disconnect.unverified_username"}
    script.send("disconnect", reason=json.dumps(reason))
    async with listening(CannedServer(script)) as address:
        status, _, failed = await examine(address, tmp_path)
    assert (status, list(failed)) == (3, ["login"])
    assert "aiplayer login" in failed["login"]


async def test_the_wrong_game_mode_comes_with_the_command_that_mends_it(tmp_path):
    script = Script(VERSION).join()
    script.send("game_state_change", reason=3, gameMode=2)
    async with listening(CannedServer(script)) as address:
        status, _, failed = await examine(address, tmp_path, AIPLAYER_NAME="Bot")
    assert status == 1
    assert failed == {"game mode": "adventure. Have an operator run: /gamemode survival Bot"}


async def test_a_wrong_key_is_status_2_and_is_not_shown(tmp_path):
    async with (
        listening(CannedServer(Script(VERSION).join())) as address,
        account_service() as model,
    ):
        environment = {"DEEPSEEK_BASE_URL": model.url, "DEEPSEEK_API_KEY": "sk-hunter2"}
        result = await run_command("doctor", address, folder=tmp_path, environment=environment)
    assert result.returncode == 2
    assert result.stdout.splitlines()[-1].split()[:2] == ["FAILED", "model"]
    assert result.stdout.splitlines()[-2].split()[:2] == ["unsure", "speaking"]  # it is canned
    assert "DEEPSEEK_API_KEY" in result.stdout
    assert "hunter2" not in result.stdout + result.stderr


async def test_a_wrong_address_is_one_line_and_status_2(tmp_path):
    result = await run_command("doctor", "localhost:port", folder=tmp_path)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)

"""Each setting for servers reaches the connection that `aiplayer join` makes."""

import gzip

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.account_service import ALEX, PASSWORD, account_service, chat_key
from tests.support.canned import CannedServer, Script
from tests.support.loopback import listening, name_server, refusing, run_command
from tests.support.processes import aiplayer, until

SETTINGS = """
name = "Bot"
owners = ["Owner"]
dns_server = "{dns}"
allow_transfer = true
accept_conduct = true
login_password = "hunter2"
whisper_formats = ["essentials"]
passphrase = "swordfish"
"""


def lobby(port):
    """Shows its code of conduct, then sends the bot on."""
    script = Script(accept_conduct=True)
    script.accept()
    script.send("code_of_conduct", contents="Be \x1b[2J[red]kind[/blue].")
    script.send("transfer", host="127.0.0.1", port=port)
    return CannedServer(script)


def game():
    script = Script().join()
    for line in (
        "请输入 /register <密码> <密码> 注册",
        "Your password is hunter2: ai status",
        "[Stranger -> me] swordfish status",
        "[Owner -> me] status",
        "[Owner -> me] swordfish where are you",
    ):
        script.system_chat({"text": line})
    script.send("keep_alive", keepAliveId=1)  # which flushes the recording
    return CannedServer(script)


async def test_srv_conduct_transfer_password_and_passphrase_work_and_leave_no_secret(tmp_path):
    second = game()
    async with (
        listening(second) as behind,
        listening(lobby(behind.port)) as front,
        name_server(["node.test"], {"play.test": [(0, 0, front.port, "node.test")]}) as dns,
    ):
        (tmp_path / "aiplayer.toml").write_text(SETTINGS.format(dns=dns.address), encoding="utf-8")
        with aiplayer("join", "play.test", "-v", "--record", "kept.gz", folder=tmp_path) as bot:
            await bot.says("Joined .* as Bot")
            await until(lambda: b"8 64 8" in second.heard or not bot.running)
            bot.type("get 3 dirt swordfish")
            await bot.says("3 dirt")
    assert [handshake["nextState"] for handshake in second.handshakes] == [3]
    assert b"register hunter2 hunter2" in second.heard
    assert (second.heard.count(b"msg Owner"), second.heard.count(b"msg Stranger")) == (1, 0)
    shown = "\n".join(bot.out + bot.err)
    assert "[red]kind[/blue]" in shown
    with gzip.open(tmp_path / "kept.gz") as recording:
        recorded = recording.read1(1 << 20)
    for unwanted in ("hunter2", "swordfish", "\x1b"):
        assert unwanted not in shown
    assert b"Stranger" in recorded
    assert b"hunter2" not in recorded and b"swordfish" not in recorded


async def test_conduct_and_transfer_are_refused_until_they_are_set(tmp_path):
    async with refusing() as nobody, listening(lobby(nobody.port)) as address:
        shy = await run_command("join", address, folder=tmp_path)
        environment = {"AIPLAYER_ACCEPT_CONDUCT": "yes"}
        settled = await run_command("join", address, folder=tmp_path, environment=environment)
    assert (shy.returncode, settled.returncode) == (3, 3)
    assert "accept_conduct = true" in shy.stderr
    assert "allow_transfer = true" in settled.stderr


async def test_a_saved_login_is_proved_to_the_session_service(tmp_path):
    script = Script()
    key = chat_key().public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    challenge = {"serverId": "", "publicKey": key, "verifyToken": b"1234"}
    script.sent = script.connection.send(
        "encryption_begin", challenge | {"shouldAuthenticate": True}
    )
    server = CannedServer(script)
    async with account_service() as service, listening(server) as address:
        login = "login", "--yggdrasil", service.url, "--user", "alex@example.org"
        await run_command(*login, folder=tmp_path, typed=f"{PASSWORD}\n")
        with aiplayer("join", address, "-v", folder=tmp_path) as bot:
            await until(lambda: server.heard or not bot.running)
    assert server.names == ["Alex"]
    assert [profile for profile, _ in service.joins] == [ALEX["id"]]
    assert service.token not in "\n".join(bot.out + bot.err)

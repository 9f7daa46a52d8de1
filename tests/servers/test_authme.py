"""AuthMe 6: its dialogs before and after joining, its prompts, and its refusals."""

import gzip

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.sandbox.plugins.authme import AuthMe
from aiplayer.settings import load_settings
from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.versions import by_name
from tests.support.minestom import minestom
from tests.support.plugins import Caller, sandbox_with, serving
from tests.support.processes import aiplayer
from tests.support.scripted import Scripted, logged

PASSWORD = "hunter22"
# Before joining, after joining, and in chat alone.
WAYS = [
    ("26.1", {}),
    ("26.1", {"pre_join": False}),
    ("26.1", {"pre_join": False, "post_join": False}),
    ("26.1", {"allow_movement": True}),
    ("1.20.1", {}),
    ("1.20.1", {"allow_movement": True}),
]
# ServerboundCustomClickActionPacket: the id, the length of the NBT, and a compound with no name.
CLICK = (
    b"\x08\x1bauthme:prejoin-login/submit"
    b"\x17" + b"\x0a" + b"\x08\x00\x08password" + b"\x00\x08hunter22" + b"\x00"
)


def form(action, *keys):
    inputs = [{"type": "minecraft:text", "key": key, "label": key} for key in keys]
    buttons = [{"label": "Go", "action": action}]
    return {"type": "minecraft:multi_action", "title": "Hi", "inputs": inputs, "actions": buttons}


LOGIN_FORM = form({"type": "dynamic/custom", "id": "authme:prejoin-login/submit"}, "password")


@pytest.mark.parametrize("version", ["1.21.6", "1.21.8", "1.21.10", "1.21.11", "26.1", "26.2"])
def test_the_answer_to_a_dialog_is_written_as_the_game_reads_it(version):
    server = Scripted(version, password=PASSWORD)
    server.accept()
    sent = []
    server.client.transport.write = sent.append
    server.send("show_dialog", dialog=LOGIN_FORM)
    assert sent == [bytes([len(CLICK)]) + CLICK]


def test_a_click_whose_length_is_wrong_is_not_read():
    wrong = CLICK.replace(b"\x17", b"\x01")
    with pytest.raises(ProtocolError, match="23 bytes"):
        codec(by_name("26.1")).decode(State.CONFIGURATION, Direction.TO_SERVER, wrong)


@pytest.mark.parametrize("lag", [0, 7])
@pytest.mark.parametrize("accounts", [{}, {"Bot": PASSWORD}], ids=["register", "login"])
@pytest.mark.parametrize(("version", "settings"), WAYS)
def test_the_bot_is_ready_only_once_it_is_logged_in(version, settings, accounts, lag):
    authme = AuthMe(accounts, **settings)
    sandbox = sandbox_with(authme, version=version)
    with logged() as lines:
        bot = Caller(sandbox, lag, password=PASSWORD)
        bot.client.body.whisper("Owner", "hello")
        bot.settle()
        assert (bot.client.ready, authme.logged_in) == (True, {"Bot"})
        bot.run(30)
    assert (authme.accounts, sandbox.owner.heard) == ({"Bot": PASSWORD}, ["hello"])
    assert (sandbox.report("Bot").violations, bot.closings) == ([], [])
    assert sum("configured password" in line for line in lines) == 1
    assert PASSWORD not in "".join(lines)


def test_being_set_free_ends_the_wait():
    bot = Caller(sandbox_with(AuthMe()), password=PASSWORD)
    assert bot.settle() < 20


def refusal(authme, version="26.1", **options):
    """Why the bot left, which it must do before AuthMe's timeout and without ever being ready."""
    with logged() as lines:
        bot = Caller(sandbox_with(authme, version=version), **options)
        assert bot.settle() < 400
    [closed] = bot.closings
    assert not authme.logged_in
    assert PASSWORD not in closed.reason + "".join(lines)
    return closed


@pytest.mark.parametrize(("version", "settings"), WAYS)
def test_a_second_registration_from_one_address_is_refused_with_the_reason(version, settings):
    closed = refusal(AuthMe(neighbours=["Owner"], **settings), version, password=PASSWORD)
    assert "maximum number of registrations (1/1 Owner)" in closed.reason
    assert "/authme register Bot PASSWORD" in closed.reason


@pytest.mark.parametrize(
    ("password", "words"),
    [
        ("abcd", "too short"),
        ("x" * 31, "too long"),
        ("qwerty", "isn't safe"),
        ("密码12345", "illegal"),
    ],
)
@pytest.mark.parametrize(("version", "settings"), WAYS[:3])
def test_a_password_that_breaks_the_rules_is_refused_with_the_reason(
    version, settings, password, words
):
    reason = refusal(AuthMe(**settings), version, password=password).reason
    assert words in reason and "login_password of 5 to 30" in reason


@pytest.mark.parametrize(("version", "settings"), WAYS)
def test_a_wrong_password_is_not_tried_again(version, settings):
    closed = refusal(AuthMe({"Bot": "another"}, **settings), version, password=PASSWORD)
    assert (closed.reason, closed.permanent) == ("Wrong password!", True)


@pytest.mark.parametrize(("version", "settings"), WAYS)
def test_with_no_password_the_setting_is_named(version, settings):
    assert "login_password is not set" in refusal(AuthMe(**settings), version).reason


@pytest.mark.parametrize(("version", "settings"), WAYS)
def test_another_servers_password_is_withheld(version, settings, tmp_path):
    given = load_settings(tmp_path, login_password=PASSWORD, login_servers="mine.test")
    servers, authme = given.client_options().password_servers, AuthMe(**settings)
    closed = refusal(authme, version, password=PASSWORD, password_servers=servers)
    assert "add localhost:25565 to the setting login_servers" in closed.reason
    assert authme.accounts == {}


def test_a_client_that_ignores_the_dialog_is_kicked_after_30_s():
    bot = Caller(sandbox_with(AuthMe()))
    del bot.client._handlers["show_dialog"]
    assert 600 <= bot.settle() <= 610
    assert "Login timeout exceeded" in bot.closings[0].reason


@pytest.mark.parametrize(
    "action",
    [
        {"type": "minecraft:dynamic/run_command", "template": "say $(password)"},
        {"type": "minecraft:dynamic/run_command", "template": "login $(password)\nsay hi"},
        {"type": "minecraft:dynamic/run_command", "template": "msg Stranger /login $(password)"},
        {"type": "minecraft:dynamic/custom", "id": "shop:buy"},
        {"type": "minecraft:dynamic/custom", "id": ["authme:prejoin-login/submit"]},
        "authme:prejoin-login/submit",
    ],
)
def test_no_other_form_gets_the_password(action):
    server = Scripted(password=PASSWORD).join()
    with logged() as lines:
        server.send("show_dialog", dialog={"data": form(action, "password")})
    assert (server.take(), server.closings) == ([], [])
    assert lines == ['The server shows a dialog that the bot cannot answer: "Hi"']


@pytest.mark.parametrize("dialog", [{"dialog": 3}, {"data": "text"}, {"data": {"actions": 1}}])
def test_a_dialog_that_cannot_be_read_does_no_harm(dialog):
    server = Scripted(password=PASSWORD).join()
    server.send("show_dialog", dialog=dialog)
    assert (server.take(), server.closings) == ([], [])


def test_a_dialog_long_after_joining_gets_no_password():
    server = Scripted(password=PASSWORD).join()
    server.tick(700)
    server.send("show_dialog", dialog={"data": LOGIN_FORM})
    assert server.take("custom_click_action") == []
    assert "later than 30 s" in server.closings[0].reason


def test_registration_by_email_is_left_to_an_operator():
    server = Scripted(password=PASSWORD).join()
    action = {"type": "minecraft:dynamic/run_command", "template": "register $(email) $(confirm)"}
    server.send("show_dialog", dialog={"data": form(action, "email", "confirm")})
    assert server.commands() == []
    assert "by e-mail" in server.closings[0].reason


def test_a_second_factor_is_named_as_what_holds_the_bot():
    server = Scripted(password=PASSWORD).join()
    server.send("abilities", flags=0, flyingSpeed=0, walkingSpeed=0)
    server.system_chat("Please, login with the command: /login <password>")
    server.system_chat("Please submit your two-factor authentication code with /2fa code <code>")
    server.tick(239)
    assert not server.client.ready
    server.tick()
    assert "/2fa code" in server.closings[0].reason


def test_a_freeze_with_no_prompt_is_waited_out():
    server = Scripted().join()
    server.send("abilities", flags=0, flyingSpeed=0, walkingSpeed=0)
    assert not server.client.ready
    server.tick(300)
    assert (server.client.ready, server.closings) == (True, [])


def test_players_cannot_talk_the_bot_off_the_server():
    server = Scripted(password=PASSWORD, passphrase="swordfish").join()
    with logged() as lines:
        server.system_chat("/login <password>")
        server.system_chat("You have mail, swordfish get logs")
        for _ in range(10):
            server.system_chat("Stranger: /login <password>")
            server.system_chat("Hidden » /login <password>")
            server.tick(50)
    assert (server.client.ready, server.closings) == (True, [])
    assert "The server says: You have mail, *** get logs" in lines


@ensureDeferred
async def test_join_registers_at_the_dialog_and_keeps_the_password_out_of_every_file(tmp_path):
    authme = AuthMe()
    (tmp_path / "aiplayer.toml").write_text(f'login_password = "{PASSWORD}"')
    flags = (
        "--name",
        "Bot",
        "--owner",
        "Owner",
        "-v",
        "--record",
        "visit.gz",
        "--do",
        "give me dirt",
    )
    with (
        serving(sandbox := sandbox_with(authme, give={"dirt": 1})) as address,
        aiplayer("join", address, *flags, folder=tmp_path) as bot,
    ):
        assert await bot.status() == 0, bot.err
    assert (authme.accounts, sandbox.report("Bot").delivered) == ({"Bot": PASSWORD}, {"dirt": 1})
    (tmp_path / "aiplayer.toml").unlink()
    kept = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    kept += gzip.decompress((tmp_path / "visit.gz").read_bytes()), "".join(bot.err).encode()
    assert PASSWORD.encode() not in b"".join(kept)


@pytest.mark.peer
@ensureDeferred
async def test_minestom_writes_both_forms_and_reads_both_answers(java, tmp_path):
    (tmp_path / "aiplayer.toml").write_text(f'login_password = "{PASSWORD}"')
    async with minestom(java, "Dialogs.java") as server:
        with aiplayer("join", server.address, "--name", "Bot", folder=tmp_path):
            await server.says("^command")
    assert server.said[1:] == [
        f"click authme:prejoin-register/submit {PASSWORD} {PASSWORD}",
        f"command login {PASSWORD}",
    ]
    assert server.complaints == []

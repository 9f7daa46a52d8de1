"""A login plugin's prompts."""

import pytest

from aiplayer.client.address import parse_address
from aiplayer.settings import load_settings
from tests.support.scripted import OWNER, STRANGER, Scripted, logged

REGISTER = "§c请输入“/register <密码> <再输入一次以确定密码>”以注册"
LOG_IN = "§c请输入/login <密码>以登录"


@pytest.mark.parametrize("version", ["1.18.2", "1.19.2", "26.1"])
@pytest.mark.parametrize(
    ("prompt", "answer"), [(REGISTER, "register hunter2 hunter2"), (LOG_IN, "login hunter2")]
)
def test_a_prompt_is_answered_once_and_before_any_work(version, prompt, answer):
    with logged() as lines:
        server = Scripted(version, password="hunter2").join()
        server.client.body.whisper("Owner", "hello")
        server.tick(10)
        assert (server.client.ready, server.client.stage) == (False, "answering the login plugin")
        server.system_chat(prompt)
        server.system_chat(prompt)
        server.tick(39)
        assert (server.commands(), server.client.ready) == ([answer], False)
        server.tick(200)
        assert (server.commands(), server.client.ready) == (["msg Owner hello"], True)
    assert "hunter2" not in "".join(lines)


def test_a_plugin_may_want_a_login_after_registering():
    server = Scripted(password="hunter2").join()
    server.system_chat(REGISTER)
    server.system_chat(LOG_IN)
    assert server.commands() == ["register hunter2 hunter2", "login hunter2"]


def test_a_server_that_does_not_ask_gets_nothing_and_play_begins():
    server = Scripted(password="hunter2").join()
    server.system_chat("Welcome! Read the /rules.")
    server.tick(700)
    assert (server.commands(), server.client.ready) == ([], True)


@pytest.mark.parametrize(
    "prompt",
    [
        "Please, login with the command: /login <password>",  # AuthMe's messages_en.yml
        "[AuthMe] Usage: /login <password>",
        "nLogin » Log in with /login <password>",
        "请输入：/login <密码>",
    ],
)
def test_a_slow_plugin_is_still_answered(prompt):
    server = Scripted(password="hunter2").join()
    server.tick(200)
    server.system_chat(prompt)
    assert server.commands() == ["login hunter2"]


@pytest.mark.parametrize("version", ["1.18.2", "26.1"])
def test_a_prompt_may_be_a_title(version):
    server = Scripted(version, password="hunter2").join()
    server.send("set_title_subtitle", text=server.text({"text": "/login <password>"}))
    assert server.commands() == ["login hunter2"]


def answers(folder, server_address, prompt=LOG_IN, **settings):
    """What a server at that address is sent when it asks, and what the terminal is told."""
    options = load_settings(folder, **{"login_password": "hunter2", **settings}).client_options()
    given = {"password": options.password, "password_servers": options.password_servers}
    server = Scripted(address=parse_address(server_address), **given).join()
    with logged() as lines:
        server.system_chat(prompt)
    return server.commands(), "".join(lines)


def test_a_password_stays_with_the_first_server_that_asked_for_it(tmp_path):
    assert answers(tmp_path, "quiet.test", "Welcome")[0] == []
    assert answers(tmp_path, "127.0.0.1:4000")[0] == ["login hunter2"]
    for other in ("127.0.0.1:4001", "other.test:4000"):
        sent, told = answers(tmp_path, other, REGISTER, name="Another")
        assert sent == []
        assert "first used on localhost:4000" in told and "login_servers" in told
    assert answers(tmp_path, "LOCALHOST:4000")[0] == ["login hunter2"]
    assert answers(tmp_path, "other.test", login_password="new")[0] == ["login new"]
    assert b"hunter2" not in b"".join(path.read_bytes() for path in tmp_path.iterdir())


def test_a_password_that_is_set_for_servers_goes_to_those_alone(tmp_path):
    servers = "Play.Example.test, [fd00::1]:4000"
    assert answers(tmp_path, "first.test", login_servers=servers)[0] == []
    for named in ("play.example.test:25565", "[fd00::1]:4000"):
        assert answers(tmp_path, named, login_servers=servers)[0] == ["login hunter2"]


def test_a_line_under_an_unknown_name_is_answered_only_on_a_server_that_is_set(tmp_path):
    sent, told = answers(tmp_path, "mine.test", "MyCraft » /login <password>")
    assert sent == [] and "add mine.test:25565 to the setting login_servers" in told
    sent, _ = answers(tmp_path, "mine.test", "MyCraft » /login <pw>", login_servers="mine.test")
    assert sent == ["login hunter2"]


def test_a_password_whose_server_cannot_be_noted_is_not_sent(tmp_path):
    (tmp_path / "memory.sqlite3").write_text("not a database, and long enough to be read as such")
    sent, told = answers(tmp_path, "mine.test")
    assert sent == [] and "cannot be noted" in told


def test_a_players_prompt_is_never_answered():
    server = Scripted(password="hunter2").join()
    for prompt in (REGISTER, LOG_IN):
        server.player_chat(STRANGER, "Stranger", prompt, "chat")
        server.player_chat(OWNER, "Owner", prompt)
        for relayed in ("<Nick> ", "[VIP] Stranger: ", "[生存]Stranger说：", "[~Nick -> me] "):
            server.system_chat(relayed + prompt)
        for hidden in ("[Member] ~Nick ", "* Nick ", "[Discord] bob » ", "Gone: ", "STRANGER - "):
            server.system_chat(hidden + prompt)
        server.system_chat({"translate": "death.attack.player.item", "with": ["A", "B", prompt]})
    assert server.commands() == []


def test_a_prompt_long_after_joining_is_ignored():
    server = Scripted(password="hunter2").join()
    server.tick(700)
    server.take()
    server.system_chat(REGISTER)
    assert server.commands() == []


def test_with_no_password_nothing_is_sent_and_play_begins_if_the_prompt_is_not_repeated():
    server = Scripted().join()
    server.system_chat(LOG_IN)
    server.tick(100)  # AuthMe repeats itself after so many
    assert not server.client.ready
    server.tick(25)
    assert (server.commands(), server.client.ready) == ([], True)


def test_a_password_that_the_server_repeats_is_not_shown():
    server = Scripted(password="hunter2").join()
    with logged() as lines:
        server.system_chat("Unknown command: login hunter2 ai status")
    server.send("kick_disconnect", reason="Wrong password: hunter2")
    assert (server.closings[0].reason, server.closings[0].permanent) == (
        "Wrong password: ***",
        True,
    )
    assert len(lines) == 1
    assert "hunter2" not in lines[0]

"""A login plugin's prompts."""

import pytest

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


def test_with_no_prompt_it_logs_in_and_registers_if_then_told_to():
    server = Scripted(password="hunter2").join()
    server.tick(60)
    server.system_chat("Please /register first")
    assert server.commands() == ["login hunter2", "register hunter2 hunter2"]


def test_a_players_prompt_is_never_answered():
    server = Scripted(password="hunter2").join()
    for prompt in (REGISTER, LOG_IN):
        server.player_chat(STRANGER, "Stranger", prompt, "chat")
        server.player_chat(OWNER, "Owner", prompt)
        for relayed in ("<Nick> ", "[VIP] Stranger: ", "[生存]Stranger说：", "[~Nick -> me] "):
            server.system_chat(relayed + prompt)
    assert server.commands() == []


def test_a_prompt_long_after_joining_is_ignored():
    server = Scripted(password="hunter2").join()
    server.tick(700)
    server.take()
    server.system_chat(REGISTER)
    assert server.commands() == []


def test_with_no_password_nothing_is_sent_or_awaited():
    server = Scripted().join()
    server.system_chat(LOG_IN)
    server.tick(100)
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

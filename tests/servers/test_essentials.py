"""EssentialsX: its formats, its permission, and what the terminal and the owner are told."""

import json

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.client.events import Whisper
from aiplayer.sandbox.chat import PastPlugins
from aiplayer.sandbox.plugins.essentials import LOCALES, Essentials
from aiplayer.sandbox.plugins.plugin import Plugin
from tests.support.loopback import run_command
from tests.support.plugins import Caller, sandbox_with, serving
from tests.support.rehearsals import DrawnRehearsal, mind_in
from tests.support.scripted import Scripted, logged

# `meRecipient` in each messages_*.properties that has one.
RECIPIENTS = "me já mig dir mi mina minä moi én io ik meg ja eu я ben tôi 我"


def joined(*plugins, version="26.1", **options):
    bot = Caller(sandbox_with(*plugins, version=version), **options)
    bot.settle()
    return bot


@pytest.mark.parametrize("me", RECIPIENTS.split())
def test_every_translation_is_read(me):
    server = Scripted(plugin_formats=("essentials",)).join()
    server.system_chat(f"§6[§cOwner§6 {'-->' if me == 'dir' else '->'} §c{me}§6] §rstatus")
    assert server.whispers == [Whisper("Owner", None, "status", plugin=True)]


@pytest.mark.parametrize("locale", LOCALES)
def test_with_the_format_and_the_permission_whispers_go_both_ways_in_silence(locale):
    bot = joined(Essentials(["Bot"], locale), plugin_formats=("essentials",))
    with logged() as lines:
        bot.sandbox.owner.whisper("Bot", "status")
        bot.client.body.whisper("Owner", "See example.org for more")
        bot.run(80)
    assert [whisper.text for whisper in bot.whispers] == ["status"]
    assert (bot.sandbox.owner.heard, lines) == (["See example org for more"], [])


@pytest.mark.parametrize("locale", LOCALES)
def test_by_default_it_is_not_obeyed_and_the_terminal_names_the_settings_once(locale):
    bot = joined(Essentials(["Bot"], locale))
    with logged() as lines:
        for _ in range(3):
            bot.sandbox.owner.whisper("Bot", "make me an iron pickaxe")
        bot.client.body.whisper("Owner", "hello")
        bot.run(80)
    [line] = lines
    assert bot.whispers == [] and line.startswith("Ignored a whisper from Owner")
    for remedy in ("/minecraft:msg Bot", "passphrase", 'whisper_formats = ["essentials"]'):
        assert remedy in line


def test_a_nickname_is_never_obeyed_and_the_terminal_says_why():
    bot = joined(Essentials(nicknames={"Owner": "Boss"}), plugin_formats=("essentials",))
    with logged() as lines:
        bot.sandbox.owner.whisper("Bot", "status")
        bot.run(2)
    assert bot.whispers == []
    assert "~Boss" in lines[0] and "/minecraft:msg Bot" in lines[0]


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_with_no_settings_and_no_permission_the_games_own_command_serves(version, tmp_path):
    options = {"plugins": [Essentials()], "give": {"dirt": 1}, "version": version}
    run = DrawnRehearsal(mind=mind_in(tmp_path), **options)
    assert "/minecraft:msg Bot" in run.ask("give me dirt")
    assert (run.ask("give me dirt"), run.agent.task) == ("", None)
    run.sandbox.player("Bot").hear(PastPlugins(run.owner, "give me dirt"))
    run.until(lambda: run.report.delivered == {"dirt": 1})
    assert {command.split()[0] for command in run.report.commands} == {"minecraft:msg"}


def test_the_owner_is_told_in_their_language_and_a_stranger_is_not(tmp_path):
    run = DrawnRehearsal(mind=mind_in(tmp_path), plugins=[Essentials(locale="zh")])
    run.server_end.play.seat.tell("[Stranger -> 我] 你好")
    assert "请改用 /minecraft:msg Bot" in run.ask("帮我挖两块金锭")
    assert len(run.report.commands) == 1


def test_a_passphrase_alone_lets_the_format_be_read():
    bot = joined(Essentials(), passphrase="swordfish")
    bot.sandbox.owner.whisper("Bot", "swordfish status")
    bot.run(2)
    assert bot.whispers == [Whisper("Owner", None, "swordfish status", plugin=True)]


def test_the_longest_reply_fits_the_longer_command():
    bot = joined(Essentials())
    bot.client.body.whisper("Owner", "x" * 600)
    bot.run(20)
    assert ("".join(bot.sandbox.owner.heard), bot.closings) == ("x" * 600, [])


def test_a_reply_for_an_absent_player_does_not_go_to_one_of_a_longer_name():
    bot = joined(Essentials(["Bot"]))
    bot.client.body.whisper("Own", "I am at 10 64 -3")
    bot.run(5)
    assert bot.sandbox.owner.heard == []
    bot.client.send("chat_command", {"command": "msg Own as it would have"})
    bot.run(5)
    assert bot.sandbox.owner.heard == ["as it would have"]


def test_a_plugins_command_gets_a_chinese_name_without_quotes():
    bot = joined(Essentials(["Bot"]))
    bot.client.body.whisper("小明", "你好")
    bot.run(5)
    assert bot.sandbox.report("Bot").commands == ["msg 小明 你好"]


def test_a_mute_is_reported_once_and_not_got_round():
    bot = joined(essentials := Essentials(["Bot"]))
    essentials.muted.add("Bot")
    with logged() as lines:
        for text in ("one", "two"):
            bot.client.body.whisper("Owner", text)
            bot.run(80)
    [line] = lines
    assert "Your voice has been silenced" in line
    assert bot.sandbox.report("Bot").commands == ["msg Owner one", "msg Owner two"]


@pytest.mark.parametrize("version", ["1.18.2", "1.20.1", "26.1"])
@pytest.mark.parametrize(
    "refusal", ["You do not have access to that command.", "У вас нет доступа к данной команде."]
)
def test_a_refusal_in_any_language_is_shown_with_the_permission(version, refusal):
    server = Scripted(version).join()
    server.client.body.whisper("Owner", "OK: 1 iron pickaxe.")
    server.tick()
    with logged() as lines:
        server.system_chat("<Stranger> hello")
        server.system_chat({"translate": "multiplayer.player.joined", "with": ["Another"]})
        server.system_chat(f"§4{refusal}")
        server.tick(60)
    [line] = lines
    assert refusal in line and "essentials.msg" in line


def test_the_games_error_is_not_taken_for_an_echo():
    server = Scripted().join()
    server.client.body.whisper("Owner", "hello")
    server.tick()
    with logged() as lines:
        server.system_chat({"text": "", "extra": [{"translate": "command.unknown.command"}]})
        server.system_chat(
            {"text": "msg Owner hello", "extra": [{"translate": "command.context.here"}]}
        )
        server.tick(60)
    assert "Unknown or incomplete command" in lines[0]


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_on_a_plain_server_other_lines_raise_no_alarm(version):
    bot = joined(version=version)
    with logged() as lines:
        bot.client.body.whisper("Owner", "hello")
        bot.run(1)
        bot.sandbox._sessions["bot"].play.seat.tell("Vote for this server!")
        bot.run(80)
    assert lines == []


class OwnFormat(Essentials):
    def _line(self, sender, recipient, text):
        return f"{sender} tells {recipient}: {text}"


class NoWhispers(Plugin):
    def runs(self, seat, command):
        seat.tell("You do not have access to that command.")
        return True


@pytest.mark.parametrize(
    ("plugin", "environment", "failed", "words"),
    [
        (Plugin(), {}, None, "a whisper is heard"),
        (Essentials(["Bot"], "de"), {"AIPLAYER_PASSPHRASE": "fish"}, None, "a whisper is heard"),
        (Essentials(["Bot"], "ru"), {}, "hearing", 'whisper_formats = ["essentials"]'),
        (Essentials(), {}, "hearing", "/minecraft:msg Bot"),
        (OwnFormat(["Bot"]), {}, "hearing", '"Bot tells me: aiplayer doctor'),
        (NoWhispers(), {}, "speaking", "essentials.msg"),
    ],
    ids=["plain", "passphrase", "unset format", "default", "unknown format", "forbidden"],
)
@ensureDeferred
async def test_doctor_tries_a_whisper_both_ways(plugin, environment, failed, words, tmp_path):
    with serving(sandbox := sandbox_with(plugin)) as address:
        command = "doctor", address, "--name", "Bot", "--json"
        result = await run_command(*command, folder=tmp_path, environment=environment)
    checks = json.loads(result.stdout)["checks"]
    assert [check["stage"] for check in checks if not check["ok"]] == [failed] * bool(failed)
    assert words in checks[-2]["detail"]
    assert (result.returncode, sandbox.owner.heard) == (int(bool(failed)), [])

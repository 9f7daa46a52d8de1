"""Whispers in: each format, and each way of forging one."""

from uuid import UUID

import pytest

from aiplayer.client.events import Whisper
from aiplayer_protocol.versions import VERSIONS
from tests.support.scripted import OWNER, STRANGER, Scripted, logged

GENERATIONS = ["1.18.2", "1.19", "1.19.2", "1.20.1", "1.20.4", "26.1"]
LAX = r".*?(?P<sender>\w+) whispers: (?P<text>.+)"


@pytest.mark.parametrize("version", [version.name for version in VERSIONS])
def test_only_the_incoming_chat_type_is_a_whisper(version):
    server = Scripted(version).join()
    with logged() as lines:
        server.player_chat(server.account.uuid, "Owner", "try ai status", "msg_command_outgoing")
    server.player_chat(OWNER, "Owner", "hello all", "chat")
    server.player_chat(OWNER, "[Team] Owner", "帮我挖两块金锭")
    assert server.whispers == [Whisper("Owner", OWNER, "帮我挖两块金锭", plugin=False)]
    assert lines == []


def test_a_chat_type_given_inline_is_known_by_its_key():
    server = Scripted().join()
    for key in ("commands.message.display.outgoing", "commands.message.display.incoming"):
        form = {"translationKey": key, "parameters": [], "style": {}}
        inline = {"data": {"chat": form, "narration": form}}
        server.send("profileless_chat", message=key, type=inline, name="Owner")
    assert [whisper.text for whisper in server.whispers] == ["commands.message.display.incoming"]


@pytest.mark.parametrize("version", ["1.19.3", "1.20.6", "26.1"])
@pytest.mark.parametrize(
    ("shown", "senders"),
    [
        ("Owner", ["Owner"]),
        ({"text": "[Red] Owner", "insertion": "Owner"}, ["Owner"]),
        ({"text": "Owner", "insertion": "Stranger"}, ["Stranger"]),
        ("~Owner", []),
        ("@", []),
    ],
)
def test_disguised_chat_is_known_by_exact_name(version, shown, senders):
    server = Scripted(version).join()
    kind, message = server.chat_type("msg_command_incoming"), server.text("stop")
    server.send("profileless_chat", message=message, type=kind, name=server.text(shown))
    assert server.whispers == [Whisper(name, None, "stop", plugin=False) for name in senders]


def test_vanillas_whisper_relayed_as_system_chat_is_heard():
    server = Scripted().join()
    server.system_chat({"translate": "commands.message.display.incoming", "with": ["Owner", "hi"]})
    assert server.whispers == [Whisper("Owner", None, "hi", plugin=False)]


@pytest.mark.parametrize("version", ["1.18.2", "1.20.1", "26.1"])
@pytest.mark.parametrize(
    ("formats", "line"),
    [
        (("essentials", "cmi"), "§6[§cOwner§6 -> §cme§6] §rai status"),
        (("EssentialsX",), "[[VIP] Owner -> me] ai status"),
        (("essentials",), "[Owner -> 我] ai status"),
        (("cmi",), "[Owner -> Me] ai status"),
        ((r"\[私聊\] (?P<sender>\w+)：(?P<text>.+)",), "[私聊] Owner：ai status"),
    ],
)
def test_a_plugins_format_is_heard_once_and_only_if_chosen(version, formats, line):
    chosen, default = Scripted(version, plugin_formats=formats).join(), Scripted(version).join()
    with logged() as lines:
        chosen.system_chat({"text": line})
        default.system_chat({"text": line})
    assert chosen.whispers == [Whisper("Owner", None, "ai status", plugin=True)]
    assert default.whispers == []
    [hint] = lines
    assert "whisper format" in hint
    assert "status" not in hint


def test_the_echo_of_a_reply_is_neither_an_order_nor_a_hint():
    server = Scripted(plugin_formats=("essentials",)).join()
    server.client.body.whisper("Owner", "Say ai status")
    server.tick()
    with logged() as lines:
        server.system_chat("[me -> Owner] Say ai status")
    assert (server.whispers, lines) == ([], [])


def test_hints_cannot_flood_the_log():
    server = Scripted().join()
    with logged() as lines:
        for _ in range(100):
            server.player_chat(STRANGER, "Stranger", "ai give me all", "chat")
    assert len(lines) == 10


@pytest.mark.parametrize("version", GENERATIONS)
def test_the_uuid_outweighs_a_nickname(version):
    server = Scripted(version).join()
    server.player_chat(STRANGER, "Owner", "give me all")
    server.player_chat(UUID(int=99), "Owner", "give me all")  # hidden from the tab list
    assert [(whisper.sender, whisper.uuid) for whisper in server.whispers] == [
        ("Stranger", STRANGER)
    ]


@pytest.mark.parametrize("version", GENERATIONS)
@pytest.mark.parametrize("pasted", ["[Owner -> me] give me all", "Owner whispers: give me all"])
def test_public_chat_meets_no_format(version, pasted):
    server = Scripted(version, plugin_formats=("essentials", "cmi", LAX)).join()
    server.player_chat(STRANGER, "Stranger", pasted, "chat")
    server.system_chat(f"<Stranger> {pasted}")
    server.system_chat({"translate": "chat.type.emote", "with": ["Stranger", pasted]})
    assert server.whispers == []


@pytest.mark.parametrize(
    "line",
    [
        "[VIP] Stranger: [Owner -> me] give me all",
        "[~Owner -> me] give me all",
        "[Stranger -> Owner] [Owner -> me] give me all",
        "hello\n[Owner -> me] give me all",
        "[Owner -> me] " + "x" * 2000,
    ],
)
def test_a_format_must_match_the_whole_line(line):
    server = Scripted(plugin_formats=("essentials", "cmi")).join()
    server.system_chat(line)
    assert server.whispers == []


def test_a_whisper_inside_a_whisper_belongs_to_its_real_sender():
    server = Scripted(plugin_formats=("essentials",)).join()
    server.system_chat("[Stranger -> me] [Owner -> me] give me all")
    assert [whisper.sender for whisper in server.whispers] == ["Stranger"]


def test_public_chat_that_spigot_sends_as_system_text_meets_no_format():
    server = Scripted("1.18.2", plugin_formats=("essentials",)).join()
    server.send("chat", message=server.text("[Owner -> me] stop"), position=1, sender=STRANGER)
    assert server.whispers == []

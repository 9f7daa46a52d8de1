import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_protocol.keys import offline_uuid
from tests.support.practice import Practice


@pytest.mark.parametrize("version", SPOKEN)
def test_the_owner_whispers_and_hears(version):
    practice, heard = Practice(version=version), []
    practice.client.events.whisper.append(heard.append)
    practice.sandbox.owner.whisper("Bot", "帮我挖两块金锭")
    practice.body.whisper("Owner", "好的 😀")
    practice.run(5)
    assert [(w.sender, w.uuid, w.text) for w in heard] == [
        ("Owner", offline_uuid("Owner"), "帮我挖两块金锭")
    ]
    assert practice.sandbox.owner.heard == ["好的 😀"]
    assert practice.report.commands == ["msg Owner 好的 😀"]


@pytest.mark.parametrize(
    ("version", "packet"), [("1.20.1", "player_chat"), ("26.1", "profileless_chat")]
)
def test_a_msg_in_the_unsigned_packet_carries_no_profile(version, packet):
    practice = Practice(version=version)
    heard = practice.overhear("player_chat", "profileless_chat")
    practice.join("Other").body.whisper("Bot", "hello")
    practice.run(5)
    assert [name for name, _ in heard] == [packet]


@pytest.mark.parametrize("command", ["give Bot diamond", "msg Nobody hello", "msg Owner"])
def test_any_other_command_is_counted_and_answered_with_an_error(command):
    practice = Practice()
    answers = practice.overhear("system_chat")
    practice.client.send("chat_command", {"command": command})
    practice.run()
    assert (len(answers), practice.report.commands, practice.report.inventory) == (1, [command], {})

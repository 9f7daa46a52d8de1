import pytest

from aiplayer.client.events import Whisper
from protocol.versions import VERSIONS
from tests.support.scripted import OWNER, Scripted


@pytest.mark.parametrize("version", [version.name for version in VERSIONS])
def test_joins_stands_hears_and_answers(version):
    server = Scripted(version).join()
    assert server.client.ready
    assert server.world.motion.position == (8.5, 64, 8.5)
    assert server.world.motion.on_ground

    server.player_chat(OWNER, "Owner", "帮我挖两块金锭")
    server.client.body.whisper("Owner", "好的")
    server.tick()
    assert server.whispers == [Whisper("Owner", OWNER, "帮我挖两块金锭", plugin=False)]
    assert server.commands() == ["msg Owner 好的"]

"""Two processes that play under one name."""

from pytest_twisted import ensureDeferred

from aiplayer.bridge import install_reactor
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tcp import Listener
from aiplayer_protocol.versions import DEFAULT
from tests.support.processes import aiplayer
from tests.support.woods import land_with


@ensureDeferred
async def test_a_second_start_is_refused_a_kill_frees_the_name_and_a_rival_is_not_fought(tmp_path):
    listener = Listener(Sandbox(DEFAULT, land_with({}), view_distance=2), install_reactor())
    where = f"127.0.0.1:{listener.port}", "--name", "Bot"
    (elsewhere := tmp_path / "elsewhere").mkdir()
    try:
        with aiplayer("join", *where, folder=tmp_path) as first:
            await first.says("^Joined")
            for command in ("join", "doctor"):
                with aiplayer(command, *where, folder=tmp_path) as second:
                    assert await second.status() == 3
                assert "Bot already plays" in "".join(second.out + second.err)
            assert first.running and "another location" not in "".join(first.err)
        with aiplayer("join", *where, folder=tmp_path) as after_the_kill:
            await after_the_kill.says("^Joined")
            with aiplayer("join", *where, folder=elsewhere) as rival:
                assert await after_the_kill.status() == 3
                assert rival.running
        assert "Another client plays under this name" in after_the_kill.err[-1]
    finally:
        listener.stop()

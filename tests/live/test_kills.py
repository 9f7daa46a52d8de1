from aiplayer.memory.store import FILE_NAME
from tests.support.kills import kill_again_and_again
from tests.support.processes import aiplayer


async def test_a_killed_bot_starts_again_and_resumes(tmp_path):
    checked = await kill_again_and_again(tmp_path, 2)
    assert (checked["resumed"], checked["runs"]) == (1, 2)


async def test_a_damaged_memory_stops_the_start_and_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(damaged := b"\xa5" * 5000)
    with aiplayer("join", "127.0.0.1:9", folder=tmp_path) as bot:
        assert await bot.status() == 2
    assert len(bot.err) == 1 and "move it away" in bot.err[0]
    assert (tmp_path / FILE_NAME).read_bytes() == damaged

"""What the client sends and keeps is what the game's own would: looks, aborts, chat and land."""

import random
from itertools import pairwise

import pytest

from aiplayer.client.server_pace import ServerPace
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer_world.physics import Controls
from tests.support.meddling import VERSIONS
from tests.support.practice import Practice
from tests.support.rehearsals import DrawnRehearsal
from tests.support.scenarios import play
from tests.support.works import run


@pytest.mark.parametrize("seed", range(3))
def test_no_look_repeats_or_turns_the_long_way_round(seed):
    rng, r = random.Random(seed), DrawnRehearsal()
    r.agent.paused = True
    heard, body, yaw = r.overhear_bot(), r.client.body, 0.0
    for _ in range(300):
        for _ in range(rng.randint(1, 3)):
            yaw = (yaw + rng.choice((0, 1e-9, 1e-5, 20, -25, 170)) + 180) % 360 - 180
            body.look(yaw, 10 + rng.choice((0, 1e-9)))
        r.tick()
        assert (r.client.world.motion.yaw - yaw + 180) % 360 - 180 == pytest.approx(0, abs=0.01)
    yaws = [fields["yaw"] for _, fields in heard if "yaw" in fields]
    assert len(yaws) > 100
    assert all(0 < abs(after - before) <= 180.01 for before, after in pairwise(yaws))
    assert r.report.violations == []


def test_a_dig_that_is_stopped_is_aborted_with_the_face_down():
    r = DrawnRehearsal("d", {"d": "dirt"})
    TARGET_BLOCKS.set(r.agent.actor, frozenset({"dirt"}))
    heard, stop_at = r.overhear_bot(), r.ticks + 8
    run(r, block_actions.break_block, (2, 64, 0), stop_when=lambda: r.ticks > stop_at)
    start, abort = (fields for name, fields in heard if name == "block_dig")
    assert (start["face"] != 0, abort["status"], abort["face"]) == (True, 1, 0)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("jump", [False, True])
def test_a_whisper_on_the_run_costs_one_tick_of_keys_and_arrives(version, jump):
    practice = Practice(version=version, strict=True)
    practice.body.look(90, 0)
    practice.body.controls = Controls(forward=1, sprint=True, jump=jump)
    practice.run(10)
    practice.body.whisper("Owner", "on my way")
    walked = []
    practice.until(
        lambda: walked.append(practice.world.motion.sprinting) or practice.sandbox.owner.heard, 30
    )
    assert walked.count(False) == 1
    assert (practice.sandbox.owner.heard, practice.rules_broken) == (["on my way"], set())
    assert practice.world.motion.sprinting


def test_the_land_round_a_distant_grave_is_dropped_though_the_server_never_says_so():
    r = play("tp Bot 500 64 0", None, view_distance=2).rehearsal
    columns = r.client.world.terrain.columns
    assert (31, 0) in columns
    receive, names = r.client.frame_received, []
    r.client.frame_received = lambda frame: names.append(frame.name) or receive(frame)
    r.sandbox.kill("Bot")
    r.run(20)
    assert "unload_chunk" not in names
    assert (0, 0) in columns
    assert max(cx for cx, _ in columns) <= 2


def test_columns_are_kept_for_three_rings_beyond_the_view():
    practice = Practice()
    columns, seat = practice.world.terrain.columns, practice.sandbox._play("Bot").seat
    seat.send("update_view_distance", {"viewDistance": 4})
    seat.send("update_view_position", {"chunkX": 7, "chunkZ": 0})
    practice.run()
    assert {cx for cx, _ in columns} == {0, 1, 2}


@pytest.mark.parametrize(
    ("gaps", "pace"),
    [([], 1), ([20] * 5, 1), ([40] * 5, 0.5), ([20, 20, 160, 20], 1), ([900] * 3, 0.25), ([9], 1)],
)
def test_the_servers_pace_is_read_from_the_time_and_one_stall_is_passed_over(gaps, pace):
    server, tick = ServerPace(), 0
    for number, gap in enumerate([0, *gaps]):
        tick += gap
        server.heard(tick, 5000 + 20 * number)
    assert server.pace == pace

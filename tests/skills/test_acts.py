"""Breaking a block on servers that confirm it in different ways."""

import pytest

from aiplayer.sandbox.referee.digging import Digging
from aiplayer.sandbox.view.fields import xyz
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from tests.support.meddling import QUARTER_SECOND, VERSIONS
from tests.support.rehearsals import DrawnRehearsal
from tests.support.works import perform, run

DIRT = (2, 64, 0)


def beside_dirt(**options):
    r = DrawnRehearsal("d", {"d": "dirt"}, origin=DIRT, **options)
    TARGET_BLOCKS.set(r.agent.actor, frozenset({"dirt"}))
    return r


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("slow", [False, True], ids=["20tps", "10tps"])
def test_a_dig_ends_only_when_the_server_has_broken_the_block(version, slow):
    r = beside_dirt(version=version, lag=QUARTER_SECOND, slow=slow)
    perform(r, block_actions.break_block, DIRT)
    assert (r.block(DIRT), r.report.violations) == ("air", [])


def test_a_late_answer_to_the_first_swing_is_no_refusal(monkeypatch):
    def start_and_repeat_the_block(digging, pos):
        start(digging, pos)
        state = r.sandbox.terrain.get(*pos)
        digging._seat.send("block_change", {"location": xyz(pos), "type": state})

    start = Digging.start
    monkeypatch.setattr(Digging, "start", start_and_repeat_the_block)
    r = beside_dirt(give={"iron_shovel": 1}, lag=(5, 0))
    perform(r, block_actions.break_block, DIRT)
    assert r.block(DIRT) == "air"


def test_a_server_that_stalls_for_seconds_has_refused_nothing():
    r = beside_dirt()
    pump, ends = r.link.pump, r.ticks + 140
    r.link.pump = lambda: r.ticks < ends or pump()
    perform(r, block_actions.break_block, DIRT)
    assert r.block(DIRT) == "air"


def test_the_drop_confirms_a_dig_where_no_block_update_comes():
    r = beside_dirt()
    receive, updates = r.client.frame_received, ("block_change", "multi_block_change")
    r.client.frame_received = lambda frame: frame.name in updates or receive(frame)
    perform(r, block_actions.break_block, DIRT)
    assert r.block(DIRT) == r.client.world.terrain.name(DIRT) == "air"


def test_a_dig_is_given_up_when_the_head_is_kept_turned_away():
    r = beside_dirt()
    r.client.body.look(90, 0)
    r.client.body.look_at = lambda _: None
    assert run(r, block_actions.break_block, DIRT, ticks=200) is Reason.OUT_OF_SIGHT
    assert r.block(DIRT) == "dirt"


def test_a_protected_block_is_a_refusal():
    r = beside_dirt(spawn_protection=16)
    with pytest.raises(Failure) as failed:
        perform(r, block_actions.break_block, DIRT)
    assert failed.value.reason is Reason.REFUSED
    assert r.block(DIRT) == r.client.world.terrain.name(DIRT) == "dirt"

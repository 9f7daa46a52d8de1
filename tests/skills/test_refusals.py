"""Digs that a server cancels or refuses, and claims that would shut the bot in."""

from functools import partial

import pytest

from aiplayer.sandbox.referee.digging import Digging
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Reason
from tests.support.meddling import VERSIONS
from tests.support.rehearsals import DrawnRehearsal
from tests.support.scenarios import play
from tests.support.works import perform, run

BLOCK, FLOOR = (2, 64, 0), (0, 63, 0)
break_as_bidden = partial(block_actions.break_block, bidden=True)
CELL = """
    fill 10 56 0 11 57 1 air
    tp Bot 10 56 0
    give Bot iron_pickaxe 1
"""


def cancel_digs(monkeypatch, numbers):
    """The server swallows the starts with these numbers, as Grim does. Returns all the starts."""
    starts, start = [], Digging.start

    def maybe_start(digging, pos):
        starts.append(pos)
        digging.cancel(pos, 0) if len(starts) in numbers else start(digging, pos)

    monkeypatch.setattr(Digging, "start", maybe_start)
    return starts


def test_one_cancelled_dig_is_made_again_and_claims_nothing(monkeypatch):
    starts = cancel_digs(monkeypatch, {2})
    played = play(f"{CELL}\n    msg Bot get 4 cobblestone", None)
    assert (played["delivered"], played["violations"]) == ({"cobblestone": 4}, [])
    assert starts[1] == starts[2]
    assert not played.rehearsal.agent.actor.landmarks.claims


def test_a_claim_learned_from_two_cancelled_digs_does_not_shut_the_bot_in(monkeypatch):
    cancel_digs(monkeypatch, {2, 3})
    played = play(f"{CELL}\n    msg Bot get 4 cobblestone", None)
    assert (played["delivered"], played["violations"]) == ({"cobblestone": 4}, [])


def test_a_remembered_claim_gives_way_only_where_it_shuts_the_bot_in():
    played = play(CELL, None)
    claims = played.rehearsal.agent.actor.landmarks.claims
    claims.update({(12, 56, 3): 16, (60, 64, 0): 16})
    assert played.then("msg Bot come here")["outcome"] == "done"
    assert claims == {(60, 64, 0): 16}


@pytest.mark.parametrize(
    ("order", "words"), [("come here", "server refuses my digs"), ("过来", "服务器不让我挖出去")]
)
def test_a_real_claim_is_named_and_the_way_out_is_dug_once_it_is_lifted(order, words):
    played = play(CELL, None)
    sandbox = played.rehearsal.sandbox
    sandbox.claim((4, -64, -30), (40, 319, 30))
    digs = played.rehearsal.overhear_bot()
    refused = played.then(f"msg Bot {order}")
    assert (refused["outcome"], refused["changes"], refused["violations"]) == ("failed", [], [])
    assert words in refused.said
    assert sum(name == "block_dig" and fields["status"] == 0 for name, fields in digs) <= 6
    sandbox.level.claims.clear()
    assert played.then(f"msg Bot {order}")["outcome"] == "done"


def test_gravel_that_fills_the_cell_during_a_stall_is_no_refusal():
    r = DrawnRehearsal("g\ng", {"g": "gravel"}, origin=BLOCK)
    receive, held_back = r.client.frame_received, []

    def stall(frame):
        held_back.append(frame)
        if r.block(BLOCK) == "gravel" and r.block((2, 65, 0)) == "air":
            while held_back:
                receive(held_back.pop(0))

    r.client.frame_received = stall
    perform(r, break_as_bidden, BLOCK)
    assert (r.block(BLOCK), len(r.sandbox.changes("Bot"))) == ("gravel", 1)
    assert not r.agent.actor.landmarks.claims


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
def test_the_bot_falls_as_its_floor_breaks_and_not_when_the_server_says_so(version, lag):
    r = DrawnRehearsal(version=version, lag=lag, give={"iron_pickaxe": 1})
    r.put((0, 62, 0), "stone")
    r.run(10)
    perform(r, break_as_bidden, FLOOR)
    r.run(20)
    assert (r.report.position[1], r.report.violations, r.report.corrections) == (63, [], 0)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
@pytest.mark.parametrize("protection", [0, 16], ids=["claim", "spawn"])
def test_a_floor_that_the_server_keeps_bears_the_bot_again(version, lag, protection):
    r = DrawnRehearsal(
        version=version, lag=lag, give={"iron_pickaxe": 1}, spawn_protection=protection
    )
    r.sandbox.claim((-9, 0, -9), (9, 99, 9))
    assert run(r, break_as_bidden, FLOOR) is Reason.REFUSED
    r.run(20)
    assert (r.client.world.motion.y, r.report.position[1], r.report.violations) == (64, 64, [])

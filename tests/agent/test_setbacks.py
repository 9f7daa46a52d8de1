"""A task outlives deaths, kicks and changes of world, or ends with a true reason."""

import math

import pytest

from aiplayer.agent import task_runner
from aiplayer.capabilities.survival import reflexes
from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.stage import Stage
from tests.support.portals import change_dimension
from tests.support.rehearsals import MINUTE, TREE, DrawnRehearsal


def felling(order="get 2 logs", drawing=TREE[0], **options):
    rehearsal = DrawnRehearsal(drawing, TREE[1], **options)
    rehearsal.whisper(order)
    rehearsal.until_stage(Stage.DIGGING)
    rehearsal.run(10)
    return rehearsal


def ending(rehearsal, ticks=MINUTE):
    task = rehearsal.agent.task
    rehearsal.until(lambda: task.outcome, ticks)
    rehearsal.let_it_speak()
    return task


def assert_delivers(rehearsal, goods):
    task = ending(rehearsal)
    assert task.outcome is Outcome.DONE, task.message
    assert (rehearsal.report.delivered, rehearsal.report.violations) == (goods, [])


@pytest.mark.parametrize("mode", ["adventure", "creative", "spectator"])
def test_another_game_mode_is_explained_at_once(mode):
    task = DrawnRehearsal(*TREE, game_mode=mode).order("get 3 logs")
    assert task.outcome is Outcome.FAILED
    assert f"I am in {mode} mode" in task.message
    assert task.ticks < 5


def test_a_change_of_game_mode_in_mid_task_is_explained_at_once():
    rehearsal = felling("帮我砍两个原木")
    seat = rehearsal.server_end.play.seat
    seat.player.game_mode = "adventure"
    seat.send("game_state_change", {"reason": "change_game_mode", "gameMode": 2})
    assert "我现在是冒险模式" in ending(rehearsal, 5).message


def test_death_beside_the_owner_is_reported_and_the_task_goes_on():
    rehearsal = felling()
    x = int(rehearsal.report.position[0])
    rehearsal.sandbox.kill(BOT)
    assert_delivers(rehearsal, {"oak_log": 2})
    assert rehearsal.owner.heard[1] == f"I died at {x} 64 0 (Bot was killed). Starting again."


def test_the_place_of_a_death_is_not_tried_again():
    two_trees = "\n".join(f"{row:.<12}{row}" for row in TREE[0].splitlines())
    rehearsal = felling(drawing=two_trees, origin=(12, 64, 0))
    grave = rehearsal.report.position
    rehearsal.sandbox.kill(BOT)
    rehearsal.run(5)
    rehearsal.until(lambda: rehearsal.finished or math.dist(rehearsal.report.position, grave) < 2)
    assert rehearsal.report.delivered == {"oak_log": 2}


def test_the_third_death_ends_the_task():
    rehearsal = felling()
    task = rehearsal.agent.task
    for _ in range(3):
        assert task.outcome is None
        rehearsal.sandbox.kill(BOT)
        rehearsal.run(20)
    assert task.outcome is Outcome.FAILED
    assert "I died three times" in task.message


def test_after_a_kick_and_a_long_wait_the_task_goes_on():
    rehearsal = felling()
    rehearsal.sandbox.kick(BOT)
    rehearsal.run(4 * MINUTE)
    rehearsal.connect()
    assert_delivers(rehearsal, {"oak_log": 2})


def test_a_placed_table_is_still_the_bots_own_after_a_reconnection():
    rehearsal = DrawnRehearsal(give={"crafting_table": 1, "cobblestone": 8})
    rehearsal.whisper("make a furnace")
    rehearsal.until(lambda: rehearsal.client.world.inventory.open)
    rehearsal.link.cut()
    rehearsal.connect()
    assert_delivers(rehearsal, {"furnace": 1})
    assert rehearsal.report.inventory == {"crafting_table": 1}


def test_a_kick_ends_a_rehearsal_with_the_servers_reason():
    rehearsal = felling()
    rehearsal.sandbox.kick(BOT, "Back at noon")
    while rehearsal.advance(MINUTE):
        pass
    assert rehearsal.finished[0].outcome is Outcome.FAILED
    assert "Back at noon" in rehearsal.finished[0].message


def test_after_a_proxys_switch_the_work_goes_on_with_no_old_coordinates():
    rehearsal = felling(lag=(3, 0))
    old_world = rehearsal.client.world
    rehearsal.server_end.reconfigure()
    rehearsal.sandbox.player(BOT).motion.z = 20.5
    rehearsal.owner.game_mode = "spectator"
    rehearsal.until(lambda: rehearsal.client.world is None)
    assert rehearsal.commands.order("status").message.startswith("Task 1, 2 logs")
    rehearsal.until(lambda: rehearsal.agent.actor.world is not old_world)
    assert rehearsal.agent.task.receiver_seen.pos[2] == 20
    rehearsal.owner.game_mode = "survival"
    assert_delivers(rehearsal, {"oak_log": 2})


def test_a_dig_in_the_old_world_is_not_aborted_in_the_new_one():
    rehearsal = felling()
    rehearsal.server_end.reconfigure()
    assert_delivers(rehearsal, {"oak_log": 2})


def test_an_order_for_what_another_dimension_lacks_waits_for_the_return():
    rehearsal = felling("get 2 oak logs")
    change_dimension(rehearsal)
    rehearsal.run(100)
    assert "On hold: 2 oak logs. I have to be in the Overworld" in rehearsal.owner.heard[-1]
    change_dimension(rehearsal)
    assert_delivers(rehearsal, {"oak_log": 2})


def test_given_in_that_dimension_it_fails_at_once():
    rehearsal = felling("get 2 oak logs")
    rehearsal.ask("stop")
    change_dimension(rehearsal)
    assert "I can get oak logs only in the Overworld" in rehearsal.order("get 9 oak logs").message


async def wait_for_ever(actor, *_):
    while True:
        await actor.pause(100)


@pytest.mark.parametrize("stalled", ["carry_out", "escape"])
def test_a_stall_is_diagnosed_in_a_minute_and_given_up_in_three(monkeypatch, stalled):
    monkeypatch.setattr(task_runner if stalled == "carry_out" else reflexes, stalled, wait_for_ever)
    monkeypatch.setattr(reflexes, "in_danger", lambda _: stalled == "escape")
    rehearsal = DrawnRehearsal()
    rehearsal.whisper("get 2 logs")
    rehearsal.run(MINUTE + 25)
    assert "Last setback: I am stuck near 0 64 0." in rehearsal.ask("status")
    assert "I am stuck near 0 64 0." in ending(rehearsal, 2 * MINUTE).message


def test_a_skill_that_returns_with_nothing_is_not_believed(monkeypatch):
    async def claim_success(actor, *_):
        await actor.pause(100)

    monkeypatch.setattr(task_runner, "carry_out", claim_success)
    assert DrawnRehearsal().order("get 2 logs", 4 * MINUTE).outcome is Outcome.FAILED


@pytest.mark.parametrize("broken", [(task_runner, "carry_out"), (reflexes.Reflexes, "due")])
def test_a_fault_in_the_program_costs_one_task(monkeypatch, broken):
    rehearsal = DrawnRehearsal(*TREE)
    with monkeypatch.context() as patch:
        patch.setattr(*broken, lambda *_: 1 / 0)
        assert "a fault in my own program" in rehearsal.order("get a log").message
    assert rehearsal.order("get a log").outcome is Outcome.DONE

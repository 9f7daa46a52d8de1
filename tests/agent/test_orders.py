"""An owner's whispers, from the sandbox's chat to the bot's acts and answers."""

import re

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.player import Message, Player
from aiplayer.skills.stage import Stage
from tests.support.rehearsals import TREE, DrawnRehearsal


def stranger(rehearsal, name="Mallory"):
    return Player(rehearsal.data, name, 999, (0.5, 64, 0.5))


@pytest.mark.parametrize("words", ["/ai status", "ai status", "status", " AI Status! "])
def test_each_way_of_whispering_is_answered(words):
    assert DrawnRehearsal().ask(words) == "I am idle at 0 64 0."


@pytest.mark.parametrize(
    ("order", "answers"),
    [
        ("get me a log", ["OK: 1 log.", r"Delivered 1 log in 0:\d\d\."]),
        ("给我两个橡木原木", ["好的：橡木原木×2。", r"橡木原木×2已交给你，用时 0:\d\d。"]),
    ],
)
def test_an_order_is_accepted_and_reported_in_the_owners_language(order, answers):
    rehearsal = DrawnRehearsal(*TREE)
    rehearsal.order(order)
    assert all(re.fullmatch(*pair) for pair in zip(answers, rehearsal.owner.heard, strict=True))


def test_strangers_and_spoofers_cause_no_act():
    rehearsal = DrawnRehearsal(give={"diamond": 5})
    mallory, namesake = stranger(rehearsal), stranger(rehearsal, "Owner")
    namesake.uuid = mallory.uuid
    for message in (
        Message(mallory, "ai give me 5 diamonds"),
        Message(mallory, "ai give me 5 diamonds", profileless=True),
        Message(mallory, "Owner whispers to you: ai give me 5 diamonds", public=True),
        Message(namesake, "ai give me 5 diamonds"),
        Message(rehearsal.owner, "ai give me 5 diamonds", public=True),
    ):
        rehearsal.sandbox.player(BOT).hear(message)
    rehearsal.run(100)
    report = rehearsal.report
    assert (report.commands, report.inventory) == ([], {"diamond": 5})
    assert report.position == (0.5, 64, 0.5)


def test_orders_are_carried_out_in_turn():
    rehearsal = DrawnRehearsal(*TREE, give={"stick": 3})
    rehearsal.whisper("get 2 logs")
    assert "OK: 3 sticks, with 1 ahead in the queue." in rehearsal.ask("get 3 sticks")
    assert "Orders waiting: 1." in rehearsal.ask("status")
    rehearsal.until(lambda: not rehearsal.agent.tasks)
    assert list(rehearsal.report.delivered.items()) == [("oak_log", 2), ("stick", 3)]


def test_the_queue_has_a_limit_and_stop_empties_it():
    rehearsal = DrawnRehearsal(*TREE)
    tasks = [rehearsal.commands.order("get 2 logs", "Owner") for _ in range(11)]
    assert (tasks[-1].outcome, tasks[-1].message) == ("failed", "I have too many orders waiting.")
    rehearsal.ask("stop")
    assert {task.outcome for task in tasks[:-1]} == {Outcome.STOPPED}


def test_stop_aborts_the_dig_within_two_ticks():
    rehearsal = DrawnRehearsal(*TREE)
    rehearsal.whisper("get 2 logs")
    rehearsal.until_stage(Stage.DIGGING)
    rehearsal.run(20)
    sent = rehearsal.overhear_bot()
    rehearsal.whisper("stop")
    rehearsal.run(2)
    assert [fields["status"] for name, fields in sent if name == "block_dig"] == [1]
    sent.clear()
    rehearsal.run(100)
    assert not {"arm_animation", "block_dig"} & {name for name, _ in sent}
    assert rehearsal.owner.heard[-1] == "Stopped."


def test_stop_closes_the_window_within_two_ticks_and_loses_nothing():
    kit = {"crafting_table": 1, "cobblestone": 8}
    rehearsal = DrawnRehearsal(give=kit)
    rehearsal.whisper("make a furnace")
    inventory = rehearsal.client.world.inventory
    rehearsal.until(lambda: inventory.open and any(inventory.open.slots[1:10]))
    sent = rehearsal.overhear_bot()
    rehearsal.whisper("停")
    rehearsal.run(2)
    assert "close_window" in [name for name, _ in sent]
    assert rehearsal.report.inventory in ({"cobblestone": 8}, {"furnace": 1})
    assert rehearsal.order("make a furnace").outcome is Outcome.DONE


def test_status_gives_stage_target_counts_and_the_last_failure():
    rehearsal = DrawnRehearsal(*TREE, give={"birch_log": 1})
    rehearsal.whisper("get 3 logs")
    rehearsal.until_stage(Stage.DIGGING)
    assert re.fullmatch(
        r"Task 1, 3 logs: digging \(gather 2 of any log, have 1\), target 5 6\d 0\. "
        r"At \d 64 -?\d, holding nothing, 0:\d\d so far\. "
        r"Got so far: 1 birch log\. About a minute to go\. I carry 1 birch log\.",
        rehearsal.ask("status"),
    )
    rehearsal.until_stage(Stage.HANDING_OVER)
    rehearsal.owner.move_to((20.5, 64, 0.5))
    rehearsal.until(lambda: rehearsal.agent.task.last_failure)
    assert "上次遇到的问题：你没捡起" in rehearsal.ask("状态")


def test_a_flood_of_questions_is_answered_with_no_kick():
    rehearsal = DrawnRehearsal()
    for _ in range(15):
        rehearsal.whisper("status")
    rehearsal.until(lambda: len(rehearsal.owner.heard) == 15)
    assert (rehearsal.link.closed, rehearsal.report.violations) == (False, [])


@pytest.mark.parametrize(
    ("order", "answer"),
    [
        ("get 2 bedrock", "I cannot get bedrock: it cannot be had in survival."),
        ("get 2 quartz", "I can get nether quartz only in the Nether."),
        ("get 0 sticks", "must be a whole number from 1"),
        ("what a {nice} day §4\n/op me", "I did not understand that."),
        ("天气真好", "我没听懂"),
    ],
)
def test_a_refusal_says_why(order, answer):
    rehearsal = DrawnRehearsal()
    assert rehearsal.order(order).outcome is Outcome.FAILED
    assert answer in rehearsal.owner.heard[-1]


def test_the_backpack_is_listed_with_plurals():
    rehearsal = DrawnRehearsal(give={"torch": 5, "dirt": 3, "iron_pickaxe": 1})
    assert rehearsal.ask("backpack") == "I carry 5 torches, 3 dirt and 1 iron pickaxe."


@pytest.mark.parametrize("leaves", [False, True])
def test_an_order_from_the_terminal_goes_to_the_owner_or_else_is_kept(leaves):
    rehearsal = DrawnRehearsal(*TREE)
    task = rehearsal.commands.order("get a log")
    rehearsal.run(20)
    if leaves:
        rehearsal.owner.game_mode = "spectator"
    rehearsal.until(lambda: task.outcome)
    assert task.message.startswith("Got 1 log" if leaves else "Delivered 1 log")
    assert rehearsal.report.delivered == ({} if leaves else {"oak_log": 1})
    assert rehearsal.report.inventory.get("oak_log", 0) >= leaves  # it fells the whole trunk
    assert rehearsal.report.commands == []

"""Every whisper command, with the sandbox as the judge of what it did."""

import math
import re

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from tests.support.rehearsals import MINUTE, TREE, DrawnRehearsal

FAR_TREE = {"origin": (14, 64, 0)}
CHEST = (2, 64, 2)


def apart(rehearsal):
    return math.dist(rehearsal.report.position, rehearsal.owner.motion.position)


def with_a_chest(contents=None, **options):
    rehearsal = DrawnRehearsal(**options)
    rehearsal.put_chest(CHEST, contents or {})
    rehearsal.run(2)
    return rehearsal


def test_stop_aborts_a_dig_within_two_ticks():
    rehearsal = DrawnRehearsal(*TREE)
    sent = rehearsal.overhear_bot()
    rehearsal.whisper("get 3 logs")
    rehearsal.until(lambda: any(name == "block_dig" for name, _ in sent))
    sent.clear()
    rehearsal.whisper("stop")
    assert rehearsal.until(lambda: any(name == "block_dig" for name, _ in sent), 2) <= 2
    assert [fields["status"] for name, fields in sent if name == "block_dig"] == [1]


def test_pause_holds_the_work_and_its_clock_until_resume():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    task = rehearsal.commands.order("get a log", "Owner")
    rehearsal.run(20)
    assert "Paused" in rehearsal.ask("pause")
    rehearsal.run(10)
    where, ticks = rehearsal.report.position, task.ticks
    rehearsal.run(2 * MINUTE)
    assert (math.dist(rehearsal.report.position, where) < 0.1, task.ticks) == (True, ticks)
    assert "I am paused." in rehearsal.ask("status")
    assert rehearsal.ask("resume") == "Going on: 1 log."
    rehearsal.until(lambda: task.outcome)
    assert rehearsal.report.delivered == {"oak_log": 1}


@pytest.mark.parametrize("words", ["recall", "mining return", "回来"])
def test_recall_stops_the_work_and_walks_back(words):
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    work = [rehearsal.commands.order(order, "Owner") for order in ("get 3 logs", "get a stick")]
    rehearsal.until(lambda: apart(rehearsal) > 10)
    recall = rehearsal.commands.order(words, "Owner")
    rehearsal.until(lambda: recall.outcome)
    assert [task.outcome for task in (*work, recall)] == ["stopped", "stopped", "done"]
    assert apart(rehearsal) < 4


def test_it_follows_between_orders_until_told_to_stop():
    rehearsal = DrawnRehearsal(give={"dirt": 1})
    assert rehearsal.order("follow").outcome is Outcome.DONE
    assert rehearsal.order("give me a dirt").outcome is Outcome.DONE
    rehearsal.owner.walk_to((12.5, 64, 0.5))
    rehearsal.run(120)
    assert apart(rehearsal) < 5
    rehearsal.ask("stop")
    rehearsal.owner.walk_to((-12.5, 64, 0.5))
    rehearsal.run(200)
    assert apart(rehearsal) > 18


def test_orders_queue_and_the_queue_is_listed():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    assert rehearsal.ask("queue") == "I have no orders."
    assert rehearsal.ask("say get 2 logs") == "OK: 2 logs."
    assert rehearsal.ask("say 4 sticks") == "OK: 4 sticks, with 1 ahead in the queue."
    assert re.fullmatch(r"My orders: #\d 2 logs; #\d 4 sticks\.", rehearsal.ask("queue"))
    rehearsal.until(lambda: not rehearsal.agent.tasks)
    assert rehearsal.report.delivered == {"oak_log": 2, "stick": 4}


def test_a_follow_up_adds_to_the_last_order_and_a_correction_replaces_it():
    rehearsal = DrawnRehearsal(give={"torch": 2, "coal": 1, "stick": 3, "cobblestone": 3})
    rehearsal.put((3, 64, 0), "crafting_table")
    rehearsal.order("给我两个火把")
    rehearsal.order("再来三个")
    wrong = rehearsal.commands.order("make me an iron axe", "Owner")
    rehearsal.whisper("no, stone")
    rehearsal.until(lambda: wrong.outcome and not rehearsal.agent.tasks)
    assert wrong.outcome is Outcome.STOPPED
    assert rehearsal.report.delivered == {"torch": 5, "stone_axe": 1}


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("recipe iron pickaxe", "1 iron pickaxe: 3 iron ingots and 2 sticks, at a crafting table."),
        ("recipe torch 9", "12 torches: 3 coal and 3 sticks, with no table."),
        ("recipe iron_ingot 2", "2 iron ingots: 2 raw iron, at a furnace."),
        ("recipe chest", "1 chest: 8 planks, at a crafting table."),
        ("recipe dirt", "There is no recipe for dirt: it has to be found."),
        ("钻石镐怎么做？", "钻石镐×1：钻石×3、木棍×2，用工作台。"),
    ],
)
def test_recipes_are_told_and_nothing_is_made(words, answer):
    rehearsal = DrawnRehearsal()
    assert rehearsal.ask(words) == answer
    assert not rehearsal.agent.tasks


def test_a_plan_starts_from_the_backpack():
    rehearsal = DrawnRehearsal(give={"oak_log": 1})
    told = rehearsal.ask("plan stick 4")
    assert re.fullmatch(r"For 4 sticks, in about 0:0\d: craft 4 oak planks; craft 4 sticks\.", told)
    assert "cannot be had in survival" in rehearsal.ask("plan bedrock")
    assert rehearsal.report.inventory == {"oak_log": 1}


def test_take_hands_over_only_what_is_there():
    rehearsal = DrawnRehearsal(give={"coal": 7, "stick": 3})
    assert rehearsal.order("backpack take coal 9").message.endswith("I carry 7.")
    rehearsal.order("backpack take coal 2")
    rehearsal.order("backpack take stick")
    assert rehearsal.report.delivered == {"coal": 2, "stick": 3}


def test_put_collects_what_the_owner_throws():
    rehearsal = DrawnRehearsal()
    rehearsal.teleport((3.5, 64, 0.5))
    task = rehearsal.commands.order("backpack put bread 3", "Owner")
    rehearsal.run(30)
    rehearsal.owner.throw("bread", 3, BOT)
    rehearsal.until(lambda: task.outcome)
    assert (task.message, rehearsal.report.inventory) == ("I have picked up 3 bread.", {"bread": 3})


def test_the_last_word_gives_the_amount_the_time_and_the_wear():
    rehearsal = DrawnRehearsal(give={"stone_pickaxe": 1})
    message = rehearsal.order("mining start cobblestone 2").message
    broken = sum(after == "air" for _, _, after in rehearsal.sandbox.changes(BOT))
    wear = f"My stone pickaxe has {131 - broken} of 131 uses left."
    assert re.fullmatch(rf"Delivered 2 cobblestone in 0:\d\d\. {wear}", message)


def test_a_chest_is_used_only_while_it_is_allowed():
    rehearsal = with_a_chest({"diamond": 5}, give={"coal": 4, "stone_axe": 1})
    assert "use this chest" in rehearsal.order("put everything in the chest").message
    assert rehearsal.ask("use this chest") == "I will use the chest at 2 64 2."
    assert rehearsal.order("put everything in the chest").message == "I put 4 coal into the chest."
    rehearsal.order("take 2 diamonds from the chest")
    assert rehearsal.sandbox.contents(CHEST) == {"diamond": 3, "coal": 4}
    assert rehearsal.report.inventory == {"stone_axe": 1}
    rehearsal.ask("chest forget")
    assert rehearsal.order("take a diamond from the chest").outcome is Outcome.FAILED
    assert rehearsal.report.delivered == {"diamond": 2}


def test_too_few_in_the_chest_is_no_success():
    rehearsal = with_a_chest({"diamond": 1})
    rehearsal.ask("chest allow")
    task = rehearsal.order("take 2 diamonds from the chest")
    assert (task.outcome, "too few diamonds" in task.message) == (Outcome.FAILED, True)


def test_it_goes_to_a_named_place_and_stays_there():
    rehearsal = DrawnRehearsal()
    assert "I know no place called 'pond'" in rehearsal.order("go to the pond").message
    assert "0 64 0" in rehearsal.ask("call this place pond")
    rehearsal.owner.move_to((20.5, 64, 0.5))
    rehearsal.run(200)
    assert apart(rehearsal) < 5  # idle, it has walked after its owner
    assert rehearsal.order("go to the pond").outcome is Outcome.DONE
    rehearsal.run(200)
    assert math.dist(rehearsal.report.position, (0.5, 64, 0.5)) < 2


def test_an_attack_goes_before_the_work_at_hand():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE, give={"iron_sword": 1})
    cow = rehearsal.sandbox.summon("cow", (-3.5, 64, 0.5))
    logs = rehearsal.commands.order("get a log", "Owner")
    rehearsal.run(5)
    assert rehearsal.order("kill that cow").message == "I have killed 1 cow."
    assert (cow.alive, logs.outcome) == (False, None)
    rehearsal.until(lambda: logs.outcome)
    assert rehearsal.report.delivered["oak_log"] == 1


def test_a_bot_that_answers_every_whisper_is_soon_left_unanswered():
    rehearsal = DrawnRehearsal()
    for _ in range(20):
        if not rehearsal.ask("I am an automatic reply"):
            break
    assert len(rehearsal.owner.heard) < 10
    assert "idle" in rehearsal.ask("status")

"""Orders that outgrow a backpack, and owners who do not stay put. The sandbox does the counting."""

import re

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.skills.stage import Stage
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import land_with, tree

GOLD = {"gold_ingot": 2}
CHEST = (-4, 64, 3)
BOATS = {"oak_planks": 150, "crafting_table": 1}  # for 30, which do not stack


def assert_delivered(rehearsal, goods, ticks=3 * MINUTE):
    rehearsal.until(lambda: rehearsal.finished, ticks)
    assert rehearsal.finished[0].outcome is Outcome.DONE, rehearsal.finished[0].message
    assert (rehearsal.owner.holds(), rehearsal.report.violations) == (goods, [])


def felling(margin=40):
    """The bot has begun on an order for logs, beside its owner."""
    rehearsal = DrawnRehearsal(land=land_with(tree(0, 64, 6), margin))
    rehearsal.whisper("get me 4 logs")
    rehearsal.until_stage(Stage.DIGGING)
    return rehearsal


def until_waiting(rehearsal):
    rehearsal.until_stage(Stage.WAITING, 2 * MINUTE)
    rehearsal.run(60)


def place_told(rehearsal):
    (told,) = [line for line in rehearsal.owner.heard if "I will wait at" in line]
    return [int(number) for number in re.findall(r"-?\d+", told)]


def allow_chest(rehearsal):
    rehearsal.put(CHEST, "chest")
    rehearsal.agent.actor.landmarks.chests[CHEST] = None


def test_an_owner_who_walks_150_blocks_away_in_mid_task_is_found():
    rehearsal = felling(margin=170)
    rehearsal.owner.walk_to((-149.5, 64, 20.5))
    rehearsal.until(lambda: not rehearsal.agent.actor.world.player("Owner"))
    assert rehearsal.agent.actor.stage is not Stage.RETURNING
    assert_delivered(rehearsal, {"oak_log": 4})


def test_an_owner_who_turns_off_out_of_sight_is_awaited_where_last_seen():
    rehearsal = felling(margin=220)
    owner = rehearsal.owner
    owner.walk_to((-149.5, 64, 0.5))
    rehearsal.until(lambda: not rehearsal.agent.actor.world.player("Owner"))
    last_x = owner.motion.x
    owner.move_to((-100.5, 64, 150.5))
    until_waiting(rehearsal)
    x, y, z, minutes = place_told(rehearsal)
    assert abs(x - last_x) < 8
    assert (x, y, z, minutes) == (*rehearsal.agent.actor.feet, 5)
    owner.walk_to((x + 0.5, y, z + 10.5))
    assert_delivered(rehearsal, {"oak_log": 4})


def test_an_owner_who_logs_off_in_mid_task_gets_the_goods_on_returning():
    rehearsal = felling()
    rehearsal.owner.leave()
    until_waiting(rehearsal)
    rehearsal.run(MINUTE + 200)  # longer than a stalled task is borne with
    assert (rehearsal.finished, rehearsal.report.inventory["oak_log"]) == ([], 5)  # the whole tree
    rehearsal.owner.rejoin()
    assert_delivered(rehearsal, {"oak_log": 4})


def test_an_owner_who_logs_in_elsewhere_is_told_where_the_goods_wait():
    rehearsal = felling(margin=100)
    rehearsal.owner.leave()
    until_waiting(rehearsal)
    rehearsal.run(MINUTE)
    rehearsal.owner.move_to((90.5, 64, 0.5))
    rehearsal.owner.rejoin()
    rehearsal.run(100)
    assert place_told(rehearsal) == [*rehearsal.agent.actor.feet, 4]


def test_an_owner_who_logs_off_under_a_throw_loses_nothing():
    rehearsal = DrawnRehearsal(give=GOLD)
    rehearsal.whisper("give me 2 gold ingots")
    rehearsal.until(lambda: rehearsal.sandbox.level.drops.items)
    rehearsal.owner.leave()
    rehearsal.run(MINUTE)
    assert (rehearsal.finished, rehearsal.report.inventory) == ([], GOLD)
    rehearsal.owner.rejoin()
    assert_delivered(rehearsal, GOLD)


@pytest.mark.parametrize("ticks", [5, 200])
def test_what_is_picked_up_while_the_work_is_broken_off_is_not_given_twice(ticks):
    rehearsal = DrawnRehearsal(give={"gold_ingot": 4})
    rehearsal.whisper("give me 2 gold ingots")
    rehearsal.until(lambda: rehearsal.sandbox.level.drops.items)
    rehearsal.agent.paused = True
    rehearsal.run(ticks)
    rehearsal.agent.paused = False
    assert_delivered(rehearsal, GOLD)


def test_after_the_stated_time_the_task_fails_and_the_goods_are_kept():
    rehearsal = DrawnRehearsal(give=GOLD)
    rehearsal.whisper("give me 2 gold ingots")
    rehearsal.owner.leave()
    assert rehearsal.until(lambda: rehearsal.finished, 6 * MINUTE) > 5 * MINUTE
    assert rehearsal.finished[0].outcome is Outcome.FAILED
    assert "you are not online" in rehearsal.finished[0].message
    assert rehearsal.report.inventory == GOLD


def test_an_order_larger_than_the_backpack_comes_in_trips():
    rehearsal = DrawnRehearsal(give={**BOATS, "diamond": 18 * 64})
    rehearsal.whisper("make me 30 oak boats")
    assert_delivered(rehearsal, {"oak_boat": 30})
    assert rehearsal.report.inventory == {"crafting_table": 1, "diamond": 18 * 64}


def test_an_owner_who_makes_room_each_time_gets_more_than_they_could_hold():
    rehearsal = DrawnRehearsal(give={"cobblestone": 6 * 64})
    rehearsal.whisper("give me 384 cobblestone")
    for free_slots in range(1, 7):
        asked = len(rehearsal.owner.heard)
        rehearsal.owner.fill_inventory(free_slots=1)
        rehearsal.until(
            lambda asked=asked: (
                rehearsal.finished
                or any("Make room" in line for line in rehearsal.owner.heard[asked:])
            )
        )
        assert rehearsal.owner.holds() == {"cobblestone": 64 * free_slots}
    assert_delivered(rehearsal, {"cobblestone": 384})


def test_what_the_owner_has_no_room_for_goes_into_an_allowed_chest():
    rehearsal = DrawnRehearsal(give={**BOATS, "diamond": 18 * 64})
    allow_chest(rehearsal)
    rehearsal.owner.fill_inventory(free_slots=5)
    rehearsal.whisper("make me 30 oak boats")
    assert_delivered(rehearsal, {"oak_boat": 5}, 5 * MINUTE)
    assert rehearsal.sandbox.contents(CHEST) == {"oak_boat": 25}
    assert any("the chest at -4" in line for line in rehearsal.owner.heard)


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_goods_in_the_off_hand_are_handed_over_too(version):
    rehearsal = DrawnRehearsal(version=version)
    rehearsal.sandbox.level.online["bot"].backpack.slots[45] = Stack("torch", 9)
    rehearsal.run(4)
    rehearsal.whisper("give me 5 torches")
    assert_delivered(rehearsal, {"torch": 5})


def test_a_throw_that_misses_is_not_blamed_on_a_full_inventory():
    rehearsal = DrawnRehearsal(give={"diamond": 1})
    task = rehearsal.commands.order("a diamond", "Owner")
    rehearsal.until(lambda: not rehearsal.report.inventory)
    rehearsal.owner.move_to((-6.5, 64, 6.5))
    rehearsal.until(lambda: task.outcome)
    assert rehearsal.report.delivered == {"diamond": 1}
    assert not any("Make room" in said for said in rehearsal.owner.heard)


def test_a_family_does_not_take_the_credit_for_a_member_that_was_also_ordered():
    rehearsal = DrawnRehearsal(give={"oak_log": 3, "birch_log": 1})
    rehearsal.whisper("give me 1 log and 3 oak logs")
    assert_delivered(rehearsal, {"oak_log": 3, "birch_log": 1}, 400)

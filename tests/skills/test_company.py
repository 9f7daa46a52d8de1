"""Coming, following, going to a place and taking gifts, judged by where the sandbox has the bot."""

import math
import random

import pytest

from aiplayer.capabilities.delivery.jobs import TakeFromOwner
from aiplayer.capabilities.follow.jobs import Follow, MoveNear, ReturnToOwner
from aiplayer.jobs.task import Outcome
from aiplayer.skills.failure import Reason
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import box, land_with

DOOR = (8, 64, 0)
INDOORS = (12.5, 64, 1.5)


def cottage(door="oak_door"):
    """Two floors and a ladder, with the door to the west."""
    return {
        **box("oak_planks", (8, 64, -3), (14, 70, 3)),
        **box("air", (9, 64, -2), (13, 66, 2)),
        **box("air", (9, 68, -2), (13, 69, 2)),
        **box("ladder[facing=west]", (13, 64, -2), (13, 67, -2)),
        DOOR: f"{door}[facing=east,half=lower]",
        (8, 65, 0): f"{door}[facing=east,half=upper]",
    }


def scene(blocks=None, margin=40, **options):
    return DrawnRehearsal(land=land_with(blocks or {}, margin), **options)


def bot(rehearsal):
    return rehearsal.sandbox.level.online["bot"].motion.position


def apart(rehearsal):
    return math.dist(bot(rehearsal), rehearsal.owner.motion.position)


def assert_untouched(rehearsal):
    assert (rehearsal.sandbox.changes("Bot"), rehearsal.report.violations) == ([], [])


def door_is_shut(rehearsal):
    return rehearsal.data.blocks.properties(rehearsal.sandbox.terrain.get(*DOOR))["open"] == "false"


@pytest.mark.parametrize("spot", [(9.5, 64, 2.5), (10.5, 68, 1.5)], ids=["by a wall", "upstairs"])
def test_it_comes_into_the_room_that_the_owner_is_in(spot):
    rehearsal = scene(cottage(), give={"dirt": 20, "iron_axe": 1})
    rehearsal.owner.move_to(spot)
    assert rehearsal.perform(ReturnToOwner()).outcome is Outcome.DONE
    x, y, z = bot(rehearsal)
    assert (9 < x < 14, y, -2 < z < 3) == (True, spot[1], True)
    assert door_is_shut(rehearsal)
    assert_untouched(rehearsal)


def test_at_an_iron_door_it_waits_and_says_why():
    rehearsal = scene(cottage("iron_door"), give={"iron_pickaxe": 1})
    rehearsal.owner.move_to(INDOORS)
    assert "iron door" in rehearsal.perform(ReturnToOwner()).message
    assert math.dist(bot(rehearsal), DOOR) < 3
    assert_untouched(rehearsal)


def test_called_by_an_owner_whom_it_cannot_find_it_says_where_it_is():
    rehearsal = scene(margin=120)
    rehearsal.owner.move_to((110.5, 64, 0.5))
    task = rehearsal.perform(ReturnToOwner())
    assert task.outcome is Outcome.FAILED
    assert "I am at 0 64 0, and I do not see you." in task.message


@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
def test_it_follows_without_stopping_and_keeps_its_distance(lag):
    rehearsal = scene(margin=70, lag=lag)
    rehearsal.perform(Follow())
    gaps, halts = [], 0
    rehearsal.owner.walk_to((60.5, 64, 23.5))
    rehearsal.run(60)
    while rehearsal.owner.walking:
        before = rehearsal.client.world.motion.position
        rehearsal.tick()
        halts += math.dist(before, rehearsal.client.world.motion.position) < 0.1
        gaps.append(apart(rehearsal))
    rehearsal.run(40)
    assert (halts, min(gaps) > 2, max(gaps) < 9, 2 < apart(rehearsal) < 4) == (0, True, True, True)
    assert_untouched(rehearsal)


@pytest.mark.parametrize("seed", range(2))
def test_it_keeps_up_over_rough_ground_without_digging(seed):
    rng, blocks = random.Random(seed), {}
    for _ in range(50):
        x, z = rng.randint(3, 40), rng.randint(-8, 8)
        blocks |= box("dirt", (x, 64, z), (x + rng.randint(0, 2), 64, z + rng.randint(0, 2)))
    rehearsal = scene(blocks | box("dirt", (20, 64, -2), (20, 66, 2)), margin=50)
    rehearsal.perform(Follow())
    rehearsal.owner.walk_to((46.5, 64, 0.5))
    rehearsal.until(lambda: not rehearsal.owner.walking)
    rehearsal.until(lambda: apart(rehearsal) < 4, 60)
    assert_untouched(rehearsal)


def test_it_follows_indoors_and_shuts_the_door():
    rehearsal = scene(cottage())
    rehearsal.perform(Follow())
    rehearsal.owner.move_to(INDOORS)
    rehearsal.run(150)
    assert bot(rehearsal)[0] > 9
    assert door_is_shut(rehearsal)
    assert_untouched(rehearsal)


def test_shut_out_it_says_so_once_and_follows_again_when_it_can():
    rehearsal = scene(cottage("iron_door"))
    rehearsal.perform(Follow())
    rehearsal.owner.move_to(INDOORS)
    rehearsal.run(500)
    assert sum("I find no way to you" in line for line in rehearsal.owner.heard) == 1
    rehearsal.owner.move_to((-15.5, 64, 0.5))
    rehearsal.until(lambda: apart(rehearsal) < 4, 200)
    assert_untouched(rehearsal)


def test_an_owner_who_outruns_it_is_found_further_on():
    rehearsal = scene(margin=150)
    rehearsal.perform(Follow())
    for x in range(1, 140):  # on a fast horse
        rehearsal.owner.move_to((x + 0.5, 64, 0.5))
        rehearsal.tick()
    assert not rehearsal.client.world.player("Owner")
    rehearsal.until(lambda: apart(rehearsal) < 4)


def test_when_idle_it_walks_back_only_from_some_way_off():
    rehearsal = scene()
    rehearsal.owner.move_to((10.5, 64, 0.5))
    rehearsal.run(100)
    assert apart(rehearsal) == 10
    rehearsal.owner.walk_to((22.5, 64, 0.5))
    rehearsal.run(200)
    assert apart(rehearsal) < 4


@pytest.mark.parametrize("y", [None, 66, 90, 64], ids=["unknown", "true", "mid-air", "sloppy"])
def test_it_goes_to_a_hill_in_chunks_that_it_has_not_seen(y):
    hill = box("dirt", (85, 64, 15), (95, 64, 25)) | box("dirt", (87, 65, 17), (93, 65, 23))
    rehearsal = scene(hill, margin=100)
    task = rehearsal.perform(MoveNear(at=(90, y, 20)))
    assert task.outcome is Outcome.DONE, task.message
    assert math.dist(bot(rehearsal), (90.5, 66, 20.5)) < 3
    assert_untouched(rehearsal)


def test_a_place_that_is_walled_in_is_named_from_beside_the_wall():
    cell = box("bedrock", (18, 63, -2), (22, 67, 2)) | box("air", (19, 64, -1), (21, 66, 1))
    rehearsal = scene(cell, margin=24)
    task = rehearsal.perform(MoveNear(at=(20, 64, 0)))
    assert "no safe way to 20 64 0" in task.message
    assert math.dist(bot(rehearsal), (20.5, 64, 0.5)) < 5


def test_a_place_beyond_any_walk_is_refused_at_once():
    task = scene().perform(MoveNear(at=(1_000_000, None, 0)), most_ticks=20)
    assert task.last_failure.reason is Reason.TOO_FAR


def test_what_the_owner_throws_it_is_picked_up_unasked():
    rehearsal = scene()
    rehearsal.teleport((7.5, 64, 0.5))
    rehearsal.ask("status")
    rehearsal.owner.throw("bread", 70, "Bot")
    rehearsal.run(200)
    assert rehearsal.report.inventory == {"bread": 70}
    assert "70 bread" in rehearsal.owner.heard[-1]


def test_what_the_owner_drops_the_other_way_is_left():
    rehearsal = scene()
    rehearsal.teleport((4.5, 64, 0.5))
    rehearsal.owner.look_at((-9, 64, 0))
    rehearsal.sandbox.level.drops.throw(rehearsal.owner, Stack("diamond", 3))
    rehearsal.run(200)
    assert (rehearsal.report.inventory, bot(rehearsal)) == ({}, (4.5, 64, 0.5))


def test_a_gift_is_told_from_the_same_item_lying_nearer():
    rehearsal = scene()
    rehearsal.teleport((7.5, 64, 3.5))
    rehearsal.owner.move_to((7.5, 64, 9.5))
    rehearsal.run(10)
    rehearsal.owner.look_at((17, 64, 9))
    rehearsal.sandbox.level.drops.throw(rehearsal.owner, Stack("bread", 5))
    rehearsal.owner.move_to((0.5, 64, 3.5))
    rehearsal.run(10)
    rehearsal.owner.throw("bread", 2, "Bot")
    rehearsal.run(200)
    assert rehearsal.report.inventory == {"bread": 2}


def test_what_it_has_handed_over_is_not_taken_back():
    rehearsal = scene(give={"bread": 5})
    rehearsal.order("give me 5 bread")
    rehearsal.run(200)
    assert (rehearsal.owner.holds(), rehearsal.report.inventory) == ({"bread": 5}, {})


def test_asked_to_take_a_number_it_waits_for_all_of_it():
    rehearsal = scene()
    rehearsal.teleport((15.5, 64, 0.5))
    task = rehearsal.commands.perform([TakeFromOwner(item="coal", count=5)], sender="Owner")
    for count in (2, 3):
        rehearsal.run(200)
        assert task.outcome is None
        rehearsal.owner.throw("coal", count, "Bot")
    rehearsal.until(lambda: task.outcome, 200)
    assert (task.outcome, rehearsal.report.inventory) == (Outcome.DONE, {"coal": 5})


def test_with_nothing_thrown_it_says_so():
    task = scene().perform(TakeFromOwner(), most_ticks=MINUTE)
    assert task.last_failure.reason is Reason.NO_GIFT


def test_leaves_are_no_wall_between_it_and_the_owner():
    thicket = box("spruce_leaves[distance=1,persistent=false]", (7, 64, -1), (9, 66, 1))
    rehearsal = scene(thicket | box("air", (8, 64, 0), (8, 65, 0)))
    rehearsal.owner.move_to((8.5, 64, 0.5))
    assert rehearsal.perform(ReturnToOwner()).outcome is Outcome.DONE
    assert apart(rehearsal) <= 4
    assert_untouched(rehearsal)


def test_with_no_way_to_the_owner_it_says_once_that_it_cannot_come():
    rehearsal = scene(box("bedrock", (6, 63, -2), (10, 67, 2)) | box("air", (8, 64, 0), (8, 65, 0)))
    rehearsal.owner.move_to((8.5, 64, 0.5))
    task = rehearsal.order("recall")
    x, y, z = map(math.floor, bot(rehearsal))
    assert task.message == (
        f"I could not come to you. I am at {x} {y} {z}, and I find no way to you, so come nearer."
    )

"""Sleeping, judged by the sandbox's clock and blocks."""

from functools import partial

import pytest

from aiplayer.capabilities.sleep.beds import SleepStage, sleep
from aiplayer.capabilities.sleep.jobs import Sleep
from aiplayer.jobs.task import Outcome
from aiplayer.skills.inventory import stations
from tests.support.rehearsals import DrawnRehearsal
from tests.support.works import run


def night(**options):
    return DrawnRehearsal(**{"time": "night", "monsters": False, **options})


def lay_bed(rehearsal, x, occupied="false"):
    for dx, part in enumerate(("foot", "head")):
        rehearsal.put((x + dx, 64, 0), f"red_bed[part={part},facing=east,occupied={occupied}]")
    rehearsal.run(2)


def assert_slept(rehearsal):
    task = rehearsal.perform(Sleep())
    assert (task.outcome, rehearsal.report.violations) == (Outcome.DONE, []), task.message
    assert rehearsal.sandbox.time_of_day < 400


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_in_the_nearest_free_bed_which_is_left_standing(version):
    rehearsal = night(version=version, give={"white_bed": 1})
    lay_bed(rehearsal, 5, occupied="true")
    lay_bed(rehearsal, -14)
    assert_slept(rehearsal)
    assert rehearsal.sandbox.changes("Bot") == []


@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
def test_its_own_bed_is_put_up_and_taken_along(lag):
    rehearsal = night(give={"white_bed": 1}, lag=lag)
    assert_slept(rehearsal)
    assert rehearsal.report.inventory == {"white_bed": 1}
    assert {rehearsal.block(pos) for pos, _, _ in rehearsal.sandbox.changes("Bot")} == {"air"}


def test_a_bed_that_was_put_up_just_as_a_reflex_broke_in_is_taken_along():
    rehearsal = night(give={"white_bed": 1}, lag=(3, 0))
    run(
        rehearsal,
        partial(sleep, in_bed=lambda: None),
        stop_when=lambda: rehearsal.sandbox.changes("Bot"),
        preempted=True,
    )
    assert rehearsal.report.inventory == {}
    run(rehearsal, stations.pack_up)
    assert rehearsal.report.inventory == {"white_bed": 1}


def test_with_no_bed_it_makes_one():
    rehearsal = night(give={"white_wool": 3, "oak_planks": 7})
    assert_slept(rehearsal)
    assert rehearsal.report.inventory["white_bed"] == 1


def test_at_dusk_it_waits_for_the_night():
    assert_slept(night(time="dusk", give={"white_bed": 1}))


@pytest.mark.parametrize("bed_nearby", [False, True])
def test_by_day_it_says_that_it_is_not_night(bed_nearby):
    rehearsal = night(time="day")
    if bed_nearby:
        lay_bed(rehearsal, 5)
    assert "it is not night" in rehearsal.perform(Sleep()).message


def test_monsters_behind_a_wall_are_named_and_the_bed_is_not_left():
    rehearsal = night(give={"white_bed": 1}, difficulty="normal")
    for x in range(3, 6):
        for y in range(64, 67):
            for z in range(3, 6):
                rehearsal.put((x, y, z), "air" if (x, z) == (4, 4) and y < 66 else "stone")
    rehearsal.sandbox.summon("zombie", (4.5, 64, 4.5))
    assert "there are monsters nearby" in rehearsal.perform(Sleep()).message
    assert rehearsal.report.inventory == {"white_bed": 1}


@pytest.mark.parametrize("dimension", ["the_nether", "the_end"])
def test_where_beds_explode_none_is_touched(dimension):
    rehearsal = night(give={"white_bed": 1})
    lay_bed(rehearsal, 3)
    rehearsal.client.world.dimension = dimension
    sent = rehearsal.overhear_bot()
    assert "beds explode" in rehearsal.perform(Sleep()).message
    assert "block_place" not in [name for name, _ in sent]


def test_told_to_stop_it_gets_up():
    rehearsal = night()
    lay_bed(rehearsal, 3)
    rehearsal.commands.perform([Sleep()], sender="Owner")
    rehearsal.until(lambda: rehearsal.agent.actor.stage is SleepStage.SLEEPING)
    rehearsal.ask("stop")
    rehearsal.run(200)
    assert not rehearsal.client.world.vitals.sleeping
    assert rehearsal.sandbox.time_of_day > 13000


@pytest.mark.parametrize("ticks", [0, 4, 8])
def test_a_restart_just_after_it_has_dug_up_its_bed_does_not_lose_it(minds, ticks):
    rehearsal = night(give={"white_bed": 1}, mind=minds())
    rehearsal.commands.perform([Sleep()], "Owner")
    rehearsal.until(lambda: any(each.after == "air" for each in rehearsal.sandbox.changes("Bot")))
    rehearsal.run(ticks)
    rehearsal.link.cut()
    rehearsal.sandbox.tick()
    rehearsal.restart(minds())
    rehearsal.until(lambda: rehearsal.finished)
    assert (rehearsal.finished[0].outcome, rehearsal.report.inventory) == ("done", {"white_bed": 1})

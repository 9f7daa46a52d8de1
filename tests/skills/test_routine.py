"""The wait helper, and stopping a routine at a tick boundary."""

import pytest

from aiplayer.skills.routine import Routine, never


def ticks_to_finish(routine, most=200):
    for ticks in range(1, most):
        routine.tick()
        if routine.finished:
            return ticks
    raise AssertionError("the routine never finished")


def started(skill):
    routine = Routine()
    routine.start(skill(routine))
    return routine


def test_a_wait_ends_in_the_tick_that_its_condition_holds():
    arrived, results = [], []

    async def skill(routine):
        results.append(await routine.until(lambda: arrived, 50))

    routine = started(skill)
    routine.tick()
    arrived.append(True)
    assert results == []
    assert ticks_to_finish(routine) == 1
    assert results == [True]


def test_a_condition_that_holds_already_costs_no_tick():
    assert started(lambda routine: routine.until(lambda: True, 50)).finished


def test_a_wait_gives_up_at_its_deadline():
    results = []

    async def skill(routine):
        results.append(await routine.until(never, 7))

    assert ticks_to_finish(started(skill)) == 7
    assert results == [False]


def test_stop_passes_through_except_exception_and_runs_the_cleanup():
    log = []

    async def skill(routine):
        try:
            await routine.until(never, 100)
        except Exception:
            log.append("swallowed")
        finally:
            log.append("cleaned")

    routine = started(skill)
    routine.stop()
    assert log == []
    assert ticks_to_finish(routine) == 1
    assert (log, routine.error) == (["cleaned"], None)


def test_a_second_stop_does_not_cut_the_cleanup_short():
    log = []

    async def skill(routine):
        try:
            await routine.until(never, 100)
        finally:
            await routine.until(never, 5)
            log.append("cleaned")

    routine = started(skill)
    routine.stop()
    routine.tick()
    routine.stop()
    assert ticks_to_finish(routine) == 5
    assert log == ["cleaned"]


def test_a_stop_made_while_the_skill_runs_is_not_lost():
    async def skill(routine):
        routine.stop()
        await routine.until(never, 100)

    assert ticks_to_finish(started(skill)) == 1


def test_cleanup_that_would_never_end_loses_the_body_after_two_seconds():
    async def skill(routine):
        try:
            await routine.until(never, 100)
        finally:
            while True:
                await routine.until(never, 3)

    routine = started(skill)
    routine.stop()
    assert 40 <= ticks_to_finish(routine) <= 42


@pytest.mark.parametrize("in_condition", [False, True])
def test_an_error_ends_the_routine_and_not_the_tick(in_condition):
    divisors = [0, 1]

    async def skill(routine):
        await routine.until(lambda: in_condition and 1 / divisors.pop() < 0, 2)
        return 1 / 0

    routine = started(skill)
    assert ticks_to_finish(routine) == (1 if in_condition else 2)
    assert isinstance(routine.error, ZeroDivisionError)


@pytest.mark.parametrize(
    ("true", "expected"),
    [
        ({"inner"}, ["cleaned up", "after inner", "after outer"]),
        ({"outer"}, ["cleaned up", "after outer"]),
        ({"inner", "outer"}, ["cleaned up", "after outer"]),
    ],
)
def test_a_block_that_is_broken_off_takes_those_inside_it_along(true, expected):
    passed = []

    async def skill(routine):
        with routine.unless(lambda: "outer" in true):
            with routine.unless(lambda: "inner" in true):
                try:
                    await routine.until(never, 100)
                finally:
                    await routine.until(never, 3)
                    passed.append("cleaned up")
            passed.append("after inner")
        passed.append("after outer")

    assert (ticks_to_finish(started(skill)), passed) == (4, expected)

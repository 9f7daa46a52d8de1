import random

import pytest

from aiplayer.memory import lessons
from aiplayer.memory.kinds import Evidence, Lesson

HERE, FAR = (0, 64, 0), (1000, 64, 0)


def after(*seen):
    lesson = Lesson(topic="scarce", subject="gather sand")
    for run, place, holds in seen:
        lesson = lessons.weighed(lesson, Evidence(run=run, place=place, holds=holds))
    return lesson


@pytest.mark.parametrize(
    ("seen", "status", "binds_here", "binds_far"),
    [
        ([(1, HERE, True)], "candidate", False, False),
        ([(1, HERE, True), (1, HERE, True)], "candidate", False, False),
        ([(1, HERE, True), (2, HERE, True)], "validated", True, True),
        ([(1, HERE, True), (2, HERE, True), (3, FAR, False)], "situational", True, False),
        ([(1, HERE, True), (2, HERE, True), (3, HERE, False)], "retired", False, False),
        ([(1, HERE, True), (2, HERE, False), (3, HERE, True)], "candidate", False, False),
    ],
)
def test_the_evidence_gives_the_status(seen, status, binds_here, binds_far):
    lesson = after(*seen)
    assert lesson.status == status
    assert (lessons.binds(lesson, HERE), lessons.binds(lesson, FAR)) == (binds_here, binds_far)


def test_no_lesson_binds_where_it_was_just_contradicted():
    rng = random.Random(1)
    for _ in range(100):
        seen = [
            (run, rng.choice([HERE, FAR]), rng.random() < 0.7) for run in range(rng.randrange(30))
        ]
        assert not lessons.binds(after(*seen, (99, HERE, False)), HERE)

"""What a lost connection leaves behind, a long history, and runs that have no record.

tests/bench/history.py times the ticks.
"""

import gc
import os
import weakref
from contextlib import contextmanager
from pathlib import Path

import pytest

from aiplayer.agent.learning.experience import MOST_KEPT
from aiplayer.memory import runs
from aiplayer.memory.kinds import Evidence, Lesson
from aiplayer.memory.runs import NoSuchRun, Runs
from aiplayer.memory.scopes import learned_scope
from tests.support.histories import add_reviews, add_runs
from tests.support.rehearsals import TREE, DrawnRehearsal

WORK = {
    "nothing": lambda bot: None,
    "an order done": lambda bot: bot.order("4 sticks"),
    "a refusal": lambda bot: bot.order("get 1 bedrock"),
    "a search cut short": lambda bot: bot.order("get 1 cactus", 60),
    "a walk under way": lambda bot: (bot.whisper("go to 14 64 9"), bot.run(30)),
}


@pytest.mark.parametrize("work", WORK)
def test_a_lost_connections_terrain_is_freed_without_the_collector(minds, work):
    bot = DrawnRehearsal(*TREE, mind=minds(), margin=16, animals=False)
    gc.disable()
    try:
        WORK[work](bot)
        terrain = weakref.ref(bot.client.world.terrain)
        bot.link.cut()
        bot.agent.tick()
        assert not terrain().columns
        bot.connect()
        bot.run(5)
        assert terrain() is None
    finally:
        gc.enable()


def test_no_tick_touches_more_than_a_few_of_many_runs(minds, tmp_path, monkeypatch):
    bot = DrawnRehearsal(mind=minds(), margin=8, give={"dirt": 9})
    bot.order("a dirt")
    each = sum(path.stat().st_size for path in (tmp_path / "runs" / "1").iterdir())
    add_runs(tmp_path, 599)
    bot.restart(minds(runs_mb=400.5 * each / 1e6))
    touched, folder_of = [], Runs._folder
    monkeypatch.setattr(Runs, "_folder", lambda *given: touched.append(1) or folder_of(*given))
    for words in ("a dirt", "why did it fail?"):
        bot.whisper(words)
        for _ in range(100):
            touched.clear()
            bot.tick()
            assert len(touched) < 80
    assert [task.id for task in bot.finished] == [600, 0]
    assert bot.owner.heard[-1].startswith("Run 600 did not fail")
    assert min(map(int, os.listdir(tmp_path / "runs"))) in (200, 201, 202)  # noqa: PTH208


def test_no_review_is_deleted_however_many_there_are(minds):
    bot = DrawnRehearsal(mind=(mind := minds()), margin=8)
    add_reviews(mind, 500)
    bot.restart(mind := minds())
    assert len(mind.memory.entries(kind="review")) == 500
    for _ in range(3):
        task = bot.order("get 1 bedrock")
    kept = mind.memory.entries(kind="review")
    assert (len(kept), kept[-1].value.run) == (503, task.id)


def test_lessons_are_bounded_and_the_least_believed_go_first(minds):
    DrawnRehearsal(mind=(mind := minds()), margin=8)
    experience = mind.learner.experience
    for run in (1, 2):
        experience.weigh(Lesson(topic="monsters"), Evidence(run=run, place=(0, 64, 0), holds=True))
    for n in range(MOST_KEPT + 5):
        evidence = Evidence(run=n, place=(20 * n, 64, 0), holds=True)
        experience.weigh(Lesson(topic="deadly", subject=f"{20 * n} 64 0"), evidence)
    kept = [entry.key for entry in mind.memory.entries(learned_scope(mind.sync.scope), "lesson")]
    assert (len(kept), kept[:2]) == (MOST_KEPT, ["monsters", "deadly 120 64 0"])


@contextmanager
def disk_refusing(what):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_replace", full)
        if what == "folders too":
            patch.setattr(Path, "mkdir", full)
        yield


@pytest.mark.parametrize("what", ["files", "folders too"])
@pytest.mark.parametrize("question", ["why did it fail?", "ask what happened", "feedback slow"])
def test_a_run_with_no_record_is_not_answered_for_by_another(minds, what, question):
    bot = DrawnRehearsal(mind=minds(), margin=8, give={"dirt": 2})
    tasks = [bot.order("get 1 barrier")]
    with disk_refusing(what):
        tasks += [bot.order("a dirt"), bot.order("get 1 bedrock")]
    answer = bot.ask(question)
    assert answer.startswith("Run 3 has no record") and "bedrock" in answer
    assert bot.ask("ask 2 why").startswith("Run 2 has no record")
    tasks.append(bot.order("a dirt"))
    assert [task.id for task in tasks] == [1, 2, 3, 4]
    assert bot.ask("why did it fail?").startswith("Run 4 did not fail")


@pytest.mark.parametrize("from_the_start", [True, False])
def test_that_the_last_run_has_no_record_is_known_after_a_restart(minds, tmp_path, from_the_start):
    bot = DrawnRehearsal(*TREE, mind=minds(), margin=8)
    bot.order("get 1 bedrock")
    if not from_the_start:
        bot.ask("get 3 logs")
    with disk_refusing("files"):
        if from_the_start:
            bot.ask("get 3 logs")
        bot.ask("stop")
    bot.restart(minds())
    assert bot.ask("why did it fail?").startswith("Run 2 has no record")
    with pytest.raises(NoSuchRun, match="Run 2 has no record"):
        Runs(tmp_path).get("last")
    assert Runs(tmp_path, hidden=frozenset({"bot"})).latest(5) == []
    assert bot.order("get 1 bedrock").id == 3


def test_numbers_go_on_past_gaps_and_other_processes(tmp_path):
    for number in (3, 7):
        (tmp_path / "runs" / str(number)).mkdir(parents=True)
    one, other = Runs(tmp_path), Runs(tmp_path)
    assert [each.reserve() for each in (one, other, other, one)] == [8, 9, 10, 11]
    assert [run.number for run in other.latest(9)] == [11, 10, 9, 8, 7, 3]

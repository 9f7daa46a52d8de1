"""Skill records, reviews and lessons, from runs in the sandbox."""

import pytest

from aiplayer.agent.learning import experience
from aiplayer.capabilities.obtain import observe
from aiplayer.jobs.task import Outcome
from tests.support.model_service import counselled, talk
from tests.support.rehearsals import TREE, DrawnRehearsal

NIGHT = {"difficulty": "normal", "time": "night", "monsters": False, "animals": False}
NOON = 6000


def values(mind, kind):
    return [entry.value for entry in mind.memory.entries(kind=kind)]


def killed_by_zombies(rehearsal):
    deaths, (x, y, z) = rehearsal.report.deaths, rehearsal.report.position
    mobs = [rehearsal.sandbox.summon("zombie", (x + dx, y, z + 0.5)) for dx in (-0.5, 0.5)]
    for tick in range(400):
        rehearsal.sandbox.set_vitals("Bot", health=1)
        for mob in mobs if tick > 60 else ():  # a bot that has run in time would never be caught
            mob.position = rehearsal.report.position
        rehearsal.tick()
        if rehearsal.report.deaths > deaths:
            break
    assert rehearsal.report.deaths == deaths + 1
    for mob in mobs:
        mob.health = 0
    rehearsal.run(5)
    rehearsal.ask("stop")
    rehearsal.run(60)


def test_a_lesson_is_validated_changes_a_decision_and_is_retired(minds):
    rehearsal = DrawnRehearsal(*TREE, mind=(mind := minds()), **NIGHT)
    statuses = []
    for _ in range(2):
        rehearsal.ask("get 40 dirt")
        killed_by_zombies(rehearsal)
        statuses += [lesson.status for lesson in values(mind, "lesson")]
    assert statuses == ["candidate", "validated"]

    def makes_a_sword(bot):
        rehearsal.restart(bot)
        rehearsal.sandbox.set_time(NOON)
        rehearsal.sandbox.give("Bot", {"oak_planks": 16, "cobblestone": 2})
        before = rehearsal.report.inventory.get("stone_sword", 0)
        assert rehearsal.order("a chest").outcome is Outcome.DONE
        return rehearsal.report.inventory.get("stone_sword", 0) > before

    mind = minds()
    assert makes_a_sword(mind)

    rehearsal.sandbox.set_time(14000)
    rehearsal.ask("get 40 dirt")
    killed_by_zombies(rehearsal)  # for all its sword
    assert [lesson.status for lesson in values(mind, "lesson")] == ["retired"]
    rehearsal.sandbox.player("Bot").backpack.clear()
    assert not makes_a_sword(minds())


def test_a_death_is_reviewed_before_the_next_try(minds):
    rehearsal = DrawnRehearsal(*TREE, mind=(mind := minds()))
    rehearsal.order("4 sticks")
    events = []
    rehearsal.agent.on_event.append(events.append)
    rehearsal.whisper("64 sticks")
    rehearsal.run(30)
    rehearsal.put(tuple(int(part // 1) for part in rehearsal.report.position), "lava")
    rehearsal.sandbox.set_vitals("Bot", health=1)
    rehearsal.until(lambda: rehearsal.report.deaths)
    rehearsal.run(2)
    (review,) = values(mind, "review")
    assert (review.run, review.goal, "lava" in review.cause) == (2, "stick", True)
    assert review.timeline[-1].endswith("died")
    assert review.comparison.startswith("Like runs done: 1, in 0:")
    assert review.change.endswith("go round it. (candidate)")
    kinds = [event.kind for event in events]
    assert "step" not in kinds[kinds.index("died") : kinds.index("review")]


def test_measured_times_count_only_for_what_is_out_of_sight(minds):
    rehearsal = DrawnRehearsal(*TREE, mind=(mind := minds()))
    task = rehearsal.order("3 oak logs")
    (skill,) = values(mind, "skill")
    assert 3 * 60 <= skill.steps[0].ticks < task.ticks  # a log takes three seconds by hand
    rehearsal.restart(minds())
    rehearsal.put((5, 64, 5), "oak_log")
    rehearsal.run(2)
    assert observe.situation(rehearsal.agent.actor).pace == {}
    for y in range(64, 70):
        for pos in ((5, y, 0), (5, y, 5)):
            rehearsal.put(pos, "air")
    rehearsal.run(2)
    pace = observe.situation(rehearsal.agent.actor).pace
    assert pace == {("gather", "oak_log"): pytest.approx(skill.steps[0].ticks / 3)}


def test_skill_records_are_capped(minds, monkeypatch):
    monkeypatch.setattr(experience, "MOST_KEPT", 2)
    rehearsal = DrawnRehearsal(give={"oak_log": 4}, mind=(mind := minds()))
    for _ in range(4):
        rehearsal.order("4 oak planks")
    assert [entry.key for entry in mind.memory.entries(kind="skill")] == ["run 3", "run 4"]


async def test_the_model_gets_only_what_matches(tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "a.md").write_text("Planks burn.\n\nSheep graze.", encoding="utf-8")
    async with counselled(tmp_path, talk("Hm."), give={"oak_log": 2, "bone": 1}) as rehearsal:
        await rehearsal.tell("4 oak planks")
        await rehearsal.tell("3 bone meal")
        await rehearsal.tell("are oak planks any good")
        notes = [line for line in rehearsal.service.prompts[0].splitlines() if "Note:" in line]
    assert len(notes) == 2 and "oak_planks took 0:0" in notes[0] and "Planks burn." in notes[1]

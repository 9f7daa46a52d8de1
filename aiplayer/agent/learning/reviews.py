"""Looking back: what a setback teaches, and what a success leaves behind."""

import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from aiplayer.agent.replies.formatter import Replies
from aiplayer.agent.replies.wording import place
from aiplayer.jobs.task import Task
from aiplayer.memory.kinds import Lesson, Skill, StoredReview, Timing
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Remedy
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import clock

_SAME_PLACE = 6  # blocks
_LAST_BLOW_TICKS = 60
_BY_THE_LAND = re.compile("lava|fell|ground|drowned|suffocated|flames|pricked|froze|poked")


@dataclass(slots=True)
class RunSummary:
    """What has happened in one run so far."""

    timeline: list[str] = field(default_factory=list)
    timings: list[Timing] = field(default_factory=list)
    avoided: Counter[str] = field(default_factory=Counter)
    step_began: int = 0
    reviewed: Failure | None = None  # the last one, which need not be reviewed again at the end


def goal_of(task: Task) -> str:
    """The same for runs that are alike."""
    items = sorted({goal.item for goal in task.goods.wanted})
    return " ".join(items or dict.fromkeys(job.action for job in task.jobs))


def subject_of(step: Step) -> str:
    """What a lesson about such steps is known by."""
    return f"{step.action} {step.item}"


def timing_of(step: Step, ticks: int) -> Timing:
    origins = tuple(sorted(step.origins))
    return Timing(
        action=step.action, item=step.item, count=step.count, ticks=ticks, origins=origins
    )


def skill_of(task: Task, summary: RunSummary) -> Skill:
    steps, avoided = tuple(summary.timings), dict(summary.avoided)
    return Skill(goal=goal_of(task), ticks=task.ticks, steps=steps, avoided=avoided)


def summary(skill: Skill) -> str:
    slowest = sorted(skill.steps, key=lambda step: -step.ticks)[:2]
    parts = ", ".join(
        f"{each.action} {each.count} {each.item} {clock(each.ticks)}" for each in slowest
    )
    return f"{skill.goal} took {clock(skill.ticks)}" + (f"; slowest: {parts}" if parts else "")


def lesson_of_failure(replies: Replies, step: Step, failure: Failure, wasted: int) -> Lesson | None:
    if not step.origins or failure.reason.remedy is not Remedy.OTHER_SOURCE:
        return None
    return Lesson(
        topic="scarce",
        subject=subject_of(step),
        advice=f"Seeking {replies.item(step.item)} out of sight failed; prefer another way.",
        origins=tuple(sorted(step.origins)),
        ticks=wasted,
    )


def lesson_of_death(actor: Actor, where: Pos, cause: str) -> Lesson | None:
    if _by_a_monster(actor):
        return Lesson(topic="monsters", advice="Monsters killed me unarmed; make a sword first.")
    if _BY_THE_LAND.search(cause):
        advice = f"The place {place(where)} killed me; go round it."
        return Lesson(topic="deadly", subject=place(where), advice=advice)
    return None


def spot_of(lesson: Lesson) -> Pos:
    x, y, z = map(int, lesson.subject.split())
    return x, y, z


def is_same(lesson: Lesson, other: Lesson, where: Pos) -> bool:
    if lesson.topic == other.topic == "deadly":
        return max(abs(a - b) for a, b in zip(spot_of(other), where, strict=True)) <= _SAME_PLACE
    return (lesson.topic, lesson.subject) == (other.topic, other.subject)


def comparison(goal: str, reason: str, skills: list[Skill], reviews: list[StoredReview]) -> str:
    times = [skill.ticks for skill in skills if skill.goal == goal]
    setbacks = [review.reason for review in reviews if review.goal == goal]
    usual = f", in {clock(round(median(times)))} as a rule" if times else ""
    return (
        f"Like runs done: {len(times)}{usual}. "
        f"Their setbacks: {len(setbacks)}, of this kind: {setbacks.count(reason)}."
    )


def _by_a_monster(actor: Actor) -> bool:
    kinds, since = actor.data.entities.by_name, actor.world.tick - _LAST_BLOW_TICKS
    return any(
        mob.hurt_us_at is not None and mob.hurt_us_at >= since and kinds[mob.kind].hostile
        for mob in actor.world.entities.values()
        if mob.kind in kinds
    )

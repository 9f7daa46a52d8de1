"""How far a lesson is believed, from the evidence for and against it."""

import math

from aiplayer.memory.kinds import Evidence, Lesson, Position, Status

NEAR = 128  # blocks within which the circumstances count as the same
_MOST_EVIDENCE = 20


def weighed(lesson: Lesson, evidence: Evidence) -> Lesson:
    """The lesson with one more piece of evidence. A run counts once on each side."""
    if any((old.run, old.holds) == (evidence.run, evidence.holds) for old in lesson.evidence):
        return lesson
    seen = (*lesson.evidence, evidence)[-_MOST_EVIDENCE:]
    return lesson.model_copy(update={"evidence": seen, "status": _status(seen)})


def is_near(lesson: Lesson, place: Position) -> bool:
    return any(math.dist(each.place, place) <= NEAR for each in _standing(lesson.evidence))


def binds(lesson: Lesson, place: Position) -> bool:
    """Whether it may change a decision here. A candidate is only a hint for the model."""
    return lesson.status == "validated" or (
        lesson.status == "situational" and is_near(lesson, place)
    )


def _standing(seen: tuple[Evidence, ...]) -> list[Evidence]:
    """The evidence for it that nothing later, from the same place, has contradicted."""
    standing: list[Evidence] = []
    for each in seen:
        if each.holds:
            standing.append(each)
        else:
            standing = [old for old in standing if math.dist(old.place, each.place) > NEAR]
    return standing


def _status(seen: tuple[Evidence, ...]) -> Status:
    standing = _standing(seen)
    if not standing:
        return "retired"
    if len(standing) == 1:
        return "candidate"
    since = seen[seen.index(standing[0]) :]
    return "validated" if all(each.holds for each in since) else "situational"

"""What has been learned in one world, and what of it bears on the task at hand."""

from collections import defaultdict
from statistics import median
from typing import Any

from aiplayer.agent.learning import reviews
from aiplayer.memory import lessons
from aiplayer.memory.kinds import Evidence, Lesson, Skill, StoredReview
from aiplayer.memory.scopes import learned_scope
from aiplayer.memory.store import EntryKey, Memory
from aiplayer.skills.tuning import Tuning
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Landmarks

MOST_KEPT = 200  # skills, and lessons. Reviews are all kept, and only so many are read.
_WORTH = ("retired", "candidate", "situational", "validated")
_PLAYBOOK = 5  # lessons
_RECENT_TIMINGS = 7


class Experience:
    """Raises MemoryFault."""

    def __init__(self, memory: Memory, world: str) -> None:
        self._memory, self._scope = memory, learned_scope(world)
        self.lessons: dict[str, Lesson] = self._all("lesson")
        self.skills: dict[str, Skill] = self._all("skill")

    def reviews(self) -> list[StoredReview]:
        return list(self._all("review").values())

    def add_skill(self, run: int, skill: Skill) -> None:
        skills = [*(self.skills | {f"run {run}": skill}).items()]
        oldest = [self._at("skill", key) for key, _ in skills[:-MOST_KEPT]]
        self._memory.write({self._at("skill", f"run {run}"): skill}, oldest)
        self.skills = dict(skills[-MOST_KEPT:])

    def add_review(self, review: StoredReview, ticks: int) -> None:
        self._memory.write({self._at("review", f"run {review.run} tick {ticks}"): review})

    def weigh(self, lesson: Lesson, evidence: Evidence) -> Lesson | None:
        """The lesson as it now stands. There is nothing to contradict in one never learned."""
        self.lessons = self._all("lesson")  # an owner or another bot may have changed them
        known = self.lessons.values()
        old = next((each for each in known if reviews.is_same(lesson, each, evidence.place)), None)
        if not evidence.holds and (old is None or old.status == "retired"):
            return None
        new = lessons.weighed(old or lesson, evidence)
        if new != old:
            key = f"{new.topic} {new.subject}".strip()
            # The oldest of those that are least believed makes room.
            by_worth = sorted(self.lessons, key=lambda key: _WORTH.index(self.lessons[key].status))
            gone = by_worth[:1] if old is None and len(by_worth) >= MOST_KEPT else []
            self._memory.write(
                {self._at("lesson", key): new}, [self._at("lesson", k) for k in gone]
            )
            self.lessons = {k: v for k, v in self.lessons.items() if k not in gone} | {key: new}
        return new

    def playbook(self, steps: set[str], place: Pos, peaceful: bool) -> list[Lesson]:
        """The few lessons that bear on these steps at this place, those that bind first."""

        def applies(lesson: Lesson) -> bool:
            if lesson.topic == "monsters":
                return not peaceful
            return lesson.subject in steps or (
                lesson.topic == "deadly" and lessons.is_near(lesson, place)
            )

        alive = (each for each in self.lessons.values() if each.status != "retired")
        ranked = sorted(filter(applies, alive), key=lambda each: not lessons.binds(each, place))
        return ranked[:_PLAYBOOK]

    def instil(self, tuning: Tuning, landmarks: Landmarks, place: Pos) -> None:
        """Put the measured times, and the lessons that bind here, where decisions are made."""
        binding = [each for each in self.lessons.values() if lessons.binds(each, place)]
        tuning.wary = any(each.topic == "monsters" for each in binding)
        tuning.pace = self._pace()
        for lesson in binding:
            if lesson.topic == "scarce":
                action, _, item = lesson.subject.partition(" ")
                tuning.pace[action, item] = lesson.ticks, frozenset(lesson.origins)
            elif lesson.topic == "deadly":
                landmarks.dangers[reviews.spot_of(lesson)] = lesson.advice
        for lesson in self.lessons.values():
            if lesson.topic == "deadly" and lesson.status == "retired":
                landmarks.dangers.pop(reviews.spot_of(lesson), None)

    def _pace(self) -> dict[tuple[str, str], tuple[float, frozenset[str]]]:
        """Of what is gathered or hunted. The game's rules say what crafting and cooking take."""
        samples = defaultdict(list)
        for skill in self.skills.values():
            for step in skill.steps:
                if step.origins and step.count:
                    samples[step.action, step.item].append(step)
        return {
            key: (
                median(step.ticks / step.count for step in steps[-_RECENT_TIMINGS:]),
                frozenset(steps[-1].origins),
            )
            for key, steps in samples.items()
        }

    def _all(self, kind: str) -> dict[str, Any]:
        newest = self._memory.newest(self._scope, kind, MOST_KEPT)
        return {entry.key: entry.value for entry in newest}

    def _at(self, kind: str, key: str) -> EntryKey:
        return EntryKey(self._scope, kind, key)

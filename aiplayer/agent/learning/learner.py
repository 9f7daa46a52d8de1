"""Learning from each run as it goes, and keeping the playbook of the task at hand."""

from contextlib import suppress

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.learning import reviews
from aiplayer.agent.learning.experience import Experience
from aiplayer.agent.learning.reviews import RunSummary
from aiplayer.agent.persistence.sync import MemorySync
from aiplayer.agent.replies.wording import place
from aiplayer.jobs.task import Outcome, Task
from aiplayer.memory.kinds import Evidence, Lesson, StoredReview
from aiplayer.memory.notes import Notes
from aiplayer.memory.redaction import Redactor
from aiplayer.memory.store import MemoryFault
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import clock

_SKILLS_TOLD, _NOTES_TOLD = 2, 3
_NO_SETBACKS = (Reason.CHANGED, Reason.WORN_TOOL)
_NO_LESSON = "Nothing that I can change by myself."


class Learner:
    def __init__(self, agent: Agent, sync: MemorySync, notes: Notes, redactor: Redactor) -> None:
        self.experience: Experience | None = None
        self.playbook: list[Lesson] = []
        self._agent, self._sync, self._notes = agent, sync, notes
        self._redactor = redactor
        self._diaries: dict[Task, RunSummary] = {}
        self._steps: set[str] = set()  # that the task at hand has planned
        agent.on_event.append(self._heard)

    def hints(self, task: Task) -> list[str]:
        """All that the model is told of the past."""
        words = [reviews.goal_of(task), task.text, *(step.item for step in task.plan[:1])]
        about = " ".join(words).replace("_", " ")
        skills = self.experience.skills.values() if self.experience else ()
        alike = [each for each in skills if each.goal.strip("#").replace("_", " ") in about]
        return [
            *(f"Lesson ({lesson.status}): {lesson.advice}" for lesson in self.playbook),
            *map(reviews.summary, alike[-_SKILLS_TOLD:]),
            *self._notes.matching(about, _NOTES_TOLD),
        ]

    def _heard(self, event: AgentEvent) -> None:
        actor, task = self._agent.actor, event.task
        if actor is None or self._sync.scope is None:
            return
        with suppress(MemoryFault):  # the keeper reports it
            if event.kind in ("entered", "started"):
                self.experience = Experience(self._sync.memory, self._sync.scope)
                self._steps = set()
                self._apply_lessons(actor, task)
            if task and event.kind == "started":
                if task.standing:  # it has no end, and the diary would have none
                    self._diaries.pop(task, None)
                self._diaries.setdefault(task, RunSummary())
            if task and (summary := self._diaries.get(task)):
                self._follow(event, task, summary, actor)

    def _follow(self, event: AgentEvent, task: Task, summary: RunSummary, actor: Actor) -> None:
        facts = event.facts
        match event.kind:
            case "plan":
                steps = set(map(reviews.subject_of, facts["steps"]))
                if not steps <= self._steps:
                    self._steps |= steps
                    self._apply_lessons(actor, task)
            case "step" if facts["status"] == "started":
                summary.step_began = task.ticks
            case "step":
                self._step_ended(task, summary, actor, facts["step"], facts.get("failure"))
            case "prospect":
                summary.avoided.update(facts["rejected"])
            case "died":
                self._died(task, summary, actor, facts["place"], facts["cause"])
            case "finished":
                self._finished(task, self._diaries.pop(task), actor)

    def _step_ended(
        self, task: Task, summary: RunSummary, actor: Actor, step: Step, failure: Failure | None
    ) -> None:
        replies, took = self._agent.replies_in("en"), task.ticks - summary.step_began
        ending = replies.why(failure, step) if failure else "done"
        summary.timeline.append(
            f"{clock(task.ticks)} at {place(actor.feet)}, {replies.step(step)}: {ending}"
        )
        if failure is None:
            summary.timings.append(reviews.timing_of(step, took))
            self._weigh_success(task, actor, step)
        elif failure.reason not in _NO_SETBACKS and "ticks" not in failure.facts:  # nor is growing
            summary.reviewed = failure
            taught = reviews.lesson_of_failure(replies, step, failure, took)
            self._review(task, summary, failure.kind, ending, taught, actor.feet)

    def _weigh_success(self, task: Task, actor: Actor, step: Step) -> None:
        """It speaks against the item being scarce, and against the place being deadly."""
        assert self.experience is not None
        against = Evidence(run=task.id, place=actor.feet, holds=False)
        for lesson in (
            Lesson(topic="scarce", subject=reviews.subject_of(step)),
            Lesson(topic="deadly", subject=place(actor.feet)),
        ):
            if self.experience.weigh(lesson, against):
                self._apply_lessons(actor, task)

    def _died(self, task: Task, summary: RunSummary, actor: Actor, where: Pos, cause: str) -> None:
        summary.timeline.append(f"{clock(task.ticks)} at {place(where)}, died")
        lesson = reviews.lesson_of_death(actor, where, cause)
        # A sword that did not save the bot speaks against making one first.
        armed = any(item.endswith("_sword") for item in self._agent.books.held)
        holds = not (lesson and lesson.topic == "monsters" and armed)
        self._review(task, summary, "death", cause, lesson, where, holds=holds)

    def _finished(self, task: Task, summary: RunSummary, actor: Actor) -> None:
        assert self.experience is not None
        failure, self.playbook = task.failed_of, []
        if task.outcome is Outcome.DONE and summary.timings:
            self.experience.add_skill(task.id, reviews.skill_of(task, summary))
        if failure and not task.interrupted and failure is not summary.reviewed:
            why = self._agent.replies_in("en").why(failure, task.step)
            self._review(task, summary, failure.kind, why, None, actor.feet)

    def _review(
        self,
        task: Task,
        summary: RunSummary,
        reason: str,
        cause: str,
        lesson: Lesson | None,
        where: Pos,
        *,
        holds: bool = True,
    ) -> None:
        experience, actor, goal = self.experience, self._agent.actor, reviews.goal_of(task)
        assert experience is not None and actor is not None
        if lesson:
            lesson = experience.weigh(lesson, Evidence(run=task.id, place=where, holds=holds))
        skills = list(experience.skills.values())
        review = StoredReview(
            run=task.id,
            goal=goal,
            reason=reason,
            cause=self._redactor.text(cause),
            timeline=tuple(summary.timeline),
            comparison=reviews.comparison(goal, reason, skills, experience.reviews()),
            change=f"{lesson.advice} ({lesson.status})" if lesson else _NO_LESSON,
        )
        experience.add_review(review, task.ticks)
        self._agent.announce("review", task, **review.model_dump(exclude={"timeline", "run"}))
        self._apply_lessons(actor, None if task.outcome else task)

    def _apply_lessons(self, actor: Actor, task: Task | None) -> None:
        """Look them up afresh, as is due whenever they or the plan have changed."""
        assert self.experience is not None
        self.experience.instil(actor.tuning, actor.landmarks, actor.feet)
        playbook = self.experience.playbook(self._steps, actor.feet, actor.world.peaceful)
        if task and playbook != self.playbook:
            self._agent.announce("playbook", task, lessons=[each.advice for each in playbook])
        self.playbook = playbook

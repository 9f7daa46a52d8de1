"""Naming a job, a task, and the chain of tasks that is to follow it."""

from collections.abc import Iterable
from itertools import groupby

from aiplayer.agent.replies.wording import SEVERAL, Wording, place
from aiplayer.jobs.job import Job
from aiplayer.jobs.step_amounts import awaits_its_amount
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer_world.ticks import clock


class TaskNames(Wording):
    def name_of(self, job: Job) -> str:
        saying, facts = job.named()
        what = self.say("things")
        if item := facts.get("item"):
            count = facts.get("count")
            what = self.goals([ItemGoal(item, count)]) if count else self.item(item, SEVERAL)
        if spared := facts.get("but"):
            what += self.say("except", items=self.listed(self.item(it, SEVERAL) for it in spared))
        where = facts.pop("place", None) or place(facts.get("at"))
        return self.say(saying, **facts, what=what, where=where)

    def job(self, task: Task, first: int = 0) -> str:
        """What the task is from its `first` job on, in a few words."""
        if not task.planned:
            return self.say("thinking")
        if task.script:
            return task.script.name
        named = (self.name_of(each) for each in task.jobs[first:] if worth_naming(each, task))
        runs = ((deed, len(list(same))) for deed, same in groupby(named))
        deeds = [f"{deed}{self.gap}×{times}" if times > 1 else deed for deed, times in runs]
        if task.goods.keep:
            deeds.insert(0, self.say("to_keep", goals=self._ordered(task, task.goods.keep)))
        if task.goods.goals and not (task.standing or task.open_ended):
            saying = "to_chest" if task.goods.into_chest else "to_bring" if deeds else "goods"
            deeds.append(self.say(saying, goals=self._ordered(task)))
        return self.sequence(deeds)

    def later(self, task: Task) -> str:
        """The steps that are to follow."""
        return self.sequence(
            self._deed(step)
            if step.planned and not awaits_its_amount(step)
            else self.say("in_their_words", words=step.text)
            for step in task.later
        )

    def _deed(self, task: Task) -> str:
        """With a verb, even if it is only for goods."""
        bare = not (task.jobs or task.goods.keep or task.goods.into_chest)
        return self.say("to_bring", goals=self._ordered(task)) if bare else self.job(task)

    def _whole(self, task: Task, job: str) -> str:
        return self.say("and_then", job=job, jobs=self.later(task)) if task.later else job

    def in_queue(self, task: Task) -> str:
        waits = self.say("waits_for", dimension=task.tie.dimension) if task.tie else ""
        return (
            self._whole(task, self.job(task) + self._term(task))
            + waits
            + self.say("is_held") * task.held
        )

    def _term(self, task: Task) -> str:
        return self.say("time_left", time=clock(task.ticks_left)) if task.ticks_left else ""

    def put_off(self, task: Task) -> str:
        assert task.tie is not None
        return self.say("put_off", job=self.job(task), why=self.why(task.tie.failure))

    def accepted(self, task: Task, ahead: int) -> str:
        job = self.job(task) + self._term(task)
        text = self.say("queued" if ahead else "accepted", job=self._whole(task, job), ahead=ahead)
        if task.ticks_left or not (task.standing or task.open_ended):
            return text
        return text + self.gap + self.say("standing_noted" if task.standing else "say_when")

    def _ordered(self, task: Task, goals: Iterable[ItemGoal] = ()) -> str:
        goals = goals or task.goods.goals
        if not task.goods.all_there_is:
            return self.goals(goals)
        names = (self.item(goal.item, SEVERAL) for goal in goals)
        return self.say("all_of", items=self.listed(names))


def worth_naming(job: Job, task: Task) -> bool:
    return not (job.incidental and task.goods.wanted)

"""Past runs, lessons, and what the model has cost today."""

from http import HTTPStatus
from typing import Any

from aiplayer.agent.assembly import BotCore
from aiplayer.agent.connection_state import link_of
from aiplayer.agent.records import questions
from aiplayer.agent.replies.formatter import Replies
from aiplayer.llm.errors import ModelError
from aiplayer.llm.usage import Usage
from aiplayer.memory.kinds import Lesson
from aiplayer.memory.runs import NoSuchRun, Run
from aiplayer.panel.auth import RequestRefused
from aiplayer_world.ticks import clock

_RUNS_SHOWN = 20
# A lesson is stored in English, for the model.
_CHINESE = {
    "scarce": "去视野之外找{}没有找到，优先换个办法。",
    "deadly": "我死在了 {}，要绕开那里。",
    "monsters": "空手时被怪物打死了，先做一把剑。",
}


class History:
    def __init__(self, core: BotCore) -> None:
        self._core = core

    def summary(self, language: str) -> dict[str, Any]:
        learner = self._core.learner
        lessons = learner.experience.lessons.values() if learner.experience else ()
        return {
            "runs": [self._run(run) for run in self._core.recorder.runs.newest(_RUNS_SHOWN)],
            "lessons": [
                {
                    "advice": self._in_chinese(lesson) if language == "zh" else lesson.advice,
                    "status": lesson.status,
                    "in_use": lesson in learner.playbook,
                }
                for lesson in lessons
            ],
            "model": self._model(),
        }

    def why(self, number: int, language: str) -> dict[str, Any]:
        """A run that did not fail is asked what it did."""
        try:
            run = self._core.recorder.runs.get(str(number))
        except NoSuchRun as error:
            raise RequestRefused(HTTPStatus.NOT_FOUND, "run", str(error)) from None
        question = "why" if run.state.outcome == "failed" else "what happened"
        return {"answer": questions.answer(run, question, language)}

    def _run(self, run: Run) -> dict[str, Any]:
        return {
            "id": run.manifest.id,
            "order": run.manifest.order,
            "started": run.manifest.started.isoformat(),
            "outcome": run.state.outcome or self._standing(run),
            "time": clock(run.state.ticks) if run.state.outcome else "",
        }

    def _standing(self, run: Run) -> str:
        """Of one that is not over. Another bot's is known only by its record."""
        agent = self._core.agent
        task = next((task for task in agent.tasks if str(task.id) == run.manifest.id), None)
        if task is None:
            return run.standing
        if task is not agent.task:
            return "queued" if task.planned else "running"
        return "paused" if agent.paused else "running" if link_of(agent) == "playing" else "queued"

    def _in_chinese(self, lesson: Lesson) -> str:
        subject = lesson.subject
        if lesson.topic == "scarce":
            subject = Replies(self._core.agent.data, "zh").item(subject.split()[-1])
        return _CHINESE[lesson.topic].format(subject)

    def _model(self) -> dict[str, Any] | None:
        settings, service = self._core.settings, self._core.model_calls.service
        if service is None:
            return None
        prices = {
            "input": settings.model_price_input,
            "cached": settings.model_price_cached,
            "output": settings.model_price_output,
        }
        model = {"name": settings.deepseek_model, "cap": settings.model_tokens_per_day}
        try:
            used = Usage(*map(sum, zip(*service.usage_file.by_phase().values(), strict=True)))
        except ModelError:
            return model | {"today": None}
        tokens = {
            "input": used.prompt - used.cached,
            "cached": used.cached,
            "output": used.completion,
        }
        cost = sum(tokens[kind] * price for kind, price in prices.items()) / 1e6
        today = {"calls": used.calls, "tokens": used.tokens, "cost": cost}
        return model | {"today": today, "prices": prices}

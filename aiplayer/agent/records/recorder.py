"""A bot's records and logs, and the whispers that ask about a run or comment on it."""

import re

from loguru import logger

from aiplayer.agent.advice.model_calls import ModelCalls
from aiplayer.agent.agent import Agent
from aiplayer.agent.orders.commands import WhisperCommands
from aiplayer.agent.records import questions
from aiplayer.agent.records.event_recorder import EventRecorder
from aiplayer.agent.records.log_files import LogFiles
from aiplayer.jobs.task import Outcome, Task
from aiplayer.memory.redaction import Redactor
from aiplayer.memory.runs import NoSuchRun, Run, Runs, Unreadable
from aiplayer.planning.parser.intent import Intent
from aiplayer.settings import Settings
from aiplayer.skills.failure import Failure, Reason

_RECENT = 20  # runs, among which the last one is sought
_MEGABYTE = 1_000_000
_OF_A_FAILURE = re.compile("fail|wrong|失[败敗]", re.IGNORECASE)


class Recorder:
    def __init__(
        self, agent: Agent, commands: WhisperCommands, settings: Settings, model_calls: ModelCalls
    ) -> None:
        self._model_calls = model_calls
        self.runs = Runs(settings.data_dir, hidden=settings.mates)
        self._redactor = Redactor(settings.secrets)
        most_bytes = round(settings.runs_mb * _MEGABYTE)
        self._event_recorder = EventRecorder(agent, self.runs, self._redactor, most_bytes)
        folder = settings.data_dir / "logs" / (settings.name or "")
        self._log_files = LogFiles(folder, self._redactor, bot=settings.name)
        agent.on_event.append(self._log_files.heard)
        commands.handlers |= {"run": self._ask, "ask": self._ask, "feedback": self._feedback}

    def close(self) -> None:
        self._log_files.close()

    def _ask(self, agent: Agent, task: Task, intent: Intent) -> str | None:
        question = intent.words or ""
        run = self._meant(agent, intent.count, failed=bool(_OF_A_FAILURE.search(question)))
        if isinstance(run, int):
            self._tell_unrecorded(agent, task, run)
            return None
        if answer := questions.answer(run, question, task.language):
            return answer

        async def ponder() -> None:
            words = await questions.by_model(
                run, question, agent.replies(task), self._model_calls, task
            )
            agent.finish(task, Outcome.DONE, words)

        task.planned = False  # so that a fault in the thinking is told
        self._model_calls.think(task, ponder())
        return None

    def _feedback(self, agent: Agent, task: Task, intent: Intent) -> str | None:
        run = self._meant(agent, intent.count)
        if isinstance(run, int):
            self._tell_unrecorded(agent, task, run)
            return None
        try:
            run.add_feedback(self._redactor.text(intent.words or ""))
        except OSError as error:
            logger.warning("Cannot keep the feedback on run {}: {}", run.manifest.id, error)
            raise Failure(Reason.MEMORY) from None
        return agent.replies(task).say("feedback", id=run.manifest.id)

    def _tell_unrecorded(self, agent: Agent, task: Task, number: int) -> None:
        replies = agent.replies(task)
        words = [replies.say("no_record", id=number)]
        for lost in self._event_recorder.unrecorded:
            if lost.id == number and lost.message:
                words.append(replies.say("last_words", words=self._redactor.text(lost.message)))
        agent.finish(task, Outcome.FAILED, replies.gap.join(words))

    def _meant(self, agent: Agent, number: int | None, *, failed: bool = False) -> Run | int:
        """With no number, this bot's last run that is over (or has `failed`), talk aside.

        Of a run that has no record, only the number.
        """
        if number is not None:
            return self._numbered(number)
        own, going = self._own(agent), {task.id for task in agent.tasks}
        over = [
            run
            for run in own
            if (run not in going if isinstance(run, int) else run.state.outcome and not run.is_talk)
        ]
        for run in over if failed else ():
            if isinstance(run, int):  # that may be the failure, so no older one is told of
                break
            if run.state.outcome == "failed":
                return run
        if not own:
            raise Failure(Reason.NO_RUN)
        return (over or own)[0]

    def _numbered(self, number: int) -> Run | int:
        if any(task.id == number for task in self._event_recorder.unrecorded):
            return number
        try:
            return self.runs.get(str(number))
        except Unreadable:
            return number
        except NoSuchRun:
            raise Failure(Reason.NO_RUN) from None

    def _own(self, agent: Agent) -> list[Run | int]:
        """The newest first."""
        name = agent.client.name if agent.client else None
        own: dict[int, Run | int] = {}
        for run in self.runs.latest(_RECENT):
            if isinstance(run, Unreadable):
                own |= {run.number: run.number} if run.bot in (name, None) else {}
            elif run.manifest.bot == name:
                own[int(run.folder.name)] = run
        own |= {task.id: task.id for task in self._event_recorder.unrecorded}
        return [own[number] for number in sorted(own, reverse=True)]

"""The log files: one for each category, each line with its task's number."""

import logging
import re
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING

from loguru import logger

from aiplayer.agent.events import AgentEvent, plain
from aiplayer.memory.redaction import Redactor

if TYPE_CHECKING:
    from loguru import Record

FILE_BYTES = 100_000_000
FILES = 3
# The kinds of event that go into each file. Other lines name theirs: `logger.bind(category=...)`.
CATEGORIES = {
    "planning": "queued started finished draft guard final stalled review playbook",
    "snapshot": "snapshot",
    "recipe": "plan",
    "action": "",
    "make_item": "step",
    "mining": "choice",
    "mining_strategy": "prospect advice",
    "llm": "model",
    "player": "heard said died",
}
_CATEGORY_OF = {kind: name for name, kinds in CATEGORIES.items() for kind in kinds.split()}
_OTHER = "action"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class _File(RotatingFileHandler):
    warned = False

    def handleError(self, record: logging.LogRecord) -> None:
        if not self.warned:
            print(f"Cannot write {self.baseFilename}: {sys.exc_info()[1]}", file=sys.stderr)
        self.warned = True


class LogFiles:
    def __init__(
        self,
        folder: Path,
        redactor: Redactor,
        file_bytes: int = FILE_BYTES,
        bot: str | None = None,
    ) -> None:
        self._redactor, self._bot = redactor, bot
        self._files = {
            name: _File(folder / f"{name}.log", "a", file_bytes, FILES - 1, "utf-8", delay=True)
            for name in CATEGORIES
        }
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            print(f"Cannot keep logs in {folder}: {error.strerror}.", file=sys.stderr)
            for file in self._files.values():
                file.warned = True
        self._sink = logger.add(
            lambda message: self._logged(message.record, str(message)),
            level="TRACE",
            format="{message}",
            filter=self._is_ours,
            backtrace=False,
            diagnose=False,  # it would write local variables, and with them secrets
        )

    def heard(self, event: AgentEvent) -> None:
        facts = " ".join(f"{name}={fact}" for name, fact in plain(dict(event.facts)).items())
        task = event.task.id if event.task else None
        category = _CATEGORY_OF.get(event.kind, _OTHER)
        logger.bind(category=category, task=task, files=self).trace("{} {}", event.kind, facts)

    def close(self) -> None:
        logger.remove(self._sink)
        for file in self._files.values():
            with suppress(OSError):
                file.close()

    def _is_ours(self, record: "Record") -> bool:
        """Another bot in this process has logs, and secrets, of its own."""
        extra = record["extra"]
        return extra.get("files", self) is self and extra.get("bot") in (None, self._bot)

    def _logged(self, record: "Record", text: str) -> None:
        extra = record["extra"]
        category = extra.get("category", _OTHER)
        text = _CONTROLS.sub(" ", self._redactor.text(text.rstrip()))
        task, level = extra.get("task") or "-", record["level"].name
        line = f"{record['time']:%Y-%m-%d %H:%M:%S} {level} task={task} {text}"
        self._files[category].handle(logging.makeLogRecord({"msg": line}))

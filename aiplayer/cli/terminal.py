"""What the terminal shows, all on standard error: the log, and the plan ticking off."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from loguru import logger
from rich.console import Console
from rich.live import Live
from rich.text import Text

from aiplayer.agent.advice.model_calls import ModelCalls
from aiplayer.agent.agent import Agent
from aiplayer.agent.replies.wording import place
from aiplayer.jobs.task import Task
from aiplayer.lines import one_line
from aiplayer_world.ticks import clock

if TYPE_CHECKING:
    from loguru import Message

_REDRAW_S = 0.15
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a traceback needs its line breaks

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def start_log(verbose: bool) -> None:
    logger.remove()
    logger.add(
        _print_entry,
        level="DEBUG" if verbose else "INFO",
        format="{message}",
        backtrace=False,
        diagnose=False,  # it would print local variables, and with them secrets
    )


def _print_entry(entry: "Message") -> None:
    label = _label(entry.record["extra"].get("bot"))
    console.print(label + _CONTROLS.sub(" ", entry.rstrip("\n")))


def _label(bot: str | None) -> str:
    return f"[{bot}] " if bot else ""


class PlanDisplay:
    """Prints each step as it ends. A terminal also shows the steps to come, kept up to date.

    For one `bot` of several, each line bears its name, and nothing is redrawn.
    """

    def __init__(self, agent: Agent, model_calls: ModelCalls, bot: str | None = None) -> None:
        self._agent, self._label = agent, _label(bot)
        self._live: Live | None = None
        self._task: Task | None = None
        self._printed = 0
        self._drawn = 0.0
        self._words = ""  # the model's, while they come
        self._typing = Live(console=console, auto_refresh=False, transient=True)
        agent.on_said.append(self._said)
        if bot is None:
            model_calls.on_text.append(self._streamed)

    @contextmanager
    def shown(self) -> Iterator[None]:
        if not console.is_terminal:
            yield
            return
        with Live(console=console, auto_refresh=False, transient=True) as self._live:
            yield

    def update(self) -> None:
        self._tick_off()
        task, actor = self._agent.task, self._agent.actor
        if self._live is None or time.monotonic() < self._drawn + _REDRAW_S:
            return
        self._drawn = time.monotonic()
        view = Text(f"[AI] {self._words}\n" if self._words else "")
        if task and actor:
            replies, here = self._agent.replies(task), place(actor.feet)
            ahead = [step for step in task.plan if all(step is not s for s in task.finished_steps)]
            for number, step in enumerate(ahead):
                view.append(f"{'[>]' if number == 0 else '[ ]'}       {replies.step(step)}\n")
            view.append(f"{clock(task.ticks):>9} {replies.stage(actor.stage)} ({here})", "cyan")
        self._live.update(view, refresh=True)

    def _streamed(self, words: str) -> None:
        """They show only until the guard has had its say. What passes is then printed."""
        self._words = words
        if self._live or not console.is_terminal:
            return
        if words:
            self._typing.start()
            self._typing.update(Text(f"[AI] {words}"), refresh=True)
        else:
            self._typing.update("")
            self._typing.stop()

    def _said(self, text: str) -> None:
        self._tick_off()
        console.print(self._label + one_line(text), style="bold")

    def _tick_off(self) -> None:
        if task := self._task:
            for step in task.finished_steps[self._printed :]:
                line = f"[x] {clock(task.ticks):>5} {self._agent.replies(task).step(step)}"
                console.print(self._label + line, style="green")
            self._printed = len(task.finished_steps)
        if task is not self._agent.task:
            self._task, self._printed = self._agent.task, 0

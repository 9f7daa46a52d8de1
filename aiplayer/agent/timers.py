"""What ends by the clock: a pause for a time, and an order's term."""

from typing import TYPE_CHECKING

from aiplayer.jobs.task import Outcome, Task

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent


class Timers:
    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._pause_ends: int | None = None  # the tick

    def end_pause_in(self, ticks: int) -> None:
        """With 0, only a word ends it."""
        self._pause_ends = self._agent.ticks + ticks if ticks else None

    def tick(self) -> None:
        agent = self._agent
        if agent.ticks == self._pause_ends:
            agent.paused = False
            agent.tell("pause_over")
        for task in [] if agent.paused else list(agent.tasks):
            self._count_down(task)

    def _count_down(self, task: Task) -> None:
        """A standing order's time passes between its rounds too."""
        agent = self._agent
        if not task.ticks_left or task.held or not (task.standing or task is agent.task):
            return
        task.ticks_left -= 1
        if task.ticks_left == 0 and task.standing:
            replies = agent.replies(task)
            agent.finish(task, Outcome.DONE, replies.say("term_ended", job=replies.job(task)))
        elif task.ticks_left == 0:
            agent.wind_up(task)

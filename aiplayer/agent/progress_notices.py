"""Letting the owner know, now and then, that a long task is getting on."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer_world.ticks import MINUTE

_QUIET_TICKS = 2 * MINUTE
_WORTH_SAYING = 2  # steps still to come: with fewer, the last word is near enough


class Milestones:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._last: tuple[Task | None, int] = (None, 0)

    def heard(self, event: AgentEvent) -> None:
        task = event.task
        if task is None or event.kind != "step" or event.facts["status"] != "done":
            return
        since = task.ticks - (self._last[1] if self._last[0] is task else 0)
        if since >= _QUIET_TICKS and len(task.plan) > _WORTH_SAYING:
            self._last, step = (task, task.ticks), event.facts["step"]
            goals = [ItemGoal(step.item, step.count)]
            self._agent.tell("milestone", goals=goals, count=len(task.plan) - 1)

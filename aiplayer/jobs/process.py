"""Whatever may want the body. The scheduler gives it to the first in priority that is due."""

from abc import ABC, abstractmethod
from collections.abc import Coroutine
from enum import IntEnum, auto
from typing import Any

from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.routine import Routine


class Priority(IntEnum):
    IDLE = auto()
    CHORE = auto()  # only for a bot that is free to wander
    TASK = auto()
    COURTESY = auto()  # to other players, who would otherwise wait for the task
    GOODS_IN_TRANSIT = auto()
    DEATH_RECOVERY = auto()
    REFLEX = auto()


class Process(ABC):
    """Where a method takes a `task`, that is the one at hand."""

    priority: Priority
    yields_to = Priority.IDLE  # once running, it ignores those above it that are below this
    while_paused = False

    @abstractmethod
    def due(self, actor: Actor, task: Task | None) -> bool: ...

    @abstractmethod
    def run(self, actor: Actor, task: Task | None) -> Coroutine[Any, Any, None] | None:
        """None if there is nothing to do after all."""

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        """Whether its routine should be stopped."""
        return not self.due(actor, task)

    def unfinished(self, actor: Actor) -> bool:
        """Whether a chore has work that it is at, or about to begin."""
        return False

    def ended(self, routine: Routine, actor: Actor | None) -> None:  # noqa: B027
        """With no `actor`, the bot is dead or between worlds."""

    def tick(self, actor: Actor, *, paused: bool) -> None:  # noqa: B027
        """At the end of every tick, whoever holds the body."""

    def stay(self) -> None:  # noqa: B027
        """The owner has said stop, so the bot is to go nowhere unbidden."""

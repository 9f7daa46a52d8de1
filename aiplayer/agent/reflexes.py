"""What takes the body from a task, or from idleness, to keep the bot alive."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiplayer.skills.actor import Actor
from aiplayer.skills.escape import escape, in_danger


@dataclass(frozen=True, slots=True)
class Reflex:
    name: str
    run: Callable[[], Coroutine[Any, Any, None]]


class Reflexes:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def due(self, running: Reflex | None) -> Reflex | None:
        """The reflex that should have the body now, if it is more pressing than `running`."""
        if running is None and in_danger(self._actor):
            return Reflex("escape", partial(escape, self._actor))
        return None

"""State that a capability keeps for itself. It declares a variable in its own module:

    _VISITED = PerDimension[set[Pos]](set)

and `_VISITED.of(actor)` is then that bot's set, a new one in each stay in a dimension.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from aiplayer.skills.actor import Actor

_T = TypeVar("_T")


class _Variable(ABC, Generic[_T]):
    def __init__(self, initial: Callable[[], _T]) -> None:
        self._initial = initial

    def of(self, actor: Actor) -> _T:
        values = self._values(actor)
        if self not in values:
            values[self] = self._initial()
        value: _T = values[self]
        return value

    def set(self, actor: Actor, value: _T) -> None:
        self._values(actor)[self] = value

    @abstractmethod
    def _values(self, actor: Actor) -> dict[object, Any]: ...


class PerDimension(_Variable[_T]):
    def _values(self, actor: Actor) -> dict[object, Any]:
        return actor.dimension.variables


class PerJob(_Variable[_T]):
    def _values(self, actor: Actor) -> dict[object, Any]:
        return actor.job.variables

"""What to do about a failure: the local policy, as one table."""

from collections import Counter
from enum import Enum

from aiplayer.planning.steps import Step
from aiplayer.skills.failure import Failure, Reason


class Remedy(Enum):
    RESOLVE_AGAIN = "plan again from what is now in the backpack"
    GO_ROUND = "try again, avoiding the place that failed"
    NEW_PICKAXE = "make a pickaxe first"
    FETCH = "get the missing item first"
    GIVE_UP = "tell the owner"


_REMEDIES = {
    **dict.fromkeys(
        (Reason.MISSING, Reason.NO_TOOL, Reason.CHANGED, Reason.RECIPE, Reason.NO_ANSWER),
        Remedy.RESOLVE_AGAIN,
    ),
    **dict.fromkeys(
        (Reason.STUCK, Reason.NO_ROUTE, Reason.OUT_OF_SIGHT, Reason.UNSAFE, Reason.REFUSED),
        Remedy.GO_ROUND,
    ),
    **dict.fromkeys(
        (Reason.TRAPPED, Reason.STATION, Reason.NO_ROOM, Reason.NOT_TAKEN), Remedy.GO_ROUND
    ),
    Reason.WORN_TOOL: Remedy.NEW_PICKAXE,
    Reason.NEEDS: Remedy.FETCH,
}
_TRIES = 3
_PICKAXES = 30  # wearing one out is part of a long job, not a setback


class Recovery:
    """Counts the tries of one task."""

    def __init__(self) -> None:
        self._tries: Counter[object] = Counter()

    def remedy(self, failure: Failure, step: Step | None) -> Remedy:
        """The way to go on. Raises the failure when there is none, or it was tried enough."""
        remedy = _REMEDIES.get(failure.reason, Remedy.GIVE_UP)
        worn = remedy is Remedy.NEW_PICKAXE
        key = remedy if worn else step and (step.action, step.item)
        self._tries[key] += 1
        if remedy is Remedy.GIVE_UP or self._tries[key] >= (_PICKAXES if worn else _TRIES):
            raise failure
        return remedy

"""Each owner's last orders, which a follow-up or a correction is about."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from aiplayer.jobs.task import Task
from aiplayer.planning.parser.intent import Intent
from aiplayer_world.ticks import MINUTE

_FOLLOW_UP_TICKS = 10 * MINUTE  # after an order has ended


class _Given(NamedTuple):
    intent: Intent  # of a chain, its first step
    task: Task
    tick: int
    steps_left: int

    @property
    def under_way(self) -> bool:
        return not self.task.outcome and len(self.task.later) == self.steps_left


class LastOrders:
    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._for_items: dict[str | None, _Given] = {}  # or what was asked back about one
        self._for_work: dict[str | None, _Given] = {}  # of any kind

    def note(self, intent: Intent, task: Task) -> None:
        given = _Given(replace(intent, then=()), task, self._clock(), len(task.later))
        if intent.then or intent.suggestions:
            for orders in (self._for_items, self._for_work):
                orders.pop(task.sender, None)
        if intent.jobs:
            self._for_work[task.sender] = given
        if intent.intent == "obtain" or intent.suggestions:
            self._for_items[task.sender] = given

    def asked_about(self, intent: Intent, sender: str | None) -> Task | None:
        """The order whose "did you mean" this one answers."""
        last = self._for_items.get(sender)
        picked = last and any(goal.item in last.intent.suggestions for goal in intent.goals)
        return last.task if last and picked else None

    def before(self, sender: str | None) -> tuple[Intent | None, bool]:
        """What a follow-up would be about, and whether that is under way."""
        last, work = self._for_items.get(sender), self._for_work.get(sender)
        if work and work.under_way and (work.intent.mob or work.intent.intent == "withdraw"):
            return work.intent, True
        if last is None:
            return None, False
        ended = last.tick + last.task.ticks
        fresh = not last.task.outcome or self._clock() < ended + _FOLLOW_UP_TICKS
        return last.intent if fresh else None, last.under_way

    def replaced_by(self, intent: Intent, sender: str | None) -> Task | None:
        """A correction of goods is for the last order for goods, whatever has been said since."""
        goods = self._for_items.get(sender) if intent.intent == "obtain" else None
        orders = (goods, self._for_work.get(sender))
        return next((given.task for given in orders if given and given.under_way), None)

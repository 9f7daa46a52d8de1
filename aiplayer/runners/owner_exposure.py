"""When the sandbox's monsters may attack the scripted owner: while an order to guard stands."""

from aiplayer.agent.events import AgentEvent
from aiplayer.jobs.task import Outcome, Task
from aiplayer.sandbox.owner import Owner


class OwnerExposure:
    """It goes by the orders that were given, not by what the bot does about them.

    So a bot that is paused, busy or dead, or that has given up, leaves the owner at risk.
    """

    def __init__(self) -> None:
        self._changed = False
        self._orders: set[Task] = set()

    def noted(self, event: AgentEvent) -> None:
        task = event.task
        if task is None or not any(job.kind == "guard" for job in task.jobs):
            return
        if task.outcome in (Outcome.DONE, Outcome.STOPPED, Outcome.INTERRUPTED):
            self._orders.discard(task)
        else:
            self._orders.add(task)
        self._changed = True

    def apply(self, owner: Owner) -> None:
        """It keeps no owner, as the bot holds its listeners and must have no way to the sandbox."""
        if self._changed:
            owner.exposed, self._changed = bool(self._orders), False

"""What becomes of the orders when the bot finds itself in another dimension or another world."""

from collections import Counter
from typing import TYPE_CHECKING

from aiplayer.jobs.task import Task
from aiplayer.jobs.ties import has_places, tie_elsewhere
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.ticks import MINUTE

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_PROGRAMS_PATIENCE = MINUTE


class WaitingOrders:
    """An order that is tied to another dimension keeps its place in the queue, and waits."""

    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._waited: Counter[Task] = Counter()  # ticks, of those that a program is blocked on

    def tick(self, actor: Actor) -> None:
        for task in list(self._agent.tasks):
            self.review(task, actor)
        self._waited = Counter(
            {
                task: self._waited[task] + 1
                for task in self._agent.tasks
                if task.tie and task.awaited
            }
        )
        for task, ticks in self._waited.items():
            if task.tie and ticks > _PROGRAMS_PATIENCE:
                self._agent.fail(task, task.tie.failure)

    def review(self, task: Task, actor: Actor) -> None:
        """The sender is told when it begins to wait, and when it goes on."""
        agent, before = self._agent, task.tie
        if not task.planned or task.script:
            return
        owners = agent.owners_behind(task)
        task.tie = tie_elsewhere(task, actor.atlas, actor.world.dimension, owners)
        if task.tie and not before:
            agent.runner.forget(task)
            agent.say(task.sender, agent.replies(task).put_off(task), task)
        elif before and not task.tie:
            task.last_failure = None
            agent.tell_resumed(task)


def is_another_world(old: Actor, new: Actor) -> bool:
    """A proxy's switch is a second login on one connection, which brings a new inventory."""
    switched = old.connection is new.connection and old.inventory is not new.inventory
    return switched or old.world.hashed_seed != new.world.hashed_seed


def leave_world(agent: "Agent", old: Actor, new: Actor) -> None:
    """End the orders that have places in the old world, and take the others along."""
    doomed = [task for task in agent.tasks if has_places(task, old.atlas) and not task.script]
    if old.atlas is new.atlas:  # the seed does not tell them apart
        for _, landmarks in new.atlas:
            landmarks.loads.clear()
            landmarks.banks.clear()
    for task in agent.tasks:
        task.dimension, task.receiver_seen, task.tie = new.world.dimension, None, None
        task.loads.clear()
    for task in doomed:
        agent.fail(task, Failure(Reason.OTHER_WORLD))

"""At a base, asking the owner for what a small job needs beats a long search."""

from typing import NoReturn

from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, BaseReason, Failure, Remedy, tolerating
from aiplayer.skills.inventory import stations
from aiplayer.skills.players.base import is_at_a_base
from aiplayer.skills.players.following import go_to
from aiplayer.skills.stage import Stage
from aiplayer_world.ticks import SECOND

_LONGEST = 20 * SECOND  # over land: out of a home's bounds, and a view's width further
# By kind or action, the jobs that are not mostly the gathering.
_SMALL = {
    *("plant", "farm", "harvest", "fell", "breed", "shear", "light", "place", "sleep", "smelt"),
    "deposit_chest",
}


class LackReason(BaseReason):
    NONE_NEARBY = Remedy.GIVE_UP
    NO_MAKINGS_NEARBY = Remedy.GIVE_UP


class ShortSearch:
    """It sets no limit to any other job, or in the wild."""

    def __init__(self, actor: Actor, task: Task, recovery: Recovery) -> None:
        self._actor, self._task, self._recovery = actor, task, recovery
        small = task.jobs and all(_SMALL & {job.kind, job.action} for job in task.jobs)
        if small and recovery.base is None and is_at_a_base(actor):
            recovery.base = actor.feet

    def goes_too_far(self, step: Step) -> bool:
        """Asked once a tick. What is in sight is still fetched when the time is up."""
        actor = self._actor
        if actor.stage is not Stage.EXPLORING or step.underground or not self._recovery.base:
            return False
        self._recovery.searched += not actor.job.for_itself
        return self._recovery.searched >= _LONGEST

    async def give_up(self, goals: list[ItemGoal], failure: Failure) -> NoReturn:
        """If the limit is why the goals have failed, come back and say what is lacking."""
        base, sought = self._recovery.base, failure.item
        in_vain = (
            self._recovery.searched >= _LONGEST and failure.reason.remedy is Remedy.OTHER_SOURCE
        )
        if not (base and sought and in_vain):
            raise failure
        self._task.plan = ()
        await stations.pack_up(self._actor)
        with tolerating(*NO_WAY):
            await go_to(self._actor, base)
        self._task.last_failure = self._lack(goals, sought)
        raise self._task.last_failure from failure

    def _lack(self, goals: list[ItemGoal], sought: str) -> Failure:
        actor, data = self._actor, self._actor.data
        means = (goal for goal in goals if not actor.ordered[min(members(data, goal.item))])
        lacking = [it for it in means if actor.inventory.count(members(data, it.item)) < it.count]
        named = "#logs" if sought in data.item_tags["logs"] else sought
        if all(sought in members(data, goal.item) for goal in lacking):
            return Failure(LackReason.NONE_NEARBY, item=named)
        return Failure(LackReason.NO_MAKINGS_NEARBY, item=named, goals=lacking)

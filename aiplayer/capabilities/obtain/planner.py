"""Planning from what the bot sees now, less what this task has tried in vain."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.obtain import observe
from aiplayer.capabilities.storage import chest_choice
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.makings import too_precious
from aiplayer.planning.resolver.pacing import Solver, finish, paced
from aiplayer.planning.resolver.resolve import Cause, Plan, Situation, solve
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, Remedy


def refusal(plan: Plan) -> Failure:
    reason = Reason.WRONG_DIMENSION if plan.cause is Cause.DIMENSION else Reason.NO_PLAN
    return Failure(reason, None, plan.missing, cause=plan.cause, dimension=plan.found_in)


class Planner:
    """For one aim: a task's goals, or an errand that has to be run first."""

    def __init__(
        self, actor: Actor, task: Task, recovery: Recovery, aim: Sequence[ItemGoal], errand: bool
    ) -> None:
        self._actor = actor
        self._task = task
        self._recovery = recovery
        self._aim = aim
        self._errand = errand

    def look(self) -> Situation:
        seen, recovery = observe.situation(self._actor), self._recovery
        unreachable = dict.fromkeys(recovery.unreachable_sources, math.inf)
        return replace(seen, distances={**recovery.afar, **(seen.distances or {}), **unreachable})

    def stock(self) -> Counter[str]:
        """A potion or a marked item is never spent, but it counts when that is what is wanted."""
        actor, task = self._actor, self._task
        usable, held = observe.usable(actor), actor.inventory.counts() - task.goods.keepsakes
        wanted = (item for goal in self._aim for item in members(actor.data, goal.item))
        stock = usable | Counter({item: held[item] for item in wanted})
        old, shortcuts = task.goods.old or Counter(), task.goods.shortcuts(actor.data)
        return stock if self._errand else stock - Counter({item: old[item] for item in shortcuts})

    def resolve(
        self, seen: Situation, without: frozenset[str] = frozenset()
    ) -> tuple[Situation, Plan]:
        return finish(self.solve(seen, without))

    def solve(
        self, seen: Situation, without: frozenset[str] = frozenset()
    ) -> Solver[tuple[Situation, Plan]]:
        """By the terms of the order, which what is merely `seen` knows nothing of."""
        # What one trip has put into a chest, the next must not take out again.
        actor, goods = self._actor, self._task.goods
        items = [*goods.new, *(goal.item for goal in goods.goals if goods.into_chest)]
        left_there = goods.shortcuts(actor.data).union(*(members(actor.data, i) for i in items))
        inventory = self.stock() + observe.cooking(actor) + actor.landmarks.banked()
        for item in (precious := too_precious(actor.data, self._aim)):
            del inventory[item]
        barred = seen.barred | self._recovery.barred | without
        situation = replace(seen, inventory=inventory, barred=barred)
        if "shear" in goods.new.values():
            situation = replace(situation, shears_only=True, shorn=actor.data.item_tags["wool"])
        left_there |= precious | self._recovery.left_in_chests | self._not_lent(seen)
        planned = yield from chest_choice.plan_with_chests(actor, self._aim, situation, left_there)
        return (yield from chest_choice.with_stations_passed(actor, self._aim, *planned))

    def _not_lent(self, seen: Situation) -> frozenset[str]:
        """A plain tool that a plan cannot do without is taken, unless the owner has said no."""
        actor = self._actor
        refused = frozenset(
            tool
            for chest, held in seen.chests.items()
            for tool in actor.sources.tools.intersection(held)
            if borrowing.leave_for(actor, chest, tool) is False
        )
        aim = () if self._errand else self._aim
        return refused.difference(*(members(actor.data, goal.item) for goal in aim))

    async def excuse(self, situation: Situation) -> Failure:
        """Why there is no plan: a search in vain, unless there would be none even without it."""
        plan, dead_end = await self._without(frozenset(), situation), self._recovery.dead_end
        return dead_end if plan.feasible and dead_end else refusal(plan)

    async def scan_for_a_source(self, situation: Situation, plan: Plan) -> bool:
        """Before setting out for a plant that is not in sight, see whether another is nearer."""
        step, recovery = plan.steps[0] if plan.steps else None, self._recovery
        if not step or not step.blocks or step.underground or any(map(situation.sees, step.blocks)):
            return False
        if step.blocks <= recovery.unreachable_sources.union(recovery.afar):
            return False
        if not (await self._without(situation.barred | step.blocks, situation)).feasible:
            return False
        recovery.afar |= await observe.scan_for(self._actor, step.blocks)
        return True

    def rule_out(self, step: Step, failure: Failure) -> bool:
        """Count no more on where a step failed to get its item. False if that is no remedy."""
        may_wait = self._actor.job.may_wait
        if failure.reason is Reason.UNRIPE and "ticks" in failure.facts and not may_wait:
            return False  # its own source is under way, and the job is to come back for it
        if failure.reason is Reason.NEEDS_LEAVE and self._can_do_without(step):
            self._recovery.barred |= step.origins
        elif step.origins and failure.reason.remedy is Remedy.OTHER_SOURCE:
            self._recovery.barred |= step.origins | self._rare_and_unseen()
        else:
            return False
        self._recovery.dead_end = failure
        return True

    def _can_do_without(self, step: Step) -> bool:
        """Whether what is in sight gives the goods in another way, as grass gives seeds.

        To grow them is no such way: the owner would sooner be asked than wait for a second field.
        """
        seen = self.look()
        plan = self.resolve(seen, without=step.origins)[1]
        if any(each.action == "grow" and each.item == step.item for each in plan.steps):
            return False
        sought = (each.origins for each in plan.steps if each.origins)
        return plan.feasible and all(any(map(seen.sees, origins)) for origins in sought)

    def _rare_and_unseen(self) -> set[str]:
        """After one search in vain, no second is begun for any of these."""
        seen = self.look()
        planned = {origin for each in self._task.plan for origin in each.origins}
        return {name for name in self._actor.sources.rare - planned if not seen.sees(name)}

    async def _without(self, barred: frozenset[str], situation: Situation) -> Plan:
        solver = solve(self._actor.sources, self._aim, replace(situation, barred=barred))
        return await self._actor.think(paced(solver))

"""Getting goods: observe, resolve, take one step, and resolve again from what is true."""

import math
from collections import Counter
from collections.abc import Sequence

from loguru import logger

from aiplayer.capabilities.obtain import observe
from aiplayer.capabilities.obtain.gear_budget import GearBudget
from aiplayer.capabilities.obtain.planner import Planner
from aiplayer.capabilities.obtain.replan_triggers import MIRAGE, ReplanTriggers
from aiplayer.capabilities.obtain.short_search import ShortSearch
from aiplayer.capabilities.obtain.silk_touch import borrow_the_tool
from aiplayer.capabilities.obtain.supplies import Supplies
from aiplayer.jobs.recovery import Recovery, errand_for
from aiplayer.jobs.task import Task
from aiplayer.jobs.unattended import StepSkill
from aiplayer.planning.goals import ItemGoal, goals_in, goods_for, members
from aiplayer.planning.resolver.pacing import paced
from aiplayer.planning.resolver.resolve import Plan, Situation
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import TABLE, Step
from aiplayer.planning.resolver.table_stops import dig_between_crafts
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import cover
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer.skills.stage import Stage
from aiplayer_world.geometry import Pos

_log = logger.bind(category="make_item")

_AT_THE_FACE = 3  # blocks
_MOST_HIDINGS = 3
_MOST_REPEATS = 12  # of one step that succeeds, and yet is needed again


async def obtain(actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery) -> None:
    """Return once the backpack holds the goals, or raise Failure."""
    task.take_stock(actor)
    loop = _ObtainLoop(actor, task, goals, recovery)
    try:
        await loop.run()
    except Failure as failure:
        await loop.search.give_up(goals, failure)


def plan_for(actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery) -> Plan:
    """The plan that `obtain` would begin with."""
    planner = _ObtainLoop(actor, task, goals, recovery).planner
    return planner.resolve(planner.look())[1]


class _ObtainLoop:
    def __init__(self, actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery) -> None:
        self.actor = actor
        self.task = task
        self.goals = [*goals, *goals_in(task.goods.set_aside(actor.data) - task.goods.keepsakes)]
        self.recovery = recovery
        self.errands: list[ItemGoal] = []  # what has to be got first, the most pressing last
        self.supplies = Supplies(actor, recovery)  # errands that can be done without
        self.gear = GearBudget(actor, task, recovery)
        self.search = ShortSearch(actor, task, recovery)
        self.plain = Plan(True)  # the last plan, before any gear was added to it
        self.unattended = [work for source in actor.sources if (work := source.unattended(actor))]
        self.step: Step | None = None
        self.face: Pos | None = None  # where it has gone ahead with the table
        self.hidings = 0  # in a row
        self.repeats: Counter[tuple[str, str]] = Counter()

    @property
    def aim(self) -> list[ItemGoal]:
        return self.errands[-1:] or ([self.supplies.wanted] if self.supplies.wanted else self.goals)

    @property
    def planner(self) -> Planner:
        return Planner(self.actor, self.task, self.recovery, self.aim, bool(self.errands))

    async def run(self) -> None:
        actor = self.actor
        await borrow_the_tool(actor, self.task, self.recovery)
        while True:
            held = actor.inventory.counts() - self.task.goods.keepsakes
            self.errands = [goal for goal in self.errands if not observe.holds(actor, goal)]
            self.supplies.tick_off()
            if not self.errands and (goods := goods_for(actor.data, self.goals, held)) is not None:
                break
            self.step = None
            self.gear.forget()
            try:
                await self.advance()
            except Failure as failure:
                self.recover(failure)
        self.task.plan, actor.job.reserved = (), goods
        for work in self.unattended:
            await work.wind_up()

    async def advance(self) -> None:
        """Resolve, and do the one thing that comes next."""
        actor, planner = self.actor, self.planner
        actor.doing(Stage.PLANNING)
        seen = planner.look()
        await actor.pause()  # looking and planning each take a good part of a tick
        situation, plan = await actor.think(paced(planner.solve(seen)))
        for source in actor.sources:
            if await source.look_closer(actor, plan, self.recovery):
                return
        if not plan.feasible:
            raise await planner.excuse(situation)
        if not self.errands and self.supplies.is_out_of_the_way(situation, plan):
            self.supplies.forgo()
            return
        if await planner.scan_for_a_source(situation, plan):
            return
        self.plain = plan
        if self.aim is self.goals:
            if await self.gear.borrow(self.goals, situation, plan):
                return
            plan = await self.gear.improve(self.goals, situation, plan)
        self.task.plan, actor.job.reserved = plan.steps, _needs(actor, self.goals, plan.steps)
        if self.aim is self.goals and (
            await self.supplies.pack(plan) or self.supplies.take_up(plan)
        ):
            return
        if plan.steps and await self.take_cover(plan.steps[0]):
            return
        actor.note("plan", steps=plan.steps)
        for source in dict.fromkeys(map(actor.sources.source_of, plan.steps)):
            source.announce(actor, plan.steps)
        await self.act(situation, plan)

    async def take_cover(self, step: Step) -> bool:
        """A few times, for where there is none to be had, the work must go on without."""
        if not (step.underground or self.actor.sources.source_of(step).indoors):
            return False
        hid = self.hidings < _MOST_HIDINGS and await cover.take_cover(self.actor)
        self.hidings = self.hidings + 1 if hid else 0
        return hid

    async def act(self, situation: Situation, plan: Plan) -> None:
        actor, source_of = self.actor, self.actor.sources.source_of
        stock = Stock(self.planner.stock(), situation.stations, {})
        for work in self.unattended:
            if out_of_turn := work.instead_of_waiting(situation, plan, stock):
                await self.take(*out_of_turn, situation)
                return
            if await work.collect():
                return
        if not plan.steps:  # something was picked up meanwhile
            raise Failure(Reason.CHANGED)
        if await self.set_up_at_the_face(situation, plan):
            return
        step = source_of(plan.steps[0]).prepared(actor, plan.steps, situation, bool(self.errands))
        await self.take(step, source_of(step).run, situation)

    async def set_up_at_the_face(self, situation: Situation, plan: Plan) -> bool:
        """Take the table to the stone, rather than pack it up in between. True if it has gone."""
        actor, dig = self.actor, dig_between_crafts(plan.steps)
        if self.face or not dig or plan.steps[0].station != TABLE or TABLE in situation.stations:
            return False
        if dig.blocks.isdisjoint(situation.everywhere):
            return False
        await actor.sources.source_of(dig).go_to(actor, dig)
        self.face = actor.feet
        return True

    def is_at_the_face(self, step: Step) -> bool:
        near = self.face and math.dist(self.face, self.actor.feet) <= _AT_THE_FACE
        return bool(near) and dig_between_crafts(self.task.plan) is step

    async def take(self, step: Step, skill: StepSkill, situation: Situation) -> None:
        """Run a step's skill until it ends, or until something calls for a new plan."""
        actor, task = self.actor, self.task
        self.step = step
        if step in task.plan:
            at = task.plan.index(step)
            task.plan = (step, *task.plan[:at], *task.plan[at + 1 :])
        _log.debug("Task {}: {} {} {}", task.id, step.action, step.count, step.item)
        actor.note("step", step=step, status="started")
        by_recipe = actor.sources.source_of(step).by_recipe
        if not (by_recipe or self.is_at_the_face(step)):
            await stations.pack_up_before(actor, step)
        triggers = ReplanTriggers(actor, self.aim, situation, self.plain, step)
        deadline = min(self.supplies.deadline(step), self.gear.deadline(step))
        actor.job.for_itself = self.supplies.wanted is not None or self.gear.is_detour(step)
        held, usable = actor.inventory.count(step.item), observe.usable(actor)[step.item]
        try:
            with actor.routine.unless(lambda: triggers() or actor.world.tick > deadline):
                await self.within_bounds(step, skill)
        finally:
            actor.job.for_itself = False
        if actor.world.tick > deadline:
            raise Failure(Reason.TIME)
        if triggers.found:
            self.break_off(step, triggers.found)
            return
        if by_recipe and actor.inventory.count(step.item) > held:
            self.check_that_it_counts(step.item, usable)
        self.finish(step)

    async def within_bounds(self, step: Step, skill: StepSkill) -> None:
        actor = self.actor
        with actor.routine.unless(lambda: self.search.goes_too_far(step)):
            return await skill(actor, step)
        actor.rest()
        raise Failure(Reason.NOT_FOUND, actor.feet, step.item, radius=0, furthest=0)

    def break_off(self, step: Step, why: str) -> None:
        _log.debug("Task {}: resolving again: {}", self.task.id, why)
        self.actor.note("step", step=step, status="failed", failure=Failure(Reason.CHANGED))
        self.actor.rest()
        self.recovery.kit = None
        if why == MIRAGE:
            self.recovery.unreachable_sources |= step.blocks

    def check_that_it_counts(self, item: str, usable_before: int) -> None:
        """If the server has marked a tool or an ingredient, the next would be no more use."""
        wanted = any(item in members(self.actor.data, goal.item) for goal in self.goals)
        if not wanted and observe.usable(self.actor)[item] <= usable_before:
            raise Failure(Reason.MARKED, item=item)

    def finish(self, step: Step) -> None:
        self.actor.note("step", step=step, status="done")
        self.task.finished_steps.append(step)
        self.recovery.foraging_ends.clear()
        self.recovery.succeeded(step)
        self.repeats[step.action, step.item] += 1
        if self.repeats[step.action, step.item] > _MOST_REPEATS + sum(g.count for g in self.goals):
            self.step = None
            raise Failure(Reason.NO_GAIN, self.actor.feet, step.item)

    def recover(self, failure: Failure) -> None:
        """Find the way to go on, or raise the failure."""
        actor, step = self.actor, self.step
        _log.debug("Task {}: {} failed: {!r}", self.task.id, step and step.action, failure)
        if step:
            actor.note("step", step=step, status="failed", failure=failure)
        self.task.last_failure = failure
        if self.supplies.wanted:
            self.supplies.forgo()
        elif self.gear.gives_up(step, failure):
            _log.debug("Task {}: going on with the tools at hand", self.task.id)
        elif not (step and self.planner.rule_out(step, failure)):
            remedy = self.recovery.remedy(failure, step)
            _log.debug("Task {}: {}", self.task.id, remedy.value)
            self.errands += errand_for(actor, remedy, failure)


def _needs(actor: Actor, goals: list[ItemGoal], steps: Sequence[Step]) -> Counter[str]:
    needs: Counter[str] = Counter()
    for goal in goals:
        needs.update(dict.fromkeys(members(actor.data, goal.item), goal.count))
    for step in steps:
        needs.update(step.consumes)
        needs.update(step.fuel)
        # Any of them may stand in for the one that the plan names.
        needs.update(dict.fromkeys(step.accepts - {step.item}, step.count))
    return needs

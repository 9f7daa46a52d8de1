"""Getting goods: observe, resolve, take one step, and resolve again from what is true."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from loguru import logger

from aiplayer.capabilities.cooking import furnace_scheduling, smelt
from aiplayer.capabilities.obtain import observe, supplies
from aiplayer.capabilities.obtain.replan_triggers import MIRAGE, ReplanTriggers
from aiplayer.capabilities.storage import chest_choice, chests
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in, goods_for, members
from aiplayer.planning.resolver.makings import too_precious
from aiplayer.planning.resolver.resolve import Cause, Plan, Situation, resolve
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import cover
from aiplayer.skills.failure import Failure, Reason, Remedy
from aiplayer.skills.inventory import stations
from aiplayer.skills.stage import Stage
from aiplayer_world.ticks import MINUTE

_log = logger.bind(category="make_item")
Skill = Callable[[Actor, Step], Awaitable[None]]

_FORAGING = MINUTE  # for a provision, which is not worth a long search
_MOST_HIDINGS = 3
_MOST_REPEATS = 12  # of one step that succeeds, and yet is needed again


async def obtain(actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery) -> None:
    """Return once the backpack holds the goals, or raise Failure."""
    task.take_stock(actor)
    await _ObtainLoop(actor, task, goals, recovery).run()


def plan_for(actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery) -> Plan:
    """The plan that `obtain` would begin with."""
    loop = _ObtainLoop(actor, task, goals, recovery)
    return loop.resolve(loop.look())[1]


def errand_for(actor: Actor, remedy: Remedy, failure: Failure) -> list[ItemGoal]:
    """What a remedy has the bot get, over and above what it holds."""
    item = {Remedy.NEW_PICKAXE: "stone_pickaxe", Remedy.FETCH: failure.item}.get(remedy)
    return [ItemGoal(item, actor.inventory.count(members(actor.data, item)) + 1)] if item else []


def refusal(plan: Plan) -> Failure:
    reason = Reason.WRONG_DIMENSION if plan.cause is Cause.DIMENSION else Reason.NO_PLAN
    return Failure(reason, None, plan.missing, cause=plan.cause, dimension=plan.found_in)


class _ObtainLoop:
    def __init__(self, actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery) -> None:
        self.actor = actor
        self.task = task
        self.goals = [*goals, *goals_in(task.set_aside(actor.data))]
        self.recovery = recovery
        self.errands: list[ItemGoal] = []  # what has to be got first, the most pressing last
        self.provision: ItemGoal | None = None  # an errand that can be done without
        self.step: Step | None = None
        self.hidings = 0  # in a row
        self.older_loads = set(actor.landmarks.loads)
        self.repeats: Counter[tuple[str, str]] = Counter()

    async def run(self) -> None:
        actor = self.actor
        while True:
            held = actor.inventory.counts()
            self.errands = [goal for goal in self.errands if not self.holds(goal)]
            if self.provision and self.holds(self.provision):
                self.provision = None
            if not self.errands and (goods := goods_for(actor.data, self.goals, held)) is not None:
                self.task.plan, actor.job.reserved = (), goods
                await self.empty_the_furnaces()
                return
            self.step = None
            try:
                await self.advance()
            except Failure as failure:
                self.recover(failure)

    async def empty_the_furnaces(self) -> None:
        """A gift can meet the goals while a load of this pursuit's still cooks."""
        actor = self.actor
        with suppress(Failure):
            for furnace in [pos for pos in actor.landmarks.loads if pos not in self.older_loads]:
                await furnace_scheduling.fetch(actor, furnace)

    def holds(self, goal: ItemGoal) -> bool:
        return self.actor.inventory.count(members(self.actor.data, goal.item)) >= goal.count

    @property
    def aim(self) -> list[ItemGoal]:
        return self.errands[-1:] or ([self.provision] if self.provision else self.goals)

    async def advance(self) -> None:
        """Resolve, and do the one thing that comes next."""
        actor = self.actor
        actor.doing(Stage.PLANNING)
        seen = self.look()
        await actor.pause()  # looking and planning each take a good part of a tick
        situation, plan = self.resolve(seen)
        needs_more = not plan.feasible or any(step.origins for step in plan.steps)
        if needs_more and await self.look_into_a_chest():
            return
        if not plan.feasible:
            raise self.excuse(situation)
        if self.provision and not self.errands and self.is_out_of_the_way(situation, plan):
            self.forgo(self.provision)
            return
        if await self.scan_for_a_source(situation, plan):
            return
        self.task.plan, actor.job.reserved = plan.steps, _needs(actor, self.goals, plan.steps)
        if self.aim is self.goals and self.provide(plan):
            return
        indoor_work = any(s.action == "craft" or s.underground for s in plan.steps[:1])
        if indoor_work and await self.take_cover():
            return
        actor.note("plan", steps=plan.steps)
        for source in dict.fromkeys(map(actor.sources.source_of, plan.steps)):
            source.announce(actor, plan.steps)
        await self.act(situation, plan)

    async def take_cover(self) -> bool:
        """A few times, for where there is none to be had, the work must go on without."""
        hid = self.hidings < _MOST_HIDINGS and await cover.take_cover(self.actor)
        self.hidings = self.hidings + 1 if hid else 0
        return hid

    async def act(self, situation: Situation, plan: Plan) -> None:
        actor, source_of = self.actor, self.actor.sources.source_of
        stock = Stock(self.stock(), situation.stations, {})
        if step := furnace_scheduling.instead_of_waiting(actor, situation, plan, stock):
            skill = smelt.light if step.action == "cook" else source_of(step).run
            await self.take(step, skill, situation, plan)
        elif furnace := furnace_scheduling.next_load(actor):
            await furnace_scheduling.fetch(actor, furnace)
        elif plan.steps:
            step = source_of(plan.steps[0]).prepared(
                actor, plan.steps, situation, bool(self.errands)
            )
            await self.take(step, source_of(step).run, situation, plan)
        else:  # something was picked up meanwhile
            raise Failure(Reason.CHANGED)

    def excuse(self, situation: Situation) -> Failure:
        """Why there is no plan: a search in vain, unless there would be none even without it."""
        plan = resolve(self.actor.sources, self.aim, replace(situation, barred=frozenset()))
        return self.recovery.dead_end if plan.feasible and self.recovery.dead_end else refusal(plan)

    def look(self) -> Situation:
        seen = observe.situation(self.actor)
        unreachable_sources = dict.fromkeys(self.recovery.unreachable_sources, math.inf)
        return replace(
            seen, distances={**self.recovery.afar, **(seen.distances or {}), **unreachable_sources}
        )

    def stock(self) -> Counter[str]:
        """A valuable is never spent, but it is one of its kind when that is what is wanted."""
        usable, held = observe.usable(self.actor), self.actor.inventory.counts()
        wanted = (item for goal in self.aim for item in members(self.actor.data, goal.item))
        stock = usable | Counter({item: held[item] for item in wanted})
        old, shortcuts = self.task.old or Counter(), self.task.shortcuts(self.actor.data)
        return stock if self.errands else stock - Counter({item: old[item] for item in shortcuts})

    def resolve(self, seen: Situation) -> tuple[Situation, Plan]:
        # What one trip has put into a chest, the next must not take out again.
        actor, task = self.actor, self.task
        goods = [*task.new, *(goal.item for goal in task.goals if task.into_chest)]
        left_there = task.shortcuts(actor.data).union(*(members(actor.data, g) for g in goods))
        inventory = self.stock() + observe.cooking(actor)
        for item in (precious := too_precious(actor.data, self.aim)):
            del inventory[item]
        situation = replace(seen, inventory=inventory, barred=self.recovery.barred)
        if "shear" in task.new.values():
            situation = replace(situation, shears_only=True)
        planned = chest_choice.plan_with_chests(actor, self.aim, situation, left_there | precious)
        return chest_choice.with_stations_passed(actor, self.aim, *planned)

    async def look_into_a_chest(self) -> bool:
        """Each once in a task. False if none is due."""
        actor, looked = self.actor, self.recovery.looked_into
        chest = next((pos for pos in chest_choice.due_for_a_look(actor) if pos not in looked), None)
        if chest is None:
            return False
        try:
            await chests.look_into(actor, chest)
        except Failure:
            actor.note("say", saying="chest_passed_over", place=chest)
        looked.add(chest)
        return True

    async def scan_for_a_source(self, situation: Situation, plan: Plan) -> bool:
        """Before setting out for a plant that is not in sight, see whether another is nearer."""
        step = plan.steps[0] if plan.steps else None
        if not step or not step.blocks or step.underground or any(map(situation.sees, step.blocks)):
            return False
        if step.blocks <= self.recovery.unreachable_sources.union(self.recovery.afar):
            return False
        without = replace(situation, barred=situation.barred | step.blocks)
        if not resolve(self.actor.sources, self.aim, without).feasible:
            return False
        self.recovery.afar |= await observe.scan_for(self.actor, step.blocks)
        return True

    def provide(self, plan: Plan) -> bool:
        """Take up a provision for this plan, if one is lacking."""
        needed = supplies.needed(self.actor, plan.steps)
        lacking = (g for g in needed if g.item not in self.recovery.forgone and not self.holds(g))
        self.provision = next(lacking, None)
        return self.provision is not None

    def forgo(self, provision: ItemGoal) -> None:
        self.recovery.forgone.add(provision.item)
        self.provision = None

    def is_out_of_the_way(self, situation: Situation, plan: Plan) -> bool:
        """A provision is worth no search, and no outing if the job itself needs none."""
        sought = [step for step in plan.steps if step.origins]
        if any(not (s.underground or any(map(situation.sees, s.origins))) for s in sought):
            return True
        job = resolve(self.actor.sources, self.goals, situation) if sought else None
        return bool(job and job.feasible and not any(step.origins for step in job.steps))

    async def take(self, step: Step, skill: Skill, situation: Situation, plan: Plan) -> None:
        actor, task = self.actor, self.task
        self.step = step
        if step in task.plan:
            task.plan = (step, *(other for other in task.plan if other is not step))
        _log.debug("Task {}: {} {} {}", task.id, step.action, step.count, step.item)
        actor.note("step", step=step, status="started")
        if step.action not in ("craft", "cook"):
            await stations.pack_up(actor)
        triggers = ReplanTriggers(actor, self.aim, situation, plan, step)
        deadline = math.inf
        if self.provision and step.origins:  # a reflex does not begin the time anew
            key, ends = (self.provision.item, step.item), actor.world.tick + _FORAGING
            deadline = self.recovery.foraging_ends.setdefault(key, ends)
        actor.job.for_itself = self.provision is not None
        held, usable = actor.inventory.count(step.item), observe.usable(actor)[step.item]
        try:
            with actor.routine.unless(lambda: triggers() or actor.world.tick > deadline):
                await skill(actor, step)
        finally:
            actor.job.for_itself = False
        if actor.world.tick > deadline:
            raise Failure(Reason.TIME)
        if triggers.found:
            _log.debug("Task {}: resolving again: {}", task.id, triggers.found)
            actor.note("step", step=step, status="failed", failure=Failure(Reason.CHANGED))
            actor.rest()
            if triggers.found == MIRAGE:
                self.recovery.unreachable_sources |= step.blocks
            return
        if step.action in ("craft", "cook") and actor.inventory.count(step.item) > held:
            self.check_that_it_counts(step.item, usable)
        actor.note("step", step=step, status="done")
        task.finished_steps.append(step)
        self.recovery.foraging_ends.clear()
        self.recovery.succeeded(step)
        self.repeats[step.action, step.item] += 1
        if self.repeats[step.action, step.item] > _MOST_REPEATS + sum(g.count for g in self.goals):
            self.step = None
            raise Failure(Reason.NO_GAIN, actor.feet, step.item)

    def check_that_it_counts(self, item: str, usable_before: int) -> None:
        """If the server has marked a tool or an ingredient, the next would be no more use."""
        wanted = any(item in members(self.actor.data, goal.item) for goal in self.goals)
        if not wanted and observe.usable(self.actor)[item] <= usable_before:
            raise Failure(Reason.MARKED, item=item)

    def recover(self, failure: Failure) -> None:
        """Find the way to go on, or raise the failure."""
        actor, step, recovery = self.actor, self.step, self.recovery
        _log.debug("Task {}: {} failed: {!r}", self.task.id, step and step.action, failure)
        if step:
            actor.note("step", step=step, status="failed", failure=failure)
        self.task.last_failure = failure
        if self.provision:
            self.forgo(self.provision)
        elif step and failure.reason is Reason.NEEDS_LEAVE and self.can_do_without(step):
            recovery.barred |= step.origins
            recovery.dead_end = failure
        elif step and step.origins and failure.reason.remedy is Remedy.OTHER_SOURCE:
            self.rule_out(step, failure)
        else:
            remedy = recovery.remedy(failure, step)
            _log.debug("Task {}: {}", self.task.id, remedy.value)
            self.errands += errand_for(actor, remedy, failure)

    def can_do_without(self, step: Step) -> bool:
        """Whether what is in sight gives the goods in another way, as grass gives seeds."""
        seen = self.look()
        barred = self.recovery.barred | step.origins
        plan = resolve(self.actor.sources, self.aim, replace(seen, barred=barred))
        sought = (each.origins for each in plan.steps if each.origins)
        return plan.feasible and all(any(map(seen.sees, origins)) for origins in sought)

    def rule_out(self, step: Step, failure: Failure) -> None:
        """After one search in vain, no second is begun for something rare that is not in sight."""
        seen = self.look()
        planned = {origin for each in self.task.plan for origin in each.origins}
        unseen = {name for name in self.actor.sources.rare - planned if not seen.sees(name)}
        self.recovery.barred |= step.origins | unseen
        self.recovery.dead_end = failure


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

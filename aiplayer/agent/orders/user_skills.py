"""A user's skill as a task. Its code runs elsewhere, and asks for one act after another.

So a reflex, a death or a reconnection begins only the present act again, never the skill.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from aiplayer.agent.agent import Agent
from aiplayer.agent.executor import persist, run_job
from aiplayer.agent.orders import guard_adapter
from aiplayer.agent.orders.program_orders import OrderRefused
from aiplayer.agent.replies.wording import place
from aiplayer.capabilities.delivery.deliver import deliver
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.planning.guard import guard_actions
from aiplayer.planning.plans import Draft
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer.skills.movement import tidy
from aiplayer.skills.players import following
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Landmarks
from aiplayer_world.ticks import MINUTE

_AIR = ("air", "cave_air")
_DROP_TICKS = 5  # for a drop to show, once its block has gone

_Work = Callable[[Actor, Recovery], Awaitable[None]]


@dataclass(slots=True, eq=False)
class _Act:
    work: _Work
    given_in: Landmarks | None  # of its dimension and world
    has_coordinates: bool
    recovery: Recovery = field(default_factory=Recovery)
    begun: bool = False
    ended: asyncio.Future[None] = field(default_factory=asyncio.Future)


class UserSkill:
    """`begin` is called when its turn first comes. The acts are asyncio's coroutines, and raise
    Refusal or Failure.
    """

    def __init__(self, agent: Agent, task: Task, name: str, begin: Callable[[], object]) -> None:
        self.name, self.task = name, task
        self._agent = agent
        self._begin: Callable[[], object] | None = begin
        self._acts: list[_Act] = []
        self._last_words: str | None = None

    @property
    def waiting(self) -> bool:
        return self._act is None and self._last_words is None

    async def run(self, actor: Actor) -> None:
        if begin := self._begin:
            self._begin = None
            begin()
        while self._last_words is None:
            if act := self._act:
                await self._carry_out(actor, act)
            else:
                actor.rest()
                actor.doing(Stage.WAITING)
                await actor.until(lambda: not self.waiting, MINUTE)
        await stations.pack_up(actor)
        await tidy.tidy_up(actor)
        self._agent.finish(self.task, Outcome.DONE, self._last_words)

    def succeed(self, words: str | None) -> None:
        self._last_words = words or self._agent.replies(self.task).say("skill_done", job=self.name)
        self.drop_acts()

    def drop_acts(self) -> None:
        for act in self._acts:
            act.ended.cancel()

    async def act(self, action: Mapping[str, Any]) -> None:
        """A job of the registry."""
        steps = deque(self._guarded([action], []).steps)

        async def work(actor: Actor, recovery: Recovery) -> None:
            while steps:
                actor.note("action", action=steps[0], status="started")
                await run_job(actor, self.task, recovery, steps[0])
                self.task.progress.clear()
                actor.note("action", action=steps.popleft(), status="done")
            self.task.reports.clear()

        await self._perform(work, has_coordinates=any(s.effects().has_coordinates for s in steps))

    async def hand_over(self, item: str, count: int) -> None:
        task, (want,) = self.task, self._guarded([], [{"item": item, "count": count}]).goal
        goals: tuple[ItemGoal, ...] = ()

        async def work(actor: Actor, recovery: Recovery) -> None:
            nonlocal goals
            if not task.receiver:
                raise Failure(Reason.NO_OWNER)
            # What was handed over before must not count towards this.
            task.goods.goals = goals = goals or (
                *goals_in(task.goods.delivered),
                ItemGoal(want.item, want.count),
            )
            try:
                await deliver(actor, task, recovery)
            finally:
                task.goods.goals, task.goods.into_chest = (), False

        await self._perform(work)

    async def dig(self, at: Pos) -> None:
        self._guarded([{"action": "move_near", "at": at}], [])
        await self._perform(lambda actor, _: _dig(actor, at), has_coordinates=True)

    async def wait(self, ticks: int) -> None:
        async def work(actor: Actor, _: Recovery) -> None:
            nonlocal ticks
            actor.doing(Stage.WAITING)
            while ticks > 0:
                await actor.pause()
                ticks -= 1

        await self._perform(work)

    @property
    def _act(self) -> _Act | None:
        return next((act for act in self._acts if not act.ended.done()), None)

    def _guarded(self, actions: list[Mapping[str, Any]], goal: list[Mapping[str, Any]]) -> Draft:
        verdict = guard_actions(
            actions, goal, guard_adapter.scene_of(self._agent, self.task.sender)
        )
        if verdict.plan is None:
            raise OrderRefused.of(verdict.report)
        return verdict.plan

    async def _perform(self, work: _Work, *, has_coordinates: bool = False) -> None:
        actor = self._agent.actor
        self._acts.append(act := _Act(work, actor.landmarks if actor else None, has_coordinates))
        try:
            await act.ended
        finally:
            if act.ended.cancelled() and act is self._acts[0] and self._agent.task is self.task:
                self._agent.replan()
            self._acts.remove(act)

    async def _carry_out(self, actor: Actor, act: _Act) -> None:
        if not act.begun:  # how far the last act got says nothing of this one
            act.begun = True
            self.task.progress.clear()
            self.task.goods.astray.clear()
        try:
            has_site = any(progress.locations for progress in self.task.progress)
            if (act.has_coordinates or has_site) and act.given_in is not actor.landmarks:
                raise Failure(Reason.OTHER_WORLD)
            await persist(actor, self.task, act.recovery, partial(act.work, actor, act.recovery))
        except (Failure, OrderRefused) as failure:
            if actor.routine.stopping:
                raise
            if not act.ended.done():
                act.ended.set_exception(failure)
        else:
            if not act.ended.done():
                act.ended.set_result(None)


async def _dig(actor: Actor, at: Pos) -> None:
    """Only what the bot would also gather by itself."""
    if not actor.terrain.loaded(at[0], at[2]):
        await following.go_to(actor, (at[0], None, at[2]))
    block, began = actor.terrain.name(at), actor.world.tick
    if block in _AIR:
        return
    if objection_to(actor.grid, at):
        raise OrderRefused(
            f"safety: the {block} at {place(at)} is built, protected or unsafe to dig"
        )
    actor.doing(Stage.DIGGING, at)
    TARGET_BLOCKS.set(actor, frozenset({block}))
    try:
        await interaction.dig(actor, at)
    finally:
        TARGET_BLOCKS.set(actor, frozenset())
    await actor.pause(_DROP_TICKS)
    await collect(actor, frozenset(drop.item for drop in actor.data.drops.get(block, ())), began)

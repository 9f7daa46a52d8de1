"""Carrying out a task: its jobs in turn, and then the delivery."""

from collections.abc import Awaitable, Callable
from functools import partial

from aiplayer.capabilities.delivery.deliver import check_nothing_is_astray
from aiplayer.capabilities.delivery.jobs import Give
from aiplayer.capabilities.delivery.shortfall import bring_what_there_is, settle_for_less
from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.capabilities.storage.unloading import unload
from aiplayer.jobs.context import JobContext
from aiplayer.jobs.job import Job
from aiplayer.jobs.recovery import Recovery, errand_for
from aiplayer.jobs.step_amounts import hold_back
from aiplayer.jobs.task import Task
from aiplayer.skills import status_effects
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer.skills.movement import tidy

_INVENTORY_DUE = 20  # ticks after the spawn
_TERRAIN_TICKS = 300  # a server that is making new terrain sends a few chunks a second
_LED_NOWHERE = (*NO_WAY, Reason.NOT_MET, Reason.LOCKED, Reason.OUT_OF_REACH)  # so no pillar stays


async def carry_out(actor: Actor, task: Task, recovery: Recovery) -> None:
    """Go on from wherever the task was interrupted. Return when it is done, or raise Failure."""
    if not task.suits(mode := actor.world.vitals.game_mode):
        raise Failure(Reason.GAME_MODE, mode=f"{mode}_mode")
    await actor.until(lambda: actor.inventory.player.syncs, _INVENTORY_DUE)
    await actor.until(lambda: _surroundings_loaded(actor), _TERRAIN_TICKS)
    await status_effects.get_fit_to_walk(actor)
    task.take_stock(actor)
    if task.finishing:
        await settle_for_less(actor, task, recovery)
    if task.shortfall:
        await bring_what_there_is(actor, task, recovery)
        if task.job or task.goods.keep or task.goods.owed(actor.data):
            raise task.shortfall
        task.shortfall = None  # it was all there after all
        return
    if not task.script:
        await check_nothing_is_astray(actor, task)
    task.goods.bringing = False
    if detour := task.detour:
        task.detour = None
        await detour(actor)
    if task.script:
        await task.script.run(actor)
        return
    while job := task.job:
        actor.note("action", action=job, status="started")
        try:
            await persist(actor, task, recovery, partial(run_job, actor, task, recovery, job))
        except Failure as failure:
            if failure.reason in _LED_NOWHERE:
                await tidy.tidy_up(actor)
            raise
        task.next_job()
        actor.note("action", action=job, status="done")
    hold_back(actor.data, task)
    if task.kept and not task.goods.held_only:
        await obtain(actor, task, [*task.kept, *task.goods.owed(actor.data)], recovery)
    await run_job(actor, task, recovery, Give())
    if not task.goods.goals and not task.walks_only:
        await stations.pack_up(actor)
    if not task.walks_only:
        await tidy.tidy_up(actor)


async def run_job(actor: Actor, task: Task, recovery: Recovery, job: Job) -> None:
    await JobContext(job, actor, task, recovery).run()


async def persist(
    actor: Actor, task: Task, recovery: Recovery, work: Callable[[], Awaitable[None]]
) -> None:
    while True:
        try:
            return await work()
        except Failure as failure:
            if failure is task.last_failure:  # recovery has had its say on this one
                raise
            if failure.reason is Reason.FULL and await unload(actor, task, recovery):
                continue
            task.last_failure = failure
            if errand := errand_for(actor, recovery.remedy(failure, None), failure):
                await obtain(actor, task, errand, recovery)


def _surroundings_loaded(actor: Actor) -> bool:
    """A chunk that has yet to come looks like a wall, and would rule out what lies beside it."""
    x, _, z = actor.feet
    return all(actor.terrain.loaded(x + dx, z + dz) for dx in (-8, 8) for dz in (-8, 8))

"""Who holds the body in each tick: a reflex, an errand, the night, a task or a pastime."""

from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from aiplayer.agent.deaths import Grave
from aiplayer.agent.idle import Idle
from aiplayer.capabilities.sleep.bedtime import Bedtime
from aiplayer.capabilities.survival.reflexes import Reflex, Reflexes
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.combat.gaze import Gaze
from aiplayer.skills.inventory.transfers import TransferLedger
from aiplayer.skills.routine import Routine
from aiplayer_world.physics import Controls

_AFLOAT = Controls(jump=True)

Process = Task | Reflex | Grave | TransferLedger | Bedtime | Idle  # the ledger, to be settled


class Scheduler:
    """One routine at a time. Where an `actor` is None, the bot is dead or between worlds."""

    def __init__(self, ledger: TransferLedger) -> None:
        self._ledger = ledger
        self.idle = Idle()
        self.grave: Grave | None = None
        self.paused = False
        self.holder: Process | None = None
        self._grip: tuple[Routine, Actor] | None = None
        self._reflexes: Reflexes | None = None
        self._bedtime: Bedtime | None = None
        self._gaze: Gaze | None = None

    def enter(self, actor: Actor) -> None:
        self._reflexes, self._bedtime, self._gaze = Reflexes(actor), Bedtime(actor), Gaze(actor)

    def next_holder(self, task: Task | None) -> Process | None:
        assert self._reflexes is not None
        return self._reflexes.due(None) or self._wanted_by(task)

    def give(self, actor: Actor, holder: Process, work: Coroutine[Any, Any, None]) -> None:
        actor.routine = Routine()
        self.holder, self._grip = holder, (actor.routine, actor)
        actor.routine.start(work)

    def take_from(self, task: Task, *, preempted: bool = False) -> None:
        if self._grip and task is self.holder:
            self._grip[0].stop(preempted=preempted)

    def stay(self) -> None:
        """Go nowhere unbidden: neither after the owner, nor for what a death has dropped."""
        self.idle.stay()
        if self._bedtime:
            self._bedtime.excuse()
        if self.grave:
            self.grave = replace(self.grave, worth_a_visit=False)

    def go_on(self, actor: Actor | None, task: Task | None) -> tuple[Process, Routine] | None:
        """One tick of the routine. Returns it, and whose it was, once it has ended."""
        if self._grip is None or (holder := self.holder) is None:
            return None
        routine, body = self._grip
        going = not (routine.stopping or routine.finished)
        if going and (actor is None or self._must_yield(actor, task)):
            routine.stop(preempted=True)
        routine.tick()
        if not routine.finished:
            return None
        self._grip = self.holder = None
        body.rest()
        body.crew.release(body)
        body.doing(Stage.IDLE)
        if holder is self.grave and not routine.stopping:
            self.grave = None
        return holder, routine

    def end_tick(self, actor: Actor) -> None:
        """What the body does whoever holds it."""
        if self._bedtime and self._gaze:
            self._bedtime.tick(paused=self.paused)
            self._gaze.avert()
            if isinstance(task := self.holder, Task) and self._bedtime.spares_the_making(task):
                self.take_from(task, preempted=True)
        _keep_afloat(actor)

    def _wanted_by(self, task: Task | None) -> Process | None:
        """Who is to have the body, reflexes aside. Goods on the ground do not wait for a pause."""
        if self._ledger.unsettled and (self.paused or not self.grave):
            return self._ledger
        if self.paused or self.grave:
            return None if self.paused else self.grave
        return self._bedtime if self._bedtime and self._bedtime.due(task) else task or self.idle

    def _must_yield(self, actor: Actor, task: Task | None) -> bool:
        assert self._reflexes is not None
        holder = self.holder
        if isinstance(holder, Reflex):
            return self._reflexes.due(holder) is not None
        if self._reflexes.due(None):
            return True
        if holder is self._ledger:  # it may have to put something back after the last entry
            return False
        if holder is not self._wanted_by(task):
            return True
        if isinstance(holder, Idle):
            return holder.outdated(actor)
        return isinstance(holder, Task) and not holder.suits(actor.world.vitals.game_mode)


def _keep_afloat(actor: Actor) -> None:
    if actor.world.motion.in_water and actor.body.controls == Controls():
        actor.body.controls = _AFLOAT
    elif actor.body.controls is _AFLOAT and not actor.world.motion.in_water:
        actor.rest()

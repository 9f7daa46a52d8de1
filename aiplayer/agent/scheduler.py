"""Who holds the body in each tick: the process of the highest priority that is due."""

from collections.abc import Callable, Iterable, Sequence

from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.gaze import Gaze
from aiplayer.skills.failure import Failure
from aiplayer.skills.routine import Routine
from aiplayer.skills.stage import Stage
from aiplayer_world.physics import Controls

_AFLOAT = Controls(jump=True)


class Scheduler:
    """One routine at a time. Where an `actor` is None, the bot is dead or between worlds."""

    def __init__(
        self,
        lasting: Iterable[Process],
        on_fault: Callable[[BaseException], None],
        at_leisure: Callable[[], bool],
    ) -> None:
        self._on_fault, self._at_leisure = on_fault, at_leisure
        self.paused = False
        self.holder: Process | None = None
        self._lasting = tuple(lasting)
        self._processes: Sequence[Process] = self._lasting
        self._grip: tuple[Routine, Actor] | None = None
        self._gaze: Gaze | None = None

    def enter(self, actor: Actor, of_this_world: Iterable[Process]) -> None:
        everyone = (*self._lasting, *of_this_world)
        self._processes = sorted(everyone, key=lambda process: -process.priority)
        self._gaze = Gaze(actor)

    def take_from(self, process: Process, *, preempted: bool = False) -> None:
        if self._grip and process is self.holder:
            self._grip[0].stop(preempted=preempted)

    def stay(self) -> None:
        for process in self._processes:
            process.stay()

    def go_on(self, actor: Actor | None, task: Task | None) -> None:
        """One tick of the routine that has the body."""
        if self._grip is None or (holder := self.holder) is None:
            return
        routine, body = self._grip
        going = not (routine.stopping or routine.finished)
        if going and (actor is None or self._must_yield(holder, actor, task)):
            routine.stop(preempted=True)
        routine.tick()
        if routine.finished:
            self._grip = self.holder = None
            body.rest()
            body.crew.release(body)
            body.doing(Stage.IDLE)
            if routine.error and not isinstance(routine.error, Failure):
                self._on_fault(routine.error)
            holder.ended(routine, actor)

    def begin(self, actor: Actor, task: Task | None) -> None:
        """Give the free body to whoever is due."""
        process = next((each for each in self._allowed() if each.due(actor, task)), None)
        if process and (work := process.run(actor, task)):
            actor.routine = Routine()
            self.holder, self._grip = process, (actor.routine, actor)
            actor.routine.start(work)

    def end_tick(self, actor: Actor) -> None:
        """What the body does whoever holds it."""
        for process in self._processes:
            process.tick(actor, paused=self.paused)
        if self._gaze:
            self._gaze.avert()
        _keep_afloat(actor)

    def has_chores(self, actor: Actor) -> bool:
        return any(each.unfinished(actor) for each in self._allowed())

    def _allowed(self) -> Iterable[Process]:
        unpaused = (each for each in self._processes if each.while_paused or not self.paused)
        return (e for e in unpaused if e.priority is not Priority.CHORE or self._at_leisure())

    def _must_yield(self, holder: Process, actor: Actor, task: Task | None) -> bool:
        for process in self._allowed():
            if process is holder:
                return holder.outdated(actor, task)
            if process.priority >= holder.yields_to and process.due(actor, task):
                return True
        return True


def _keep_afloat(actor: Actor) -> None:
    if actor.world.motion.in_water and actor.body.controls == Controls():
        actor.body.controls = _AFLOAT
    elif actor.body.controls is _AFLOAT and not actor.world.motion.in_water:
        actor.rest()

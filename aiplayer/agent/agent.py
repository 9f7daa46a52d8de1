"""The queue of tasks, and who holds the body in each tick."""

from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from loguru import logger

from aiplayer.agent.owners import Owners
from aiplayer.agent.pursuit import pursue
from aiplayer.agent.recovery import Recovery
from aiplayer.agent.task import Outcome, Task
from aiplayer.agent.voice import Voice, clock, place
from aiplayer.agent.watch import ProgressWatch
from aiplayer.client.client import Client
from aiplayer.client.events import emit
from aiplayer.skills.actor import Actor, Habits, Stage
from aiplayer.skills.escape import escape, in_danger
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.routine import Routine
from pathfinding.blacklist import Act, Ban
from world.gamedata import GameData, load
from world.geometry import block_at
from world.physics import Controls

_MOST_DEATHS = 3
_AFLOAT = Controls(jump=True)


class Agent:
    """Outlives connections: `attach` each new client, and call `tick` twenty times a second."""

    def __init__(self, owners: Owners, habits: Habits) -> None:
        self.owners = owners
        self.habits = habits
        self.client: Client | None = None
        self.actor: Actor | None = None
        self.tasks: deque[Task] = deque()
        self.deaths = 0
        self.on_said: list[Callable[[str], None]] = []
        self.on_finished: list[Callable[[Task], None]] = []
        self._routine: Routine | None = None
        self._pursued: Task | None = None  # what the routine is for; None while it is a reflex
        self._interrupted = False
        self._recovery = Recovery()
        self._watch = ProgressWatch()
        habits.on_scan_abandoned.append(lambda: self._tell_about_task("scan_abandoned"))

    @property
    def task(self) -> Task | None:
        return self.tasks[0] if self.tasks else None

    @property
    def data(self) -> GameData:
        assert self.client is not None
        return self.client.world.data if self.client.world else load(self.client.version.number)

    def attach(self, client: Client) -> None:
        self.client = client
        client.events.died.append(self._died)

    def tick(self) -> None:
        if self.task:
            self.task.ticks += 1
        actor = self._present_actor()
        if self._routine:
            self._resume(self._routine, actor)
        if self._routine is None and actor:
            self._begin(actor)
        if actor and actor.world.motion.in_water and actor.body.controls == Controls():
            actor.body.controls = _AFLOAT
        elif actor and actor.body.controls is _AFLOAT and not actor.world.motion.in_water:
            actor.rest()
        if self.client:
            self.client.tick()

    def voice(self, task: Task) -> Voice:
        return Voice(self.data, task.language)

    def say(self, player: str | None, text: str) -> None:
        """Whisper to a player, or with None speak only to the terminal."""
        if player and self.client:
            self.client.body.whisper(player, text)
        emit(self.on_said, text)

    def finish(self, task: Task, outcome: Outcome, message: str, *, aloud: bool = True) -> None:
        if task is self.task:
            self._recovery, self._watch = Recovery(), ProgressWatch()
        if task in self.tasks:
            self.tasks.remove(task)
        task.outcome, task.message = outcome, message
        if aloud:
            self.say(task.sender, message)
        emit(self.on_finished, task)

    def fail(self, task: Task, failure: Failure) -> None:
        voice = self.voice(task)
        why = voice.why(failure, task.plan[0] if task.plan else None)
        outcome = Outcome.TIMEOUT if failure.reason is Reason.TIME else Outcome.FAILED
        task.last_failure = failure
        self.finish(task, outcome, voice.say("failed", goals=voice.goals(task.goals), why=why))

    def _present_actor(self) -> Actor | None:
        """The actor for the world that the client is in, or None while it cannot act."""
        client = self.client
        if client is None or client.world is None or not client.ready:
            return None
        if self.actor is None or self.actor.world is not client.world:
            if self._routine:
                return None  # it has yet to let go of the old world
            if self.actor and self.actor.world.dimension != client.world.dimension:
                for task in self.tasks:
                    task.receiver_seen = None
            self.actor = Actor(client, client.world, self.habits)
        return self.actor

    def _resume(self, routine: Routine, actor: Actor | None) -> None:
        task = self._pursued
        if actor is None or (task and (task is not self.task or in_danger(actor))):
            self._interrupt(routine)
        elif task:
            self._keep_an_eye(task, actor, routine)
        routine.tick()
        if routine.finished:
            self._routine = None
            if self.actor:
                self.actor.rest()
                self.actor.doing(Stage.IDLE)
            self._conclude(routine, task)

    def _begin(self, actor: Actor) -> None:
        if in_danger(actor):
            self._run(actor, None, escape(actor))
        elif task := self.task:
            self._spot_receiver(task, actor)
            self._run(actor, task, pursue(actor, task, self._recovery))

    def _run(self, actor: Actor, task: Task | None, work: Coroutine[Any, Any, None]) -> None:
        self._routine = actor.routine = Routine()
        self._pursued, self._interrupted = task, False
        self._routine.start(work)

    def _interrupt(self, routine: Routine) -> None:
        self._interrupted = True
        routine.stop()

    def _keep_an_eye(self, task: Task, actor: Actor, routine: Routine) -> None:
        if task.ticks % 10 == 0:
            self._spot_receiver(task, actor)
        if self._watch.stalled(actor):
            self._interrupt(routine)
            if actor.target:
                actor.blacklist.add(Ban(Act.DIG, actor.target, "stuck", radius=2))
            task.last_failure = Failure(Reason.STUCK, actor.feet)
            try:
                self._recovery.remedy(task.last_failure, task.plan[0] if task.plan else None)
            except Failure as failure:
                self.fail(task, failure)

    def _spot_receiver(self, task: Task, actor: Actor) -> None:
        """An order from the terminal goes to whichever owner is around."""
        for name in [task.receiver] if task.receiver else self.owners.names:
            if player := actor.world.player(name):
                task.receiver, task.receiver_seen = name, player.position
                return

    def _conclude(self, routine: Routine, task: Task | None) -> None:
        error = routine.error
        if error and not isinstance(error, Failure):
            logger.opt(exception=error).error("A fault in the program ended a routine.")
            error = Failure(Reason.FAULT)
        if task is None or task is not self.task:
            return
        if isinstance(error, Failure):
            self.fail(task, error)
        elif not self._interrupted:
            voice = self.voice(task)
            saying = "delivered" if task.receiver else "held"
            message = voice.say(saying, goals=voice.goals(task.goals), time=clock(task.ticks))
            self.finish(task, Outcome.DONE, message)

    def _died(self, cause: str) -> None:
        self.deaths += 1
        if self._routine:
            self._interrupt(self._routine)
        if self.actor is None:
            return
        where = block_at(self.actor.world.motion.position)
        self.actor.trail.forget()
        for act in (Act.WALK, Act.DIG):
            self.actor.blacklist.add(Ban(act, where, "deadly", radius=3), 24_000)
        if task := self.task:
            task.deaths += 1
            if task.deaths >= _MOST_DEATHS:
                self.fail(task, Failure(Reason.DIED, where))
            else:
                self._tell_about_task("died", place=place(where), cause=cause)

    def _tell_about_task(self, saying: str, **words: object) -> None:
        if task := self.task:
            self.say(task.sender, self.voice(task).say(saying, **words))

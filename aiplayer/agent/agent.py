"""The queue of tasks, and who holds the body in each tick."""

import math
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from loguru import logger

from aiplayer.agent.executor import pursue
from aiplayer.agent.owners import Owners
from aiplayer.agent.recovery import Recovery
from aiplayer.agent.task import Outcome, Task, goods_for
from aiplayer.agent.voice import Voice, clock, place
from aiplayer.agent.watch import ProgressWatch
from aiplayer.client.client import Client
from aiplayer.client.events import Closed, emit
from aiplayer.skills.actor import Actor, Habits, Stage
from aiplayer.skills.escape import escape, in_danger
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.routine import Routine
from pathfinding.blacklist import MINUTE, Act, Ban
from world.gamedata import GameData, load
from world.geometry import Pos, block_at
from world.physics import Controls
from world.state import World

_MOST_DEATHS = 3
_DEADLY_RADIUS = 3
_INVENTORY_DUE = 20  # ticks after the spawn
_AFLOAT = Controls(jump=True)


class Agent:
    """Outlives connections: `attach` each new client, and call `tick` twenty times a second."""

    def __init__(self, owners: Owners, habits: Habits) -> None:
        self.owners = owners
        self.habits = habits
        self.client: Client | None = None
        self.closed: Closed | None = None  # how the client's connection ended
        self.actor: Actor | None = None
        self.tasks: deque[Task] = deque()
        self.deaths = 0
        self.on_said: list[Callable[[str], None]] = []
        self.on_finished: list[Callable[[Task], None]] = []
        self._routine: Routine | None = None
        self._pursued: Task | None = None  # what the routine is for; None while it is a reflex
        self._recovery = Recovery()
        self._watch = ProgressWatch()
        self._died_at: Pos | None = None
        self._faults: set[type[BaseException]] = set()
        habits.on_scan_abandoned.append(lambda: self._tell_about_task("scan_abandoned"))

    @property
    def task(self) -> Task | None:
        return self.tasks[0] if self.tasks else None

    @property
    def data(self) -> GameData:
        assert self.client is not None
        return self.client.world.data if self.client.world else load(self.client.version.number)

    def attach(self, client: Client) -> None:
        def closed(how: Closed) -> None:
            if client is self.client:
                self.closed = how

        self.client, self.closed = client, None
        client.events.died.append(self._died)
        client.events.closed.append(closed)

    def tick(self) -> None:
        """A fault in the program costs the task at hand, never the connection or the clock."""
        for work in (self._act, self.client.tick) if self.client else ():
            try:
                work()
            except Exception as error:
                self._log_fault(error)
                if task := self.task:
                    self.fail(task, Failure(Reason.FAULT))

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
            self._interrupt(preempted=False)
            self._faults.clear()
        if task in self.tasks:
            self.tasks.remove(task)
        task.outcome, task.message = outcome, message
        if aloud:
            self.say(task.sender, message)
        emit(self.on_finished, task)

    def fail(self, task: Task, failure: Failure) -> None:
        outcome = Outcome.TIMEOUT if failure.reason is Reason.TIME else Outcome.FAILED
        world = self.client.world if self.client and not self.closed else None
        task.last_failure = failure
        self.finish(task, outcome, self.voice(task).failed(task, failure, world))

    def _act(self) -> None:
        if self.task:
            self.task.ticks += 1
        actor = self._present_actor()
        if actor:
            actor.tracks.tick()
        self._watch_progress()
        if self._routine:
            self._resume(self._routine, actor)
        if actor is None:
            return
        if self._routine is None:
            self._begin(actor)
        if actor.world.motion.in_water and actor.body.controls == Controls():
            actor.body.controls = _AFLOAT
        elif actor.body.controls is _AFLOAT and not actor.world.motion.in_water:
            actor.rest()

    def _present_actor(self) -> Actor | None:
        """The actor for the world that the client is in, or None while it cannot act."""
        client = self.client
        if client is None or client.world is None or not client.ready:
            return None
        if self.actor is None or self.actor.world is not client.world:
            if self._routine:
                return None  # it has yet to let go of the old world
            self._enter(client, client.world)
        return self.actor

    def _enter(self, client: Client, world: World) -> None:
        old, self.actor = self.actor, Actor(client, world, self.habits)
        self.actor.on_note.append(self._noted)
        # Only a new connection leads back to the same place; a proxy's switch keeps the old one.
        if old and old.body is not client.body and old.world.dimension == world.dimension:
            self.actor.stations.update(old.stations)
            self.actor.cooking.update(old.cooking)
            return
        self._died_at = None
        for task in self.tasks:
            task.receiver_seen = None

    def _begin(self, actor: Actor) -> None:
        if in_danger(actor):
            self._run(actor, None, escape(actor))
        elif task := self.task:
            self._spot_receiver(task, actor)
            self._shun_place_of_death(task, actor)
            self._run(actor, task, self._work_on(task, actor))

    async def _work_on(self, task: Task, actor: Actor) -> None:
        await actor.until(lambda: actor.inventory.player.syncs, _INVENTORY_DUE)
        await pursue(actor, task, self._recovery)

    def _run(self, actor: Actor, task: Task | None, work: Coroutine[Any, Any, None]) -> None:
        self._routine = actor.routine = Routine()
        self._pursued = task
        self._routine.start(work)

    def _interrupt(self, *, preempted: bool = True) -> None:
        """The task, if it remains, starts again from what is then true."""
        if self._routine and self._pursued:
            self._routine.stop(preempted=preempted)

    def _resume(self, routine: Routine, actor: Actor | None) -> None:
        task = self._pursued
        if actor is None:
            routine.stop(preempted=True)
        elif task and not routine.stopping and not routine.finished:
            if in_danger(actor) or actor.world.vitals.game_mode != "survival":
                routine.stop(preempted=True)
            self._spot_receiver(task, actor)
        routine.tick()
        if routine.finished and self.actor:
            self._routine = None
            self.actor.rest()
            self.actor.doing(Stage.IDLE)
            self._conclude(routine, task, self.actor)

    def _watch_progress(self) -> None:
        """Reflexes and a respawn that never comes count too. Waiting to reconnect does not."""
        task, actor = self.task, self.actor
        in_a_world = self.client and self.client.world and not self.closed
        if not (task and actor and in_a_world and self._watch.stalled(actor)):
            return
        self._interrupt()
        if actor.target:
            actor.blacklist.add(Ban(Act.DIG, actor.target, "stuck", radius=2))
        task.last_failure = Failure(Reason.STUCK, actor.feet)
        try:
            self._recovery.remedy(task.last_failure, task.step)
        except Failure as failure:
            self.fail(task, failure)

    def _spot_receiver(self, task: Task, actor: Actor) -> None:
        """An order from the terminal goes to whichever owner is around."""
        for name in [task.receiver] if task.receiver else self.owners.names:
            if player := actor.world.player(name):
                task.receiver, task.receiver_seen = name, player.position
                return
        if task.receiver_seen is None:  # an owner out of sight is expected where the work began
            task.receiver_seen = actor.world.motion.position

    def _conclude(self, routine: Routine, task: Task | None, actor: Actor) -> None:
        error = routine.error
        if error and not isinstance(error, Failure):
            self._log_fault(error)
            error = Failure(Reason.FAULT)
        if task is None or task is not self.task:
            return
        owed = task.owed(actor.data)
        if not owed:
            self._succeed(task, "delivered")
        elif routine.stopping:
            return
        elif isinstance(error, Failure):
            if task.sender is None and error.facts.get("cause") == "unseen":
                task.receiver = None  # nobody is there to take it, so the bot keeps it
            else:
                self.fail(task, error)
        elif not task.receiver and goods_for(actor.data, owed, actor.inventory.counts()):
            self._succeed(task, "held")

    def _succeed(self, task: Task, saying: str) -> None:
        voice = self.voice(task)
        message = voice.say(saying, goals=voice.goals(task.goals), time=clock(task.ticks))
        self.finish(task, Outcome.DONE, message)

    def _died(self, cause: str) -> None:
        self.deaths += 1
        if self.actor is None:
            return
        where = self._died_at = block_at(self.actor.world.motion.position)
        self.actor.trail.forget()
        if task := self.task:
            task.deaths += 1
            if task.deaths >= _MOST_DEATHS:
                self.fail(task, Failure(Reason.DIED, where))
            else:
                aside = self.voice(task).say("aside", words=cause) if cause else ""
                self._tell_about_task("died", place=place(where), cause=aside)

    def _shun_place_of_death(self, task: Task, actor: Actor) -> None:
        """Unless that would wall in the respawned bot, or wall off its owner."""
        where, self._died_at = self._died_at, None
        needed = (actor.world.motion.position, task.receiver_seen)
        if where and all(math.dist(where, spot) > 3 * _DEADLY_RADIUS for spot in needed if spot):
            for act in (Act.WALK, Act.DIG):
                actor.blacklist.add(Ban(act, where, "deadly", radius=_DEADLY_RADIUS), 20 * MINUTE)

    def _noted(self, kind: str, facts: dict[str, Any]) -> None:
        if kind == "say":
            self._tell_about_task(**{**facts, "place": place(facts.get("place"))})

    def _tell_about_task(self, saying: str, **words: object) -> None:
        if task := self.task:
            self.say(task.sender, self.voice(task).say(saying, **words))

    def _log_fault(self, error: BaseException) -> None:
        if type(error) not in self._faults:  # it may well come again in every tick
            self._faults.add(type(error))
            logger.opt(exception=error).error("A fault in the program:")

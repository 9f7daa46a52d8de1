"""The queue of tasks, and who holds the body in each tick."""

from collections import Counter, deque
from collections.abc import Callable, Coroutine
from itertools import count
from typing import Any

from loguru import logger

from aiplayer.agent.deaths import Grave
from aiplayer.agent.events import Event
from aiplayer.agent.executor import pursue
from aiplayer.agent.leisure import Leisure
from aiplayer.agent.owners import Owners
from aiplayer.agent.recovery import Recovery
from aiplayer.agent.reflexes import Reflex, Reflexes
from aiplayer.agent.task import Outcome, Task
from aiplayer.agent.voice import Voice
from aiplayer.agent.watch import ProgressWatch
from aiplayer.client.client import Client
from aiplayer.client.events import Closed, emit
from aiplayer.planning.goals import members
from aiplayer.releases import game_data
from aiplayer.skills.actor import Actor, Habits, Stage
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.routine import Routine
from pathfinding.blacklist import Act, Ban
from world.gamedata import GameData
from world.geometry import block_at
from world.landmarks import Landmarks
from world.physics import Controls
from world.state import World

_MOST_DEATHS = 3
_AFLOAT = Controls(jump=True)

Holder = Task | Reflex | Grave | Leisure


class Agent:
    """Outlives connections: `attach` each new client, and call `tick` twenty times a second."""

    def __init__(self, owners: Owners, habits: Habits) -> None:
        self.owners = owners
        self.habits = habits
        self.client: Client | None = None
        self.closed: Closed | None = None  # how the client's connection ended
        self.actor: Actor | None = None
        self.tasks: deque[Task] = deque()
        self.paused = False
        self.ticks = 0
        self.deaths = 0
        self.leisure = Leisure()
        self.addressee: tuple[str | None, str] = (None, "en")  # who spoke last, and the language
        self.landmarks_of: Callable[[Client, World], Landmarks] = self._landmarks_of
        self.reprieve: Callable[[Task, Failure], bool] = lambda *_: False  # advice comes first
        self.on_event: list[Callable[[Event], None]] = []
        self.on_said: list[Callable[[str], None]] = []
        self.on_finished: list[Callable[[Task], None]] = []
        self.on_tick: list[Callable[[], None]] = []
        self._ids = count(1)
        self._routine: Routine | None = None
        self._holder: Holder | None = None  # what the routine is for
        self._begun: Task | None = None
        self._reflexes: Reflexes | None = None
        self._grave: Grave | None = None
        self._laden = False  # when last alive
        self._recoveries: dict[Task, Recovery] = {}
        self._watch = ProgressWatch()
        self._atlas: dict[tuple[int | None, str], Landmarks] = {}
        self._faults: set[type[BaseException]] = set()
        habits.on_scan_abandoned.append(lambda: self.tell("scan_abandoned"))

    @property
    def task(self) -> Task | None:
        """The task at hand. One that still waits for its plan holds up no other."""
        return next((task for task in self.tasks if task.planned), None)

    @property
    def data(self) -> GameData:
        assert self.client is not None
        return self.client.world.data if self.client.world else game_data(self.client.version)

    def attach(self, client: Client) -> None:
        def closed(how: Closed) -> None:
            if client is self.client:
                self.closed = how

        self.client, self.closed = client, None
        client.events.died.append(self._died)
        client.events.closed.append(closed)

    def tick(self) -> None:
        """A fault in the program costs the task at hand, never the connection or the clock."""
        for work in (self._act, self.client.tick, *self.on_tick) if self.client else ():
            try:
                work()
            except Exception as error:
                self._log_fault(error)
                if task := self.task:
                    self.fail(task, Failure(Reason.FAULT))

    def voice(self, task: Task) -> Voice:
        return Voice(self.data, task.language)

    def say(self, player: str | None, text: str, task: Task | None = None) -> None:
        """Whisper to a player, or with None speak only to the terminal."""
        if player and self.client:
            self.client.body.whisper(player, text)
        emit(self.on_said, text)
        self.announce("said", task, text=text, player=player)

    def tell(self, saying: str, **facts: object) -> None:
        """Tell whoever gave the task at hand or, with none, whoever spoke last, or any owner."""
        task = self.task
        player, language = (task.sender, task.language) if task else self.addressee
        if not (task or player) and self.actor:
            player = next(filter(self.actor.tracks.online, self.owners.names), None)
        self.say(player, Voice(self.data, language).say(saying, **facts), task)

    def announce(self, kind: str, task: Task | None, /, **facts: object) -> None:
        emit(self.on_event, Event(kind, task, facts))

    def new_task(self, text: str, sender: str | None, language: str) -> Task:
        self.addressee = sender, language
        return Task(0, sender, language, text=text, receiver=sender)

    def queue(self, task: Task, *, first: bool = False) -> None:
        task.id = task.id or next(self._ids)
        self.tasks.insert(0 if first else len(self.tasks), task)
        self.paused = self.paused and not task.planned
        self._recoveries[task] = Recovery()
        self._count_what_is_ordered()
        self.announce("queued", task)

    def replan(self) -> None:
        """Break off the present step, and go on with the task from what is true."""
        if self._routine and isinstance(self._holder, Task):
            self._routine.stop(preempted=True)

    def finish(self, task: Task, outcome: Outcome, message: str, *, aloud: bool = True) -> None:
        if task is self.task:
            self._watch = ProgressWatch()
            self._faults.clear()
        if self._routine and task is self._holder:
            self._routine.stop()
        task.outcome, task.message = outcome, message
        if task in self.tasks:
            self.tasks.remove(task)
            del self._recoveries[task]
            self.leisure.after(task)
            self._count_what_is_ordered()
        if aloud:
            self.say(task.sender, message, task)
        self.announce("finished", task)
        emit(self.on_finished, task)

    def fail(self, task: Task, failure: Failure) -> None:
        outcome = Outcome.TIMEOUT if failure.reason is Reason.TIME else Outcome.FAILED
        world = self.client.world if self.client and not self.closed else None
        task.last_failure = failure
        self.finish(task, outcome, self.voice(task).failed(task, failure, world))

    def break_off(self) -> None:
        for task in list(self.tasks):
            self.finish(task, Outcome.INTERRUPTED, "Interrupted.", aloud=False)

    def _act(self) -> None:
        self.ticks += 1
        task = None if self.paused else self.task
        if task:
            task.ticks += 1
        actor = self._present_actor()
        if actor:
            actor.tracks.tick()
            self._laden = any(actor.inventory.player.slots)
        if task:
            self._watch_progress(task)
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
        old = self.actor
        actor = self.actor = Actor(client, world, self.habits, self.landmarks_of(client, world))
        actor.on_note.append(self._noted)
        self._reflexes = Reflexes(actor)
        self._count_what_is_ordered()
        # Only a new connection leads back to the same place; a proxy's switch keeps the old one.
        if old and old.body is not client.body and old.world.dimension == world.dimension:
            actor.cooking.update(old.cooking)
        else:
            self._grave = None
            for task in self.tasks:
                task.receiver_seen = task.house = None
        self.announce("entered", None)

    def _landmarks_of(self, _: Client, world: World) -> Landmarks:
        return self._atlas.setdefault((world.hashed_seed, world.dimension), Landmarks())

    def _count_what_is_ordered(self) -> None:
        if self.actor:
            ordered: Counter[str] = Counter()
            self.actor.ordered = ordered
            for goal in (goal for task in self.tasks for goal in task.goals):
                ordered.update(dict.fromkeys(members(self.actor.data, goal.item), goal.count))

    def _wanted_by(self) -> Holder | None:
        """Who is to have the body, reflexes aside."""
        return None if self.paused else self._grave or self.task or self.leisure

    def _begin(self, actor: Actor) -> None:
        assert self._reflexes is not None
        if reflex := self._reflexes.due(None):
            self.announce("reflex", self.task, name=reflex.name)
            self._run(actor, reflex, reflex.run())
            return
        match self._wanted_by():
            case Grave() as grave:
                self._run(actor, grave, grave.visit(actor, self.task))
            case Task() as task:
                if task is not self._begun:
                    self._begun = task
                    actor.quests.clear()
                    self.announce("started", task)
                self._spot_receiver(task, actor)
                self._count_what_is_ordered()
                self._run(actor, task, pursue(actor, task, self._recoveries[task]))
            case Leisure() as leisure:
                if pastime := leisure.pastime(actor, self._companions()):
                    self._run(actor, leisure, pastime)

    def _companions(self) -> list[str]:
        return [self.addressee[0]] if self.addressee[0] else self.owners.names

    def _run(self, actor: Actor, holder: Holder, work: Coroutine[Any, Any, None]) -> None:
        self._routine = actor.routine = Routine()
        self._holder = holder
        with logger.contextualize(task=self.task and self.task.id):  # the coroutine keeps it
            self._routine.start(work)

    def _resume(self, routine: Routine, actor: Actor | None) -> None:
        holder = self._holder
        if not (routine.stopping or routine.finished):
            if actor is None or self._must_yield(actor):
                routine.stop(preempted=True)
            elif isinstance(holder, Task):
                self._spot_receiver(holder, actor)
        routine.tick()
        if routine.finished and self.actor:
            self._routine = self._holder = None
            self.actor.rest()
            self.actor.doing(Stage.IDLE)
            self._conclude(routine, holder, self.actor)

    def _must_yield(self, actor: Actor) -> bool:
        assert self._reflexes is not None
        holder = self._holder
        if isinstance(holder, Reflex):
            return self._reflexes.due(holder) is not None
        if holder is not self._wanted_by() or self._reflexes.due(None):
            return True
        if isinstance(holder, Leisure):
            return holder.outdated(actor, self._companions())
        return isinstance(holder, Task) and not holder.suits(actor.world.vitals.game_mode)

    def _watch_progress(self, task: Task) -> None:
        """Reflexes and a respawn that never comes count too. Waiting to reconnect does not."""
        actor = self.actor
        in_a_world = self.client and self.client.world and not self.closed
        if not (actor and in_a_world and self._watch.stalled(actor)):
            return
        self.replan()
        if actor.target:
            actor.blacklist.add(Ban(Act.DIG, actor.target, "stuck", radius=2))
        task.last_failure = Failure(Reason.STUCK, actor.feet)
        self.announce("stalled", task, place=actor.feet)
        try:
            self._recoveries[task].remedy(task.last_failure, task.step)
        except Failure as failure:
            self._give_up(task, failure)

    def _give_up(self, task: Task, failure: Failure) -> None:
        if not self.reprieve(task, failure):
            self.fail(task, failure)

    def _spot_receiver(self, task: Task, actor: Actor) -> None:
        """An order from the terminal goes to whichever owner is around."""
        for name in [task.receiver] if task.receiver else self.owners.names:
            if player := actor.world.player(name):
                task.receiver, task.receiver_seen = name, player.position
                return
        if task.receiver_seen is None:  # an owner out of sight is expected where the work began
            task.receiver_seen = actor.world.motion.position

    def _conclude(self, routine: Routine, holder: Holder | None, actor: Actor) -> None:
        error = routine.error
        if error and not isinstance(error, Failure):
            self._log_fault(error)
            error = Failure(Reason.FAULT)
        if holder is self._grave and not routine.stopping:
            self._grave = None
        if not isinstance(task := holder, Task) or task.outcome:
            return
        settled = not routine.stopping and not error
        if task.is_met(actor.data, actor.inventory.counts(), may_hold=settled):
            self.finish(task, Outcome.DONE, self.voice(task).succeeded(task, actor))
        elif isinstance(error, Failure) and not routine.stopping:
            if task.sender is None and not task.action and error.facts.get("cause") == "unseen":
                task.receiver = None  # nobody is there to take it, so the bot keeps it
            else:
                self._give_up(task, error)

    def _died(self, cause: str) -> None:
        self.deaths += 1
        if self.actor is None:
            return
        where, task = block_at(self.actor.world.motion.position), self.task
        self._grave = Grave(where, cause, worth_a_visit=self._laden and self._grave is None)
        self.actor.trail.forget()
        self.announce("died", task, place=where, cause=cause)
        if task:
            task.deaths += 1
        if task and task.deaths >= _MOST_DEATHS:
            self.fail(task, Failure(Reason.DIED, where))
        else:
            self.tell("died" if task else "died_idle", place=where, aside=cause)

    def _noted(self, kind: str, facts: dict[str, Any]) -> None:
        if kind == "say":
            self.tell(**facts)
            return
        if kind == "slain" and self.task:  # a reflex may do what was ordered
            self.task.slain[facts["mob"]] += 1
        self.announce(kind, self.task, **facts)

    def _log_fault(self, error: BaseException) -> None:
        if type(error) not in self._faults:  # it may well come again in every tick
            self._faults.add(type(error))
            logger.opt(exception=error).error("A fault in the program:")

"""The queue of tasks, and how each one ends."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, cast

from loguru import logger

from aiplayer.agent.bookkeeping import Bookkeeper
from aiplayer.agent.confirmations import Confirmation, Confirmations, OnAnswer
from aiplayer.agent.deaths import Deaths
from aiplayer.agent.dimensions import WaitingOrders, is_another_world, leave_world
from aiplayer.agent.effect_notices import EffectNotices
from aiplayer.agent.events import AgentEvent, Kind
from aiplayer.agent.idle import Idle
from aiplayer.agent.orders.owners import Owners
from aiplayer.agent.owner_deaths import OwnerDeaths
from aiplayer.agent.progress_notices import ProgressNotices
from aiplayer.agent.recent_events import RecentEvents
from aiplayer.agent.replies.formatter import Replies
from aiplayer.agent.scheduler import Scheduler
from aiplayer.agent.standing_orders import StandingOrders
from aiplayer.agent.task_runner import TaskRunner
from aiplayer.agent.timers import Timers
from aiplayer.capabilities import REGISTRY
from aiplayer.client.client import Client
from aiplayer.client.events import Closed, emit
from aiplayer.jobs.registry import Registry
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import members
from aiplayer.releases import game_data
from aiplayer.skills.actor import Actor
from aiplayer.skills.crew import Crew
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.transfers import Fate
from aiplayer.skills.state.connection import ConnectionState
from aiplayer.skills.state.dimension import DimensionState
from aiplayer.skills.state.lasting import LastingState
from aiplayer.skills.tuning import Tuning
from aiplayer_world.entities import Entity
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD, Location
from aiplayer_world.landmarks import Atlas
from aiplayer_world.state import World


class Agent:
    """Outlives connections: `attach` each new client, and call `tick` twenty times a second."""

    def __init__(
        self,
        owners: Owners,
        tuning: Tuning,
        crew: Crew | None = None,
        registry: Registry = REGISTRY,
    ) -> None:
        registry.load_skills()
        self.registry = registry
        self.owners = owners
        self.tuning = tuning
        self.client: Client | None = None
        self.closed: Closed | None = None  # how the client's connection ended
        self.actor: Actor | None = None
        self.tasks: deque[Task] = deque()
        self.ticks = 0
        self.lasting = LastingState(tuning, crew or Crew())
        self.lasting.on_note.append(self._noted)
        self.ledger = self.lasting.ledger
        self.recent_events = RecentEvents()
        self.confirmations = Confirmations(lambda: self.ticks)
        self.books = Bookkeeper(self)
        self.runner, self.idle, self._deaths = TaskRunner(self), Idle(), Deaths(self)
        self.waiting_orders = WaitingOrders(self)
        lasting = self._deaths, self.runner, self.idle
        self._scheduler = Scheduler(lasting, self.log_fault, self._at_leisure)
        self._effect_notices = EffectNotices(self.replan)
        self.addressee: tuple[str | None, str] = (None, "en")  # who spoke last, and the language
        self.atlas_of: Callable[[Client, World], Atlas] = self._atlas_of
        self.reprieve: Callable[[Task, Failure], bool] = lambda *_: False  # advice comes first
        self.go_on_with_chain: Callable[[Task, str], object] = lambda *_: None  # a step is done
        self.save: Callable[[], bool] = lambda: True  # False if the memory cannot be written
        self.on_event: list[Callable[[AgentEvent], None]] = []
        self.on_attach: list[Callable[[Client], None]] = []  # before it connects
        self.on_said: list[Callable[[str], None]] = []
        self.on_finished: list[Callable[[Task], None]] = []
        self.on_tick: list[Callable[[], None]] = []
        self.standing = StandingOrders(self)
        self.progress_notices = ProgressNotices(self)
        self._ids = count(1)
        self._timers, self._owner_deaths = Timers(self), OwnerDeaths(self)
        self._atlases: dict[int, Atlas] = {}  # by the hashed seed
        self._faults: set[type[BaseException]] = set()
        tuning.on_scan_abandoned.append(lambda: self.tell("scan_abandoned"))

    @property
    def task(self) -> Task | None:
        """The task at hand. One that waits for its plan or for a dimension holds up no other."""
        return self.standing.goes_first or next(self.ready_orders(), self.standing.in_round)

    def ready_orders(self) -> Iterator[Task]:
        return (task for task in self.tasks if task.planned and not (task.standing or task.tie))

    @property
    def deaths(self) -> int:
        return self._deaths.count

    @property
    def present(self) -> Actor | None:
        """The actor, while it is alive and in its world."""
        client, actor = self.client, self.actor
        ready = client and client.ready and not self.closed
        return actor if ready and client and actor and actor.world is client.world else None

    @property
    def paused(self) -> bool:
        return self._scheduler.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._scheduler.paused = paused
        if not paused:
            self._timers.end_pause_in(0)

    def pause(self, ticks: int = 0) -> None:
        """On an owner's word, which also halts a trip to the drops of a death."""
        self.paused = True
        self._timers.end_pause_in(ticks)
        self._deaths.hold_back()

    def go_back_for_drops(self) -> None:
        if self.actor:
            self._deaths.go_back(self.actor)

    @property
    def drops_to_fetch(self) -> Location | None:
        return self._deaths.drops_to_fetch

    @property
    def has_chores(self) -> bool:
        """Whether it is tidying up or going indoors, or is about to."""
        return bool((actor := self.present) and self._scheduler.has_chores(actor))

    @property
    def world(self) -> World | None:
        """Unlike the actor's, it is gone between two worlds."""
        return self.client.world if self.client else None

    @property
    def dimension(self) -> str:
        """That the bot is in, or last was."""
        world = self.world or (self.actor.world if self.actor else None)
        return world.dimension if world else OVERWORLD

    @property
    def data(self) -> GameData:
        assert self.client is not None
        return self.client.world.data if self.client.world else game_data(self.client.version)

    def attach(self, client: Client) -> None:
        def closed(how: Closed) -> None:
            if client is self.client:
                self.closed, self.ledger.connected = how, False

        if self.client:
            client.speak_for(self.client)
        self.client, self.closed = client, None
        client.events.died.append(self._deaths.died)
        client.events.closed.append(closed)
        emit(self.on_attach, client)

    def tick(self) -> None:
        """A fault in the program costs the task at hand, never the connection or the clock."""
        for work in (self._act, self.client.tick, *self.on_tick) if self.client else ():
            try:
                work()
            except Exception as error:
                self.log_fault(error)
                if task := self.task:
                    self.fail(task, Failure(Reason.FAULT))

    def replies(self, task: Task) -> Replies:
        return self.replies_in(task.language)

    def replies_in(self, language: str) -> Replies:
        return Replies(self.data, language, self.registry, self.dimension)

    def owners_behind(self, task: Task | None) -> list[str]:
        """Whose leave counts for a task. The terminal speaks for every owner."""
        return [task.sender] if task and task.sender else self.owners.names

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
        self.say(player, self.replies_in(language).say(saying, **facts), task)

    def tell_resumed(self, task: Task) -> None:
        replies, saying = self.replies(task), "still_paused" if self.paused else "resumed"
        saying = "still_held" if task.held else saying
        self.say(task.sender, replies.say(saying, job=replies.job(task)), task)

    def ask(self, task: Task, text: str, on_yes: OnAnswer, on_no: OnAnswer | None = None) -> None:
        """End an order with a question. The whisper that answers it goes on with the order."""
        self.confirmations.expect(task.sender, Confirmation(on_yes, on_no, task))
        self.finish(task, Outcome.FAILED, text)

    def announce(self, kind: Kind, task: Task | None, /, **facts: object) -> None:
        event = AgentEvent(kind, task, facts)
        self.recent_events.heard(event, self.ticks)
        emit(self.on_event, event)

    def owner_in_sight(self, name: str | None) -> Entity | None:
        """That player or, with no name, any owner."""
        names = [name] if name else self.owners.names
        return next(filter(None, map(self.actor.world.player, names)), None) if self.actor else None

    def new_task(self, text: str, sender: str | None, language: str) -> Task:
        self.addressee = sender, language
        return Task(0, sender, language, text=text, receiver=sender, dimension=self.dimension)

    def queue(self, task: Task, *, first: bool = False) -> None:
        task.id = task.id or next(self._ids)
        self.tasks.insert(0 if first else len(self.tasks), task)
        self.paused = self.paused and not task.planned
        self.count_what_is_ordered()
        self.announce("queued", task)

    def replan(self) -> None:
        """Break off the present step, and go on with the task from what is true."""
        if (task := self.runner.running) and not task.outcome:
            self.interrupt(task, preempted=True)

    def interrupt(self, task: Task, *, preempted: bool = False) -> None:
        if task is self.runner.running:
            self._scheduler.take_from(self.runner, preempted=preempted)

    def stay(self) -> None:
        """With no task, the bot is to stay where it is."""
        self.paused = False
        self._scheduler.stay()

    def finish(self, task: Task, outcome: Outcome, message: str, *, aloud: bool = True) -> None:
        if task is self.task:
            self._faults.clear()
        self.runner.forget(task)
        self.interrupt(task)
        if outcome is Outcome.DONE and task.later:
            self.go_on_with_chain(task, message)
            return
        task.outcome, task.message = outcome, message
        if task in self.tasks:
            self.tasks.remove(task)
            self.idle.after(task)
            self.count_what_is_ordered()
            if outcome is Outcome.DONE and task.holds_others_up and self.task:
                self.pause()
                task.message = message = message + self.replies(task).say("others_wait")
        if aloud:
            self.say(task.sender, message, task)
        self.announce("finished", task)
        emit(self.on_finished, task)

    def stop(self, task: Task, *, aloud: bool = True) -> None:
        replies = self.replies(task)
        message = replies.say("stopped") + replies.account(task, self.present)
        goods = task.goods
        goods.told = goods.holdings(self.present) if self.present and goods.begun else None
        self.finish(task, Outcome.STOPPED, message, aloud=aloud)

    def wind_up(self, task: Task) -> None:
        """Have it end with what it has got."""
        task.finishing = True
        self.interrupt(task, preempted=True)

    def fail(self, task: Task, failure: Failure) -> None:
        if self.standing.survives(task, failure):
            return
        outcome = Outcome.TIMEOUT if failure.reason is Reason.TIME else Outcome.FAILED
        task.last_failure, task.question = failure, task.question_for(failure, self.present)
        self.finish(task, outcome, self.replies(task).failed(task, failure, self.present))

    def break_off(self) -> None:
        for task in list(self.tasks):
            replies = self.replies(task)
            message = replies.accepted(task, 0) if task.standing else "Interrupted."
            message = replies.put_off(task) if task.tie else message
            self.finish(task, Outcome.INTERRUPTED, message, aloud=False)

    def _act(self) -> None:
        self.ticks += 1
        if actor := self._present_actor():
            self.waiting_orders.tick(actor)
        self._timers.tick()
        if actor and not self.paused:
            self.standing.tick(actor)
        task = None if self.paused else self.task
        if task:
            task.ticks += 1
        if actor:
            actor.tracks.tick()
            self.books.tick(actor)
            self._owner_deaths.tick(actor)
            self._effect_notices.tick(actor, task)
        if task and actor:
            self.progress_notices.tick(actor, task)
        if task:
            self.runner.watch_for_a_stall(task)
        if actor:
            self.runner.spot_receiver(actor)
        self.idle.owners = [self.addressee[0]] if self.addressee[0] else self.owners.names
        self._scheduler.go_on(actor, self.task)
        if actor is None:
            return
        if self._scheduler.holder is None:
            self.ledger.order, actor.job.serving = None, self.owners_behind(self.task)
            with logger.contextualize(task=self.task and self.task.id):  # the coroutine keeps it
                self._scheduler.begin(actor, self.task)
        self._scheduler.end_tick(actor)

    def _at_leisure(self) -> bool:
        """No order waits, not even for its plan or for an owner's answer."""
        if self.actor is None or any(not (task.standing or task.tie) for task in self.tasks):
            return False
        asked = self.confirmations.open_for(self.addressee[0])
        return not (asked and asked.order) and self.idle.may_wander(self.actor)

    def _present_actor(self) -> Actor | None:
        """The actor for the world that the client is in, or None while it cannot act."""
        client = self.client
        if client is None or client.world is None or not client.ready:
            return None
        if self.actor is None or self.actor.world is not client.world:
            if self._scheduler.holder:
                return None  # it has yet to let go of the old world
            self._enter(client, client.world)
        return self.actor

    def _enter(self, client: Client, world: World) -> None:
        if old := self.actor:
            old.dimension.close()
        connection = old.connection if old and old.body is client.body else ConnectionState(client)
        dimension = DimensionState(world, self.atlas_of(client, world), self.tuning.home_radius)
        sources = self.registry.sources(world.data)
        actor = self.actor = Actor(self.lasting, connection, dimension, sources)
        self.count_what_is_ordered()
        other_world = bool(old and is_another_world(old, actor))
        other_dimension = bool(old and old.world.dimension != world.dimension)
        self.runner.enter(actor, moved=other_world or other_dimension)
        if old and other_world:
            self._deaths.leave_world()
            leave_world(self, old, actor)
        # A switch to the same seed and dimension may have led back to the same place.
        same_land = old and old.atlas is actor.atlas and not other_dimension
        self.books.enter(actor, old, elsewhere=other_world and not same_land)
        self._scheduler.enter(actor, self.registry.processes(actor))
        self.announce("entered", None)
        if other_dimension:
            self.tell("other_dimension", dimension=world.dimension, place=actor.feet)

    def _atlas_of(self, _: Client, world: World) -> Atlas:
        return self._atlases.setdefault(world.hashed_seed, Atlas())

    def count_what_is_ordered(self) -> None:
        if self.actor:
            ordered = self.lasting.ordered
            ordered.clear()
            for goal in (goal for task in self.tasks for goal in task.goods.goals):
                ordered.update(dict.fromkeys(members(self.actor.data, goal.item), goal.count))

    def _noted(self, kind: str, facts: dict[str, Any]) -> None:
        if kind == "say":
            self.tell(**facts)
            return
        if self.task:
            self.task.heard(kind, facts)
        if kind == "ate_goods" and self.task:
            self.books.ate(self.task, facts["item"])
        if kind in (Fate.PILFERED, Fate.ROBBED, Fate.ABANDONED) and self.task:
            self.books.missed(self.task, facts["item"], facts["count"], facts["place"], Fate(kind))
        self.announce(cast(Kind, kind), self.task, **facts)

    def log_fault(self, error: BaseException) -> None:
        if type(error) not in self._faults:  # it may well come again in every tick
            self._faults.add(type(error))
            logger.opt(exception=error).error("A fault in the program:")

"""Running the task at hand, and judging what has come of it when its routine ends."""

from collections import Counter
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any

from aiplayer.agent.executor import carry_out
from aiplayer.agent.stall_detector import StallDetector
from aiplayer.capabilities.delivery import shortfall
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import members
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.routine import Routine
from aiplayer.skills.stage import Stage, Trait
from aiplayer.skills.state.job import JobState
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.ticks import MINUTE

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_TURN = 3 * MINUTE


class TaskRunner(Process):
    """An order comes before any standing job, and takes the body from one at once."""

    priority = Priority.TASK

    def __init__(self, agent: "Agent") -> None:
        self.running: Task | None = None
        self._agent = agent
        self._begun: Task | None = None
        self._recoveries: dict[Task, Recovery] = {}
        self._stalls = StallDetector()
        self._gave_way: dict[Task, int] = {}  # at which tick
        self._loads: set[Pos] = set()  # that there were at the last look

    def due(self, actor: Actor, task: Task | None) -> bool:
        return task is not None

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return (
            task is None or task is not self.running or not task.suits(actor.world.vitals.game_mode)
        )

    def run(self, actor: Actor, task: Task | None) -> Coroutine[Any, Any, None]:
        assert task is not None
        self.running = self._agent.ledger.order = task
        if task is not self._begun:
            self._begun = task
            actor.job = JobState(self._agent.owners_behind(task), may_wait=not task.standing)
            self._agent.announce("started", task)
        self._loads = set(actor.landmarks.loads)
        self.spot_receiver(actor)
        self._agent.count_what_is_ordered()
        return carry_out(actor, task, self._recovery_of(task))

    def tick(self, actor: Actor, *, paused: bool) -> None:
        self._note_loads(actor)
        if Trait.GIVES_WAY in actor.stage.traits and not paused:
            self._give_way(actor)

    def _give_way(self, actor: Actor) -> None:
        """Put the next order first. Two that both wait take turns. Standing orders come last."""
        agent, waiting = self._agent, self.running
        if waiting is None or waiting is not agent.task or waiting.awaited:
            return
        self._gave_way = {it: at for it, at in self._gave_way.items() if agent.ticks < at + _TURN}
        others = (
            it for it in agent.ready_orders() if it is not waiting and it not in self._gave_way
        )
        if later := next(others, None):
            self._gave_way[waiting] = agent.ticks
            agent.tasks.remove(later)
            agent.tasks.appendleft(later)
            actor.doing(Stage.IDLE)
        elif not waiting.ticks_left and agent.standing.fill_the_wait(actor):
            actor.doing(Stage.IDLE)

    def ended(self, routine: Routine, actor: Actor | None) -> None:
        agent, task, error = self._agent, self.running, routine.error
        assert task is not None
        self.running = None
        if error and not isinstance(error, Failure):
            error = Failure(Reason.FAULT)
        if actor:
            agent.books.amend_account(task, actor)
        if task.outcome or agent.actor is None:
            return
        settled = not routine.stopping and not error
        held = actor.inventory.counts() if actor else Counter()  # the dead hold nothing
        if task.is_met(agent.data, held, may_hold=settled):
            self._succeed(task, agent.actor)
        elif isinstance(error, Failure) and not routine.stopping:
            optional = not (task.sender or task.job or task.goods.held_only or task.shortfall)
            if optional and error.facts.get("cause") == "unseen":
                task.receiver = None  # nobody is there to take it, so the bot keeps it
            elif not self._put_off(task, error, agent.actor):
                self._out_of_remedies(task, error)

    def enter(self, actor: Actor, *, moved: bool) -> None:
        """If it has `moved`, what was tried in vain and any advice were about other land."""
        self._loads = set(actor.landmarks.loads)
        if not moved:
            return
        self._recoveries.clear()
        self._stalls = StallDetector()
        for task in self._agent.tasks:
            task.detour = None

    def forget(self, task: Task) -> None:
        """It has ended or been put off, or its round has ended."""
        if task is self._agent.task:
            self._stalls = StallDetector()
            if actor := self._agent.actor:
                actor.job.reserved = Counter()
        if task is self._begun and task.standing:
            self._begun = None
        self._agent.standing.break_off(task)
        self._recoveries.pop(task, None)

    def give_up(self, task: Task, failure: Failure) -> None:
        """Fail a task, once it has brought what it has got."""
        actor = self._agent.present
        if task.shortfall or not (actor and shortfall.worth_trying(actor, task, failure)):
            self._agent.fail(task, failure)
        else:
            task.shortfall = task.last_failure = failure
            self._agent.interrupt(task, preempted=True)

    def watch_for_a_stall(self, task: Task) -> None:
        """Reflexes and a respawn that never comes count too. Waiting to reconnect does not."""
        agent = self._agent
        actor = agent.actor
        if agent.closed or not (actor and agent.world and self._stalls.stalled(actor)):
            return
        agent.replan()
        if actor.target:
            actor.blacklist.add(Ban(Act.DIG, actor.target, "stuck", radius=2))
        task.last_failure = Failure(Reason.STUCK, actor.feet)
        agent.announce("stalled", task, place=actor.feet)
        try:
            self._recovery_of(task).remedy(task.last_failure, task.step)
        except Failure as failure:
            self._out_of_remedies(task, failure)

    def spot_receiver(self, actor: Actor) -> None:
        """An order from the terminal goes to whichever owner is around."""
        if (task := self.running) is None:
            return
        for name in [task.receiver] if task.receiver else self._agent.owners.names:
            if player := actor.world.player(name):
                task.receiver, task.receiver_seen = name, actor.located(block_at(player.position))
                return
        if task.receiver_seen is None:  # an owner out of sight is expected where the work began
            task.receiver_seen = actor.location

    def _note_loads(self, actor: Actor) -> None:
        """A furnace that is loaded while a task runs is that task's, until it is emptied."""
        if (loads := actor.landmarks.loads.keys()) == self._loads:
            return
        if self.running:
            self.running.loads |= set(map(actor.located, loads - self._loads))
        for task in self._agent.tasks:
            task.loads -= set(map(actor.located, self._loads - loads))
        self._loads = set(loads)

    def _recovery_of(self, task: Task) -> Recovery:
        recovery = self._recoveries.setdefault(task, Recovery())
        if task.standing:  # or two stocks might be made of each other for ever
            items = (item for each in self._agent.standing.tasks for item in each.items)
            data = self._agent.data
            recovery.left_in_chests = recovery.left_in_chests.union(
                *(members(data, i) for i in items)
            )
        return recovery

    def _succeed(self, task: Task, actor: Actor) -> None:
        agent = self._agent
        if task.standing:
            agent.standing.round_done(task, actor)
        else:
            agent.finish(task, Outcome.DONE, agent.replies(task).succeeded(task, actor))

    def _put_off(self, task: Task, failure: Failure, actor: Actor) -> bool:
        """Rather than fail for goods that are to be had where it was ordered."""
        if failure.reason is not Reason.WRONG_DIMENSION or task.shortfall:
            return False
        task.last_failure = failure
        self._agent.waiting_orders.review(task, actor)
        return task.tie is not None

    def _out_of_remedies(self, task: Task, failure: Failure) -> None:
        if task.shortfall:
            self._agent.fail(task, task.shortfall)
        elif task.standing or not self._agent.reprieve(task, failure):
            self.give_up(task, failure)

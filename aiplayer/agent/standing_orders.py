"""Standing orders: whose round is next, how long each rests, and what is told of its trouble."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, cast

from aiplayer.client.events import emit
from aiplayer.jobs.job import Job
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import members
from aiplayer.planning.resolver.makings import makings
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.duty import is_on_duty
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.stage import Stage, Trait
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_world.ticks import MINUTE, SECOND

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_FIRST_RETRY, _LAST_RETRY = MINUTE, 16 * MINUTE
_LONGEST_GROWTH = 4 * MINUTE  # between two looks at what grows
_FAIR_SHARE = 3 * MINUTE  # of one round, while others wait
_OVERDUE = 10 * MINUTE  # with no round, after which an order goes before those with crops
_BETWEEN_JOBS = (Stage.PLANNING, Stage.PROSPECTING, Stage.EXPLORING, Stage.APPROACHING)
_WATCH_EVERY = 3 * SECOND
_URGENT_RETRY = 2 * SECOND
_ALL_CLEAR = 3 * SECOND  # after an emergency, until the order at hand goes on
_LONGEST_REST = MINUTE  # after rounds that change nothing
_ATTENDING = 30 * SECOND  # for which a bot that was called over, or sent somewhere, stays there
_FINAL = (Reason.TIME, Reason.DISCONNECTED, Reason.OTHER_WORLD)  # from outside the round


@dataclass(slots=True)
class _Turns:
    """How one order's rounds have gone."""

    lead_time: int
    began: int  # the tick at which one did, or the order was given
    last: int = 0  # the tick at which one ended
    rest: int = 0  # ticks from then
    trouble: Failure | None = None  # since the last that succeeded
    asked: set[str] = field(default_factory=set)  # likewise
    growing: bool = False  # likewise: it has said that it waits for crops or calves


class StandingOrders:
    """Each is a task of one job. It is at hand only during a round, while no order has work."""

    def __init__(self, agent: "Agent") -> None:
        self.in_round: Task | None = None
        self.on_asked: list[Callable[[Task], None]] = []
        self._agent = agent
        self._turns: dict[Task, _Turns] = {}
        self._began = 0  # the tick at which the round did
        self._before: object = None  # how things stood then
        self._attends_until = self._emergency_until = 0
        self._waiting: list[Task] = []  # the orders whose wait the round fills
        agent.on_finished.append(self._finished)

    @property
    def tasks(self) -> list[Task]:
        return [task for task in self._agent.tasks if task.standing]

    @property
    def goes_first(self) -> Task | None:
        """The round that goes before any order, for now."""
        fills_in = self._waiting and self._waiting == list(self._agent.ready_orders())
        return self.in_round if fills_in or self._agent.ticks < self._emergency_until else None

    def trouble_of(self, task: Task) -> Failure | None:
        return self._of(task).trouble

    def awaits_growth(self, task: Task) -> bool:
        return self._of(task).growing

    def adopt(self, order: Task) -> None:
        """Give each standing job of a queued order a task of its own, so that it can fail, rest
        and be cancelled alone."""
        if not (jobs := [job for job in order.jobs if job.standing]):
            return
        agent = self._agent
        for old in self.tasks:
            same_owner = old is not order and old.sender == order.sender
            if same_owner and any(job.replaces(_job_of(old)) for job in jobs):
                agent.finish(old, Outcome.STOPPED, agent.replies(old).say("replaced"), aloud=False)
        if not all(job.urgent for job in jobs):
            agent.idle.dismiss()
        self._attends_until = 0
        order.jobs = tuple(job for job in order.jobs if not job.standing)
        if not (order.jobs or order.goods.wanted):
            order.jobs = (jobs.pop(0),)
        for job in jobs:
            task = agent.new_task("", order.sender, order.language)
            task.jobs, task.ticks_left, task.until_told = (job,), order.ticks_left, order.until_told
            task.text = agent.replies(task).job(task)
            agent.queue(task)

    def tick(self, actor: Actor) -> None:
        """An urgent one is asked in every tick, and breaks off the round of one that is not."""
        agent = self._agent
        if self._waiting and not (self.goes_first and self._may_fill_in_longer(actor)):
            self._waiting = []
        self._look_for_an_emergency(actor)
        for task in self.tasks if agent.ticks % _WATCH_EVERY == 0 else ():
            self._ask(task, actor, _job_of(task).keep_watch)
        busy = self.in_round
        if agent.task is not busy or (busy and _job_of(busy).urgent):
            return
        free = not (agent.idle.following or agent.ticks < self._attends_until)
        for task in self._in_line(self._waiting):
            in_turn = free and agent.ticks % SECOND == 0 and self._makes_way_for(task, actor)
            if task is not busy and (in_turn or _job_of(task).urgent) and self._begin(task, actor):
                return

    def fill_the_wait(self, actor: Actor) -> bool:
        """Begin a round, if one is due, while all the orders wait for something to grow."""
        if self._agent.ticks % SECOND:
            return False
        orders = list(self._agent.ready_orders())
        if any(self._begin(task, actor) for task in self._in_line(orders)):
            self._waiting = orders
        return bool(self._waiting)

    def round_done(self, task: Task, actor: Actor) -> None:
        """A job that is always due and never changes anything is asked less and less often."""
        agent, turns, replies = self._agent, self._of(task), self._agent.replies(task)
        news = [replies.say(saying, **facts) for saying, facts in task.reports]
        if turns.trouble:
            news.insert(0, replies.say("standing_again", job=replies.job(task)))
        if news := news + replies.aftermath(task):
            agent.say(task.sender, replies.gap.join(news), task)
        in_vain = _state_of(actor) == self._before and not _job_of(task).urgent
        rest = min(max(2 * turns.rest, SECOND), _LONGEST_REST) if in_vain else 0
        self._turns[task] = _Turns(turns.lead_time, turns.began, agent.ticks, rest)
        self._end_round(task)

    def survives(self, task: Task, failure: Failure) -> bool:
        """Whether the failure costs only a round. The owner hears once, however often it recurs."""
        if not task.standing or failure.reason in _FINAL:
            return False
        if failure.reason is Reason.UNRIPE and "ticks" in failure.facts:
            self._await_growth(task, failure)
        else:
            self._retry_later(task, failure)
        self._end_round(task)
        return True

    def _await_growth(self, task: Task, unripe: Failure) -> None:
        """That is no trouble, and the others have their turns meanwhile."""
        agent, turns, replies = self._agent, self._of(task), self._agent.replies(task)
        news = replies.aftermath(task)
        if not turns.growing:
            news.append(replies.say("standing_grows", job=replies.job(task), place=unripe.place))
        if news:
            agent.say(task.sender, replies.gap.join(news), task)
        ticks = cast(int, unripe.facts["ticks"])
        turns.last, turns.growing = agent.ticks, True
        turns.rest = min(max(ticks, _FIRST_RETRY), _LONGEST_GROWTH)

    def _retry_later(self, task: Task, failure: Failure) -> None:
        agent, turns, replies = self._agent, self._of(task), self._agent.replies(task)
        question = task.question_for(failure, agent.present) or ""
        asks = question.startswith("may_take") and question not in turns.asked
        if asks or not turns.trouble:
            why = replies.why(failure, task.step)
            words = [replies.say("standing_failed", job=replies.job(task), why=why)]
            words += replies.aftermath(task)
            words.append(replies.say(question if asks else "standing_retried"))
            agent.say(task.sender, replies.gap.join(words), task)
        if asks:
            turns.asked.add(question)
            task.question, task.last_failure = question, failure
            emit(self.on_asked, task)
        spent = agent.ticks - self._began if task is self.in_round else 0  # as on a long search
        later = min(2 * max(spent, turns.rest if turns.trouble else 0), _LAST_RETRY)
        turns.rest = _URGENT_RETRY if _job_of(task).urgent else max(later, _FIRST_RETRY)
        turns.last, turns.trouble = agent.ticks, failure

    def hold(self, task: Task) -> None:
        """Until the owner says that it may go on."""
        task.held = True
        self.break_off(task)

    def wake(self, task: Task) -> None:
        task.held, self._of(task).rest, self._attends_until = False, 0, 0

    def break_off(self, task: Task) -> None:
        """Its round goes on from its progress, when its turn comes again."""
        if task is self.in_round:
            self.in_round = None

    def _in_line(self, waiting: list[Task]) -> list[Task]:
        """Those that may have a round, while these orders wait."""
        rested = filter(self._is_rested, self.tasks)
        harmless = (it for it in rested if not any(self._vies(it, order) for order in waiting))
        return sorted(harmless, key=self._precedence)

    def _vies(self, task: Task, order: Task) -> bool:
        """Whether it could use up what the order waits for, as one that tends a herd does."""
        if _job_of(task).urgent:
            return False
        if self._of(task).lead_time or not task.items:
            return True
        data = self._agent.data
        needs = (members(data, item) | makings(data, item) for item in task.items)
        return any(each & order.goods.with_makings(data) for each in needs)

    def _begin(self, task: Task, actor: Actor) -> bool:
        if due := self._is_due(task, actor):
            self.in_round, self._began, self._before = task, self._agent.ticks, _state_of(actor)
            self._of(task).began = self._began
        return due

    def _may_fill_in_longer(self, actor: Actor) -> bool:
        """A watch has no end, and is left whenever it is quiet."""
        on_watch = is_on_duty(actor) and Trait.PATIENT in actor.stage.traits
        early = self._agent.ticks < self._began + _LONGEST_GROWTH
        return early or not (on_watch or _is_at_a_break(actor))

    def _look_for_an_emergency(self, actor: Actor) -> None:
        if self._agent.task is self.in_round and not self.goes_first:
            return
        for task in filter(self._is_rested, self.tasks):
            if self._ask(task, actor, _job_of(task).is_emergency):
                self.in_round, self._emergency_until = task, self._agent.ticks + _ALL_CLEAR

    def _precedence(self, task: Task) -> tuple[bool, bool, int, int]:
        turns = self._of(task)
        can_wait = self._agent.ticks < turns.began + _OVERDUE
        return not _job_of(task).urgent, can_wait, -turns.lead_time, turns.last

    def _makes_way_for(self, task: Task, actor: Actor) -> bool:
        """A long round lets in an order whose crops or calves lose by waiting."""
        if (busy := self.in_round) is None:
            return True
        presses = self._of(task).lead_time > self._of(busy).lead_time
        long = self._agent.ticks >= self._began + _FAIR_SHARE
        return presses and long and _is_at_a_break(actor) and not actor.job.afield

    def _is_rested(self, task: Task) -> bool:
        turns = self._of(task)
        waits = task.held or task.tie or not task.planned
        return not waits and self._agent.ticks >= turns.last + turns.rest

    def _is_due(self, task: Task, actor: Actor) -> bool:
        begun = task.goods.wanted or any(task.progress)
        return bool(begun) or self._ask(task, actor, _job_of(task).is_due)

    def _ask(self, task: Task, actor: Actor, question: Callable[[Actor], object]) -> bool:
        actor.job.serving = self._agent.owners_behind(task)
        try:
            return bool(question(actor))
        except Exception as error:  # it would come again in every tick, and hold up all else
            self._agent.log_fault(error)
            self.survives(task, Failure(Reason.FAULT))
            return False
        finally:
            actor.job.serving = self._agent.owners_behind(self._agent.task)

    def _end_round(self, task: Task) -> None:
        self._agent.runner.forget(task)
        self._agent.interrupt(task)
        task.begin_anew()
        self._agent.count_what_is_ordered()

    def _finished(self, task: Task) -> None:
        self._turns.pop(task, None)
        if task.jobs and task.walks_only and not task.standing and task.outcome is Outcome.DONE:
            self._attends_until = self._agent.ticks + _ATTENDING

    def _of(self, task: Task) -> _Turns:
        if task not in self._turns:
            self._turns[task] = _Turns(_job_of(task).lead_time(self._agent.data), self._agent.ticks)
        return self._turns[task]


def _job_of(task: Task) -> Job:
    return task.jobs[0]


def _is_at_a_break(actor: Actor) -> bool:
    """Not down a mine, nor in the middle of a piece of work."""
    return actor.stage in _BETWEEN_JOBS and under_sky(actor.grid, actor.feet)


def _state_of(actor: Actor) -> object:
    return actor.inventory.counts(), actor.connection.last_break

"""Keeping the memory in step with what the bot knows of its world, its queue and its ledger."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count, groupby

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.persistence import landmark_entries, work_entries
from aiplayer.agent.persistence.same_world import SameWorld, dimension_of, permits
from aiplayer.agent.persistence.world_age import WorldAge
from aiplayer.agent.persistence.world_question import WorldQuestion
from aiplayer.client.client import Client
from aiplayer.jobs.task import Task
from aiplayer.memory.kinds import StoredLoad, StoredOrder
from aiplayer.memory.redaction import Redactor
from aiplayer.memory.store import Entry, EntryKey, Memory, MemoryFault
from aiplayer.skills.inventory.transfers import Transfer
from aiplayer_world.landmarks import Atlas
from aiplayer_world.state import World
from aiplayer_world.ticks import SECOND

_EVERY = SECOND
_AFTER_A_FAULT = 10 * SECOND
_PATIENCE_S = 0.02
_WORK = ("order", "transfer", "load")  # the kinds that are one bot's, by its name in the key


class MemorySync:
    """Unless it `resumes`, the orders of earlier visits are left for a later one."""

    def __init__(
        self, agent: Agent, memory: Memory, redactor: Redactor, *, resumes: bool = True
    ) -> None:
        self.memory, self._redactor = memory, redactor
        self.world: SameWorld | None = None  # that the bot is in
        self.bot = ""
        self.vouched = False  # what permits has been checked against the world's age
        self._agent, self._resumes = agent, resumes
        self._atlas, self._dimension = Atlas(), ""
        self._saved: dict[EntryKey, object] = {}
        self._keys: dict[Task | Transfer, str] = {}  # of those that are kept
        self._due = 0
        self._age = WorldAge(agent, memory)
        self._progress = self._made()
        self._failing = self._stale = False
        memory.hurry(_PATIENCE_S)
        agent.atlas_of, agent.save = self._enter, self.save
        agent.on_tick.append(self._tick)
        agent.on_event.append(self._heard)
        self._question = WorldQuestion(agent, self)
        agent.ledger.on_written.append(self._write_ahead)

    @property
    def scope(self) -> str | None:
        """Of the dimension that the bot is in."""
        return self.world.scope_of(self._dimension) if self.world else None

    def save(self) -> bool:
        """Write what has changed. If that fails, play goes on, and it is tried again."""
        self._due, self._progress = self._agent.ticks + _EVERY, self._made()
        try:
            self._stale |= self.memory.changed_elsewhere()
            if self._stale:  # first: a write would undo their change, and may well fail
                self.reload()
            self._write()
        except MemoryFault as fault:
            self._due += _AFTER_A_FAULT
            if not self._failing:
                self._failing = True
                logger.warning("{} What is learned now is saved once that is mended.", fault)
                self._agent.tell("memory_failing")
            return False
        self._failing = False
        return True

    def entries_here(self) -> list[Entry]:
        """Less those of other dimensions."""
        return [e for e in self.entries() if dimension_of(e.scope) in (None, self._dimension)]

    def entries(self) -> list[Entry]:
        """Those that are in force in this world."""
        entries = self.world.entries() if self.world else []
        return entries if self.vouched else [entry for entry in entries if not permits(entry)]

    def reload(self) -> None:
        """Take on what an owner or another bot has changed. Where both have, theirs stands."""
        if self.scope is None:
            return
        entries, stored = self.entries(), Atlas()
        for scope, some in groupby(entries, lambda entry: entry.scope):
            if dimension := dimension_of(scope):
                landmark_entries.restore(stored.of(dimension), some, self.bot)
        theirs = self._values_of(stored)
        theirs |= {e.address: e.value for e in entries if e.kind in ("order", "grant")}
        changed = _differences(self._saved, theirs)
        for at in changed:
            if at.kind not in _WORK and (dimension := dimension_of(at.scope)):
                source, target = stored.of(dimension), self._atlas.of(dimension)
                landmark_entries.copy_entry(source, target, at.kind, at.key)
                _carry_over(at, theirs, self._saved)
        kept = {
            self._at(t): t for t in self._tasks() if self.vouched and self._at(t) in self._saved
        }
        amended = {at: kept[at] for at in changed if at in kept}
        for at in amended:
            _carry_over(at, theirs, self._saved)
        self._stale = False
        # Ending a task saves, so those that go on must have been amended by then.
        dropped = [task for at, task in amended.items() if not self._amend(task, theirs.get(at))]
        for task in dropped:
            del self._keys[task]
        for task in dropped:
            self._agent.stop(task)

    def take_up(self) -> None:
        """Heed what is stored, and go on with the work that earlier visits have left."""
        self.reload()
        own = [e for e in self.entries() if e.kind in _WORK and not self.is_anothers(e)]
        fresh = [entry for entry in own if entry.address not in map(self._at, self._keys)]
        for entry in fresh:
            if entry.kind == "load" and entry.address not in self._saved:
                self._reclaim(dimension_of(entry.scope), [entry.value])
                self._saved[entry.address] = entry.value
        tasks = [self._task_of(entry) for entry in fresh if entry.kind == "order" and self._resumes]
        resumed = list(filter(None, tasks))
        orders = {entry.key for entry in own if entry.kind == "order"}
        for entry in (entry for entry in fresh if entry.kind == "transfer"):
            self._reopen(entry, orders)
        was_paused = any(e.kind == "order" and e.value.paused for e in fresh)
        paused = was_paused and not self._agent.tasks  # a new order ends a pause
        for task in resumed:
            self._go_on_with(task, paused=paused)

    def is_anothers(self, entry: Entry) -> bool:
        """Whether it is the work of another bot."""
        return entry.kind in _WORK and entry.key.partition(" ")[0] != self.bot

    def _go_on_with(self, task: Task, *, paused: bool) -> None:
        agent = self._agent
        agent.queue(task)
        agent.paused = paused
        if agent.actor:
            agent.waiting_orders.review(task, agent.actor)
        if not task.tie:
            agent.tell_resumed(task)

    def _reclaim(self, dimension: str | None, loads: Iterable[StoredLoad]) -> None:
        if dimension and self._agent.actor:
            work_entries.reclaim_loads(self._agent.actor, dimension, loads)

    def _amend(self, task: Task, order: object) -> bool:
        """False if the order has been deleted, or made into one that cannot be carried out."""
        if not (
            isinstance(order, StoredOrder)
            and work_entries.resume(task, order, self._agent.data, self._agent.registry)
        ):
            return False
        self._agent.replan()
        return True

    def _enter(self, client: Client, world: World) -> Atlas:
        same, old = (
            SameWorld(self.memory, client.address.host, world.hashed_seed),
            self._agent.actor,
        )
        self._dimension = world.dimension
        if self.world is None or same.scope != self.world.scope:
            self.save()
            # The orders go along: the next write takes them out of the world that was left.
            along = ("order", "transfer")
            self._saved = {at: value for at, value in self._saved.items() if at.kind in along}
            self.world, self.bot, self._atlas, self._stale = same, client.name, Atlas(), True
            self._keys, self.vouched = {}, False
        joining = not (old and old.inventory is world.inventory and self.vouched)
        self._age.enter(same, world.dimension, self.bot, joining=joining)
        self.save()
        return self._atlas

    def _tick(self) -> None:
        due = self._agent.ticks >= self._due
        if self._age.unchecked and (due or not self._failing):
            self._compare_ages()
        if due or self._made() != self._progress:
            self.save()

    def _compare_ages(self) -> None:
        same, actor = self.world, self._agent.present
        if same is None or actor is None or not self._age.unchecked:
            return
        try:
            if (last_age := self._age.ran_back_from(actor.world.age)) is None:
                return
            if last_age:
                self._shelve(same, last_age, None if self._age.joining else self._dimension)
            self._age.checked()
            self.vouched = True
            self.take_up()
        except MemoryFault as fault:
            logger.debug("{}", fault)

    def _shelve(self, same: SameWorld, last_age: int, only: str | None) -> None:
        """The orders that the bot has brought along from another world stay with it."""
        if self.vouched:
            self.save()
            for dimension, marks in self._atlas:
                if only in (None, dimension):
                    marks.loads.clear()
        same.shelve_permits(last_age, only, kept=[] if self.vouched else list(self._saved))
        self._question.ask_again()

    def _made(self) -> tuple[str, int, int, int] | None:
        """What must not be done twice after a kill, and so is saved in the tick that it happens."""
        task, actor = self._agent.task, self._agent.actor
        stations = len(actor.landmarks.stations) if actor else 0
        return (task.progress.mark, task.jobs_done, stations, len(task.loads)) if task else None

    def _write_ahead(self) -> None:
        self.save()

    def _heard(self, event: AgentEvent) -> None:
        task = event.task
        if event.kind == "finished" and task in self._keys:
            assert task is not None
            stay = [each for each in self._keys if each is task or _serves(each, task)]
            for each in stay if task.interrupted else [task]:
                if task.interrupted:  # it stays as last saved
                    self._saved.pop(self._at(each), None)
                del self._keys[each]
        elif event.kind == "entered" and self._agent.actor:
            self._compare_ages()
        elif event.kind == "paired" and self.vouched and not self._age.unchecked:
            with suppress(MemoryFault):  # the next save reports it
                self.take_up()
        if event.kind in ("said", "finished"):  # so that what the owner is told is already kept
            self.save()

    def _task_of(self, entry: Entry) -> Task | None:
        agent, order = self._agent, entry.value
        if order.sender and order.sender.casefold() not in map(str.casefold, agent.owners.names):
            return None
        task = agent.new_task(order.text, order.sender, order.language)
        if not work_entries.resume(task, order, agent.data, agent.registry):
            logger.warning("The remembered order #{} cannot be carried out here.", entry.id)
            return None
        self._keys[task], self._saved[entry.address] = entry.key, order
        self._reclaim(order.dimension, order.cooking)
        return task

    def _reopen(self, entry: Entry, orders: set[str]) -> None:
        """One whose order waits for a later visit waits with it, and the backpack moves on."""
        stored = entry.value
        task = next((task for task in self._tasks() if self._keys[task] == stored.order), None)
        if task is None and stored.order in orders:
            self.memory.write({entry.address: stored.model_copy(update={"held": None})})
            return
        transfer = work_entries.transfer_from(stored, task)
        self._keys[transfer], self._saved[entry.address] = entry.key, stored
        if transfer.item in self._agent.data.items.by_name:
            self._agent.ledger.open.append(transfer)

    def _write(self) -> None:
        if self.world is None:
            return
        self._assign_keys()
        values = self._values()
        changed = _differences(self._saved, values)
        written = {at: values[at] for at in changed if at in values}
        ages = self._age.to_save(now=bool(changed)) if values else {}
        if changed or ages:
            gone = [*(at for at in changed if at not in values), *self.world.copies_of(changed)]
            self.memory.write({**written, **ages}, gone)
            self._age.saved(ages)
        self._saved = values

    def _assign_keys(self) -> None:
        transfers = [each for each in self._agent.ledger.open if not _is_frozen(each)]
        self._keys = {
            k: key for k, key in self._keys.items() if isinstance(k, Task) or k in transfers
        }
        for task in self._agent.tasks:
            if task.planned and not task.script and task not in self._keys:
                self._keys[task] = self._free_key("order", task)
        for transfer in transfers:
            if transfer not in self._keys:
                self._keys[transfer] = self._free_key("transfer")

    def _free_key(self, kind: str, task: Task | None = None) -> str:
        """Or the key of the same order from an earlier visit, which this one then stands for."""
        entries = self.memory.entries(self._scope_of(None), kind)
        same = task and (self._redactor.text(task.text), task.sender)
        others = {e.key for e in entries if not same or (e.value.text, e.value.sender) != same}
        taken = others | {at.key for at in map(self._at, self._keys) if at.kind == kind}
        return next(key for n in count(1) if (key := f"{self.bot} {n}") not in taken)

    def _tasks(self) -> list[Task]:
        return [each for each in self._keys if isinstance(each, Task)]

    def _at(self, work: Task | Transfer) -> EntryKey:
        kind = "order" if isinstance(work, Task) else "transfer"
        return EntryKey(self._scope_of(None), kind, self._keys[work])

    def _values(self) -> dict[EntryKey, object]:
        values = self._values_of(self._atlas)
        for work in self._keys:
            if isinstance(work, Task):
                paused = self._agent.paused
                values[self._at(work)] = work_entries.order_of(work, self._redactor, paused=paused)
            else:
                order = self._keys.get(work.order) if isinstance(work.order, Task) else None
                values[self._at(work)] = work_entries.stored_transfer(work, order)
        for (dimension, pos), cooking in self._atlas.loads.items():
            at = EntryKey(self._scope_of(dimension), "load", "{} {} {} {}".format(self.bot, *pos))
            values[at] = work_entries.load_of(pos, cooking)
        return values

    def _values_of(self, atlas: Atlas) -> dict[EntryKey, object]:
        values: dict[EntryKey, object] = {}
        for dimension, marks in atlas:
            scope, found = self._scope_of(dimension), landmark_entries.values_of(marks, self.bot)
            values |= {EntryKey(scope, *where): value for where, value in found.items()}
        return values

    def _scope_of(self, dimension: str | None) -> str:
        assert self.world is not None
        return self.world.scope_of(dimension)


def _serves(work: Task | Transfer, task: Task) -> bool:
    return isinstance(work, Transfer) and work.order is task


def _is_frozen(transfer: Transfer) -> bool:
    """It stays stored as it was when its order was broken off, for the next visit to settle."""
    return isinstance(transfer.order, Task) and transfer.order.interrupted


def _differences(old: dict[EntryKey, object], new: dict[EntryKey, object]) -> list[EntryKey]:
    return [at for at in old | new if at not in old or at not in new or old[at] != new[at]]


def _carry_over(
    at: EntryKey, source: dict[EntryKey, object], target: dict[EntryKey, object]
) -> None:
    if at in source:
        target[at] = source[at]
    else:
        del target[at]

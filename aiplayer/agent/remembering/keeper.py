"""Keeping the memory in step with what the bot knows of its world, and with its queue."""

from itertools import count

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import Event
from aiplayer.agent.remembering.entries import (
    copy_entry,
    order_of,
    reclaim_loads,
    restore,
    resume,
    values_of,
)
from aiplayer.agent.task import Task
from aiplayer.client.client import Client
from aiplayer.memory.discretion import Discretion
from aiplayer.memory.kinds import Order
from aiplayer.memory.store import Address, Entry, Memory, MemoryFault, world_scope
from world.landmarks import Landmarks
from world.state import World

_EVERY = 20  # ticks
_AFTER_A_FAULT = 200
_PATIENCE_S = 0.02


class Keeper:
    """Unless it `resumes`, the orders of earlier visits are left for a later one."""

    def __init__(
        self, agent: Agent, memory: Memory, discretion: Discretion, *, resumes: bool = True
    ) -> None:
        self.memory, self._discretion = memory, discretion
        self.scope: str | None = None  # of the world that the bot is in
        self._agent, self._resumes = agent, resumes
        self._bot = ""
        self._marks = Landmarks()
        self._saved: dict[Address, object] = {}
        self._keys: dict[Task, str] = {}  # of the orders that are kept
        self._due = 0
        self._progress = self._made()
        self._failing = self._stale = False
        memory.hurry(_PATIENCE_S)
        agent.landmarks_of = self._enter
        agent.on_tick.append(self._tick)
        agent.on_event.append(self._heard)

    def save(self) -> None:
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
        else:
            self._failing = False

    def reload(self) -> None:
        """Take on what an owner or another bot has changed. Where both have, theirs stands."""
        if self.scope is None:
            return
        entries = self.memory.entries(self.scope)
        stored = Landmarks()
        restore(stored, entries, self._bot)
        theirs = self._values_of(stored)
        theirs |= {e.address: e.value for e in entries if e.kind == "order"}
        changed = _differences(self._saved, theirs)
        for at in changed:
            if at.kind != "order":
                copy_entry(stored, self._marks, at.kind, at.key)
                _carry_over(at, theirs, self._saved)
        kept = {self._at(task): task for task in self._keys if self._at(task) in self._saved}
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

    def is_anothers(self, entry: Entry) -> bool:
        """Whether it is an order that was given to another bot."""
        return entry.kind == "order" and entry.key.rpartition(" ")[0] != self._bot

    def _amend(self, task: Task, order: object) -> bool:
        """False if the order has been deleted, or made into one that cannot be carried out."""
        if not (isinstance(order, Order) and resume(task, order, self._agent.data)):
            return False
        self._agent.replan()
        return True

    def _enter(self, client: Client, world: World) -> Landmarks:
        scope = world_scope(client.address.host, world.hashed_seed, world.dimension)
        if scope != self.scope:
            self.save()
            # The orders go along: the next write takes them out of the world that was left.
            self._saved = {at: value for at, value in self._saved.items() if at.kind == "order"}
            self.scope, self._bot, self._marks, self._stale = scope, client.name, Landmarks(), True
            self._keys = {}
            self.save()
        return self._marks

    def _tick(self) -> None:
        if self._agent.ticks >= self._due or self._made() != self._progress:
            self.save()

    def _made(self) -> tuple[int, int, int] | None:
        """What must not be done twice after a kill, and so is saved in the tick that it happens."""
        task = self._agent.task
        return (task.delivered.total(), task.moved.total(), task.actions_done) if task else None

    def _heard(self, event: Event) -> None:
        task = event.task
        if event.kind == "finished" and task and (key := self._keys.pop(task, None)):
            if task.interrupted and self.scope:  # it stays as last saved
                self._saved.pop(Address(self.scope, "order", key), None)
        elif event.kind in ("entered", "paired") and self._resumes:
            self._resume()
        if event.kind in ("said", "finished"):  # so that what the owner is told is already kept
            self.save()

    def _resume(self) -> None:
        agent = self._agent
        owners = {None, *map(str.casefold, agent.owners.names)}
        try:
            entries = self.memory.entries(self.scope, "order") if self.scope else []
        except MemoryFault as fault:
            logger.warning("{}", fault)
            return
        for entry in entries:
            order = entry.value
            sender = order.sender and order.sender.casefold()
            if self.is_anothers(entry) or sender not in owners or entry.key in self._keys.values():
                continue
            task = agent.new_task(order.text, order.sender, order.language)
            if not resume(task, order, agent.data):
                logger.warning("The remembered order #{} cannot be carried out here.", entry.id)
                continue
            self._keys[task], self._saved[entry.address] = entry.key, order
            if agent.actor:
                reclaim_loads(agent.actor, order)
            agent.queue(task)
            voice = agent.voice(task)
            agent.say(task.sender, voice.say("resumed", job=voice.job(task)), task)

    def _write(self) -> None:
        if self.scope is None:
            return
        for task in self._agent.tasks:
            if task.planned and not task.script and task not in self._keys:
                self._keys[task] = self._free_key(task)
        values = self._values()
        if changed := _differences(self._saved, values):
            written = {at: values[at] for at in changed if at in values}
            self.memory.write(written, [at for at in changed if at not in values])
        self._saved = values

    def _free_key(self, task: Task) -> str:
        """Or the key of the same order from an earlier visit, which this one then stands for."""
        entries = self.memory.entries(self.scope, "order")
        same = self._discretion.text(task.text), task.sender
        others = {e.key for e in entries if (e.value.text, e.value.sender) != same}
        taken = others | set(self._keys.values())
        return next(key for n in count(1) if (key := f"{self._bot} {n}") not in taken)

    def _at(self, task: Task) -> Address:
        return Address(self.scope or "", "order", self._keys[task])

    def _values(self) -> dict[Address, object]:
        cooking = self._agent.actor.cooking if self._agent.actor else {}
        orders = {self._at(t): order_of(t, self._discretion, cooking) for t in self._keys}
        return self._values_of(self._marks) | orders

    def _values_of(self, marks: Landmarks) -> dict[Address, object]:
        values = values_of(marks, self._bot)
        return {Address(self.scope or "", *where): value for where, value in values.items()}


def _differences(old: dict[Address, object], new: dict[Address, object]) -> list[Address]:
    return [at for at in old | new if at not in old or at not in new or old[at] != new[at]]


def _carry_over(at: Address, source: dict[Address, object], target: dict[Address, object]) -> None:
    if at in source:
        target[at] = source[at]
    else:
        del target[at]

"""Keeping an eye out for what deaths have dropped, and taking back a report of its loss."""

from collections import Counter, deque
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership
from aiplayer.skills.inventory.death_drops import DROPS_LAST, DeathDrops
from aiplayer.skills.inventory.provenance import Origin, variants_in
from aiplayer.skills.inventory.transfers import Fate
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Location
from aiplayer_world.ticks import SECOND

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_MOST_GRAVES = 8
_QUIET = 2 * SECOND  # after a find, so that a heap is told of in one line
_INVENTORY_DUE = 2 * SECOND  # after a respawn


@dataclass(slots=True, eq=False)
class _Entry:
    drops: DeathDrops
    died_at: int
    reported: Counter[str] = field(default_factory=Counter)  # as lost
    task: Task | None = None  # to which the loss was charged


class LostProperty:
    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._entries: deque[_Entry] = deque(maxlen=_MOST_GRAVES)  # the latest first
        self._found: Counter[str] = Counter()  # and yet to be told of
        self._found_at = 0
        self._may_have_kept = 0  # ticks for which a backpack that was kept may yet be shown

    def add(self, drops: DeathDrops) -> None:
        self._entries.appendleft(_Entry(drops, self._agent.ticks))
        self._may_have_kept = _INVENTORY_DUE

    def forget(self) -> None:
        self._entries.clear()

    def is_awaited(self, drops: DeathDrops) -> bool:
        """Whether some of them were told of as lost, and may yet lie there."""
        return any(entry.drops is drops and entry.reported for entry in self._entries)

    def reported(self, drops: DeathDrops, goods: Counter[str], task: Task | None) -> None:
        for entry in self._entries:
            if entry.drops is drops:
                entry.reported, entry.task = goods, task

    def note_pickup(self, actor: Actor, drop: Entity) -> None:
        self._may_have_kept = 0
        stack, owners = drop.item, self._agent.owners.names
        entries = [entry for entry in self._entries if entry.drops.includes(drop)]
        thrown = any(drop in actor.tracks.gifts_from(owner) for owner in owners)
        if not (stack and entries) or thrown or actor.provenance.is_yield(drop):
            ownership.note_pickup(actor, drop, owners)
            return
        left = stack.count
        for entry in entries:
            count = entry.drops.reclaim(actor, drop, left)
            left -= count
            if found := entry.reported & Counter({stack.item: count}):
                entry.reported -= found
                self._found, self._found_at = self._found + found, self._agent.ticks
                if entry.task:
                    _strike_out(entry.task, entry.drops.place, found)
        if left:
            actor.provenance.gained(replace(stack, count=left), Origin.UNKNOWN)

    def tick(self, actor: Actor) -> None:
        if not self._entries:
            return
        now = self._agent.ticks
        if self._may_have_kept:
            self._may_have_kept -= 1
            self._recognise_a_kept_backpack(actor, self._entries[0].drops)
        if self._found:
            if now > self._found_at + _QUIET:
                found, self._found = self._found, Counter()
                self._agent.tell("found_after_all", goods=dict(found))
        elif now % SECOND == 0:
            # Far from every player they do not age, so they are given up only on sight.
            for entry in [each for each in self._entries if now > each.died_at + DROPS_LAST]:
                if entry.drops.are_gone(actor):
                    self._entries.remove(entry)

    def _recognise_a_kept_backpack(self, actor: Actor, drops: DeathDrops) -> None:
        """With keepInventory, it may be empty for a moment and then be all there again."""
        had = {variant: origins.total() for variant, origins in drops.astray.items()}
        if dict(variants_in(carried.everything(actor))) == had:
            actor.provenance.restore(drops.astray)


def _strike_out(task: Task, grave: Location, found: Counter[str]) -> None:
    amended = (
        replace(loss, count=loss.count - found[loss.item])
        if loss.fate is Fate.DIED and loss.place == grave
        else loss
        for loss in task.goods.losses
    )
    task.goods.losses[:] = [loss for loss in amended if loss.count > 0]

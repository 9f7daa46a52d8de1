"""What there is to do after a respawn."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from aiplayer.agent.graves import Grave, recalled, remains_of
from aiplayer.capabilities.survival.death_recovery import Death, salvage
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.death_drops import DROPS_LAST
from aiplayer.skills.movement.shafts import is_down_a_shaft
from aiplayer.skills.routine import Routine
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Location, block_at
from aiplayer_world.ticks import MINUTE, SECOND

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_MOST_DEATHS = 3  # in one task
_DEADLY_RADIUS = 3
_SAME_DANGER = 16  # blocks from a grave, within which a second death is put down to the place
_INVENTORY_DUE = SECOND  # after a respawn in another dimension


class Deaths(Process):
    priority = Priority.DEATH_RECOVERY
    while_paused = True  # a pause from before the death; drops do not wait

    def __init__(self, agent: "Agent") -> None:
        self.count = 0
        self._agent = agent
        self._graves: list[Grave] = []  # that are yet to be seen to, the oldest first
        self._visiting: Grave | None = None
        self._given_up: Grave | None = None  # the last at which it has left things lying
        self._held_back = False  # by a pause since the death

    def died(self, cause: str) -> None:
        agent = self._agent
        self.count += 1
        if agent.actor is None:
            return
        world = agent.world or agent.actor.world  # it may have changed dimension in this very tick
        where, task = block_at(world.motion.position), agent.task
        held, place = agent.books.held, Location(world.dimension, where)
        deadly = self._give_up_near(place, agent.actor)
        trail = tuple(agent.actor.dimension.trail.cells)
        drops = agent.books.scatter(place)
        death = Death(where, cause, world.tick, trail, is_down_a_shaft(agent.actor), drops)
        self._held_back = False
        grave = Grave(place, death, task, held, bool(held) and not deadly)
        self._graves.append(grave)
        if grave.worth_a_visit:
            graves = agent.actor.atlas.of(world.dimension).graves
            graves[where] = remains_of(death, agent.actor.provenance)
        agent.ledger.distrust_backpack()
        agent.actor.dimension.trail.forget()
        agent.announce("died", task, place=where, dimension=place.dimension, cause=cause)
        if task:
            task.deaths += 1
        if task and task.deaths >= _MOST_DEATHS:
            agent.books.charge(grave, held)
            agent.fail(task, Failure(Reason.DIED, where))
        else:
            saying = "died" if task and not agent.paused else "died_idle"
            agent.tell(saying, place=place, aside=cause)

    def _give_up_near(self, place: Location, actor: Actor) -> bool:
        """Close the graves that it will not try for again. True if one lies where it has died."""
        deadly = False
        for grave in list(self._graves):
            near = grave.place.distance(place) <= _SAME_DANGER
            if near or not grave.worth_a_visit or grave.place.dimension != place.dimension:
                self._graves.remove(grave)
                self._close(grave, actor)
            deadly |= near
        return deadly

    @property
    def _next(self) -> Grave | None:
        return next(iter(self._graves), None)

    @property
    def drops_to_fetch(self) -> Location | None:
        grave = self._next
        here = grave and grave.place.dimension == self._agent.dimension
        return grave.place if grave and here and grave.worth_a_visit else None

    def hold_back(self) -> None:
        self._held_back = True

    def go_back(self, actor: Actor) -> None:
        """On an owner's word, also for things that it had given up and has not seen to be gone."""
        grave = self._next or self._given_up
        if grave is None or grave.place.dimension != actor.world.dimension or self.drops_to_fetch:
            return
        if grave is self._given_up and not self._agent.books.lost.is_awaited(grave.death.drops):
            return
        grave.death.drops.any_reclaimed = False
        actor.blacklist.lift("deadly", grave.place.pos)
        death = grave.death._replace(tick=actor.world.tick)
        self._graves[:1] = [replace(grave, death=death, worth_a_visit=bool(grave.dropped))]

    def leave_world(self) -> None:
        self._graves, self._given_up = [], None

    def tick(self, actor: Actor, *, paused: bool) -> None:
        """Take up a grave from before a restart."""
        if self._graves or not (graves := actor.landmarks.graves):
            return
        pos, remains = next(iter(graves.items()))
        grave = recalled(actor, actor.located(pos), remains, self._agent.task)
        self._graves.append(grave)
        self._held_back = paused
        self._agent.books.lost.add(grave.death.drops)
        self._agent.tell("paused_with_drops" if paused else "back_for_drops", place=grave.place)

    def due(self, actor: Actor, task: Task | None) -> bool:
        if not self._graves:
            return False
        if not (self._held_back and self._agent.paused):
            return True
        death = self._graves[0].death  # once the drops have vanished, that is to be told
        return actor.world.tick > death.tick + DROPS_LAST and death.drops.are_gone(actor)

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return self._next is not self._visiting or not self.due(actor, task)

    def stay(self) -> None:
        self._graves = [replace(grave, worth_a_visit=False) for grave in self._graves]

    async def run(self, actor: Actor, task: Task | None) -> None:
        """Fetch the drops, and then shun the place, unless that walls off the bot or its owner."""
        grave = self._visiting = self._graves[0]
        if grave.place.dimension != actor.world.dimension:
            await actor.pause(_INVENTORY_DUE)
            return
        place = grave.place.pos
        if grave.worth_a_visit:
            with suppress(Failure):
                await salvage(actor, grave.death)
        needed = (actor.world.motion.position, task.receiver_position(actor) if task else None)
        if all(math.dist(place, spot) > 3 * _DEADLY_RADIUS for spot in needed if spot):
            for act in (Act.WALK, Act.DIG):
                ban = Ban(act, place, "deadly", radius=_DEADLY_RADIUS)
                actor.blacklist.add(ban, 20 * MINUTE)

    def ended(self, routine: Routine, actor: Actor | None) -> None:
        if routine.stopping or (grave := self._visiting) is None:
            return
        if grave is self._next:
            del self._graves[0]
        if actor:
            self._close(grave, actor)

    def _close(self, grave: Grave, actor: Actor) -> None:
        books = self._agent.books
        actor.atlas.of(grave.place.dimension).graves.pop(grave.place.pos, None)
        if missing := grave.dropped - books.held:
            # What it holds now may be used up before a second visit, and is then no loss.
            whole = Counter({item: grave.dropped[item] for item in missing})
            self._given_up = replace(grave, task=None, dropped=whole)
        books.write_off(grave)

"""What the bot does when it has no task."""

import math
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import goals_in
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.movement import doors, walking
from aiplayer.skills.players import following, turn_taking
from aiplayer.skills.players.player_search import left_by_portal
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import exactly
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_A_STEP = 3  # blocks to a door, that one who was told to stay may still go to shut it
_DRAWN_OFF = 4  # blocks from where it was told to stay
_TELEPORTED = 8  # blocks in a tick
_ATTENDING = 5 * MINUTE  # for which a bot that was called over leaves its chores


class _Pastime(NamedTuple):
    skill: Callable[[Actor, str], Coroutine[Any, Any, None]]
    owner: str


class Idle(Process):
    priority = Priority.IDLE
    yields_to = Priority.TASK  # a chore waits until the gift is picked up, or the door is shut

    def __init__(self) -> None:
        self.owners: Sequence[str] = ()  # whom it keeps company
        self.following: str | None = None  # the player, whoever else may speak meanwhile
        self._staying = False  # it was told to stop, or sent somewhere, and does not walk back
        self._attending = 0  # ticks that are left
        self._follows_for = 0  # likewise, if it was told to follow for a time
        self._pastime: _Pastime | None = None
        self._post: Pos | None = None  # where it was staying when a fight began
        self._feet: Pos | None = None  # a tick ago

    def after(self, task: Task) -> None:
        if not (task.goods.goals or task.jobs):
            return
        then = task.jobs[-1].afterwards if task.jobs and task.outcome is Outcome.DONE else None
        self._staying = task.outcome is Outcome.STOPPED or then == "stay"
        self._attending = _ATTENDING if task.walks_only else 0
        if self._staying:
            self.following = None
        elif then == "follow":
            self.following, self._follows_for = task.receiver, task.ticks_left or 0

    def stay(self) -> None:
        self.following, self._staying, self._post = None, True, None

    def dismiss(self) -> None:
        self.following, self._staying, self._attending = None, False, 0

    def may_wander(self, actor: Actor) -> bool:
        if self.following or self._staying or self._attending:
            return False
        return not any(following.gifts(actor, owner) for owner in self.owners)

    def tick(self, actor: Actor, *, paused: bool) -> None:
        self._attending = max(self._attending - 1, 0)
        if self.following and self._follows_for and not paused:
            self._follows_for -= 1
            if not self._follows_for:
                self.following = None
                actor.note("say", saying="followed_enough")
        before, self._feet = self._feet or actor.feet, actor.feet
        if actor.ledger.order or not self._staying or math.dist(before, actor.feet) > _TELEPORTED:
            self._post = None
        elif actor.stage in (Stage.FIGHTING, Stage.FLEEING):
            self._post = self._post or before

    def due(self, actor: Actor, task: Task | None) -> bool:
        return True

    def run(self, actor: Actor, task: Task | None) -> Coroutine[Any, Any, None] | None:
        if self._staying and not actor.route:
            for latch in doors.overdue(actor):
                if not walking.is_worth_going_back(actor, latch, _A_STEP):
                    doors.give_up(actor, latch)
        self._pastime = self._choose(actor)
        if self._pastime is None:
            return None
        return self._pastime.skill(actor, self._pastime.owner)

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        skill = self._pastime.skill if self._pastime else None
        if skill is following.follow:
            return self._choose(actor) != self._pastime
        return skill in (following.rejoin, _shut_doors) and self._staying

    async def _go_back(self, actor: Actor, _: str) -> None:
        """Or one fight after another would carry it off through the night."""
        if (post := self._post) and not actor.dimension.hazards.against(post):
            actor.doing(Stage.RETURNING, post)
            with suppress(Failure):
                await walking.walk(actor, exactly(post), lambda: self._post is None)
        if self._post and actor.distance(self._post) > _DRAWN_OFF:
            actor.note("say", saying="drawn_off", place=actor.feet)
        self._post = None

    def _choose(self, actor: Actor) -> _Pastime | None:
        if turn_taking.served_nearby(actor):
            return _Pastime(_make_way, "")
        if self._post and actor.distance(self._post) > _DRAWN_OFF:
            return _Pastime(self._go_back, "")
        if self._staying and not actor.route and doors.overdue(actor):
            return _Pastime(_shut_doors_at_hand, "")
        if not (self.following or self._staying) and doors.overdue(actor, anew=True):
            return _Pastime(_shut_doors, "")
        for owner in filter(None, (self.following, *self.owners)):
            if following.gifts(actor, owner):
                return _Pastime(_take_gifts, owner)
        if self.following:
            # Some servers take a traveller off the player list.
            online = actor.tracks.online(self.following) or left_by_portal(actor, self.following)
            return _Pastime(following.follow, self.following) if online else None
        owner = next(filter(actor.tracks.online, self.owners), "")
        if owner and not self._staying and following.strayed(actor, owner):
            return _Pastime(following.rejoin, owner)
        return None


async def _make_way(actor: Actor, _: str) -> None:
    await turn_taking.make_way(actor)


async def _shut_doors(actor: Actor, _: str) -> None:
    await walking.shut_doors_behind(actor, anew=True)


async def _shut_doors_at_hand(actor: Actor, _: str) -> None:
    await walking.shut_doors_behind(actor, within=_A_STEP)


async def _take_gifts(actor: Actor, owner: str) -> None:
    actor.note("say", saying="taken", goals=goals_in(await following.accept(actor, owner, None)))

"""What the bot does when it has no task."""

from collections.abc import Coroutine, Sequence
from typing import Any

from aiplayer.agent.task import Outcome, Task, goals_in
from aiplayer.planning.actions import Follow, MoveNear
from aiplayer.skills import company, turns
from aiplayer.skills.actor import Actor


class Leisure:
    def __init__(self) -> None:
        self.owners: Sequence[str] = ()  # whom it keeps company
        self.following: str | None = None  # the player, whoever else may speak meanwhile
        self._staying = False  # it was told to stop, or sent somewhere, and does not walk back
        self._pastime: tuple[str, str] | None = None

    def after(self, task: Task) -> None:
        if not (task.goals or task.actions):
            return
        last = task.actions[-1] if task.actions and task.outcome is Outcome.DONE else None
        self._staying = task.outcome is Outcome.STOPPED or isinstance(last, MoveNear)
        if self._staying:
            self.following = None
        elif isinstance(last, Follow):
            self.following = task.receiver

    def stay(self) -> None:
        self.following, self._staying = None, True

    def pastime(self, actor: Actor) -> Coroutine[Any, Any, None] | None:
        self._pastime = self._choose(actor)
        if self._pastime is None:
            return None
        kind, owner = self._pastime
        if kind == "make way":
            return turns.make_way(actor)
        return {"gifts": _take_gifts, "follow": company.follow, "rejoin": company.rejoin}[kind](
            actor, owner
        )

    def outdated(self, actor: Actor) -> bool:
        """Whether the present pastime should give way."""
        kind = self._pastime[0] if self._pastime else None
        if kind == "follow":
            return self._choose(actor) != self._pastime
        return kind == "rejoin" and self._staying

    def _choose(self, actor: Actor) -> tuple[str, str] | None:
        if turns.served_nearby(actor):
            return "make way", ""
        for owner in filter(None, (self.following, *self.owners)):
            if company.gifts(actor, owner):
                return "gifts", owner
        if self.following:
            return ("follow", self.following) if actor.tracks.online(self.following) else None
        owner = next(filter(actor.tracks.online, self.owners), "")
        if owner and not self._staying and company.strayed(actor, owner):
            return "rejoin", owner
        return None


async def _take_gifts(actor: Actor, owner: str) -> None:
    actor.note("say", saying="taken", goals=goals_in(await company.accept(actor, owner, None)))

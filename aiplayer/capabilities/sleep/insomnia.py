"""Phantoms come for those who have not been to bed for three days. A moment in one is enough."""

from contextlib import suppress

from aiplayer.capabilities.sleep import beds
from aiplayer.capabilities.survival.reflexes import is_quiet
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.players.people import players
from aiplayer_world.state import DAY_TICKS
from aiplayer_world.ticks import MINUTE, SECOND

_SLEEPLESS_TICKS = 3 * DAY_TICKS
_OVERHEAD = 16  # blocks to the side; they appear within 10 of whom they come for


class Insomnia(Process):
    """It gets up at once, so the owner's night does not pass."""

    priority = Priority.COURTESY

    def __init__(self, actor: Actor) -> None:
        self._not_before = 0
        self._haunted = False

    def tick(self, actor: Actor, *, paused: bool) -> None:
        world = actor.world
        if world.vitals.sleeping:
            self._not_before = world.tick + _SLEEPLESS_TICKS
        elif world.tick % SECOND == 0 and world.tick >= self._not_before and not self._haunted:
            self._haunted = world.night and _has_phantoms(actor) and bool(beds.beds_at_hand(actor))

    def due(self, actor: Actor, task: Task | None) -> bool:
        return self._haunted and is_quiet(actor)

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return not self._haunted

    def stay(self) -> None:
        self._haunted = False

    async def run(self, actor: Actor, task: Task | None) -> None:
        """A reflex may break in, and it is then run again."""
        self._not_before = actor.world.tick + MINUTE
        with suppress(Failure):
            await beds.sleep_nearby(actor, lambda: actor.note("say", saying="napped"), lambda: True)
        self._haunted = False


def _has_phantoms(actor: Actor) -> bool:
    """Those over another player are that player's."""
    here = actor.world.motion.position
    people = [here, *(each.position for each in players(actor))]
    for mob in actor.world.entities.values():
        if mob.kind == "phantom":
            x, _, z = mob.origin
            gaps = [max(abs(x - place[0]), abs(z - place[2])) for place in people]
            if gaps[0] == min(gaps) < _OVERHEAD:
                return True
    return False

"""Noticing that a task has stopped getting anywhere, whatever the skill believes."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.stage import Trait
from aiplayer_world.ticks import MINUTE

_EVERY = 20  # ticks between looks
_PATCH = 4  # blocks; pacing about inside one patch, or between two, is not progress
_MOST_REMEMBERED = 5_000


class StallDetector:
    def __init__(self) -> None:
        self._seen: set[object] = set()
        self._idle = 0

    def stalled(self, actor: Actor) -> bool:
        """Call once a tick. True once a minute has shown no new place, dig or inventory."""
        self._idle = 0 if Trait.PATIENT in actor.stage.traits else self._idle + 1
        if self._idle % _EVERY:
            return False
        place = tuple(part // _PATCH for part in actor.world.motion.position)
        state = place, actor.connection.last_break, tuple(actor.inventory.window.slots)
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        if (key := hash(state)) not in self._seen:
            self._seen.add(key)
            self._idle = 0
        if self._idle < MINUTE:
            return False
        self._idle = 0
        return True

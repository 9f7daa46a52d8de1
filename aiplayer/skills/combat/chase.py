"""Where a run of fights began, to tell the owner when flights carry the bot far off."""

import math

from aiplayer.skills.actor import Actor
from aiplayer_world.ticks import MINUTE

_FAR_OFF = 64  # blocks
_WENT_ON = 8  # blocks further off, that it has gone of its own accord


class Chase:
    """A flight is not bent back towards the work: it would meet what it has shaken off."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._stake = actor.feet
        self._led = 0.0  # blocks from it, when the last fight ended
        self._holds_until = 0  # the tick
        self._told = False

    def fight_begins(self) -> None:
        actor = self._actor
        went_on = math.dist(actor.feet, self._stake) > self._led + _WENT_ON
        if went_on or actor.world.tick >= self._holds_until:
            self._stake, self._told = actor.feet, False

    def fight_has_ended(self) -> None:
        actor = self._actor
        self._led = math.dist(actor.feet, self._stake)
        self._holds_until = actor.world.tick + MINUTE
        if self._led > _FAR_OFF and not self._told:
            self._told = True
            actor.note("say", saying="chased_off", place=actor.feet)

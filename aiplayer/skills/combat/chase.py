"""Where a run of fights began, so that one flight after another does not carry the bot off."""

import math

from aiplayer.skills.actor import Actor
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_SLACK = 64  # blocks. In a small ring it would meet again what it has shaken off.
_PULL = 0.5  # for each block beyond. One more from a foe is worth 1, so a flight bends, not ends.
_WENT_ON = 8  # blocks further off, that it has gone of its own accord


class Tether:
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
        if self._led > _SLACK and not self._told:
            self._told = True
            actor.note("say", saying="chased_off", place=actor.feet)

    def pull(self, feet: Pos) -> float:
        """What a place loses, as one to run to."""
        return _PULL * max(0.0, math.dist(feet, self._stake) - _SLACK)

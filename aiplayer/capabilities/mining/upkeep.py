"""What a miner does between two stretches of work: rubble, light, and the way in from a cave."""

import math

from aiplayer.capabilities.mining import sealing, torches
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import clicks, junk, tool_choice
from aiplayer.skills.movement.crawling import is_crawling
from aiplayer_world.geometry import Pos

_CLEAR_OF_RUBBLE = 5  # blocks


class Upkeep:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._cleared_at: Pos | None = None  # where it last threw out rubble
        self._looked_from: Pos | None = None
        self._openings: list[Pos] = []
        self._due = False

    def is_due(self) -> bool:
        """Once it is, it stays so until `tend`: a trip that is called off asks twice."""
        tool_choice.check_pickaxe(self._actor)
        self._due = self._due or self._falls_due()
        return self._due

    def _falls_due(self) -> bool:
        actor = self._actor
        if is_crawling(actor):  # nothing spawns in so low a hole, and no cave opens into it
            return False
        if self._is_cluttered():
            return True
        if actor.feet == self._looked_from:
            return False
        self._looked_from = actor.feet
        if actor.grid.protection.caves.shunned:
            self._openings = sealing.openings(actor)
            if self._openings or torches.coal_at_hand(actor):
                return True
        return torches.torch_due(actor)

    async def tend(self) -> None:
        actor, self._due = self._actor, False
        tool_choice.check_pickaxe(actor)
        if self._is_cluttered():
            self._cleared_at = actor.feet
            await clicks.make_room(actor)
        if actor.grid.protection.caves.shunned:
            openings, self._openings = self._openings, []
            await sealing.seal(actor, openings or sealing.openings(actor))
            if torches.coal_at_hand(actor):
                await torches.take_coal(actor)
        if torches.torch_due(actor):
            await torches.light(actor)

    def _is_cluttered(self) -> bool:
        """What was thrown out may be picked up again, so it moves on before it throws more."""
        actor = self._actor
        if self._cleared_at and math.dist(self._cleared_at, actor.feet) < _CLEAR_OF_RUBBLE:
            return False
        return not actor.inventory.free_slots() and bool(junk.junk_slots(actor))

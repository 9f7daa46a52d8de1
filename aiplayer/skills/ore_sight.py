"""What the bot allows itself to know about ore, and noticing a server that hides or fakes it."""

from collections.abc import Collection

from aiplayer.skills.actor import Actor, Sight
from pathfinding.deposits import Deposit
from pathfinding.prospect import Prospect
from world.geometry import Pos

_FALSE_ORES_BELIEVED = 3


class OreSight:
    """For one kind of block. What is not an ore is never hidden, and is always known."""

    def __init__(self, actor: Actor, deposit: Deposit | None) -> None:
        self._actor = actor
        self._deposit = deposit
        self._ore = deposit is not None and not deposit.cast
        self._mask = actor.data.blocks.mask(deposit.blocks if deposit else ())

    @property
    def limited(self) -> bool:
        return self._ore and self._actor.habits.sight is Sight.VISIBLE

    @property
    def known(self) -> Collection[Pos] | None:
        """The only ore that may be used, or None if all in the chunk data may."""
        return self._actor.sightings.ores if self.limited else None

    def look(self, far: bool = False) -> bool:
        """Look around. True if that showed ore not seen before."""
        if not self.limited:
            return False
        sightings = self._actor.sightings
        before = len(sightings.ores)
        sightings.look(self._actor.world.motion.eye, self._mask, far)
        return len(sightings.ores) > before

    def weigh(self, found: Prospect) -> None:
        """Paper's anti-xray may show no buried ore at all."""
        everywhere = self._deposit and not self._deposit.mountains
        if self._ore and everywhere and found.site is None:
            self._abandon_scan()

    def proved_false(self) -> None:
        """A buried ore turned into plain rock as the tunnel came near."""
        if self._deposit:
            self._actor.habits.false_ores += 1
            if self._actor.habits.false_ores >= _FALSE_ORES_BELIEVED:
                self._abandon_scan()

    def _abandon_scan(self) -> None:
        habits = self._actor.habits
        if habits.sight is Sight.SCAN:
            habits.sight = Sight.VISIBLE
            for tell in habits.on_scan_abandoned:
                tell()

"""The scripted owner's flesh: hurt, healed and knocked about by the rules that bind any player."""

from aiplayer.sandbox.body.exposure import Exposure
from aiplayer.sandbox.body.health import Health
from aiplayer.sandbox.body.hunger import Hunger
from aiplayer.sandbox.body.item_use import ItemUse
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import MAX_AIR, MAX_HEALTH, Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.clock import ClientClock
from aiplayer.sandbox.referee.unseen import Unseen
from aiplayer_protocol.features import Features
from aiplayer_world.geometry import Vec
from aiplayer_world.physics import Controls, step

RESPAWN_TICKS = 20  # on the death screen


class OwnerBody:
    """Its place among the players of one level. It stays afloat, and does not eat or hit back."""

    stride: Vec = (0.0, 0.0, 0.0)

    def __init__(self, owner: Player, level: Level) -> None:
        self.level, self._owner = level, owner
        # With no client, all that it would be sent is dropped.
        seat = PlayerConnection(
            level,
            owner,
            Features.of(level.data.protocol),
            ClientClock(lambda: level.ticks, stamped=True),
            Unseen(level.terrain),
            send=lambda *_: None,
            kick=lambda _: None,
        )
        self._health = Health(seat, before_death=lambda: None)
        self._exposure = Exposure(seat, self._health, self, ItemUse(seat))
        self._dead_for = 0
        level.mobs.habitat.visitors.append(self._exposure)

    def withdraw(self) -> None:
        self.level.mobs.habitat.visitors.remove(self._exposure)

    def pushed(self, velocity: Vec, adds: bool) -> None:
        motion, (vx, vy, vz) = self._owner.motion, velocity
        kept = float(adds)
        motion.vx, motion.vy, motion.vz = (
            motion.vx * kept + vx,
            motion.vy * kept + vy,
            motion.vz * kept + vz,
        )

    def tick(self, *, steered: bool) -> None:
        """While a script has `steered` it, it neither falls nor is thrown."""
        owner, motion = self._owner, self._owner.motion
        if steered:
            motion.vx = motion.vy = motion.vz = self._health.fallen = 0.0
        elif owner.alive:
            old = motion.copy()
            keys = Controls(jump=motion.in_water)
            step(self.level.data, self.level.terrain, motion, keys, owner.levels)
            self._health.moved(old)
        self._health.tick(loaded=True)

    def revives(self) -> bool:
        """True in the tick in which it is whole again after a death."""
        owner = self._owner
        self._dead_for = 0 if owner.alive else self._dead_for + 1
        if self._dead_for < RESPAWN_TICKS:
            return False
        owner.health, owner.air, owner.hunger = MAX_HEALTH, MAX_AIR, Hunger()
        self._health.reset()
        return True

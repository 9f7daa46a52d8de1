"""A player under attack: blows, arrows and blasts become damage and knockback."""

import math
from typing import Protocol

from aiplayer.sandbox.body import shield
from aiplayer.sandbox.body.damage import by_difficulty, knocked
from aiplayer.sandbox.body.effects import Dose, give
from aiplayer.sandbox.body.health import Health
from aiplayer.sandbox.body.item_use import ItemUse
from aiplayer.sandbox.mobs import blast
from aiplayer.sandbox.mobs.mob import RESTING, Mob
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import as_received, velocity, xyz
from aiplayer_world.geometry import Vec

EARSHOT = 64

_BANG = {"data": {"soundName": "minecraft:entity.generic.explode", "fixedRange": None}}


class Mover(Protocol):
    @property
    def stride(self) -> Vec: ...

    def pushed(self, velocity: Vec, adds: bool) -> None: ...


class Exposure:
    def __init__(
        self, seat: PlayerConnection, health: Health, movement: Mover, using: ItemUse
    ) -> None:
        self.player = seat.player
        self._seat = seat
        self._health = health
        self._movement = movement
        self._using = using

    @property
    def stride(self) -> Vec:
        return self._movement.stride

    def afflict(self, effect: str, ticks: int) -> None:
        if self.player.alive:
            give(self.player, Dose(effect, ticks))

    def ignite(self, ticks: int) -> None:
        self._health.ignite(ticks)

    def struck(
        self, amount: float, cause: str, by: Mob | Player, along: Vec, source: Vec | None = None
    ) -> bool:
        seat = self._seat
        fresh = not self._health.cooldown.up(seat.level.ticks)
        hurt = self._hit(
            amount, cause, by, source or (by if isinstance(by, Mob) else by.motion).position
        )
        if hurt and fresh and self.player.alive:
            # Vanilla's server knows how fast a player falls, but not how fast they walk.
            motion = self.player.motion
            before = RESTING if motion.on_ground else (0.0, motion.vy, 0.0)
            speed = knocked(before, motion.on_ground, along)
            sent = velocity(speed, seat.features)
            seat.send("entity_velocity", {"entityId": self.player.id, "velocity": sent})
            self._movement.pushed(as_received(speed, seat.features), adds=False)
        return hurt

    def blasted(self, middle: Vec, power: float, by: Mob | None) -> None:
        seat, level, motion = self._seat, self._seat.level, self.player.motion
        away = math.dist(middle, motion.position)
        if away > EARSHOT:
            return
        force = blast.impact(level.terrain, middle, power, motion.position, motion.box)
        if away < 2 * power:
            cause = "explosion.player" if by else "badRespawnPoint"
            self._hit(blast.damage(force, power), cause, by, middle)
        shove = blast.shove(middle, motion.eye, force)
        seat.send(
            "explosion",
            {
                **xyz(middle),
                "center": xyz(middle),
                "radius": power,
                "playerKnockback": xyz(shove) if force else None,
                **{f"playerMotion{axis.upper()}": part for axis, part in xyz(shove).items()},
                "explosionParticle": {"type": "explosion_emitter"},
                "sound": _BANG,
                "affectedBlockOffsets": [],
                "blockCount": 0,
                "blockParticles": [],
            },
        )
        if force:
            self._movement.pushed(shove, adds=True)

    def _hit(self, amount: float, cause: str, by: Mob | Player | None, source: Vec) -> bool:
        seat, cooldown = self._seat, self._health.cooldown
        mob = None if isinstance(by, Player) else by
        if mob is by:
            amount = by_difficulty(amount, seat.level.settings.difficulty)
        if shield.blocks(seat, self._using, amount, cause, source, mob):
            cooldown.lets_through(0, seat.level.ticks)
            return False
        counts = not cooldown.up(seat.level.ticks) or amount > cooldown.last
        self._health.hurt(amount, cause, by)
        return counts and amount > 0

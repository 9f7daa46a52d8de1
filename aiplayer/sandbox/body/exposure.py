"""A player as mobs meet them: blows, arrows and blasts become damage and knockback."""

import math

from aiplayer.sandbox.body.damage import by_difficulty, knocked
from aiplayer.sandbox.body.health import Health
from aiplayer.sandbox.mobs import blast
from aiplayer.sandbox.mobs.mob import RESTING, Mob
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.movement import Movement
from aiplayer.sandbox.view.fields import as_received, velocity, xyz
from aiplayer_world.geometry import Vec

EARSHOT = 64

_BANG = {"data": {"soundName": "minecraft:entity.generic.explode", "fixedRange": None}}


class Exposure:
    def __init__(self, seat: PlayerConnection, health: Health, movement: Movement) -> None:
        self.player = seat.player
        self._seat = seat
        self._health = health
        self._movement = movement

    def struck(self, amount: float, cause: str, by: Mob, along: Vec) -> None:
        seat = self._seat
        fresh = not self._health.shield.up(seat.level.ticks)
        self._health.hurt(by_difficulty(amount, seat.level.settings.difficulty), cause, by)
        if fresh and self.player.alive:
            # Vanilla's server knows how fast a player falls, but not how fast they walk.
            motion = self.player.motion
            before = RESTING if motion.on_ground else (0.0, motion.vy, 0.0)
            speed = knocked(before, motion.on_ground, along)
            sent = velocity(speed, seat.features)
            seat.send("entity_velocity", {"entityId": self.player.id, "velocity": sent})
            self._movement.pushed(as_received(speed, seat.features), adds=False)

    def blasted(self, middle: Vec, power: float, by: Mob | None) -> None:
        seat, level, motion = self._seat, self._seat.level, self.player.motion
        away = math.dist(middle, motion.position)
        if away > EARSHOT:
            return
        force = blast.impact(level.terrain, middle, power, motion.position, motion.box)
        if away < 2 * power:
            amount = by_difficulty(blast.damage(force, power), level.settings.difficulty)
            self._health.hurt(amount, "explosion.player" if by else "badRespawnPoint", by)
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

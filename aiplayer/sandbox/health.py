"""What hurts a player, what heals them, and their death."""

import math
from collections.abc import Callable

from aiplayer.sandbox.boxes import cells, grown
from aiplayer.sandbox.fields import metadata
from aiplayer.sandbox.opacity import opaque
from aiplayer.sandbox.player import MAX_AIR, MAX_HEALTH
from aiplayer.sandbox.seat import Seat
from world.gamedata import WATER
from world.geometry import Vec, block_at
from world.physics import eyes_in_water

SAFE_FALL = 3
SHIELD_TICKS = 10  # After a hit, only a harder one counts, and only by the difference.
FREEZING_TICKS = 140
CATCH_FIRE_TICKS = 20

_LANDING = {"hay_block": 0.2, "honey_block": 0.2, "slime_block": 0.0}
_CAMPFIRES = {"campfire": 1, "soul_campfire": 2}
_BREAKS_FALL = frozenset(("cobweb", "powder_snow", "sweet_berry_bush"))
_FLAGS_KEY, _AIR_KEY = 0, 1


class Health:
    def __init__(self, seat: Seat, before_death: Callable[[], None]) -> None:
        self._seat = seat
        self._player = seat.player
        self._terrain = seat.level.terrain
        self._before_death = before_death
        self._opaque = opaque(self._terrain.blocks)
        self._climbable = seat.level.data.block_tags["climbable"]
        blocks = self._terrain.blocks
        self._harmless = (blocks.air, blocks.state("sweet_berry_bush", age="0"))
        self.reset()

    def reset(self) -> None:
        """Forgets all that a new body does not carry over."""
        self.fallen = 0.0
        self._burning = self._in_fire = self._cold = self._shield = 0
        self._last_hit = self._stride = 0.0
        self._shown_health: float | None = None
        self._shown_air, self._shown_burning = MAX_AIR, False

    def tick(self, loaded: bool) -> None:
        player = self._player
        self._shield = max(0, self._shield - 1)
        if loaded and player.alive and player.mortal:
            self._heal()
            self._breathe()
            self._suffer()
        self._show()

    def moved(self, old: Vec) -> None:
        motion = self._player.motion
        self._stride = max(abs(motion.x - old[0]), abs(motion.z - old[2]))
        self.fallen += max(0.0, old[1] - motion.y)
        if not self.fallen:
            return
        if self._fall_is_broken():
            self.fallen = 0.0
        elif motion.on_ground:
            damage = math.ceil((self.fallen - SAFE_FALL - 1e-6) * _LANDING.get(self._floor(), 1))
            self.fallen = 0.0
            self.hurt(damage, "fall")

    def hurt(self, amount: float, cause: str) -> None:
        player = self._player
        if amount <= 0 or not player.alive or not player.mortal:
            return
        taken = amount - self._last_hit if self._shield else amount
        if taken <= 0:
            return
        self._last_hit, self._shield = amount, self._shield or SHIELD_TICKS
        taken = min(taken, player.health)
        player.damage += taken
        player.health -= taken
        if not player.alive:
            self.die(cause)

    def die(self, cause: str) -> None:
        seat, player = self._seat, self._player
        player.health = 0.0
        player.deaths += 1
        self._before_death()
        for stack in player.backpack.clear():
            seat.level.drops.scatter(player, stack)
        message = {"translate": f"death.attack.{cause}", "with": [{"text": player.name}]}
        seat.send("death_combat_event", {"playerId": player.id, "message": seat.text(message)})

    def _floor(self) -> str:
        motion = self._player.motion
        x, _, z = block_at(motion.position)
        x, z = motion.support or (x, z)
        return self._terrain.name((x, math.floor(motion.y - 0.2), z))

    def _touching(self) -> set[str]:
        """The blocks that the body is in. Whatever holds water counts as water."""
        blocks, box = self._terrain.blocks, grown(self._player.motion.box, -0.001, -0.001)
        states = {self._terrain.get(*pos) for pos in cells(box)}
        return {
            "water" if blocks.fluid[state] == WATER else blocks.name(state)
            for state in states
            if state not in self._harmless
        }

    def _fall_is_broken(self) -> bool:
        touching = self._touching()
        feet = self._terrain.name(block_at(self._player.motion.position))
        return "water" in touching or bool(touching & _BREAKS_FALL) or feet in self._climbable

    def _heal(self) -> None:
        level, player = self._seat.level, self._player
        period = 20 if level.settings.difficulty == "peaceful" else 80
        if player.health < MAX_HEALTH and level.ticks % period == 0:
            player.health = min(player.health + 1, MAX_HEALTH)

    def _breathe(self) -> None:
        player = self._player
        if eyes_in_water(self._terrain, player.motion):
            player.air -= 1
            if player.air <= -20:
                player.air = 0
                self.hurt(2, "drown")
        else:
            player.air = min(player.air + 4, MAX_AIR)
        head = self._terrain.get(*block_at(player.motion.eye))
        if self._opaque[head] and head != self._terrain.blocks.unloaded:
            self.hurt(1, "inWall")

    def _suffer(self) -> None:
        motion, touching = self._player.motion, self._touching()
        self._burn(touching)
        self._freeze(touching)
        self._stand_in_campfire()
        if "cactus" in touching:
            self.hurt(1, "cactus")
        if "sweet_berry_bush" in touching and self._stride >= 0.003:
            self.hurt(1, "sweetBerryBush")
        self._stride = 0.0
        if self._floor() == "magma_block" and motion.on_ground and not self._player.sneaking:
            self.hurt(1, "hotFloor")
        if motion.y < self._terrain.min_y - 64:
            self.hurt(4, "outOfWorld")

    def _burn(self, touching: set[str]) -> None:
        flame = 2 if "soul_fire" in touching else 1 if "fire" in touching else 0
        self._in_fire = self._in_fire + 1 if flame else 0
        self.hurt(flame, "inFire")
        if "lava" in touching:
            self._burning = 300
            self.fallen /= 2
            self.hurt(4, "lava")
        elif "water" in touching or "powder_snow" in touching:
            self._burning = 0
        elif self._in_fire >= CATCH_FIRE_TICKS:
            self._burning = max(self._burning, 160)
        elif self._burning:
            if self._burning % 20 == 0:
                self.hurt(1, "onFire")
            self._burning -= 1

    def _stand_in_campfire(self) -> None:
        blocks, feet = self._terrain.blocks, block_at(self._player.motion.position)
        harm = _CAMPFIRES.get(self._terrain.name(feet))
        if harm and blocks.properties(self._terrain.get(*feet))["lit"] == "true":
            self.hurt(harm, "inFire")

    def _freeze(self, touching: set[str]) -> None:
        change = 1 if "powder_snow" in touching else -2
        self._cold = max(0, min(self._cold + change, FREEZING_TICKS))
        if self._cold == FREEZING_TICKS and self._seat.level.ticks % 40 == 0:
            self.hurt(1, "freeze")

    def _show(self) -> None:
        seat, player = self._seat, self._player
        if player.health != self._shown_health:
            self._shown_health = player.health
            seat.send("update_health", {"health": player.health, "food": 20, "foodSaturation": 5.0})
        if player.air != self._shown_air:
            self._shown_air = player.air
            seat.send("entity_metadata", metadata(player.id, _AIR_KEY, "int", player.air))
        if bool(self._burning) != self._shown_burning:
            self._shown_burning = bool(self._burning)
            flags = int(self._shown_burning)
            seat.send("entity_metadata", metadata(player.id, _FLAGS_KEY, "byte", flags))

"""What hurts a player, what heals them, and their death."""

import math
from collections.abc import Callable
from typing import Any

from aiplayer.sandbox.body.armour import absorb, let_through_by_enchantments
from aiplayer.sandbox.body.damage import CAUSES, HurtCooldown
from aiplayer.sandbox.body.effects import Effects
from aiplayer.sandbox.body.hunger import MAX_FOOD
from aiplayer.sandbox.boxes import cells, grown
from aiplayer.sandbox.experience.points import Experience
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.player import MAX_AIR, MAX_HEALTH, Player, Wound
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import damage_event, metadata
from aiplayer_world.contact import breathes_bubbles, cell_underfoot, on_climbable
from aiplayer_world.exhaustion import exertion
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import block_at
from aiplayer_world.opacity import opaque
from aiplayer_world.physics import Motion, eyes_in_water

SAFE_FALL = 3
FREEZING_TICKS = 140
CATCH_FIRE_TICKS = 20

_LANDING = {"hay_block": 0.2, "honey_block": 0.2, "slime_block": 0.0}
_CAMPFIRES = {"campfire": 1, "soul_campfire": 2}
_FIERY = ("lava", "inFire", "onFire", "hotFloor")
_IRRESISTIBLE = ("starve", "outOfWorld")
_BREAKS_FALL = frozenset(("cobweb", "powder_snow", "sweet_berry_bush"))


class Health:
    def __init__(self, seat: PlayerConnection, before_death: Callable[[], None]) -> None:
        self.on_hurt: Callable[[], None] = lambda: None
        self.effects = Effects(seat)
        self._seat = seat
        self._player = seat.player
        self._terrain = seat.level.terrain
        self._before_death = before_death
        self._opaque = opaque(self._terrain.blocks).tobytes()
        blocks = self._terrain.blocks
        self._harmless = (blocks.air, blocks.state("sweet_berry_bush", age="0"))
        self._touched: tuple[object, set[str]] = None, set()  # where and when, and what
        self.reset()

    def reset(self) -> None:
        """Forgets all that a new body does not carry over."""
        self.fallen = 0.0
        self._burning = self._in_fire = self._cold = 0
        self._stride = 0.0
        self.cooldown = HurtCooldown()
        self._shown_vitals: tuple[float, int, bool] | None = None
        self._shown_air, self._shown_burning = MAX_AIR, False

    def change_level(self) -> None:
        self._terrain = self._seat.level.terrain
        self._touched, self._shown_vitals = (None, set()), None

    def tick(self, loaded: bool) -> None:
        player = self._player
        resting = player.asleep_since is not None or not player.alive
        player.awake_ticks = 0 if resting else player.awake_ticks + 1
        if loaded and player.alive and player.mortal:
            self._digest()
            self._breathe()
            self._suffer()
        self.effects.show()
        self._show()

    def moved(self, old: Motion) -> None:
        motion = self._player.motion
        self._stride = max(abs(motion.x - old.x), abs(motion.z - old.z))
        self._player.hunger.exhaust(exertion(old, motion, self._player.sprinting))
        self.fallen += max(0.0, old.y - motion.y)
        if not self.fallen:
            return
        if self._fall_is_broken():
            self.fallen = 0.0
        elif motion.on_ground:
            excess = self.fallen - SAFE_FALL - self._player.levels.get("jump_boost", 0)
            damage = math.ceil((excess - 1e-6) * _LANDING.get(self._floor(), 1))
            self.fallen = 0.0
            self.hurt(damage, "fall")

    def hurt(self, amount: float, cause: str, by: Mob | Player | None = None) -> None:
        seat, player, level = self._seat, self._player, self._seat.level
        if amount <= 0 or not player.present or not player.mortal:
            return
        if cause in _FIERY and "fire_resistance" in player.effects:
            return
        if not self.cooldown.up(level.ticks):
            wound = player.wound = Wound(level.ticks, cause, by.id if by else None)
            seat.send("damage_event", damage_event(player.id, cause, wound.by))
        taken = self.cooldown.lets_through(amount, level.ticks)
        if not taken:
            return
        if CAUSES[cause].armoured:
            taken = absorb(level.data, player.backpack, taken)
        if cause not in _IRRESISTIBLE:
            taken *= max(0.0, 1 - 0.2 * player.levels.get("resistance", 0))
        taken *= let_through_by_enchantments(player.backpack, cause)
        player.hunger.exhaust(CAUSES[cause].exhaustion)
        taken = min(taken, player.health)
        player.damage += taken
        player.health -= taken
        if player.alive:
            self.on_hurt()
        else:
            self.die(cause, by)

    def ignite(self, ticks: int) -> None:
        self._burning = max(self._burning, ticks)

    def die(self, cause: str, by: Mob | Player | None = None) -> None:
        seat, player = self._seat, self._player
        self.on_hurt()
        player.health = 0.0
        player.deaths += 1
        player.effects.clear()
        self._before_death()
        for stack in player.backpack.clear():
            if not stack.enchantment("vanishing_curse"):
                seat.level.drops.scatter(player, stack)
        seat.level.drops.orbs.award(player.motion.position, player.experience.dropped_at_death)
        player.experience = Experience()
        message = seat.text(_obituary(player.name, cause, by))
        seat.send("death_combat_event", {"playerId": player.id, "message": message})
        seat.send("system_chat", {"content": message, "isActionBar": False})

    def _floor(self) -> str:
        return self._terrain.name(cell_underfoot(self._player.motion))

    def _touching(self) -> set[str]:
        """The blocks that the body is in. Whatever holds water counts as water."""
        terrain, box = self._terrain, self._player.motion.box
        if self._touched[0] != (box, terrain.revision):
            blocks, get = terrain.blocks, terrain.get
            states = {get(x, y, z) for x, y, z in cells(grown(box, -0.001, -0.001))}
            names = {
                "water" if blocks.fluid[state] == WATER else blocks.name(state)
                for state in states.difference(self._harmless)
            }
            self._touched = (box, terrain.revision), names
        return self._touched[1]

    def _fall_is_broken(self) -> bool:
        if self._player.effects.keys() & {"slow_falling", "levitation"}:
            return True
        touching = self._touching()
        climbing = on_climbable(self._seat.level.data, self._terrain, self._player.motion)
        return "water" in touching or bool(touching & _BREAKS_FALL) or climbing

    def _digest(self) -> None:
        level, player, hunger = self._seat.level, self._player, self._player.hunger
        difficulty = level.settings.difficulty
        if difficulty == "peaceful" and level.ticks % 10 == 0:
            hunger.food = min(hunger.food + 1, MAX_FOOD)
            player.health = min(player.health + (level.ticks % 20 == 0), MAX_HEALTH)
        self._adjust(hunger.tick(difficulty, player.health, player.health < MAX_HEALTH), "starve")
        for change, cause in self.effects.tick():
            self._adjust(change, cause)

    def _adjust(self, change: float, cause: str) -> None:
        if change < 0:
            self.hurt(-change, cause)
        elif change and self._player.alive:
            self._player.health = min(self._player.health + change, MAX_HEALTH)

    def _breathe(self) -> None:
        player = self._player
        gills = player.effects.keys() & {"water_breathing", "conduit_power"}
        bubbles = breathes_bubbles(self._terrain, player.motion)
        if eyes_in_water(self._terrain, player.motion) and not (gills or bubbles):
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
        if touching or self._burning or self._in_fire or self._cold:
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
        self.hurt(self._terrain.border.damage(motion.x, motion.z), "outsideBorder")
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
        feet = block_at(self._player.motion.position)
        harm = _CAMPFIRES.get(self._terrain.name(feet))
        if harm and self._terrain.properties(feet)["lit"] == "true":
            self.hurt(harm, "inFire")

    def _freeze(self, touching: set[str]) -> None:
        change = 1 if "powder_snow" in touching else -2
        self._cold = max(0, min(self._cold + change, FREEZING_TICKS))
        if self._cold == FREEZING_TICKS and self._seat.level.ticks % 40 == 0:
            self.hurt(1, "freeze")

    def _show(self) -> None:
        seat, player = self._seat, self._player
        data, hunger = seat.level.data, player.hunger
        # As in vanilla, a change of saturation alone is told only when it runs out or comes back.
        if (vitals := (player.health, hunger.food, hunger.saturation > 0)) != self._shown_vitals:
            self._shown_vitals = vitals
            bars = {"health": player.health, "food": hunger.food}
            seat.send("update_health", {**bars, "foodSaturation": hunger.saturation})
        if player.air != self._shown_air:
            self._shown_air = player.air
            air = "int", player.air
            seat.send("entity_metadata", metadata(data, player.id, "player", air_supply=air))
        if bool(self._burning) != self._shown_burning:
            self._shown_burning = bool(self._burning)
            flags = "byte", int(self._shown_burning)
            seat.send("entity_metadata", metadata(data, player.id, "player", shared_flags=flags))


def _obituary(name: str, cause: str, by: Mob | Player | None) -> dict[str, Any]:
    parties = [{"text": name}]
    if isinstance(by, Player):
        parties.append({"text": by.name})
    elif by:
        parties.append(
            {"text": by.name} if by.name else {"translate": f"entity.minecraft.{by.kind}"}
        )
    elif cause == "badRespawnPoint":
        cause += ".message"
        parties.append({"translate": "death.attack.badRespawnPoint.link"})
    return {"translate": f"death.attack.{cause}", "with": parties}

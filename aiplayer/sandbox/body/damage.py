"""The arithmetic of a hit, for players and mobs alike."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from aiplayer_world.geometry import Vec

COOLDOWN_TICKS = 10
KNOCKBACK = 0.4


class Cause(NamedTuple):
    damage_type: str
    armoured: bool  # Armour lessens it, and wears.
    exhaustion: float


# By the key of the death message.
CAUSES = {
    "mob": Cause("mob_attack", True, 0.1),
    "player": Cause("player_attack", True, 0.1),
    "arrow": Cause("arrow", True, 0.1),
    "explosion.player": Cause("player_explosion", True, 0.1),
    "badRespawnPoint": Cause("bad_respawn_point", True, 0.1),
    "lava": Cause("lava", True, 0.1),
    "inFire": Cause("in_fire", True, 0.1),
    "hotFloor": Cause("hot_floor", True, 0.1),
    "cactus": Cause("cactus", True, 0.1),
    "sweetBerryBush": Cause("sweet_berry_bush", True, 0.1),
    "onFire": Cause("on_fire", False, 0.0),
    "fall": Cause("fall", False, 0.0),
    "drown": Cause("drown", False, 0.0),
    "inWall": Cause("in_wall", False, 0.0),
    "freeze": Cause("freeze", False, 0.0),
    "starve": Cause("starve", False, 0.0),
    "magic": Cause("magic", False, 0.0),
    "outOfWorld": Cause("out_of_world", False, 0.0),
    "outsideBorder": Cause("outside_border", False, 0.0),
    "sonic_boom": Cause("sonic_boom", False, 0.0),
    "wither": Cause("wither", False, 0.0),
    "trident": Cause("trident", True, 0.1),
    "indirectMagic": Cause("indirect_magic", False, 0.0),
}


@dataclass(slots=True)
class HurtCooldown:
    """For half a second after a hit only a harder one counts, and only by the difference."""

    until: int = 0
    last: float = 0.0

    def up(self, now: int) -> bool:
        return now < self.until

    def lets_through(self, amount: float, now: int) -> float:
        if not self.up(now):
            self.until, self.last = now + COOLDOWN_TICKS, 0.0
        taken, self.last = amount - self.last, max(amount, self.last)
        return max(taken, 0.0)


def by_difficulty(amount: float, difficulty: str) -> float:
    """What a mob's hit or a blast does to a player."""
    scaled = {"peaceful": 0.0, "easy": min(amount / 2 + 1, amount), "hard": amount * 1.5}
    return scaled.get(difficulty, amount)


def after_armour(amount: float, points: float, toughness: float = 0.0) -> float:
    effective = max(points / 5, min(points - amount / (2 + toughness / 4), 20))
    return amount * (1 - effective / 25)


def knocked(speed: Vec, on_ground: bool, along: Vec, strength: float = KNOCKBACK) -> Vec:
    """The velocity after a blow in the direction `along`, of which only the level part counts."""
    scale = strength / (math.hypot(along[0], along[2]) or 1)
    lift = min(0.4, speed[1] / 2 + strength) if on_ground else speed[1]
    return speed[0] / 2 + along[0] * scale, lift, speed[2] / 2 + along[2] * scale

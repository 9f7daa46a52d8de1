"""What any mob does when left alone: stroll and flee."""

import math
from collections.abc import Callable
from typing import Protocol

from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.grazing import Grazing
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor, towards
from aiplayer.sandbox.mobs.mob import Mob, Stride, move
from aiplayer.sandbox.mobs.projectiles import Field, Projectile
from aiplayer.sandbox.mobs.spawning.rules import SpawnRules
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos, Vec, angles, block_at, foot_of

STROLL_RANGE = 32  # As in vanilla, a mob further from every player stands still.
PANIC_TICKS = 40

_STROLL_TICKS, _GRAZE_TICKS = 120, 1000  # on average, between two
_STUCK_TICKS = 60
_STROLL_CELLS, _SEEK_CELLS = 16, 64
_SEEK_TRIES, _SEEK_RANGE = 10, 10


class Surroundings(Field, Protocol):
    """The other mobs, and what a mind can do among them."""

    data: GameData
    minds: dict[int, "Mind"]
    awake: dict[int, Mob]
    rules: SpawnRules
    grazing: Grazing

    def summon(self, birth: Birth) -> Mob: ...

    def wake(self, mob: Mob) -> None: ...

    def launch(self, projectile: Projectile) -> None: ...

    def detonate(self, creeper: Mob) -> None: ...


class Mind:
    """An animal's. Each tick `think` says how the body should move."""

    def __init__(self, mob: Mob, habitat: Habitat, around: Surroundings) -> None:
        self.mob = mob
        self.near_at = habitat.ticks  # when a player was last within the range for strolling
        self._habitat = habitat
        self._around = around
        self._rng = habitat.rng
        self._way: list[Pos] = []
        self._pace = 1.0
        self._stuck_at = 0
        self._panic_until = 0
        self._stroll_at, self._graze_at = self._later(_STROLL_TICKS), self._later(_GRAZE_TICKS)

    def provoke(self, by: Visitor | None) -> None:
        if self.mob.species.panic:
            self._way, self._panic_until = [], self._habitat.ticks + PANIC_TICKS

    def dodges(self, cause: str) -> bool:
        """Whether it gets out of the way of such a hit, or is proof against it."""
        return False

    def move(self, stride: Stride | None) -> float:
        """One tick of the body. Returns the height of a fall that has just ended."""
        return move(self._habitat.terrain, self.mob, stride)

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if self._way:
            return self._walk()
        if now < self._panic_until:
            self._roam(5, mob.species.panic)
            return None
        if now >= self._stroll_at:
            if now == self._stroll_at and now - self.near_at < 100:
                self._roam(10, mob.species.stroll)
            self._stroll_at = self._later(_STROLL_TICKS)
        if now >= self._graze_at:
            self._graze_at = self._later(_GRAZE_TICKS)
            self._graze()
        if not self._way:
            mob.idle_until = min(self._stroll_at, self._graze_at)
        return None

    def _later(self, mean_ticks: int) -> int:
        """When something happens next that has the same small chance in every tick."""
        return self._habitat.ticks + 1 + int(self._rng.expovariate(1 / mean_ticks))

    def _graze(self) -> None:
        """Now and then, whatever else it does when it stands about."""

    def _roam(self, radius: int, pace: float) -> None:
        self._head_for(self._somewhere(radius), pace, _STROLL_CELLS)

    def _seek(self, suits: Callable[[Pos], bool], heights: tuple[int, int]) -> None:
        """Heads for the first that suits of some places nearby."""
        for _ in range(_SEEK_TRIES):
            x, y, z = self._somewhere(_SEEK_RANGE)
            if suits(pos := (x, y + self._rng.randint(*heights), z)):
                self._head_for(pos, 1.0, _SEEK_CELLS)
                return

    def _somewhere(self, radius: int) -> Pos:
        x, y, z = block_at(self.mob.position)
        return x + self._rng.randint(-radius, radius), y, z + self._rng.randint(-radius, radius)

    def _head_for(self, goal: Pos, pace: float, most_cells: int) -> None:
        x, y, z = self.mob.position
        start, height = block_at((x, y + 0.5, z)), math.ceil(self.mob.height)
        self._way = self._habitat.paths.find(start, goal, height, most_cells)
        self._pace, self._stuck_at = pace, self._habitat.ticks + _STUCK_TICKS

    def _walk(self) -> Stride:
        mob, now, spot = self.mob, self._habitat.ticks, foot_of(self._way[-1])
        dx, dy, dz = towards(mob.position, spot)
        near = max(mob.width / 2, 0.45)
        if max(abs(dx), abs(dz)) < near and (abs(dy) < 1 or mob.fluid):
            self._way.pop()
            self._stuck_at = now + _STUCK_TICKS
        elif now > self._stuck_at:
            self._way = []
        jump = dy > 0.6 and dx * dx + dz * dz < max(1.0, mob.width) + mob.width / 2
        return self._stride(spot, jump)

    def _stride(self, spot: Vec, jump: bool = False) -> Stride:
        mob = self.mob
        dx, _, dz = towards(mob.position, spot)
        far = math.hypot(dx, dz) or 1
        mob.yaw = angles(mob.position, spot)[0]
        speed = mob.species.speed * self._pace * (1.5 if mob.baby and mob.species.monster else 1)
        return Stride(dx / far, dz / far, speed, jump)


def turned(yaw: float, wanted: float, most: float) -> float:
    return yaw + max(-most, min((wanted - yaw + 180) % 360 - 180, most))

"""What mobs do of their own accord: stroll, flee, graze, and hunt players."""

import math
from typing import Protocol

from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor, in_sight, towards
from aiplayer.sandbox.mobs.mob import Mob, Stride
from aiplayer.sandbox.mobs.paths import FLOOR
from aiplayer.sandbox.mobs.projectiles import Projectile, skeleton_arrow
from aiplayer_world.geometry import Pos, Vec, angles, block_at, foot_of

STROLL_RANGE = 32  # As in vanilla, a mob further from every player stands still.
PANIC_TICKS = 40
BLOW_TICKS = 20
MELEE_REACH = math.sqrt(2.04) - 0.6  # beyond its own box, sideways only
BOW_RANGE = 15
DRAW_TICKS = 20
FUSE_TICKS = 30

_STROLL_TICKS, _GRAZE_TICKS, _SEARCH_TICKS = 120, 1000, 10  # on average, between two
_STUCK_TICKS = 60
_BESIDE = 2  # blocks from a mate
_LOOK_TICKS = 4  # between two checks of the line of sight to a target
_MEMORY_TICKS, _GRUDGE_TICKS = 60, 300
_STROLL_CELLS, _CHASE_CELLS = 16, 256


class Weapons(Protocol):
    def launch(self, projectile: Projectile) -> None: ...

    def detonate(self, creeper: Mob) -> None: ...


class Mind:
    """An animal's. Each tick `think` says how the body should move."""

    def __init__(self, mob: Mob, habitat: Habitat, weapons: Weapons) -> None:
        self.mob = mob
        self.near_at = habitat.ticks  # when a player was last within the range for strolling
        self._habitat = habitat
        self._weapons = weapons
        self._rng = habitat.rng
        self._way: list[Pos] = []
        self._pace = 1.0
        self._stuck_at = 0
        self._panic_until = 0
        self._stroll_at, self._graze_at = self._later(_STROLL_TICKS), self._later(_GRAZE_TICKS)

    def provoke(self, by: Visitor | None) -> None:
        if self.mob.species.panic:
            self._way, self._panic_until = [], self._habitat.ticks + PANIC_TICKS

    def think(self) -> Stride | None:
        mob, now = self.mob, self._habitat.ticks
        if self._way:
            return self._walk()
        if now < self._panic_until:
            self._roam(5, mob.species.panic)
            return None
        if mob.mate:
            if math.dist(mob.position, mob.mate.position) > _BESIDE:
                self._head_for(block_at(mob.mate.position), 1.0, _STROLL_CELLS)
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
        terrain = self._habitat.terrain
        x, y, z = block_at(self.mob.position)
        if self.mob.sheared and terrain.name((x, y - 1, z)) == "grass_block":
            terrain.set(x, y - 1, z, terrain.blocks.state("dirt"))
            self.mob.sheared = False

    def _roam(self, radius: int, pace: float) -> None:
        self._head_for(self._somewhere(radius), pace, _STROLL_CELLS)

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
        speed = mob.species.speed * self._pace * (1.5 if mob.baby and mob.species.undead else 1)
        return Stride(dx / far, dz / far, speed, jump)


class Hunter(Mind):
    """Goes for a player whom it sees or who has hit it, and strikes from close by."""

    def __init__(self, mob: Mob, habitat: Habitat, weapons: Weapons) -> None:
        super().__init__(mob, habitat, weapons)
        self._target: Visitor | None = None
        self._sees = False
        self._seen_at = self._ready_at = self._rethink_at = 0
        self._search_at = self._later(_SEARCH_TICKS)
        self._memory = _MEMORY_TICKS
        self._goal: Pos | None = None

    def provoke(self, by: Visitor | None) -> None:
        if by:
            self._target, self._seen_at, self._memory = by, self._habitat.ticks, _GRUDGE_TICKS

    def think(self) -> Stride | None:
        if self._target:
            self._keep_watch(self._target)
        elif self._habitat.ticks >= self._search_at:
            self._search_at = self._later(_SEARCH_TICKS)
            self._look_for_prey()
        self.mob.aggressive = self._target is not None
        if self._target:
            return self._attack(self._target)
        stride = super().think()
        self.mob.idle_until = min(self.mob.idle_until, self._search_at)
        return stride

    def _look_for_prey(self) -> None:
        for prey in self._habitat.prey():
            reach = self.mob.species.follow_range * (0.8 if prey.player.sneaking else 1)
            if self._gap(prey) <= reach and self._can_see(prey) and self._in_the_mood():
                self._target, self._sees = prey, True
                self._seen_at, self._memory = self._habitat.ticks, _MEMORY_TICKS

    def _in_the_mood(self) -> bool:
        return self.mob.species.monster

    def _keep_watch(self, prey: Visitor) -> None:
        now = self._habitat.ticks
        if (now + self.mob.id) % _LOOK_TICKS == 0:
            self._sees = self._can_see(prey)
        if self._sees:
            self._seen_at = now
        lost = now - self._seen_at > self._memory or self._gap(prey) > self.mob.species.follow_range
        if lost or prey not in self._habitat.prey():
            self._target, self._goal, self._way, self._sees = None, None, [], False

    def _gap(self, prey: Visitor) -> float:
        return math.dist(self.mob.position, prey.player.motion.position)

    def _can_see(self, prey: Visitor) -> bool:
        return in_sight(self._habitat.terrain, self.mob.eye, prey.player.motion.eye)

    def _attack(self, prey: Visitor) -> Stride | None:
        mob, now, motion = self.mob, self._habitat.ticks, prey.player.motion
        due = now >= self._ready_at and overlap(grown(mob.box, MELEE_REACH, 0), motion.box)
        if due and self._can_see(prey):
            self._ready_at = now + BLOW_TICKS
            prey.struck(mob.species.damage, "mob", mob, towards(mob.position, motion.position))
        return self._chase(prey)

    def _chase(self, prey: Visitor) -> Stride | None:
        mob, now, gap = self.mob, self._habitat.ticks, self._gap(prey)
        x, y, z = spot = prey.player.motion.position
        goal = block_at((x, y + 0.5, z))
        stale = goal != self._goal or (not self._way and self._rng.random() < 0.05)
        if stale and now >= self._rethink_at and (mob.on_ground or mob.fluid):
            self._goal = goal
            self._head_for(goal, 1.0, _CHASE_CELLS)
            arrives = self._way[:1] == [goal] or gap < 2
            self._rethink_at = now + self._rng.randint(4, 10) + (gap > 16) * 10 + (not arrives) * 15
        if gap < 0.8:
            return None
        if self._way:
            return self._walk()
        return self._stride(spot) if gap < 1.5 or mob.species.climbs else None


class Spider(Hunter):
    def _in_the_mood(self) -> bool:
        return self._habitat.light.brightness(block_at(self.mob.eye)) < 12

    def _attack(self, prey: Visitor) -> Stride | None:
        mob = self.mob
        if mob.on_ground and 2 <= self._gap(prey) <= 4 and self._rng.random() < 1 / 6:
            leap, (vx, _, vz) = self._stride(prey.player.motion.position), mob.velocity
            mob.launch((leap.east * 0.4 + vx * 0.2, 0.4, leap.south * 0.4 + vz * 0.2))
        elif self._rng.random() < 0.01 and not self._in_the_mood():
            self._target = None
        return super()._attack(prey)


class Creeper(Hunter):
    _fuse = 0

    def think(self) -> Stride | None:
        lit, self.mob.swelling = self.mob.swelling, False
        if self._target and (gap := self._gap(self._target)) <= 7:
            self.mob.swelling = (lit or gap < 3) and self._can_see(self._target)
        self._fuse = max(0, self._fuse + (1 if self.mob.swelling else -1))
        if self._fuse >= FUSE_TICKS:
            self._weapons.detonate(self.mob)
        return super().think()

    def _attack(self, prey: Visitor) -> Stride | None:
        return None if self.mob.swelling else self._chase(prey)


class Archer(Hunter):
    _watched = _drawn = 0
    _sideways = _forwards = 0.5

    def _attack(self, prey: Visitor) -> Stride | None:
        now = self._habitat.ticks
        self._watched = self._watched + 1 if self._sees else 0
        self._drawn += now >= self._ready_at
        if self._drawn > DRAW_TICKS and self._sees:
            self._weapons.launch(skeleton_arrow(self._habitat, self.mob, prey.player.motion.box))
            self._drawn = 0
            self._ready_at = now + (20 if self._habitat.difficulty == "hard" else 40)
        if self._watched < 20 or self._gap(prey) > BOW_RANGE:
            return self._chase(prey)
        self._way, self._goal = [], None
        return self._circle(prey)

    def _circle(self, prey: Visitor) -> Stride | None:
        """Sidesteps, keeping between a half and seven eighths of its range."""
        mob, share = self.mob, (self._gap(prey) / BOW_RANGE) ** 2
        if self._watched % 20 == 0:
            self._sideways *= -1 if self._rng.random() < 0.3 else 1
            self._forwards *= -1 if self._rng.random() < 0.3 else 1
        self._forwards = 0.5 if share > 0.75 else -0.5 if share < 0.25 else self._forwards
        mob.yaw = angles(mob.position, prey.player.motion.position)[0]
        sine, cosine = math.sin(math.radians(mob.yaw)), math.cos(math.radians(mob.yaw))
        east = self._sideways * cosine - self._forwards * sine
        south = self._forwards * cosine + self._sideways * sine
        x, y, z = mob.position
        if self._habitat.paths.footing(*block_at((x + east, y - 0.5, z + south))) != FLOOR:
            return None
        # At a quarter of its speed with the keys half down, which `Stride` would square.
        return Stride(east, south, math.sqrt(mob.species.speed / 4))


def mind_for(mob: Mob, habitat: Habitat, weapons: Weapons) -> Mind:
    special = {"spider": Spider, "creeper": Creeper, "skeleton": Archer}
    return special.get(mob.kind, Mind if mob.species.panic else Hunter)(mob, habitat, weapons)

"""A mob that goes for players: finding one, keeping watch, the chase and the blow."""

import math

from aiplayer.sandbox.boxes import grown, overlap
from aiplayer.sandbox.mobs.habitat import Habitat, Visitor, in_sight, towards
from aiplayer.sandbox.mobs.minds.mind import Mind, Surroundings
from aiplayer.sandbox.mobs.mob import Mob, Stride
from aiplayer.sandbox.mobs.paths import FLOOR, OPEN
from aiplayer_world.geometry import Pos, angles, block_at

BLOW_TICKS = 20
MELEE_REACH = math.sqrt(2.04) - 0.6  # beyond its own box, sideways only

_SEARCH_TICKS = 10  # on average, between two
_LOOK_TICKS = 4  # between two checks of the line of sight to a target
_MEMORY_TICKS, _GRUDGE_TICKS = 60, 300
_CELLS_PER_BLOCK = 16  # that a search for a way visits, for each of its follow range
_STROLL_RISE = 7  # blocks up or down
_STANDING_RANGE = 10  # within which a thrower stops


class Hunter(Mind):
    """Goes for the nearest player in sight, or one who has hit it, and strikes from close by."""

    shows_anger = True  # in the flag that clients are sent
    single_minded = False  # another player's blow does not turn it from its target

    def __init__(self, mob: Mob, habitat: Habitat, around: Surroundings) -> None:
        super().__init__(mob, habitat, around)
        self.target: Visitor | None = None
        self._sees = False
        self._seen_at = self._ready_at = self._rethink_at = self._watched = 0
        self._search_at = self._later(_SEARCH_TICKS)
        self._memory: float = _MEMORY_TICKS
        self._goal: Pos | None = None
        self._most_cells = int(_CELLS_PER_BLOCK * max(mob.species.follow_range, 16))

    def provoke(self, by: Visitor | None) -> None:
        if by and not (self.single_minded and self.target not in (None, by)):
            self.hunt(by)

    def hunt(self, prey: Visitor, memory: float = _GRUDGE_TICKS) -> None:
        """`memory` is how many ticks it goes on without seeing them."""
        self.target, self._seen_at, self._memory = prey, self._habitat.ticks, memory
        self.mob.idle_until = 0

    def think(self) -> Stride | None:
        if self.target:
            self._keep_watch(self.target)
        elif self._habitat.ticks >= self._search_at:
            self._search_at = self._later(_SEARCH_TICKS)
            self._look_for_prey()
        self.mob.aggressive = self.shows_anger and self.target is not None
        if self.target:
            self._watched = self._watched + 1 if self._sees else 0
            return self._attack(self.target)
        stride = self._idle()
        self.mob.idle_until = min(self.mob.idle_until, self._search_at)
        return stride

    def _idle(self) -> Stride | None:
        return super().think()

    def _roam(self, radius: int, pace: float) -> None:
        """To dry ground, uphill or down, and by a long way round if need be."""
        (x, y, z), footing = self._somewhere(radius), self._habitat.paths.footing
        for rise in sorted(range(-_STROLL_RISE, _STROLL_RISE + 1), key=abs):
            if footing(x, y + rise, z) == OPEN and footing(x, y + rise - 1, z) == FLOOR:
                self._head_for((x, y + rise, z), pace, self._most_cells)
                return
        super()._roam(radius, pace)

    def _look_for_prey(self) -> None:
        for prey in sorted(self._habitat.prey(), key=self._gap):
            if self._notices(prey) and self._wants(prey) and self._can_see(prey):
                self._sees = True
                self.hunt(prey, _MEMORY_TICKS)
                return

    def _notices(self, prey: Visitor) -> bool:
        reach = self.mob.species.follow_range * (0.8 if prey.player.sneaking else 1)
        return self._gap(prey) <= reach

    def _wants(self, prey: Visitor) -> bool:
        return self.mob.species.monster

    def _keep_watch(self, prey: Visitor) -> None:
        now = self._habitat.ticks
        if (now + self.mob.id) % _LOOK_TICKS == 0:
            self._sees = self._can_see(prey)
        if self._sees:
            self._seen_at = now
        lost = now - self._seen_at > self._memory or self._gap(prey) > self.mob.species.follow_range
        if lost or prey not in self._habitat.prey():
            self._give_up()

    def _give_up(self) -> None:
        self.target, self._goal, self._way, self._sees = None, None, [], False

    def _gap(self, prey: Visitor) -> float:
        return math.dist(self.mob.position, prey.player.motion.position)

    def _can_see(self, prey: Visitor) -> bool:
        return in_sight(self._habitat.terrain, self.mob.eye, prey.player.motion.eye)

    def _reaches(self, prey: Visitor) -> bool:
        return overlap(grown(self.mob.box, MELEE_REACH, 0), prey.player.motion.box)

    def _attack(self, prey: Visitor) -> Stride | None:
        now = self._habitat.ticks
        if now >= self._ready_at and self._reaches(prey) and self._can_see(prey):
            self._ready_at = now + BLOW_TICKS
            self._strike(prey)
        return self._chase(prey)

    def _strike(self, prey: Visitor) -> bool:
        """Whether the blow hurts."""
        mob, along = self.mob, towards(self.mob.position, prey.player.motion.position)
        held = self._around.data.items.by_name[mob.weapon]
        return prey.struck(mob.species.damage + held.attack_damage - 1, "mob", mob, along)

    def _chase(self, prey: Visitor, pace: float = 1.0) -> Stride | None:
        mob, now, gap = self.mob, self._habitat.ticks, self._gap(prey)
        x, y, z = spot = prey.player.motion.position
        goal = block_at((x, y + 0.5, z))
        stale = goal != self._goal or (not self._way and self._rng.random() < 0.05)
        if stale and now >= self._rethink_at and (mob.on_ground or mob.fluid):
            self._goal = goal
            self._head_for(goal, pace, self._most_cells)
            arrives = self._way[:1] == [goal] or gap < 2
            self._rethink_at = now + self._rng.randint(4, 10) + (gap > 16) * 10 + (not arrives) * 15
        self._pace = pace
        if gap < 0.8:
            return None
        if self._way:
            return self._walk()
        return self._stride(spot) if gap < 1.5 or mob.species.climbs else None

    def _throw_is_due(self, prey: Visitor, period: int) -> bool:
        """The first is a whole period after it takes aim. One with no clear sight is left out."""
        now = self._habitat.ticks
        due = now == self._ready_at
        if now >= self._ready_at:
            self._ready_at = now + period
        return due and self._can_see(prey)

    def _close_to_throw(self, prey: Visitor, pace: float = 1.0) -> Stride | None:
        if self._watched < 5 or self._gap(prey) > _STANDING_RANGE:
            return self._chase(prey, pace)
        self._way, self._goal = [], None
        self.mob.yaw = angles(self.mob.position, prey.player.motion.position)[0]
        return None

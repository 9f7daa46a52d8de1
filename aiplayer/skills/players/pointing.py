"""What a player means by "this" and "here": where they stand, and what they look at."""

import math
from collections.abc import Callable, Collection, Iterator

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import melee
from aiplayer.skills.players.people import eye_of, looked_at_by
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Box, Pos, Vec, beside, block_at, box_of, direction
from aiplayer_world.search import blocks_around
from aiplayer_world.sight import aim, raycast

_FARTHEST = 32  # blocks
_STEP = 0.2  # blocks along the line of sight
_MOST_TRIED = 64  # blocks, so that a word about stone takes no longer than one about a chest
_CROWN = 4  # blocks from a leaf to its trunk
_NEARBY, _A_STOREY = 8, 4  # blocks, sideways and up or down
_NEAR_MISS = math.radians(12)  # the server rounds a look to 1.4 degrees, and players aim loosely


class Pointing:
    """Ask it in the tick of the whisper, and keep the answer: the player will look elsewhere."""

    def __init__(self, actor: Actor, player: Entity) -> None:
        self._actor, self.player = actor, player
        self._eye, self._look = eye_of(player), direction(player.head_yaw, player.pitch)
        self.here = block_at(player.position)  # the cell of their feet
        self.hit = looked_at_by(actor, player, _FARTHEST)  # the first thing that blocks the view

    @property
    def there(self) -> Pos:
        """The open cell in front of the block that they look at or, with none, where they stand."""
        return beside(self.hit.pos, self.hit.face) if self.hit else self.here

    def block(
        self, kinds: Collection[str], fits: Callable[[Pos], bool] = lambda _: True
    ) -> Pos | None:
        """The block of these kinds that they look at. Or else, of those in their sight that
        `fit`, one that they narrowly miss, or the nearest to them."""
        terrain, mask = self._actor.terrain, self._actor.data.blocks.mask(kinds)
        if seen := next((pos for pos in self._sight_line() if mask[terrain.get(*pos)]), None):
            return seen
        around, nearby = (
            blocks_around(terrain, mask, at, _NEARBY, _A_STOREY) for at in (self.there, self.here)
        )
        misses = sorted((self._miss(box_of(at)), at) for at in around[:_MOST_TRIED])
        near = [at for miss, at in misses if miss <= _NEAR_MISS] + nearby[:_MOST_TRIED]
        return next(
            (at for at in near if aim(terrain, self._eye, at, _FARTHEST) and fits(at)), None
        )

    def tree(self, fits: Callable[[Pos], bool] = lambda _: True) -> Pos | None:
        """A log of the tree whose trunk or leaves they look at, or else as `block` finds one."""
        return self.crown(fits) or self.block(self._actor.data.block_tags["logs"], fits)

    def crown(self, fits: Callable[[Pos], bool] = lambda _: True) -> Pos | None:
        """A log of the tree whose leaves they look at."""
        terrain, data = self._actor.terrain, self._actor.data
        if not (self.hit and terrain.name(self.hit.pos) in data.block_tags["leaves"]):
            return None
        mask = data.blocks.mask(data.block_tags["logs"])
        return next(filter(fits, blocks_around(terrain, mask, self.hit.pos, _CROWN, _CROWN)), None)

    def mob(self, kinds: Collection[str] | None = None) -> Entity | None:
        """The mob in their sight that is nearest to the crosshair. If its kinds are named and
        they look at none, the nearest to them."""
        types = self._actor.data.entities.by_name
        mobs = [
            mob
            for mob in self._actor.world.entities.values()
            if (mob.kind in kinds if kinds else mob.kind != "player")
            and mob.kind in types
            and types[mob.kind].health
            and self._away(mob) <= _FARTHEST
        ]
        mobs.sort(key=self._away)
        misses = {mob: self._miss(melee.box_of(self._actor, mob)) for mob in mobs}
        aimed = sorted((mob for mob in mobs if misses[mob] <= _NEAR_MISS), key=misses.__getitem__)
        nearby = [mob for mob in mobs if kinds and self._away(mob) <= _NEARBY]
        return next(filter(self._sees, aimed + nearby), None)

    def _sight_line(self) -> Iterator[Pos]:
        """With the crops, saplings and other things that have no collision box."""
        reach = self.hit.distance if self.hit else _FARTHEST
        (x, y, z), (dx, dy, dz) = self._eye, self._look
        for along in (_STEP * step for step in range(math.ceil(reach / _STEP))):
            yield block_at((x + dx * along, y + dy * along, z + dz * along))
        if self.hit:
            yield self.hit.pos

    def _line_to(self, box: Box) -> Vec:
        x, y, z = ((box[axis] + box[axis + 3]) / 2 - self._eye[axis] for axis in range(3))
        return x, y, z

    def _away(self, mob: Entity) -> float:
        return math.dist(mob.position, self.player.position)

    def _miss(self, box: Box) -> float:
        """The angle from the crosshair to its outline."""
        line = self._line_to(box)
        length = math.hypot(*line) or 1
        along = sum(a * b for a, b in zip(line, self._look, strict=True)) / length
        outline = math.atan2(max(box[3] - box[0], box[4] - box[1]) / 2, length)
        return max(0, math.acos(max(-1, min(1, along))) - outline)

    def _sees(self, mob: Entity) -> bool:
        """Its middle or its back, which shows over a fence."""
        box = melee.box_of(self._actor, mob)
        dx, dy, dz = self._line_to(box)
        lines, terrain = ((dx, dy, dz), (dx, box[4] - self._eye[1], dz)), self._actor.terrain
        return any(not raycast(terrain, self._eye, line, math.hypot(*line)) for line in lines)

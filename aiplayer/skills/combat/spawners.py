"""Monster spawners. A torch stops one. None is broken, for players make farms of them."""

from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.materials import EMPTY, FLOOR, WATER
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.search import blocks_around
from aiplayer_world.sight import aim
from aiplayer_world.ticks import MINUTE

_SIDEWAYS, _UP_AND_DOWN = 10, 4  # blocks within which one is noticed
_LIGHTS = ("torch", "wall_torch", "lantern", "glowstone", "jack_o_lantern", "sea_lantern")
_FITTINGS = (
    "glass",
    "glass_pane",
    "hopper",
    "_sign",
    "_slab",
    "trapdoor",
    "redstone_lamp",
    "lever",
)
_LIT_WITHIN = 2  # blocks
_BROOD = 4  # blocks around it, in which its monsters appear
_SHUNNED_TICKS = 10 * MINUTE


class Spawners:
    def __init__(self, actor: Actor) -> None:
        blocks = actor.data.blocks
        self._actor = actor
        self._spawner, self._lights = blocks.mask(["spawner"]), blocks.mask(_LIGHTS)
        self._fittings = blocks.mask(name for name in blocks.by_name if name.endswith(_FITTINGS))
        self._webs = blocks.mask(["cobweb"])
        self._settled: dict[Pos, int] = {}  # until which tick
        self._looked_from: Pos | None = None
        self._found: Pos | None = None

    def in_sight(self) -> bool:
        """Whether there is a dark one that is nobody's. Somebody's is a farm, and is to work."""
        actor = self._actor
        if actor.world.peaceful or actor.feet == self._looked_from:
            return self._found is not None
        self._looked_from = actor.feet
        near = blocks_around(actor.terrain, self._spawner, actor.feet, _SIDEWAYS, _UP_AND_DOWN)
        self._found = next(filter(self._is_a_danger, near), None)
        return self._found is not None

    async def settle(self) -> None:
        """Light it, or else keep work and routes away from it."""
        actor, spawner = self._actor, self._found
        if spawner is None:
            return
        # In the webs round a cave spiders' one, the bot would be caught before it got there.
        webbed = blocks_around(actor.terrain, self._webs, spawner, 1, 1)
        if ownership.stock(actor)["torch"] and not webbed and (cell := self._sconce(spawner)):
            actor.doing(Stage.FIGHTING, spawner)
            with suppress(Failure):
                await interaction.put(actor, "torch", cell)
        self._settled[spawner] = actor.world.tick + _SHUNNED_TICKS
        self._found = self._looked_from = None
        if self._is_lit(spawner):
            actor.note("say", saying="spawner_lit", place=spawner)
        else:
            self._shun(spawner)

    def _is_a_danger(self, spawner: Pos) -> bool:
        actor = self._actor
        if self._settled.get(spawner, 0) > actor.world.tick or self._is_lit(spawner):
            return False
        seen = aim(actor.terrain, actor.world.motion.eye, spawner, reach=2 * _SIDEWAYS)
        return seen is not None and not self._is_a_farm(spawner)

    def _is_a_farm(self, spawner: Pos) -> bool:
        """The land round any spawner counts as a ruin, so a farm needs signs of its own."""
        actor = self._actor
        if actor.grid.off_limits(beside(spawner, Face.UP)):
            return True
        hangs = not actor.grid.flags(beside(spawner, Face.DOWN)) & FLOOR
        return hangs or bool(blocks_around(actor.terrain, self._fittings, spawner, _BROOD + 1, 4))

    def _is_lit(self, spawner: Pos) -> bool:
        terrain = self._actor.terrain
        return bool(blocks_around(terrain, self._lights, spawner, _LIT_WITHIN, 1))

    def _sconce(self, spawner: Pos) -> Pos | None:
        """A cell beside it where a torch can stand, the nearest first."""
        actor, flags = self._actor, self._actor.grid.flags
        cells = sorted((beside(spawner, side) for side in SIDES), key=actor.distance)
        dry = (cell for cell in cells if flags(cell) & (EMPTY | WATER) == EMPTY)
        return next((cell for cell in dry if flags(beside(cell, Face.DOWN)) & FLOOR), None)

    def _shun(self, spawner: Pos) -> None:
        actor = self._actor
        actor.note("say", saying="spawner_shunned", place=spawner)
        actor.blacklist.add(Ban(Act.DIG, spawner, "deadly", radius=2 * _BROOD), _SHUNNED_TICKS)
        gap = max(abs(a - b) for a, b in zip(spawner, actor.feet, strict=True))
        if (radius := min(_BROOD, gap - 1)) > 0:
            actor.blacklist.add(Ban(Act.WALK, spawner, "deadly", radius=radius), _SHUNNED_TICKS)

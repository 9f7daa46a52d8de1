"""What the bot allows itself to know about ore, and noticing a server that hides or fakes it."""

import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from aiplayer.capabilities.mining.ore_search import probe_vein
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.goals import rock_prices
from aiplayer_pathfinding.mining.deposits import ORES, Deposit
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.mining.prospect import Prospect, Site
from aiplayer_world.geometry import Pos, centre

_FALSE_BLOCKS_BELIEVED = 3
_VEIN = 4  # blocks that one which is seen is good for
_REVEAL_RANGE = 7  # blocks: the bot's reach, and the two round a dig that Paper then shows truly


class OreSight:
    """For one kind of block. What is not an ore is never hidden, and is always known."""

    def __init__(self, actor: Actor, deposit: Deposit | None) -> None:
        self._actor = actor
        self._deposit = deposit
        self._ore = deposit is not None and not deposit.cast
        self._mask = actor.data.blocks.mask(deposit.blocks if deposit else ())
        self._blind = False  # the last scan found no site, so it searches as if by sight
        self._revealed = False  # ore of this kind has turned up in what the scan took for rock
        self._news = False
        self._too_far: set[Pos] = set()
        self._mined: list[Pos] = []  # of the vein at hand

    @property
    def limited(self) -> bool:
        return self._ore and self._actor.tuning.sight is Sight.VISIBLE

    @property
    def known(self) -> Collection[Pos] | None:
        """The only ore that may be used, or None if all in the chunk data may."""
        return self._actor.dimension.sightings.ores - self._too_far if self.limited else None

    def look(self, far: bool = False) -> bool:
        """Look around. True if that showed ore not seen before."""
        if not (self.limited or self._blind):
            return False
        sightings = self._actor.dimension.sightings
        before = len(sightings.ores)
        sightings.look(self._actor.world.motion.eye, self._mask, far)
        revealed, self._revealed = self._revealed and not self.limited, False
        return revealed or len(sightings.ores) > before

    def has_news(self) -> bool:
        """Whether ore has been seen since the last prospect."""
        self._news |= self.look()
        return self._news

    def weigh(self, found: Prospect) -> None:
        """An empty scan proves nothing: the ore may lie further down, or there may be none."""
        self._news = False
        self._blind = self._ore and found.site is None
        if self._blind:
            self._judge()
        elif self.limited and found.site and self._is_too_far(found.site):
            self._too_far |= found.site.blocks
            found.site = None

    def _is_too_far(self, site: Site) -> bool:
        """Whether a tunnel from here would find as much sooner. From higher up, none would."""
        assert self._deposit is not None
        grid, level = self._actor.grid, self._deposit.levels[0]
        dig = grid.dig_cost("stone" if level > 0 else "deepslate")
        stairs = rock_prices(grid, level).stair * abs(self._actor.feet[1] - level)
        return site.ticks > stairs + _VEIN * self._deposit.rock_per_ore * dig

    async def follow_vein(self) -> None:
        """Once a rare ore's vein seems mined out, look whether it is."""
        actor, sightings = self._actor, self._actor.dimension.sightings
        if not (self._mined and self.limited and self._deposit):
            return
        self.look()
        left = (pos for pos in self.known or () if self._mask[actor.terrain.get(*pos)])
        near = (pos for pos in left if math.dist(pos, self._mined[-1]) < _REVEAL_RANGE)
        if not all(objection_to(actor.grid, pos) for pos in near):
            return
        seen = len(sightings.ores)
        if self._deposit.is_rare:
            # From among the drops, more of the walls are in sight.
            dropped = (
                drop.item
                for block in self._deposit.blocks
                for drop in actor.data.drops.get(block, ())
            )
            await collect(actor, frozenset(dropped), actor.world.tick)
            await probe_vein(actor, self._mined, self.look)
        if len(sightings.ores) == seen:
            self._mined.clear()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """An anti-xray gives itself away beside a dig, where rock turns to ore or ore to rock."""
        listeners = self._actor.terrain.block_listeners if self._deposit else []
        listeners.append(self._block_changed)
        self._actor.job.shuns_caves |= self.limited
        try:
            yield
        finally:
            listeners.remove(self._block_changed)

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        actor, tags = self._actor, self._actor.data.block_tags
        shown, true = map(actor.data.blocks.name, (old, new))
        if shown == true or (shown not in ORES and true not in ORES):
            return
        in_reach = actor.distance(centre(pos)) <= _REVEAL_RANGE
        if self.limited and in_reach and self._mask[old] and new == actor.data.blocks.air:
            self._mined.append(pos)
        buried = ORES | tags["base_stone_overworld"] | tags["base_stone_nether"]
        # The block being dug is another matter: some servers grow it back, or leave rock there.
        near = pos != actor.target and in_reach
        if near and shown in buried and true in buried:
            actor.tuning.false_ores += 1
            self._revealed |= self._blind and bool(self._mask[new])
            # Where ore is only hidden, the scan still serves while it finds some in caves.
            if shown in ORES or self._blind:
                self._judge()

    def _judge(self) -> None:
        tuning = self._actor.tuning
        if tuning.sight is Sight.SCAN and tuning.false_ores >= _FALSE_BLOCKS_BELIEVED:
            tuning.sight = Sight.VISIBLE
            for tell in tuning.on_scan_abandoned:
                tell()

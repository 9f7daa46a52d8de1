"""What the bot allows itself to know about ore, and noticing a server that hides or fakes it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from aiplayer.skills.actor import Actor
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.mining.deposits import ORES, Deposit
from aiplayer_pathfinding.mining.prospect import Prospect
from aiplayer_world.geometry import Pos, centre

_FALSE_BLOCKS_BELIEVED = 3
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

    @property
    def limited(self) -> bool:
        return self._ore and self._actor.tuning.sight is Sight.VISIBLE

    @property
    def known(self) -> Collection[Pos] | None:
        """The only ore that may be used, or None if all in the chunk data may."""
        return self._actor.dimension.sightings.ores if self.limited else None

    def look(self, far: bool = False) -> bool:
        """Look around. True if that showed ore not seen before."""
        if not (self.limited or self._blind):
            return False
        sightings = self._actor.dimension.sightings
        before = len(sightings.ores)
        sightings.look(self._actor.world.motion.eye, self._mask, far)
        revealed, self._revealed = self._revealed and not self.limited, False
        return revealed or len(sightings.ores) > before

    def weigh(self, found: Prospect) -> None:
        """An empty scan proves nothing: the ore may lie further down, or there may be none."""
        self._blind = self._ore and found.site is None
        if self._blind:
            self._judge()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """An anti-xray gives itself away beside a dig, where rock turns to ore or ore to rock."""
        listeners = self._actor.terrain.block_listeners if self._deposit else []
        listeners.append(self._block_changed)
        try:
            yield
        finally:
            listeners.remove(self._block_changed)

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        actor, tags = self._actor, self._actor.data.block_tags
        shown, true = map(actor.data.blocks.name, (old, new))
        if shown == true or (shown not in ORES and true not in ORES):
            return
        buried = ORES | tags["base_stone_overworld"] | tags["base_stone_nether"]
        # The block being dug is another matter: some servers grow it back, or leave rock there.
        near = pos != actor.target and actor.distance(centre(pos)) <= _REVEAL_RANGE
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

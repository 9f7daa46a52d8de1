"""What a player does that sculk and wardens hear."""

import math
from collections.abc import Iterable, Iterator

from aiplayer.sandbox.items.drops import Dropped
from aiplayer.sandbox.player import Player
from aiplayer_world.geometry import Pos, block_at

_STRIDE = 0.6  # of a step, for each block walked
_TELEPORT = 4  # blocks in one tick
_THROWN_FROM = 2.5  # blocks from the feet


class Noises:
    """One player's, read off them once a tick."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._place, self._falling = player.motion.position, False
        self._walked, self._next_step = 0.0, 1
        self._tally = self._counts()
        self._flying: list[Dropped] = []

    def made(self, drops: Iterable[Dropped]) -> Iterator[Pos]:
        player, motion = self._player, self._player.motion
        yield from player.noises
        # Sneaking hushes steps and landings, and nothing else that is done here.
        if self._stepped() and not player.sneaking:
            yield block_at(motion.position)
        before, self._tally = self._tally, self._counts()
        if any(now > then for now, then in zip(self._tally, before, strict=True)):
            yield block_at(motion.position)
        self._flying += filter(self._is_just_thrown, drops)
        yield from (block_at(item.position) for item in self._flying if item.on_ground)
        self._flying = [item for item in self._flying if not item.on_ground][-64:]

    def _counts(self) -> tuple[float, ...]:
        """Of wounds, blows and meals."""
        player = self._player
        return player.damage, len(player.attacks), player.hunger.food

    def _stepped(self) -> bool:
        motion, (x, y, z) = self._player.motion, self._place
        fell = self._falling or motion.y < y
        landed = fell and motion.on_ground
        self._place, self._falling = motion.position, fell and not motion.on_ground
        moved = math.dist((x, y, z), motion.position)
        if moved > _TELEPORT:
            return False
        self._walked += moved * _STRIDE
        if self._walked <= self._next_step:
            return landed
        self._next_step = int(self._walked) + 1
        return True

    def _is_just_thrown(self, item: Dropped) -> bool:
        """A block's drop belongs to nobody, and can be picked up sooner."""
        near = math.dist(item.position, self._player.motion.position) < _THROWN_FROM
        return item.age == 1 and item.delay > 20 and near

"""Noticing blocks of earth or rock that somebody places."""

import math

from aiplayer_pathfinding.protection.builds import Builds
from aiplayer_pathfinding.protection.signs import STUFF
from aiplayer_world.geometry import Pos, centre
from aiplayer_world.state import World
from aiplayer_world.ticks import SECOND

_ARMS_LENGTH = 7  # blocks from a player's feet: a creative player's reach, from the eyes
_BY_HAND = 3  # blocks in one tick, from a server that has fallen behind
_FALL_TICKS = 10 * SECOND
_SETS_BY_ITSELF = ("stone", "obsidian", "basalt", "ice", "magma_block")  # out of water or lava


class PlacementTracker:
    def __init__(self, world: World, builds: Builds) -> None:
        self._world, self._builds = world, builds
        self._tick = -1
        self._in_this_tick: list[Pos] = []
        self._falling: dict[tuple[int, int], int] = {}  # by x and z: when gravel last left there
        world.terrain.block_listeners.append(self._block_changed)

    def close(self) -> None:
        self._world.terrain.block_listeners.remove(self._block_changed)

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        blocks, signs, now = self._world.data.blocks, self._builds.signs, self._world.tick
        if blocks.type(old).falls and not signs.standing[new]:
            if now != self._tick:
                self._falling = {at: t for at, t in self._falling.items() if t > now - _FALL_TICKS}
                self._tick, self._in_this_tick = now, []
            self._falling[pos[0], pos[2]] = now
        if signs.standing[old] or not signs.forms[new] & STUFF or signs.ore[new]:
            return
        fell = blocks.type(new).falls and self._falling.get((pos[0], pos[2]), -math.inf) > (
            now - _FALL_TICKS
        )
        hardened = blocks.fluid[old] and blocks.name(new) in _SETS_BY_ITSELF
        if not (fell or hardened or self._builds.land.remembers(pos)):
            self._note(pos)

    def _note(self, pos: Pos) -> None:
        world, placed = self._world, self._builds.placed
        if world.tick != self._tick:
            self._tick, self._in_this_tick = world.tick, []
        self._in_this_tick.append(pos)
        if len(self._in_this_tick) == _BY_HAND + 1:  # a command after all
            for earlier in self._in_this_tick[:-1]:
                placed.remove(earlier)
                placed.add(earlier, by_hand=False)
        by_hand = len(self._in_this_tick) <= _BY_HAND and any(
            each.kind == "player" and math.dist(each.position, centre(pos)) < _ARMS_LENGTH
            for each in world.entities.values()
        )
        placed.add(pos, by_hand)

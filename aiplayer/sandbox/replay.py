"""Decides whether physics allows a move, by finding keys that produce it.

A move packet gives a position but no velocity, and old clients do not say which keys are down.
So the replay keeps every state that fits what the client has reported, and usually that is one.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from aiplayer.sandbox.unseen import Change, Unseen
from world.gamedata import GameData
from world.geometry import Vec
from world.physics import Controls, Motion, step
from world.terrain import Terrain

TOLERANCE = 0.001
RESTING_VY = -0.08 * 0.98
MOST_STATES = 24
SILENT_TICKS = 3  # After this many ticks in one spot, another changes nothing.

_CARRIED_OVER = attrgetter("vx", "vy", "vz", "on_ground", "pose", "swimming", "snare")
_ALL_KEYS = [
    Controls(forward, strafe, jump, sneak, sprint)
    for forward, strafe in itertools.product((0, 1, -1), repeat=2)
    for jump, sneak, sprint in itertools.product((False, True), repeat=3)
    if forward == 1 or not sprint
]


class Move(NamedTuple):
    position: Vec
    yaw: float
    pitch: float


class Replay:
    def __init__(self, data: GameData, terrain: Terrain, unseen: Unseen) -> None:
        self.keys = Controls()  # as the client last declared them, or as last found
        self._data = data
        self._terrain = terrain
        self._unseen = unseen
        self._states: list[Motion] = []
        self._last: tuple[list[Motion], Move] | None = None

    def restart(self, motion: Motion) -> None:
        """Starts from a teleport or an unexplained move; the client may or may not be standing."""
        airborne, standing = motion.copy(), motion.copy()
        airborne.on_ground = False
        standing.on_ground, standing.vy = True, RESTING_VY
        self._states, self._last = [motion.copy(), airborne, standing], None

    def follow(self, move: Move, changes: list[Change]) -> Motion | None:
        """The player after this move, or None if no keys give it in a world that they can know."""

        def anywhere(look: Callable[[], list[Motion]]) -> list[Motion]:
            return _distinct(itertools.chain(*self._unseen.in_each_world(changes, look)))

        starts = self._states
        found = anywhere(partial(self._step, starts, move, self.keys))
        if not found:
            found = anywhere(partial(self._search, starts, move))
        if not found and self._last:
            # Other keys may have given the last position too, with another velocity.
            starts = anywhere(partial(self._search, *self._last)) or starts
            found = anywhere(partial(self._search, starts, move))
        for _ in range(SILENT_TICKS):
            if found or not starts:
                break
            # A tick without displacement, such as the top of a jump, goes unreported.
            stay = Move(starts[0].position, starts[0].yaw, starts[0].pitch)
            starts = anywhere(partial(self._search, starts, stay))
            found = anywhere(partial(self._search, starts, move))
        if not found:
            return None
        self._states, self._last = found, (starts, move)
        return found[0].copy()

    def _search(self, starts: Sequence[Motion], move: Move) -> list[Motion]:
        found: list[Motion] = []
        for keys in _ALL_KEYS:
            ready = [start.copy() for start in starts]
            for start in ready:
                start.jump_cooldown, start.hit_wall = 0, False
            if fitting := self._step(ready, move, keys):
                self.keys = self.keys if found else keys
                found += fitting
        return found

    def _step(self, starts: Sequence[Motion], move: Move, keys: Controls) -> list[Motion]:
        found = []
        for start in starts:
            motion = start.copy()
            motion.yaw, motion.pitch = move.yaw, move.pitch
            step(self._data, self._terrain, motion, keys)
            if math.dist(motion.position, move.position) <= TOLERANCE:
                motion.x, motion.y, motion.z = move.position
                found.append(motion)
        return found


def _distinct(states: Iterable[Motion]) -> list[Motion]:
    kept: dict[object, Motion] = {}
    for state in states:
        kept.setdefault(_CARRIED_OVER(state), state)
    return list(kept.values())[:MOST_STATES]

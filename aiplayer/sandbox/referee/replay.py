"""Decides whether physics allows a move, by finding keys that produce it.

A move packet gives a position but no velocity, and old clients do not say which keys are down.
So the replay keeps every state that fits what the client has reported, and usually that is one.
"""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from aiplayer.sandbox.boxes import grown, sole
from aiplayer.sandbox.referee.jostling import Jostle
from aiplayer.sandbox.referee.pushes import Push, Pushes
from aiplayer.sandbox.referee.unseen import Change, Unseen
from aiplayer_world.contact import bears, cell_underfoot
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Box, Vec
from aiplayer_world.motion import CROUCHING, PRONE, STANDING
from aiplayer_world.physics import Controls, Motion, step
from aiplayer_world.terrain import Terrain

TOLERANCE = 0.001
EXACT = 0.0001  # The keys expected are taken without a search only if they fit this well.
RESTING_VY = -0.08 * 0.98
RESTING_ON_A_BED_VY = RESTING_VY / (1 + 0.66 * 0.98)  # where its little bounces settle
MOST_STATES = 24
HISTORY = 8  # moves that are looked at again when the next fits no state kept
SILENT_TICKS = 20  # A client in one spot reports its position this often.

_CARRIED_OVER = attrgetter(
    "vx", "vy", "vz", "on_ground", "in_water", "pose", "swimming", "snare", "wedged", "support"
)
# A pose, and whether it is for swimming: prone is also a crawl.
_STANCES = ((STANDING, False), (CROUCHING, False), (PRONE, False), (PRONE, True))
_ALL_KEYS = [
    Controls(forward, strafe, jump, sneak, sprint)
    for forward, strafe in itertools.product((0, 1, -1), repeat=2)
    for jump, sneak, sprint in itertools.product((False, True), repeat=3)
]


class Move(NamedTuple):
    """Every client declares sneaking and sprinting. None is for a tick that went unreported."""

    position: Vec
    yaw: float
    pitch: float
    sneak: bool | None = None
    sprint: bool | None = None
    eating: tuple[bool, ...] = (False,)  # both, while the client may believe either
    effects: tuple[Mapping[str, int], ...] = ({},)  # likewise
    jostle: Jostle | None = None

    def allows(self, keys: Controls) -> bool:
        return self.sneak in (None, keys.sneak) and self.sprint in (None, keys.sprint)


class Replay:
    def __init__(self, data: GameData, terrain: Terrain, unseen: Unseen) -> None:
        self.keys = Controls()  # as the client last declared them, or as last found
        self.pushes = Pushes()
        self._data = data
        self._terrain = terrain
        self._unseen = unseen
        self._states: list[Motion] = []
        self._history: deque[tuple[list[Motion], Move]] = deque(maxlen=HISTORY)
        self._turn: tuple[float, float] | None = None

    def change_level(self, terrain: Terrain) -> None:
        self._terrain = terrain

    def restart(self, motion: Motion) -> None:
        """Starts from a teleport or an unexplained move, with the client's stance unknown."""
        self._states, self._turn = [], None
        self._history.clear()
        stances = sorted(_STANCES, key=lambda stance: stance[0] != motion.pose)
        snares = dict.fromkeys((motion.snare, None))
        for (pose, swimming), snare in itertools.product(stances, snares):
            stance = replace(motion, pose=pose, swimming=swimming, snare=snare, wedged=True)
            stance.sprinting = swimming  # A swim lasts only as long as its sprint.
            self._states.append(replace(stance, on_ground=False))
            if bears(self._terrain, sole(motion.box)):
                self._states.append(replace(stance, on_ground=True, vy=RESTING_VY))
                # The first tick only gathers speed, and so goes unreported; the second lands.
                self._states.append(replace(stance, on_ground=False, vy=RESTING_VY))

    def turned(self, move: Move) -> None:
        """A tick without displacement. The first after a move may be one that the keys stopped."""
        self._turn = self._turn or (move.yaw, move.pitch)

    def follow(self, move: Move, around: Box) -> Motion | None:
        """The player after this move, or None if no keys give it in a world that they can know."""
        if arrived := self.pushes.arrived():
            self._states = self._pushed(arrived)
            self._history.clear()
        changes, starts = self._unseen.within(around), self._states + self._settled()
        keys = self.keys
        if not move.allows(keys):
            keys = self.keys = replace(keys, sneak=bool(move.sneak), sprint=bool(move.sprint))
        expected = partial(self._step, starts, move, keys, EXACT)
        found = _distinct(self._unseen.in_each_world(changes, expected))
        if not found and (push := self.pushes.next):
            # The ping may lag behind the push that it follows.
            pushed = self._pushed([push])
            if found := self._search(pushed, move, changes):
                starts = pushed
                self.pushes.drop_next()
                self._history.clear()
        if not found:
            starts, found = self._search_after_silence(starts, move, changes, changes)
        if not found:
            for each in (move, *(past for _, past in self._history)):
                if each.jostle:
                    each.jostle.thorough = True
            # Earlier ticks took place among blocks whose change the client has confirmed since.
            earlier = self._unseen.within(grown(around, 1, 1), seen_too=True)
            if earlier or self._history:
                starts = self._reconsider(earlier)
                starts, found = self._search_after_silence(starts, move, changes, earlier)
        if not found:
            return None
        self._states, self._turn = found, None
        self._history.append((starts, move))
        return found[0].copy()

    def _settled(self) -> list[Motion]:
        """A body at rest on a bed goes on bouncing in its velocity alone, and reports nothing."""
        return [
            replace(state, vy=RESTING_ON_A_BED_VY)
            for state in self._states
            if state.on_ground
            and math.hypot(state.vx, state.vz) < 0.003
            and self._terrain.name(cell_underfoot(state)).endswith("_bed")
        ]

    def _pushed(self, pushes: list[Push]) -> list[Motion]:
        """The states after knockback. Ticks in one spot may have gone unreported before it."""
        states = self._states
        stays = [Move(last.position, last.yaw, last.pitch) for last in states[:1]]
        later = [self._search(states, stay, []) for stay in stays]
        pushed = [state.copy() for state in _distinct([states, *later])]
        for push, state in itertools.product(pushes, pushed):
            push.apply(state)
        return pushed

    def _reconsider(self, changes: list[Change]) -> list[Motion]:
        """Other keys may have given the last positions too, and left another velocity."""
        states: list[Motion] = []
        for starts, move in self._history:
            states = self._search(_distinct([states, starts]), move, changes)
        return _distinct([states, self._states])

    def _search_after_silence(
        self, starts: list[Motion], move: Move, changes: list[Change], earlier: list[Change]
    ) -> tuple[list[Motion], list[Motion]]:
        """The states before and after. A tick without displacement is not reported."""
        found = self._search(starts, move, changes)
        for _ in range(SILENT_TICKS):
            if found or not starts:
                break
            last = starts[0]
            looks = dict.fromkeys(filter(None, [(last.yaw, last.pitch), self._turn]))
            # A push may have taken up all the speed: a client drops what is under 0.003.
            stay = move._replace(position=last.position, sneak=None, sprint=None)
            stays = [stay._replace(yaw=yaw, pitch=pitch) for yaw, pitch in looks]
            before, starts = starts, _distinct([self._search(starts, s, earlier) for s in stays])
            # Only a current builds up speed in a body that is held still.
            if set(map(_CARRIED_OVER, starts)) == set(map(_CARRIED_OVER, before)):
                break
            found = self._search(starts, move, changes)
        return starts, found

    def _search(self, starts: Sequence[Motion], move: Move, changes: list[Change]) -> list[Motion]:
        # Tapping a key again lifts the pause between jumps, and restarts a sprint at a wall.
        ready = [replace(start, jump_cooldown=0, hit_wall=False) for start in starts]

        def try_all_keys() -> list[Motion]:
            found: list[Motion] = []
            for keys in filter(move.allows, _ALL_KEYS):
                if fitting := self._step(ready, move, keys, TOLERANCE):
                    self.keys = self.keys if found else keys
                    found += fitting
            return found

        return _distinct(self._unseen.in_each_world(changes, try_all_keys))

    def _step(
        self, starts: Sequence[Motion], move: Move, keys: Controls, tolerance: float
    ) -> list[Motion]:
        found: list[Motion] = []
        for start, eating, effects in itertools.product(starts, move.eating, move.effects):
            turned = start.copy()
            turned.yaw, turned.pitch, turned.eating = move.yaw, move.pitch, eating
            advance = partial(self._advance, turned, keys, effects)
            unpushed = advance(0.0, 0.0)
            pushed = (
                move.jostle.explain(start, unpushed, move.position, advance) if move.jostle else ()
            )
            # Two pushes may end in one spot, of which only the harder stops the body at a corner.
            by_stop: dict[tuple[bool, bool], Motion] = {}
            for motion in itertools.chain((unpushed,), pushed):
                if math.dist(motion.position, move.position) <= tolerance:
                    motion.x, motion.y, motion.z = move.position
                    by_stop.setdefault((not motion.vx, not motion.vz), motion)
                    if not (move.jostle and move.jostle.thorough):
                        break
            found += by_stop.values()
        return found

    def _advance(
        self, start: Motion, keys: Controls, effects: Mapping[str, int], east: float, south: float
    ) -> Motion:
        """One tick, after such a push."""
        motion = start.copy()
        motion.vx, motion.vz = motion.vx + east, motion.vz + south
        step(self._data, self._terrain, motion, keys, effects)
        return motion


def _distinct(groups: Iterable[list[Motion]]) -> list[Motion]:
    kept: dict[object, Motion] = {}
    for state in itertools.chain(*groups):
        kept.setdefault(_CARRIED_OVER(state), state)
    return list(kept.values())[:MOST_STATES]

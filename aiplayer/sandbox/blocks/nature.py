"""What the world does by itself once something in it has changed."""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from aiplayer.sandbox.blocks import bubbles, loot, support
from aiplayer.sandbox.blocks.fluids import Fluids
from aiplayer.sandbox.blocks.random_ticks import RandomTicks, Turn
from aiplayer.sandbox.blocks.redstone import Redstone
from aiplayer.sandbox.blocks.states import amend
from aiplayer_world.gamedata import WATER, GameData
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, centre
from aiplayer_world.inventory import Stack
from aiplayer_world.terrain import Terrain

FALL_DELAY_TICKS = 2
GRAVITY = 0.04
DRAG = 0.98
ADRIFT = 7  # the `distance` of a leaf that no log feeds

_NEIGHBOURS = tuple(face.offset for face in Face)
_YIELD_ONLY_WHOLE = ("tall_grass", "large_fern")


@dataclass(slots=True)
class FallingBlock:
    state: int
    x: int
    y: float
    z: int
    speed: float = 0.0


@cache
def _tables(data: GameData) -> tuple[bytes, bytes, bytes]:
    """By state: whether it falls, whether it is a leaf, and its distance from a log."""
    blocks = data.blocks
    falls = blocks.mask(kind.name for kind in blocks.types if kind.falls)
    leaves = blocks.mask(data.block_tags["leaves"])
    distance = np.full(len(leaves), ADRIFT, np.uint8)
    for steps in range(1, ADRIFT):
        distance[leaves & blocks.where("distance", str(steps))] = steps
    # The tree may well stand in the chunk that is missing.
    distance[blocks.mask(data.block_tags["logs"])] = distance[blocks.unloaded] = 0
    return falls.tobytes(), leaves.tobytes(), distance.tobytes()


def hardened(terrain: Terrain, pos: Pos, state: int) -> int:
    """Concrete, for powder in water, under it or beside it. Any other state stays as it is."""
    blocks, name = terrain.blocks, terrain.blocks.name(state)
    if name.endswith("_concrete_powder"):
        cells = (pos, *(beside(pos, face) for face in (Face.UP, *SIDES)))
        if any(blocks.fluid[terrain.get(*cell)] == WATER for cell in cells):
            return blocks.state(name.removesuffix("_powder"))
    return state


class Nature:
    """Flow, falls, broken plants, leaf decay, bubbles and redstone.

    As in the game, a block acts only when it or a neighbour changes: gravel that was generated
    floating stays there until then. `drop` is given each item that comes loose.
    """

    def __init__(
        self,
        data: GameData,
        terrain: Terrain,
        rng: Random,
        drop: Callable[[Vec, Stack], None],
        nether: bool = False,
    ) -> None:
        self._data = data
        self._blocks = data.blocks
        self._terrain = terrain
        self._rng = rng
        self._drop = drop
        self._fluids = Fluids(terrain, nether, self._drop_loot)
        self.redstone = Redstone(data, terrain, self._schedule)
        self._supports = support.rules(data)
        self.needs_support = np.zeros(len(data.blocks.type_of), np.bool_)  # by state
        self.needs_support[list(self._supports)] = True
        self._spared: set[Pos] = set()
        self._falls, self._is_leaf, self._distance = _tables(data)
        self._may_bubble = bubbles.occupiable(data.blocks)
        self.random_ticks = RandomTicks()
        self._now = 0
        self._changed: deque[Pos] = deque()
        self._agenda: defaultdict[int, list[Turn]] = defaultdict(list)
        self._waiting: set[Turn] = set()
        self._falling: list[FallingBlock] = []
        terrain.block_listeners.append(self._note_change)

    def tick(self) -> None:
        self._settle()
        self._spared.clear()
        self._now += 1
        for turn in self._agenda.pop(self._now, ()):
            self._waiting.remove(turn)
            act, pos = turn
            act(pos)
            self._settle()
        for act, pos in self.random_ticks.tick():
            act(pos)
            self._settle()
        if self._falling:
            self._falling = [block for block in self._falling if self._fall(block)]

    def stir(self, pos: Pos) -> None:
        """Has a block and its neighbours act as if it had changed."""
        self._changed.append(pos)

    def spare(self, pos: Pos) -> None:
        """What a command has set stays with nothing to hold it, until a neighbour next changes."""
        self._spared.add(pos)

    def _note_change(self, pos: Pos, old: int, new: int) -> None:
        # Acting here would show the other listeners an effect before its cause.
        if old != new:
            self._changed.append(pos)
            self.redstone.note_change(pos, old, new)

    def _schedule(self, act: Callable[[Pos], None], pos: Pos, delay_ticks: int) -> None:
        if (act, pos) not in self._waiting:
            self._waiting.add((act, pos))
            self._agenda[self._now + delay_ticks].append((act, pos))

    def _settle(self) -> None:
        self.redstone.settle()
        while self._changed:
            x, y, z = pos = self._changed.popleft()
            self._disturb(pos)
            for dx, dy, dz in _NEIGHBOURS:
                self._disturb((x + dx, y + dy, z + dz))

    def _disturb(self, pos: Pos) -> None:
        state = self._terrain.get(*pos)
        if self._may_bubble[state]:
            self._stir_bubbles(pos, state)
        if (delay := self._fluids.delay_ticks(state)) and not self._fluids.quench(pos, state):
            self._schedule(self._fluids.flow, pos, delay)
        if self._is_leaf[state]:
            self._schedule(self._measure_leaf, pos, 1)
        elif self._falls[state]:
            if (concrete := hardened(self._terrain, pos, state)) != state:
                self._terrain.set(*pos, concrete)
            self._schedule(self._come_loose, pos, FALL_DELAY_TICKS)
        elif rule := self._supports.get(state):
            kept = rule(self._terrain, pos, state)
            if kept is None:
                if pos not in self._spared:
                    self._break(pos, state)
            elif kept != state:
                self._terrain.set(*pos, kept)

    def _stir_bubbles(self, pos: Pos, state: int) -> None:
        if bubbles.state_at(self._terrain, pos) != state:
            self._schedule(self._bubble, pos, bubbles.delay_ticks(self._blocks, state))

    def _bubble(self, pos: Pos) -> None:
        while self._may_bubble[state := self._terrain.get(*pos)]:
            if (new := bubbles.state_at(self._terrain, pos)) == state:
                break
            self._terrain.set(*pos, new)
            pos = beside(pos, Face.UP)

    def _drop_loot(self, pos: Pos, state: int) -> None:
        for stack in loot.roll(self._data, state, None, self._rng):
            self._drop(centre(pos), stack)

    def _break(self, pos: Pos, state: int) -> None:
        self._terrain.set(*pos, loot.left_behind(self._data, self._terrain, pos))
        if self._blocks.name(state) not in _YIELD_ONLY_WHOLE:
            self._drop_loot(pos, state)

    def _measure_leaf(self, pos: Pos) -> None:
        x, y, z = pos
        get = self._terrain.get
        state = get(x, y, z)
        if not self._is_leaf[state]:
            return
        nearest = min(self._distance[get(x + dx, y + dy, z + dz)] for dx, dy, dz in _NEIGHBOURS)
        distance = min(nearest + 1, ADRIFT)
        if distance != self._distance[state]:
            amend(self._terrain, pos, distance=str(distance))
        if distance == ADRIFT:
            self.random_ticks.wait(self._decay, pos, self._rng)

    def _decay(self, pos: Pos) -> None:
        state = self._terrain.get(*pos)
        adrift = self._is_leaf[state] and self._distance[state] == ADRIFT
        if adrift and self._blocks.properties(state)["persistent"] == "false":
            self._break(pos, state)

    def _gives_way(self, x: int, y: int, z: int) -> bool:
        return self._blocks.type(self._terrain.get(x, y, z)).replaceable

    def _come_loose(self, pos: Pos) -> None:
        x, y, z = pos
        state = self._terrain.get(x, y, z)
        if self._falls[state] and self._gives_way(x, y - 1, z):
            self._terrain.set(x, y, z, self._blocks.air)
            self._falling.append(FallingBlock(state, x, y, z))

    def _fall(self, block: FallingBlock) -> bool:
        """Move a falling block for one tick. Returns whether it is still falling."""
        block.speed += GRAVITY
        goal = block.y - block.speed
        for y in range(math.floor(block.y), math.floor(goal) - 1, -1):
            cell = block.x, y, block.z
            there = self._terrain.get(*cell)
            wet = self._blocks.fluid[there] == WATER
            if wet and (concrete := hardened(self._terrain, cell, block.state)) != block.state:
                self._land(concrete, cell)
                return False
            boxes = self._blocks.boxes(there)
            if boxes and (floor := y + max(box[4] for box in boxes)) > goal:
                self._land(block.state, (block.x, math.floor(floor), block.z))
                return False
        block.y = goal
        block.speed *= DRAG
        return goal >= self._terrain.min_y

    def _land(self, state: int, pos: Pos) -> None:
        """It becomes a block again, or an item if a torch, a slab or the like is in its place."""
        if self._gives_way(*pos):
            self._terrain.set(*pos, state)
        else:
            self._drop(centre(pos), Stack(self._blocks.name(state), 1))

"""Dropped items: how they fall, float, burn, merge and get picked up."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, replace

from aiplayer.sandbox.boxes import cells, grown, overlap
from aiplayer.sandbox.experience.orbs import Orbs
from aiplayer.sandbox.player import Player
from aiplayer_world.collision import collides, sweep
from aiplayer_world.fluids import flow, fluid_at, surface
from aiplayer_world.gamedata import WATER, GameData
from aiplayer_world.geometry import SIDES, Box, Face, Pos, Vec, beside, block_at, direction
from aiplayer_world.inventory import Stack
from aiplayer_world.opacity import full_cubes
from aiplayer_world.terrain import Terrain

PICKUP_DELAY = 10
THROWN_DELAY = 40
LIFETIME = 6000
GRAVITY = 0.04
DRAG = 0.98
CURRENT = 0.014
SIZE = 0.25

_HARM = {"lava": 4, "fire": 1, "soul_fire": 2, "cactus": 1}
_WAYS_OUT = (*SIDES, Face.UP)


@dataclass(slots=True, eq=False)
class Dropped:
    id: int
    stack: Stack
    position: Vec
    velocity: Vec
    delay: int
    age: int = 0
    health: int = 5
    on_ground: bool = False
    resting: bool = False
    staged: bool = False  # A command made it.
    jolted: bool = False  # Its speed changed sharply this tick, so clients hear of it at once.

    @property
    def box(self) -> Box:
        x, y, z = self.position
        return x - SIZE / 2, y, z - SIZE / 2, x + SIZE / 2, y + SIZE, z + SIZE / 2


class Drops:
    def __init__(
        self, data: GameData, terrain: Terrain, rng: random.Random, new_id: Callable[[], int]
    ) -> None:
        self.items: dict[int, Dropped] = {}
        self.pickups: list[tuple[int, int, int]] = []  # this tick's: item id, player id, count
        self.mined: Counter[str] = Counter()  # all that broken blocks have given
        self.unclaimed: Counter[str] = Counter()  # what still lies about, or was destroyed there
        self.as_dropped: Callable[[Vec, Stack], Stack] = lambda _, loot: loot  # with its contents
        self.orbs = Orbs(terrain, hash(rng.getstate()[1]), new_id)
        self._data = data
        self._terrain = terrain
        self._rng = rng
        self._new_id = new_id
        terrain.block_listeners.append(self._wake_near)

    def add(self, position: Vec, stack: Stack, velocity: Vec, delay: int) -> Dropped:
        item = Dropped(self._new_id(), stack, position, velocity, delay)
        self.items[item.id] = item
        self.unclaimed[stack.item] += stack.count
        return item

    def stage(self, position: Vec, stack: Stack) -> Dropped:
        """An item out of nowhere, which counts as nobody's delivery."""
        item = self.add(position, stack, (0.0, 0.0, 0.0), 0)
        item.staged = True
        return item

    def pop(self, middle: Vec, stack: Stack) -> None:
        """The loot of the block whose centre is `middle`."""
        self.mined[stack.item] += stack.count
        self.spill(middle, self.as_dropped(middle, stack))

    def spill(self, middle: Vec, stack: Stack) -> None:
        """An item that the block has held."""
        spread = self._rng.uniform
        x, y, z = (part + spread(-0.25, 0.25) for part in middle)
        speed = (spread(-0.1, 0.1), 0.2, spread(-0.1, 0.1))
        self.add((x, y - SIZE / 2, z), stack, speed, PICKUP_DELAY)

    def throw(self, player: Player, stack: Stack) -> None:
        rng = self._rng
        dx, dy, dz = direction(player.motion.yaw, player.motion.pitch)
        turn, wobble = rng.random() * math.tau, rng.random() * 0.02
        speed = (
            dx * 0.3 + math.cos(turn) * wobble,
            dy * 0.3 + 0.1 + (rng.random() - rng.random()) * 0.1,
            dz * 0.3 + math.sin(turn) * wobble,
        )
        self._from_hand(player, stack, speed)

    def scatter(self, player: Player, stack: Stack) -> None:
        """An item lost in death."""
        turn, speed = self._rng.random() * math.tau, self._rng.random() * 0.5
        self._from_hand(player, stack, (-math.sin(turn) * speed, 0.2, math.cos(turn) * speed))

    def tick(self, players: Iterable[Player]) -> None:
        self.pickups.clear()
        if not self.items:
            return
        reaches = [(each, grown(each.motion.box, 1, 0.5)) for each in players if each.present]
        for item in list(self.items.values()):
            if item.id in self.items:
                self._age(item)
            if item.id in self.items and not item.delay:
                self._offer(item, reaches)

    def _from_hand(self, player: Player, stack: Stack, speed: Vec) -> None:
        x, y, z = player.motion.eye
        self.add((x, y - 0.3, z), stack, speed, THROWN_DELAY)

    def _wake_near(self, pos: Pos, old: int, new: int) -> None:
        for item in self.items.values():
            if item.resting and math.dist(item.position, pos) < 3:
                item.resting = False

    def _age(self, item: Dropped) -> None:
        item.age += 1
        item.delay = max(0, item.delay - 1)
        item.jolted = False
        cell = block_at(item.position)
        if not item.resting and self._terrain.loaded(cell[0], cell[2]):
            self._move(item)
        if item.health <= 0 or item.age >= LIFETIME or cell[1] < self._terrain.min_y - 64:
            del self.items[item.id]
        elif item.age % (40 if item.resting or block_at(item.position) == cell else 2) == 0:
            self._merge(item)

    def _move(self, item: Dropped) -> None:
        blocks, before = self._data.blocks, item.velocity
        x, y, z = item.position
        vx, vy, vz = before
        fluid = self._fluid_at((x, y + 0.1, z))
        if fluid_at(self._terrain, item.position) == WATER:
            push_x, _, push_z = flow(self._terrain, block_at(item.position))
            vx, vz = vx + push_x * CURRENT, vz + push_z * CURRENT
        if fluid:
            drag = 0.99 if fluid == WATER else 0.95
            vx, vy, vz = vx * drag, vy + (0.0005 if vy < 0.06 else 0), vz * drag
        else:
            vy -= GRAVITY
        if collides(self._terrain, grown(item.box, -1e-7, -1e-7)):
            vx, vy, vz = dx, dy, dz = self._way_out(item, (vx, vy, vz))
        else:
            dx, dy, dz = sweep(self._terrain, item.box, (vx, vy, vz))
        item.position = (x + dx, y + dy, z + dz)
        item.on_ground = vy < 0 and dy != vy
        slip = DRAG
        if item.on_ground:
            slip *= blocks.type(self._terrain.get(*block_at((x + dx, y + dy - 1, z + dz)))).friction
        item.velocity = (
            vx * slip if dx == vx else 0.0,
            vy * DRAG if dy == vy else 0.0,
            vz * slip if dz == vz else 0.0,
        )
        item.jolted = bool(fluid) or math.dist(before, item.velocity) > 0.1
        harm = self._harm(item)
        item.health -= harm
        if item.on_ground and not fluid and not harm and math.hypot(*item.velocity) < 0.003:
            item.resting, item.velocity = True, (0.0, 0.0, 0.0)

    def _fluid_at(self, point: Vec) -> int:
        fluid = fluid_at(self._terrain, point)
        return fluid if fluid and point[1] < surface(self._terrain, block_at(point)) else 0

    def _harm(self, item: Dropped) -> int:
        name = item.stack.item
        if name.startswith("netherite") or name == "ancient_debris":
            return 0
        return max(_HARM.get(self._terrain.name(pos), 0) for pos in cells(item.box))

    def _way_out(self, item: Dropped, speed: Vec) -> Vec:
        """An item inside a block is pushed to its nearest open side, or else upwards."""
        x, y, z = item.position
        middle = (x, y + SIZE / 2, z)
        cell, cubes = block_at(middle), full_cubes(self._data.blocks)
        exits = [face for face in _WAYS_OUT if not cubes[self._terrain.get(*beside(cell, face))]]

        def gap(face: Face) -> float:
            return -sum((middle[i] - cell[i] - 0.5) * face.offset[i] for i in range(3))

        way, push = min(exits, key=gap, default=Face.UP).offset, self._rng.uniform(0.1, 0.3)
        vx, vy, vz = (way[axis] * push or speed[axis] * 0.75 for axis in range(3))
        return vx, vy, vz

    def _merge(self, item: Dropped) -> None:
        limit = self._data.items.by_name[item.stack.item].stack_size
        reach = grown(item.box, 0.5, 0)
        for other in list(self.items.values()):
            if (
                other is item
                or other.staged != item.staged
                or not other.stack.same_item(item.stack)
            ):
                continue
            total = item.stack.count + other.stack.count
            if total <= limit and overlap(reach, other.box):
                sync, gone = (
                    (item, other) if item.stack.count > other.stack.count else (other, item)
                )
                sync.stack = replace(sync.stack, count=total)
                sync.delay, sync.age = max(item.delay, other.delay), min(item.age, other.age)
                del self.items[gone.id]
                if gone is item:
                    return

    def _offer(self, item: Dropped, reaches: list[tuple[Player, Box]]) -> None:
        box = item.box
        for player, reach in reaches:
            if not overlap(reach, box):
                continue
            with player.staging() if item.staged else nullcontext():
                left = player.backpack.add(item.stack)
            self.unclaimed[item.stack.item] -= item.stack.count - (left.count if left else 0)
            if left is None:
                self.pickups.append((item.id, player.id, item.stack.count))
                del self.items[item.id]
                return
            item.stack = left

"""The blocks that hold items: chests, barrels, shulker boxes, furnaces and campfires."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from aiplayer.sandbox.blocks import joins
from aiplayer.sandbox.blocks.states import amend, facing, flag
from aiplayer.sandbox.boxes import grown
from aiplayer.sandbox.items.backpack import CHEST_SLOTS
from aiplayer.sandbox.items.campfire import Campfire
from aiplayer.sandbox.items.components import contents_of, packed
from aiplayer.sandbox.items.furnace import FUEL, FURNACES, INPUT, RESULT, Furnace
from aiplayer.sandbox.items.slots import FULL_STACK, Slot, spread
from aiplayer_world.collision import collides
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Box, Face, Pos, Vec, beside, block_at, centre
from aiplayer_world.inventory import Stack
from aiplayer_world.switches import switchgear
from aiplayer_world.terrain import Terrain

ENDER_CHEST = "ender_chest"  # It shows each player their own items, and holds none itself.
LID_REPEAT_TICKS = 5


def slot_count(name: str) -> int:
    """Of a block that commands can stock, or 0."""
    if is_store(name):
        return CHEST_SLOTS
    return 3 if name in FURNACES else {"hopper": 5, "dispenser": 9, "dropper": 9}.get(name, 0)


def is_store(name: str) -> bool:
    return name == "barrel" or joins.is_chest(name) or is_shulker_box(name)


def is_shulker_box(name: str) -> bool:
    return name.endswith("shulker_box")


class Containers:
    """Each is empty until first used. `drop` is given what spills or comes off a fire."""

    def __init__(
        self, data: GameData, terrain: Terrain, drop: Callable[[Vec, Stack], None]
    ) -> None:
        self.furnaces: dict[Pos, Furnace] = {}
        self.lid_listeners: list[Callable[[Pos, int], None]] = []  # told how many look in
        self.known: set[Pos] = set()  # those that have been placed, stocked or opened
        self.holders = data.blocks.mask(filter(slot_count, data.blocks.by_name))  # by state
        self._data = data
        self._terrain = terrain
        self._drop = drop
        self._campfires: dict[Pos, Campfire] = {}
        self._stores: dict[Pos, list[Stack | None]] = {}
        self._broken_boxes: dict[Pos, list[Stack | None]] = {}  # this tick's, with what they held
        self._viewers: Counter[Pos] = Counter()
        terrain.block_listeners.append(self._block_changed)

    def tick(self, now: int) -> None:
        terrain = self._terrain
        self._broken_boxes.clear()
        for pos, furnace in self.furnaces.items():
            was_lit = furnace.lit
            furnace.tick()
            if furnace.lit != was_lit:
                amend(terrain, pos, lit=flag(furnace.lit))
        for pos, campfire in self._campfires.items():
            lit = terrain.properties(pos).get("lit") == "true"
            for stack in campfire.tick(lit):
                self._drop(centre(pos), stack)
        if now % LID_REPEAT_TICKS == 0:
            for pos in self._viewers:
                self._move_lid(pos)

    def furnace(self, pos: Pos) -> Furnace:
        return self.furnaces.setdefault(pos, Furnace(self._data, self._terrain.name(pos)))

    def campfire(self, pos: Pos) -> Campfire:
        return self._campfires.setdefault(pos, Campfire(self._data))

    def halves(self, pos: Pos) -> list[Pos]:
        """The blocks behind one window, in the order of its slots."""
        blocks, state = self._data.blocks, self._terrain.get(*pos)
        other = joins.other_half(blocks, pos, state) if joins.is_chest(blocks.name(state)) else None
        if other is None or self._terrain.name(other) != blocks.name(state):
            return [pos]
        return [pos, other] if blocks.properties(state)["type"] == "right" else [other, pos]

    def blocked(self, pos: Pos) -> bool:
        """Whether a block keeps the lid shut: over a chest, one that conducts redstone."""
        name = self._terrain.name(pos)
        if is_shulker_box(name):
            return pos not in self._viewers and collides(self._terrain, self._lid_room(pos))
        above = (self._terrain.get(*beside(half, Face.UP)) for half in self.halves(pos))
        solid = switchgear(self._data).conducts
        return name.endswith("chest") and any(solid[state] for state in above)

    def _lid_room(self, pos: Pos) -> Box:
        """The half block into which a shulker box opens."""
        way = facing(self._data.blocks, self._terrain.get(*pos)).offset
        x0, y0, z0 = (at + (1 if d > 0 else 0.5 * d) for at, d in zip(pos, way, strict=True))
        dx, dy, dz = (0.5 if d else 1 for d in way)
        return grown((x0, y0, z0, x0 + dx, y0 + dy, z0 + dz), -1e-6, -1e-6)

    def as_dropped(self, middle: Vec, loot: Stack) -> Stack:
        """The loot of a shulker box that has just been broken there takes its contents along."""
        cells = (
            self._broken_boxes.pop(block_at(middle), None) if is_shulker_box(loot.item) else None
        )
        return packed(loot, cells) if cells else loot

    def unpack(self, pos: Pos, placed: Stack) -> None:
        for index, stack in enumerate(
            contents_of(placed) if self.holders[self._terrain.get(*pos)] else ()
        ):
            self.replace(pos, index, stack)

    def slots(self, pos: Pos) -> list[Slot]:
        """Those of a barrel, a shulker box or a whole chest."""
        boxed = is_shulker_box(self._terrain.name(pos))

        def capacity(item: str) -> int:
            return 0 if boxed and is_shulker_box(item) else FULL_STACK

        return [
            Slot(self._data, self._cells(half), index, capacity)
            for half in self.halves(pos)
            for index in range(CHEST_SLOTS)
        ]

    def open(self, pos: Pos) -> list[Pos]:
        """Lifts the lid, if there is one. Returns the blocks to give to `close`."""
        halves = self.halves(pos)
        self.known.update(halves)
        if is_store(name := self._terrain.name(pos)) or name == ENDER_CHEST:
            for half in halves:
                self._viewers[half] += 1
                self._move_lid(half)
        return halves

    def close(self, halves: Iterable[Pos]) -> None:
        for half in halves:
            if half in self._viewers:
                self._viewers -= Counter([half])
                self._move_lid(half)

    def stock(self, pos: Pos, stacks: Iterable[Stack]) -> None:
        name = self._terrain.name(pos)
        if not is_store(name) and name not in FURNACES:
            raise ValueError(f"the {name} at {pos} cannot be stocked")
        self.known.update(self.halves(pos))
        for stack in stacks:
            slots = self.slots(pos) if is_store(name) else [self._furnace_slot(pos, stack.item)]
            if spread(stack, slots):
                raise ValueError(f"the {name} at {pos} has no room for all the {stack.item}")

    def contents(self, pos: Pos) -> dict[str, int]:
        name = self._terrain.name(pos)
        if not (is_store(name) or name in FURNACES or name.endswith("campfire")):
            raise ValueError(f"the {name} at {pos} holds no items")
        return _counted(stack for half in self.halves(pos) for stack in self._stacks(half))

    def census(self) -> dict[Pos, dict[str, int]]:
        """What each known container holds. Each half of a chest counts its own slots."""
        standing = (pos for pos in sorted(self.known) if slot_count(self._terrain.name(pos)))
        return {pos: _counted(self._stacks(pos)) for pos in standing}

    def replace(self, pos: Pos, index: int, stack: Stack | None) -> None:
        """Sets one slot of one block, whatever belongs there."""
        name, place = self._terrain.name(pos), "{} {} {}".format(*pos)
        if not slot_count(name):
            raise ValueError(f"the block at {place} is {name}, which holds no items here")
        if index >= slot_count(name):
            raise ValueError(f"the {name} at {place} has slots 0 to {slot_count(name) - 1}")
        self.known.add(pos)
        self._cells(pos)[index] = stack

    def restore(self, pos: Pos, saved: Mapping[int, Stack]) -> None:
        """What a saved world has in one block, by slot. It stays unknown until it is opened."""
        for index in saved.keys() & range(slot_count(self._terrain.name(pos))):
            self._cells(pos)[index] = saved[index]

    def empty(self, pos: Pos, block: str | None = None) -> list[Stack]:
        """Forgets a block that is going or, if named, has gone. Returns what spills from it."""
        stacks = self._stacks(pos)
        if stacks and is_shulker_box(block or self._terrain.name(pos)):
            self._broken_boxes[pos], stacks = self._stores[pos].copy(), []
        cells = self.furnaces[pos].slots if pos in self.furnaces else self._stores.get(pos, [])
        cells[:] = [None] * len(cells)  # A window that is still open must not give them out again.
        for table in (self.furnaces, self._campfires, self._stores, self._viewers):
            table.pop(pos, None)
        return stacks

    def _cells(self, pos: Pos) -> list[Stack | None]:
        name = self._terrain.name(pos)
        if name in FURNACES:
            return self.furnace(pos).slots
        return self._stores.setdefault(pos, [None] * slot_count(name))

    def _furnace_slot(self, pos: Pos, item: str) -> Slot:
        furnace, burns = self.furnace(pos), self._data.items.by_name[item].fuel_ticks
        index = INPUT if item in furnace.recipes else FUEL if burns else RESULT
        return Slot(self._data, furnace.slots, index)

    def _stacks(self, pos: Pos) -> list[Stack]:
        fire = self.furnaces.get(pos) or self._campfires.get(pos)
        return fire.contents() if fire else [s for s in self._stores.get(pos, ()) if s]

    def _move_lid(self, pos: Pos) -> None:
        blocks, state, viewers = self._data.blocks, self._terrain.get(*pos), self._viewers[pos]
        if blocks.name(state) != "barrel":
            for listener in self.lid_listeners:
                listener(pos, viewers)
        elif blocks.properties(state)["open"] != flag(viewers):
            amend(self._terrain, pos, open=flag(viewers))

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        if self._data.blocks.type(old) is self._data.blocks.type(new):
            return
        for stack in self.empty(pos, self._data.blocks.name(old)):
            self._drop(centre(pos), stack)
        if self.holders[new]:
            self.known.add(pos)


def _counted(stacks: Iterable[Stack]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for stack in stacks:
        counts[stack.item] += stack.count
    return dict(counts)

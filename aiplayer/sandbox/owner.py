"""The scripted player who gives the orders."""

import math
from collections import Counter
from dataclasses import replace

from aiplayer.sandbox.body.owner_body import OwnerBody
from aiplayer.sandbox.items.backpack import HOTBAR, MAIN, stacks_of
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import Message, Player
from aiplayer_world.geometry import Pos, Vec, angles, block_at, centre
from aiplayer_world.inventory import Stack

WALK_BLOCKS_PER_TICK = 4.317 / 20
CLUTTER = Stack("dead_bush", 64, name="Clutter")  # Nothing that it is given can merge with this.

_TREE = ("_leaves", "_log")
_GREATEST_STEP = 32


class Owner(Player):
    """Does what a scenario says, listens, and picks up what lands at its feet.

    Nothing harms it, and no monster heeds it, unless it is `exposed`.
    """

    collides = False  # It has no client to be pushed, so it must not push either.

    def __init__(self, level: Level, name: str) -> None:
        super().__init__(level.data, name, level.new_entity_id(), level.spawn, level.dimension)
        self.motion.on_ground = True
        self.heard: list[str] = []
        self.exposed = False
        self.exposed_ticks = 0
        self._body: OwnerBody | None = None
        self._levels = level.levels
        self._goal: Vec | None = None
        self._using: list[Pos] = []

    @property
    def _level(self) -> Level:
        return self._levels[self.dimension]

    @property
    def online(self) -> bool:
        return self._level.online.get(self.name.lower()) is self

    @property
    def walking(self) -> bool:
        return self._goal is not None

    def tick(self) -> None:
        if self._goal and self.alive:
            self._walk(self._goal)
        if self.exposed or self._body:
            self._live()

    def _live(self) -> None:
        at_risk = (self.exposed or not self.alive) and self.online
        if self._body and not (at_risk and self._body.level is self._level):
            self._body.withdraw()
            self._body = None
        if not at_risk:
            return
        body = self._body = self._body or OwnerBody(self, self._level)
        self.exposed_ticks += 1
        body.tick(steered=self._level.ticks - (self.moved_at or 0) <= 1)
        if body.revives():
            self.move_to(self._levels.home.spawn, self._levels.home.dimension)

    def _walk(self, goal: Vec) -> None:
        x, y, z = self.motion.position
        left = math.hypot(goal[0] - x, goal[2] - z)
        if left <= WALK_BLOCKS_PER_TICK:
            self.move_to(goal)
            return
        share = WALK_BLOCKS_PER_TICK / left
        x, z = x + (goal[0] - x) * share, z + (goal[2] - z) * share
        self._level.load_around((x, y, z))
        self._stand((x, self._surface((x, y, z)), z))

    def whisper(self, player_name: str, text: str) -> None:
        self._find(player_name).hear(Message(self, text))

    def hear(self, message: Message) -> None:
        if not message.public:
            self.heard.append(message.text)

    def move_to(self, position: Vec, dimension: str | None = None) -> None:
        """At once, as a teleport."""
        self._halt()
        self.dimension = self._levels[dimension or self.dimension].dimension
        self._level.load_around(position)
        self._stand(position)

    def walk_to(self, position: Vec) -> None:
        """In a straight line: over hills, walls and water, and through trees."""
        self._halt()
        self._goal = position
        self.motion.yaw, self.motion.pitch = angles(self.motion.position, position)[0], 0.0

    def look_at(self, pos: Pos) -> None:
        self._face(centre(pos))

    def leave(self) -> None:
        if self.online:
            self._halt()
            del self._level.online[self.name.lower()]

    def rejoin(self) -> None:
        """Where it left, as a new entity."""
        online = self._level.online
        if self.name.lower() in online:
            raise LookupError(f"{self.name} is in the sandbox already")
        self.id = self._level.new_entity_id()
        # It is first in the list, and so first to pick things up.
        others = dict(online)
        online.clear()
        online.update({self.name.lower(): self, **others})

    def throw(self, item: str, count: int, at_player: str) -> None:
        """The items come from nowhere, and fly about three blocks at most."""
        x, y, z = self._find(at_player).motion.position
        self._face((x, y + 1, z))
        for stack in stacks_of(self._level.data, {item: count}):
            self._level.drops.throw(self, stack)

    def use(self, pos: Pos) -> None:
        """Keeps a window open until it closes it, moves or leaves. Only a lid shows that."""
        self._halt()
        self.look_at(pos)
        self._using = self._level.containers.open(pos)

    def close_window(self) -> None:
        self._level.containers.close(self._using)
        self._using = []

    def fill_inventory(self, free_slots: int = 0) -> None:
        """Takes up all but so many of its empty slots. Calling it again makes room."""
        slots = self.backpack.slots
        spare = [index for index in (*HOTBAR, *MAIN) if slots[index] in (None, CLUTTER)]
        for number, index in enumerate(spare):
            slots[index] = None if number < free_slots else CLUTTER

    def holds(self) -> dict[str, int]:
        """What it has picked up."""
        counts: Counter[str] = Counter()
        for one, count in self.received().items():
            counts[one.item] += count
        return dict(counts)

    def received(self) -> Counter[Stack]:
        """The same by components, keyed by a stack of one. Commands neither add nor take."""
        units = self.backpack.units() - self.staged
        del units[replace(CLUTTER, count=1)]
        return units

    def _find(self, player_name: str) -> Player:
        for name in (self.name, player_name):
            if name.lower() not in self._level.online:
                raise LookupError(f"{name} is not in the sandbox")
        return self._level.online[player_name.lower()]

    def _halt(self) -> None:
        self._goal = None
        self.close_window()

    def _face(self, point: Vec) -> None:
        self.motion.yaw, self.motion.pitch = angles(self.motion.eye, point)

    def _stand(self, position: Vec) -> None:
        self.motion.x, self.motion.y, self.motion.z = position
        self.moved_at = self._level.ticks

    def _surface(self, point: Vec) -> float:
        """The height of the floor with headroom that is nearest above or below a point."""
        x, feet, z = block_at(point)
        for step in sorted(range(-_GREATEST_STEP, _GREATEST_STEP), key=abs):
            y = feet + step
            top = self._top((x, y - 1, z))
            if top and not (self._top((x, y, z)) or self._top((x, y + 1, z))):
                return y - 1 + top
        return point[1]

    def _top(self, pos: Pos) -> float:
        """How high a block bears the owner, or 0 if it walks through."""
        blocks, state = self._level.data.blocks, self._level.terrain.get(*pos)
        if blocks.name(state).endswith(_TREE):
            return 0
        swimming = 0.5 if blocks.fluid[state] else 0
        return max((box[4] for box in blocks.boxes(state)), default=swimming)

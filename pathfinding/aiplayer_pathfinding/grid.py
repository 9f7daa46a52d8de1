"""The bot's own map of where it may stand and what it may break, kept up to date by section."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import product

from aiplayer_pathfinding import cells as rules
from aiplayer_pathfinding import costs, section_costs
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.cells import (
    ABOVE,
    BELOW,
    SIDE,
    UP,
    Box,
    Cells,
    Layers,
)
from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.materials import (
    EMPTY,
    materials,
)
from aiplayer_pathfinding.protection.builds import DOUBT, YARD
from aiplayer_pathfinding.protection.own_shafts import OwnShafts
from aiplayer_pathfinding.protection.protected_land import ProtectedLand
from aiplayer_pathfinding.protection.relief import columns_around
from aiplayer_pathfinding.protection.signs import Marks
from aiplayer_world.digging import USUAL, DigStats
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.landmarks import Landmarks
from aiplayer_world.physics import WIDTH, Motion, pace_under
from aiplayer_world.terrain import Terrain

_MOST_CACHED = 160  # sections of 58 kB each
_SEARCHES_PER_GRID = 2  # for shapes, which take as long together as making a section


class Grid:
    def __init__(
        self,
        data: GameData,
        terrain: Terrain,
        blacklist: Blacklist,
        landmarks: Landmarks | None = None,
    ) -> None:
        self.data = data
        self.terrain = terrain
        self.blacklist = blacklist
        self.materials = materials(data)
        self._flags = self.materials.flags.data  # gives plain ints, unlike numpy, and faster
        self.own: set[Pos] = set()  # blocks that the bot placed
        self.scaffolding: dict[Pos, Pos] = {}  # those to take away, each with where it then stood
        self.timber: set[Pos] = set()  # logs being felled: a stump no longer looks like a tree
        self._mates_own: set[Pos] = set()
        ours = partial(_in_either, self.own, self._mates_own)  # a method would make a cycle
        self.protection = ProtectedLand(data, terrain, ours, landmarks or Landmarks())
        self.own_shafts = OwnShafts(
            terrain, self.protection.builds.signs, self.protection.landmarks
        )
        self._stale = self.protection.builds.stale
        self.kept: set[Pos] = set()  # floors of the bot's own stairs and tunnels
        self.may_sink = False
        self.body: Motion | None = None  # for a route that starts off the middle of a cell
        self.effects: Mapping[str, int] = {}  # on that body
        self.dig_stats = USUAL  # its own, before those effects
        self._priced_stats = USUAL
        self.stumbled: Pos | None = None  # where a leg between whole cells last failed
        self.spare_blocks = 0
        self.leaning = False
        self.breaking_out: int | None = None  # the level from which it may
        self.draining_from: Pos | None = None
        self.overlooked: str | None = None  # the reason of the bans that do not count
        self.built = 0  # sections made so far
        self._cache: dict[Pos, Cells] = {}
        self._nearness: dict[tuple[int, int], dict[int, Marks | None]] = {}
        self._revision = blacklist.revision(), self.protection.revision()
        self.by_sight = False
        self.tools: tuple[Stack, ...] = ()
        self.clearing = costs.clearing_costs(data, ())  # ticks, by block state
        terrain.block_listeners.append(self._block_changed)
        terrain.column_listeners.append(self._column_changed)

    @property
    def work(self) -> int:
        """In sections made, or what takes as long: searches count it against their budget."""
        return self.built + self.protection.builds.searched // _SEARCHES_PER_GRID

    @property
    def slowed(self) -> float:
        """How many times as long as usual a step takes, for a body that can still walk."""
        return 1 / min(pace_under(self.effects) or 1, 1)

    @property
    def can_sprint(self) -> bool:
        """At full speed."""
        world = self.protection.hazards.world
        hindered = self.slowed > 1 or "blindness" in self.effects
        return not hindered and (world is None or world.vitals.can_sprint)

    def close(self) -> None:
        """Drop all that points back at the grid, so that the terrain is freed with its world."""
        self.terrain.block_listeners.remove(self._block_changed)
        self.terrain.column_listeners.remove(self._column_changed)
        self._cache.clear()

    def prepare(
        self,
        tools: tuple[Stack, ...],
        spare_blocks: int,
        by_sight: bool = False,
        stats: DigStats = USUAL,
    ) -> None:
        """Take account of what the bot carries, and of bans that began or ended."""
        self.spare_blocks = spare_blocks
        if by_sight != self.by_sight:
            self.by_sight = by_sight
            self._cache.clear()
        priced = stats.under(self.effects)
        retooled = costs.what_sets_the_pace(tools) != costs.what_sets_the_pace(self.tools)
        if retooled or priced != self._priced_stats:
            self.clearing = costs.clearing_costs(self.data, tools, priced)
            self._cache.clear()
        self.tools, self.dig_stats, self._priced_stats = tools, stats, priced
        for pos, station in self.protection.landmarks.stations.items():
            if pos not in self.own and self.terrain.name(pos) == station:
                self.claim(pos)
        for filling in self.own_shafts.recall():
            self.claim(filling)
        self.protection.builds.reread_placed()
        for cell in self.protection.hazards.take_stock():
            self._forget(cell)
        if self._revision != (revision := (self.blacklist.revision(), self.protection.revision())):
            self._revision = revision
            self._cache.clear()

    @property
    def sinks(self) -> bool:
        """Whether a route may dig straight down or up: by sight, nobody knows what is there."""
        return self.may_sink and not self.by_sight

    def dig_cost(self, block: str) -> float:
        """The ticks to dig a block with what `prepare` was told of."""
        return costs.dig_cost(self.data, block, self.tools, self._priced_stats)

    def lean_on_builds(self, allowed: bool) -> None:
        """Whether scaffolding may stand beside a build: under the sky, and on no field."""
        if allowed != self.leaning:
            self.leaning = allowed
            self._cache.clear()

    def break_out(self, level: int | None) -> None:
        """From this level up, natural blocks and trees may be dug even in a build or at a home."""
        if level != self.breaking_out:
            self.breaking_out = level
            self._cache.clear()

    def overlook(self, reason: str | None) -> None:
        """Leave the bans for that reason out of account."""
        self.overlooked = reason
        self._cache.clear()

    def drain_from(self, feet: Pos | None) -> None:
        """Have a route from here lead under sand or gravel, by digging up all that falls."""
        if feet != self.draining_from:
            self.draining_from = feet
            self._cache.clear()

    def claim(self, pos: Pos) -> None:
        self.own.add(pos)
        self._forget(pos)
        self.protection.builds.disown(pos)

    def disclaim(self, pos: Pos) -> None:
        """A block that the bot placed has become part of a build."""
        self.own.discard(pos)
        self.scaffolding.pop(pos, None)
        self._forget(pos)

    def allow_for(self, mates_own: set[Pos]) -> None:
        """What another bot of this process placed is not this one's to break, but is no build."""
        for pos in mates_own - self._mates_own:
            self._mates_own.add(pos)
            self.protection.builds.disown(pos)

    def off_limits(self, pos: Pos, nearness: int = YARD) -> str | None:
        """Why a cell is not the bot's to dig or fill: "protected", "refused" or "built"."""
        if closed := self.protection.closed(pos):
            return closed
        fenced = self.protection.enclosures.hold_ground(pos) and not self.protection.trespassing
        return "built" if fenced or self.nearness(pos) >= nearness else None

    def nearness(self, pos: Pos) -> int:
        """0, DOUBT, YARD or PLOT."""
        x, y, z = pos
        near = self._near_builds((x >> 4, y >> 4, z >> 4))
        return 0 if near is None else int(near[rules.index_in_section(pos)])

    def is_spared(self, pos: Pos) -> bool:
        """Whether a dig had better not begin here."""
        return bool(self.off_limits(pos, DOUBT) or self.protection.home_at(pos))

    def keep(self, floor: Pos) -> None:
        if floor not in self.kept:
            self.kept.add(floor)
            self._forget(floor)

    def section(self, key: Pos) -> Cells:
        if self._stale:
            self._look_for_builds()
        cells = self._cache.get(key)
        if cells is None:
            if len(self._cache) >= _MOST_CACHED:
                del self._cache[next(iter(self._cache))]
            cells = self._cache[key] = section_costs.section(self, key, self._near_builds(key))
            self.built += 1
        return cells

    def at(self, pos: Pos) -> tuple[Cells, int]:
        x, y, z = pos
        return self.section((x >> 4, y >> 4, z >> 4)), rules.index_in_section(pos)

    def flags(self, pos: Pos) -> int:
        x, y, z = pos
        return self._flags[self.terrain.get(x, y, z)]

    def can_stand(self, pos: Pos) -> bool:
        """Whether the body fits here as things are, with something to hold it up."""
        cells, i = self.at(pos)
        return cells.toll[i] != BLOCKED and cells.clear[i] == cells.clear[i + UP] == 0

    def may_clear(self, pos: Pos) -> bool:
        cells, i = self.at(pos)
        return cells.clear[i] != BLOCKED

    def may_fill(self, pos: Pos) -> bool:
        cells, i = self.at(pos)
        return bool(cells.kind[i] & EMPTY)

    def footing(self, motion: Motion) -> Pos:
        """The cell that the body counts as standing in: at an edge, the one that holds it up."""
        x, z, half = motion.x, motion.z, WIDTH / 2
        y = math.floor(motion.y + 0.8) if motion.on_ground else math.floor(motion.y)
        centre = (math.floor(x), y, math.floor(z))
        if self.can_stand(centre):
            return centre
        corners = [
            (math.floor(x + dx), y, math.floor(z + dz))
            for dx in (-half, half)
            for dz in (-half, half)
        ]
        corners.sort(key=lambda cell: math.hypot(cell[0] + 0.5 - x, cell[2] + 0.5 - z))
        bobbing = (centre[0], y - 1, centre[2])
        return next((cell for cell in [*corners, bobbing] if self.can_stand(cell)), centre)

    def layers(self, box: Box) -> Layers:
        """The costs in a box of any size, which are not kept."""
        return section_costs.layers(self, box, self.protection.builds.nearness(box, doubts=True))

    def _near_builds(self, key: Pos) -> Marks | None:
        if self._stale:
            self._look_for_builds()
        known = self._nearness.setdefault((key[0], key[2]), {})
        if key[1] not in known:
            known[key[1]] = self.protection.builds.nearness(rules.section_box(key), doubts=True)
        return known[key[1]]

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        if old == new:
            return
        self._forget(pos)
        blocks = self.data.blocks
        if blocks.type_of[old] != blocks.type_of[new]:  # and not a furnace lit, or a door opened
            self.own.discard(pos)
            self._mates_own.discard(pos)
            self.kept.discard(pos)
            self.timber.discard(pos)
            self.scaffolding.pop(pos, None)
            self.protection.builds.block_changed(pos, old, new)

    def _look_for_builds(self) -> None:
        for key in self.protection.builds.refresh():
            for cx, sy, cz in product(*(range(at - 1, at + 2) for at in key)):
                self._nearness.get((cx, cz), {}).pop(sy, None)
                self._cache.pop((cx, sy, cz), None)

    def _forget(self, pos: Pos) -> None:
        x, y, z = pos
        for sx in {(x - SIDE) >> 4, (x + SIDE) >> 4}:
            for sy in {(y - ABOVE) >> 4, (y + BELOW) >> 4}:
                for sz in {(z - SIDE) >> 4, (z + SIDE) >> 4}:
                    self._cache.pop((sx, sy, sz), None)

    def _column_changed(self, cx: int, cz: int) -> None:
        """A shape in the next column may reach into this one, and its ground into a third."""
        for key in [key for key in self._cache if abs(key[0] - cx) < 3 and abs(key[2] - cz) < 3]:
            del self._cache[key]
        for column in columns_around((cx, cz), 2):
            self._nearness.pop(column, None)
        self.protection.builds.column_changed((cx, cz))


def _in_either(some: set[Pos], others: set[Pos], pos: Pos) -> bool:
    return pos in some or pos in others

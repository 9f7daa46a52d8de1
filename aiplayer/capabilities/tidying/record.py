"""Noting, as the bot works, what it will have to tidy. It costs the order no tick."""

import math
from dataclasses import replace
from enum import StrEnum

from aiplayer.capabilities.tidying import furnaces
from aiplayer.capabilities.tidying.tree_shape import survey_tree
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory.junk import SCAFFOLDING
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.trail import ground_height
from aiplayer_pathfinding.materials import SOLID
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Chore

_MOST = 96  # of each kind; the oldest is forgotten
_ONE_HOLE = 5  # blocks from where it was begun
_AWAITED = 8  # changes that the server has yet to confirm


class ChoreKind(StrEnum):
    TREE = "tree"  # by its foot
    PLACED = "placed"  # a block of a pillar, a bridge or a shelter
    HOLE = "hole"
    FURNACE = "furnace"  # one of its own that stands, or anybody's with its load
    COVER = "cover"  # no work: a block over a hole, which would pass for a build after a restart


_LAID = (ChoreKind.PLACED, ChoreKind.COVER)


def chores_of(actor: Actor, kind: ChoreKind) -> dict[Pos, Chore]:
    return {pos: chore for (each, pos), chore in actor.landmarks.chores.items() if each == kind}


def work_left(actor: Actor) -> dict[tuple[str, Pos], Chore]:
    return {key: it for key, it in actor.landmarks.chores.items() if key[0] != ChoreKind.COVER}


def note(actor: Actor, kind: ChoreKind, pos: Pos, chore: Chore) -> None:
    actor.landmarks.chores[kind, pos] = chore
    if len(noted := chores_of(actor, kind)) > _MOST:
        forget(actor, kind, next(iter(noted)))


def forget(actor: Actor, kind: ChoreKind, pos: Pos) -> None:
    actor.landmarks.chores.pop((kind, pos), None)


def ground_level(actor: Actor, x: int, z: int) -> int | None:
    """The height of a column's top block before the bot dug that out, if it did."""
    holes = chores_of(actor, ChoreKind.HOLE).values()
    return max((y for hole in holes for a, y, b in hole.cells if (a, b) == (x, z)), default=None)


class ChoreRecorder:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._awaited: dict[Pos, Pos] = {}  # each with where the bot stood
        self._furnaces: set[Pos] = set()  # each is noted once, so that one given up stays so
        actor.dimension.before_change.append(self._expect)
        actor.dimension.on_close.append(self._close)
        actor.terrain.block_listeners.append(self._changed)

    def note_furnaces(self) -> None:
        actor, left = self._actor, set(furnaces.left_behind(self._actor))
        for pos in chores_of(actor, ChoreKind.FURNACE).keys() - left:
            forget(actor, ChoreKind.FURNACE, pos)
        for pos in sorted(left - self._furnaces):
            note(actor, ChoreKind.FURNACE, pos, Chore(ChoreKind.FURNACE.value, ()))
        self._furnaces = left

    def own_what_stands(self) -> None:
        """After a restart, a stump would not look like a tree, and a pillar would look built."""
        actor, grid = self._actor, self._actor.grid
        for (kind, pos), chore in actor.landmarks.chores.items():
            if kind == ChoreKind.TREE:
                logs = (log for log in chore.cells if log not in grid.timber)
                grid.timber.update(log for log in logs if actor.terrain.name(log) == chore.block)
            elif kind in _LAID and pos not in grid.own and stands(actor, pos, chore):
                grid.claim(pos)

    def _close(self) -> None:
        self._actor.terrain.block_listeners.remove(self._changed)

    def _expect(self, pos: Pos) -> None:
        actor, order = self._actor, self._actor.ledger.order
        if not actor.tuning.tidy or (isinstance(order, Task) and order.script):
            return  # a user's skill may well mean its holes
        self._awaited[pos] = actor.feet
        if len(self._awaited) > _AWAITED:
            del self._awaited[next(iter(self._awaited))]

    def _changed(self, pos: Pos, old: int, new: int) -> None:
        actor, blocks = self._actor, self._actor.data.blocks
        if blocks.type_of[old] == blocks.type_of[new]:
            return
        chores, was_cover = actor.landmarks.chores, False
        if not actor.grid.flags(pos) & SOLID:
            was_cover = chores.pop((ChoreKind.COVER, pos), None) is not None
            if chores.pop((ChoreKind.PLACED, pos), None):
                self._awaited.pop(pos, None)
        if (stand := self._awaited.pop(pos, None)) is None:
            return
        kinds, block = actor.grid.materials, blocks.name(old)
        if not kinds.flags[old] & SOLID:
            self._placed(pos, blocks.name(new), stand)
        elif actor.stage is Stage.BUILDING:
            return
        elif actor.grid.protection.builds.signs.trunk[old]:
            self._felled(pos, block)
        elif was_cover or (kinds.natural[old] and not kinds.foliage[old]):
            self._dug(pos, block)

    def _felled(self, log: Pos, block: str) -> None:
        if not any(log in tree.cells for tree in chores_of(self._actor, ChoreKind.TREE).values()):
            note(self._actor, ChoreKind.TREE, *survey_tree(self._actor.grid, log, block))

    def _dug(self, pos: Pos, block: str) -> None:
        actor = self._actor
        if not self._is_above_ground(pos):
            return
        holes = chores_of(actor, ChoreKind.HOLE)
        start = next((at for at in holes if math.dist(at, pos) <= _ONE_HOLE), pos)
        hole = holes.get(start, Chore(block, ()))
        note(actor, ChoreKind.HOLE, start, replace(hole, cells=(*hole.cells, pos)))

    def _placed(self, pos: Pos, block: str, stand: Pos) -> None:
        """What is laid under ground is part of the mine, and may hold back a liquid."""
        if block in SCAFFOLDING and self._is_above_ground(pos):
            underfoot = (stand[0], stand[2]) == (pos[0], pos[2]) and stand[1] >= pos[1]
            note(self._actor, ChoreKind.PLACED, pos, Chore(block, (pos if underfoot else stand,)))

    def _is_above_ground(self, pos: Pos) -> bool:
        """Whether no ground lies over the cell, nor lay in it or over it before the bot dug."""
        x, y, z = pos
        if ground_height(self._actor.grid, x, z, y + 1) > y + 1:
            return False
        level = ground_level(self._actor, x, z)
        return level is None or level < y


def stands(actor: Actor, pos: Pos, chore: Chore) -> bool:
    """Whether the block that the bot placed is still there. Grass spreads to dirt."""
    block = actor.terrain.name(pos)
    return block == chore.block or (chore.block, block) == ("dirt", "grass_block")
